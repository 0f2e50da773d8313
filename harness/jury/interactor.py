"""The program that reads an input, talks to a solution and judges it."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from harness.execution import EVERY_FILE, OUTLASTED, STOPPED, Conversation, Program, Speaker, Transcript, solutions_part
from harness.execution.build.source_text import read_source
from harness.inputs.validation import NONSENSE
from harness.jury.checker import Style
from harness.jury.points import SCORE_FILES, TESTLIB_POINTS, Ruling, icpc_points, testlib_points
from harness.jury.program import JuryProgram, last_words
from harness.jury.remarks import refuses
from harness.model import Execution, HarnessError, JuryFault, Limits, Verdict

_ARGUMENTS = {"testlib": ("input", "output", "answer"), "icpc": ("input", "answer", "feedback/")}
_ACCEPTS = {"testlib": (0, TESTLIB_POINTS), "icpc": (42,)}
_REJECTS = {"testlib": (1, 2, 4, 8), "icpc": (43,)}
_TESTLIB_FAILURE = 3
_MESSAGES = ("feedback/judgemessage.txt", "feedback/teammessage.txt", "feedback/judgeerror.txt")
_REPORT, _NEXT_PASS = "output", "feedback/nextpass.in"
_UNCAUGHT = re.compile(r"""(?m)^Traceback \(most recent call last\)|^Exception in thread "main\"""")
_RAN_DRY = re.compile(r"(?m)^EOFError|^ValueError.*(?:got 0\)|: b?'')$|NoSuchElementException")
_NOT_A_NUMBER = re.compile(r"""(?m)(?:^ValueError|NumberFormatException).*: b?['"](.+?)(?:\\n)?['"]$""")
_HOW_TO_REJECT = "It must reject by its exit code: 1 (testlib) or 43 (ICPC)"
_OUTLASTING = 8
"""How many times the solution's limit an interactor spends on a long dialogue."""
_PROBE_SECONDS, _LINES_QUOTED = 2, 12


@dataclass(frozen=True)
class Scene:
    """What an interactor is given."""

    text: str
    answer: str = ""
    test: str = ""
    """The stored test that it is, or was shrunk from."""


@dataclass(frozen=True)
class Hearing:
    solution: Execution
    verdict: Verdict
    ruling: Ruling
    """The interactor's. testlib's points come with no objection, however few they are."""
    conversation: Conversation

    @property
    def report(self) -> str:
        """What testlib's interactor writes for the checker."""
        return self.conversation.interactor.collected.get(_REPORT, "")


@dataclass
class Interactor:
    """testlib's is run as `interactor INPUT OUTPUT ANSWER`; the ICPC's as `interactor INPUT ANSWER FEEDBACK/`."""

    jury: JuryProgram
    style: Style = "auto"
    has_checker: bool = False
    most_passes: int = 1
    talks: bool = True
    """If not, the solution reads the input itself, and its whole output is judged after each pass."""
    flags_for: Callable[[str, str], Sequence[str]] = lambda text, test: ()

    def hear(
        self, program: Program, limits: Limits, scene: Scene, *, alone: bool = False, most_turns: float = math.inf
    ) -> Hearing:
        """All the passes. Raises JuryFault."""
        if self.style == "auto":
            self.style = self._detect(scene)
        if self.style == "icpc" and self.has_checker:
            raise HarnessError(f"{self.jury.name} follows the ICPC's convention, which has no place for a checker")
        files, hearings = {"input": scene.text}, list[Hearing]()
        for _ in range(self.most_passes):
            conversation = self._pass(program, limits, scene, files, alone, most_turns)
            hearings.append(self._judge(conversation, scene))
            left = conversation.interactor.collected
            if self.most_passes == 1 or _NEXT_PASS not in left:
                return _joined(hearings)
            if conversation.interactor.exit_code in _REJECTS[self.style]:
                raise self._fault("asks for another pass, though it rejects this one", conversation, scene)
            if hearings[-1].verdict is not Verdict.AC:
                return _joined(hearings)
            files = {name: text for name, text in left.items() if name.startswith("feedback/")}
            files["input"] = files.pop(_NEXT_PASS)
        raise self._fault(f"gives no verdict within {self.most_passes} passes", conversation, scene)

    def execute(self, program: Program, limits: Limits, scene: Scene, *, alone: bool = False) -> Execution:
        """The first pass, unjudged."""
        if self.style == "auto":
            self.style = self._detect(scene)
        return self._pass(program, limits, scene, {"input": scene.text}, alone, most_turns=0).solution

    def replay(self, scene: Scene, said: str) -> str:
        """All that it prints when it reads this, and then the end of its input."""
        return self._alone(self.style, scene, said).stdout

    def _pass(
        self, program: Program, limits: Limits, scene: Scene, files: Mapping[str, str], alone: bool, most_turns: float
    ) -> Conversation:
        runner, judge = self.jury.runner, self._speaker(self.style, scene, files, limits.seconds)
        if self.talks:
            return runner.converse(Speaker(program, limits), judge, alone=alone, most_turns=most_turns)
        solution = runner.run(program, files["input"], limits, alone=alone)
        judged = structs.replace(solution, verdict=Verdict.AC, ending=STOPPED, exit_code=None)
        if solution.verdict is Verdict.AC:
            judged = self.jury.run(solution.stdout, judge.arguments, judge.files, judge.collect)
        return Conversation(solution, judged, False, Transcript.of(files["input"], solution.stdout))

    def _speaker(self, style: str, scene: Scene, files: Mapping[str, str], time_limit: float = 0) -> Speaker:
        """Its work may well grow with the solution's, so it gets more than its own time.

        A solution that asks without end may use next to no time itself. Judges stop it at twice its limit by the clock.
        """
        limits = structs.replace(self.jury.limits, seconds=self.jury.limits.seconds + 2 * time_limit)
        stamina = min(0.9 * limits.seconds, _OUTLASTING * time_limit + 1)
        files = {**dict(self.jury.data), "feedback/": "", "answer": scene.answer, **files}
        collect = EVERY_FILE if self.most_passes > 1 else (*_MESSAGES, *SCORE_FILES, _REPORT)
        arguments = [*_ARGUMENTS[style], *self.flags_for(scene.text, scene.test)]
        return Speaker(self.jury.program, limits, arguments, files, collect, _ACCEPTS[style], stamina)

    def _judge(self, conversation: Conversation, scene: Scene) -> Hearing:
        solution, interactor = conversation.solution, conversation.interactor
        if conversation.stalled and solution.ending == STOPPED:
            ending = "it waits for the interactor, which waits for it"
            solution = structs.replace(solution, verdict=Verdict.TLE, ending=ending)
        if interactor.ending == OUTLASTED and solution.verdict is Verdict.AC:
            ending = "it is still asking, after thousands of questions, when the interactor's time is up"
            solution = structs.replace(solution, verdict=Verdict.TLE, ending=ending)
        if interactor.ending in (STOPPED, OUTLASTED):
            return Hearing(solution, solution.verdict, Ruling(None), conversation)
        name, remark = self.jury.name, interactor.collected.get(_MESSAGES[0], "")
        points = testlib_points(interactor, name, scene.text) if self.style == "testlib" else None
        if points is None and (objection := self._objection(conversation, scene)) is not None:
            return Hearing(solution, Verdict.WA, Ruling(objection, None, remark), conversation)
        points = points or icpc_points(interactor.collected, name, scene.text)
        ruling = Ruling(None, points if solution.verdict is Verdict.AC else None, remark)
        return Hearing(solution, solution.verdict, ruling, conversation)

    def _objection(self, conversation: Conversation, scene: Scene) -> str | None:
        execution, said = conversation.interactor, _message(conversation.interactor)
        if execution.verdict is Verdict.TLE:
            raise self._fault(f"did not finish within {self.jury.limits.seconds:g} s", conversation, scene)
        if execution.verdict not in (Verdict.AC, Verdict.RE) or execution.exit_code is None:
            raise self._fault(execution.ending, conversation, scene)
        if execution.exit_code in _ACCEPTS[self.style]:
            if self.style == "testlib" and not self.has_checker and refuses(said):
                raise self._fault(f"exits with 0, which accepts. {_HOW_TO_REJECT}. It says", conversation, scene)
            return None
        if execution.exit_code == 1 and _UNCAUGHT.search(execution.stderr):
            if self.style == "testlib" and (reason := _provocation(conversation)):
                return reason
            raise self._fault("crashed", conversation, scene)
        if execution.exit_code in _REJECTS[self.style]:
            return said
        reason = f"exited with code {execution.exit_code}, which is no verdict in the {self.style} convention"
        if any(execution.exit_code in codes for codes in (*_ACCEPTS.values(), _REJECTS["icpc"])):
            reason += " (--checker-style names the other)"
        if self.style == "testlib" and execution.exit_code == _TESTLIB_FAILURE:
            reason = "reports a failure of its own"
            reason += "" if scene.answer.strip() else " (if it reads an answer file, add --reference)"
        raise self._fault(reason, conversation, scene)

    def _fault(self, reason: str, conversation: Conversation, scene: Scene) -> JuryFault:
        if said := _message(conversation.interactor):
            reason += f": {said}"
        last_lines = (conversation.dialogue or "").splitlines()[-_LINES_QUOTED:]
        return JuryFault(self.jury.name, "\n".join([reason, *(line[:200] for line in last_lines)]), scene.text)

    def _detect(self, scene: Scene) -> Style:
        """By how it ends when a solution says nothing. One that is not ready for that is told by its source."""
        if self._alone("icpc", scene, "").exit_code in (42, 43):
            return "icpc"
        source = read_source(self.jury.program.source)
        names_both = all(re.search(rf"(?i)(?:exit\w*\s*\(|return|=)[^;\n]*\b{code}\b", source) for code in (42, 43))
        if names_both and "registerInteraction" not in source:
            return "icpc"
        if not self.has_checker and all(self._alone("testlib", scene, junk).exit_code == 0 for junk in ("", NONSENSE)):
            reason = f"accepts a solution that says nothing, and nonsense too. {_HOW_TO_REJECT}, or have a --checker"
            raise JuryFault(self.jury.name, reason, scene.text)
        return "testlib"

    def _alone(self, style: str, scene: Scene, said: str) -> Execution:
        speaker = self._speaker(style, scene, {"input": scene.text})
        hasty = replace(self.jury, limits=structs.replace(self.jury.limits, seconds=_PROBE_SECONDS))
        return hasty.run(said, speaker.arguments, speaker.files)


def _message(execution: Execution) -> str:
    said = [*(execution.collected.get(name, "") for name in _MESSAGES), execution.stderr]
    return next(filter(None, map(last_words, said)), "")


def _provocation(conversation: Conversation) -> str:
    """An exception exits with 1, as a rejection does. It counts as one only where the solution plainly caused it."""
    stderr = conversation.interactor.stderr
    if conversation.solution.exit_code == 0 and _RAN_DRY.search(stderr):
        return "It ends while the interactor still waits for its output: is its last line printed and flushed?"
    quoted = _NOT_A_NUMBER.search(stderr)
    if quoted and quoted[1] in solutions_part(conversation.dialogue or ""):
        return f'It prints "{quoted[1]}" where the interactor reads a number'
    return ""


def _joined(hearings: Sequence[Hearing]) -> Hearing:
    """The last pass decides, and the limits hold for each."""
    last = hearings[-1]
    if len(hearings) == 1:
        return last
    texts = [hearing.conversation.dialogue for hearing in hearings]
    dialogue = None if None in texts else "---\n".join(map(str, texts))
    solution = structs.replace(
        last.solution,
        cpu_seconds=max(hearing.solution.cpu_seconds for hearing in hearings),
        peak_megabytes=max(hearing.solution.peak_megabytes for hearing in hearings),
    )
    return replace(last, solution=solution, conversation=last.conversation._replace(dialogue=dialogue))
