"""Building programs and running them within limits. Nothing here compares output."""

from harness.execution.access import contained, refusal_advice
from harness.execution.build.builder import Builder, LanguageStatus
from harness.execution.named_files import with_named_files
from harness.execution.program import CompileError, MissingCompiler, Program
from harness.execution.resident.exchange import Cases, Results
from harness.execution.resident.residents import Residents, Way
from harness.execution.run.left_files import INPUT_NAME, left_files, meant
from harness.execution.run.runner import EVERY_FILE, Conversation, Runner, Speaker
from harness.execution.run.sandbox import Stream, minimal_environment
from harness.execution.run.transcript import Transcript, solutions_part
from harness.execution.run.verdicts import OUTLASTED, STOPPED
from harness.execution.sanitizer import sanitizer_report

__all__ = [
    "EVERY_FILE",
    "INPUT_NAME",
    "OUTLASTED",
    "STOPPED",
    "Builder",
    "Cases",
    "CompileError",
    "Conversation",
    "LanguageStatus",
    "MissingCompiler",
    "Program",
    "Residents",
    "Results",
    "Runner",
    "Speaker",
    "Stream",
    "Transcript",
    "Way",
    "contained",
    "left_files",
    "meant",
    "minimal_environment",
    "refusal_advice",
    "sanitizer_report",
    "solutions_part",
    "with_named_files",
]
