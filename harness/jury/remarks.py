"""What a checker or validator means by what it says, where its exit code alone would mislead."""

import re

from harness.model import Execution

_OWN_BUG = re.compile(
    r"^(?:Name|UnboundLocal|Attribute|Type|Import|ModuleNotFound|Syntax|Recursion|Memory|FileNotFound)Error\b.*\s*\Z"
    r'|^Exception in thread "[^"\n]*" java\.lang\.(?:StackOverflowError|NoClassDefFoundError|ClassCastException)',
    re.MULTILINE,
)
_REFUSAL = re.compile(
    r"\W*(?:(?:wa|wrong|incorrect|invalid|not (?:ok|valid)|fail(?:ed)?|bad)\b|(?:no|false)\W*\Z)", re.I
)


def hit_own_bug(execution: Execution) -> bool:
    """It died of an exception that malformed text does not cause. That exits with 1, as a rejection does."""
    return execution.exit_code == 1 and bool(_OWN_BUG.search(execution.stderr))


def refuses(words: str) -> bool:
    """Whether these words reject something, as "WA" and "invalid" do."""
    return bool(_REFUSAL.match(words))
