"""What one line holds, from words such as "two integers n and m" or "a string of length n"."""

import re
from contextlib import suppress

from harness.statements.layout.runs import DOTS, folded
from harness.statements.layout.shape import RUNNING, Layout, Unreadable, Variable
from harness.statements.notation import NAME, Name, Names, name_of, split
from harness.statements.patterns import bare, compiled

_ADJECTIVES = (
    r"(?:(?:(?:single-)?space[- ]separated|single|positive|non-? ?negative|non-? ?zero|distinct|different"
    r"|pairwise|unique|non-?empty"
    r"|floating[- ]point|lucky|binary|real|even|odd|prime|natural|integer|lowercase|uppercase|english"
    r"|latin|only|more|other|strictly|increasing"
    r"|(?:non-)?decreasing|sorted|decimal|small|capital|ternary|whole|pairs? of|triples? of),? ){0,5}"
)
NOUN = (
    r"(?:integers?|numbers?|values?|signs?|strings?|words?|characters?|letters?|symbols?|digits?"
    r"|elements?|int[a-z]{0,2}gers?|bits?|indices|indexes|primes|tokens)\b"
)
_LIST = r"(?:(?:a|an|the) )?(?:non-?empty )?(?:sequence|array|list|permutation|set)"
ITEM = (
    rf" ?(?:(?P<list>{_LIST})(?: (?P<whole>⟨[A-Za-z]⟩))?,?(?: (?:of|consisting of|containing))?(?: (?:length|size))? )?"
    rf"(?:(?:an?|the|exactly)\b ?)?(?:{{n:VALUE}} (?={_ADJECTIVES}{NOUN}))?(?P<kind>{_ADJECTIVES}(?:{NOUN})?)"
    r"(?:,? separated by (?:a |single )*spaces?)?(?: each)?(?:[:,]| —)? ?(?:{v:NAMES}(?! ?-? ?(?:th|st)\b))?"
)
_PREAMBLE = (
    r" (?:[a-z']+ ){0,7}?(?:[a-z']+(?::| —) )(?=(?:an? |{VALUE} |⟨(?![^⟩]*⟩ ?-? ?th))|[a-z -]*(?:strings|integers))"
    r"| (?:the |an? )?(?:given|initial|original|query)(?= )"
)
_ASIDE = r" ?\((?:[^()⟦⟨]|⟦[^⟧]*⟧|⟨[^⟩]*⟩)*\)"
_AND = r"(?:,? and|,? followed by|,? (?:and )?then|,)(?: then)?(?= )"
_THEN = r"(?P<told>(?: —|,)[^()]*?),? (?:and )?(?:followed by|then)(?: a space, then by| follows?)?(?= )"
"""The same, after words that describe a value."""
_TEXT = re.compile("string|word|character|letter|symbol")
_CHARACTERS = re.compile("characters|letters|symbols|digits")
_SPELT_OUT = r"(?: —|,)? (?:an? |the )?(?:binary )?string\b|,? consisting of {VALUE} digits"
_MERE_FORM = re.compile("only|space-separated|single|pairwise")
_MOST_UNNAMED = 12


def contents_of(text: str, layout: Layout, greedy: bool, *, probing: bool = False) -> tuple[list[Variable], str] | None:
    """The variables, and the text with the words that merely list them taken out. Raises Unreadable."""
    variables: list[Variable] = []
    position, left = 0, ""
    while True:
        item = compiled(ITEM).match(text, position)
        assert item is not None
        if not variables and not is_item(item) and (preamble := _preamble(text, greedy)):
            item, left = compiled(ITEM).match(text, preamble.end()) or item, f" — {preamble[0]} "
        if not is_item(item):
            break
        if probing:
            return [], ""
        known = [*layout.variables, *variables]
        added = variables_of(item, text[item.end() :], known)
        variables += added
        left += in_short(item, added)
        position = item.end()
        if aside := compiled(_ASIDE).match(text, position):
            left, position = left + aside[0], aside.end()
        joint = compiled(_AND).match(text, position) or compiled(_THEN).match(text, position)
        ahead = compiled(ITEM).match(text, joint.end()) if joint else None
        if not joint or not ahead or not _goes_on(ahead, text[ahead.end() :], variables):
            break
        left, position = left + (joint.groupdict().get("told") or ""), joint.end()
    rest = text[position:]
    if not variables or greedy:
        others = new_names(rest, [*layout.variables, *variables], ignoring_relations=bool(variables))
        if not variables and (not others or "⟦" not in rest):
            return None
        variables += _as_variables(others)
    return variables, f"{left} — {rest}"


def in_short(item: re.Match[str], variables: list[Variable]) -> str:
    """Its names, and those of its words that may narrow them."""
    names = ",".join(map(written, variables))
    return f" ¦⟨{names}⟩ {'permutation' * ('permutation' in item[0])} {_MERE_FORM.sub('', item['kind'])} "


def _preamble(text: str, greedy: bool) -> re.Match[str] | None:
    """The words before the values, as in "the description of an edge: two integers"."""
    found = compiled(_PREAMBLE).match(text)
    if greedy and not found:
        return compiled(
            rf" (?:[a-z'-]+ ){{0,8}}?(?=(?:an? )?(?:non-empty )?string\b|{NOUN} ⟨|⟨[a-z](?:_[^⟩]*)?⟩(?! ?-? ?th))"
        ).match(text)
    return found


def is_item(item: re.Match[str]) -> bool:
    return bool(item["v"] or item["list"] or compiled(NOUN).search(item["kind"]))


def _goes_on(ahead: re.Match[str], after: str, variables: list[Variable]) -> bool:
    """It does not in ", a_i is the height" or ", the number of cases"."""
    if re.match(r" ?(?:lines?|is|are|of(?! length)|denot|mean|equal|-?th)", after):
        return False
    if any(ahead["v"] == f"⟨{written(each)}⟩" for each in variables):
        return False
    if not ahead["v"]:
        return bool((ahead["n"] and not ahead[0].startswith(" the ")) or re.match(r" an? ", ahead[0]))
    return not any(ahead["v"].startswith(f"⟨{each.base}_") and each.count for each in variables)


def written(variable: Variable) -> str:
    subscripts = ",".join(variable.subscripts).replace(RUNNING, "i", 1).replace(RUNNING, "j")
    return f"{variable.base}_{{{subscripts}}}" if subscripts else variable.base


def variables_of(item: re.Match[str], after: str, known: list[Variable]) -> list[Variable]:
    count, kind = bare(item["n"] or ""), item["kind"]
    if group := re.search("pair|triple", kind.replace("pairwise", "")):
        count = "2" if group[0] == "pair" else "3"
    names = _names(item["v"] or "")
    if item["list"] and not count and DOTS not in names:
        sized = compiled(r",? ?(?:of|with|consisting of) (?:length |size )?{n:VALUE}").match(after)
        if re.search(r"(length|size) ", item[0]) and item["v"]:
            count, names = bare(item["v"]), []
        elif sized:
            count = bare(sized["n"])
    names = names or _names(item["whole"] or "")
    is_indexed = len(names) == 1 and names[0].subscripts[-1:] in (("i",), ("j",))
    is_indexed &= not compiled(rf"(?:{_ASIDE})?{_AND} {{NAMES}}").match(after)
    is_run = bool(count) and (not count.isdigit() or int(count) > _MOST_UNNAMED or (is_indexed and count != "1"))
    if is_run and names == [Name(count, ())]:  # As in "n integers: n weights".
        names = []
    wanted = 1 if is_run or not count or "letters" in kind or names else int(count)
    names = names or _named_later(after, known, wanted, kind)
    if is_unnamed := not names:
        names = _free_letters(known, wanted, kind)
    try:
        variables = folded(names)
    except Unreadable:
        if not count or len({name.base for name in names} - {DOTS.base}) != 1:
            raise
        # The words give the count, so the subscripts need not.
        is_of_table = len(names[0].subscripts) > 1 or re.match("[ij].", "".join(names[0].subscripts))
        names, is_run = [Name(names[0].base, ("i", "j")[: 1 + bool(is_of_table)])], True
        variables = folded(names)
    if DOTS in names and len(variables) > 1:  # As in "a_1, ..., a_n, a_i is the height".
        arrays = {each.base for each in variables if each.count}
        variables = [each for each in variables if each.count or each.base not in arrays]
    if len(names) == 1 and count not in ("", "1") and _CHARACTERS.search(kind):
        is_run = True
    if DOTS not in names and is_run:
        if len(variables) != 1:
            raise Unreadable
        variables[0].count = count
        variables[0].subscripts = (RUNNING,) * max(len(variables[0].subscripts), 1)
    for each in variables:
        each.is_unnamed = is_unnamed
        each.is_text = bool(_TEXT.search(kind) or (each.count and _CHARACTERS.search(kind)))
        each.is_character = each.is_text and not re.search("string|word", kind)
        each.is_text |= bool(compiled(_SPELT_OUT).match(after))
    return variables


def _names(marked: str) -> list[Name]:
    names = []
    for piece in filter(None, split(re.sub(r"(?<=\})(?=[A-Za-z])", ",", bare(marked)).strip("()"), ", ")):
        name = DOTS if piece == "..." else name_of(piece)
        if name is None:
            raise Unreadable
        names.append(name)
    if DOTS not in names:
        return list(dict.fromkeys(names))
    first, last = names[0], names[-1]
    if len(first.subscripts) == 2 and len(last.subscripts) == 1 and last.subscripts[0].startswith(first.subscripts[0]):
        # As in `b_{i1}, ..., b_{ik_i}`.
        names[-1] = Name(last.base, (first.subscripts[0], last.subscripts[0].removeprefix(first.subscripts[0])))
    return names


def _named_later(after: str, known: list[Variable], wanted: int, kind: str) -> list[Name]:
    """Their names may come later in the sentence."""
    for listed in compiled("{NAMES}").finditer(after):
        with suppress(Unreadable):
            names = _names(listed[0])
            if DOTS in names and wanted == 1 and not Names(known).matches(names[0]):
                return names
    after = re.sub(r"\blength (?:is |equals? |to )*\(?⟨(\w)⟩.*", "", after) if _TEXT.search(kind) else after
    later = new_names(after, known)
    return later[:wanted] if len(later) >= wanted else []


def _free_letters(known: list[Variable], wanted: int, kind: str) -> list[Name]:
    letters = "stuvw" if _TEXT.search(kind) else "abcdefghpqrxyz"
    free = [letter for letter in letters if not any(each.base == letter for each in known)]
    return [Name(base, ()) for base in [*free, *["value"] * wanted][:wanted]]


def new_names(text: str, known: list[Variable], *, ignoring_relations: bool = False) -> list[Name]:
    found: dict[tuple[str, ...], Name] = {}
    for formula in re.findall("⟨([^⟩]*)⟩" if ignoring_relations else "[⟨⟦]([^⟩⟧]*)[⟩⟧]", text):
        for match in NAME.finditer(formula):
            name = name_of(match[0])
            if name and name.base not in ("i", "j", "min", "max") and not Names(known).matches(name):
                found.setdefault(
                    (name.base, *(each for each in name.subscripts if re.fullmatch(r"\d+|[a-hr-z]", each))), name
                )
    return list(found.values())


def _as_variables(names: list[Name]) -> list[Variable]:
    return [Variable(name.base, name.subscripts) for name in names]
