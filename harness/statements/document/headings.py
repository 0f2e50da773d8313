"""Which section a heading opens."""

import re

_SECTIONS = {
    "sample input": r"(sample|example) input|input (sample|example)|入力例|输入样例|样例输入|输入(?= ?#)",
    "sample output": r"(sample|example) output|output (sample|example)|出力例|输出样例|样例输出|输出(?= ?#)",
    "samples": r"(examples?|samples?)( tests?)?|输入输出样例|样例",
    "input": r"(the )?inputs?( format| specification| data)?|input ?copy|入力|输入(格式|描述)?",
    "output": r"print|(the )?out?puts?( format| specification| data)?|output ?copy|出力|输出(格式|描述)?",
    "constraints": r"((input )?constrai?nt?s?|contraints|limits|制約|"
    r"数据(范围|规模|说明|限制|约定)([与及和](约定|提示|规模|范围|说明|限制))?|"
    r"评测用例规模与约定|限制与约定|子任务)",
    "interaction": r"interaction( protocol)?|input and output|input/output|入出力|交互(方式|格式)",
    "hints": r"说明|提示|说明/提示",
    "scoring": r"scoring|points|grading|partial (scores?|points)|sub(tasks?|scores?)|部分点",
    "notes": r"notes?|hints?|(sample )?explanations?( (of|for) (the )?(sample|example)s?( input)?)?|"
    r"(输入输出)?样例 ?#?\d? ?(解释|说明)|样例(解释|说明) ?#?\d?|"
    r"(题目)?来源|其他说明|noip ?\d{4}.*",
    "story": r"输入输出格式|(problem )?(statement|description)|task|問題文|题目(描述|背景)",
}
_PATTERNS = {
    name: re.compile(rf"(?:{words}) ?#?\d{{0,3}}(?: ?copy)?[:\N{{FULLWIDTH COLON}}]?")
    for name, words in _SECTIONS.items()
}
_LONGEST = 40


def section_of(heading: str) -> str | None:
    words = heading.strip(" #*【】[]$").replace("$", "").lower()
    if len(words) <= _LONGEST:
        for name, pattern in _PATTERNS.items():
            if pattern.fullmatch(words):
                return name
    return None
