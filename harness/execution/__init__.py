"""Building programs and running them within limits. Nothing here compares output."""

from harness.execution.builder import Builder, LanguageStatus
from harness.execution.program import CompileError, MissingCompiler, Program
from harness.execution.runner import Runner
from harness.execution.sandbox import minimal_environment
from harness.execution.sanitizer import sanitizer_report

__all__ = [
    "Builder",
    "CompileError",
    "LanguageStatus",
    "MissingCompiler",
    "Program",
    "Runner",
    "minimal_environment",
    "sanitizer_report",
]
