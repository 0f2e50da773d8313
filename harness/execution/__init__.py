"""Building programs and running them within limits. Nothing here compares output."""

from harness.execution.access import contained, refusal_advice
from harness.execution.build.builder import Builder, LanguageStatus
from harness.execution.program import CompileError, MissingCompiler, Program
from harness.execution.resident.exchange import Cases, Results
from harness.execution.resident.residents import Residents, Way
from harness.execution.run.runner import Runner
from harness.execution.run.sandbox import Stream, minimal_environment
from harness.execution.sanitizer import sanitizer_report

__all__ = [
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
    "minimal_environment",
    "refusal_advice",
    "sanitizer_report",
]
