"""The judge's build is a judge's, and the special builds fail only what is undefined."""

import pytest
from programs import LIMITS, run, write

from harness.execution import Builder, Runner
from harness.model import Verdict

pytestmark = pytest.mark.needs("g++")

SPECIAL = ["sanitized", "unoptimized"]

ACTS = r"""
#include <cstdio>
#include <cstdlib>
#include <cstring>
int huge[50000000];
int forgets(int n) { huge[n] = 1; }
long dive(long n, long sum) { char unused[100000]; unused[0] = 0; return n ? dive(n - 1, sum + 1) : sum; }
struct Base { int a; }; struct Derived : Base { int b[9]; };
struct Flags { bool unset; int set; Flags() { set = 1; } Flags(const Flags &o) : unset(o.unset), set(o.set) {} };
int main() {
    int act, zero; scanf("%d %d", &act, &zero);
    if (act == 0) {
        int empty[zero]; char *none = zero ? (char *)empty : NULL; memcpy(none, none, zero);
        forgets(zero); Flags first, second(first); delete (Base *)new Derived;
#ifdef __OPTIMIZE__
        printf("%d %d %d", (zero - 1) << 1, (zero + 3) << 31 < 0, second.set);
#endif
    }
    if (act == 1) printf("%ld", dive(zero + 1000000, 0));
    if (act == 2) { int sum; for (int i = 0; i < zero + 3; i++) sum += i; printf("%d", sum); }
    if (act == 3) { int *heap = new int[100000]; printf("%d", heap[zero + 99999]); }
    if (act == 4) { int *heap = (int *)malloc(40); printf("%d", heap[zero + 9]); }
    if (act == 5) return *(volatile int *)(long)zero;
}"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def act(number, variant):
    return run("acts.cpp", ACTS, variant, f"{number} 0")


@pytest.mark.parametrize("variant", ["judge", *SPECIAL])
def test_what_is_harmless_passes_in_every_build(variant):
    execution = act(0, variant)
    assert (execution.verdict, execution.stdout) == (Verdict.AC, "-2 1 1"), execution.stderr


@pytest.mark.parametrize("variant", SPECIAL)
def test_a_stack_that_only_a_special_build_exhausts_is_no_crash(variant):
    assert act(1, "judge").stdout == "1000000"
    assert act(1, variant).verdict == Verdict.MLE
    assert act(5, variant).verdict == Verdict.RE


def test_an_unset_local_shows_and_is_named():
    assert act(2, "sanitized").stdout != "3"
    source = write("a.cpp", "int main(int n, char **) {\n int sum;\n while (n--) sum += n * n;\n return sum;\n}")
    assert Builder().build(source).unset_read.startswith("sum may be read before it is set, at a.cpp:")


@pytest.mark.parametrize("number", [3, 4])
def test_unset_heap_memory_shows_with_either_sign(number):
    assert int(act(number, "sanitized").stdout) < 0 < int(act(number, "unoptimized").stdout)


def test_a_compiler_that_lacks_an_optional_flag_still_makes_the_build():
    write("harness.toml", "[variants.unoptimized]\noptional_flags = ['-fno-such-flag']")
    assert run("a.c", "int main() { return 7; }", "unoptimized").exit_code == 7


def test_products_are_rounded_before_they_are_added():
    text = '#include <stdio.h>\nint main() { double a, b, c, d; scanf("%lf%lf%lf%lf", &a, &b, &c, &d);\n'
    assert run("a.c", text + "return a * d - b * c != 0; }", stdin="0.1 0.7 0.1 0.7").exit_code == 0


def test_cpp23_builds():
    assert run("a.cpp", "#include <string>\nint main() { return std::string(\"ab\").contains('a'); }").exit_code == 1


@pytest.mark.needs("clang++")
def test_a_contest_template_builds_under_clang_with_its_own_library():
    config = write(
        "clang.toml",
        """[languages.cpp]
compile = ["clang++", "-stdlib=libc++", "{flags}", "-o", "{build}/program", "-x", "c++", "{sources}"]""",
    )
    text = """#include <bits/stdc++.h>
using namespace std;
int show(vector<int> v) { cout << __gcd(v[0], v[1]) << __lg(v[1]) << _LIBCPP_VERSION * 0; }
int main() { show({6, 9}); }"""
    with Runner() as runner:
        assert runner.run(Builder(config).build(write("a.cpp", text)), "", LIMITS).stdout == "330"
