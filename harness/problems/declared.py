"""What the solutions in a folder declare about themselves, read from their text: none of them is run or imported.

A declaration is a comment line of TOML, such as `# harness: verdicts = ["WA"]` or `// harness: max_size = 144`.
"""

import re
import tomllib
from pathlib import Path
from typing import Annotated

import msgspec

from harness.files import read_text
from harness.model import HarnessError, Verdict
from harness.problem import SolutionFile

SOURCE_SUFFIXES = {".py", ".c", ".cc", ".cpp", ".cxx", ".c++", ".java", ".rs"}
DECLARATION = re.compile(r"^[ \t]*(?:#|//)[ \t]*harness:(.*)", re.MULTILINE)
DOCSTRING = re.compile(r"""\A(?:[ \t]*(?:#.*)?\r?\n)*r?(?P<quote>"{3}|'{3})\s*(?P<line>.*?)(?:(?P=quote)|\n)""")
OPENING_COMMENT = re.compile(r"\A(?:\s*//[ \t]*harness:.*\n)*\s*(?://+|/\*+)(?!\s*harness:)(?P<line>.*?)(?:\*/|\n)")

Amount = Annotated[float, msgspec.Meta(gt=0, le=1e6)]


class _Header(msgspec.Struct, forbid_unknown_fields=True):
    verdicts: Annotated[tuple[Verdict, ...], msgspec.Meta(min_length=1)] = (Verdict.AC,)
    tolerated: tuple[Verdict, ...] = ()
    max_size: Annotated[int, msgspec.Meta(gt=0)] | None = None
    seconds: Amount | None = None
    megabytes: Amount | None = None


def read_declared(folder: Path) -> list[SolutionFile]:
    """The folder's solutions, `original` first and then by name, followed by the known-wrong ones of its `wrong/`.

    A file in a language that is not built in counts once it has a declaration.
    """
    by_name: dict[str, SolutionFile] = {}
    for place, library in ((folder, False), (folder / "wrong", True)):
        for path in sorted(_files(place), key=lambda path: (path.stem != "original", path.stem, path.suffix)):
            text = read_text(path)
            if path.suffix.lower() not in SOURCE_SUFFIXES and not DECLARATION.search(text):
                continue
            if path.stem in by_name:
                raise HarnessError(f"{by_name[path.stem].path} and {path} are both named {path.stem}: rename one")
            by_name[path.stem] = _declared(path, text, library)
    return list(by_name.values())


def _files(folder: Path) -> list[Path]:
    """Its files, less hidden ones, editors' backups, notes and Python's package markers."""
    try:
        paths = list(folder.iterdir()) if folder.is_dir() else []
    except OSError as error:
        raise HarnessError(f"cannot read {folder}: {error.strerror}") from error
    return [
        path
        for path in paths
        if not path.name.startswith((".", "__"))
        and not path.name.endswith(("~", "#", ".bak", ".orig", ".md", ".txt", ".json", ".h", ".hpp"))
        and path.is_file()
    ]


def _declared(path: Path, text: str, library: bool) -> SolutionFile:
    try:
        fields = tomllib.loads("\n".join(line.strip() for line in DECLARATION.findall(text)))
        header = msgspec.convert(fields, _Header)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise HarnessError(
            f"{path}: mistake in its `harness:` comments: {error}. Each is one line of TOML, such as "
            f'verdicts = ["WA"], and the keys are {", ".join(_Header.__struct_fields__)}'
        ) from error
    opening = DOCSTRING.match(text) or OPENING_COMMENT.match(text)
    summary = opening["line"].strip() if opening else ""
    return SolutionFile(path.stem, path, summary, library=library, **msgspec.structs.asdict(header))
