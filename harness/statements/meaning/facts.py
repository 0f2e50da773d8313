"""What one sentence says about the input, and whether that is all that it says.

Phrases and formulas take their words out of the sentence. It is *understood* if each of them gave rules, and what is
left is filler, or describes a value without any word that could narrow it.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from harness.statements.document.sentences import Sentence
from harness.statements.layout.shape import Layout, Unreadable, Variable
from harness.statements.meaning import phrases
from harness.statements.meaning.graphs import Graph
from harness.statements.meaning.properties import ORDINALS, Properties
from harness.statements.meaning.relations import either_of, is_quantifier, rules_of
from harness.statements.notation import NAME, Names, name_of
from harness.statements.patterns import bare, compiled

_TAKEN = "§"
_CALL = re.compile(r"(\w+)\((.*)\)")
_PREMISE = r"^(?:if|when) {p:RELATION},? (?:then )?(?=⟦)|(?<=⟧),? (?:if|when|whenever) {q:RELATION}$"
_INDEX_CONDITION = r"\b(?:if|when|whenever) ⟦(?:i!=j|1<=i<j<=\w)⟧|\b(?:integers? )?⟨[ij](?:,j)?⟩ such that(?= ⟦1<=[ij])"
_NOUNS = r"^(?:.*(?:[,;§]| that| and))?([a-z ']+) $"
_NOT_VALUES = r"answer|result|sum|total|number of|first|last|adjacent|neighbo|consecutive|row|column|other|size|length"
_BUT = r"⟦|(?<!not )guarante|\bbut\b|however|only|exactly|at most|\bno (?!particular)|\b(?:is|are) (?:pairwise )?distinct"
_EITHER = r"(?:either )?(?<!or ){a:RELATION},? or {b:RELATION}(?!,? (?:or|and|if)\b)"
_NO_SUBJECT = r"⟨[a-z]⟩ ?-? ?th|(?:length|size|exactly|than|most|least) {VALUE}|{VALUE} (?:characters|letters|digits|integers|numbers|values|points|strings)"
_RESTATED = r"(?<=§)[ ,.]*\(?(?:i\. ?e\.|that is|in other words).*"
_MERE_FRAME = r"^[a-z ]*consists? of(?= +[¦—])|exactly one query|\bwhere ⟨\|\w\|⟩ [a-z ]+length(?: of (?:the |string )*⟨\w⟩)?"
_EQUATION = re.compile(r"⟦[^<>=!⟧]*=[^<>=!⟧]{1,4}⟧")
_NUMBERING = r"(?:numbered|indexed|labell?ed|enumerated)(?: [a-z]+){0,3} from ⟨\d⟩(?: to ⟨[^⟩]*⟩)?|⟨1⟩-(?:based|indexed)"


@dataclass
class Facts:
    sentence: Sentence
    rules: list[str] = field(default_factory=list)
    is_understood: bool = True
    promises: bool = False
    """It promises something of a graph."""


class SentenceReader:
    def __init__(self, layout: Layout, graph: Graph, order: list[Sentence], constraints: list[Sentence]) -> None:
        self._layout, self._graph = layout, graph
        self._constraints = set(constraints)
        """These are there to restrict, so none is taken for a mere explanation."""
        self._places = {sentence: place for place, sentence in enumerate(order)}

    def read(self, sentence: Sentence) -> Facts:
        facts, text = Facts(sentence), self._layout.told.get(sentence, sentence.text)
        is_told = sentence in self._layout.told
        if not is_told and any(compiled(pattern).fullmatch(text) for pattern in phrases.HARMLESS):
            return facts
        nearest = self._nearest_first(sentence)
        branch = ""
        if qualifier := compiled(phrases.BRANCH).search(text):
            word = qualifier["x"] or qualifier["y"]
            branch, text = ORDINALS.get(word) or word.strip("⟨⟩"), text.replace(qualifier[0], "")
            facts.is_understood = bool(self._layout.choices)
        elif nearest and nearest[0].source:
            branch = nearest[0].branch if nearest[0].source.paragraph == sentence.paragraph else ""
        names = Names(nearest, branch)
        names.note_indices(" ".join(re.findall("[⟨⟦]([^⟩⟧]*)", text)))
        text = compiled(_INDEX_CONDITION).sub("", text)
        if not is_told and re.search(phrases.PERMISSIVE, text) and not re.search(_BUT, text):
            return facts
        is_legend = sentence not in self._constraints and _is_legend(text)
        if is_legend:
            text = _EQUATION.sub("⟨⟩", text)
        text = self._take_phrases(text, names, facts)
        text = self._take_formulas(text, names, facts)
        if not any(each.size for each in self._layout.variables if each.source is sentence) and is_told:
            text = text.replace("permutation", "")  # A single value is only its size.
        explains = sentence not in self._constraints and compiled(phrases.EXPLAINING).search(text)
        if not _is_harmless(text, bool(is_told or is_legend or explains)):
            facts.is_understood = False
        return facts

    def _nearest_first(self, sentence: Sentence) -> list[Variable]:
        here = self._places.get(sentence, len(self._places))
        if not any(each.source for each in self._layout.variables):
            return list(self._layout.variables)

        def distance(variable: Variable) -> tuple[bool, int]:
            there = self._places.get(variable.source, here) if variable.source else 0
            return there > here, abs(here - there)

        return sorted(self._layout.variables, key=distance)

    def _take_phrases(self, text: str, names: Names, facts: Facts) -> str:
        for pattern, meaning in phrases.PHRASES:
            position = 0
            while match := compiled(pattern).search(text, position):
                position = match.end()
                is_hedged = compiled(phrases.CONDITIONAL).search(_words(text[: match.start()].rpartition(_TAKEN)[2]))
                try:
                    if is_hedged:
                        raise Unreadable
                    about, nouns = self._about(match, names) if "{it}" in meaning else ([], "")
                    facts.rules += self._phrase(match, meaning, about, names)
                except Unreadable:
                    continue
                facts.promises |= meaning.startswith(("tree", "graph"))
                kept = match.groupdict().get("v") or ""
                head = f"{text[: match.start()].removesuffix(nouns)}{kept} {_TAKEN}"
                text, position = head + text[match.end() :], len(head)
        return text

    def _phrase(self, match: re.Match[str], meaning: str, about: list[Variable], names: Names) -> list[str]:
        captured = {key: bare(value or "") for key, value in match.groupdict().items()}
        captured |= {key: value or "" for key, value in match.groupdict().items() if key in "xzw"}
        rules = []
        for part in filter(None, meaning.split(" & ")):
            if (call := _CALL.fullmatch(part)) and "<" not in part.replace(";<", ""):
                arguments = [each.format(**captured, it="") for each in call[2].split(";")]
                subject = about
                if re.match(r"\{[abz]\}", call[2]):
                    subject = self._named(arguments[0], names)
                if call[2].startswith(("{it}", "{a}", "{b}", "{z}")) or not call[2]:
                    del arguments[0]
                rules += Properties(self._layout, names, self._graph).rules(call[1], subject, arguments)
            elif "{it}" in part:
                if not about or any(each.is_text for each in about):
                    raise Unreadable
                numbers = {key: names.expression(value) if value else "" for key, value in captured.items() if key != "v"}
                rules.append(part.replace("<=", " <= ").format(**numbers, it=", ".join(each.name for each in about)))
            else:
                rules += rules_of(part.format(**captured), names, self._layout.has_cases)
        return rules

    def _about(self, match: re.Match[str], names: Names) -> tuple[list[Variable], str]:
        """The last names before the phrase or, with none, what its nouns refer to, and those nouns."""
        before = match.string[: match.start()]
        before = compiled(_NO_SUBJECT).sub("", before.rpartition("¦")[2])
        listed = [each[0] for each in compiled("{NAMES}").finditer(before)]
        if own := match.groupdict().get("v") or re.match(r"⟨\([^⟩]*⟩|\w+ ⟨[^⟩]*⟩(?= are)|", match[0])[0]:  # type: ignore[index]
            listed.append(own)
        if "¦" in match.string and " — " in before and not own and not re.match("is|are", match[0]):
            listed = listed[:1]
        if listed:
            is_of_something = re.search(rf"(?:{_NOT_VALUES})s? (?:of )?(?:all |the |values? )*{re.escape(listed[-1])} ?$", before)
            if is_of_something or not (named := self._named(bare(listed[-1]), names)):
                raise Unreadable
            return named, ""
        clause = re.search(_NOUNS, before)
        nouns = [word for word in clause[1].split() if word not in phrases.FILLER] if clause else []
        if re.search(_NOT_VALUES, before.rpartition(_TAKEN)[2]):
            raise Unreadable
        if clause and nouns:
            return self._described_as(nouns, match[0]), clause[1] + " "
        if re.search(r"\b(?:strings|both|words|lines)\b", before + match[0]) and "¦" not in match.string:
            return [each for each in self._layout.variables if each.is_text], ""
        latest = names.variables[0].source if names.variables else None
        return [each for each in self._layout.variables if latest and each.source is latest], ""

    def _described_as(self, nouns: list[str], phrase: str) -> list[Variable]:
        """The values of the one line that was told with these words, as "heights" in "all heights are distinct"."""
        if len(nouns) > 2 or compiled(phrases.RESTRICTING).search(" ".join(nouns)):
            raise Unreadable
        found = []
        for each in self._layout.variables:
            told = self._layout.told.get(each.source, "") if each.source else ""
            if (each.size or each.is_text) and all(noun.removesuffix("s") in told for noun in nouns):
                found.append(each)
        if len({each.source for each in found}) == 1:
            return found
        lists = [each for each in self._layout.variables if each.size or each.is_text]
        if len(lists) == 1 and re.search("distinct|different|unique|consist|letters", phrase):
            return lists
        raise Unreadable

    def _named(self, formula: str, names: Names) -> list[Variable]:
        found: list[Variable] = []
        if re.search(r"[-+*/^|]", NAME.sub("", formula)):
            raise Unreadable
        for piece in NAME.finditer(formula):
            name = name_of(piece[0])
            assert name is not None
            matches = names.matches(name)
            is_one_value = any(each.size for each in matches) and not all(map(names.is_index, name.subscripts))
            is_own_name = all(each.subscripts[-1:] == name.subscripts[-1:] for each in matches)
            if is_one_value and "..." not in formula and not is_own_name:
                raise Unreadable
            found += matches
        return list(dict.fromkeys(found))

    def _take_formulas(self, text: str, names: Names, facts: Facts) -> str:
        unless = ""
        if either := compiled(_EITHER).search(text):
            with suppress(Unreadable):
                facts.rules += either_of(either["a"][1:-1], either["b"][1:-1], names)
                text = text.replace(either[0], _TAKEN)
        if premise := compiled(_PREMISE).search(text):
            condition = (premise["p"] or premise["q"])[1:-1]
            try:
                if not is_quantifier(condition, names):
                    unless = f"not ({' and '.join(rules_of(condition, names, False))}) or "
                text = text.replace(premise[0], " ")
            except Unreadable:
                facts.is_understood = False
        is_hedged = compiled(phrases.CONDITIONAL).search(_words(text))
        for match in re.finditer("⟦([^⟧]*)⟧", text):
            outside = _words(text[: match.start()])
            is_aside = outside.count("(") > outside.count(")") and not compiled(phrases.CONDITIONAL).search(
                outside + _words(text[match.end() :]).partition(")")[0]
            )
            try:
                if is_hedged and not is_aside:
                    raise Unreadable
                rules = self._in_each_branch(match[1], names)
                if unless and any(re.match("for |distinct|sorted", rule) for rule in rules):
                    raise Unreadable
                facts.rules += [unless + rule for rule in rules]
            except Unreadable:
                facts.is_understood = False
        return re.sub("⟦[^⟧]*⟧", _TAKEN, text)

    def _in_each_branch(self, formula: str, names: Names) -> list[str]:
        """A bound on `x` holds for the x of every kind of query, unless the sentence is about one kind."""
        branches = [names.branch] if names.branch else list(dict.fromkeys(each.branch for each in names.variables))
        rules, is_read = [], False
        for branch in branches:
            try:
                rules += rules_of(formula, Names(names.variables, branch, names.indices), self._layout.has_cases)
                is_read = True
            except Unreadable:
                continue
        if not is_read:
            raise Unreadable
        return rules


def _is_harmless(text: str, describes: bool) -> bool:
    text = compiled(rf"{_NUMBERING}|{_RESTATED}|{_MERE_FRAME}").sub("", text)
    words = re.findall(r"[^\W\d]+(?:'[a-z]+)?|`", _words(text))
    if all(word in phrases.FILLER for word in words) and not _has_loose_terms(text):
        return "sorted" not in words or _TAKEN in text
    text = compiled(phrases.MERELY_COUNTING).sub("", re.sub(r"⟨[^⟩\d][^⟩]*⟩", "⟨⟩", text))
    return describes and not compiled(phrases.RESTRICTING).search(text)


def _is_legend(text: str) -> bool:
    """As "if x = 0, the lamp is off" is, but not "if x = 0, then y = 1"."""
    has_value = "`" in text or _EQUATION.search(text)
    concludes = re.search("if ⟦[^⟧]*⟧,? (?:then )?⟦|⟧,? (?:if|when) ⟦|guarante", text)
    return bool(has_value and not concludes and compiled(phrases.LEGEND).search(_words(text)))


def _words(text: str) -> str:
    return re.sub("⟨[^⟩]*⟩|⟦[^⟧]*⟧", " ", text)


def _has_loose_terms(text: str) -> bool:
    """A number or an expression that no phrase took, as in "n is 5" or "n/k is an integer"."""
    for term in re.findall("⟨([^⟩]*)⟩", text):
        if NAME.sub("", term).strip(" ,.()"):
            return True
    return bool(re.search(r"⟩ (?:is|are|has) (?:an? |the |in )?⟨", text))
