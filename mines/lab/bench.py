"""Every configuration on every instance."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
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
    by_hash = [(instance.hash, instance) for instance in instances]
    limited = partial(Trial, timeout=timeout, memory_mb=memory_mb, seed=seed)
    trials = {
        (digest, configuration.label, repeat): limited(instance, configuration, repeat=repeat)
        for repeat in range(as_count(repeats, "repeats", 1))
        for (digest, instance), configuration in product(by_hash, configurations)
    }
    with appending(path, timeout, memory_mb, configurations[0].task) as (rows, append):
        for row in rows:
            if key_of(row) in trials and not (retry and row["status"] == "crashed"):
                del trials[key_of(row)]
                yield row
        for row in workers.map(supervised, trials.values(), ordered=False):
            append(row)
            yield row
