"""A dialogue in which each side waits for the other. Running each unbuffered shows whose fault that is."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from harness.execution import CompileError, Program
from harness.execution.build.drafts import Drafts
from harness.execution.build.source_text import read_source
from harness.explain.inquiry import Inquiry
from harness.graders.grader import Trial
from harness.graders.interactive import InteractiveGrader
from harness.judging.judge import Evidence
from harness.jury.interactor import Scene
from harness.model import JuryFault

_UNBUFFER_STDOUT = """
#include <stdio.h>
__attribute__((constructor)) static void harness_unbuffer_stdout(void) { setvbuf(stdout, 0, _IONBF, 0); }
"""
_UNBUFFER_COUT = """
#if defined _GLIBCXX_IOSTREAM || defined _LIBCPP_IOSTREAM
static struct HarnessUnbufferCout { HarnessUnbufferCout() { std::cout << std::unitbuf; } } harness_unbuffer_cout;
#endif
"""
_JAVA_TIE = """
class HarnessTie extends java.io.FilterInputStream {
    static final HarnessTie INPUT = new HarnessTie();
    final java.util.Queue<java.io.Flushable> writers = new java.util.concurrent.ConcurrentLinkedQueue<>();
    HarnessTie() { super(java.lang.System.in); java.lang.System.setIn(this); }
    <T> T tie(T made) { if (made instanceof java.io.Flushable) writers.add((java.io.Flushable) made); return made; }
    void flush() { for (java.io.Flushable each : writers) try { each.flush(); } catch (java.io.IOException closed) {} }
    public int read() throws java.io.IOException { flush(); return in.read(); }
    public int read(byte[] to, int at, int most) throws java.io.IOException { flush(); return in.read(to, at, most); }
}
"""
"""Java has no switch for buffering, so every writer that the program makes is flushed before it reads."""
_TRIES = 2
"""A program that draws random numbers may stall, or get further, by chance."""
_OWN_BUFFER = re.compile(
    r"""(?x) set(?:v|line)?buf | ostringstream | nounitbuf | \bf?write_?\w*\s*\(\s*(?:1\b|STDOUT|[^;]*\bstdout\s*\))
    | open\s*\(\s*(?:1\b|sys\.stdout|"/dev/stdout) | os\.write | BufferedWriter\(sys | TextIOWrapper
    | (?:String|Bytes)IO | String(?:Builder|Writer) | ByteArrayOutputStream | \\n["']\.join | \+=[^;\n]*\\n"""
)
"""Ways to hold output back that running unbuffered does not undo."""
_REFUSAL = "-1"
"""What many interactors answer to a question that they cannot read."""


@dataclass(frozen=True)
class Stall(Evidence):
    language: str
    lacks_flush: bool | None
    """None where that cannot be tried."""
    assumption: str = ""
    """What must hold of the interactor, if the solution is to blame."""


def explain(inquiry: Inquiry) -> Stall | None:
    """Raises JuryFault if it is the interactor that does not flush."""
    solution, trial, grader = inquiry.failure.solution, inquiry.failure.trial, inquiry.bench.problem.grader
    if not trial.stalled or not isinstance(grader, InteractiveGrader):
        return None
    language = solution.program.language
    program = _unbuffered(inquiry, solution.program, solution.file.extra_sources)
    if program and _gets_further(inquiry, grader, program):
        return Stall(language, True)
    jury = grader.interactor.jury
    if (interactor := _unbuffered(inquiry, jury.program, jury.extra_sources)) is None:
        return Stall(language, None, _assumption(inquiry, grader, may_hold_back=True))
    mended = replace(grader, interactor=replace(grader.interactor, jury=replace(jury, program=interactor)))
    if _gets_further(inquiry, mended, solution.program):
        reason = "does not flush its output: the solution waits for a line that is still in its buffer"
        raise JuryFault(jury.name, reason, trial.input)
    assumption = _assumption(inquiry, grader, may_hold_back=_has_own_buffer(jury.program))
    if assumption or program is None or _has_own_buffer(program) or _gets_further(inquiry, mended, program):
        return Stall(language, None, assumption)
    return Stall(language, False)


def _has_own_buffer(program: Program) -> bool:
    return bool(_OWN_BUFFER.search(read_source(program.source)))


def _assumption(inquiry: Inquiry, grader: InteractiveGrader, *, may_hold_back: bool) -> str:
    """Nothing proves from outside that an interactor holds a line back. A sound one may give one sign of it; with two,
    the solution is not accused. Raises JuryFault if the reference is left waiting too."""
    trial = inquiry.failure.trial
    if grader.answer(trial.input) is not None or not trial.dialogue or trial.dialogue.text is None:
        return ""
    lines = trial.dialogue.text.splitlines()
    turns = "".join(line[:1] for line in lines)
    has_never_answered = "><" not in turns and not turns.endswith("<")
    is_whole_pass = set(turns) <= {"<", ">"}
    held = _held_back(inquiry, grader, [line[2:] for line in lines if line[:1] == "<"]) if is_whole_pass else ""
    if may_hold_back + has_never_answered + bool(held) < 2:
        return ""
    sign = f': it prints "{held[:40]}" only once its input ends' if held else ""
    return f"The interactor flushes each line, and keeps none in a buffer of its own{sign}."


def _held_back(inquiry: Inquiry, grader: InteractiveGrader, heard: Sequence[str]) -> str:
    """The next line of an interactor that has heard the same, and then ends, which empties most buffers."""
    trial, said = inquiry.failure.trial, inquiry.failure.trial.output
    solution = inquiry.failure.solution
    again = inquiry.bench.runner.run(solution.program, "".join(f"{line}\n" for line in heard), solution.limits)
    if again.stdout.startswith(said.removesuffix("\n")) and not again.stdout.startswith(said):
        return ""  # The solution left its line unfinished, which the record of a dialogue does not show.
    scene = Scene(trial.input, "".join(trial.batch.answers or ()), trial.batch.cases[-1].origin.test)
    further = grader.interactor.replay(scene, said).splitlines()[len(heard) :]
    return further[0] if further and further != [_REFUSAL] else ""


def _gets_further(inquiry: Inquiry, grader: InteractiveGrader, program: Program) -> bool:
    stuck, limits = inquiry.failure.trial, inquiry.failure.solution.limits
    for _ in range(_TRIES):
        with suppress(JuryFault):  # It is further on that the interactor breaks.
            trial = grader.grade(inquiry.bench.runner, program, limits, stuck.batch)
            if trial.stalled and _lines(trial) <= _lines(stuck):
                return False
    return all(inquiry.judge.run(stuck.batch).stalled for _ in range(_TRIES))


def _lines(trial: Trial) -> int:
    return (trial.dialogue.text or "").count("\n") if trial.dialogue else 0


def _unbuffered(inquiry: Inquiry, program: Program, extra_sources: Sequence[Path]) -> Program | None:
    if program.language == "python":
        return replace(program, environment=(*program.environment, ("PYTHONUNBUFFERED", "1")))
    if rewrite := _REWRITES.get(program.language):
        with suppress(CompileError), inquiry.bench.runner.busy():
            drafts = Drafts(program, extra_sources, inquiry.bench.setup.config)
            return drafts.draft(rewrite(drafts.text)).program
    return None


def _unbuffered_c(text: str) -> str:
    return text + "\n" + _UNBUFFER_STDOUT + _UNBUFFER_COUT


def _unbuffered_java(text: str) -> str:
    from harness.explain.edits.source import Change, Edit, Source  # The parser is slow to import.

    source, changes = Source(text, "java"), []
    for node in source.nodes:
        if node.type == "object_creation_expression" or source.of(node) == "System.in":
            start, stop = node.start_byte, node.end_byte
            changes += [Change(start, start, "HarnessTie.INPUT.tie("), Change(stop, stop, ")")]
    return source.edited(Edit("flush", 1, tuple(changes), 1)) + _JAVA_TIE if changes else text


def _unbuffered_rust(text: str) -> str:
    """Its stdout is flushed at the end of each line, unless it is wrapped."""
    text = re.sub(r"\bBufWriter::with_capacity\s*\(", r"\g<0>0 * ", text)
    return re.sub(r"\bBufWriter::new\s*\(", "BufWriter::with_capacity(0, ", text)


_REWRITES = {"c": _unbuffered_c, "cpp": _unbuffered_c, "java": _unbuffered_java, "rust": _unbuffered_rust}
