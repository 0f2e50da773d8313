"""What a clause says of the characters of a string, or of the few values that a list takes."""

import re

from harness.statements.layout.shape import Unreadable, Variable, quoted
from harness.statements.meaning.properties import ORDINALS, counted
from harness.statements.meaning.relations import long_number
from harness.statements.meaning.topics.clause import Clause
from harness.statements.meaning.topics.lists import place_in
from harness.statements.notation import split
from harness.statements.patterns import CHARACTER_NAMES, bare, vocabulary

_NAMED = "|".join(CHARACTER_NAMES)
_CHARACTERS = (
    rf"{{LETTERS}}(?: of (?:the )?(?:english|latin) alphabet)?|`[^`]+`(?: ?(?:-|—|to|through|\.\.\.?) ?`\w`)?"
    r"|\b(?:decimal )?digits?\b(?! after)(?: \(?(?:from )?⟨\d⟩ ?(?:to|-) ?⟨\d⟩)?|⟨\d⟩(?:,| or"
    r"| and) ⟨\d⟩(?:,? (?:or |and )?⟨\d⟩)*"
    rf"|\b(?:{_NAMED})s?\b|\bzero(?:e?s)? (?:and|or) ones?|alphanumeric"
)
_UNITS = r"(?:{CHARACTERS}|digits?|{LETTERS}|zeroe?s)"
_KIND = (
    r"(?:type|kind|format)[- ]?(?P<a>⟨\d⟩|`[^`]+`|\d)|(?P<b>first|second|third|fourth) (?:type|kind|format)"
    r"|(?:with|where|such that) ⟦(?:t|type|op|[A-Z])(?:_\{\w\})?=(?P<c>\d)⟧|(?P<d>`[^`]+`)"
)
_QUERY = r"\b(?:quer(?:y|ies)|operations?|events?|requests?|tasks?|actions?)\b"
_EACH_ROW = r"(?:in )?(?:each|every) (?:of (?:the|these) )?(?:line|row|string|word)s?"


def spelling(clause: Clause) -> list[str]:
    is_alike = clause.take(
        r"\b(?:same|equal)(?= lengths?)|(?<=are )(?:all )?(?:the same|equal)(?! to)|(?<=is )(?:the )?same"
    )
    is_palindrome = clause.take(r"\bpalindromes?\b")
    has_length = clause.has(r"\b(?:lengths?|long|size)\b")
    parity = clause.take(r"\b(?:even|odd)\b") if has_length else None
    counts_units = clause.has(rf"{{VALUE}} {_UNITS}|empty")
    if clause.has(
        r"(?<!length at )(?<!length is at )(?:least|exactly|most|than) (?:one|⟨1⟩) (?!and)"
    ) and not clause.has(r"least \S+ .*(?:most|than)"):
        raise Unreadable  # It says how often one kind of character occurs.
    if clause.has(r"`\s*$") and clause.has(r"^[^`]*`[^`]*`\s*$") and not clause.has("consist|only"):
        raise Unreadable  # More may be listed after it.
    spellings = []
    strings = "|".join(re.escape(each.base) for each in clause.properties.layout.variables if each.is_text)
    is_of = rf"(?:(?<=length )(?:of )?|\b(?:is |are |equal to |equals |exactly )+)(?!⟨(?:{strings})[_⟩])"
    exact = clause.take(is_of + r"{a:VALUE}(?! (?:to|and) [⟨a-z]*⟨)") if has_length else None
    while match := clause.take(r"(?<=\bfrom )`\w` to `\w`|(?:(?<=digits )|(?<=digit ))from ⟨\d⟩ to ⟨\d⟩"):
        spellings.append(match[0])
    limits = clause.take_limits() if has_length or counts_units else []
    exact = exact or clause.take(rf"(?<!of the )(?!two |three |four )(?:exactly )?{{a:VALUE}}(?= {_UNITS})")
    limits += [("=", bare(exact["a"]))] if exact else []
    while match := clause.take(_CHARACTERS):
        spellings.append(match[0])
    if not (spellings or limits or is_alike or is_palindrome or parity) or (is_alike and not has_length):
        raise Unreadable
    if has_length and not (limits or is_alike or parity):
        raise Unreadable
    if (
        spellings
        and clause.has(r"\b(?:contains?|appears?|occurs?)\b")
        and not (limits or clause.has(r"\bonly\b") or len(spellings) > 1)
    ):
        raise Unreadable
    words = " and ".join(spellings) + " only" * bool(spellings and clause.has(r"\bonly\b"))
    if has_length and clause.has("decimal (?:representation|notation)"):
        about = clause.about(lambda each: not each.size)
        rules = [rule for each in about for rule in long_number(each)]
    else:
        about = _strings(clause)
        rules = clause.rules("spelt", about, words) if words else []
    if (
        words
        and not limits
        and not re.search(
            r"(?:letter|character|digit|symbol|string|sign)s|string|word|consist|contain|each|every",
            clause.before + clause.text + words,
        )
    ):
        raise Unreadable
    are_equated = clause.has(r"\bequals? (?:to )?(?:the )?(?:length|number) of")
    if are_equated and len(about) != 2:
        raise Unreadable
    for comparison, value in limits:
        rules += clause.rules("length", about, comparison + value)
    rules += [f"len({each.name}) % 2 = {int(parity[0] == 'odd')}" for each in about if parity]
    rules += clause.rules("same_length", about) if is_alike or are_equated else []
    return rules + (clause.rules("palindrome", about) if is_palindrome else [])


def _strings(clause: Clause) -> list[Variable]:
    if clause.has("consist") and not any(each.is_text for each in clause.properties.layout.variables):
        return clause.about(lambda each: each.count)
    about = clause.about(lambda each: each.is_text)
    nouns = [noun for noun in clause.nouns() if noun not in vocabulary(clause.topic)]
    if not all(each.is_text for each in about):
        raise Unreadable
    if nouns and clause.has("length of") and not all(clause.glossary.names(each, nouns) for each in about):
        raise Unreadable
    return about


def ends(clause: Clause) -> list[str]:
    """The first or the last character, or the kind of the first query."""
    if clause.has(_QUERY):
        return _first_query(clause)
    is_denied = clause.has(r"\b(?:no|not|never|without|[a-z]+n't)\b")
    value = clause.take(r"(?:character |digit |letter )?(?:`(?P<a>.)`|⟨(?P<b>\d)⟩|\b(?P<c>zero(?:e?s)?|one)\b)")
    if (
        not value
        or (clause.has("leading") and not is_denied)
        or not clause.has(r"leading|with|from|{CHARACTERS}|digit")
    ):
        raise Unreadable
    character = quoted(value["a"] or value["b"] or str(int(value["c"] == "one")))
    if clause.has("leading") and not any(each.is_text for each in clause.properties.layout.variables):
        clause.nouns()
        return []
    rules = []
    for each in clause.about(lambda each: each.is_text):
        if not each.is_text or (each.size and clause.has("last|end")):
            raise Unreadable
        places = ["1"] * clause.has("first|start|begin|leading") + [f"len({each.name})"] * clause.has(r"last|\bend")
        loop, string = (f"for i_ in 1..{each.size}: ", f"{each.name}[i_]") if each.size else ("", each.name)
        rules += [f"{loop}{string}[{place}] {'!=' if is_denied else '='} {character}" for place in places]
    return rules


def _first_query(clause: Clause) -> list[str]:
    if not clause.take(rf"\bfirst(?= {_QUERY})") or clause.has(r"\bno|n't|last"):
        raise Unreadable
    name, literal = _kind(clause)
    return [f"{name}[1] = {literal}"]


def _kind(clause: Clause) -> tuple[str, str]:
    """The name that tells queries apart, and the value of it that the clause speaks of."""
    kind, layout = clause.take(_KIND), clause.properties.layout
    clause.nouns()
    if not kind or clause.has("⟨"):
        raise Unreadable
    literal = ORDINALS.get(kind["b"]) or (kind["a"] or kind["c"] or kind["d"]).strip("⟨⟩`").split()[0]
    selectors = [each.name for each in layout.choices]
    selectors = selectors or [
        each.name for each in layout.variables if each.size and each.base.lower() in ("t", "type", "op")
    ]
    if len(selectors) != 1:
        raise Unreadable
    return selectors[0], literal if literal.isdigit() else quoted(literal)


def occurrences(clause: Clause) -> list[str]:
    clause.text = re.sub(r"\bonce\b", "one time", re.sub(r"\btwice\b", "two times", clause.text))
    clause.take(r"(?:for|in) (?:each|every) {CASE}")
    in_each_row = bool(clause.take(_EACH_ROW) or clause.has(r"⟨\w+_\{i\}⟩ (?:contains|has)"))
    is_of_each = clause.take(r"each of (?=⟨)")
    clause.take(r"in one of(?: the strings)?")
    exact = clause.take(r"exactly {a:VALUE}")
    limits = [("=", clause.properties.names.expression(bare(exact["a"])))] if exact else clause.take_limits()
    if len(limits) != 1 or clause.has(r"\b(?:each|every|any|all)\b"):
        raise Unreadable
    if clause.has(_QUERY):
        return [f"count({', '.join(_kind(clause))}) {' '.join(limits[0])}"]
    if clause.take(r"(?:is )?non-?zero|(?:is )?(?:not|n't) (?:equal to )?(?:zero|⟨0⟩)") and limits == [(">=", "1")]:
        (each, *others) = clause.about(lambda each: each.size and not each.is_text)
        if others or not each.size or each.is_text:
            raise Unreadable
        return [f"max({each.name}) > 0 or min({each.name}) < 0"]
    values = []
    while match := clause.take(
        rf"`(?P<a>.)`(?:s\b)?|(?:equals? (?:to )?|is |^\s*|(?<=  ))⟨(?P<b>-?\d+)⟩|\b(?P<c>{_NAMED})s?\b"
    ):
        values.append(match["a"] or match["b"] or CHARACTER_NAMES[match["c"]])
    if values and clause.has(r"\bor\b"):
        raise Unreadable
    if values and len(named := clause.named()) > 1 and is_of_each:
        clause.nouns()
        return [counted(each, value, " ".join(limits[0]), in_each_row=False) for each in named for value in values]
    variable, values = _holder(clause, values)
    return [counted(variable, value, " ".join(limits[0]), in_each_row=in_each_row) for value in values]


def _holder(clause: Clause, values: list[str]) -> tuple[Variable, list[str]]:
    """The one list or string that has these values or, with none, the value that the clause's words stand for."""
    nouns = clause.nouns(set() if values else clause.glossary.legend)
    is_literal = bool(values)
    if not values:
        if not (value := clause.glossary.value_meant(nouns)):
            raise Unreadable
        values = [value]
    holders = []
    for each in clause.named() or clause.properties.layout.variables:
        seen = set("".join(clause.properties.seen[each])) if each.is_text else set(clause.properties.seen[each])
        is_coded = each.is_text or (each.size and (is_literal or all(len(word) == 1 for word in seen)))
        if is_coded and (seen.issuperset(values) or clause.named()):
            holders.append(each)
    if len(holders) > 1 and not clause.named():
        holders = [each for each in holders if each.is_text] or holders
    if len(holders) > 1:
        holders = [
            each for each in holders if each.source and each.source is clause.properties.names.variables[0].source
        ]
    if len(holders) != 1:
        raise Unreadable
    return holders[0], values


def _avoided(clause: Clause, places: list[list[str]]) -> list[str]:
    """As in "no mine is at (0, 0)"."""
    line = clause.about(lambda each: each.size and not each.count)
    point = place_in([each for each in clause.properties.layout.variables if each.block is line[0].block])
    if (
        clause.has("⟨")
        or not clause.has(r"\bno [a-z]+ (?:is|are|lies)")
        or any(len(each) != len(point) for each in places)
    ):
        raise Unreadable
    expression = clause.properties.names.expression
    return [
        " or ".join(f"{one.name} != {expression(at)}" for one, at in zip(point, each, strict=True)) for each in places
    ]


def cells(clause: Clause) -> list[str]:
    """As in "the top left cell is empty"."""
    places, clause.text = [], clause.text.replace("the origin", "⟨(0,0)⟩").replace("none of the", "no")
    while match := clause.take(r"⟨\((?P<z>[^⟩()]*)\)⟩|(?P<a>top|upper|bottom|lower)[- ](?P<b>left|right)"):
        places.append(match)
    if clause.has(r"\b(?:no|not|none)\b"):
        return _avoided(clause, [split(place["z"] or "") for place in places])
    literal = clause.take("`(?P<a>.)`")
    grid, (value,) = _holder(clause, [literal["a"]] if literal else [])
    if not grid.block or not grid.size or clause.has("⟨") or not (grid.is_text or grid.is_table):
        raise Unreadable
    rules = []
    for place in places:
        if place["z"]:
            indices = [clause.properties.names.expression(each) for each in split(place["z"])]
        else:
            width = grid.count or grid.length or f"max(len({grid.name}))"
            indices = [
                "1" if place["a"] in ("top", "upper") else grid.block.count,
                "1" if place["b"] == "left" else width,
            ]
        if len(indices) != 2 or "0" in indices or any("-" in each for each in indices):
            raise Unreadable
        rules.append(f"{grid.name}[{indices[0]}][{indices[1]}] = {quoted(value) if grid.is_text else value}")
    return rules
