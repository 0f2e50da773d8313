from harness.inputs.spec.drawing import draw
from harness.inputs.spec.loading import load
from harness.inputs.spec.values.reading import read_input


def test_a_case_is_drawn_without_the_count_of_cases():
    """A finding of two cases has a picture of each, and "t = 1" in them would contradict its input."""
    spec = load("t; cases t { n; a[n] }; 1<=t,n<=5; 0<=a<=9").spec
    assert draw(spec, read_input(spec, "1\n2\n7 8\n")).values == [("n", "2"), ("a", "7 8")]
