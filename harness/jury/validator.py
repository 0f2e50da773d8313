"""The program that says whether an input is valid."""

from collections.abc import Sequence

from cachetools import cachedmethod

from harness.execution import Cases
from harness.jury.memo import memo_key, new_memo
from harness.jury.program import JuryProgram, last_words
from harness.jury.remarks import hit_own_bug, refuses
from harness.model import Verdict

_ACCEPTING = (0, 42)


class Validator:
    """It reads the input on stdin. Exit code 0 (testlib) or 42 (ICPC) accepts; any other, or an abort, rejects."""

    knows_every_rule = True

    def __init__(self, jury: JuryProgram, accepting: Sequence[int] = _ACCEPTING) -> None:
        self.name = jury.name
        self._jury = jury
        self._accepting = accepting
        self._rules = new_memo()

    def objection(self, text: str, flags: Sequence[str] = ()) -> str | None:
        """None for a valid input; else the rule that it breaks. Raises JuryFault if the validator itself fails."""
        return self._run(text, flags) or None

    def screen(self, texts: Sequence[str], flags: Sequence[str] = ()) -> list[bool]:
        results, accepted = self._jury.screen(Cases(texts, [flags] * len(texts) if flags else ())), []
        for exit_code, *said in zip(results.exit_codes, results.stdout, results.stderr, strict=True):
            accepted.append(
                exit_code in self._accepting and not any(refuses(last_words(each)) for each in said if each)
            )
        return accepted

    @cachedmethod(lambda self: self._rules, key=lambda self, text, flags: memo_key(*flags, text))
    def _run(self, text: str, flags: Sequence[str]) -> str:
        execution = self._jury.run(text, flags)
        crashed = hit_own_bug(execution) or (execution.exit_code is None and "SIGABRT" not in execution.ending)
        if crashed or execution.verdict not in (Verdict.AC, Verdict.RE):
            raise self._jury.fault(execution, text)
        said = [last_words(execution.stderr), last_words(execution.stdout)]
        if execution.exit_code in self._accepting:
            return next(filter(refuses, said), "") if execution.exit_code == 0 else ""
        return next(filter(None, said), f"it {execution.ending}")
