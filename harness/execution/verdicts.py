"""From what a run used to the verdict that a judge would give."""

import signal

from harness.execution.program import Program
from harness.execution.sandbox import Usage
from harness.model import Limits, Verdict

MEGABYTE = 1 << 20


def judge(program: Program, limits: Limits, usage: Usage, flooded: str, stderr: str) -> tuple[Verdict, str]:
    """The verdict, and how the run ended in words. `flooded` names the stream that passed the output limit."""
    if usage.cpu_seconds > limits.seconds or usage.overrun in ("cpu", "wall"):
        return Verdict.TLE, f"ran past the time limit of {limits.seconds:g} s"
    if usage.overrun == "sleep":
        return Verdict.TLE, "slept past the time limit"
    if usage.peak_bytes > (limits.megabytes + program.overhead_megabytes) * MEGABYTE:
        at_least = "at least " if usage.overrun else ""
        return Verdict.MLE, f"used {at_least}{usage.peak_bytes / MEGABYTE:.0f} MB of {limits.megabytes:g}"
    if usage.status and program.out_of_memory and program.out_of_memory in stderr:
        return Verdict.MLE, f"died by {program.out_of_memory} with a heap of {limits.megabytes:g} MB"
    if flooded:
        return Verdict.OLE, f"wrote more than {limits.output_megabytes:g} MB to {flooded}"
    if usage.status < 0:
        return Verdict.RE, f"died by {_signal_name(-usage.status)}"
    return Verdict.RE if usage.status else Verdict.AC, f"exited with code {usage.status}"


def _signal_name(number: int) -> str:
    try:
        return signal.Signals(number).name
    except ValueError:
        return f"signal {number}"
