"""Every configuration on every instance."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path

from mines.board.cells import as_count
from mines.errors import InvalidInput
from mines.lab.families import Instance
from mines.lab.rows import Row, appending, key_of
from mines.lab.supervise import supervised
from mines.lab.versions import current, ran_on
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

    A trial is run again if a solver or a plug-in has changed since or, with `retry`, if it crashed.
    Whole rounds are repeated, so that a slow spell of the machine falls on all configurations.
    """
    if not 0 < timeout <= MAX_TIMEOUT:
        raise InvalidInput(f"timeout must be more than 0 and at most {MAX_TIMEOUT:,} seconds")
    versions_for = cache(Configuration.versions)
    limited = partial(Trial, timeout=timeout, memory_mb=memory_mb, seed=seed)
    first_round = {}
    for instance in instances:
        digest, rules = instance.hash, frozenset(instance.position.rule_names)
        for how in configurations:
            first_round[digest, how.label] = limited(instance, how, versions_for(how, rules))
    trials = {
        (*key, repeat): trial._replace(repeat=repeat)
        for repeat in range(as_count(repeats, "repeats", 1))
        for key, trial in first_round.items()
    }
    with appending(path, timeout, memory_mb, configurations[0].task) as (results, append):
        for row in current(results)[0].rows:
            trial, is_to_retry = trials.get(key_of(row)), retry and row["status"] == "crashed"
            if trial and ran_on(row, trial.versions, results) and not is_to_retry:
                del trials[key_of(row)]
                yield row
        for row in workers.map(supervised, trials.values(), ordered=False):
            append(row)
            yield row
