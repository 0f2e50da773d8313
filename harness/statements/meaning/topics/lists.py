"""What a clause says of a list as a whole: its repeats and its order."""

import re
from itertools import combinations

from harness.statements.layout.shape import Unreadable, Variable
from harness.statements.meaning.glossary import stems
from harness.statements.meaning.relations import apart, ordered
from harness.statements.meaning.topics.clause import Clause
from harness.statements.notation import plus
from harness.statements.patterns import bare, vocabulary

_AS_A_WHOLE = r"simultaneously|together|\b(?:pairs?|tuples?|triples?)\b|⟨\("
_WHOLE_LINE = r"\b(?:pairs?|tuples?|triples?|segments?|lines|queries)\b"
_ATTRIBUTE = r"\b(?:same|equal|identical|distinct|different|unique) (?!in\b|from\b|for\b|and\b|listed|given)[a-z⟨]"


def repeats(clause: Clause) -> list[str]:
    clause.text = re.sub(r"at least two (?:distinct|different) (.*)", r"not all \1 equal", clause.text)
    if clause.has(r"\bnot all\b"):
        return _not_all_equal(clause)
    if clause.take(r"\b(?:adjacent|consecutive|neighbou?ring)\b"):
        return _neighbours_differ(clause)
    if clause.has(r"(?:\bnot|n't) (?:pairwise )?(?:distinct|different|unique)"):
        raise Unreadable
    if clause.has(
        r"(?:coincides?|match(?:es)?|same|equal|identical) (?:with|as|to|the) (?!each|an ?other|one another)"
    ):
        raise Unreadable  # It sets them against something else.
    if clause.has(r"(?:more than one|two or more) (?!time)") and not clause.has("{PLACES}"):
        raise Unreadable  # It limits how many of one thing another has.
    clause.text = clause.text.replace("at the same time", "simultaneously")
    clause.text = re.sub(r"no two (same|equal|identical) ([a-z]+)", r"no two \2 \1 ", clause.text)
    clause.take(r"(?:in|within|for) (?:the same|a single|one|each) {CASE}")
    if clause.has(
        r"\b(?:different|distinct) from (?!each|one an)|\b{CASE} (?:[a-z]+ )*are|\bor\b(?! more)|same line|⟨\(.*⟨\("
    ):
        raise Unreadable
    if points := _single_points(clause):
        return [f"{x.name} != {u.name} or {y.name} != {v.name}" for (x, y), (u, v) in combinations(points, 2)]
    if len({each.size for each in clause.properties.layout.variables} - {""}) == 1:
        # With one list, whatever its items are called, they are its items.
        clause.text = re.sub(
            r"(?<=no two )(?!pair|point|cell|edge|road|segment)[a-z]+s(?= (?:have|share) the same (?:number|value))",
            "elements",
            clause.text,
        )
    about = clause.about(lambda each: each.size)
    if not all(each.size for each in about):
        return _single_values(clause, about)
    if len({each.size for each in about}) > 1 and not clause.named():
        raise Unreadable
    if clause.has(r"\b(?:end ?points|ends|borders)\b") and not clause.has("same"):
        line = [each for each in clause.properties.layout.variables if each.block is about[0].block and each.size]
        if len(line) != 2:
            raise Unreadable
        return _all_apart(line)
    if not clause.named():
        about = clause.subject = _columns(clause, about)
        alike = [each for each in clause.properties.names.variables if each.size and each.base == about[0].base]
        if len({each.source for each in alike}) > 1 and "¦" not in clause.before:
            raise Unreadable  # It may be about each of two lists of such things, or both together.
    if len(about) == 1:
        if about[0].is_table and clause.has(r"\beach\b|\bline|\blist|⟨[^⟩]*\.\.\."):
            return [about[0].over_row("distinct")]
        return [f"distinct({about[0].name})"]
    if any(each.count for each in about) and not clause.has(_AS_A_WHOLE):
        return _all_apart(about)
    is_place = clause.has(r"{PLACES}") and place_in(about) == about
    if not is_place and not clause.has(_AS_A_WHOLE) and (clause.named() or clause.has(_ATTRIBUTE)):
        return _all_apart(about)
    graph = clause.properties.graph
    if (
        not is_place
        and not clause.has("simultaneously")
        and tuple(about) in graph.edge_lists()
        and _may_be_swapped(clause, *about)
    ):
        return graph.promise("single")
    return [f"distinct({', '.join(each.name for each in about)})"]


def _not_all_equal(clause: Clause) -> list[str]:
    (each, *others) = clause.about(lambda each: each.size and not each.is_text)
    if others or each.is_text or not each.size or not clause.has(r"(?:equal|same|identical)\s*$"):
        raise Unreadable
    return [f"min({each.name}) < max({each.name})"]


def _neighbours_differ(clause: Clause) -> list[str]:
    (each, *others) = clause.about(lambda each: each.size or each.is_text)
    if (
        others
        or each.is_table
        or each.is_text == bool(each.size)
        or clause.has(r"\bthree\b|\bnot (?:distinct|different)")
    ):
        raise Unreadable
    return [f"for i_ in 1..{each.size or f'len({each.name})'}-1: {each.name}[i_] != {each.name}[i_+1]"]


def _single_points(clause: Clause) -> list[tuple[Variable, Variable]]:
    """Where the input is a few points, each with names of its own."""
    variables = clause.properties.layout.variables
    xs, ys = ([each for each in variables if each.base[0].lower() == letter] for letter in "xy")
    if len(xs) != len(ys) or len(xs) < 2 or any(each.size for each in variables) or clause.has("⟨"):
        return []
    clause.take(r"\b(?:three|four)\b")
    is_about_them = clause.glossary.best(xs, clause.nouns()) or clause.has("{PLACES}")
    return list(zip(xs, ys, strict=True)) if is_about_them else []


def _single_values(clause: Clause, about: list[Variable]) -> list[str]:
    """Letters of one string, or a few named values."""
    if len(about) == 1 and about[0].is_text:
        return [f"distinct({about[0].name})"]
    if len(about) == 1 or any(each.size for each in about) or not clause.named() or clause.has(r"⟨\(|{PLACES}"):
        raise Unreadable
    return [f"{one.name} != {other.name}" for one, other in combinations(about, 2)]


def _columns(clause: Clause, about: list[Variable]) -> list[Variable]:
    """Those of its line that must differ. With too few of them the spec is narrower, but with too many it is wrong."""
    first, nouns = about[0], clause.nouns()
    line = [each for each in clause.properties.layout.variables if each.block is first.block and not each.count]
    if first.count or len(line) == 1:
        if len(about) > 1:
            raise Unreadable
        return about
    if clause.has("{PLACES}") and (place := place_in(line)):
        return place
    attributes = [noun for noun in nouns if not clause.glossary.belongs_to(first, [noun])]
    named = [each for each in line if clause.glossary.names(each, attributes)]
    if named and len(named) < len(line):
        return named
    if clause.has("{EDGES}") and not clause.has(_ATTRIBUTE) and tuple(line[:2]) in clause.properties.graph.edge_lists():
        return line[:2]
    is_thing = clause.glossary.belongs_to(first, nouns) or clause.has(_WHOLE_LINE)
    if clause.has(_AS_A_WHOLE) and len(line) > 2 and clause.has(r"\bpairs?\b"):
        raise Unreadable
    if clause.has(_AS_A_WHOLE) or (is_thing and not clause.has(rf"{_ATTRIBUTE}|{{PLACES}}")):
        return line
    raise Unreadable


def place_in(line: list[Variable]) -> list[Variable]:
    letters = "".join(each.base[0].lower() for each in line)
    places = list(re.finditer("xyz?|rc|ij", letters))
    return line[places[0].start() : places[0].end()] if len(places) == 1 else []


def _may_be_swapped(clause: Clause, one: Variable, other: Variable) -> bool:
    """A pair of friends is the same both ways round. A directed edge is not, and `l <= r` leaves only one way."""
    if clause.has("unordered|⦃"):
        return True
    is_literal = clause.has("⟨") and not (re.search("undirected|bidirect|two-way", clause.glossary.text) and one.source)
    if is_literal or clause.has(r"\bordered|{PLACES}") or clause.properties.graph.is_directed:
        return False
    return not re.search(rf"\b{one.base}(?:_\{{\w\}})?<=?{other.base}(?![a-z])", clause.glossary.text)


def _all_apart(about: list[Variable]) -> list[str]:
    rules = [f"distinct({each.name})" for each in about]
    return rules + [apart(one, other) for one, other in combinations(about, 2)]


def permutation(clause: Clause) -> list[str]:
    if clause.has(r"⟨[a-zA-Z]⟩ is a (?:permutation|rearrangement) of (?:the )?(?:array |sequence )?⟨[a-zA-Z]⟩\s*$"):
        return _same_values(clause)
    span = clause.take(r"(?:from |between )?(?:⟦i=)?(?P<a>⟨[01]⟩) (?:to|through|and) {b:VALUE}")
    run = clause.take(r"(?:⟨|⟦\w=)[(⦃]?(?P<a>[01]),[^⟩⟧]*\.\.\.,?(?P<b>[^,⟩⟧]+?)[)⦄]?[⟩⟧]")
    clause.take(r"(?:length|size) {VALUE}|{VALUE} (?:elements|integers|numbers)")
    about, rules = clause.about(lambda each: each.size and not each.is_text), []
    if set(clause.nouns()) - vocabulary("permutation") and not clause.has(r"\b(?:is|are|forms?|once|twice)\b"):
        raise Unreadable  # Such as the colours of a permutation's elements.
    if len(about) > 1 and (not clause.has(r"permutations") or clause.has("among")):
        raise Unreadable
    for each in about:
        if not each.size or each.is_text or (each.is_table and not (span or run)):
            raise Unreadable
        first, last = ("0", plus(each.size, -1)) if "0" in clause.properties.seen[each] else ("1", each.size)
        if said := span or run:
            first, last = said["a"].strip("⟨⟩"), clause.properties.names.expression(bare(said["b"]) or said["b"])
        if clause.has("twice"):
            rules += [f"{first} <= {each.name} <= {last}", f"for i_ in {first}..{last}: count({each.name}, i_) = 2"]
        elif first == "1" and last == each.size:
            rules.append(each.over_row("permutation"))
        elif plus(last, 1 - int(first)) == each.size:
            rules += [f"{first} <= {each.name} <= {last}", each.over_row("distinct")]
        elif each.is_table and each.block and sorted(last.split("*")) == sorted([each.count, each.block.count]):
            rules += [f"{first} <= {each.name} <= {last}", f"distinct({each.name})"]
        else:
            raise Unreadable
    return rules


def _same_values(clause: Clause) -> list[str]:
    about = clause.about(lambda each: each.count)
    if len(about) != 2 or about[0].count != about[1].count or any(each.is_table or not each.count for each in about):
        raise Unreadable
    first, second = (each.name for each in clause.properties.layout.variables if each in about)
    return [f"for i_ in 1..{about[0].count}: count({second}, {first}[i_]) = count({first}, {first}[i_])"]


def order(clause: Clause) -> list[str]:
    about = clause.about(lambda each: each.size and not each.is_text)
    if key := re.search(
        r"(?:creasing|scending)(?: order)?(?: of)?(?: the| their)? ((?!order|seq|array|of\b|the\b|their)[a-z]+)",
        clause.text,
    ):
        about = [each for each in about if clause.glossary.names(each, stems(key[1]))]
    if len(about) > 1:
        about = clause.subject = [each for each in about if clause.glossary.names(each, clause.nouns())]
    if len(about) != 1:
        raise Unreadable
    if not clause.has("creas|scending"):
        return ordered(about[0], "<=")
    rises = clause.has("increas|ascending") != clause.has(r"\bnon-?")
    return ordered(about[0], ("<" if rises else ">") + "=" * clause.has(r"\bnon-?"))
