"""A reference accuses nobody against the tests, nor an accepted submission against another of its kind."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from harness.files import read_text
from harness.graders.reference import ReferenceGrader
from harness.model import JuryFault
from harness.problems.icpc.accepted import Accepted
from harness.problems.icpc.data import Test

_SECONDS = 3


@dataclass
class Vouching:
    tests: Sequence[Test]
    accepted: Accepted | None
    """Where the reference was borrowed from, unless it is the user's."""
    _vouched: bool = False

    def __call__(self, grader: ReferenceGrader, text: str) -> None:
        if not self._vouched:
            self._hold_to_tests(grader)
            self._vouched = True
        first, second = grader.reference, self.accepted and self.accepted.get(1)
        other = None
        with suppress(JuryFault):
            other = second.answer(text) if second else None
        if second and other is not None and grader.rule.objection(text, first.answer(text), other) is not None:
            raise JuryFault(first.name, f"and {second.name} disagree: name the right one with --reference", text)

    def _hold_to_tests(self, grader: ReferenceGrader) -> None:
        """The user's reference may be a brute force: it need not finish, nor take more than the generator writes."""
        reference, deadline = grader.reference, time.monotonic() + _SECONDS
        longest = max(map(len, islice(grader.examples(), 16)), default=0)
        for test in sorted(self.tests, key=lambda test: test.input.stat().st_size):
            if test.answer is None or time.monotonic() > deadline:
                continue
            text, given = read_text(test.input), None
            if self.accepted:
                given = reference.answer(text)
            elif len(text) <= longest:
                with suppress(JuryFault):
                    given = reference.answer(text, _SECONDS)
            if given is not None and grader.rule.objection(text, read_text(test.answer), given) is not None:
                raise JuryFault(reference.name, f"does not give the answer in {test.answer}", text)
