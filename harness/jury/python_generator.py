"""A Python generator, with no new interpreter for each case, and with its draws on record."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from harness.files import unix_lines
from harness.inputs.case import Draw, Seeds
from harness.inputs.edits.tape import Tape
from harness.jury.generator import LARGEST_SEED, GeneratorProgram
from harness.jury.invocation import SEED
from harness.jury.program import JuryProgram
from harness.jury.python_server import PythonServer
from harness.model import HarnessError, JuryFault

_MOST_DRAWS = 2_000_000
_SEED_SITE = 0


class PythonGenerator(GeneratorProgram):
    def __init__(self, jury: JuryProgram, notes: list[str], arguments: tuple[str, ...] = ()) -> None:
        super().__init__(jury, notes, arguments)
        self._server: PythonServer | None = None
        self._is_quick = True
        self._replay_seconds = jury.limits.seconds

    def _reach(self, count: int) -> int:
        """Chance is set apart from the seed here, so a few seeds give many inputs."""
        return count

    def output(self, seeds: Seeds) -> str:
        with self._serving() as server:
            reply = server.ask(*seeds, self._jury.limits.seconds, 0, None)
        if reply.failure:
            raise JuryFault(self.name, f"{reply.failure} (with the seed {seeds.argument})")
        return self._input_among(reply.text, reply.files, seeds)

    def outputs(self, seeds: Sequence[Seeds]) -> list[str]:
        quick = []
        with self._serving() as server:
            if self._is_quick and server.used:
                quick = server.quick_outputs([(each.argument, each.entropy) for each in seeds])
                self._is_quick = len(quick) == len(seeds)
        return [*map(unix_lines, quick), *super().outputs(seeds[len(quick) :])]

    def screened(self, seeds: Sequence[Seeds]) -> list[str]:
        return self.outputs(seeds)

    def remade(self, seeds: Seeds, screened: str) -> str:
        """Its server makes every one of its cases."""
        return screened

    def record(self, seeds: Seeds) -> Tape | None:
        with self._serving() as server:
            reply = server.ask(*seeds, self._jury.limits.seconds, _MOST_DRAWS, None)
        if reply.failure or reply.draws is None:
            return None
        self._replay_seconds = 0.1 + 3 * reply.seconds
        return Tape(self._input_among(reply.text, reply.files, seeds), [_seed_draw(seeds.argument), *reply.draws])

    def replay(self, seeds: Seeds, draws: Sequence[Draw]) -> Tape | None:
        argument, script = min(max(draws[0][1], 1), seeds.argument), defaultdict(list)
        for site, value, _, _ in draws[1:]:
            script[site].append(value)
        entropy = argument if seeds.entropy == seeds.argument else seeds.entropy
        with self._serving() as server:
            if not server.used:  # Loading libraries takes longer than a replay may.
                server.ask(1, 1, self._jury.limits.seconds, 0, None)
            reply = server.ask(argument, entropy, self._replay_seconds, 2 * len(draws) + 200, dict(script))
        if reply.failure or reply.draws is None:
            return None
        text = self._input_among(reply.text, reply.files, seeds)
        return Tape(text, [_seed_draw(argument), *reply.draws]) if text else None

    @contextmanager
    def _serving(self) -> Iterator[PythonServer]:
        if self._server is None or not self._server.alive:
            self.close()
            try:
                self._server = PythonServer(self._jury, self._invocation.words(SEED))
            except OSError as error:
                raise HarnessError(f"cannot start {self.name} in a temporary folder: {error}") from error
        try:
            with self._jury.runner.busy():
                yield self._server
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        if self._server:
            self._server.close()
        self._server = None


def _seed_draw(argument: int) -> Draw:
    return _SEED_SITE, argument, 1, LARGEST_SEED
