"""Users' own problems: a few programs named on the command line, or a folder with a `problem.toml`."""

from harness.custom.checker import Checker
from harness.custom.folder import from_folder, is_folder_problem
from harness.custom.generator import CaseSource
from harness.custom.jury import JuryProgram, Sources, build_jury
from harness.custom.parts import Parts, from_parts
from harness.custom.problem import Jury, ProgramProblem, Supply
from harness.custom.python_generator import case_source
from harness.custom.reference import Reference
from harness.custom.validator import Validator

__all__ = [
    "CaseSource",
    "Checker",
    "Jury",
    "JuryProgram",
    "Parts",
    "ProgramProblem",
    "Reference",
    "Sources",
    "Supply",
    "Validator",
    "build_jury",
    "case_source",
    "from_folder",
    "from_parts",
    "is_folder_problem",
]
