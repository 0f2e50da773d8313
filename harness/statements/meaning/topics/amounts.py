"""What a clause says of how large values are, one by one or in sum."""

import re
from itertools import zip_longest

from harness.statements.layout.shape import Unreadable, Variable
from harness.statements.meaning.relations import either_of
from harness.statements.meaning.topics.clause import Clause
from harness.statements.patterns import bare, vocabulary


def total(clause: Clause) -> list[str]:
    clause.text = re.sub(r"neither (.*) nor (.*) exceeds", r"\1 and \2 does not exceed", clause.text)
    parity = clause.take(r"\bis (even|odd)\s*$")
    exact = clause.take(r"(?:is equal to|equals(?: to)?|is exactly|is) {a:VALUE}\s*$")
    limits = [("=", clause.properties.names.expression(bare(exact["a"])))] if exact else clause.take_limits()
    limits += [("% 2 =", str(int(parity[1] == "odd")))] if parity else []
    if not limits or clause.has(r"\b(?:each|every|any) (?!{CASE})[a-z]"):
        raise Unreadable
    whole, rules = clause.text, []
    quantities = re.split(r",? (?:and|as well as) (?=.*[^ ])", whole)
    for clause.text in quantities:
        rules += [f"{amount} {' '.join(limit)}" for amount in _amounts(clause, whole) for limit in limits]
    clause.subject = []
    if all(comparison.startswith("<") for comparison, _ in limits):
        return rules
    if clause.properties.layout.has_cases and re.search("test|case", whole):
        raise Unreadable
    return [rule.replace("total(", "sum(") for rule in rules]


def _amounts(clause: Clause, whole: str) -> list[str]:
    names, glossary = clause.properties.names, clause.glossary
    clause.take(r"⟨[tTqQ]⟩(?= (?:given )?(?:{CASE}|queries|lines|strings))")
    nouns = [noun for noun in clause.nouns() if noun not in ("sum", "total")]
    is_of_length = bool({"length", "character", "letter"}.intersection(nouns))
    terms = re.findall("⟨([^⟩]*)⟩", clause.text)
    if len(terms) == 1 and re.search(r"[*+^|]|^[a-z]{2}$", terms[0]) and set(nouns) <= vocabulary("sum") - {"length"}:
        return [f"total({names.expression(terms[0])})"]
    if about := clause.named():
        if any(noun not in vocabulary("sum") and not glossary.best(about, [noun]) for noun in nouns):
            raise Unreadable
    elif is_of_length and (strings := [each for each in names.variables if each.is_text]):
        about = glossary.best(strings, nouns) or strings
    elif not set(nouns) - {"number", "length"} and len(lists := [each for each in names.variables if each.size]) == 1:
        about, nouns = lists, ["length"] * is_of_length
        if clause.has("number of"):
            raise Unreadable
    else:
        about = glossary.best([each for each in names.variables if each.block or each.size], nouns)
        if len(about) != 1 or not _is_summed(clause, about[0], nouns):
            raise Unreadable
    amounts = [_amount(clause, each, nouns, whole) for each in about]
    return [" + ".join(amounts)] if all(each.is_text for each in about) else amounts


def _is_summed(clause: Clause, variable: Variable, nouns: list[str]) -> bool:
    """The nouns say what it is, and fit no other value as well."""
    glossary, own = clause.glossary, [noun for noun in nouns if noun not in vocabulary("sum")]
    rivals = [
        each for each in clause.properties.names.variables if each.block is variable.block and each is not variable
    ]
    if any(
        glossary.names(each, ["number"]) and glossary.describes(each, own, strictly=True)
        for each in rivals
        if own and not variable.size
    ):
        return False
    if "length" in nouns and (variable.count or glossary.names(variable, ["number", "length"])):
        return True
    return glossary.counts(variable, nouns) or (glossary.names(variable, nouns) and glossary.describes(variable, own))


def _amount(clause: Clause, variable: Variable, nouns: list[str], whole: str) -> str:
    if variable.is_text:
        return f"total(len({variable.name}))"
    if variable.size and any(
        each in nouns and not clause.glossary.names(variable, [each]) for each in ("length", "number")
    ):
        if variable.count and variable.block:
            return f"total({variable.count})"
        raise Unreadable
    if not variable.block and not variable.size:
        raise Unreadable
    is_in_one_case = variable.size and not re.search(r"\b(?:over|across)\b|all (?:the )?(?:test|case|quer)", whole)
    return f"{'sum' if is_in_one_case and re.search('each|every', whole) else 'total'}({variable.name})"


def span(clause: Clause) -> list[str]:
    """The range of some numbers, perhaps with a special value beside it."""
    names = clause.properties.names
    if "¦" in clause.before and ("⟦" in clause.before or clause.has("{EDGES} between")) and clause.has("{SPAN}"):
        raise Unreadable  # A formula gave the bounds, so this is such as "an edge from u to v".
    if clause.has(r"(?:most|least|than|exceeds?) {VALUE} (?!(?:and|or|in|by|inclusive[a-z]*|burles|each)\b)[a-z⟨]"):
        raise Unreadable  # It counts something.
    is_after_list = re.search(
        r"(?:,|\band\b|及)[^()]*\((?! ?(?:each|all|both))", (clause.before + clause.text).rpartition("—")[2]
    )
    is_magnitude = clause.take(r"(?:in |by )?(?:their |its |the )?absolute values?")
    limits = clause.take_limits()
    divisor = clause.take(r"(?:divisible by|multiples? of) {a:VALUE}")
    options = clause.take(r"(?:either )?(?:an? )?{a:VALUE} or (?:to |an? )?{b:VALUE}") if not limits else None
    special = clause.take(r"either (?P<a>⟨-?\d+⟩) or|\bor (?:is |equals? (?:to )?)?(?P<b>⟨-?\d+⟩)") if limits else None
    if not (limits or options or divisor) or (is_magnitude and (special or not limits)):
        raise Unreadable
    rules, numbers = [], _numbers(clause)
    if is_after_list and len(numbers) > 1 and not clause.named():
        raise Unreadable  # In "the start, the end and the time (from 1 to 9)", it may be about the last alone.
    for each in numbers:
        if options:
            rules.append(f"{each.name} in {{{', '.join(names.expression(bare(options[key])) for key in 'ab')}}}")
        elif special:
            if [comparison for comparison, _ in limits] != [">=", "<="]:
                raise Unreadable
            usual = f"{limits[0][1]}<={each.base}<={limits[1][1]}"
            rules += either_of(f"{each.base}={bare(special['a'] or special['b'])}", usual, names)
        else:
            rules += _between(each.name, limits, is_magnitude=bool(is_magnitude))
        rules += clause.rules("multiple", [each], bare(divisor["a"])) if divisor else []
    return rules


def _between(name: str, limits: list[tuple[str, str]], *, is_magnitude: bool) -> list[str]:
    lower = [f"{value} {comparison.replace('>', '<')} " for comparison, value in limits if ">" in comparison]
    upper = [f" {comparison} {value}" for comparison, value in limits if "<" in comparison]
    if is_magnitude and not lower:
        lower = [f"-({value}) {comparison} " for comparison, value in limits]
    return [f"{low}{name}{high}" for low, high in zip_longest(lower, upper, fillvalue="")]


def _numbers(clause: Clause) -> list[Variable]:
    """A bound on the wrong value would leave the right one free, so each noun must fit."""
    about, glossary = clause.about(lambda each: not each.is_text), clause.glossary
    nouns = [noun for noun in clause.nouns() if noun not in vocabulary("range")]
    is_count = clause.has(r"\bnumber of\b")
    if nouns and not clause.named():
        about = clause.subject = [each for each in about if glossary.names(each, [*nouns, *["number"] * is_count])]
    elif not clause.named() and (
        clause.has(r"\binput\b") or ("¦" in clause.before and not clause.has(r"\b(?:each|all|they)\b"))
    ):
        raise Unreadable
    if not about or any(each.is_text for each in about) or not all(glossary.best(about, [noun]) for noun in nouns):
        raise Unreadable
    if is_count and not all(glossary.names(each, ["number"]) for each in about):
        raise Unreadable
    if clause.has(r"\bone\b|\beither\b"):
        raise Unreadable
    return about
