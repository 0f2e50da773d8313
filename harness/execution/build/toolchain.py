"""Finding, identifying and starting a language's compiler."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from harness.execution.access import Access, contained, refusal_advice
from harness.execution.build.caching.dependencies import stamp
from harness.execution.build.languages import Language
from harness.execution.program import CompileError, MissingCompiler, fill
from harness.model import Cancelled, HarnessError

SUPPORT = Path(__file__).with_name("support")
FIXED_VALUES = {"python": sys.executable, "support": str(SUPPORT)}

COMPILER_VARIABLES = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "RUSTUP_TOOLCHAIN", "JAVA_HOME")
# Those that say where things are. A compiler can quote a variable, so it gets no others.
PASSED_VARIABLES = re.compile(r"\w*(?:PATH|HOME|ROOT|DIR|PREFIX|FLAGS|TOOLCHAIN|VERSION|TARGET)|(?:NIX|RUSTUP)_\w+")
CACHE_VARIABLES = ("XDG_CACHE_HOME", "CCACHE_DIR", "CCACHE_TEMPDIR", "GOCACHE")
CPU_SECONDS = 60
WALL_SECONDS = 600
DATA_KILOBYTES = 4 << 20
MESSAGE_BYTES = 1 << 18
_LACKS_A_PART = re.compile(r"\A[\w+.-]+: fatal error: cannot (?:execute|find) .*|\Aerror: linker `.*` not found")


class Outcome(NamedTuple):
    built: bool
    messages: str
    listing: bytes = b""
    """Its standard output, where that was asked for apart."""


def expanded(path: str) -> Path:
    return Path(os.path.expanduser(os.path.expandvars(path)))  # noqa: PTH111 - pathlib raises for an unknown user


def named_paths(language: Language) -> list[Path]:
    """The absolute paths in its options, such as include folders and libraries."""
    paths = []
    for word in (*language.compile[1:], *language.run[1:], *language.flags, *language.extra_flags):
        for part in re.split(r"[:,=]", re.sub(r"^-[A-Za-z]+(?=/)", "", word)):
            if part.startswith("/"):
                paths.append(Path(part.removesuffix("*")))
    return paths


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
    files = [*map(expanded, language.toolchain), *filter(Path.is_file, named_paths(language))]
    files += sorted(file for file in SUPPORT.rglob("*.*") if file.suffix != ".pyc" and file.is_file())
    if language.compile:
        files.append(Path(locate(name, language, language.compile)[0]))
    stamps = [(str(file), stamp(file)) for file in files]
    return [stamps, [os.environ.get(variable) for variable in COMPILER_VARIABLES]]


def version(name: str, language: Language, access: Access) -> str:
    """The first line that the tool prints about itself. Raises MissingCompiler when it does not work."""
    locate(name, language, language.run)
    command = locate(name, language, language.version or [(language.compile or language.run)[0], "--version"])
    try:
        with tempfile.TemporaryDirectory(prefix="harness-version-", ignore_cleanup_errors=True) as folder:
            status, said, _ = _run([command], access, Path(folder), Path(folder), Path(folder), seconds=60)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise MissingCompiler(f"{command[0]} does not start: {language.install or error}") from error
    line = said.strip().partition("\n")[0]
    # A user's tool may not know --version; the shipped ones, which have `install`, do.
    if status and (language.version or language.install or refusal_advice(said)):
        advice = refusal_advice(said) or language.install or "reinstall it"
        raise MissingCompiler(f"{command[0]} does not work ({line}): {advice}")
    return command[0] if status else line


def _run(
    commands: Sequence[Sequence[str]],
    access: Access,
    folder: Path,
    scratch: Path,
    cache: Path,
    seconds: int,
    apart: bool = False,
) -> tuple[int, str, bytes]:
    """The exit status, the messages, and stdout if that is to be kept `apart` from them."""
    # The limits reach the compiler's children, and end it even if the harness is gone.
    limited = f"ulimit -c 0; ulimit -S -t {CPU_SECONDS} 2>&-; ulimit -d {DATA_KILOBYTES} 2>&-; "
    *first, last = map(shlex.join, commands)
    script = limited + " && ".join([*first, f"exec {last}"])
    environment = {name: value for name, value in os.environ.items() if PASSED_VARIABLES.fullmatch(name)}
    environment |= {"LC_ALL": "C.UTF-8", "LANGUAGE": "en", "TMPDIR": str(scratch)}
    environment |= dict.fromkeys(CACHE_VARIABLES, str(cache))
    with tempfile.TemporaryFile(dir=scratch) as log, tempfile.TemporaryFile(dir=scratch) as listing:
        status = subprocess.call(
            contained(["/bin/sh", "-c", script], access.writing(cache), scratch),
            stdin=subprocess.DEVNULL,
            stdout=listing if apart else log,
            stderr=log,
            cwd=folder,
            env=environment,
            timeout=seconds,
        )
        log.seek(0)
        listing.seek(0)
        return status, log.read(MESSAGE_BYTES).decode(errors="replace"), listing.read()


def run_compiler(
    commands: Sequence[Sequence[str]], access: Access, folder: Path, temporary: Path, cache: Path, lists: bool = False
) -> Outcome:
    """They start in `folder`, in turn until one fails, and write only in `temporary` and `cache`.

    `lists` says that stdout names the files that were read. No fault of the machine blames the source.
    """
    if lists:  # under -pipe, g++ would feed its list to the assembler
        commands = [[word for word in command if word != "-pipe"] for command in commands]
    try:
        status, messages, listing = _run(commands, access, folder, temporary, cache, WALL_SECONDS, apart=lists)
    except subprocess.TimeoutExpired as error:
        raise CompileError(f"the compiler did not finish in {WALL_SECONDS} s") from error
    if status == 0:
        return Outcome(True, messages, listing)
    if len(commands) > 1 and status > 128:  # how the shell tells of a signal
        status = 128 - status
    if status in (-signal.SIGINT, -signal.SIGTERM, 128 + signal.SIGINT):
        raise Cancelled
    if is_full(temporary) or ": No space left on device" in messages or ": Disk quota exceeded" in messages:
        raise HarnessError(f"cannot build in {temporary.parent}: the disk is full")
    if status == -signal.SIGXCPU or "CPU time limit exceeded" in messages:
        raise CompileError(f"the compiler did not finish in {CPU_SECONDS} s of CPU time")
    if status < 0 or "Killed signal terminated program" in messages:
        raise HarnessError(f"{commands[0][0]} was killed while it ran; the machine may be short of memory")
    if lacking := _LACKS_A_PART.search(messages):
        raise MissingCompiler(f"{commands[0][0]} does not work ({lacking[0]}): reinstall it")
    return Outcome(False, messages, listing)


def is_full(folder: Path) -> bool:
    disk = os.statvfs(folder)
    return disk.f_blocks > 0 and disk.f_bavail * disk.f_frsize < 1 << 16
