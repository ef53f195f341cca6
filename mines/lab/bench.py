"""Every configuration on every instance."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from mines.backends.registry import get_backend
from mines.errors import InvalidInput
from mines.lab.families import Instance
from mines.lab.rows import Row, appending
from mines.lab.supervise import supervised
from mines.lab.worker import Configuration, Run
from mines.parallel import Workers

MAX_TIMEOUT = 10**6


def bench(
    path: Path,
    instances: Sequence[Instance],
    configurations: Sequence[Configuration],
    timeout: float,
    memory_mb: int,
    workers: Workers,
) -> Iterator[Row]:
    """Yield a row for each run, making and appending those that the file lacks."""
    if not 0 < timeout <= MAX_TIMEOUT:
        raise InvalidInput(f"timeout must be more than 0 and at most {MAX_TIMEOUT:,} seconds")
    for configuration in configurations:
        get_backend(configuration.backend)
    runs = {
        (instance.hash, configuration.label): Run(instance, configuration, timeout, memory_mb)
        for instance in instances
        for configuration in configurations
    }
    with appending(path, timeout, memory_mb) as (rows, append):
        yield from (row for row in rows if runs.pop((row["instance"], row["configuration"]), None))
        for row in workers.map(supervised, runs.values(), ordered=False):
            append(row)
            yield row
