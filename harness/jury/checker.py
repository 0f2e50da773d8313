"""The program that judges an output, for problems with several right answers."""

import re
from collections.abc import Sequence
from typing import Literal

from harness.execution import Cases
from harness.inputs.validation import NONSENSE
from harness.jury.memo import memo_key, new_memo
from harness.jury.points import SCORE_FILES, Ruling, icpc_points, testlib_points
from harness.jury.program import JuryProgram, last_words
from harness.jury.remarks import hit_own_bug, refuses
from harness.model import Execution, JuryFault, Verdict

Style = Literal["auto", "testlib", "icpc"]

_ARGUMENTS = {"testlib": ("input", "output", "answer"), "icpc": ("input", "answer", "feedback/")}
_ACCEPTS = {"testlib": 0, "icpc": 42}
_REJECTS = {"testlib": (1, 2, 4, 8), "icpc": (43,)}
"""testlib's are wrong answer, wrong format, output left over, and an unexpected end of file."""
_TESTLIB_FAILURE = 3
_FEEDBACK = ("feedback/judgemessage.txt", "feedback/teammessage.txt", "feedback/judgeerror.txt")
_HOW_TO_REJECT = "It must reject by its exit code: 1 (testlib) or 43 (ICPC). If it means to accept, name its style"
_NO_SCORE = re.compile(r"0(\.0*)?")
_ORDER_PROBES = 4
_SAME_POINTS = 1e-9


class Checker:
    """testlib's is run as `checker INPUT OUTPUT ANSWER`; the ICPC's as `checker INPUT ANSWER FEEDBACK/ < OUTPUT`."""

    def __init__(self, jury: JuryProgram, style: Style = "auto") -> None:
        self.name = jury.name
        self._jury = jury
        self._style = style
        self._style_named = style != "auto"
        self._confirmed = new_memo()
        self._order_probes = 0 if self._style_named else _ORDER_PROBES

    def objection(self, text: str, expected: str, actual: str, flags: Sequence[str] = ()) -> str | None:
        """None when it accepts `actual`, else its reason. Raises JuryFault when it does neither."""
        return self.ruling(text, expected, actual, flags).objection

    def ruling(self, text: str, expected: str, actual: str, flags: Sequence[str] = ()) -> Ruling:
        """As `objection`, with any points that it gives."""
        style = self._style if self._style != "auto" else self._detect(text, expected, flags, trusted=True)
        execution = self._run(style, text, expected, actual, flags)
        if style == "testlib" and (ruling := self._by_points(execution, text, expected, actual, flags)):
            return ruling
        if actual != expected:
            self._refuse_mixed_signals(execution, text, expected, flags)
        reason, remark = self._reading(style, execution, text), execution.collected.get(_FEEDBACK[0], "")
        if reason is None and (points := icpc_points(execution.collected, self.name, text)):
            return Ruling(None, points, remark)
        if reason is None and style == "testlib":
            self._refuse_swapped_files(text, expected, flags)
        if reason is None and _stops_short(expected, actual) and self._accepts(style, text, expected, "", flags):
            reason = "The output stops short. The checker misses that: it accepts an empty output too"
        return Ruling(reason, None, remark)

    def _by_points(
        self, execution: Execution, text: str, expected: str, actual: str, flags: Sequence[str]
    ) -> Ruling | None:
        """testlib's points come with no verdict. An output is right if it earns as many as the expected one."""
        if (points := testlib_points(execution, self.name, text)) is None:
            return None
        own = execution if actual == expected else self._run("testlib", text, expected, expected, flags)
        best = testlib_points(own, self.name, text)
        if best and points.value >= best.value - _SAME_POINTS:
            return Ruling(None, points)
        earns = f"earns {best.value:g}" if best else "is accepted in full"
        return Ruling(f"The checker gives {points.value:g} points, where the expected output {earns}", points)

    def screen(
        self, texts: Sequence[str], expected: Sequence[str], actual: Sequence[str], flags: Sequence[str] = ()
    ) -> list[bool]:
        """Which outputs it plainly accepts in resident runs."""
        if self._style == "auto":  # A fresh run is yet to tell.
            return [False] * len(texts)
        files, count = {"input": texts, "answer": expected}, len(texts)
        arguments = [[*_ARGUMENTS[self._style], *flags]] * count
        if self._style == "icpc":
            results = self._jury.screen(Cases(actual, arguments, files=files, folders=["feedback"]))
        else:
            results = self._jury.screen(Cases([""] * count, arguments, files=files | {"output": actual}))
        accepted = []
        for index, exit_code in enumerate(results.exit_codes):
            said = last_words(results.stdout[index] or results.stderr[index])
            is_mixed = refuses(said) or _NO_SCORE.fullmatch(said) or _stops_short(expected[index], actual[index])
            is_mixed = is_mixed or said.startswith("partially correct")
            accepted.append(exit_code == _ACCEPTS[self._style] and not is_mixed)
        return accepted

    def confirm(self, text: str, expected: str) -> None:
        """Raise JuryFault unless it accepts the reference's own output."""
        if self.has_confirmed(text, expected):
            return
        if (reason := self.objection(text, expected, expected)) is not None:
            raise JuryFault(self.name, f"rejects the reference's own output{f': {reason}' if reason else ''}", text)
        self._confirmed[memo_key(text, expected)] = ""

    def has_confirmed(self, text: str, expected: str) -> bool:
        return memo_key(text, expected) in self._confirmed

    def difference(self, text: str, one: str, other: str) -> str | None:
        """As `objection`, where neither output is known to be right, so the checker may find fault with either."""
        style = self._style if self._style != "auto" else self._detect(text, one, (), trusted=False)
        execution = self._run(style, text, one, other, ())
        if style == "testlib" and (ruling := self._by_points(execution, text, one, other, ())):
            return ruling.objection
        if execution.verdict is Verdict.RE and execution.exit_code != _ACCEPTS[style] and not hit_own_bug(execution):
            return _message(execution)
        self._refuse_mixed_signals(execution, text, one, ())
        return self._reading(style, execution, text)

    def _refuse_mixed_signals(self, execution: Execution, text: str, expected: str, flags: Sequence[str]) -> None:
        """One that prints its verdict and always exits with 0 would pass every output."""
        if self._style_named or self._style == "icpc" or execution.exit_code != 0:
            return
        said = last_words(execution.stdout) or _message(execution)
        if refuses(said) or _NO_SCORE.fullmatch(said):
            own = self._run("testlib", text, expected, expected, flags)
            if said != (last_words(own.stdout) or _message(own)):
                raise JuryFault(self.name, f'says "{said}" but exits with 0, which accepts. {_HOW_TO_REJECT}', text)

    def _refuse_swapped_files(self, text: str, expected: str, flags: Sequence[str]) -> None:
        """One that takes INPUT ANSWER OUTPUT would inspect the reference's output, and take the solution's on trust."""
        if not self._order_probes or len(expected.split()) < 2:
            return
        self._order_probes -= 1
        whole = expected.rstrip()
        damaged = whole[:-1] + ("2" if whole.endswith("1") else "1") + "\n"
        misses_damage = self._accepts("testlib", text, expected, damaged, flags)
        if misses_damage and not self._accepts("testlib", text, damaged, expected, flags):
            self._order_probes = _ORDER_PROBES
            reason = "seems to take its files as INPUT ANSWER OUTPUT, but is given INPUT OUTPUT ANSWER"
            raise JuryFault(self.name, f"{reason}. Swap the two or, if it is right, name its style", text)

    def _accepts(self, style: str, text: str, expected: str, actual: str, flags: Sequence[str]) -> bool:
        execution = self._run(style, text, expected, actual, flags)
        if style == "testlib" and (ruling := self._by_points(execution, text, expected, actual, flags)):
            return ruling.objection is None
        return execution.exit_code == _ACCEPTS[style]

    def _reading(self, style: str, execution: Execution, text: str) -> str | None:
        if hit_own_bug(execution):
            raise self._jury.fault(execution, text)
        if execution.verdict in (Verdict.AC, Verdict.RE):
            if execution.exit_code == _ACCEPTS[style]:
                return None
            if execution.exit_code in _REJECTS[style]:
                return _message(execution)
        if execution.exit_code is None or execution.verdict not in (Verdict.AC, Verdict.RE):
            raise self._jury.fault(execution, text)
        said = _message(execution)
        reason = f"exited with code {execution.exit_code}, which is no verdict in the {style} convention"
        if style == "testlib" and execution.exit_code == _TESTLIB_FAILURE:
            reason = "reports a failure of its own or of the reference"
        raise JuryFault(self.name, f"{reason}: {said}" if said else reason, text)

    def _run(self, style: str, text: str, expected: str, actual: str, flags: Sequence[str]) -> Execution:
        files = {"input": text, "answer": expected}
        if style == "testlib":
            return self._jury.run("", [*_ARGUMENTS[style], *flags], files | {"output": actual})
        return self._jury.run(actual, [*_ARGUMENTS[style], *flags], files | {"feedback/": ""}, _FEEDBACK + SCORE_FILES)

    def _detect(self, text: str, expected: str, flags: Sequence[str], *, trusted: bool) -> Style:
        """Only the ICPC's exits with 42 or 43, so it is tried first: testlib's 0 and 1 are every program's codes."""
        as_icpc = self._run("icpc", text, expected, expected, flags)
        style: Style = "icpc" if as_icpc.exit_code in (42, 43) else "testlib"
        points = None
        if style == "testlib":
            as_testlib = self._run(style, text, expected, expected, flags)
            if as_testlib.verdict not in (Verdict.AC, Verdict.RE):
                raise self._jury.fault(as_testlib, text)
            points = testlib_points(as_testlib, self.name, text)
            if as_testlib.exit_code != 0 and not points:
                if not trusted:
                    return style
                raise JuryFault(
                    self.name,
                    f"rejects the reference's own output, or follows neither convention. As testlib's it "
                    f"{_outcome(as_testlib)}; as the ICPC's it {_outcome(as_icpc)}",
                    text,
                )
        if expected.strip() and all(self._accepts(style, text, expected, junk, flags) for junk in ("", NONSENSE)):
            if points:
                reason = "gives an empty output and nonsense as many of testlib's points (exit code 7) as the answer"
                raise JuryFault(self.name, f"{reason}, so its scores cannot tell right from wrong", text)
            raise JuryFault(
                self.name,
                f"accepts an empty output and nonsense too, so its convention cannot be told. {_HOW_TO_REJECT}",
                text,
            )
        self._style = style
        return style


def _stops_short(expected: str, actual: str) -> bool:
    """A checker that pairs up the two outputs with `zip` stops at the end of the shorter."""
    wanted, given = expected.split(), actual.split()
    return len(given) < len(wanted) and wanted[: len(given)] == given


def _message(execution: Execution) -> str:
    said = [*(execution.collected.get(name, "") for name in _FEEDBACK), execution.stderr, execution.stdout]
    return next(filter(None, map(last_words, said)), "")


def _outcome(execution: Execution) -> str:
    said = _message(execution)
    return f"{execution.ending} ({said})" if said else execution.ending
