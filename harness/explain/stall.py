"""A dialogue in which each side waits for the other. Running each unbuffered shows whose fault that is."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from harness.execution import CompileError, Program
from harness.execution.build.drafts import Drafts
from harness.explain.inquiry import Inquiry
from harness.graders.grader import Trial
from harness.graders.interactive import InteractiveGrader
from harness.judging.judge import Evidence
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


@dataclass(frozen=True)
class Stall(Evidence):
    language: str
    lacks_flush: bool | None
    """None where that cannot be tried."""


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
        return Stall(language, None)
    mended = replace(grader, interactor=replace(grader.interactor, jury=replace(jury, program=interactor)))
    if _gets_further(inquiry, mended, solution.program):
        reason = "does not flush its output: the solution waits for a line that is still in its buffer"
        raise JuryFault(jury.name, reason, trial.input)
    return Stall(language, False if program and not _gets_further(inquiry, mended, program) else None)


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
