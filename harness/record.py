"""The run record: the one value from which every report is rendered.

Users keep these as JSON. A new field needs a default; any other change needs a new FORMAT and a migration.
A string may hold markup, control characters and, until `with_escapes`, bytes that are not UTF-8.
"""

from typing import Any, Literal, TypeVar, cast

from msgspec import Struct, structs

from harness.files import as_unicode
from harness.model import Limits, Picture, Scope, Verdict

FORMAT = 1

Command = Literal["run", "regress", "slowest"]
Part = TypeVar("Part")


class Cause(Struct, frozen=True):
    kind: Literal["known", "form", "sanitizer", "unstable", "leftover", "source", "crash", "input", "cost", "unknown"]
    summary: str
    evidence: str = ""
    fault: str = ""
    """For the kind "known", the name of the known-wrong solution that errs alike."""
    lines: list[int] = []
    """Of the solution's file, counted from 1, the likeliest first; up to five."""


class Likely(Struct, frozen=True):
    """A line against which the evidence is strong enough to be shown."""

    line: int
    reason: str


class Hunk(Struct, frozen=True):
    """Lines that change, as they are shown. `line` is the first, or the one that new lines go before."""

    line: int
    before: list[str]
    after: list[str]


class Fix(Struct, frozen=True):
    diff: str
    """Unified, for `patch`."""
    cases: int
    """Those that the mended program passed."""
    hunks: list[Hunk] = []
    mended: str = ""
    """The whole file, with its own encoding and line ends."""


class PartialFix(Struct, frozen=True):
    """An edit that mends the finding, and the next input on which the program then fails."""

    hunks: list[Hunk]
    verdict: Verdict
    input: str
    expected: str
    actual: str


class Shrinking(Struct, frozen=True):
    from_cases: int
    from_size: int
    size: int
    runs: int
    stopped_early: bool


class Answer(Struct, frozen=True):
    """What one solution did on an input. The verdict is None where nothing says what is right."""

    solution: str
    verdict: Verdict | None
    output: str


class Finding(Struct, kw_only=True):
    verdict: Verdict
    scope: Scope
    input: str
    """A whole stdin. Fed to the solution in a fresh process, it shows the failure."""
    expected: str
    actual: str
    """Cut short when it is far longer than `expected`."""
    detail: str = ""
    """One line: "died by SIGSEGV", "used 212 MB of 64", or what the checker said."""
    dialogue: str | None = None
    """On an interactive problem, whose `input` is hidden from the solution. Its own lines begin with "> ", and the
    interactor's with "< "; "---" parts passes. A long one lacks its middle."""
    stderr: str = ""
    open_point: str = ""
    """Why the scope is unspecified."""
    assumptions: list[str] = []
    """Why the scope is assumed: what the user must check, one sentence each."""
    build: str = ""
    """The special build that shows the failure, when the judge's build does not."""
    overran: Verdict | None = None
    """With `build`: the limit that the judge's build broke on this input, if it did not answer right."""
    source: str = ""
    """The generator or stored test that led to it."""
    generated_by: str = ""
    """The command with which a user's generator made the input, as it was before shrinking."""
    origin: str = ""
    """For a failure on a saved input: where the input came from, and how to drop it."""
    case_count: int = 1
    pictures: list[Picture] = []
    """One for each case, in order, when the problem can draw and the cases are few."""
    cause: Cause | None = None
    hints: list[str] = []
    """More evidence of the cause, one sentence each."""
    likely: list[Likely] = []
    fix: Fix | None = None
    partial_fix: PartialFix | None = None
    code: str = ""
    """The solution's source, where its lines were looked into."""
    shrinking: Shrinking | None = None
    answers: list[Answer] = []
    """What the run's other solutions did on this input."""
    saved_as: str = ""
    """The `.in` file of the regression test made from it."""
    reproduce: str = ""
    """A shell command that shows the failure again."""


class Coverage(Struct):
    source: str
    checked: int = 0
    skipped: int = 0
    cpu_seconds: float = 0
    limits_only: int = 0
    """Inputs that were too large for the reference, and so are not among those `checked`."""


class Timing(Struct, frozen=True):
    """The CPU time of one case, less the program's start-up."""

    generator: str
    size: int
    cpu_seconds: float
    outlier: bool = False
    stopped: bool = False
    """It was stopped, so `cpu_seconds` is the cut-off and the true time is longer."""


class Speed(Struct, frozen=True, kw_only=True):
    """The result of the timing pass."""

    startup_seconds: float
    timings: list[Timing]
    growth: float | None = None
    """Time grows about as size to this power. None when the sizes span too little to tell."""


class Outlier(Struct, frozen=True, kw_only=True):
    kind: Literal["case", "peer"]
    """"case": slow beside its own times on other cases of that size. "peer": slow beside the other solutions."""
    solution: str
    generator: str
    size: int
    cpu_seconds: float
    typical_seconds: float
    input: str
    picture: Picture | None = None
    again_seconds: float | None = None
    """The second measurement."""
    stopped: bool = False
    """It was stopped, so `cpu_seconds` is the cut-off and the true time is longer."""


class Slowest(Struct, frozen=True, kw_only=True):
    input: str
    cpu_seconds: float
    size: int = 0
    source: str = ""
    measured: int = 0
    """How many cases were timed to find it."""
    picture: Picture | None = None
    saved_as: str = ""
    stopped: bool = False
    """It was stopped, so `cpu_seconds` is the cut-off and the true time is longer."""


class Rung(Struct, frozen=True):
    """One case on which all the solutions were timed."""

    shape: str
    """The generator or other source that made it."""
    size: int
    input: str
    """Empty for a large input, unless it is some solution's worst and has no file of its own."""
    picture: Picture | None = None
    seconds: dict[str, float] = {}
    """Each solution's CPU time, less start-up. One that gave out lower on this shape is absent."""
    stopped: list[str] = []
    """Those stopped on this case. Their `seconds` is the cut-off."""
    test: str = ""
    """The stored test that it is, or is a case of."""


class Ladder(Struct, frozen=True):
    """Cases of several shapes and rising sizes. A solution climbs each shape until it passes the cut-off."""

    cutoff_seconds: float
    rungs: list[Rung]
    limit_seconds: float | None = None
    """The problem's own time limit, by which each solution's `reach` is judged."""


class Reach(Struct, frozen=True):
    """The largest size that a solution handles within the problem's own time limit, on its worst shape."""

    size: int
    shape: str
    estimated: bool = False
    everything: bool = False
    """It handled the largest case of every shape."""
    rung: int | None = None
    """The index of the rung on which it gave out."""


class Extents(Struct, frozen=True):
    """The largest case that passed each kind of check, such as "n = 200,000". Empty where none did."""

    answers: str = ""
    limits: str = ""
    sanitizers: str = ""


class Regression(Struct, frozen=True, kw_only=True):
    """The stored tests, by name, against what they did when this solution last ran."""

    passed: int
    failing: list[str]
    newly_broken: list[str]
    newly_fixed: list[str]
    first_run: bool


class Mark(Struct, frozen=True):
    """What a solution earned on one stored test, or on one group of them."""

    name: str
    verdict: Verdict
    score: float | None = None
    most: float | None = None
    """The highest score that it could have earned, if there is one."""
    skipped: bool = False
    """A group that was not judged, as one that it needs has failed. The verdict is that one's."""


class SolutionResult(Struct, kw_only=True):
    name: str
    verdict: Verdict | None
    """That of the first valid finding. None when it was not judged: `notes` then says why."""
    cases: int
    """The cases on which its answer was really checked."""
    score: float | None = None
    """On a scored problem."""
    tests: list[Mark] = []
    """The stored tests that it ran, in order."""
    ran_every_test: bool = False
    """A failure did not spare it the other tests. One with no answer to compare still gives no mark."""
    test_groups: list[Mark] = []
    """On a scored problem."""
    findings: list[Finding] = []
    path: str = ""
    language: str = ""
    declared: list[Verdict] = []
    """The verdicts that a built-in or a package's submission is meant to earn. Empty for a user's solution."""
    declaration: str = ""
    """What is asked of it, where `declared` does not say it: "partial score"."""
    breaches: list[str] = []
    """How it falls short of its package's rules for single tests, groups and scores."""
    passed: bool = False
    """It is accepted or, where it declares verdicts, did as it declares."""
    skipped: int = 0
    """Cases above the size that it declares."""
    largest: int = 0
    """The size of the largest case on which its answer was checked."""
    extents: Extents | None = None
    repeats: int = 0
    """Runs on inputs already seen, which `cases` leaves out."""
    joined_only: int = 0
    """How many of `cases` were checked only inside inputs that we joined."""
    sanitized: int = 0
    """The cases that it also ran under the sanitizers."""
    limits: Limits | None = None
    cpu_seconds: float = 0
    worst_seconds: float | None = None
    """The most CPU time of a case that ran alone, start-up included."""
    peak_megabytes: float | None = None
    slowest: Slowest | None = None
    speed: Speed | None = None
    reach: Reach | None = None
    coverage: list[Coverage] = []
    exhausted: str = ""
    """What was enumerated in full: "every valid grid of up to 6 cells"."""
    regression: Regression | None = None
    compiler_output: str = ""
    lacks_source: bool = False
    """It is a student's folder with nothing to judge, which fails no run. `notes` says what it holds."""
    notes: list[str] = []


class Agreement(Struct, frozen=True):
    """`differing[i][j]` counts the cases, of `compared[i][j]`, on which solutions i and j gave different answers."""

    solutions: list[str]
    differing: list[list[int]]
    compared: list[list[int]]


class Group(Struct, frozen=True):
    """Wrong solutions that fail alike on one counterexample: the first finding of the first of them."""

    solutions: list[str]


class Disagreement(Struct, frozen=True, kw_only=True):
    """An input on which solutions differ, in a run with no reference."""

    input: str
    answers: list[Answer]
    majority: list[str]
    """The solutions that give the answer of more than half; empty when none does."""
    shrinking: Shrinking | None = None


class Fallback(Struct, frozen=True):
    """A program that could not be kept loaded in the fastest way."""

    program: str
    way: str
    """ "forked" or "fresh"."""
    reason: str


class Fault(Struct, frozen=True):
    """Why the run stopped with no verdict."""

    culprit: str
    reason: str
    input: str | None = None


class RunRecord(Struct, kw_only=True):
    format: int = FORMAT
    problem: str
    seed: int
    solutions: list[SolutionResult]
    title: str = ""
    command: Command = "run"
    started: str = ""
    """ISO 8601, with the offset from UTC."""
    seconds: float = 0
    size_unit: str = "bytes"
    stored_tests: int = 0
    """How many the run had, whether or not each solution reached them."""
    most_score: float | None = None
    """The highest score, on a scored problem that has one."""
    own_tests: int = 0
    """How many of those are the problem's own, and not saved findings."""
    strict: bool = False
    exit_code: int = 0
    interrupted: bool = False
    fault: Fault | None = None
    caveats: list[str] = []
    """Why a pass is worth less than it sounds."""
    configs: list[str] = []
    """The config files in use."""
    fallbacks: list[Fallback] = []
    ladder: Ladder | None = None
    outliers: list[Outlier] = []
    agreement: Agreement | None = None
    groups: list[Group] = []
    disagreements: list[Disagreement] = []
    notes: list[str] = []


class Pairing(Struct, frozen=True, kw_only=True):
    """One generator against one solution. `measured`, `too_large` and `out_of_time` add up to the generator's cases."""

    generator: str
    solution: str
    measured: int
    caught: int
    first_catch: int | None
    """Its place among the measured cases, from 1."""
    verdicts: dict[Verdict, int]
    too_large: int
    out_of_time: int


class Survivor(Struct, kw_only=True):
    """A wrong solution, or an edit of the accepted one, that passes every test."""

    solution: str
    path: str
    edit: list[Hunk] = []
    verdict: Verdict | None = None
    """On the new test that catches it. None if no input was found that does."""
    inputs_tried: int = 0
    """Where none was found."""


class NewTest(Struct, kw_only=True):
    input: str
    answer: str | None
    """None if no program could give it."""
    catches: list[Survivor] = []
    scope: Scope = Scope.VALID
    answered_by: str = ""
    """The accepted solution, where no reference gave the answer."""
    input_file: str = ""
    answer_file: str = ""


class Edits(Struct, kw_only=True):
    """The small edits of an accepted solution. Those that survive are under the new tests that catch them."""

    solution: str
    total: int = 0
    """Less those that turned out not to compile."""
    caught: int = 0
    """By the tests."""
    untried: int = 0
    possibly_equivalent: list[Survivor] = []
    """They pass the tests, and no input told them from the accepted solution."""
    unsettled: list[Survivor] = []
    """They pass the tests, and the search for an input was cut short, or gave none that could be confirmed."""


class Bound(Struct, frozen=True):
    """One that no test reaches."""

    rule: str
    wanted: str
    """As in "n = 200,000"."""
    nearest: str
    """How near the tests come. Empty if the rule applies to none of them."""


class Strength(Struct, kw_only=True):
    """What `harness strength` measures."""

    problem: str
    title: str
    seed: int
    solutions: list[str]
    """The wrong ones."""
    generators: dict[str, int] = {}
    """The number of cases of each."""
    pairings: list[Pairing] = []
    tests: int = 0
    """How many were rated."""
    caught: dict[str, str] = {}
    """For each wrong solution that fails a test, the first such test."""
    new_tests: list[NewTest] = []
    uncaught: list[Survivor] = []
    """The wrong solutions that survive, and for which no new test was found."""
    edits: Edits | None = None
    unreached_bounds: list[Bound] | None = None
    """None without a spec."""
    notes: list[str] = []


def with_escapes(part: Part) -> Part:
    """A record, or any part of one, in valid Unicode: each byte that is not UTF-8 is written as an escape."""
    fit: Any = part
    if isinstance(part, str) and not part.isascii():
        fit = as_unicode(part)
    elif isinstance(part, list):
        fit = [with_escapes(item) for item in part]
    elif isinstance(part, dict):
        fit = {with_escapes(key): with_escapes(value) for key, value in part.items()}
    elif isinstance(part, Struct):
        fit = type(part)(**with_escapes(structs.asdict(part)))
    return cast(Part, fit)
