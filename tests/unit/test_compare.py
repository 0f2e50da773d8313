import os
import subprocess
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.compare import Comparison
from harness.files import encode
from harness.model import HarnessError

NUMBERS = [
    *["0", "-0", "0.0", "1", "1.0", "+1", "01", "1.", ".5", "0.5", "1.05", "1.1", "0.9", "1e0", "1E2", "100", "105"],
    *["-1", "-1.1", "1e-400", "1e400", "1E400", "0x10", "0X1P4", "0x.8", "16", "0x1p9999", "9007199254740993"],
]
WORDS = ["yes", "YES", "nan", "NaN", "inf", "INF", "1_0", "1,0", "1x", "-", ".", "é", "É", "\udcff", "a\x1cb", "\xa0"]
tokens = st.sampled_from(NUMBERS + WORDS)
spaces = st.sampled_from([" ", "\n", "\r\n", "\t", "  ", "\v", "\f"])
tolerances = st.tuples(
    st.sampled_from(["float_tolerance", "float_absolute_tolerance", "float_relative_tolerance"]),
    st.sampled_from(["0", "0.1", "1e-6", "5", "-1"]),
)
flag_lists = st.lists(st.sampled_from([("case_sensitive",), ("space_change_sensitive",)]) | tolerances, max_size=3)


@st.composite
def near_pairs(draw):
    pieces = [piece for pair in draw(st.lists(st.tuples(tokens, spaces), max_size=3)) for piece in pair]
    edited = list(pieces)
    for _ in range(draw(st.integers(0, 2)) if pieces else 0):
        place = draw(st.integers(0, len(pieces) - 1))
        edited[place] = draw(spaces | st.just("") if place % 2 else tokens | st.just(pieces[place].swapcase()))
    return "".join(pieces), draw(st.sampled_from(["", "", "", " "])) + "".join(edited)


@pytest.fixture(scope="module")
def default_validator(tmp_path_factory):
    if (package := find_spec("problemtools")) is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs problemtools")
    program, folder = Path(package.origin).parent / "support" / "default_validator", tmp_path_factory.mktemp("icpc")

    def accepts(expected, actual, flags):
        (folder / "answer").write_bytes(encode(expected))
        command = [program, folder / "answer", folder / "answer", folder, *flags]
        return {42: True, 43: False}[subprocess.run(command, input=encode(actual), check=False).returncode]

    return accepts


@settings(max_examples=200)
@given(near_pairs(), flag_lists)
def test_agrees_with_the_default_validator(default_validator, pair, groups):
    flags = [word for group in groups for word in group]
    assert (Comparison.from_flags(flags).objection(*pair) is None) == default_validator(*pair, flags)


def test_reads_each_token_as_the_default_validator_does(default_validator):
    flags = ["float_absolute_tolerance", "1e300"]
    for token in NUMBERS + WORDS:
        assert (Comparison.from_flags(flags).objection("7", token) is None) == default_validator("7", token, flags)


def test_names_the_first_difference():
    assert Comparison().objection("1 2 3", "1 5 6") == 'token 2 is "5", expected "2"'
    right, given = Comparison().difference("1 2", "1")
    assert (right[0], given) == ("2", None)
    right, given = Comparison().difference("1", "1 2")
    assert (right, given.start()) == (None, 2)


@pytest.mark.parametrize("flags", [["sloppy"], ["float_tolerance"], ["float_tolerance", "nan"]])
def test_refuses_bad_flags(flags):
    with pytest.raises(HarnessError, match=flags[0]):
        Comparison.from_flags(flags)
