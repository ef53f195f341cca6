"""Every configuration on every instance."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from mines.backends.registry import get_backend
from mines.board.cells import as_count
from mines.constraints.algorithms import get_algorithm
from mines.errors import InvalidInput
from mines.lab.counters import get_counter
from mines.lab.families import Instance
from mines.lab.rows import Row, appending, key_of
from mines.lab.supervise import supervised
from mines.lab.worker import Configuration, Trial
from mines.parallel import Workers

MAX_TIMEOUT = 10**6


def bench(
    path: Path,
    instances: Sequence[Instance],
    configurations: Sequence[Configuration],
    timeout: float,
    memory_mb: int,
    workers: Workers,
    seed: int = 0,
    repeats: int = 1,
    retry: bool = False,
) -> Iterator[Row]:
    """Yield a row for each trial, running and appending those that the file lacks.

    With `retry`, trials that crashed are run again. Whole rounds are repeated, so that a slow
    spell of the machine falls on every configuration alike.
    """
    if not 0 < timeout <= MAX_TIMEOUT:
        raise InvalidInput(f"timeout must be more than 0 and at most {MAX_TIMEOUT:,} seconds")
    for configuration in configurations:
        get_backend(configuration.backend)
        get_algorithm(configuration.algorithm)
        if configuration.counter:
            get_counter(configuration.counter)
    hashes = [instance.hash for instance in instances]
    trials = {
        (digest, configuration.label, repeat): Trial(
            instance, configuration, timeout=timeout, memory_mb=memory_mb, seed=seed, repeat=repeat
        )
        for repeat in range(as_count(repeats, "repeats", 1))
        for digest, instance in zip(hashes, instances, strict=True)
        for configuration in configurations
    }
    with appending(path, timeout, memory_mb, configurations[0].task) as (rows, append):
        kept = (row for row in rows if not (retry and row["status"] == "crashed"))
        yield from (row for row in kept if trials.pop(key_of(row), None))
        for row in workers.map(supervised, trials.values(), ordered=False):
            append(row)
            yield row
