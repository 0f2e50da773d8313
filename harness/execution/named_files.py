"""Finding out whether a program reads and writes named files in place of stdin and stdout, as olympiad programs do.

Its source only suggests names: an opening may be switched off on a judge, or happen only if the file is there. So it is
watched. A first run shows whether it touches stdin and what it writes. In a second, each likely name is a pipe with a
few numbers in it, and the one that has been drained is its input.
"""

import os
import re
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from harness.execution.build.source_text import read_source, without_comments
from harness.execution.program import NamedFiles, Program
from harness.execution.run.left_files import OUTPUT_NAME, left_files, meant
from harness.execution.run.runner import Runner
from harness.execution.run.sandbox import WorkerLost
from harness.execution.run.verdicts import MEGABYTE
from harness.model import HarnessError, Limits

_LIMITS = Limits(seconds=1.5, megabytes=2048, output_megabytes=1)
_BAIT = "1\n" * 1000
_MOST_NAMES = 100
_OPENS = re.compile(r"open\w*\s*\(|fstream|File|Paths?\b|fs::|PrintWriter\s*\(\s*\"")
_OPENS_IN_OBJECT = re.compile(rb"open(?:64)?\0|fstream|basic_filebuf")
_OTHER_WAY_TO_STDIN = re.compile(r"/dev/stdin|/dev/fd/0|\bmmap\b")
_STRING = re.compile(r"""(?=["']([^"'\n\0]{1,100})["'])""")
_NAME_IN_OBJECT = re.compile(rb"([\w./-]{1,100}\.(?:inp?|txt|dat))\0", re.IGNORECASE)
_ENDING = re.compile(r"(?:%s|\{\w*\})?(\.[A-Za-z]\w{0,4})")
_FILE_NAME = re.compile(r"[\w ./:\\-]*\w\.[A-Za-z]\w{0,4}|(?i:in|input|data|test)\d*")


class _Sighting(NamedTuple):
    read_stdin: bool
    read: list[str]
    written: dict[str, str]
    printed: bool
    was_stopped: bool


def with_named_files(program: Program, runner: Runner, *, if_unsure: bool) -> Program:
    """The program as it is, if it keeps to the streams. Raises HarnessError if it cannot be given its input.

    One that reads stdin and writes nothing may have balked at our numbers: `if_unsure` says that it then uses files.
    """
    if not program.is_here:  # The worker that built it has watched it.
        return program
    code = _code(program)
    if not (names := _likely_names(program, code)):
        return program
    bare = _watch(program, runner, [])
    reads: list[str] = []
    if not bare.read_stdin and not _OTHER_WAY_TO_STDIN.search(code):
        offered = [name for name in names if name not in bare.written and _is_inside(name)]
        fed = _watch(program, runner, offered)
        reads = fed.read or (offered if fed.was_stopped else [])
        if not reads:
            raise HarnessError(
                f"{program.source.name} reads neither stdin nor a file that it can be given: "
                'have it open a plain name, such as "input.txt"'
            )
    elif bare.printed or not (if_unsure or meant("", dict.fromkeys(bare.written, "?"), OUTPUT_NAME)):
        return program
    note = f"It ran with named files, and got its input from {' and '.join(reads[:3]) or 'stdin'}."
    return replace(program, named_files=NamedFiles(tuple(reads)), hazard=program.refusal, notes=(*program.notes, note))


def _code(program: Program) -> str:
    text = read_source(program.source)
    return re.sub(r"(?m)^\s*#.*", "", text) if program.language == "python" else without_comments(text)


def _likely_names(program: Program, code: str) -> list[str]:
    """Generously: whole names, and each word joined to each ending, for the likes of `name + ".in"`."""
    compiled = b"".join(Path(path).read_bytes() for path in program.objects if Path(path).name.startswith("own-"))
    if not (_OPENS_IN_OBJECT.search(compiled) if compiled else _OPENS.search(code)):
        return []
    strings = _STRING.findall(re.sub(r"#\s*include.*", "", code).replace("\\\\", "\\"))
    names = [name.decode() for name in _NAME_IN_OBJECT.findall(compiled)]  # The preprocessor has put these together.
    names += filter(_FILE_NAME.fullmatch, strings)
    for ending in filter(None, map(_ENDING.fullmatch, strings)):
        names += [word + ending[1] for word in strings if re.fullmatch(r"[\w-]+", word)]
        names += [ending[1], program.source.stem + ending[1]]
    return list(dict.fromkeys(os.path.normpath(name) for name in names))[:_MOST_NAMES]


def _is_inside(name: str) -> bool:
    path = PurePosixPath(name)
    return not path.is_absolute() and ".." not in path.parts


def _watch(program: Program, runner: Runner, offered: Sequence[str]) -> _Sighting:
    bait, pipes = _BAIT.encode(), {}
    with ExitStack() as stack:
        sandbox = stack.enter_context(closing(runner.new_sandbox()))
        sandbox.prepare(_BAIT, {})
        for name in offered:
            with suppress(OSError):  # One guess may be the folder of another.
                (sandbox.scratch / name).parent.mkdir(parents=True, exist_ok=True)
                os.mkfifo(sandbox.scratch / name)
                pipes[name] = os.open(sandbox.scratch / name, os.O_RDWR | os.O_NONBLOCK)
                stack.callback(os.close, pipes[name])
                os.write(pipes[name], bait)
        memory = int((_LIMITS.megabytes + program.overhead_megabytes) * MEGABYTE)
        command, environment = program.command(_LIMITS), dict(program.environment)
        try:
            usage = sandbox.run(command, environment, program.access, _LIMITS.seconds, memory, MEGABYTE)
        except WorkerLost as error:
            raise HarnessError(f"{program.source.name} killed or stopped the process that watched it") from error
        return _Sighting(
            read_stdin=os.lseek(sandbox.stdin.descriptor, 0, os.SEEK_CUR) > 0,
            read=[name for name, pipe in pipes.items() if _rest(pipe, len(bait)) != bait],
            written=left_files(sandbox.scratch, MEGABYTE),
            printed=usage.stdout_bytes > 0,
            was_stopped=bool(usage.overrun),
        )


def _rest(pipe: int, most_bytes: int) -> bytes:
    try:
        return os.read(pipe, most_bytes)
    except BlockingIOError:
        return b""
