"""Every file under solutions/ does what it declares. A new one is picked up with no edit here."""

import pytest
from command import judged

from harness import api
from harness.model import Verdict
from harness.problems import BUILTIN_IDS, builtin
from harness.problems.mazes.maze import Maze


@pytest.mark.parametrize("problem", BUILTIN_IDS)
def test_the_variants_do_as_they_declare(tmp_path, problem):
    variants = [each for each in builtin(problem).solutions if not each.library]
    run = ["run", "--problem", problem, "--seed", 1, "--jobs", 1, "--no-timing"]
    # The wrong ones are hunted by count. The short run of all then replays those findings, however slow the machine.
    for each in variants:
        if Verdict.AC not in each.verdicts:
            judged(tmp_path, *run, each.name, "--cases", 2000)
    record = judged(tmp_path, *run, "--time", 0.05)
    solutions = {each["name"]: each for each in record["solutions"]}
    assert solutions.keys() == {each.name for each in variants}
    assert [name for name, each in solutions.items() if each["verdict"] not in each["declared"]] == []
    assert record["exit_code"] == 0
    original = solutions["original"]
    if problem == "1072":
        assert original["findings"] == []
        return
    assert {finding["scope"] for finding in original["findings"]} == {"unspecified"}
    assert any("digit above M" in finding["open_point"] for finding in original["findings"])
    assert solutions["networkx_oracle"]["skipped"] > 0
    for name in ("astar_greedy", "astar_keys_first"):
        finding = solutions[name]["findings"][0]
        assert (finding["verdict"], finding["scope"]) == ("WA", "valid")
        assert {"solution": "networkx_oracle", "verdict": "AC", "output": finding["expected"]} in finding["answers"]


def test_a_wrong_reference_stops_the_run_and_blames_nobody_else(tmp_path, monkeypatch):
    ask = Maze.ask
    monkeypatch.setattr(Maze, "ask", lambda self, name, case: ask(self, name, case) + (name == "reference"))
    with pytest.raises(api.JuryFault, match=r"reference answers .* networkx_oracle"):
        api.run("1072", "dijkstra", generator="uniform", cases=50, out=tmp_path)
    assert not list(tmp_path.rglob("*.in"))
