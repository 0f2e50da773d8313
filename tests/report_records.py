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
    Ladder,
    Outlier,
    Reach,
    Regression,
    Rung,
    RunRecord,
    Shrinking,
    Slowest,
    SolutionResult,
    Speed,
    Timing,
)

HOSTILE = "</script><img src=x onerror=alert(1)>\x1b[31m\x00\x07```|[a](b)]]>&amp;\u202e\udcff\ufffe{{7*7}}'\"é\n# x"
LEGEND = {
    "#": Tile("wall", "wall"),
    ".": Tile("floor", "floor"),
    "K": Tile("start", "start"),
    "T": Tile("goal", "goal"),
    "S": Tile("hazard", "snake", used_up=True),
    "1": Tile("item", "key 1", used_up=True),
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
    return finding(scope=Scope.UNSPECIFIED, open_point="a digit above M on the map", cause=None)


def assumed():
    guess = finding(
        scope=Scope.ASSUMED,
        assumptions=["One input may hold these 2 cases.", "The sum of N has no bound."],
        case_count=2,
        saved_as="",
        pictures=[],
    )
    return run(solution("mine.cpp", guess, verdict=None, passed=False), exit_code=1)


def undefined(**changes):
    cause = Cause("sanitizer", "mine.cpp:14: index 5 is out of bounds for int[5]", "from a build with UBSan")
    texts = {"actual": "", "detail": "exited with code 1", "stderr": "#0 0x4008 in main\n"}
    return finding(verdict=Verdict.RE, build="sanitized", cause=cause, **texts, **changes)


def too_slow():
    found = finding(verdict=Verdict.TLE, detail="ran past the time limit of 2 s", actual="")
    times = {"limits": Limits(2, 64), "worst_seconds": 2.02, "slowest": Slowest(input="9\n", cpu_seconds=2.02)}
    return run(solution("mine.cpp", found, **times), command="slowest", exit_code=1)


SHAPES = {"uniform": 1, "open_many_keys": 12, "winding_corridor": 2}
CUTOFF = 0.5


def ladder(costs):
    """`costs` gives each solution's seconds as a function of shape and size. The corridor's sizes are a little off."""
    rungs = []
    for shape in SHAPES:
        climbing = list(costs)
        for side in (3, 5, 8, 14, 25, 50, 100):
            side -= shape == "winding_corridor" and side > 10
            seconds = {name: min(CUTOFF, costs[name](shape, side * side)) for name in climbing}
            stopped = [name for name in climbing if seconds[name] == CUTOFF]
            climbing = [name for name in climbing if name not in stopped]
            rows = ["K" + "." * (side - 1), *["." * side] * (side - 2), "." * (side - 1) + "T"]
            text = f"{side} 0\n" + "\n".join(rows) + "\n0 0\n" if side < 100 or stopped else ""
            rungs.append(Rung(shape, side * side, text, Picture(rows, LEGEND) if side < 10 else None, seconds, stopped))
    return Ladder(CUTOFF, rungs, limit_seconds=1)


def steady(rate):
    return lambda shape, size: rate * SHAPES[shape] * size * 1e-6


def timed(record, costs):
    """The record with a ladder, and with what follows from it for each solution."""
    record.ladder = ladder(costs)
    rungs = record.ladder.rungs
    for each in record.solutions:
        if each.name not in costs:
            continue
        index = max(range(len(rungs)), key=lambda n: (rungs[n].seconds.get(each.name, 0), -rungs[n].size))
        worst = rungs[index]
        stopped = each.name in worst.stopped
        seconds = worst.seconds[each.name]
        each.slowest = Slowest(input=worst.input, cpu_seconds=seconds, size=worst.size, stopped=stopped)
        each.reach = Reach(worst.size, worst.shape, everything=True)
        if stopped:
            size = round(min(worst.size / costs[each.name](worst.shape, worst.size), 9000))
            each.reach = Reach(max(size, 200), worst.shape, estimated=True, rung=index)
    return record


def built_in():
    rates = {"original": 75, "dijkstra": 30, "networkx_oracle": 450, "reference": 0.5, "stateful_bfs": 14}
    costs = {name: steady(rate) for name, rate in rates.items()}
    costs["astar"] = lambda shape, size: size**3 * 1e-8 if shape == "open_many_keys" else size * 4e-7
    answers = [Answer(name, Verdict.AC, "5\n") for name in costs]
    solutions = [solution(name, declared=[Verdict.AC], skipped=12, scale=n + 1) for n, name in enumerate(costs)]
    solutions[0].findings = [stray_key(), finding(scope=Scope.UNSPECIFIED, open_point="CRLF line ends", cause=None)]
    for name, output in (("astar_greedy", "6\n"), ("astar_keys_first", "7\n")):
        cause = Cause("known", "Its estimate can be too high.", "as its source declares", name)
        found = finding(answers=answers, actual=output, cause=cause, source="shipped")
        solutions.append(solution(name, found, stray_key(), declared=[Verdict.WA], passed=True))
    differing = [[17 * (i != j and max(i, j) > 5) * (max(i, j) - 5) for j in range(8)] for i in range(8)]
    agreement = Agreement([each.name for each in solutions], differing, [[1200] * 8] * 8)
    record = timed(run(*solutions, agreement=agreement), costs)
    for kind, name, index, typical in (("peer", "networkx_oracle", 9, 0.009), ("case", "astar", 11, 0.00025)):
        rung = record.ladder.rungs[index]
        times = {"cpu_seconds": rung.seconds[name], "again_seconds": rung.seconds[name] * 1.02}
        case = {"generator": rung.shape, "size": rung.size, "input": rung.input, "stopped": name in rung.stopped}
        record.outliers.append(Outlier(kind=kind, solution=name, typical_seconds=typical, **times, **case))
    return record


def classroom():
    """23 files whose long names differ only in the middle."""
    name = "submissions/spring_term/student_{:02}_saving_tang_monk_final.cpp".format
    bad = [solution(name(n), finding(actual=f"{10 + n % 3}\n")) for n in range(9)]
    good = [solution(name(n)) for n in range(9, 23)]
    kinds = [n % 3 + 1 for n in range(9)] + [0] * 14
    differing = [[30 * (one != other) for other in kinds] for one in kinds]
    record = run(
        *bad,
        *good,
        groups=[Group([each.name for each in bad[kind::3]]) for kind in range(3)],
        agreement=Agreement([each.name for each in bad + good], differing, [[1200] * 23] * 23),
    )
    return timed(record, {each.name: steady(1.5**n / 10) for n, each in enumerate(good)})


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
    texts.append("origin")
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
        replace(found, scope=Scope.ASSUMED, assumptions=[h]),
        reach=Reach(1, h, rung=0),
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
        configs=[h],
        ladder=Ladder(1, [Rung(h, 0, h, picture, {h: 1, "../" + h: 0}, [h])]),
        fault=Fault(h, h, h),
        outliers=[Outlier(kind="peer", solution=h, generator=h, size=1, cpu_seconds=1, typical_seconds=0, input=h)],
        agreement=Agreement([h, "../" + h], [[0, 1], [1, 0]], [[1, 1], [1, 1]]),
        disagreements=[Disagreement(input=h, answers=[Answer(h, None, h), Answer("b", None, "")], majority=[h])],
    )
