"""Leaving out what holds for only some tests, and the credits that stand among Luogu's constraints."""

import re

from harness.statements.document.sentences import Sentence, sentences_of

_SUBTASK = re.compile(
    r"[^,]{0,6}⟨(?!100)\d+ ?%?⟩ ?%? ?的(?:测试)?(?:数据|测试点|评测|分)|for ⟨(?!100)\d+ ?%?⟩ ?%? of the"
    r"|(?!.*(?:⟦|guarante)).*\btest groups?\b"
    r"|对于[^,]{0,2}⟨[^⟩]*/[^⟩]*⟩的|对于第.组|(?:对于|在)样例"
    r"|(?!.*for all tests)(?:(?:对于)?(?:子任务|测试点) ?#?⟨|.*(?:捆绑|子任务|特殊(?:性质|限制)|每个测试点的))"
)
_CREDIT = re.compile(
    r"subtask|(?!.*(?:⟦|guarante)).*(?:译自|来源|来自|鸣谢|感谢|翻译|提供|出题|版权"
    r"|满分|分值|蓝桥杯|noi|upd|special judge|优化)"
)
_TABLE = re.compile(r"(?:.* \|){2}|\$+ ?\\(?:def|begin|newcommand)")


def about_all_tests(paragraph: str, number: int, *, has_credits: bool) -> list[Sentence]:
    sentences = [] if has_credits and _TABLE.match(paragraph) else sentences_of(paragraph, number)
    kept = [each for each in sentences if not _SUBTASK.match(each.text)]
    if not has_credits or not sentences:
        return kept
    is_of_subtask = _SUBTASK.match(sentences[0].text) or sentences[0].text.startswith("subtask")
    if is_of_subtask and not any("for all tests" in each.text or "guarante" in each.text for each in kept):
        return []
    return [each for each in kept if not _CREDIT.match(each.text)]
