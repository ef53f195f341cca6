"""Any DIMACS or OPB solver program as a backend."""

import os
import signal
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from tempfile import TemporaryDirectory

from mines.backends.cnf import dimacs, encode
from mines.backends.opb import opb
from mines.backends.protocol import UNKNOWN, UNSATISFIABLE, Answer, Cardinality, Session, fixing
from mines.errors import InvalidInput

# The exit statuses that agree with each verdict. The competitions use all but 0.
_UNSATISFIABLE_STATUSES, _SATISFIABLE_STATUSES = (0, 20), (0, 10, 30)


class ProgramSession(Session):
    """Runs `command FILE` once a call, and reads the competitions' `s` and `v` lines.

    With an `encoding` the file is DIMACS, and with None it is OPB.
    """

    def __init__(
        self,
        command: Sequence[str],
        encoding: str | None,
        variables: int,
        constraints: Sequence[Cardinality],
    ) -> None:
        self._command = command
        self._variables = variables
        self._constraints = constraints
        self._cnf = encode(variables, constraints, encoding) if encoding else None

    def solve(self, assumptions: Sequence[int], seconds: float | None) -> Answer:
        with TemporaryDirectory(prefix="mines-") as folder:
            path = Path(folder, "query.cnf" if self._cnf else "query.opb")
            path.write_text(self._query(assumptions))
            try:
                return self._read(*_execute([*self._command, str(path)], seconds))
            except TimeoutExpired:
                return UNKNOWN

    def _query(self, assumptions: Sequence[int]) -> str:
        if self._cnf:
            top, clauses = self._cnf
            return dimacs(top, clauses + [[literal] for literal in assumptions])
        return opb(self._variables, [*self._constraints, *map(fixing, assumptions)])

    def _read(self, output: str, errors: str, status: int) -> Answer:
        lines = [line.split() for line in output.splitlines()]
        verdicts = [words[1:] for words in lines if words[:1] == ["s"]]
        if verdicts == [["UNSATISFIABLE"]] and status in _UNSATISFIABLE_STATUSES:
            return UNSATISFIABLE
        has_a_model = verdicts in ([["SATISFIABLE"]], [["OPTIMUM", "FOUND"]])
        if has_a_model and status in _SATISFIABLE_STATUSES:
            values = (word for words in lines if words[:1] == ["v"] for word in words)
            true = {value.removeprefix("x") for value in values}
            return [v if str(v) in true else -v for v in range(1, self._variables + 1)]
        # At a limit of its own, CaDiCaL says so in a comment, and has no `s` line.
        is_at_its_limit = not verdicts and status == 0 and ["c", "UNKNOWN"] in lines
        if verdicts == [["UNKNOWN"]] or is_at_its_limit:
            return UNKNOWN
        said = "".join(f": {line}" for line in errors.strip().splitlines()[-1:])
        raise InvalidInput(f"{self._command[0]} gave no verdict (exit status {status}){said}")


def _execute(command: list[str], seconds: float | None) -> tuple[str, str, int]:
    """The command's output, errors and exit status. If it is cut short, its children die too."""
    with Popen(
        command, stdin=DEVNULL, stdout=PIPE, stderr=PIPE, errors="replace", start_new_session=True
    ) as process:
        try:
            return *process.communicate(timeout=seconds), process.returncode
        finally:
            if process.returncode is None:
                with suppress(ProcessLookupError):
                    if hasattr(os, "killpg"):  # a script's solver would outlive a plain kill
                        os.killpg(process.pid, signal.SIGKILL)
                    process.kill()
