"""The set phrases of Chinese statements, put into the English that the other tables know.

What is left in Chinese counts as words that were not understood.
"""

import re

from harness.statements.document.blocks import NUMBER_WORDS

_HELD = "\ue000[0-9]+\ue001"
_COUNT = rf"{_HELD}|[一两二三四五六七八九十]|\d+"
_NUMERALS = dict(zip("一二三四五六七八九十", NUMBER_WORDS[1:], strict=False)) | {"两": "two"}
_ROW = r"内?(?:[,:] ?)?(?:分别|依次)?(?:包含|包括|含有|输入|给出|有|为|是)?"
_PHRASES = [
    (rf"^(?:输入)?(?:文件|数据)?(?:共|包含|包括|有) ?(?:(?!一)(?:{_COUNT})) ?行[,。:]?", ""),
    (
        rf"(?:从)?第 ?(?:{_COUNT}) ?行?(?:到|至)第? ?({_HELD}) ?行[,:]? ?(?:每一?行)?{_ROW}",
        r" each of the lines up to line \1 contains ",
    ),
    (r"对于 ?(?:全部|所有)的?(?:测试)?(?:数据|测试点)", " for all tests "),
    (r"(?:本题|输入)?(?:包含|有|含有)多组(?:测试)?数据", " there are multiple test cases "),
    (r"(?:测试)?数据的?组数|测试用例的?(?:数量|个数)", " the number of test cases "),
    (r"(?:对于)?每组(?:测试)?数据的?[,:]?", " for each test case, "),
    (
        rf"(?:接下来|以下|随后|之后|下面|然后|接着)的?有? ?({_COUNT}) ?行[,:]? ?(?:每一?行|第 ?{_HELD} ?行){_ROW}",
        r" each of the next \1 lines contains ",
    ),
    (rf"(?:输入的?)?第 ?(?:{_COUNT}) ?行{_ROW}|(?:接下来|最后|下)一行{_ROW}", " the next line contains "),
    (rf"^(?:输入)?(?:仅|只有|共)?一行{_ROW}|^(?:输入)?(?=[一两三四五]个| ?{_HELD} ?个)", " the only line contains "),
    (r",? ?(?:每?两个.{0,3})?(?:之间|中间)?[用以由](?:一个|单个)?空格(?:隔开|分隔|分开|间隔)的?", " "),
    (rf"([一两二三四五]个|{_HELD} ?个) ?不(?:超过|大于) ?({_HELD}) ?的?(正?整数)", r"\1\3 (at most \2)"),
    (r"(?:均|都)?不(?:超过|大于)", " does not exceed "),
    (rf"长度?为 ?({_HELD}) ?的(.{{0,20}}?)字符串 ?({_HELD})?", r" string \3 of length \1 \2 "),
    (r"(?:仅|只)?(?:由|包含|含)小写(?:英文)?字母(?:组成|构成)?的?", " consisting of lowercase letters "),
    (r"(?:仅|只)?(?:由|包含|含)大写(?:英文)?字母(?:组成|构成)?的?", " consisting of uppercase letters "),
    (r",? ?(?:分别|依次)?(?:表示|代表)", " — "),
    (r"(?:两两|互)(?:不相同|不同)的?", " distinct "),
    (r"(?:数据)?保证", " it is guaranteed that "),
    (r"(?:没有|无|不存在)重边(?:和|与|、)自环", " no loops or multiple edges "),
    (r"图是?连通的?", " the graph is connected "),
    (r"(?:构成|形成|是)一棵树", " form a tree "),
    (r"(?:均|都)[为是]", " are "),
    (r"正整数", " positive integers "),
    (r"非负整数", " non-negative integers "),
    (r"整数", " integers "),
    (r"字符串", " string "),
    (r"数字|(?<=个)数(?![据量目组])", " numbers "),
    (r"^(?:给出|给定|现有|已知)", "you are given "),
    (r"自然数", " non-negative integers "),
    *((rf"{numeral}个|(?<=next ){numeral}(?= lines)", f" {word} ") for numeral, word in _NUMERALS.items()),
    (rf"({_HELD}) ?个(?= )", r"\1 "),
    (r"(?<=[\ue001 ])(?:和|与|且|、)(?= ?\ue000)", " and "),
    (r"满足|,有", " with "),
]
_COMPILED = [(re.compile(pattern), english) for pattern, english in _PHRASES]


def in_english(text: str) -> str:
    if re.search("[一-鿿]", text):
        for pattern, english in _COMPILED:
            text = pattern.sub(english, text)
    return text
