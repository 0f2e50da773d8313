"""Whether a failure in a special build is blamed on the build."""

from types import SimpleNamespace

import pytest

from harness.judging.judge import Failure
from harness.model import Verdict
from harness.shrink.confirm import try_judges_build

SEEDED = "int main() { srand(time(0)); }"


def trial(verdict, stderr=""):
    execution = SimpleNamespace(stderr=stderr)
    failed = verdict is not Verdict.AC
    return SimpleNamespace(verdict=verdict, failed=failed, overran=False, batch=[1], seconds=0, execution=execution)


@pytest.mark.parametrize(
    ("source", "first", "again", "is_undefined"),
    [
        (SEEDED, trial(Verdict.WA), Verdict.AC, False),
        (SEEDED, trial(Verdict.RE, "Assertion `found' failed."), Verdict.AC, False),
        (SEEDED, trial(Verdict.WA), Verdict.WA, True),
        (SEEDED, trial(Verdict.RE, "runtime error: index 9 out of bounds"), Verdict.AC, True),
        ("int main() {}", trial(Verdict.WA), Verdict.AC, True),
    ],
)
def test_a_failure_by_chance_is_no_undefined_behaviour(tmp_path, source, first, again, is_undefined):
    file = SimpleNamespace(path=tmp_path / "mine.c")
    file.path.write_text(source)
    plain, special = SimpleNamespace(file=file, gives=Verdict.AC), SimpleNamespace(file=file, gives=again)
    bench = SimpleNamespace(
        problem=SimpleNamespace(doubt=lambda batch: None),
        judge=lambda built: SimpleNamespace(run=lambda _: trial(built.gives), settle=lambda _: trial(built.gives)),
    )
    finding = try_judges_build(bench, Failure(special, first, None), plain)
    assert (finding.solution is special, finding.unstable) == (is_undefined, not is_undefined)
