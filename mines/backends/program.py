"""Any DIMACS or OPB solver program as a backend."""

import os
import signal
import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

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
        with tempfile.TemporaryDirectory(prefix="mines-") as folder:
            path = Path(folder, "query.cnf" if self._cnf else "query.opb")
            path.write_text(self._query(assumptions))
            with subprocess.Popen(
                [*self._command, str(path)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                errors="replace",
                start_new_session=True,
            ) as process:
                try:
                    output, errors = process.communicate(timeout=seconds)
                except subprocess.TimeoutExpired:
                    return UNKNOWN
                finally:
                    _kill_with_children(process)
        return self._read(output, errors, process.returncode)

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
            true = {
                word.removeprefix("x") for words in lines if words[:1] == ["v"] for word in words
            }
            return [v if str(v) in true else -v for v in range(1, self._variables + 1)]
        if verdicts == [["UNKNOWN"]]:
            return UNKNOWN
        said = "".join(f": {line}" for line in errors.strip().splitlines()[-1:])
        raise InvalidInput(f"{self._command[0]} gave no verdict (exit status {status}){said}")


def _kill_with_children(process: "subprocess.Popen[str]") -> None:
    """The command may be a script, whose solver would outlive a plain kill."""
    if process.returncode is None:
        with suppress(ProcessLookupError):
            if hasattr(os, "killpg"):
                os.killpg(process.pid, signal.SIGKILL)
            process.kill()
