"""A built Python program, run by PyPy in place of the harness's own interpreter."""

import shutil
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from harness.execution.build.reach.permissions import installation
from harness.execution.build.reach.python_packages import imports_of
from harness.execution.program import Program


def find_pypy() -> str | None:
    pypy = shutil.which("pypy3")
    return pypy if pypy and Path(pypy).is_absolute() else None


def under_pypy(program: Program, texts: Sequence[str]) -> Program:
    """The program itself if there is no PyPy, a config names the interpreter, or it needs an installed package."""
    pypy = find_pypy()
    own = {part.removesuffix(".py") for path in program.own_files for part in path.parts}
    if pypy is None or program.template[0] != str(Path(sys.executable).absolute()):
        return program
    if not imports_of(texts) <= sys.stdlib_module_names | own | {"__pypy__"}:
        return program
    return replace(
        program,
        template=(pypy, *(word for word in program.template[1:] if word != "-P")),  # an option of Python 3.11
        values=tuple((dict(program.values) | {"packages": ""}).items()),
        access=program.access.reading(*installation(Path(pypy)), *installation(Path(pypy).resolve())),
        understudy=program,
    )
