"""Evidence in words. The record keeps the sentences."""

from msgspec import structs

from harness.explain.crash import Uncaught
from harness.explain.exit_code import BadExit
from harness.explain.fixing.clues.growth import Growth
from harness.explain.fixing.clues.hot_lines import GrowingLines, HotLines
from harness.explain.fixing.clues.warned import Warned
from harness.explain.inquiry import Located
from harness.explain.known_fault import KnownFault, NoKnownFault, WithKnownFault
from harness.explain.leftover import Leftover
from harness.explain.output_form import WrongForm
from harness.explain.redirected import Redirected, UsesFiles
from harness.explain.stall import Stall
from harness.explain.static_memory import LargeGlobals
from harness.explain.undefined import BuildMatters, SanitizerReport
from harness.explain.unread import CountUnread, StopsEarly
from harness.explain.unstable import Unstable
from harness.judging.form import Form
from harness.judging.judge import Evidence
from harness.record import Cause
from harness.report.wording.units import duration, sized

_FLUSHES = {
    "c": "call fflush(stdout)",
    "cpp": "use cout << endl or fflush(stdout)",
    "python": "use print(..., flush=True) or sys.stdout.flush()",
    "java": "call flush() on the writer",
}


def cause_of(evidence: Evidence) -> Cause:
    cause = _worded(evidence)
    if isinstance(evidence, Located):
        return structs.replace(cause, lines=list(evidence.lines))
    if isinstance(evidence, WithKnownFault) and evidence.known:
        known = _worded(evidence.known)
        return structs.replace(cause, evidence=f"{known.summary} ({known.evidence})", fault=known.fault)
    return cause


def _worded(evidence: Evidence) -> Cause:
    match evidence:
        case Redirected(hazard):
            return Cause("source", hazard)
        case UsesFiles(inputs):
            habit = f"reads {inputs[0]}, not stdin" if inputs else "writes to a file, not to stdout"
            return Cause("source", f"It {habit}. If the judge wants files, give --file-io.")
        case Stall():
            return _stall(evidence)
        case SanitizerReport(report):
            return Cause("sanitizer", report, "from a build with AddressSanitizer and UBSan")
        case BuildMatters(build, unset_read):
            likely = unset_read or "most often a variable is read before it is set"
            return Cause(
                "sanitizer",
                f"Its result depends on how it is compiled: {likely}.",
                f"the {build} build fails on this input and the judge's build does not",
            )
        case Unstable(failures, runs):
            return Cause(
                "unstable",
                "Its answer changes between identical runs: look for a value that is never set, randomness, or the "
                "clock.",
                f"it failed on this input as shown, and in {failures} of {runs} more runs",
            )
        case WrongForm(form=form):
            return Cause("form", _form(form))
        case Uncaught(error, file, lines=lines):
            return Cause("crash", f"{error}, at {file}:{lines[0]}")
        case BadExit(code, is_answered, lines=lines):
            start = "Its output is right, but it" if is_answered else "It"
            place = f", at {_lines(lines)}" if lines else ""
            return Cause("crash", f"{start} ends with code {code}{place}. A judge takes any code but 0 for a crash.")
        case Warned(warning, file, lines=lines):
            return Cause("source", f"The compiler warns of {file}:{lines[0]}, which this run reached: {warning}")
        case CountUnread():
            return Cause("input", "It does not read the count of cases: without that first line, it answers right.")
        case StopsEarly(lines_read=read, lines=total):
            return Cause(
                "input",
                f"It stops reading after line {read} of {total}: does it go through all the cases or queries?",
                "it prints just the same when the rest is cut off or changed",
            )
        case LargeGlobals(sizes):
            return Cause("cost", f"Its arrays are too large: {', '.join(f'{a} has {b:,.0f} MB' for a, b in sizes)}.")
        case GrowingLines(lines=lines):
            return Cause("cost", f"The memory is most likely taken at {_lines(lines)}.")
        case HotLines(share, lines=lines):
            return Cause("cost", f"Of its first steps on this input, {share:.0%} are at {_lines(lines)}.")
        case Growth(smaller, larger, unit):
            times = " and ".join(f"{duration(seconds)} for {sized(size, unit)}" for size, seconds in (smaller, larger))
            return Cause("cost", f"Its time grows about as the size to the power {evidence.power:.1f}: {times}.")
        case Leftover(variable=variable) if variable:
            return Cause("leftover", f"{variable} is not reset between cases: clearing it mends this input.")
        case Leftover(cases=cases) if cases > 3:
            return Cause(
                "leftover", f"It fails only when an input holds this many cases ({cases}): something builds up."
            )
        case Leftover():
            return Cause("leftover", "State is left over from an earlier case: alone, the last case is answered right.")
        case KnownFault(file):
            return Cause("known", file.summary, _likeness(evidence), file.name)
        case NoKnownFault(near_miss):
            why = near_miss and f"on other cases it errs like {near_miss}, but that fault does not give this output"
            return Cause("unknown", "no known fault matches", why)
    raise TypeError(f"{type(evidence).__name__} has no wording")


def _stall(stall: Stall) -> Cause:
    if stall.lacks_flush is False:
        return Cause(
            "input",
            "It reads when it is its turn to write, or leaves its line unfinished.",
            "it waits just the same when its output is not buffered",
        )
    advice = f"After each line that the interactor must see, {_FLUSHES.get(stall.language, 'flush the output')}."
    if stall.lacks_flush:
        return Cause("source", f"A missing flush. {advice}", "with its output unbuffered, the dialogue goes on")
    return Cause("source", f"Most likely a missing flush, its own or the interactor's. {advice}")


def _lines(lines: tuple[int, ...]) -> str:
    *others, last = map(str, sorted(lines))
    return f"lines {', '.join(others)} and {last}" if others else f"line {last}"


def _likeness(known: KnownFault) -> str:
    if fit := known.fit:
        wrong, share = fit.explained + fit.unexplained, fit.explained if fit.unexplained else "all"
        counts = f"wrong on {wrong} of {fit.answered} probe cases, and on {share} of them"
        return f"{counts} with the very answer of {fit.fault}"
    if known.cases:
        return f"on {known.cases} cases, of which it fails {known.failures}, it prints just what {known.file.name} does"
    return ""


def _form(form: Form) -> str:
    printed = f'"{form.printed[:40]}..."' if len(form.printed) > 40 else f'"{form.printed}"'
    if form.name == "spelling":
        return f'It prints {printed} where the answer is written "{form.wanted[:40]}".'
    if form.name == "spacing":
        return "It prints the right characters, but a space or line break is missing or misplaced."
    if form.name == "missing":
        return (
            f"A missing line: it prints {form.lines} of the {form.out_of} lines."
            if form.lines
            else "It prints nothing."
        )
    if not form.lines:
        return f"Extra text: the right output is there, mixed with {printed}."
    if form.lines == 1 and not form.is_prose:
        return f"An extra line: it prints the right output and also {printed}."
    count = "an extra line" if form.lines == 1 else f"{form.lines} extra lines"
    return f"Debug prints? Beside the right output it prints {count}, such as {printed}."
