"""The search alone, with no shipped case, catches every known-wrong solution and shrinks its failure."""

import networkx  # noqa: F401 - or the oracle would import it again in each run's worker
import pytest

from benchmarks.power import size_goal
from harness import api
from harness.problems import BUILTIN_IDS, builtin
from harness.shrink import confirm
from harness.shrink.reducer import Reducer

LIBRARY = [(problem, each.name) for problem in BUILTIN_IDS for each in builtin(problem).solutions if each.library]


@pytest.mark.parametrize(("problem", "name"), LIBRARY)
def test_is_caught_and_shrunk(tmp_path, monkeypatch, problem, name):
    goal = size_goal(problem, name)
    size = builtin(problem).format.size
    if goal:  # Shrinking ends at the goal, and not by the clock.
        monkeypatch.setattr(
            Reducer, "out_of_time", property(lambda self: max(map(size, self.best.batch.texts)) <= goal)
        )
    else:  # A fault that needs size is not worth the wait.
        monkeypatch.setattr(confirm, "SECONDS", 0)
        monkeypatch.setattr(confirm, "_SECONDS_WHEN_COSTLY", 0)
    record = api.run(problem, name, seed=1, cases=50_000, shipped=False, timing=False, jobs=1, out=tmp_path)
    (result,) = record.solutions
    assert result.verdict in result.declared
    if goal:
        assert max(map(size, builtin(problem).framing.split(result.findings[0].input))) <= goal
