"""Resident and fresh runs agree: on programs that are written to leak state, and on the repo's own."""

import sys
from pathlib import Path

import pytest
from programs import LIMITS, write

from harness.execution import Builder, Cases, Residents, Runner

ROOT = Path(__file__).parents[2]
# A long input comes before a short one, and more is given than a program reads.
INPUTS = ["3 1 2 3\n", "5 900 80 7 60000 5\nunread é\udcff\n" + " " * 10_000, "1 4\n", "2 7 7\n"]

C = """
#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <fenv.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
"""
CPP = "#include <iostream>\n#include <vector>\nusing namespace std;\n"

NATIVE = {
    "memory.c": C
    + r"""
    int huge[50000000], set = 7; __thread int own = 3;
    long deep(int n) { volatile char frame[200]; frame[0] = 1; return n ? deep(n - 1) + frame[0] : 0; }
    int main() {
        static int calls; int n, x, before = errno; scanf("%d", &n);
        int *small = malloc(4000), *large = calloc(60 << 20, 1);
        for (int i = 0; i < 100 * n; i++) memset(malloc(30000), 1, 1);
        char *mapped = mmap(0, 1 << 27, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        while (n--) scanf("%d", &x), printf("%d %d %d ", huge[x * 800]++, large[x * 200]++, mapped[x]++);
        printf("%d %d %d %d %d %ld ", set++, own++, calls++, small[500]++, rand(), deep(x * 5000));
        printf("%d %d %d %d", before, fegetround(), !getenv("MINE"), open("/dev/null", O_RDONLY));
        fesetround(FE_UPWARD), setenv("MINE", "1", 1), errno = 5;
    }""",
    "streams.c": C
    + r"""
    void bye(void) { puts("bye"); }
    __attribute__((destructor)) void last(void) { puts("last"); }
    int main() {
        struct stat file; char text[8] = ""; fstat(0, &file); atexit(bye);
        char *all = mmap(0, file.st_size, PROT_READ, MAP_PRIVATE, 0, 0);
        if (*all == '3') read(0, text, 7); else fread(text, 1, 7, stdin);
        printf("%ld %d %s", (long)file.st_size, all[file.st_size], text), fprintf(stderr, "%c", *all);
        if (*all == '3') write(1, "raw", 3), _exit(4);
        if (*all == '5') fclose(stdout), close(0), exit(300);
        if (*all == '1') freopen("/dev/stdout", "w", stdout), puts("again");
    }""",
    "lifetime.cpp": CPP
    + r"""
    struct Loud { int n; Loud() { ios::sync_with_stdio(false); cin >> n; } ~Loud() { cout << " end " << n; } } loud;
    vector<int> seen;
    int main() {
        static Loud second; thread_local vector<int> own; own.push_back(1);
        try { throw 255; } catch (int x) { cout << x << hex << ' ' << own.size() << seen.size(); }
        for (int x; cin >> x;) seen.push_back(x), cout << ' ' << x;
        if (loud.n == 1) exit(2);
    }""",
}

PYTHON = {
    "settings.py": """
import atexit, builtins, decimal, gc, math, os, random, sys
import neighbour
print(input(), 1 / decimal.Decimal(3), math.pi, hasattr(builtins, "mine"), os.environ.get("MINE"), gc.isenabled())
print(sys.getrecursionlimit() < 2000, sys.get_int_max_str_digits(), "mine" in sys.path, neighbour.count(), abs(-1))
print(random.random() == random.Random(5).random(), "total" in globals())
decimal.getcontext().prec = math.pi = builtins.mine = total = 3
builtins.abs, os.environ["MINE"] = str, "1"
random.seed(5), sys.setrecursionlimit(9999), sys.set_int_max_str_digits(0), sys.path.append("mine"), gc.disable()
atexit.register(print, "bye")
""",
    "streams.py": """
import io, os, sys
first = os.pread(0, 1, 0)
if first == b"3":
    print(open(0).read(), file=open(1, "w"))
elif first == b"5":
    sys.stdin = io.BytesIO(os.read(0, os.fstat(0).st_size))
    sys.stdout = io.TextIOWrapper(sys.stdout.buffer)
    print(len(sys.stdin.read()))
    exit(3)
elif first == b"1":
    try:
        print("kept", flush=True), print("lost")
        os._exit(4)
    finally:
        print("never", flush=True)
else:
    print(sys.stdin.buffer.read(), file=sys.stderr), sys.stdout.close(), sys.stdin.close()
""",
    "held.py": """
import os, typing
class Node:
    def __del__(self, write=os.write):
        write(1, self.text)
def link(node: typing.List[Node]): pass
Node.link, node = link, Node()
node.text = input().encode()
""",
    "deep.py": """
import sys, threading, time
def down(n): return n and 1 + down(n - 1)
def main(): time.sleep(0.01), print(down(20000 * int(input()[0])))
sys.setrecursionlimit(10**6), threading.stack_size(1 << 26), threading.Thread(target=main).start()
""",
    "arrays.py": """
import numpy as np
print(np.array(input().split(), int) / 7, np.geterr()["divide"])
np.set_printoptions(precision=2), np.seterr(divide="raise")
""",
}

JAVA = {
    "Statics.java": """
    import java.util.*;
    public class Statics {
        static int calls; static List<Integer> seen = new ArrayList<>(); static final long WIDE = 1L << 40;
        static class Inner { static int calls; }
        public static void main(String[] a) {
            Scanner in = new Scanner(System.in);
            for (int n = in.nextInt(); n > 0; n--) seen.add(in.nextInt());
            seen.sort((x, y) -> y - x);
            System.out.printf("%d %d %s %.1f %s%n", calls++, Inner.calls++, seen, WIDE / 3.,
                System.getProperty("mine"));
            Locale.setDefault(Locale.GERMANY); System.setProperty("mine", "1");
            in.close(); System.out.close(); System.setErr(null);
        }
    }""",
    "Exits.java": """
    package some.where;
    import java.io.*;
    class Exits {
        static int down(int n) { return n == 0 ? 0 : 1 + down(n - 1); }
        public static void main(String[] a) throws IOException {
            int n = new FileInputStream(FileDescriptor.in).read() - '0';
            PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out));
            new Thread(null, () -> {
                try {
                    out.println(down(n * 20000)); out.flush(); System.err.println(n); out.println("buffered");
                    if (n > 2) System.exit(n - 3);
                } catch (Throwable caught) { out.println("never"); } finally { out.close(); }
            }, "deep", 1 << 26).start();
        }
    }""",
}

CHECKERS = {
    "check.c": C
    + r"""int main(int count, char **words) {
        int a = 0, b = 0; fscanf(fopen(words[1], "r"), "%d", &a), fscanf(fopen(words[2], "r"), "%d", &b);
        fputs("why", fopen("notes/why", "w"));
        return fprintf(stderr, "%d %d %d [%s]", count, a, b, words[count - 1]), a != b; }""",
    "check.py": """import sys
a, b = (open(name).read() for name in sys.argv[1:3])
print(sys.argv[1:], a, b, file=sys.stderr), open("notes/why", "w"), sys.exit(a != b)""",
    "Check.java": """import java.nio.file.*;
        public class Check { public static void main(String[] words) throws Exception {
            String a = Files.readString(Path.of(words[0])), b = Files.readString(Path.of(words[1]));
            System.err.print(String.join("|", words) + a + b); System.exit(a.equals(b) ? 0 : 1); } }""",
}

GENERATORS = {
    "gen.c": C + r'int main() { printf("%d %ld %ld %d", rand(), (long)time(0), (long)clock(), getpid()); }',
    "gen.cpp": CPP
    + "#include <random>\nmt19937 r(random_device{}());\nint main(int, char **v) { cout << r() << ' ' << v[1]; }",
    "Gen.java": """public class Gen { public static void main(String[] a) {
        System.out.println(a[0] + " " + new java.util.Random().nextInt() + " " + System.nanoTime()); } }""",
}

SLOWER = {
    "thread.cpp": (
        CPP + "#include <thread>\nint n; int main() { thread([] { int x; cin >> x; cout << (n += x); }).join(); }",
        "forked",
        "threads",
    ),
    "handler.c": (C + 'int main() { printf("%d", signal(SIGFPE, SIG_IGN) == SIG_DFL); }', "forked", "signal"),
    "table.c": (C + 'int t[3000000] = {1}; int main() { printf("%d", t[getchar()]++); }', "forked", "too large"),
    "daemon.py": (
        "import threading, time\nthreading.Thread(target=time.sleep, args=[99], daemon=True).start()\nprint(input())",
        "forked",
        "threads",
    ),
    "clock.py": ("import time\nprint(input(), time.process_time() < 5)", "forked", "process_time"),
    "files.py": ("import os\nprint(os.listdir())\nopen('mine', 'w')", "fresh", "leaves files"),
    "Halts.java": (
        "public class Halts { public static void main(String[] a) { Runtime.getRuntime().exit(0); } }",
        "fresh",
        "ends its process",
    ),
}

pytestmark = [pytest.mark.needs("g++", "javac"), pytest.mark.skipif(sys.platform != "linux", reason="Linux only")]


@pytest.fixture
def runner(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Runner() as runner:
        yield runner


@pytest.fixture
def residents(runner):
    with Residents(runner) as residents:
        yield residents


def fresh(runner, program, cases):
    outcomes = []
    for index, stdin in enumerate(cases.stdin):
        files = {name: contents[index] for name, contents in cases.files.items()}
        execution = runner.run(
            program,
            stdin,
            LIMITS,
            arguments=cases.arguments[index] if cases.arguments else (),
            files=files | {f"{name}/": "" for name in cases.folders},
            environment={"HARNESS_SEED": str(cases.seeds[index])} if cases.seeds else {},
        )
        outcomes.append((execution.stdout, execution.exit_code, execution.stderr))
    return outcomes


def resident(residents, program, cases):
    results = residents.run(program, LIMITS, cases)
    return list(zip(results.stdout, results.exit_codes, results.stderr, strict=True))


@pytest.mark.parametrize("name, text", (NATIVE | PYTHON | JAVA).items(), ids=[*NATIVE, *PYTHON, *JAVA])
def test_no_state_leaks_in_any_way(runner, residents, name, text):
    write("neighbour.py", "calls = []\ndef count():\n    calls.append(1)\n    return len(calls)")
    program = Builder().build(write(name, text))
    expected = fresh(runner, program, Cases(INPUTS))
    repeats = 20 if name in NATIVE else 2  # past the point where warm pages are handed back
    for way in ["in place"] if name in JAVA else ["in place", "forked"]:
        assert resident(residents, program, Cases(INPUTS * repeats)) == expected * repeats
        assert resident(residents, program, Cases(INPUTS[::-1])) == expected[::-1]
        assert residents.way(program).name == way
        residents.demote(program, "asked")
    assert residents.way(program) == ("fresh", "asked")
    assert residents.run(program, LIMITS, Cases(INPUTS)).stdout == [None] * len(INPUTS)


@pytest.mark.parametrize("name", CHECKERS)
def test_a_checker_gets_its_arguments_and_files(runner, residents, name):
    program = Builder().build(write(name, CHECKERS[name]))
    arguments = [["a", "b", "two words"], ["b", "a", ""], ["a", "b"]]
    cases = Cases([""] * 3, arguments, files={"a": ["12345", "6", "7"], "b": ["12345", "88", "7"]}, folders=["notes"])
    outcomes = resident(residents, program, cases)
    assert outcomes == fresh(runner, program, cases)
    assert [code for _, code, _ in outcomes] == [0, 1, 0]


@pytest.mark.parametrize("name", GENERATORS)
def test_a_generator_follows_its_seed(runner, residents, name):
    program = Builder().build(write(name, GENERATORS[name]), "generator")
    cases = Cases([""] * 3, [["1"], ["1"], ["2"]], [2000000000, 5, 6])
    outcomes = resident(residents, program, cases)
    assert outcomes == fresh(runner, program, cases)
    assert len(set(outcomes)) == 3
    assert residents.way(program).name == "in place"


@pytest.mark.parametrize("name", SLOWER)
def test_a_program_that_cannot_be_put_back_takes_a_slower_way_and_is_told_why(runner, residents, name):
    text, way, reason = SLOWER[name]
    program, cases = Builder().build(write(name, text)), Cases(INPUTS * 2)
    expected = [(None, -1, "")] * len(cases) if way == "fresh" else fresh(runner, program, cases)
    assert resident(residents, program, cases) == expected
    assert residents.way(program).name == way
    assert reason in residents.way(program).reason


def test_the_sanitized_build_is_forked_and_still_reports(residents):
    text = C + "int a[4]; int main() { printf(\"%d\", a[getchar() - '0']++); }"
    program = Builder().build(write("bounds.c", text), "sanitized")
    results = residents.run(program, LIMITS, Cases(["3", "4", "3"]))
    assert (results.stdout, results.exit_codes) == (["0", "", "0"], [0, 1, 0])
    assert "out of bounds" in results.stderr[1]


@pytest.mark.needs("pypy3")
def test_pypy_is_forked(runner, residents):
    config = write("harness.toml", '[languages.pypy]\nextensions = [".pypy"]\nrun = ["pypy3", "{source}"]')
    program = Builder(config).build(write("a.pypy", "import math\nprint(input(), math.pi)\nmath.pi = 3"))
    results = residents.run(program, LIMITS, Cases(INPUTS))
    assert results.stdout == [stdout or None for stdout, _, _ in fresh(runner, program, Cases(INPUTS))]
    assert results.exit_codes == [0, -1, 0, 0]  # it refuses the byte that is not UTF-8


def small_inputs(source):
    if source.is_relative_to(ROOT / "examples/three-files"):
        return ["3\n1 2 3\n", "5\n-1 4 -9 2 2\n"]
    if source.is_relative_to(ROOT / "examples/bookings"):
        return [(ROOT / "examples/bookings/samples/1.in").read_text()]
    shipped = ROOT / "generators" / ("hdu1072" if "hdu1072" in source.parts else "hdu5025") / "shipped"
    return [(shipped / name).read_text() for name in ("sample.in", "field_small.in")]


def test_the_solutions_in_the_repo_agree(runner, residents):
    patterns = ["solutions/*/*.py", "examples/**/*.cpp", "examples/*/solutions/*.py", "examples/*/reference.py"]
    sources = [source for pattern in patterns for source in sorted(ROOT.glob(pattern))]
    sources += sorted(ROOT.glob("solutions/*/wrong/*.py"))[::5]  # They differ from the right ones in a line or two.
    assert len(sources) > 25
    builder = Builder()
    for source in sources:
        program, inputs = builder.build(source), small_inputs(source)
        expected = [stdout if code == 0 else None for stdout, code, _ in fresh(runner, program, Cases(inputs))]
        assert residents.run(program, LIMITS, Cases(inputs * 2)).stdout == expected * 2, source
