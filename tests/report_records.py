"""Run records of every shape, for the tests of the reports."""

from msgspec.structs import replace

from harness.model import Limits, Picture, Scope, Step, Tile, Verdict
from harness.record import (
    Agreement,
    Answer,
    Cause,
    Coverage,
    Disagreement,
    Fault,
    Finding,
    Group,
    Outlier,
    Regression,
    RunRecord,
    Shrinking,
    Slowest,
    SolutionResult,
    Speed,
    Timing,
)

HOSTILE = "</script><img src=x onerror=alert(1)>\x1b[31m\x00\x07```|[a](b)]]>&amp;\u202e\ufffe{{7*7}}'\"é\n# x"
LEGEND = {
    "#": Tile("wall", "wall"),
    ".": Tile("floor", "floor"),
    "K": Tile("start", "start"),
    "T": Tile("goal", "goal"),
    "S": Tile("hazard", "snake"),
    "1": Tile("item", "key 1"),
}
SMALL = Picture(
    ["K.S", "##1", "1#T"],
    LEGEND,
    [
        Step(0, 0, 0, "keys 0/1, snakes killed 0"),
        Step(0, 1, 1, "keys 0/1, snakes killed 0"),
        Step(0, 2, 3, "keys 0/1, snakes killed 1", "kills a snake"),
        Step(1, 2, 4, "keys 1/1, snakes killed 1", "takes key 1"),
        Step(2, 2, 5, "keys 1/1, snakes killed 1", "arrives"),
    ],
)


def corridor(laps=12):
    """A 100x100 grid whose route walks a winding corridor to and fro: 60,000 steps for 12 laps."""
    rows = [("." * 100, "#" * 99 + ".", "." * 100, "." + "#" * 99)[row % 4] for row in range(100)]
    cells = [(r, c) for r in range(100) for c in range(100)[:: -1 if r % 4 == 2 else 1] if rows[r][c] == "."]
    rows[0], rows[50], rows[99] = "K" + rows[0][1:], "." * 40 + "S...1" + "." * 55, "T" + rows[99][1:]
    route = [Step(0, 0, 0, "keys 0/1")]
    for lap in range(laps):
        for r, c in cells[:: -1 if lap % 2 else 1][1:]:
            route.append(Step(r, c, len(route), f"lap {lap}", "takes key 1" if rows[r][c] == "1" else ""))
    return Picture(rows, LEGEND, route)


def finding(**changes):
    base = Finding(
        verdict=Verdict.WA,
        scope=Scope.VALID,
        input="3 1\nK.S\n##1\n1#T\n0 0\n",
        expected="5\n",
        actual="4\n",
        source="forced_return",
        pictures=[SMALL],
        cause=Cause("known", "a snake costs no extra minute", "same answer on 212 of 212 probes", "free_snakes"),
        shrinking=Shrinking(1, 64, 9, 84, False),
        saved_as="reports/cases/5025/9f2c.in",
        reproduce="harness regress --problem 5025 --solution mine.cpp",
    )
    return replace(base, **changes)


def solution(name="mine.cpp", *findings, scale=1, **changes):
    verdict = next((each.verdict for each in findings if each.scope is Scope.VALID), Verdict.AC)
    timings = [
        Timing(generator, size, scale * weight * size * 1e-6, outlier=(scale, weight, size) == (8, 9, 10_000))
        for weight, generator in [(1, "uniform"), (2, "decoy_keys"), (9, "winding_corridor")]
        for size in (25, 100, 900, 2500, 10_000)
    ]
    base = SolutionResult(
        name=name,
        verdict=verdict,
        cases=1200,
        findings=list(findings),
        path=f"src/{name}",
        language="cpp",
        passed=verdict is Verdict.AC,
        limits=Limits(1, 64),
        cpu_seconds=0.31 * scale,
        worst_seconds=0.09 * scale,
        peak_megabytes=3.4 * scale,
        speed=Speed(startup_seconds=0.001, timings=timings, growth=1.02),
        coverage=[Coverage("samples", 3, 0, 0.01), Coverage("uniform", 1197, 0, 0.3)],
        exhausted="every valid grid of up to 4 cells",
    )
    return replace(base, **changes)


def run(*solutions, **changes):
    base = RunRecord(
        problem="5025",
        seed=7,
        solutions=list(solutions),
        title="HDU 5025, Saving Tang Monk",
        started="2026-03-04T10:20:30+01:00",
        seconds=1.8,
        size_unit="cells",
    )
    return replace(base, **changes)


def wrong():
    return run(solution("mine.cpp", finding()), exit_code=1)


def stray_key():
    return finding(scope=Scope.UNSPECIFIED, open_point="a digit above M is on the map", cause=None)


def built_in():
    right = ["stateful_bfs", "dijkstra", "networkx_oracle", "reference", "astar"]
    answers = [Answer(name, Verdict.AC, "5\n") for name in right]
    solutions = [
        solution("original", stray_key(), declared=[Verdict.AC], scale=8),
        *(solution(name, declared=[Verdict.AC], skipped=12 * (n < 3), scale=n + 1) for n, name in enumerate(right)),
        *(
            solution(name, finding(answers=answers), declared=[Verdict.WA], passed=True)
            for name in ("astar_greedy", "astar_keys_first")
        ),
    ]
    differing = [[17 * (i != j and max(i, j) > 5) * (max(i, j) - 5) for j in range(8)] for i in range(8)]
    outlier = Outlier(
        kind="case",
        solution="original",
        generator="winding_corridor",
        size=10_000,
        cpu_seconds=0.72,
        typical_seconds=0.08,
        input="100 1\n" + "\n".join(corridor(0).rows) + "\n0 0\n",
    )
    agreement = Agreement([each.name for each in solutions], differing, [[1200] * 8] * 8)
    return run(*solutions, agreement=agreement, outliers=[outlier])


def folder():
    """100 files: 58 right, 40 wrong in five ways, and two that do not compile."""
    bad = [solution(f"wrong_{n:02}.cpp", finding(actual=f"{10 + n % 5}\n"), stray_key()) for n in range(40)]
    good = [solution(f"right_{n:02}.cpp", scale=(58 - n) / 10) for n in range(58)]
    broken = [
        SolutionResult(name=f"broken_{n}.cpp", verdict=Verdict.CE, cases=0, compiler_output="a.cpp:3: error: no x\n")
        for n in range(2)
    ]
    kinds = [n % 5 + 1 for n in range(40)] + [0] * 58
    differing = [[30 * (one != other) for other in kinds] for one in kinds]
    return run(
        *bad,
        *broken,
        *good,
        groups=[Group([each.name for each in bad[kind::5]]) for kind in range(5)],
        agreement=Agreement([each.name for each in bad + good], differing, [[1200] * 98] * 98),
    )


def large(laps=12):
    picture = corridor(laps)
    text = "100 1\n" + "\n".join(picture.rows) + "\n0 0\n"
    return run(solution("mine.cpp", finding(input=text, pictures=[picture], expected="60588\n", actual="-4948\n")))


def no_reference():
    answers = [Answer("a.py", None, "1\n2\n"), Answer("b.py", None, "1\n2\n"), Answer("c.py", None, "1\n3\n")]
    solutions = [SolutionResult(name=answer.solution, verdict=None, cases=90) for answer in answers]
    return run(*solutions, disagreements=[Disagreement(input="2\n1 1\n", answers=answers, majority=["a.py", "b.py"])])


def hostile():
    """Every string that a user can influence holds markup and control bytes."""
    h = HOSTILE
    picture = Picture(["<\x1b", "&`"], {"<": Tile("item", h)}, [Step(0, 0, 0, h, h), Step(0, 1, 1, h, h)], h)
    texts = ["input", "expected", "detail", "stderr", "open_point", "build", "source", "saved_as", "reproduce"]
    found = finding(
        **dict.fromkeys(texts, h),
        actual=h + h,
        pictures=[picture],
        cause=Cause("known", h, h, h),
        answers=[Answer(h + "2", Verdict.WA, h)],
    )
    first = solution(
        h,
        found,
        replace(found, scope=Scope.UNSPECIFIED),
        notes=[h],
        exhausted=h,
        language=h,
        coverage=[Coverage(h, 1)],
        speed=Speed(startup_seconds=0, timings=[Timing(h, 0, 0), Timing(h, 9, 0.1, True)], growth=1),
        slowest=Slowest(input=h, cpu_seconds=1, source=h, picture=picture, saved_as=h),
        regression=Regression(passed=1, failing=[h], newly_broken=[h], newly_fixed=[h], first_run=False),
    )
    return run(
        first,
        SolutionResult(name="../" + h, verdict=Verdict.CE, cases=0, compiler_output=h),
        problem="../" + h,
        title=h,
        command="slowest",
        started=h,
        size_unit=h,
        notes=[h],
        fault=Fault(h, h, h),
        outliers=[Outlier(kind="peer", solution=h, generator=h, size=1, cpu_seconds=1, typical_seconds=0, input=h)],
        agreement=Agreement([h, "../" + h], [[0, 1], [1, 0]], [[1, 1], [1, 1]]),
        disagreements=[Disagreement(input=h, answers=[Answer(h, None, h), Answer("b", None, "")], majority=[h])],
    )
