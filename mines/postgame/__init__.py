"""Judging a game that was played, by what its player could see."""
