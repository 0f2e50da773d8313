"""What one sentence says about the input, and whether that is all that it says.

Phrases and formulas take their words out of the sentence. It is *understood* if each of them gave rules, and what is
left is filler, or describes a value without any word that could narrow it.
"""

import re
from dataclasses import dataclass, field

from harness.statements.document.sentences import Sentence
from harness.statements.layout.shape import Layout, Unreadable, Variable
from harness.statements.meaning import phrases
from harness.statements.meaning.graphs import Graph
from harness.statements.meaning.properties import ORDINALS, Properties
from harness.statements.meaning.relations import is_quantifier, rules_of
from harness.statements.notation import NAME, Names, name_of
from harness.statements.patterns import bare, compiled

_TAKEN = "§"
_CALL = re.compile(r"(\w+)\((.*)\)")
_PREMISE = r"^if {p:RELATION},? (?:then )?(?=⟦)|(?<=⟧),? (?:if|when|whenever) {q:RELATION}$"
_NUMBERING = r"(?:numbered|indexed|labell?ed|enumerated)(?: [a-z]+){0,3} from ⟨\d⟩(?: to ⟨[^⟩]*⟩)?|⟨1⟩-(?:based|indexed)"


@dataclass
class Facts:
    sentence: Sentence
    rules: list[str] = field(default_factory=list)
    is_understood: bool = True
    promises: bool = False
    """It promises something of a graph."""


class SentenceReader:
    def __init__(self, layout: Layout, graph: Graph, order: list[Sentence]) -> None:
        self._layout, self._graph = layout, graph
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
        is_permissive = compiled(phrases.PERMISSIVE).search(text) and not is_told
        if is_permissive and not re.search(r"⟦|(?<!not )guarante|\bbut\b|however|only|exactly|at most|any other", text):
            return Facts(sentence, is_understood=not compiled(r"\bno\b|reach|from (?:any|each|every)").search(text))
        text = self._take_phrases(text, names, facts)
        text = self._take_formulas(text, names, facts)
        if not self._is_harmless(text, is_told):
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
                    facts.rules += self._phrase(match, meaning, names)
                except Unreadable:
                    continue
                facts.promises |= meaning.startswith(("tree", "graph"))
                kept = match.groupdict().get("v") or ""
                text = f"{text[: match.start()]}{kept} {_TAKEN}{text[match.end() :]}"
                position = match.start() + len(kept) + 2
        return text

    def _phrase(self, match: re.Match[str], meaning: str, names: Names) -> list[str]:
        captured = {key: bare(value or "") for key, value in match.groupdict().items()}
        captured["x"] = match.groupdict().get("x") or ""
        about = self._about(match, names)
        rules = []
        for part in filter(None, meaning.split(" & ")):
            if (call := _CALL.fullmatch(part)) and "<" not in part.replace(";<", ""):
                arguments = [each.format(**captured, it="") for each in call[2].split(";")]
                subject = about
                if re.match(r"\{[ab]\}", call[2]):
                    subject = self._named(arguments[0], names)
                if call[2].startswith(("{it}", "{a}", "{b}")) or not call[2]:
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

    def _about(self, match: re.Match[str], names: Names) -> list[Variable]:
        """The last names before the phrase or, with none, those of the line that was told last."""
        before = match.string[: match.start()]
        before = re.sub(r"⟨[a-z]⟩ ?-? ?th", "", before.rpartition("¦")[2])
        listed = [each[0] for each in compiled("{NAMES}").finditer(before)]
        if own := match.groupdict().get("v") or re.match(r"⟨\([^⟩]*⟩|\w+ ⟨[^⟩]*⟩(?= are)|", match[0])[0]:  # type: ignore[index]
            listed.append(own)
        if "¦" in match.string and " — " in before and not own and not re.match("is|are", match[0]):
            listed = listed[:1]
        if listed:
            return self._named(bare(listed[-1]), names)
        latest = names.variables[0].source if names.variables else None
        return [each for each in self._layout.variables if latest and each.source is latest]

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
                rules += rules_of(formula, Names(names.variables, branch), self._layout.has_cases)
                is_read = True
            except Unreadable:
                continue
        if not is_read:
            raise Unreadable
        return rules

    def _is_harmless(self, text: str, is_told: bool) -> bool:
        text = compiled(_NUMBERING).sub("", text)
        words = re.findall(r"[^\W\d]+(?:'[a-z]+)?|`", _words(text))
        if all(word in phrases.FILLER for word in words) and not _has_loose_terms(text):
            return "sorted" not in words or _TAKEN in text
        if not is_told and not compiled(phrases.EXPLAINING).search(text):
            return False
        return not compiled(phrases.RESTRICTING).search(re.sub("⟨[^⟩\\d][^⟩]*⟩", "⟨⟩", text))


def _words(text: str) -> str:
    return re.sub("⟨[^⟩]*⟩|⟦[^⟧]*⟧", " ", text)


def _has_loose_terms(text: str) -> bool:
    """A number or an expression that no phrase took, as in "n is 5" or "n/k is an integer"."""
    for term in re.findall("⟨([^⟩]*)⟩", text):
        if NAME.sub("", term).strip(" ,.()"):
            return True
    return bool(re.search(r"⟩ (?:is|are|has) (?:an? |the |in )?⟨", text))
