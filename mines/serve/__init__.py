"""`mines serve`: a local HTTP API, and the site that is built on it."""
