"""The built wheel runs from a folder that has its own `solutions/` and `generators/`."""

import json
import subprocess
import sys
import zipfile

from command import REPO
from hatchling.builders.wheel import WheelBuilder


def test_the_wheel_is_whole_and_ignores_the_users_folders(tmp_path):
    (wheel,) = WheelBuilder(str(REPO)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        assert {name.partition("/")[0] for name in archive.namelist() if ".dist-info" not in name} == {"harness"}
        archive.extractall(tmp_path / "site")
    for name in ("solutions", "generators"):
        (tmp_path / "work" / name).mkdir(parents=True)
        (tmp_path / "work" / name / "__init__.py").write_text("raise SystemExit('the decoy was imported')")
    words = ["run", "--problem", "5025", "--solution", "goal_is_wall", "--json"]
    done = subprocess.run(
        [sys.executable, "-m", "harness", *words],
        cwd=tmp_path / "work",
        env={"PYTHONPATH": str(tmp_path / "site"), "HARNESS_CACHE": str(tmp_path / "cache")},
        capture_output=True,
    )
    (solution,) = json.loads(done.stdout)["solutions"]
    assert solution["path"].startswith(str(tmp_path / "site"))
    assert solution["findings"][0]["cause"]["fault"] == "goal_is_wall"
