"""A package's accepted submissions as the source of right answers for new inputs."""

import threading
from collections.abc import Sequence

from harness.custom import Reference, build_jury
from harness.execution import Builder, Runner
from harness.icpc.submissions import Submission
from harness.model import HarnessError

_FASTEST_FIRST = ("cpp", "c", "rust", "python", "java")
"""On the small inputs of a generator, where starting up is most of the time."""


class Accepted:
    """Each is built only when it is needed, and one that cannot be built is passed over."""

    def __init__(self, submissions: Sequence[Submission], builder: Builder, runner: Runner) -> None:
        def speed(submission: Submission) -> int:
            language = builder.language_of(submission.declared.path)
            return _FASTEST_FIRST.index(language) if language in _FASTEST_FIRST else len(_FASTEST_FIRST)

        self._waiting = sorted((each for each in submissions if each.right and not each.program.obstacle), key=speed)
        self._builder, self._runner = builder, runner
        self._built: list[Reference] = []
        self._building = threading.Lock()
        self.obstacles: list[str] = []

    def get(self, index: int) -> Reference | None:
        """The reference is number 0, and the second opinion number 1."""
        with self._building:
            while self._waiting and len(self._built) <= index:
                submission = self._waiting.pop(0)
                try:
                    (jury,) = build_jury(
                        [submission.program.sources("accepted submission")], self._builder, self._runner
                    )
                except HarnessError as error:
                    self.obstacles.append(str(error))
                else:
                    self._built.append(Reference(jury))
            return self._built[index] if index < len(self._built) else None
