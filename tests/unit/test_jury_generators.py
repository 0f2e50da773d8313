import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from command import eventually

from harness.execution import Builder, Runner
from harness.inputs.case import Case, Origin
from harness.inputs.edits.draws import edit_draws
from harness.jury.program import Sources, build_jury
from harness.jury.python_generator import PythonGenerator
from harness.model import JuryFault, Limits


def make(generator, seed, count):
    return generator.outputs(generator.seeds(seed, count))


@pytest.fixture
def notes():
    return []


@pytest.fixture
def source(tmp_path, notes):
    made = []

    def build(text, name="gen.py", seconds=10):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        (jury,) = build_jury([Sources("generator", tmp_path / name)], Builder(), runner, Limits(seconds, 2048, 1))
        made.append(PythonGenerator(jury, notes))
        return made[-1]

    with Runner() as runner:
        yield build
        for each in made:
            each.close()


@pytest.mark.parametrize(
    "text",
    [
        "import random; print(random.random())",
        "import random, time; random.seed(int(time.time())); print(random.random())",
        "import random, datetime; random.seed(datetime.datetime.now().timestamp()); print(random.random())",
        "import random, os; random.seed(os.getpid()); print(random.random())",
        "import random, os, secrets; print(random.Random().random(), os.urandom(4).hex(), secrets.randbelow(9))",
        "import numpy as np; print(np.random.randint(99), np.random.default_rng().random())",
        "import random; print(*{str(random.random()) for _ in range(9)})",
    ],
)
def test_cases_differ_by_seed_and_come_again(source, notes, text):
    generator = source(text)
    cases = make(generator, 1, 8)
    assert len(set(cases)) == 8
    assert make(source(text), 1, 8) == cases
    assert notes == []


def test_a_case_is_what_the_file_prints_on_its_own_even_while_recorded(source, tmp_path):
    generator = source(
        "import sys\nfrom random import *\nseed(int(sys.argv[1]) * 7)\nitems = list('abcdef')\nshuffle(items)\n"
        "print(items, randint(-5, 5), randrange(9), randrange(0, 90, 7), choice(items), choices(items, k=3))\n"
        "print(choices(items, range(6), k=2), sample(range(10**9), 2), sample('ab', 3, counts=[2, 2]), random())\n"
        "print(uniform(1, 2), getrandbits(70), gauss(0, 1), Random(sys.argv[1]).randint(1, 99), randbytes(2))\n"
    )
    (seeds,) = generator.seeds(5, 1)
    case = generator.output(seeds)
    assert 0 < seeds.argument < 2**31
    assert case == subprocess.check_output([sys.executable, tmp_path / "gen.py", str(seeds.argument)], text=True)
    tape = generator.record(seeds)
    assert tape.text == case
    assert generator.replay(seeds, tape.draws) == tape


@pytest.mark.parametrize(
    "text",
    [
        "import sys\nif __name__ == '__main__':\n    print(1)\n    sys.exit()\n    print(2)",
        "import sys; sys.stdout.buffer.write(b'1\\n')",
        "import os; os.write(1, b'1\\n'); os._exit(0)",
        "out = open(1, 'w')\ndef write(): out.write('1\\n')\nwrite()",
        "import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.buffer); print(1)",
        "import sys; print(1); sys.stdout.close()",
        "import atexit; atexit.register(print, 1)",
        "import threading, time; threading.Thread(target=lambda: (time.sleep(0.002), print(1))).start()",
        "import script; script.count += 1; print(script.count)",
        "import builtins; builtins.seen = getattr(builtins, 'seen', 0) + 1; print(seen)",
        "\ufeffprint(1)\r\n",
        "# 注释\nprint(1)\n".encode("gbk"),
    ],
)
def test_each_case_is_like_a_fresh_process(source, tmp_path, text):
    (tmp_path / "script.py").write_text("count = 0")
    assert make(source(text), 1, 3) == ["1\n"] * 3
    assert not (tmp_path / "__pycache__").exists()


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("print(1)\n1 / 0", "at line 2: ZeroDivisionError"),
        ("import sys; sys.exit('no good')", "no good"),
        ("import os; os.abort()", "SIGABRT"),
        ("import threading; threading.Thread(target=lambda: 1 / 0).start()", "ZeroDivisionError"),
        ("while True: pass", "did not finish"),
        ("import threading; threading.Thread(target=exec, args=['while True: pass']).start()", "did not finish"),
        ("while True: print('x' * 9999)", "more than 1 MB"),
        ("open('debug.log', 'w').write('1')", "prints nothing"),
        ("print(", "does not compile"),
    ],
)
def test_a_broken_generator_is_named(source, text, reason):
    with pytest.raises(JuryFault, match=rf"(?s)the generator gen\.py.*{reason}"):
        make(source(text, seconds=0.3 if reason == "did not finish" else 10), 1, 2)


def test_a_source_of_chance_beyond_reach_is_reported(source, notes):
    generator = source("print(open('/dev/urandom', 'rb').read(8).hex())")
    (seeds,) = generator.seeds(1, 1)
    case = Case(generator.output(seeds), Origin("gen", seeds=seeds))
    assert list(edit_draws(case, generator)) == []
    assert "not reproducible" in notes[0]


@pytest.mark.parametrize("size", ["int(sys.argv[1])", "int(sys.argv[1]) // 100 + 1"])
def test_a_seed_that_is_a_size_stays_small(source, size):
    generator = source(f"import random, sys; print(*(random.randint(1, 999) for _ in range({size})))")
    cases = make(generator, 1, 16)
    assert len(set(cases)) == 16
    assert 5 < max(len(case.split()) for case in cases) < 40


def test_a_size_that_stops_growing_with_the_seed_is_still_small_at_times(source):
    generator = source("import sys; print(*range(min(int(sys.argv[1]), 2000)))")
    sizes = [len(case.split()) for case in make(generator, 1, 32)]
    assert (min(sizes) < 10, max(sizes)) == (True, 2000)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_hung_generator_dies_with_the_harness(tmp_path):
    mark = tmp_path / "pid"
    (tmp_path / "gen.py").write_text(
        f"import os, time\nos.symlink(f'{{os.getpid()}} {{os.getcwd()}}', {str(mark)!r})\ntime.sleep(60)"
    )
    command = [Path(sys.executable).with_name("harness"), "run", "--gen", "gen.py", "--reference", "one.py"]
    (tmp_path / "one.py").write_text("print(1)")
    (tmp_path / "open.toml").write_text("[containment]\nwritable = ['.']\n")
    with subprocess.Popen([*command, "--solution", "one.py", "--config", "open.toml"], cwd=tmp_path) as harness:
        try:
            assert eventually(mark.is_symlink)
        finally:
            os.kill(harness.pid, signal.SIGKILL)
    pid, folder = str(mark.readlink()).split(" ", 1)
    assert eventually(lambda: not Path(f"/proc/{pid}/cwd").exists() and not Path(folder).exists())
