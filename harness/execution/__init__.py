"""Building programs and running them within limits. Nothing here compares output."""

from harness.execution.access import contained, refusal_advice
from harness.execution.build.builder import Builder, LanguageStatus
from harness.execution.named_files import with_named_files
from harness.execution.program import CompileError, MissingCompiler, Program
from harness.execution.resident.exchange import Cases, Results
from harness.execution.resident.residents import Residents, Way
from harness.execution.run.left_files import INPUT_NAME, left_files, meant
from harness.execution.run.runner import EVERY_FILE, Runner
from harness.execution.run.sandbox import Stream, minimal_environment
from harness.execution.sanitizer import sanitizer_report

__all__ = [
    "EVERY_FILE",
    "INPUT_NAME",
    "Builder",
    "Cases",
    "CompileError",
    "LanguageStatus",
    "MissingCompiler",
    "Program",
    "Residents",
    "Results",
    "Runner",
    "Stream",
    "Way",
    "contained",
    "left_files",
    "meant",
    "minimal_environment",
    "refusal_advice",
    "sanitizer_report",
    "with_named_files",
]
