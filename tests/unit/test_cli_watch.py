from itertools import islice

import pytest
import watchfiles

from harness.cli.watch import repeat_on_save


@pytest.mark.parametrize(
    ("named", "saved", "again"),
    [
        ("src/a.cpp", "src/a.cpp", True),
        ("src/a.cpp", "src/a.h", True),
        ("src", "src/deep/b.py", True),
        ("src/a.cpp", "src/b.cpp", False),
        ("src", "src/deep/run.json", False),
    ],
)
def test_a_source_replaced_during_a_run_starts_the_next(tmp_path, monkeypatch, named, saved, again):
    (tmp_path / "src" / "deep").mkdir(parents=True)
    (tmp_path / "src" / "a.cpp").touch()
    runs = []

    def run():
        runs.append(len(runs))
        (tmp_path / "draft").touch()
        (tmp_path / "draft").replace(tmp_path / saved)
        return 130 if len(runs) == 2 else 0

    # Three looks at the files, and then the wait is given up.
    watch = watchfiles.watch
    monkeypatch.setattr(watchfiles, "watch", lambda *paths, **how: (each for each in islice(watch(*paths, **how), 4)))
    unset = dict.fromkeys(["problem", "reference", "validator", "checker", "config"])
    with pytest.raises(SystemExit if again else StopIteration):
        repeat_on_save(run, {"solutions": [tmp_path / named], "gen": (), **unset})
    assert len(runs) == 1 + again
