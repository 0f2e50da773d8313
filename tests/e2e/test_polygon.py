"""`--problem DIR` on Polygon packages."""

import pytest
from command import write_files

from harness import api

LIMITS = "<time-limit>1000</time-limit><memory-limit>268435456</memory-limit>"
DOUBLE = "print(2 * int(input()))\n"
CHECKER = "import sys\nsys.exit(open(sys.argv[2]).read().split() != open(sys.argv[3]).read().split())\n"


def program(element, path, attributes="", inner=""):
    return f'<{element} {attributes}><source path="{path}" type="python.3"/>{inner}</{element}>'


def solution(name, tag, inner=""):
    return program("solution", f"solutions/{name}.py", f'tag="{tag}"', inner)


def manifest(tests, solutions="", assets="", judging="", groups=""):
    generators = program("executable", "files/gen.py") + program("executable", "files/many.py")
    return (
        f'<?xml version="1.0" encoding="utf-8"?>\n<problem short-name="double"><judging {judging}>'
        f'<testset name="tests">{LIMITS}<tests>{tests}</tests><groups>{groups}</groups></testset></judging>'
        f"<files><executables>{generators}</executables></files>"
        f"<assets>{assets}<solutions>{solution('main', 'main')}{solutions}</solutions></assets></problem>"
    )


@pytest.fixture
def run(tmp_path):
    def run(xml, files={}, *solutions, **settings):  # noqa: B006
        own = {"tests/01": "1\r\n", "files/gen.py": "import sys\nprint(sys.argv[1])", "solutions/main.py": DOUBLE}
        write_files(tmp_path / "pack", own | files | {"problem.xml": xml})
        record = api.run(tmp_path / "pack", *solutions, out=tmp_path / "out", jobs=1, timing=False, seed=1, **settings)
        return {result.name: result for result in record.solutions}

    return run


def test_tests_are_generated_and_scored_and_each_solution_is_held_to_its_tags(run, tmp_path):
    tests = """<test method="manual" sample="true" group="small" points="10"/>
        <test method="generated" cmd="gen 5" group="small" points="20"/>
        <test method="generated" cmd="many" from-file="3" group="large"/>
        <test method="generated" cmd="many" from-file="4" group="large"/>"""
    groups = """<group name="small" points-policy="each-test"/>
        <group name="large" points="70" points-policy="complete-group">
        <dependencies><dependency group="small"/></dependencies></group>"""
    on_large = '<extra-tags><extra-tag group="large" tag="accepted"/></extra-tags>'
    solutions = [
        solution("capped", "wrong-answer"),
        solution("not_five", "rejected", on_large),
        solution("mistagged", "time-limit-exceeded"),
        solution("broken_promise", "rejected", on_large),
        solution("ignored", "do-not-run"),
    ]
    capped = "print(2 * min(int(input()), 35))"
    files = {f"solutions/{name}.py": capped for name in ("capped", "mistagged", "broken_promise")} | {
        "files/many.py": "for n in (3, 4):\n    open(str(n), 'w').write(f'{n}0\\n')",
        "files/check.py": CHECKER,
        "solutions/not_five.py": "n = int(input())\nprint(2 * n + (n == 5))",
    }
    results = run(manifest(tests, "".join(solutions), program("checker", "files/check.py"), groups=groups), files)
    assert {name: (each.verdict, each.passed) for name, each in results.items()} == {
        "main.py": ("AC", True),
        "capped.py": ("WA", True),
        "not_five.py": ("WA", True),
        "mistagged.py": ("WA", False),
        "broken_promise.py": ("WA", False),
    }
    assert results["not_five.py"].declaration == "any failure"
    assert [results[name].score for name in ("main.py", "capped.py", "not_five.py")] == [100, 30, 10]
    assert [path.name for path in (tmp_path / "pack" / "tests").iterdir()] == ["01"]


def test_an_interactors_output_file_goes_to_the_checker(run):
    interactor = "import sys\nprint(int(open(sys.argv[1]).read()), flush=True)\nopen(sys.argv[2], 'w').write(input())"
    assets = program("checker", "files/check.py") + program("interactor", "files/talk.py")
    files = {"files/check.py": CHECKER, "files/talk.py": interactor, "solutions/off.py": "print(int(input()) + 1)"}
    results = run(manifest('<test/><test cmd="gen 5"/>', solution("off", "wrong-answer"), assets), files)
    assert [(each.verdict, each.passed) for each in results.values()] == [("AC", True), ("WA", True)]
    assert results["off.py"].findings[0].dialogue == "< 5\n> 6\n"


def test_named_files_and_a_search_with_the_main_solution_as_reference(run, tmp_path):
    main = "open('a.out', 'w').write(str(2 * int(open('a.in').read())))"
    write_files(tmp_path, {"mine.py": main.replace("2 *", "1 +")})
    xml = manifest("<test/>", judging='input-file="a.in" output-file="a.out"')
    results = run(xml, {"solutions/main.py": main}, tmp_path / "mine.py", spec="n; 1<=n<=3", cases=3)
    assert [(each.input, each.expected, each.actual) for each in results["mine.py"].findings] == [("2\n", "4\n", "3")]


def test_a_generated_test_must_pass_the_validator(run):
    validator = "import sys\nif int(input()) > 9 and sys.argv[-2:] == ['--group', 'small']:\n    sys.exit('too large')"
    assets = f"<validators>{program('validator', 'files/valid.py')}</validators>"
    with pytest.raises(api.JuryFault, match="rejects the test tests/02: too large"):
        run(manifest('<test/><test cmd="gen 10" group="small"/>', assets=assets), {"files/valid.py": validator})


ONE = manifest("<test/>")
NEEDS_ITSELF = '<group name="a"><dependencies><dependency group="a"/></dependencies></group>'


@pytest.mark.parametrize(
    ("xml", "message"),
    [
        (ONE[:-3], "not well-formed XML: .* line 2"),
        ("<project/>", "not Polygon's"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><problem/>', "entities"),
        (ONE.replace("1000", "soon"), "<time-limit> must be a number"),
        (ONE.replace("1000", "soon").encode("utf-16"), "<time-limit> must be a number"),
        (ONE.replace("<tests>", "<test-count>2</test-count><tests>"), "is 2, but <tests> lists 1"),
        (ONE.replace("<tests>", "<input-path-pattern>../%d</input-path-pattern><tests>"), "outside the package"),
        (manifest("<test/><test/>"), "lacks .*02, and no command"),
        (manifest('<test/><test cmd="other 1"/>'), "no source for its generator 'other'"),
        (manifest("<test/>", judging='run-count="2"'), "multi-pass"),
        (manifest("<test/>", groups=NEEDS_ITSELF), "depend on each other"),
    ],
    ids=lambda value: "" if len(value) > 50 else None,
)
def test_a_mistake_is_named(run, xml, message):
    with pytest.raises(api.HarnessError, match=message):
        run(xml)
