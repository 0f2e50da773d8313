"""A stored test as a source of cases: one of the problem's own, or a saved finding."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from msgspec import structs

from harness.files import decode, encode, read_bytes, read_text, tidy
from harness.inputs.case import SAVED, Batch, Doubt, Origin, cases_from
from harness.model import HarnessError, InvalidInput, JuryFault, Scope
from harness.problem import Problem, StoredTest, digest
from harness.search.recipes import Recipe


class LeftOut(HarnessError):
    """A saved test is not a valid input. The run says so, and goes on."""


@dataclass(frozen=True)
class Stored(Recipe):
    test: StoredTest
    origin: Origin
    build: str = ""
    """The special build in which it showed a failure."""
    among_many: bool = False
    """Then it pays to keep the reference loaded, to check the saved answers."""

    def batches(self, problem: Problem) -> Iterator[Batch]:
        if self.origin.source != SAVED:
            yield self._own(problem)
            return
        try:
            batch = self._saved(problem)
        except InvalidInput as error:
            raise LeftOut(f"The saved test {self.test.input} was left out: {error}") from error
        yield batch

    def _own(self, problem: Problem) -> Batch:
        grader, fed = problem.grader, self._fed()
        try:
            texts = problem.framing.split(self._tidied(fed)) if problem.framing.batches else [fed]
        except InvalidInput as error:
            raise JuryFault(f"the test {self.test.input}", f"is invalid: {error}", fed) from error
        cases, answer = cases_from(self.origin, texts), self._answer()
        # A large test may be beyond the reference, but one that fails a sample must not be trusted with anything.
        if answer is not None and len(cases) == 1 and not (self.test.is_sample and grader.has_reference):
            return _fed_as(problem, Batch(cases, [answer]), fed)
        batch = grader.solve(cases)
        given = grader.expected(batch)
        if answer is not None and given is None and len(cases) == 1:
            batch = Batch(cases, [answer])
        elif answer is not None and given is not None and grader.rule.objection(fed, answer, given) is not None:
            raise JuryFault("the reference", f"does not give the answer of the test {self.test.name}", fed)
        return _fed_as(problem, batch, fed)

    def _saved(self, problem: Problem) -> Batch:
        fed = self._fed()
        texts = problem.framing.split(self._tidied(fed))
        if not texts:
            raise InvalidInput("it holds no case")
        clean = problem.framing.join(texts)
        # With no reference, version 1 saved a crash with an empty answer.
        answer = self._answer() or None
        batch = Batch(cases_from(self.origin, [clean]), [answer] if answer else None)
        grader = problem.grader
        is_borne_out = (
            self.among_many and answer and grader.screens and grader.foresee([clean], batch.cases) == [answer]
        )
        if grader.has_reference and not is_borne_out:
            batch = self._answered_afresh(problem, texts, answer)
        return _fed_as(problem, batch, fed if self._is_verbatim else clean)

    def _answered_afresh(self, problem: Problem, texts: list[str], answer: str | None) -> Batch:
        """The reference may have been corrected since it answered. But a person's answer may be the right one."""
        grader, batch = problem.grader, problem.grader.solve(cases_from(self.origin, texts))
        given = grader.expected(batch)
        if not (answer and given) or grader.rule.objection(problem.framing.join(texts), given, answer) is None:
            return batch
        if self._is_verbatim:
            problem.notes.append("Some findings were saved with another answer than this reference's, which was used.")
            return batch
        problem.notes.append(f"The reference does not give the answer in {self.test.answer}, so its own was used.")
        doubt = Doubt(Scope.ASSUMED, f"The reference is right, and the answer in {self.test.answer} is wrong.")
        return Batch(cases_from(structs.replace(self.origin, doubt=doubt), texts), batch.answers)

    @cached_property
    def _is_verbatim(self) -> bool:
        """A saved finding that still has the name of its content was touched by no editor."""
        if self.test.verbatim or self.origin.source != SAVED:
            return self.test.verbatim
        return digest(decode(read_bytes(self.test.input)))[:12] == self.test.input.stem

    def _fed(self) -> str:
        return decode(read_bytes(self.test.input)) if self._is_verbatim else read_text(self.test.input)

    def _tidied(self, fed: str) -> str:
        return tidy(encode(fed), str(self.test.input)) if self._is_verbatim else fed

    def _answer(self) -> str | None:
        return read_text(self.test.answer) if self.test.answer else None


def _fed_as(problem: Problem, batch: Batch, fed: str) -> Batch:
    """A known layout outlives shrinking. Any other way of writing the input holds only for the file itself."""
    if fed == problem.framing.write(batch):
        return batch
    for layout, write in problem.framing.layouts.items():
        if write(batch.texts) == fed:
            return batch.written_as(layout)
    return replace(batch, verbatim=fed)
