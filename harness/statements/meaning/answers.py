"""What a statement says about comparing outputs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from harness.statements.document.chinese.translating import CHINESE
from harness.statements.document.sentences import Sentence
from harness.statements.patterns import bare

_ANY_CASE = (
    r"\b(?:any|either|arbitrary) (?:letter )?(?:case|register)\b(?<!^in any case)|case[- ]insensitive"
    r"|(?:not|n't) case[- ]sensitive"
    r"|\bcase (?:of [a-z ]{1,20})?(?:does(?: not|n't) matter|is (?:ignored|not important))"
    r"|(?:upper|lower)[- ]?case (?:or|and) (?:in )?(?:upper|lower)[a-z -]* (?:are|is) (?:accept|allow"
    r"|consider)"
    r"|\b(?:can|may) (?:print|output|use)\b.{0,40}(?:lower ?-?case,? or (?:in )?upper|upper ?-?case,? or (?:in )?lower)"
    r"|不区分大小写|任意大小写|大小写不(?:敏感|限)"
)
_SEVERAL = (
    r"\b(?:print|output|find|choose|return|construct|give|submit|report|display"
    r"|describe)(?: out)? (?:any\b(?!thing)|an arbitrary)"
    r"|\bany (?:of them|one of|valid|correct|order|appropriate|suitable|optimal|possible (?:answer"
    r"|solution))\b|\barbitrary order"
    r"|order [a-z ]{0,30}(?:does(?: not|n't) matter|is not important)"
    r"|\bany (?:[a-z]+ ){0,6}(?:is|are) (?:also )?(?:accepted|considered|allowed|judged)"
    r"|\b(?:also (?:be )?(?:accepted|(?:considered|assumed) correct)|other (?:answers|solutions|outputs))"
    r"|(?:do not|don't|not) (?:have|need|required) to (?:minimi[sz]e|maximi[sz]e)"
    r"|任意?一[种个组条]|任意顺序|顺序(?:任意|不限|随意)|任意输出|输出任意|多[组个种]解"
)
_NO_FREEDOM = (
    r"(?:length of|for) any valid|won't (?:describe|print) any of them|^note that the order.*considered identical"
    r"|多[组个种]解(?=.*(?:字典序|[较最][小大]))"
)
"""These only sound like a choice of outputs."""
_ABOUT_OUTPUT = r"print|output|answer|accepted|solution|checker|judge|find any|输出|答案"
_ASKS = r"print|output|answer|accepted|task|\byou (?:have|need|are) to|输出|答案|任"
_PERHAPS_SEVERAL = (
    r"\b(?:multiple|several|many|more than one) (?:[a-z]+ ){0,3}?(?:answers?|solutions?)\b"
    r"|\bif there (?:are|is) (?:multiple|several|many)"
    r"|\bconstruct\b|\bany such\b|\b(?:print|output|show|describe"
    r"|contain)s? (?:[a-z]+ ){0,3}(?:one (?:such|of|way|possible)|such an?)\b"
    r"|\b(?:print|output|show|describe|contain)s?\b.{0,70}\b(?:way|arrangement|rearrangement|sequence"
    r"|permutation|coordinates"
    r"|indices|indexes|matrix|operations|moves|instructions|lists?|tree|graph|solution|route|path"
    r"|partition|colou?ring|方案)\b"
)
_ONE_VALUE = (
    r"(?:number|length|sum|size|cost|weight|value|count)s? of|lexicogra|\b(?:min|max)im|smallest"
    r"|largest|shortest|longest"
    r"|whether|modulo|`[Yy][Ee][Ss]`,? if"
)
_REFUSAL = r"(?:print|output) (?:[a-z]+ ){0,5}(?:`((?i:no|-1|impossible)\.?)`|⟨(-1)⟩)"
_NO_ANSWER = r"\bno\b|\bnot\b|n't\b|cannot|impossible|otherwise"
_OPTIMUM_FIRST = (
    r"(?:(?:in|on) )?(?:the )?first (?:output )?line[a-z ,]{0,40}?"
    r"(?:⟨\w⟩[a-z ,]{0,12})?(?: ?\(⟦[^⟧]*⟧\))?[ —:,]*(?:the )?"
    r"(?:m(?:in|ax)im(?:um|al)|least|largest|smallest) (?:possible )?(?:number|amount|sum|cost|total|length|time)\b"
    r"(?!.*\b(?:if|or|otherwise)\b)"
)
_NEED_NOT_BE_BEST = r"(?:not|n't|no) (?:have|need|required|necessar)"
_ERROR = r"error|precision|accura|differ|tolerance|误差|誤差|精度"
_ALLOWED_ERROR = (
    r"(?:(?P<times>\d(?:\.\d)?) ?(?:\* ?10\^\{|e)|10\^\{) ?- ?(?P<power>\d{1,2})"
    r"|(?<!\d)(?P<plain>0\.(?:0{1,12}[1-9]\d{0,6}|1)\b)"
)
_PLACES = (
    r"(?:at least|(?:not|no) less than|accurate to|precision of|up to|with) (⟨\d{1,2}⟩|two|three|four"
    r"|five|six|seven|eight|nine|ten)"
    r" (?:digits after|decimal|correct|significant)"
)
_WITNESS = (
    r"\b(?:second|next|following|then|followed by)\b.*(?:(?:⟩|distinct|separated) (?:integers|numbers)"
    r"|resulting|themselves"
    r"|\b(?:path|route|string|array)\b)|(?:that|which) (?:minimi[sz]e|maximi[sz]e|achieve)|⟦[^⟧]*<=?\w+'?_\{[ij]\}.*⟧"
)
"""What is printed to show that an answer can be reached."""
_SETTLED = (
    r"lexicogra|\bunique|only one|(?:(?:in|de)creasing|(?:a|de)scending|same|their|sorted) order|modulo"
    r"|answers? (?:to|for) (?:the |each )?(?:⟨\w⟩-th |corresponding )?(?:quer|request|question)|(?:after"
    r"|for) (?:each|every) (?!test)"
    r"|if there (?:are|is) (?:several|multiple|many|more than one)"
)
_OF_ONES_CHOOSING = (
    r"\byour (?:final |own )?(?:choice|solution|colou?ring|path|pairing|sequence|plan|construction)\b"
    r"(?! will| is| should)"
    r"|\bof your program|for which the conditions|\ba solution that|(?:isn't a|is no) way to [a-z ]+ as required"
    r"|(?<!least )(?<!of )\b(?:one|any) (?:possible|such|valid)\b|\boptimal (?:scenario|plan)|\bprint a correct\b"
    r"|\bif your .* is accepted|⟩.*— the (?!number|m(?:in|ax)im)[a-z ]+, and the m(?:in|ax)im"
)
_THING = r"(?:an?|two|three|four|⟨\w⟩|the (?:sequence|string)) (?!single|line)"
_FITTING = (
    rf"\b(?:print|output|find|get|restore) {_THING}(?:(?!number of|m(?:in|ax)im|[a-z]est\b|—).){{0,70}}"
    r"\b(?:such that|satisfying|that (?:satisf|is a|will|can be))"
)
_AFTER_YES = (
    r"^if (?:there (?:is|exists) (?!no\b)|it is possible|you can)[^`]*\bprint (?:it\b|an? string|an extra|\S+ lines)"
    r"|`(?:YES|Yes)`[a-z ]* (?:and|followed by) (?:⟨|both|the array|a description)"
)
_STEPS = (
    r"(?:next|following) ⟨[^⟩]*⟩ lines(?:.* (?:operation|move|step)\b"
    r"| should contain the [a-z]+s in (?:the )?format)"
)
_NONE_FITS = r"^if there is no (?:valid|such|suitable) (?:arrangement|assignment|colou?ring|partition|placement)"
_TIE_IS_BROKEN = r"lexicogra|\bunique|only one|if there (?:are|is) (?:still )?(?:several|multiple|many|more than one)"
_BUILT_IN_STORY = (
    r"\b(?:print|show|create|restore|find|output) (?:one such|any (?:two )?valid|an? (?:assignment|arrangement))"
    r"|(?:do not|don't) (?:have|need) to (?:minimi[sz]e|print the solution using minim)"
)
_CHOSEN_IN_CHINESE = (
    r"构造|你的?(?:方案|操作|进行|选)|你(?:需?要|必须)保证|一[种组个](?:最优|可行|合法|可能)?的?(?:方案|解|排列)|均可通过"
    r"|(?:如果|若)(?:有|存在)(?:解|可行|合法).*(?:接下来|第二行|每行)|操作序列|(?<!对于)(?<!对)每一?[次步](?:交换|操作|移动|翻转)(?!后)|最优方案(?![中对的])"
    r"|(?:步数|操作数|次数).*(?:接下来|下面|随后|第二行)|满足(?:条件|要求)的(?:排列|序列|方案)(?![的个数总])|即可"
)
_BUILT_IN_CHINESE = r"(?:你|请|想要|试)构造|(?:给出|输出|找到|求出?)(?:任意)?一[种组](?:可行|合法|最优)?的?(?:方案|解)"
_HAS_A_CHECKER = r"special judge|(?<![a-z])spj|校验器"
_CHOICE = r"\b(?:m(?:in|ax)im|possible|optimal|shortest|longest|largest|smallest|find|can)"


@dataclass
class Answers:
    several: str = ""
    """The sentence which allows more than one right output."""
    perhaps_several: str = ""
    """One that asks for something of which there might be several, without saying so."""
    refusal: str = ""
    """What is printed on a line of its own where there is no answer, such as `NO`."""
    begins_alike: bool = False
    """Every right output begins with the same word, which is a least or a greatest value."""
    tolerance: float | None = None
    ignores_case: bool = False


def answers_in(output: Sequence[Sentence], others: Sequence[Sentence]) -> Answers:
    answers = Answers()
    asks_one_value = bool(output) and all(re.search(_ONE_VALUE, each.text) for each in output)
    for sentence in [*output, *others]:
        text, is_output = sentence.text, sentence in output
        text += f" {sentence.quote}" * bool(CHINESE.search(text))  # Translating took some of its words.
        is_about_output = is_output or re.search(_ABOUT_OUTPUT, text)
        if is_about_output and re.search(_ERROR, text) and (error := re.search(_ALLOWED_ERROR, text)):
            answers.tolerance = answers.tolerance or float(error["plain"] or f"{error['times'] or 1}e-{error['power']}")
        elif is_output and (places := re.search(_PLACES, text)):
            answers.tolerance = answers.tolerance or 10.0 ** -int(bare(places[1]))
        elif not is_about_output and "construct" not in text:
            continue
        elif several := re.search(_SEVERAL, re.sub(f"{_ANY_CASE}|{_NO_FREEDOM}", "", text)):
            # Other spellings of one answer are called "also accepted" too.
            is_respelt = re.search(_ANY_CASE, text) or (not is_output and (answers.tolerance or answers.ignores_case))
            if not is_output and not re.search(_ASKS, text):
                answers.perhaps_several = answers.perhaps_several or sentence.quote  # It may be a step of the story.
            elif not (is_respelt and re.match("also|other", several[0])):
                answers.several = answers.several or sentence.quote
        elif _might_be_several(text, is_output) and (is_output or not asks_one_value):
            answers.perhaps_several = answers.perhaps_several or sentence.quote
        answers.ignores_case |= bool(re.search(_ANY_CASE, text))
    if not answers.several and not answers.perhaps_several and answers.tolerance is None:
        answers.perhaps_several = (
            _witness_in(output, others) or _construction_in(output, others) or _choice_in_chinese(output, others)
        )
    if answers.several and output:
        _add_what_is_fixed(answers, output, others)
    return answers


def _add_what_is_fixed(answers: Answers, output: Sequence[Sentence], others: Sequence[Sentence]) -> None:
    refusals = {
        match[1] or match[2]
        for each in output
        for match in re.finditer(_REFUSAL, each.text)
        if re.search(_NO_ANSWER, each.text)
    }
    if len(refusals) == 1:
        answers.refusal = refusals.pop()
    is_free = any(re.search(_NEED_NOT_BE_BEST, each.text) for each in [*output, *others])
    answers.begins_alike = not is_free and answers.tolerance is None and bool(re.match(_OPTIMUM_FIRST, output[0].text))


def _witness_in(output: Sequence[Sentence], others: Sequence[Sentence]) -> str:
    """Old statements often ask for an arrangement, and leave unsaid that any will do."""
    asked = " ".join(each.text for each in output)
    if re.search(_SETTLED, asked) or any("lexicogra" in each.text for each in others):
        return ""
    is_a_choice = any(re.search(_CHOICE, each.text) for each in [*output, *others])
    return next((each.quote for each in output if is_a_choice and re.search(_WITNESS, each.text)), "")


def _construction_in(output: Sequence[Sentence], others: Sequence[Sentence]) -> str:
    """Whatever fits some conditions is asked for, and nothing singles one out."""
    if any(re.search(_TIE_IS_BROKEN, each.text) for each in output) or any("lexicogra" in each.text for each in others):
        return ""
    for sentence in output:
        if re.search(f"{_OF_ONES_CHOOSING}|{_FITTING}|{_AFTER_YES}|{_STEPS}", sentence.text):
            return sentence.quote
        if re.search(_NONE_FITS, sentence.text) and not any(re.search(_ONE_VALUE, each.text) for each in output):
            return sentence.quote
    return next((each.quote for each in others if re.search(_BUILT_IN_STORY, each.text)), "")


def _choice_in_chinese(output: Sequence[Sentence], others: Sequence[Sentence]) -> str:
    """Luogu marks a problem that needs a checker. A copy may lack that mark, and then the wording has to tell."""
    found = [each for each in [*output, *others] if re.search(_HAS_A_CHECKER, each.text)]
    if not any(re.search("字典序|唯一", each.quote) for each in output):
        found += [each for each in output if re.search(_CHOSEN_IN_CHINESE, each.quote)]
        found += [each for each in others if re.search(_BUILT_IN_CHINESE, each.quote)]
    return found[0].quote if found else ""


def _might_be_several(text: str, is_output: bool) -> bool:
    found = re.search(_PERHAPS_SEVERAL if is_output else r"\bconstruct\b|print one (?:such|of|way)", text)
    return bool(found and not re.search(_ONE_VALUE, text))
