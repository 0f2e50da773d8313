"""A generator that takes its seed from the clock or the system gives one input for each seed of ours."""

import pytest
from programs import LIMITS, run, write

from harness.execution import Builder, Runner
from harness.model import Verdict

pytestmark = pytest.mark.needs("g++")

C = r"""#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>
void show(unsigned seed) { srand(seed); printf("%d\n", rand()); }
int main() {
    unsigned bits; struct timeval now;
    printf("%d\n", rand());
    show(time(0)); show(clock()); show(getpid());
    gettimeofday(&now, 0); show(now.tv_usec);
    getrandom(&bits, 4, 0); show(bits);
    read(open("/dev/urandom", O_RDONLY), &bits, 4); show(bits);
    for (time_t start = time(0); time(0) < start + 2;);
}"""
CPP = r"""#include <chrono>
#include <fstream>
#include <iostream>
#include <random>
#include <thread>
using namespace std; using namespace chrono;
mt19937 early(steady_clock::now().time_since_epoch().count());
int main() {
    cout << early() << '\n' << random_device()() << '\n';
    cout << mt19937(system_clock::now().time_since_epoch().count())() << '\n';
    cout << mt19937(high_resolution_clock::now().time_since_epoch().count())() << '\n';
    unsigned bits; ifstream("/dev/urandom").read((char *)&bits, 4); cout << bits << '\n';
    this_thread::sleep_until(steady_clock::now() + seconds(30));
}"""
JAVA = """import java.security.SecureRandom;
import java.util.*;
import java.util.concurrent.ThreadLocalRandom;
import static java.lang.Math.*;
public class Gen {
    public static void main(String[] arguments) {
        List<String> letters = Arrays.asList("abcdefghijklmnop".split(""));
        Collections.shuffle(letters);
        ThreadLocalRandom local = ThreadLocalRandom.current();
        for (long start = System.currentTimeMillis(); System.currentTimeMillis() < start + 2000;);
        Object[] drawn = {letters, new Random().nextLong(), Math.random(), random(), local.nextInt(1, 1 << 30),
            new Random(System.currentTimeMillis()).nextLong(), new java.util.Random(System.nanoTime()).nextLong(),
            new SplittableRandom().nextLong(), new SecureRandom().nextLong(), UUID.randomUUID(),
            java.time.Instant.now(), new Date().getTime()};
        for (Object each : drawn) System.out.println(each);
    }
}"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def outputs(name, text, seeds, variant="generator"):
    program = Builder().build(write(name, text), variant)
    with Runner() as runner:
        runs = [runner.run(program, "", LIMITS, arguments=["5"], environment={"HARNESS_SEED": str(n)}) for n in seeds]
    assert {execution.verdict for execution in runs} == {Verdict.AC}, runs[0]
    return [execution.stdout.splitlines() for execution in runs]


@pytest.mark.parametrize(
    ("name", "text", "lines"),
    [("gen.c", C, 7), ("gen.cpp", CPP, 5), pytest.param("Gen.java", JAVA, 12, marks=pytest.mark.needs("javac"))],
    ids=["c", "c++", "java"],
)
def test_every_source_of_chance_follows_the_seed(name, text, lines):
    first, *others, again = outputs(name, text, [1, 2, 2**31 - 1, 1])
    assert first == again
    assert [len(set(values)) for values in zip(first, *others, strict=True)] == [3] * lines


def test_a_generator_that_reads_its_seed_prints_what_it_prints_elsewhere():
    text = """#include <stdio.h>
#include <stdlib.h>
int getpid;
int main(int n, char *words[]) { printf("%d ", rand()); srand(atoi(words[1])); printf("%d", rand() + getpid); }"""
    assert outputs("gen.c", text, [8, 9]) == outputs("gen.c", text, [1, 1], "judge")


def test_a_generator_is_compiled_once(tmp_path, monkeypatch):
    monkeypatch.setenv("HARNESS_CACHE", str(tmp_path / "cache"))
    assert run("gen.c", "int main() { return 7; }", "generator").exit_code == 7
    assert len(list(tmp_path.glob("cache/builds/*/program"))) == 1
    assert "generator" not in Builder().variants(tmp_path / "gen.c")


@pytest.mark.needs("javac")
def test_a_generator_with_a_random_class_of_its_own_is_built_as_it_is():
    text = """class Random { int next = 4; }
public class Gen { public static void main(String[] a) { System.out.print(new Random().next); } }"""
    assert outputs("Gen.java", text, [1]) == [["4"]]
