"""A package's accepted submissions as the source of right answers for new inputs."""

from collections.abc import Sequence

from harness.execution import Builder, Runner
from harness.jury.program import Sources, build_jury
from harness.jury.reference import Reference
from harness.model import HarnessError
from harness.problem import SolutionFile
from harness.problems.icpc.submissions import must_pass

_FASTEST_FIRST = ("cpp", "c", "rust", "python", "java")
"""On the small inputs of a generator, where starting up is most of the time."""


class Accepted:
    """Each is built only when it is needed, and one that cannot be built is passed over."""

    def __init__(self, submissions: Sequence[SolutionFile], builder: Builder, runner: Runner) -> None:
        def speed(file: SolutionFile) -> int:
            language = builder.language_of(file.path)
            return _FASTEST_FIRST.index(language) if language in _FASTEST_FIRST else len(_FASTEST_FIRST)

        self._waiting = sorted((file for file in submissions if must_pass(file) and not file.obstacle), key=speed)
        self._builder, self._runner = builder, runner
        self._built: list[Reference] = []
        self.obstacles: list[str] = []

    def get(self, index: int) -> Reference | None:
        """The reference is number 0, and the second opinion number 1."""
        while self._waiting and len(self._built) <= index:
            file = self._waiting.pop(0)
            sources = Sources("accepted submission", file.path, file.extra_sources)
            try:
                self._built += map(Reference, build_jury([sources], self._builder, self._runner))
            except HarnessError as error:
                self.obstacles.append(str(error))
        return self._built[index] if index < len(self._built) else None
