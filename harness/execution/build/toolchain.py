"""Finding, identifying and starting a language's compiler."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from harness.execution.build.languages import Language
from harness.execution.program import CompileError, MissingCompiler, fill
from harness.model import Cancelled, HarnessError

SUPPORT = Path(__file__).with_name("support")
FIXED_VALUES = {"python": sys.executable, "support": str(SUPPORT)}

COMPILER_VARIABLES = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "RUSTUP_TOOLCHAIN", "JAVA_HOME")
CPU_SECONDS = 60
WALL_SECONDS = 600
DATA_KILOBYTES = 4 << 20
MESSAGE_BYTES = 1 << 18


def locate(name: str, language: Language, command: Sequence[str]) -> list[str]:
    """The command with the full path of its tool, since a solution does not get the user's PATH."""
    tool = fill(command[:1], FIXED_VALUES)[0]
    if "{" in tool:
        return list(command)
    path = shutil.which(Path(tool).expanduser())
    if path is None:
        raise MissingCompiler(f"{name} needs {tool}, which was not found: {language.install or 'install it'}")
    return [str(Path(path).absolute()), *command[1:]]


def fingerprint(name: str, language: Language) -> list[object]:
    """Changes when the compiler does, and starts no process."""
    files = [*language.toolchain, *map(str, SUPPORT.glob("*.*"))]
    if language.compile:
        files.append(locate(name, language, language.compile)[0])
    paths = [Path(file).expanduser().resolve() for file in files]
    stats = sorted((str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in paths if path.exists())
    return [stats, [os.environ.get(variable) for variable in COMPILER_VARIABLES]]


def version(name: str, language: Language) -> str:
    """The first line that the tool prints about itself. Raises MissingCompiler when it does not work."""
    locate(name, language, language.run)
    command = locate(name, language, language.version or [(language.compile or language.run)[0], "--version"])
    try:
        answer = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace", timeout=60
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise MissingCompiler(f"{command[0]} does not start: {language.install or error}") from error
    line = (answer.stdout + answer.stderr).strip().partition("\n")[0]
    # A user's tool may not know --version; the shipped ones, which have `install`, do.
    if answer.returncode and (language.version or language.install):
        raise MissingCompiler(f"{command[0]} does not work ({line}): {language.install or 'reinstall it'}")
    return command[0] if answer.returncode else line


def run_compiler(command: Sequence[str], folder: Path, temporary: Path) -> tuple[bool, str]:
    """Whether it succeeded, and its messages. A fault of the machine is never taken for the source's."""
    # The limits reach the compiler's children, and end it even if the harness is gone.
    limited = f'ulimit -c 0; ulimit -S -t {CPU_SECONDS} 2>&-; ulimit -d {DATA_KILOBYTES} 2>&-; exec "$@"'
    environment = os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": "en", "TMPDIR": str(temporary)}
    with tempfile.TemporaryFile(dir=temporary) as log:
        try:
            status = subprocess.call(
                ["/bin/sh", "-c", limited, "sh", *command],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=folder,
                env=environment,
                timeout=WALL_SECONDS,
            )
        except subprocess.TimeoutExpired as error:
            raise CompileError(f"the compiler did not finish in {WALL_SECONDS} s") from error
        log.seek(0)
        messages = log.read(MESSAGE_BYTES).decode(errors="replace")
    if status == 0:
        return True, messages
    if status in (-signal.SIGINT, -signal.SIGTERM, 128 + signal.SIGINT):
        raise Cancelled
    if is_full(temporary) or ": No space left on device" in messages or ": Disk quota exceeded" in messages:
        raise HarnessError(f"cannot build in {temporary.parent}: the disk is full")
    if status == -signal.SIGXCPU or "CPU time limit exceeded" in messages:
        raise CompileError(f"the compiler did not finish in {CPU_SECONDS} s of CPU time")
    if status < 0 or "Killed signal terminated program" in messages:
        raise HarnessError(f"{command[0]} was killed while it ran; the machine may be short of memory")
    return False, messages


def is_full(folder: Path) -> bool:
    disk = os.statvfs(folder)
    return disk.f_blocks > 0 and disk.f_bavail * disk.f_frsize < 1 << 16
