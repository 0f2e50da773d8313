"""From what a run used to the verdict that a judge would give."""

import re
import resource
import signal

from harness.execution.access import refusal_advice
from harness.execution.program import Program
from harness.execution.run.sandbox import Usage
from harness.model import Limits, Verdict

MEGABYTE = 1 << 20
CRASH_ANNOUNCEMENT = "Segmentation fault"
STOPPED = "was stopped"
"""The ending of one side of a dialogue, when there was no point in going on."""
OUTLASTED = "was still answering when its time was up"


def judge(program: Program, limits: Limits, usage: Usage, flooded: str, stderr: str) -> tuple[Verdict, str]:
    """The verdict, and how the run ended in words. `flooded` names the stream that passed the output limit."""
    if usage.overrun == "outlasted":
        return Verdict.TLE, OUTLASTED
    if usage.cpu_seconds > limits.seconds or usage.overrun in ("cpu", "wall"):
        return Verdict.TLE, f"ran past the time limit of {limits.seconds:g} s"
    if usage.overrun == "sleep":
        return Verdict.TLE, "slept past the time limit"
    if usage.peak_bytes > (limits.megabytes + program.overhead_megabytes) * MEGABYTE:
        at_least = "at least " if usage.overrun or usage.status else ""
        used = f"used {at_least}{usage.peak_bytes / MEGABYTE:.0f} MB of {limits.megabytes:g}"
        overflowed = usage.overrun == "stack" or usage.status == -signal.SIGSEGV
        return Verdict.MLE, used + (", as a recursion that is too deep does" if overflowed else "")
    if usage.status and program.out_of_memory and program.out_of_memory in stderr:
        return Verdict.MLE, f"died by {program.out_of_memory} with a heap of {limits.megabytes:g} MB"
    if _outgrew_its_build(program, usage, stderr):
        return Verdict.MLE, f"ran out of stack or memory in the {program.variant} build, which needs more of both"
    if flooded:
        return Verdict.OLE, f"wrote more than {limits.output_megabytes:g} MB to {flooded}"
    if usage.overrun == "stopped":
        return Verdict.AC, STOPPED
    if usage.status == 0:
        return Verdict.AC, "exited with code 0"
    ending = f"exited with code {usage.status}"
    if usage.status < 0:
        ending = f"died by {_signal_name(-usage.status)}{_stack_caveat(limits, usage)}"
    advice = refusal_advice(stderr) or program.refusal
    return Verdict.RE, f"{ending}; {advice}" if advice else ending


def _outgrew_its_build(program: Program, usage: Usage, stderr: str) -> bool:
    if usage.status == -signal.SIGSEGV and program.announces_crashes:
        return CRASH_ANNOUNCEMENT not in stderr
    return bool(usage.status and program.own_limits and re.search(program.own_limits, stderr))


def _stack_caveat(limits: Limits, usage: Usage) -> str:
    """Only root can raise a hard limit, so under a low one a crash may not be the program's fault."""
    stack = resource.getrlimit(resource.RLIMIT_STACK)[1]
    if usage.status == -signal.SIGSEGV and 0 < stack < limits.megabytes * MEGABYTE and usage.peak_bytes > 0.9 * stack:
        return f", perhaps because this system caps the stack at {stack // MEGABYTE} MB (ulimit -Hs)"
    return ""


def _signal_name(number: int) -> str:
    try:
        return signal.Signals(number).name
    except ValueError:
        return f"signal {number}"
