"""A program that is a folder with its own scripts: `build` runs first, in a copy, and then `run` is the program."""

import shutil
from pathlib import Path

from harness.execution.access import Access
from harness.execution.build import toolchain
from harness.execution.build.caching.cache import BuildCache, Manifest, digest
from harness.execution.program import CompileError, Program
from harness.files import read_bytes

SCRIPTS = ("build", "run")
_ELF = b"\x7fELF"


def build_by_script(script: Path, cache: BuildCache, access: Access) -> Program:
    """`script` is one of SCRIPTS. Both are contained, as a compiler and any other program are."""
    folder, contents = script.parent, {}
    for path in sorted(folder.rglob("*")):
        # A link out of the folder is followed only where its suffix lets `read_bytes` tell that it is no disguise.
        if path.is_file() and (path.suffix or path.resolve().is_relative_to(folder.resolve())):
            contents[path.relative_to(folder)] = read_bytes(path)
    key = f"script-{digest(contents)}"
    if cache.find(key) is None:
        with cache.draft() as draft:
            built = draft / "whole" / "files"
            for name, content in contents.items():
                (built / name).parent.mkdir(parents=True, exist_ok=True)
                (built / name).write_bytes(content.replace(b"\r\n", b"\n") if str(name) in SCRIPTS else content)
            _make_runnable(built)
            if (built / "build").is_file():
                _run_build(built, draft, access)
            if not (built / "run").is_file():
                raise CompileError("its build script makes no file named run")
            _make_runnable(built)
            cache.publish(key, built.parent, Manifest(b"", {}))
    run = cache.folder(key) / "files" / "run"
    command = (str(run),) if run.read_bytes().startswith((b"#!", _ELF)) else ("/bin/sh", str(run))
    return Program(script, "script", template=command, access=access.reading(run.parent))


def _run_build(built: Path, draft: Path, access: Access) -> None:
    """Containment refuses `chmod`, with which such scripts tend to end. So theirs does nothing, and we do it after."""
    (tools := draft / "tools").mkdir()
    (tools / "chmod").symlink_to(shutil.which("true") or "/bin/true")
    command = ["/bin/sh", "-c", 'PATH="$0:$PATH" exec ./build', str(tools)]
    outcome = toolchain.run_compiler([command], access, built, draft, draft)
    if not outcome.built:
        raise CompileError(outcome.messages or "its build script failed")


def _make_runnable(folder: Path) -> None:
    for path in folder.rglob("*"):
        if path.is_file() and not path.is_symlink():
            path.chmod(0o755)
