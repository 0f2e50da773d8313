"""The program whose answers are taken to be right."""

from dataclasses import replace

from msgspec import structs

from harness.custom.jury import JuryProgram
from harness.custom.memo import Memo
from harness.model import Verdict


class Reference:
    def __init__(self, jury: JuryProgram) -> None:
        self.name = jury.name
        self._jury = jury
        self._answers = Memo()

    def answer(self, text: str, seconds: float | None = None) -> str:
        """Its output for a whole input, ending in a newline. Raises JuryFault. `seconds` replaces its time limit."""
        return self._answers.get(text, lambda: self._run(text, seconds))

    def answer_again(self, text: str) -> str:
        """As `answer`, but never from memory."""
        return self._run(text, None)

    def _run(self, text: str, seconds: float | None) -> str:
        jury = self._jury
        if seconds is not None:
            jury = replace(jury, limits=structs.replace(jury.limits, seconds=seconds))
        execution = jury.run(text)
        if execution.verdict is not Verdict.AC:
            raise jury.fault(execution, text)
        if not execution.stdout and jury.program.hazard:
            raise jury.fault(execution, text, " and printed nothing")
        return execution.stdout.removesuffix("\n") + "\n"
