"""Cases from a Python generator, with no new interpreter for each, and with its draws on record."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from harness.custom.generator import LARGEST_SEED, CaseSource, Generated, ProgramSource
from harness.custom.jury import JuryProgram
from harness.custom.python_server import PythonServer, Reply
from harness.custom.shrinking.numbers import Number
from harness.custom.shrinking.tape import Replay, Tape
from harness.model import Cancelled, HarnessError, JuryFault

_MOST_DRAWS = 2_000_000
_SEED_SITE = 0


class PythonSource(CaseSource):
    """A Python generator, run in interpreters that stay up: one for each thread that is using it."""

    def __init__(self, jury: JuryProgram) -> None:
        super().__init__(jury)
        self._idle: list[PythonServer] = []
        self._closed = False
        self._is_quick = True

    def _reach(self, count: int) -> int:
        """Chance is set apart from the seed here, so a few seeds give many inputs."""
        return count

    def _output(self, argument: int, entropy: int) -> str:
        reply = self._ask(argument, entropy, self._jury.limits.seconds)
        if reply.failure:
            raise JuryFault(self.name, f"{reply.failure} (with the seed {argument})")
        return reply.text

    def _outputs(self, seeds: list[tuple[int, int]]) -> list[str]:
        quick = []
        if self._is_quick:
            with self._serving() as server:
                quick = server.quick_outputs(seeds) if server.used else []
                self._is_quick = len(quick) == len(seeds) or not server.used
        return quick + super()._outputs(seeds[len(quick) :])

    def record(self, case: Generated) -> tuple[Tape, Replay] | None:
        reply = self._ask(case.argument, case.entropy, self._jury.limits.seconds, _MOST_DRAWS)
        if reply.failure or reply.draws is None or reply.text != case:
            return None
        replay = partial(self._replay, case, 0.1 + 3 * reply.seconds)
        return Tape(case, [_seed_draw(case.argument), *reply.draws]), replay

    def _replay(self, case: Generated, seconds: float, draws: list[Number]) -> Tape | None:
        argument, script = min(max(draws[0][1], 1), case.argument), defaultdict(list)
        for site, value, _, _ in draws[1:]:
            script[site].append(value)
        entropy = argument if case.entropy == case.argument else case.entropy
        reply = self._ask(argument, entropy, seconds, 2 * len(draws) + 200, dict(script))
        if reply.failure or reply.draws is None or not reply.text:
            return None
        return Tape(reply.text, [_seed_draw(argument), *reply.draws])

    def _ask(
        self, argument: int, entropy: int, seconds: float, most: int = 0, script: dict[int, list[int]] | None = None
    ) -> Reply:
        with self._serving() as server:
            if script is not None and not server.used:  # Loading libraries takes longer than a replay may.
                server.ask(1, 1, self._jury.limits.seconds, 0, None)
            return server.ask(argument, entropy, seconds, most, script)

    @contextmanager
    def _serving(self) -> Iterator[PythonServer]:
        if self._closed:
            raise Cancelled
        server = self._server()
        try:
            with self._jury.runner.busy():
                yield server
        except BaseException:
            server.close()
            raise
        if server.alive and not self._closed:
            self._idle.append(server)
        else:
            server.close()

    def _server(self) -> PythonServer:
        with suppress(IndexError):
            return self._idle.pop()
        try:
            return PythonServer(self._jury)
        except OSError as error:
            raise HarnessError(f"cannot start {self.name} in a temporary folder: {error}") from error

    def close(self) -> None:
        self._closed = True
        while self._idle:
            self._idle.pop().close()


def _seed_draw(argument: int) -> Number:
    return _SEED_SITE, argument, 1, LARGEST_SEED


def case_source(jury: JuryProgram) -> CaseSource:
    return PythonSource(jury) if jury.program.language == "python" else ProgramSource(jury)
