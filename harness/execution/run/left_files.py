"""The files that a program leaves in its folder, and which of them stands for its stdout."""

import os
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from harness.files import decode

INPUT_NAME = re.compile(r"(?i)\.inp?\d*$|(?<![a-z])in(?:put)?(?![a-z])[^/]*(?<!\.out)(?<!\.ans)$")
OUTPUT_NAME = re.compile(
    r"(?i)\.(?:out|ans|ok|res|sol)\d*$|(?<![a-z])(?:out(?:put)?|ans(?:wer)?|result)(?![a-z])[^/]*(?<!\.in)$"
)
_LOG_NAME = re.compile(r"(?i)\.(?:err|log)$|(?<![a-z])(?:(?:std|c)?err(?:ors?)?|log|debug|seed)(?:\.txt)?$")
_MOST_FILES = 200


def left_files(folder: Path, most_bytes: int, given: Collection[str] = ()) -> dict[str, str]:
    """Plain files only, since a link could lead to what the program itself may not read. `given` are passed over."""
    found: dict[str, str] = {}
    if folder.is_symlink():
        return found
    for parent, _, names in os.walk(folder):
        for path in (Path(parent, name) for name in sorted(names)):
            if len(found) == _MOST_FILES or most_bytes <= 0:
                return found
            name = path.relative_to(folder).as_posix()
            with suppress(OSError):
                if name not in given and path.is_file() and not path.is_symlink():
                    if (size := path.stat().st_size) > most_bytes and found:
                        continue  # Half an input is no input.
                    with path.open("rb") as file:
                        found[name] = decode(file.read(most_bytes))
                    most_bytes -= size
    return found


def meant(stdout: str, files: Mapping[str, str], usual_name: re.Pattern[str]) -> list[str]:
    """The names of the files that may hold what the program meant to write; none if that is its stdout.

    Beside a file with a usual name, stdout is taken for chatter. Any other file counts only where stdout is blank.
    """
    filled = [name for name in sorted(files) if files[name].strip()]
    if usual := list(filter(usual_name.search, filled)):
        return usual
    return [] if stdout.strip() else [name for name in filled if not _LOG_NAME.search(name)]
