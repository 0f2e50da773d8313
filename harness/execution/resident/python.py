"""Python: the same interpreter and options, with `shims/resident_python.py` in place of the launcher."""

import ast
import re
import sys
from dataclasses import replace
from pathlib import Path

from harness.execution.build.linking import replaced
from harness.execution.program import Program
from harness.execution.resident.ways import FORK, IN_PLACE, SHIMS, NotResident, Shimmed

LAUNCHER = "{support}/launch_python.py"
SHIM = SHIMS / "resident_python.py"
# What keeps state that the shim does not put back.
LASTING_MODULES = {"_thread", "asyncio", "concurrent", "ctypes", "logging", "multiprocessing", "signal", "subprocess"}
LASTING_CALLS = re.compile(rb"\b(fork|chdir|popen|system|process_time|getrusage|settrace|setprofile|addaudithook)\s*\(")


def is_python(program: Program) -> bool:
    """As the harness runs it, or as a config does with the likes of `pypy3 {source}`."""
    interpreter = Path(program.template[0]).name
    return LAUNCHER in program.template or (interpreter.startswith("pypy3") and program.template[-1] == "{source}")


def shimmed(program: Program) -> Shimmed:
    imported: set[str] = set()
    # Putting back relies on a dropped file being closed at once, which PyPy does not do.
    reason = (
        ""
        if program.template[0] == str(Path(sys.executable).absolute())
        else "it does not run on the harness's own CPython"
    )
    template = program.template
    if LAUNCHER not in template:
        template = (*template[:-1], LAUNCHER, "run", "{source}", "{source}", "")
    for path in _sources(program):
        try:
            source = path.read_bytes()
            imported |= _imports(source)
        except (OSError, SyntaxError, ValueError, RecursionError) as error:
            raise NotResident(f"the imports of {path.name} cannot be read: {error}") from error
        if call := LASTING_CALLS.search(source):
            reason = f"it calls {call[1].decode()}"
    for name in sorted(imported):
        if name.partition(".")[0] in LASTING_MODULES:
            reason = f"it imports {name}"
    ways = {}
    for way in (FORK,) if reason else (IN_PLACE, FORK):
        words = replaced(template, LAUNCHER, [str(SHIM), way, ",".join(sorted(imported))])
        ways[way] = replace(program, template=tuple(words), access=program.access.reading(SHIMS))
    return Shimmed(ways, reason)


def _sources(program: Program) -> list[Path]:
    """The built copy, and the user's modules."""
    return [Path(dict(program.values)["source"]), *program.own_files]


def _imports(source: bytes) -> set[str]:
    """With each name after `from x import`, since that may be a module too."""
    names: set[str] = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names.add(node.module)
            names.update(f"{node.module}.{alias.name}" for alias in node.names)
    return names
