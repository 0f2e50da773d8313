"""`harness strength`, `climb` and `probes`. Each planted fault has a count that the cases' own text gives."""

import json
import os
from dataclasses import replace

import pytest
from cases import maze
from click.testing import CliRunner
from command import harness, lean

from harness import api, bundled
from harness.cli.maintenance import probes
from harness.commands.climb import Disagreement
from harness.judging.options import Options
from harness.judging.session import open_session
from harness.problems import Target, builtin
from harness.problems.probes import load_probes

SEED = 5
PRINT = 'printf("%d\\n", search(row, column));'


def stream(problem, generator, count):
    return builtin(problem).framing.split(api.generate(problem, generator, seed=SEED, cases=count))


def shapes(count):
    return [tuple(map(int, case.split()[:2])) for case in stream("1072", "uniform", count)]


def strength(folder, problem, *words):
    done = harness(folder, "strength", "--problem", problem, "--seed", SEED, *words, "--json")
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


def planted(folder, ending, count, *words):
    """The one pairing of `uniform` with the lean solution, whose printing is replaced by `ending`."""
    changes = [(PRINT, ending.replace("PRINT", PRINT)), ("<cstdio>", "<cstdio>\n#include <cstdlib>")]
    source = lean("1072", folder, changes=changes)
    words = ("--generator", "uniform", "--solution", source, "--cases", count, *words)
    (pairing,) = strength(folder, "1072", *words)["pairings"]
    assert (pairing["measured"], pairing["out_of_time"]) == (count, 0)
    return pairing


def holds(pairing, places, verdict):
    assert places
    assert (pairing["caught"], pairing["first_catch"]) == (len(places), places[0])
    assert pairing["verdicts"] == {verdict: len(places)}


@pytest.mark.needs("g++")
@pytest.mark.parametrize(
    ("ending", "verdict"),
    [
        pytest.param('if (n == 3) puts("99"); else PRINT', "WA", id="wrong answer"),
        pytest.param("if (n == 3) abort(); PRINT", "RE", id="crash that loses the output"),
        pytest.param('PRINT if (n == 3) puts("7");', "WA", id="extra line"),
        pytest.param("if (n != 3) PRINT", "WA", id="missing line"),
        pytest.param('while (n == 3) puts("flood"); PRINT', "OLE", id="flood"),
    ],
)
def test_every_failing_case_is_counted_once(tmp_path, ending, verdict):
    count = 40 if verdict == "OLE" else 300
    places = [place for place, (height, _) in enumerate(shapes(count), 1) if height == 3]
    holds(planted(tmp_path, ending, count), places, verdict)


@pytest.mark.needs("g++")
def test_answers_shifted_between_a_missing_and_an_extra_line_are_not_catches(tmp_path):
    heights = [height for height, _ in shapes(50)]
    count = max(end for end in range(1, 51) if heights[:end].count(3) == heights[:end].count(4))
    places = [place for place, height in enumerate(heights[:count], 1) if height in (3, 4)]
    holds(planted(tmp_path, 'if (n != 3) PRINT if (n == 4) puts("77");', count), places, "WA")


@pytest.mark.needs("g++")
def test_leftover_state_is_counted_from_a_fresh_process_after_each_catch(tmp_path):
    ending = 'static int runs; if (++runs >= 7) puts("99"); else PRINT'
    pairing = planted(tmp_path, ending, 70)
    holds(pairing, list(range(7, 71, 7)), "WA")


@pytest.mark.needs("g++")
def test_a_failure_that_needs_more_cases_than_a_valid_input_holds_is_no_catch(tmp_path):
    assert planted(tmp_path, 'static int runs; if (++runs > 50) puts("99"); else PRINT', 400)["caught"] == 0


@pytest.mark.needs("g++")
def test_only_a_case_that_is_slow_alone_is_a_time_out(tmp_path):
    found = shapes(12)
    height, width = next(shape for shape in found[2:] if found.count(shape) == 1)
    ending = f"for (volatile bool stuck = n == {height} && m == {width}; stuck;); PRINT"
    holds(planted(tmp_path, ending, 12, "--time-limit", 0.2), [found.index((height, width)) + 1], "TLE")


@pytest.mark.needs("g++")
def test_the_default_budget_says_what_it_left_unmeasured(tmp_path):
    source = lean("1072", tmp_path, changes=[(PRINT, f"for (volatile int i = 0; i < 8000000; i++); {PRINT}")])
    words = ("--generator", "uniform", "--solution", source)
    (pairing,) = strength(tmp_path, "1072", *words)["pairings"]
    assert pairing["caught"] == 0
    assert pairing["out_of_time"] == 1000 - pairing["measured"] > 0


def test_cases_above_a_declared_size_are_counted_apart(tmp_path):
    result = strength(tmp_path, "5025", "--generator", "mid_size", "--solution", "plain_queue", "--cases", 20)
    problem = builtin("5025")
    limit = next(each.max_size for each in problem.solutions if each.name == "plain_queue")
    too_large = sum(problem.format.size(case) > limit for case in stream("5025", "mid_size", 20))
    (pairing,) = result["pairings"]
    assert 0 < too_large < 20
    assert (pairing["too_large"], pairing["measured"]) == (too_large, 20 - too_large)


def test_the_counts_do_not_depend_on_the_jobs(tmp_path):
    words = ("--generator", "uniform", "--solution", "stale_cells", "--solution", "exit_at_zero", "--cases", 8)
    alone = strength(tmp_path, "1072", *words, "--jobs", 1)
    assert any(pairing["caught"] for pairing in alone["pairings"])
    assert strength(tmp_path, "1072", *words, "--jobs", 3) == alone


def test_the_tables_fit_a_narrow_terminal(tmp_path):
    words = ("--solution", "empty_queue_means_failure", "--solution", "reference", "--cases", 4, "--seed", SEED)
    words += ("--time", 0.1)
    done = harness(tmp_path, "strength", "--problem", "1072", *words, env=os.environ | {"COLUMNS": "66"})
    lines = done.stdout.decode().splitlines()
    assert max(map(len, lines)) <= 66
    assert "The generators catch 1 of 2; not reference." in lines
    generators = [each.name for each in builtin("1072").generators]
    assert all(any(name in line for line in lines) for name in generators)
    cells = [cell for line in lines if line.startswith("reference ") for cell in line.split()[1:]]
    assert cells == ["0"] * len(generators) + [">4"] * len(generators)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("strength", "--generator", "nothing"), "no generator named nothing"),
        (("strength", "--solution", "nobody"), "nobody is not a file or a folder"),
        (("strength", "--cases", 10**9), "would pass the limit"),
        (("strength", "--solution", "broken.py"), "broken.py does not compile"),
        (("climb", "--goal", "nowhere"), "no goal named nowhere; it has: longest"),
    ],
)
def test_a_mistake_gets_a_message(tmp_path, words, message):
    (tmp_path / "broken.py").write_text("def (")
    done = harness(tmp_path, *words, "--problem", "1072")
    assert (done.returncode, done.stdout) == (2, b"")
    assert message in done.stderr.decode()


def test_a_climb_prints_an_input_with_the_score_that_it_states(tmp_path):
    words = ("climb", "--problem", "1072", "--goal", "longest", "--seed", SEED, "--cases")
    short, long = harness(tmp_path, *words, 4), harness(tmp_path, *words, 2000)
    scores = [int(done.stderr.split()[1].rstrip(b",")) for done in (short, long)]
    assert scores[0] < scores[1] == int(api.solve("1072", long.stdout.decode()))
    assert harness(tmp_path, *words, 2000, afresh=True).stdout == long.stdout
    assert list(tmp_path.iterdir()) == []


def test_disagreement_counts_the_solutions_that_the_case_breaks():

    names = ("timer_one_short", "resets_ignored", "exit_at_zero", "visited_not_cleared")
    with open_session(Target("1072"), Options(solutions=names, seed=SEED)) as session:
        score = Disagreement(session)
        assert [member.name for member in score.members] == list(names[:3])
        corridors = ["2 3", "2 1 1 1 1 3", "2 1 1 1 1 1 3", "2 1 1 1 1 4 1 3"]
        assert score([f"1 {len(row.split())}\n{row}\n" for row in corridors]) == [0, 1, 1, 2]


@pytest.fixture
def one_fault(tmp_path, monkeypatch):
    """Problem 1072 with a library of one, and with its record of probes in a folder of the test's."""
    problem = builtin("1072")
    library = [each for each in problem.solutions if each.name == "timer_one_short"]
    small = replace(problem, solutions=library, generators=problem.generators[:1], probes=tmp_path / "own.json")
    monkeypatch.setitem(vars(maze("1072")), "problem", small)
    monkeypatch.chdir(tmp_path)
    return small


@pytest.mark.parametrize(
    ("is_checkout", "words", "name"),
    [(True, ["--to", "asked.json"], "asked.json"), (True, [], "own.json"), (False, [], "probes.json")],
)
def test_probes_go_where_asked_and_never_into_an_installed_package(
    tmp_path, monkeypatch, one_fault, is_checkout, words, name
):
    monkeypatch.setattr(bundled, "IS_CHECKOUT", is_checkout)
    result = CliRunner().invoke(probes, ["--problem", "1072", *words])
    assert result.exit_code == 0, result.output
    assert [path.name for path in tmp_path.iterdir()] == [name]
    written = load_probes(tmp_path / name)
    assert list(written.faults) == ["timer_one_short"]
    assert "".join(written.answers) == api.solve("1072", one_fault.framing.join(written.cases))


def test_the_maintainers_tools_are_left_out_of_the_help(tmp_path):
    listed = harness(tmp_path, "--help").stdout.decode().partition("Commands:")[2].split()
    assert "strength" in listed
    assert not {"climb", "probes"} & set(listed)
