from pathlib import Path

import pytest
from command import write_files

from harness.execution import Builder, MissingCompiler
from harness.execution.build.languages import load_configs
from harness.judging.cluster.obstacles import SolutionBuilder
from harness.judging.cluster.parcels import Packer, files_under, mirrored, unpack_parcel
from harness.judging.cluster.roster import Roster


def test_a_class_stays_with_the_workers_that_built_it_and_a_few_solutions_go_anywhere():
    roster, sources = Roster(), [Path(f"{number}.cpp") for number in range(24)]
    roster.update({"a": 2, "b": 2, "c": 2})
    roster.settle(sources[1], "b")
    assert roster.choose([sources[1]]) == ["a", "b", "c"]
    for number, source in enumerate(sources):
        roster.settle(source, "abc"[number % 3])
    assert [roster.choose([source]) for source in sources[:3]] == [["a"], ["b"], ["c"]]

    roster.update({"a": 2, "c": 2})
    assert roster.choose([sources[1]]) == ["c"]
    roster.update({"a": 2, "c": 2, "d": 2})
    assert roster.choose([sources[1]]) == ["d"]
    roster.learn("d", {sources[1]: "no compiler"})
    assert (roster.choose([sources[1]]), roster.choose([sources[4]])) == (["c"], ["d"])
    roster.learn("a", {None: "no compiler for the checker"})
    assert roster.choose([]) == ["c", "d"]


def test_a_problems_folder_brings_nothing_private(tmp_path):
    names = ["p/data/1.in", "p/.git/config", "p/reports/run.json", "p/env/pyvenv.cfg", "p/env/x.py", "home/key.txt"]
    write_files(tmp_path, dict.fromkeys(names, "1"))
    (tmp_path / "p" / "key.txt").symlink_to(tmp_path / "home" / "key.txt")
    (tmp_path / "p" / "home").symlink_to(tmp_path / "home")
    (tmp_path / "p" / "data" / "2.in").symlink_to("1.in")
    packer, root = Packer(Builder()), tmp_path / "mirror"
    packer.parcels_of_problem(files_under(tmp_path / "p", but=tmp_path / "p" / "reports"))
    for _, parcel in packer.outbox:
        unpack_parcel(parcel, root)
    assert {path.name for path in root.rglob("*") if path.is_file()} == {"1.in", "2.in"}
    assert mirrored(root, tmp_path / "p/data/2.in").resolve() == mirrored(root, tmp_path / "p/data/1.in")


@pytest.mark.needs("gcc")
@pytest.mark.parametrize(
    ("config", "lack"),
    [
        ('[languages.cpp]\ncompile = ["no-such-g++", "{flags}"]\n', "needs no-such-g"),
        ('[languages.c]\nextra_flags = ["-wrapper", "no-such-part"]\n', "gcc does not work"),
    ],
)
def test_a_worker_with_half_a_toolchain_blames_no_source(tmp_path, config, lack):
    write_files(tmp_path, {"own.toml": config, "really_cpp.c": "struct A { int f() { return 0; } }; int main() {}\n"})
    builder = SolutionBuilder(load_configs(tmp_path / "own.toml"), "W")
    with pytest.raises(MissingCompiler, match=f"on the worker W, .*{lack}"):
        builder.build(tmp_path / "really_cpp.c")


def test_only_installed_packages_are_asked_of_a_worker(tmp_path):
    write_files(tmp_path, {"a.py": "import os, own\ntry: import absent\nexcept: pass\n", "own.py": "import numpy\n"})
    assert Builder().packages_of(tmp_path / "a.py") == ("numpy",)
