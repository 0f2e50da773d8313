"""From a formula such as `1<=a_{1}<...<a_{n}<=10^{9}` to rules of a spec."""

import re
from itertools import combinations, pairwise

from harness.statements.layout.shape import RUNNING, Unreadable, Variable, quoted
from harness.statements.notation import NAME, SUBSCRIPT, Name, Names, name_of, offset_of, plus, split

_SIGN = re.compile(r"(<=|>=|!=|<|>|=)")
_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "=": "=", "!=": "!="}
_ITEM = rf"(?:[A-Za-z]+{SUBSCRIPT}|\|[A-Za-z]+{SUBSCRIPT}\|)"
_RUN = re.compile(rf"(?P<first>{_ITEM})(?P<sign>,|\+|<=|>=|<|>)(?:{_ITEM}(?P=sign))*\.\.\.(?:(?P=sign){_ITEM})+")
_SUM = re.compile(rf"Σ ?(?P<range>(?:{SUBSCRIPT})?(?:\^\{{[^{{}}]*\}})?) ?(?P<of>(?:(?!\+ ?Σ|!=)[^<>=])+)")
_CONGRUENCE = re.compile(r"([^≡]+)≡ ?(\w+) ?\(? ?mod ?\{?(\w+)\}?\)?")
_BRACKETED = re.compile(r"(.*[^ ,]),? ?\(([^()]*[<>=][^()]*)\)")


def rules_of(formula: str, names: Names, has_cases: bool) -> list[str]:
    """Raises Unreadable."""
    formula += ")" * (formula.count("(") - formula.count(")"))  # The sentence's own bracket may have closed it.
    names.note_indices(formula)
    if (named := re.fullmatch(r"\|(\w)\|=(\w)", formula)) and names_length(Name(named[1], ()), named[2], names):
        return []
    if spelt_out := _for_each_number(formula, names):
        return [rule for each in spelt_out for rule in rules_of(each, names, has_cases)]
    premise, implies, conclusion = formula.partition("⇒")
    if implies:
        if not is_quantifier(premise, names):
            raise Unreadable
        formula = conclusion
    formula = re.sub(r" ?\+ ?", "+", formula) if "..." in formula else formula
    formula = re.sub(r"(?<=\w),(?=<)| ?\(=[^()]*\)$", "", formula)
    if bracketed := _BRACKETED.fullmatch(formula.strip()):
        formula = bracketed[1] if is_quantifier(bracketed[2], names) else f"{bracketed[1]};{bracketed[2]}"
    formula = re.sub(
        r"(<=?|\+),? ?\.\.\.,?(?=<|\+)|(?<=\}) ?\.\.\.(?=(<=?|\+))", lambda dots: f"{dots[1] or dots[2]}...", formula
    )
    formula = _CONGRUENCE.sub(r"(\1)%\3=(\2)%\3", formula.replace("total(Σ", "total("))
    formula = _SUM.sub(lambda match: _sum(match, names, has_cases), formula)
    rules: list[str] = []
    formula = _RUN.sub(lambda match: _run(match, names, rules), formula)
    for written in split(formula, ";") if re.search("[A-Za-z]", formula) else ():
        if rules and name_of(written):
            continue
        clause = re.sub(r"^([^<>=!]+)=(-?\d+(?:,-?\d+)+)$", r"\1∈⦃\2⦄", written) if "_" in written else written
        if "∈" in clause:
            rules += _membership(clause, names)
            continue
        for groups, signs in _chains(clause):
            if not is_quantifier(",".join(item for group in groups for item in group), names):
                rules += _chain(groups, signs, names)
    return rules


def _for_each_number(formula: str, names: Names) -> list[str]:
    """Where the input has `l_1 r_1 l_2 r_2`, `l_i<=r_i` says nothing of `l_2` and `r_1`."""
    numbers = []
    for base in set(re.findall(r"([A-Za-z]+)_\{i\}", formula)):
        numbers.append({"".join(each.subscripts) for each in names.matches(Name(base, ("i",))) if not each.size})
    if len(numbers) < 2 or len(numbers[0]) < 2 or any(each != numbers[0] for each in numbers):
        return []
    formula = re.sub(r",i=[\d,]+$", "", formula)
    return [formula.replace("_{i}", f"_{{{number}}}") for number in sorted(numbers[0] - {"i"})]


def either_of(first: str, second: str, names: Names) -> list[str]:
    """A special value beside a range, as in `a=-1` or `1<=a<=n`, also gives bounds that hold for both."""
    sides = sorted((rules_of(each, names, False) for each in (first, second)), key=lambda rules: "<" in "".join(rules))
    if all(len(rules) == 1 and rules[0].startswith("distinct(") for rules in sides):
        return [f"{sides[0][0][:-1]}, {sides[1][0].removeprefix('distinct(')}"]
    if any(len(rules) != 1 or re.match(r"for |sorted|distinct", rules[0]) for rules in sides):
        raise Unreadable
    (special,), (usual,) = sides
    if both := re.fullmatch(r'(\w+) = "(.)" or \1 = "(.)"', f"{special} or {usual}"):
        return [
            one_of(
                next(each for each in names.variables if each.name == both[1]), [f"`{both[2]}`", f"`{both[3]}`"], names
            )
        ]
    rules = [f"{special} or {usual}"]
    if value := re.fullmatch(r"(\w+) = (-?\d+)", special):
        if span := re.fullmatch(rf"(?:(-?\d+)|index\(\w+\)) <=? {value[1]} (<=? .+)", usual):
            rules.insert(0, f"{min(int(value[2]), int(span[1] or 1))} <= {value[1]} {span[2]}")
        elif other := re.fullmatch(rf"{value[1]} = (-?\d+)", usual):
            return [f"{value[1]} in {{{value[2]}, {other[1]}}}"]
    return rules


def off_diagonal(rule: str, names: Names) -> list[str]:
    """A bound on a square table, as one that leaves out the diagonal, where it is usually 0."""
    bounds = re.fullmatch(r"([1-9]\d*) <= (\w+)( <=? .+)", rule)
    for each in names.variables:
        if bounds and each.name == bounds[2] and each.block and each.is_table and each.block.count == each.count:
            loops = f"for i_ in 1..{each.count}: for j_ in 1..{each.count}:"
            return [f"0 <= {each.name}{bounds[3]}", f"{loops} i_ = j_ or {bounds[1]} <= {each.name}[i_][j_]"]
    return [rule]


def names_length(string: Name, word: str, names: Names) -> bool:
    """Takes the word for that string's length, if it means nothing else so far."""
    if not word.isalpha() or len(word) > 1 or names.matches(Name(word, ())) or len(found := names.matches(string)) != 1:
        return False
    if not found[0].size and not any(each.length_name == word for each in names.variables):
        found[0].length_name = word
    return found[0].length_name == word


def is_quantifier(formula: str, names: Names) -> bool:
    """It only says over what the subscripts run, as `1<=i<j<=n` does.

    A rule is taken to hold for every subscript. If it was meant for fewer, the spec is narrower, which accuses nobody.
    """
    if (between := re.fullmatch(r"\w<=?([ij])<=?\w", formula)) and not names.matches(Name(between[1], ())):
        return True
    has_index = False
    for match in NAME.finditer(formula):
        name = name_of(match[0])
        assert name is not None
        found = names.matches(name)
        if not found and (name.base in ("i", "j", "k", *names.letters) or name.base in names.indices):
            has_index = True
        elif any(each.size and not (has_index and _counts(each, names)) for each in found) or not found:
            return False
    return has_index


def _counts(variable: Variable, names: Names) -> bool:
    return any(each.count == variable.name for each in names.variables)


def _sum(match: re.Match[str], names: Names, has_cases: bool) -> str:
    found = [each for piece in NAME.finditer(match["of"]) for each in names.matches(name_of(piece[0]) or Name("", ()))]
    is_within_case = has_cases and match["range"] and any(each.size for each in found)
    return f"{'sum' if is_within_case or not has_cases else 'total'}({match['of']})"


def _run(match: re.Match[str], names: Names, rules: list[str]) -> str:
    """Stands for the whole array, and adds the rules on its order."""
    first, sign = name_of(match["first"].strip("|")), match["sign"]
    last = name_of(list(NAME.finditer(match[0]))[-1][0])
    if not first or not last or first.base != last.base:
        raise Unreadable
    whole = f"|{first.base}|" if match["first"].startswith("|") else first.base
    if not any(each.size for each in names.matches(Name(first.base, ()))) and sign == ",":
        return whole
    variable = one_variable(Name(first.base, ()), names)
    if not variable.size or (sign == "+" and variable.subscripts.count(RUNNING) > 1):
        raise Unreadable
    if sign == "+":
        return f"sum({whole})"
    if sign != ",":
        if whole != first.base:
            raise Unreadable
        rules += ordered(variable, sign)
        if match.string[: match.start()].endswith("=") and not match.string[: match.start()].endswith(("<=", ">=")):
            return f"{match['first']}{sign[0]}={first.base}"
        if match.string[match.end() :].startswith("="):
            return f"{first.base}{sign[0]}={last.base}_{{{last.subscripts[-1]}}}"
    return whole


def one_variable(name: Name, names: Names) -> Variable:
    found = names.matches(name)
    if len(found) != 1:
        raise Unreadable
    return found[0]


def ordered(variable: Variable, sign: str) -> list[str]:
    """Each value stands so to the next."""
    name = variable.name
    if not variable.size or (variable.is_table and sign not in ("<", "<=")):
        raise Unreadable
    if sign in ("<", "<="):
        return [variable.over_row("sorted"), variable.over_row("distinct")][: 1 + (sign == "<")]
    return [f"for i_ in 1..{plus(variable.size, -1)}: {name}[i_] {sign} {name}[i_+1]"]


def apart(one: Variable, other: Variable) -> str:
    """No value is in both."""
    if not one.size or not other.size or one.is_table or other.is_table or one.is_text or other.is_text:
        raise Unreadable
    return f"for i_ in 1..{one.size}: count({other.name}, {one.name}[i_]) = 0"


def _membership(clause: str, names: Names) -> list[str]:
    left, _, right = clause.partition("∈")
    if interval := re.fullmatch(r"\[([^,]+),([^,]+)\]", right.strip()):
        return rules_of(f"{interval[1]}<={left}<={interval[2]}", names, False)
    if not (members := re.fullmatch(r"[⦃{](.*)[⦄}]", right.strip())):
        raise Unreadable
    rules = []
    for item in split(left):
        for variable in names.matches(name_of(item) or Name("", ())) or [one_variable(Name("", ()), names)]:
            rules.append(one_of(variable, split(members[1]), names))
    return rules


def one_of(variable: Variable, members: list[str], names: Names) -> str:
    if variable.is_text or any(each.startswith("`") and not each[1:-1].isdigit() for each in members):
        variable.is_text = True
        words = [each.strip("`") for each in members]
        if variable.is_long and all(len(word) == 1 for word in words):
            return f"{variable.name} in {character_class(set(''.join(words)))}"
        return f"{variable.name} in {{{', '.join(map(quoted, words))}}}"
    return f"{variable.name} in {{{', '.join(names.expression(each.strip('`')) for each in members)}}}"


def character_class(characters: set[str]) -> str:
    inside, left = "", set(characters)
    for first, last in ("az", "AZ", "09"):
        whole = set(map(chr, range(ord(first), ord(last) + 1)))
        if whole <= left:
            inside, left = f"{inside}{first}-{last}", left - whole
    return "[" + inside + "".join(f"\\{each}" if each in "\\]^-[" else each for each in sorted(left)) + "]"


def _chains(clause: str) -> list[tuple[list[list[str]], list[str]]]:
    """A comma may list names, as in `1<=n,m<=9`, or part two chains, as in `1<=n<=9,m<=n`."""
    pieces = _SIGN.split(clause)
    chains: list[tuple[list[list[str]], list[str]]] = [([split(pieces[0])], [])]
    for index in range(1, len(pieces), 2):
        groups, signs = chains[-1]
        items, following = split(pieces[index + 1]), pieces[index + 2 : index + 3]
        signs.append(pieces[index])
        has_constant = not all(re.search("[A-Za-z]", item) for item in items)
        turns = following and (following[0][0] != signs[-1][0] or following[0] in ("=", "!="))
        if following and len(items) > 1 and (has_constant or len(signs) > 1 or turns):
            groups.append(items[:1])
            chains.append(([items[1:]], []))
        else:
            groups.append(items)
    if not all(signs for _, signs in chains):
        raise Unreadable
    return chains


def _chain(groups: list[list[str]], signs: list[str], names: Names) -> list[str]:
    if cells := _cells(groups, signs, names):
        return cells
    if len(groups) == 2 and len(groups[0]) == len(groups[1]) == 1:
        left, right = groups[0][0], groups[1][0]
        if special := _tuples(left, signs[0], right, names) or _neighbours(left, signs[0], right, names):
            return special
    if signs[0] in (">", ">="):
        groups, signs = groups[::-1], [_MIRRORED[sign] for sign in reversed(signs)]
    if digits := _digits(groups, signs, names) or _long_numbers(groups, signs, names):
        return digits
    if signs[0] == "<=" and (fraction := re.fullmatch(r"\(\(([^/]*)\)/\((\w+)\)\)", groups[0][0])):
        groups = [[f"⌊(({fraction[1]})+{fraction[2]}-1)/{fraction[2]}⌋"], *groups[1:]]
    _refuse_mixed_subscripts(groups, names)
    written = [[each for item in group for each in _values(item, names)] for group in groups]
    for index, group in enumerate(groups):
        # The spec's division rounds down, which is safe only in an upper bound.
        is_upper_bound = index == len(signs) and signs[-1] in ("<", "<=")
        if not is_upper_bound and any("/" in re.sub("⌊[^⌋]*⌋", "", item) for item in group):
            raise Unreadable
    if signs in (["="], ["!="]) and re.fullmatch(r"\d", written[1][0]) and _are_characters(groups[0], names):
        written[1] = list(map(quoted, written[1]))
    if signs == ["!="] * len(signs) and len(signs) > 1:
        return [f"{one[0]} != {other[0]}" for one, other in combinations(written, 2)]
    rules = _magnitudes(written, signs)
    if sum(len(group) > 1 for group in written) > 1 or "!=" in signs or len(set(map(tuple, written))) < len(written):
        for (ones, others), sign in zip(pairwise(written), signs, strict=True):
            rules += [f"{one} {sign} {other}" for one in ones for other in others]
        return rules
    text = ", ".join(written[0])
    for sign, group in zip(signs, written[1:], strict=True):
        text += f" {sign} {', '.join(group)}"
    return rules if rules and len(rules) == len(written[0]) and len(signs) == 1 else [*rules, text]


def _are_characters(items: list[str], names: Names) -> bool:
    found = [names.matches(name) if (name := name_of(item)) and name.subscripts else [] for item in items]
    return all(matches and matches[0].is_text for matches in found)


def _cells(groups: list[list[str]], signs: list[str], names: Names) -> list[str]:
    """`a_{i,i}=0` and `a_{i,j}=a_{j,i}`."""
    cell = name_of(groups[0][0]) if signs == ["="] and len(groups[0]) == len(groups[1]) == 1 else None
    if not cell or len(cell.subscripts) != 2 or not all(map(names.is_index, cell.subscripts)):
        return []
    table = one_variable(cell, names)
    if not table.block or not table.size or (table.count or table.length or table.size) != table.block.count:
        return []
    name, loop = table.name, f"for i_ in 1..{table.block.count}:"
    if len(set(cell.subscripts)) == 1:
        return [f"{loop} {name}[i_][i_] = {names.expression(groups[1][0])}"]
    if name_of(groups[1][0]) == Name(cell.base, cell.subscripts[::-1]):
        return [f"{loop} for j_ in 1..i_: {name}[i_][j_] = {name}[j_][i_]"]
    return []


def _digits(groups: list[list[str]], signs: list[str], names: Names) -> list[str]:
    """`0<=s_{i}<=9`, where the digits stand together as one word."""
    if signs != ["<=", "<="] or not re.fullmatch(r"\d \d", " ".join(groups[0] + groups[2])):
        return []
    found = [each for item in groups[1] for each in names.matches(name_of(item) or Name("", ()))]
    return [f"{each.name} in [{groups[0][0]}-{groups[2][0]}]" for each in found if all(one.is_text for one in found)]


def _long_numbers(groups: list[list[str]], signs: list[str], names: Names) -> list[str]:
    """`1<=n<10^{100000}` is a string of digits."""
    power = re.fullmatch(r"10\^\{(\d{6,7}|10\^\{\d\})\}", groups[-1][0])
    if not power or len(groups) != 3 or groups[0][0] not in ("0", "1") or signs[-1] not in ("<", "<="):
        return []
    rules = []
    for item in groups[1]:
        rules += long_number(one_variable(name_of(item) or Name("", ()), names))
        rules.append(f"len({names.expression(item)}) <= {names.expression(power[1])}")
    return rules


def long_number(variable: Variable) -> list[str]:
    if variable.size:
        raise Unreadable
    variable.is_text = True
    return [f"{variable.name} in [0-9]", f'{variable.name}[1] != "0"']


def _magnitudes(written: list[list[str]], signs: list[str]) -> list[str]:
    """`|x| <= 9` as two plain bounds."""
    rules = []
    for item in written[-2] if signs[-1] in ("<", "<=") and len(written[-1]) == 1 else []:
        if inside := re.fullmatch(r"abs\((\w+)\)", item):
            bound = written[-1][0]
            lower = f"-({bound})" if re.search("[-+]", bound) else f"-{bound}"
            rules.append(f"{lower} {signs[-1]} {inside[1]} {signs[-1]} {bound}")
    return rules


def _values(item: str, names: Names) -> list[str]:
    inner = re.fullmatch(r"\|([^|]*)\||len\((.*)\)", item)
    name = name_of((inner[1] or inner[2]) if inner else item)
    found = names.matches(name) if name else []
    if len(found) > 1:
        if inner:
            return [f"{'len' if each.is_text else 'abs'}({each.name})" for each in found]
        return [each.name for each in found]
    return [names.expression(item)]


def _refuse_mixed_subscripts(groups: list[list[str]], names: Names) -> None:
    """A spec pairs values by position, so `a_i != b_j` would lose all but the pairs with i = j."""
    for left, right in pairwise(groups):
        letters = [_running_letters(",".join(side), names) for side in (left, right)]
        if all(letters) and not (letters[0] <= letters[1] or letters[1] <= letters[0]):
            raise Unreadable
    for group in groups:
        for item in group:
            if len({frozenset(_running_letters(match[0], names)) for match in NAME.finditer(item)} - {frozenset()}) > 1:
                raise Unreadable


def _running_letters(text: str, names: Names) -> set[tuple[int, str]]:
    letters = set()
    for match in NAME.finditer(text):
        name = name_of(match[0])
        if name and not any(each.subscripts == name.subscripts for each in names.matches(name)):
            letters |= {(place, each) for place, each in enumerate(name.subscripts) if names.is_index(each)}
    return letters


def _tuples(left: str, sign: str, right: str, names: Names) -> list[str]:
    if sign != "!=":
        return []
    ones, others = (split(side[1:-1]) if re.fullmatch(r"\(.*,.*\)", side) else [side] for side in (left, right))
    if len(ones) != len(others):
        raise Unreadable
    pairs = [(name_of(one), name_of(other)) for one, other in zip(ones, others, strict=True)]
    variables = []
    for one, other in pairs:
        if one and other and one.base == other.base and one.subscripts != other.subscripts:
            is_free = all(map(names.is_index, one.subscripts + other.subscripts))
            if is_free and set(one.subscripts) != set(other.subscripts):
                variables.append(one_variable(one, names))
                if len(pairs) == 1 and variables[0].is_table and one.subscripts[0] == other.subscripts[0]:
                    return [variables[0].over_row("distinct")]
    if len(variables) == len(pairs):
        return [f"distinct({', '.join(each.name for each in variables)})"]
    if len(ones) == 1:
        one, other = pairs[0]
        if one and other and one.base != other.base and {one.subscripts, other.subscripts} == {("i",), ("j",)}:
            return [apart(one_variable(one, names), one_variable(other, names))]
        return []
    unequal = [
        rule for one, other in zip(ones, others, strict=True) for rule in _chain([[one], [other]], ["!="], names)
    ]
    return [" or ".join(unequal)]


def _neighbours(left: str, sign: str, right: str, names: Names) -> list[str]:
    """As in `a_{i}<a_{i+1}`."""
    one, other = name_of(left), name_of(right)
    if not one or not other or len(one.subscripts) != 1 or len(other.subscripts) != 1:
        return []
    here, there = offset_of(one.subscripts[0]), offset_of(other.subscripts[0])
    if not here or not there or here[0] != there[0] or abs(here[1] - there[1]) != 1 or not names.is_index(here[0]):
        return []
    if here[1] > there[1]:
        one, other, sign = other, one, _MIRRORED[sign]
    first, second = (one_variable(Name(each.base, ()), names) for each in (one, other))
    if first is second:
        return ordered(first, sign)
    return [f"for i_ in 1..{plus(first.size, -1)}: {first.name}[i_] {sign} {second.name}[i_+1]"]
