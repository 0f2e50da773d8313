"""The harness on its two problems, against the solution alone and against its own targets."""

import statistics

from benchmarks.page import Table
from benchmarks.speed.memory import SAMPLE_SECONDS, PeakMemory
from benchmarks.speed.workshop import HARNESS, Command, Outcome, Workshop, lean

PROBLEMS = ("1072", "5025")
CASES = 1_000_000
FEWER_CASES = 300_000
RUNS = 3
QUICK_RUNS = 9


def throughput(shop: Workshop) -> Table:
    rows = []
    for problem in PROBLEMS:
        shop.warm(*_uniform(problem), "--solution", lean(problem))
        cases = shop.run([HARNESS, "gen", *_uniform(problem), "--cases", CASES]).output
        binary = shop.compile(lean(problem))
        pairs = [(shop.run([binary], stdin=cases).seconds, _check(shop, problem, CASES).seconds) for _ in range(RUNS)]
        alone, checked = map(statistics.median, zip(*pairs, strict=True))
        rows.append([problem, _rate(alone), _rate(checked), f"{alone / checked:.0%}"])
    method = (
        f"A lean C++ solution (`benchmarks/programs/`, `g++ -O2`) reads the {CASES:,} cases of `harness gen "
        f"--generator uniform` from a file, on one core. `harness run --generator uniform --cases {CASES}` generates "
        f"the same cases, solves them, runs the built solution and checks each answer, on all cores. Whole-process "
        f"wall time, the median of {RUNS} runs taken in turn."
    )
    return Table("Throughput", method, ["problem", "solution alone", "harness run", "harness / alone"], rows)


def scaling(shop: Workshop) -> Table:
    rows = []
    for problem in PROBLEMS:
        shop.warm(*_uniform(problem), "--solution", lean(problem))
        low, high = PeakMemory(), PeakMemory()
        few, many = _check(shop, problem, FEWER_CASES, low), _check(shop, problem, 10 * FEWER_CASES, high)
        rows.append(
            [
                problem,
                f"{few.seconds:.1f} s, {low.megabytes:.0f} MB",
                f"{many.seconds:.1f} s, {high.megabytes:.0f} MB",
                f"{many.seconds / few.seconds:.1f}x",
                f"{high.megabytes / low.megabytes:.2f}x",
            ]
        )
    method = (
        "One `harness run --generator uniform` of each length, on the lean solution. Memory is the peak of the summed "
        f"proportional set sizes of the harness and all its descendants, sampled every {SAMPLE_SECONDS} s."
    )
    headers = ["problem", f"{FEWER_CASES:,} cases", f"{10 * FEWER_CASES:,} cases", "time", "memory"]
    return Table("Ten times the cases", method, headers, rows)


def latency(shop: Workshop) -> Table:
    commands: dict[str, Command] = {"harness --help": ["--help"]}
    for problem in PROBLEMS:
        shop.warm(*_uniform(problem), "--solution", lean(problem))
        commands[f"harness regress --problem {problem}"] = [
            "regress",
            "--problem",
            problem,
            "--solution",
            lean(problem),
        ]
    rows = []
    for name, words in commands.items():
        times = [shop.run([HARNESS, *words]).seconds for _ in range(QUICK_RUNS)]
        rows.append([f"`{name}`", f"{statistics.median(times):.2f} s", f"{max(times):.2f} s"])
    method = f"Whole-process wall time of {QUICK_RUNS} runs. `regress` is given the lean solution, already built."
    return Table("Quick commands", method, ["command", "median", "longest"], rows)


def _uniform(problem: str) -> Command:
    return ["--problem", problem, "--generator", "uniform", "--seed", 1]


def _check(shop: Workshop, problem: str, cases: int, memory: PeakMemory | None = None) -> Outcome:
    command = [HARNESS, "run", *_uniform(problem), "--solution", lean(problem), "--cases", cases, "--json"]
    outcome = shop.run(command, meanwhile=memory.sample if memory else None)
    if outcome.checked() != cases:
        raise RuntimeError(f"the harness checked {outcome.checked():,} cases of {cases:,}")
    return outcome


def _rate(seconds: float) -> str:
    return f"{CASES / seconds:,.0f} cases/s ({seconds:.2f} s)"
