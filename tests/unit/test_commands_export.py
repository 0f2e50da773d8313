"""What export refuses, and what it leaves behind when it fails."""

from contextlib import closing

import pytest

from harness.commands.export import package
from harness.execution import Builder, Runner
from harness.files import write_atomically
from harness.model import HarnessError
from harness.problems.folder import from_folder

CONFIG = 'generator = "gen.py"\nreference = "reference.py"\n'
PROBLEM = {
    "problem.toml": CONFIG,
    "gen.py": "print(1)",
    "reference.py": "print(1)",
    "solutions/right.py": "print(1)",
    "package/statement.tex": "\\problemname{One}",
    "package/validator.py": "raise SystemExit(42)",
}


def export_with(changes, tmp_path):
    folder, builder = tmp_path / "one", Builder()
    for name, text in (PROBLEM | changes).items():
        if text is not None:
            write_atomically(folder / name, text)
    with Runner() as runner, closing(from_folder(folder, builder, runner)) as problem:
        package.export_package(problem, tmp_path / "new/pack", builder, runner)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"package/statement.tex": None}, "needs .*statement.tex"),
        ({"package/validator.py": None}, "an input validator"),
        ({"package/validator.py": "pass"}, "must exit with 42"),
        ({"solutions/right.py": None}, "needs an accepted submission"),
        ({"solutions/right.py": "print(2)"}, "needs an accepted submission"),
        ({"problem.toml": CONFIG + 'checker = "gen.py"'}, "with a checker or an interactor cannot be exported"),
    ],
)
def test_refusals(changes, message, tmp_path):
    with pytest.raises(HarnessError, match=message):
        export_with(changes, tmp_path)
    assert not (tmp_path / "new").exists()


def test_an_interrupted_export_leaves_nothing(tmp_path, monkeypatch):
    def interrupted(path, text):
        write_atomically(path, text)
        if path.suffix == ".ans":
            raise KeyboardInterrupt

    monkeypatch.setattr(package, "write_atomically", interrupted)
    with pytest.raises(KeyboardInterrupt):
        export_with({}, tmp_path)
    assert not (tmp_path / "new").exists()
