"""What a statement says about comparing outputs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from harness.statements.document.sentences import Sentence
from harness.statements.patterns import compiled

_ANY_CASE = (
    r"(?:in|any|either) (?:any )?(?:letter )?(?:case|register)\b(?! (?:of|when|where|there|it))(?<!in case)|case[- ]insensitive"
    r"|(?:upper|lower)[- ]?case (?:or|and) (?:in )?(?:upper|lower)|大小写"
)
_SEVERAL = (
    r"\b(?:print|output|find|choose|return|construct|give|submit|report|display)(?: out)? (?:any|one such|one of (?:them|the|such)|one (?:possible|valid|way|solution))\b"
    r"|\b(?:multiple|several|many|more than one|two or more) (?:[a-z]+ ){0,3}?(?:answers?|solutions?|outputs?)\b"
    r"|\bif there (?:are|is|exists?) (?:multiple|several|many|more than one)\b|\bany (?:of them|one of|such|valid|correct|order)\b"
    r"|\bany (?:[a-z]+ ){0,5}(?:will be|is|are) (?:also )?(?:accepted|considered|allowed|judged)|\barbitrary order|order does(?: not|n't) matter"
    r"|\b(?:also (?:be )?(?:accepted|considered correct)|other (?:answers|solutions|outputs))"
    r"|(?:do not|don't|not) (?:have|need|required) to (?:minimi[sz]e|maximi[sz]e)|任意一|任一|任意顺序|多[组个种]解|special judge"
)
_TIE_BREAK = r"(?:print|output|find|choose)[a-z ]{0,30}(?:lexicographically|smallest|largest|minimum|maximum|minimal|maximal|earliest|least)"
_CONSTRUCTS = r"\b(?:construct|(?:find|print|output|show|present) (?:one (?:such|of)|such an? (?!integer|number)|a (?:way|sequence|permutation|possible|valid)))\b"
_ERROR = r"error|precision|accura|differ|tolerance|误差|誤差"
_POWER = r"10\^\{ ?- ?(\d{1,2})\}|1e-(\d{1,2})|0\.(0{0,12}1)\b"
_PLACES = r"(?:at least|accurate to|precision of|with) ⟨(\d{1,2})⟩ (?:digits after|decimal|correct)"


@dataclass
class Answers:
    several: str = ""
    """The sentence which allows more than one right answer."""
    tolerance: float | None = None
    ignores_case: bool = False


def answers_in(output: Sequence[Sentence], others: Sequence[Sentence]) -> Answers:
    answers = Answers()
    for sentence in [*output, *others]:
        text = sentence.text
        is_about_case = compiled(_ANY_CASE).search(text) and re.search("print|output|answer|checker|judge|输出", text)
        if is_about_case:
            answers.ignores_case = True
        elif re.search(_ERROR, text) and (power := re.search(_POWER, text)):
            answers.tolerance = answers.tolerance or 10.0 ** -int(power[1] or power[2] or len(power[3]))
        elif sentence in output and (places := re.search(_PLACES, text)):
            answers.tolerance = answers.tolerance or 10.0 ** -int(places[1])
        elif not answers.several and _allows_several(text, sentence in output):
            answers.several = sentence.quote
    return answers


def _allows_several(text: str, is_under_output: bool) -> bool:
    if re.search(_TIE_BREAK, text) and not re.search(r"\bany\b", text):
        return False
    if is_under_output:
        return bool(re.search(f"{_SEVERAL}|{_CONSTRUCTS}", text))
    is_about_output = re.search(r"print|output|answer|accepted|solution|find any|输出", text)
    return bool((is_about_output and re.search(_SEVERAL, text)) or re.search(_CONSTRUCTS, text))
