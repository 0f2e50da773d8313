"""The report as JUnit XML: one test case for each solution, failing just when the solution fails the run."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from msgspec.structs import replace

from harness.record import RunRecord, SolutionResult
from harness.report.terminal import card_text
from harness.report.text import one_line, printable
from harness.report.wording.document import Card
from harness.report.wording.runs import failures, summary
from harness.report.wording.units import count


def render(record: RunRecord) -> str:
    name = one_line(record.problem)
    suite = Element("testsuite", name=name)
    properties = SubElement(suite, "properties")
    settings = [("seed", record.seed), ("command", record.command), ("exit_code", record.exit_code)]
    for key, value in [*settings, *(("config", path) for path in record.configs)]:
        SubElement(properties, "property", name=key, value=one_line(str(value)))
    cards = failures.cards(record) + failures.warning_cards(record)
    for solution in record.solutions:
        case = SubElement(suite, "testcase", classname=name, name=one_line(solution.name))
        case.set("time", f"{solution.cpu_seconds:.3f}")
        _judge(case, solution, record, [card for card in cards if card.solution == solution.name])
    for badge, tag, test in (("FAULT", "error", "the run"), ("DIFFER", "failure", "the solutions agree")):
        if matching := [card for card in cards if card.badge == badge]:
            case = SubElement(suite, "testcase", classname=name, name=test, time="0")
            SubElement(case, tag, type=badge, message=one_line(matching[0].title)).text = _details(matching)
    root = Element("testsuites", name=f"harness {record.command}", time=f"{record.seconds:.3f}")
    for key, path in {"tests": "testcase", "failures": "*/failure", "errors": "*/error"}.items():
        root.set(key, str(len(suite.findall(path))))
    # Jenkins' schema allows `skipped` and `timestamp` on a suite only.
    suite.attrib = root.attrib | {"name": name, "skipped": str(len(suite.findall("*/skipped")))}
    if record.started:
        suite.set("timestamp", one_line(record.started))
    root.append(suite)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _judge(case: Element, solution: SolutionResult, record: RunRecord, cards: list[Card]) -> None:
    """A solution that a run cut short has not passed, so it is skipped."""
    output = [f"{count(solution.cases, 'case')} checked with seed {record.seed}", *map(printable, solution.notes)]
    if summary.failed(solution, record):
        message = summary.why_failed(solution)
        if unsure := summary.assumed(solution):
            message = " ".join([f"{message}.", *unsure.assumptions])
        elif cards:
            message += f": {cards[0].title}"
        kind = str(solution.verdict or "assumed")
        SubElement(case, "failure", type=kind, message=one_line(message)).text = _details(cards)
    else:
        if solution.verdict is None or record.interrupted or record.fault:
            SubElement(case, "skipped", message=one_line(summary.outcome(record).text))
        output += [*summary.caveats(replace(record, solutions=[solution])), _details(cards)]
    SubElement(case, "system-out").text = "\n".join(filter(None, output))


def _details(cards: list[Card]) -> str:
    return "\n\n".join(map(card_text, cards))
