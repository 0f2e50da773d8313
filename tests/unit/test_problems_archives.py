"""Packages as zip files."""

import stat
import zipfile

import pytest

from harness import api
from harness.model import HarnessError
from harness.problems import archives


def zipped(path, files, links=()):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (stat.S_IFLNK if name in links else stat.S_IFREG) << 16
            archive.writestr(entry, text)
    return path


@pytest.mark.parametrize("top", ["", "sum/", "sum\\", "Downloads/sum/"])
def test_the_problems_folder_is_found_and_its_links_work(tmp_path, top):
    files = {f"{top}problem.yaml": "", f"{top}data/1.in": "7", f"{top}data/2.in": "1.in", "__MACOSX/._a": ""}
    archive = zipped(tmp_path / "sum.kpp", files | {"README": ""}, [f"{top}data/2.in"])
    folder = archives.unpack(archive)
    assert (folder.name, (folder / "data/2.in").read_text()) == ("sum", "7")
    (folder / "data/1.in").write_text("edited")
    assert (archives.unpack(archive) / "data/1.in").read_text() == "7"


@pytest.mark.parametrize(("packed", "unpacked"), [("a/b/1.in", "1.in"), ("a/data/secret/1.in", "data/secret/1.in")])
def test_tests_with_no_manifest_are_found_too(tmp_path, packed, unpacked):
    assert (archives.unpack(zipped(tmp_path / "a.zip", {packed: "7", "Thumbs.db": ""})) / unpacked).is_file()


def test_an_error_names_the_zip_and_not_the_cache(tmp_path):
    with pytest.raises(HarnessError, match=r"a\.zip is not a problem"):
        api.run(zipped(tmp_path / "a.zip", {"notes.md": ""}), out=tmp_path)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"../a": ""}, "outside its folder"),
        ({"a": "", "link": "../b"}, "link to something outside"),
        ({"a": "", "link": "a", "link/b": ""}, "two entries"),
        ({"a/" * 40 + "b": ""}, "32 levels"),
        ({"a": "0" * (1 << 20), "b": "0"}, "or 1 MB"),
        ({}, "holds no file"),
    ],
)
def test_a_bad_archive_is_refused(tmp_path, monkeypatch, files, message):
    monkeypatch.setattr(archives, "_MOST_MEGABYTES", 1)
    with pytest.raises(HarnessError, match=message):
        archives.unpack(zipped(tmp_path / "a.zip", files, ["link"]))


def test_a_download_that_was_cut_short_is_named(tmp_path):
    archive = zipped(tmp_path / "a.zip", {"a": "1"})
    archive.write_bytes(archive.read_bytes()[:-30])
    with pytest.raises(HarnessError, match=r"cannot unpack .*a\.zip"):
        archives.unpack(archive)
