"""The folder that each run leaves. It appears whole or not at all, and is never written again."""

import errno
import os
import re
import secrets
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from harness.files import encode, read_text
from harness.model import HarnessError
from harness.record import FORMAT, RunRecord, with_escapes
from harness.report import attachments
from harness.report.wording.units import names

RECORD = "run.json"
PAGE = "report.html"
TABLE = "solutions.csv"
_MOST_MEGABYTES = 4096
_STAMPED = re.compile(r"\d{8}-\d{6}-\d{3}")


class _Version(msgspec.Struct):
    format: int


def prepare(out: Path) -> None:
    """Fail now, and not after the search, if a report cannot be written under `out`."""
    try:
        out.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=out, buffering=0) as probe:
            probe.write(b"\n")
    except OSError as error:
        reason = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise HarnessError(f"cannot write reports in {out}: {reason}") from error


def save(record: RunRecord, out: Path) -> Path:
    return save_files(_contents(record), out, record.problem)


def save_files(files: Iterable[tuple[str, str]], out: Path, title: str) -> Path:
    """Each is a name and a text. They get a new folder, named for the time and the title."""
    draft = out / f".{secrets.token_hex(8)}.part"
    try:
        draft.mkdir(parents=True)
        for name, text in files:
            (draft / name).write_bytes(encode(text))
        return _publish(draft, title)
    except OSError as error:
        raise HarnessError(f"cannot write the report in {out}: {error.strerror}") from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _contents(record: RunRecord) -> Iterator[tuple[str, str]]:
    from harness.report import junit, markdown, page, spreadsheet  # slow to import, and only saving needs them

    yield RECORD, to_json(record) + "\n"
    yield "report.md", markdown.render(record)
    yield "junit.xml", junit.render(record)
    yield TABLE, spreadsheet.render(record)
    yield PAGE, page.render(record)
    yield from attachments.files(record)


def _publish(draft: Path, title: str) -> Path:
    """Renaming onto a folder that has files fails, so of two runs in one millisecond the second takes the next."""
    while True:
        stamp = datetime.now(UTC).strftime("%Y%m%d-%H%M%S-%f")[:-3]
        try:
            return draft.rename(draft.with_name(f"{stamp}-{attachments.slug(title)}".rstrip("-")))
        except OSError as error:
            if error.errno not in (errno.ENOTEMPTY, errno.EEXIST):
                raise


def to_json(record: RunRecord) -> str:
    return msgspec.json.encode(with_escapes(record)).decode()


def load(path: Path) -> RunRecord:
    """`path` is a run's folder or its record."""
    file = path / RECORD if path.is_dir() else path
    try:
        data = read_text(file, _MOST_MEGABYTES)
        version = msgspec.json.decode(data, type=_Version).format
        if version > FORMAT:
            raise HarnessError(f"{file} has format {version}, and this version reads {FORMAT}: upgrade oj-harness")
        return msgspec.json.decode(data, type=RunRecord)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise HarnessError(f"{file} is damaged or is not a run record: {error}") from error


def runs(out: Path) -> list[Path]:
    """Newest first. Folders that a user has renamed come last."""
    folders = [record.parent for record in out.glob(f"[!.]*/{RECORD}")]
    return sorted(folders, key=lambda folder: (bool(_STAMPED.match(folder.name)), folder.name), reverse=True)


def find(name: str | None, out: Path) -> Path:
    """The run with this name, path or start of a name; the latest for None."""
    known = runs(out)
    matches = [run for run in known if run.name == name]
    if name and not matches and (os.path.isfile(name) or os.path.isfile(Path(name) / RECORD)):  # noqa: PTH113 - never raises
        return Path(name).with_name(RECORD) if Path(name).name == PAGE else Path(name)
    matches = matches or [run for run in known if run.name.startswith(name or "")]
    if not known:
        raise HarnessError(f"there is no run {f'named {name} ' if name else ''}in {out}; --out names another folder")
    if not matches:
        raise HarnessError(f"no run in {out} is named {name}; `harness report --list` lists them")
    if name and len(matches) > 1:
        raise HarnessError(f"{name} starts the names of {len(matches)} runs: {names([run.name for run in matches], 3)}")
    return matches[0]
