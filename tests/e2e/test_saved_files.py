"""Files as people save them build with no edit and no flag, and give the right answer."""

import pytest

from harness.execution import Builder, CompileError, Runner
from harness.model import Limits, Verdict

pytestmark = pytest.mark.needs("g++", "gcc")

STDIN, ANSWER = "5000000000 2\n", "5000000002"
BOM = b"\xef\xbb\xbf"
STDIO = "#include <stdio.h>\n"
BODY = 'long long a, b; scanf("%lld%lld", &a, &b); printf("%lld\\n", a + b);'
PYTHON = "print(sum(map(int, input().split())))\n"
JAVA = """public static void main(String[] x) {
    java.util.Scanner s = new java.util.Scanner(System.in); System.out.println(s.nextLong() + s.nextLong()); }"""
RUST = """fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap();
    println!("{}", s.split_whitespace().map(|w| w.parse::<i64>().unwrap()).sum::<i64>()); }"""


def c(top="", first=""):
    return f"{STDIO}{top}\nint main() {{\n{first}\n{BODY}\nreturn 0;\n}}\n"


@pytest.fixture(scope="module")
def runner():
    with Runner() as runner:
        yield runner


@pytest.fixture
def build(tmp_path, monkeypatch):
    monkeypatch.setenv("HARNESS_CACHE", str(tmp_path / "cache"))

    def build(name, source):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(source if isinstance(source, bytes) else source.encode())
        return Builder().build(tmp_path / name)

    return build


@pytest.fixture
def accepted(build, runner):
    def accepted(name, source):
        program = build(name, source)
        execution = runner.run(program, STDIN, Limits(5, 64))
        assert (execution.verdict, execution.stdout) == (Verdict.AC, ANSWER + "\n"), execution
        return program

    return accepted


MODERN = {
    "gbk comments": ("a.cpp", c("// 广度优先搜索").encode("gbk")),
    "gbk letter that ends in a backslash": ("a.cpp", c(first="// 誠").encode("gbk")),
    "bom and crlf": ("a.cpp", BOM + c().replace("\n", "\r\n").encode()),
    "utf-16": ("a.cpp", c().encode("utf-16")),
    "signed char": ("a.cpp", c("char step[] = {-1, 1};", "if (step[0] > 0) return 1;")),
    "guarded freopen": ("a.cpp", c(first='#ifndef ONLINE_JUDGE\nfreopen("in.txt", "r", stdin);\n#endif')),
    "freopen if the file exists": ("a.cpp", c(first='if (fopen("in", "r")) freopen("in", "r", stdin);')),
    "old traits in comments only": ("a.cpp", c('// void main() { freopen("in", "r", stdin); printf("%I64d"); }')),
    "pause": ("a.cpp", c("#include <stdlib.h>", 'system("pause");')),
    "c++20": ("a.cpp", c("#include <bit>", "if (std::popcount(3u) != 2) return 1;")),
    "upper-case extension": ("A.CPP", c()),
    "awkward path": ("""my [old] "code"/-o it's $(x) {build} 题.c""", c()),
    "name of a response file": ("@a.c", c()),
    "python with gbk": ("a.py", ("# 求和\nassert len('求和') == 2\n" + PYTHON).encode("gbk")),
    "python that declares its encoding": (
        "a.py",
        ("# coding: latin-1\nassert len('éa') == 2\n" + PYTHON).encode("latin-1"),
    ),
    "python with bom and crlf": ("-a b.PY", BOM + PYTHON.replace("\n", "\r\n").encode()),
    "python named like a module": ("queue.py", "import queue\nqueue.Queue()\n" + PYTHON),
    "python that imports a package": ("a.py", "import msgspec\nif __name__ == '__main__':\n    " + PYTHON + "exit()"),
}


@pytest.mark.parametrize("trait", MODERN)
def test_a_file_that_a_modern_judge_takes_gets_no_note(accepted, trait):
    program = accepted(*MODERN[trait])
    assert (program.notes, program.hazard) == ((), "")


OLD = {
    "missing headers": ("a.cpp", c("int map[4];", "memset(map, 0, 16); map[0] = INT_MAX;"), "limits.h, string.h"),
    "missing header in c": ("a.c", c(first='if (atof("1.5") != 1.5) return 1;'), "stdlib.h"),
    "stdafx": ("a.cpp", '#include "StdAfx.h"\n' + c().removeprefix(STDIO), "StdAfx.h"),
    "windows headers": ("a.cpp", c("#include <conio.h>\n#include <windows.h>", "Sleep(1);"), "conio.h, windows.h"),
    "_tmain": ("a.cpp", c("#include <tchar.h>").replace("main()", "_tmain(int argc, _TCHAR *argv[])"), "_TCHAR"),
    "global hash": ("a.cpp", c("#include <string>\nusing namespace std;\nint hash[9];", "auto h = hash[0];"), "hash"),
    "globals y1 and time": ("a.cpp", c("#include <math.h>\n#include <time.h>\nint y1, time[8][8];"), "time, y1"),
    "global y1 in c": ("a.c", c("#include <math.h>\nint y1;"), "y1"),
    "c++14": ("a.cpp", c("void f() throw(int) { auto x = 1; }"), "C++14"),
    "c++98": ("a.cpp", c("#include <utility>", "int x = 1; std::make_pair<int, int>(x, x);"), "C++98"),
    "gets": ("a.cpp", c().replace('scanf("', 'char s[99]; gets(s); sscanf(s, "'), "gets"),
    "gets in c": ("a.c", c().replace('scanf("', 'char s[99]; gets(s); sscanf(s, "'), "gets"),
    "__int64": ("a.cpp", c().replace("long long", "__int64").replace("%lld", "%I64d"), "__int64"),
    "_int64 in c": ("a.c", c().replace("long long", "unsigned _int64").replace("%lld", "%I64u"), "_int64"),
    "%I64d alone": ("a.cpp", c().replace("%lld", "%I64d"), "%I64d"),
    "scanf_s": ("a.cpp", c().replace('scanf("%lld%lld", &a,', 'char s; scanf_s("%lld%c%lld", &a, &s, 1,'), "scanf_s"),
    "void main": ("a.cpp", f"{STDIO}void main() {{ {BODY} return; }}", "void main"),
    "void main in c": ("a.c", f"{STDIO}void main(int argc, char *argv[]) {{ {BODY} }}", "void main"),
    "missing return": ("a.cpp", f"{STDIO}int solve() {{ {BODY} }}\nint main() {{ solve(); }}", "lacks a return"),
    "malloc with no cast": ("a.cpp", c("#include <stdlib.h>", "int *p = malloc(4);"), "-fpermissive"),
    "c in a .cpp file": ("a.cpp", c(first="int new = 0, class = new;"), "C in a C++ file"),
    "c++ in a .c file": ("a.c", c("#include <cstdio>\nusing namespace std;"), "C++ in a C file"),
    "all at once": (
        "a.cpp",
        '#include "stdafx.h"\n#include <math.h>\nint y1;\nvoid main() { char s[99]; memset(s, 0, 99); gets(s);\n'
        '__int64 a, b; sscanf(s, "%I64d %I64d", &a, &b); printf("%I64d\\n", a + b); }',
        "stdafx.h",
    ),
}


@pytest.mark.parametrize("trait", OLD)
def test_an_old_judge_file_is_built_with_a_note(accepted, trait):
    name, source, noted = OLD[trait]
    assert any(noted in note and "old-judge" in note for note in accepted(name, source).notes)


JAVA_FILES = {
    "any package and class": (
        "hdu 1072.JAVA",
        BOM + f"package 题目.hdu;\r\n// 求和\r\npublic class Sum {{ {JAVA} }}".encode(),
    ),
    "gbk": ("a.java", f"// 求和\nclass 求和 {{ {JAVA} }}".encode("gbk")),
    "several classes": (
        "a.java",
        f"""/* public class Old {{ void main( */ class Node {{ char c = '{{'; Class<?> k = Node.class; }}
        class Outer {{ public static class Helper {{ }} static class Inner {{ {JAVA} }} }}""",
    ),
}


@pytest.mark.needs("javac", "java")
@pytest.mark.parametrize("trait", JAVA_FILES)
def test_java_under_the_c_locale(accepted, monkeypatch, trait):
    monkeypatch.setenv("LC_ALL", "C")
    assert accepted(*JAVA_FILES[trait]).language == "java"


@pytest.mark.needs("rustc")
def test_rust_with_gbk_in_a_file_whose_name_is_no_crate_name(accepted):
    assert accepted("1072 (final).v2.rs", f"// 求和\n{RUST}".encode("gbk")).language == "rust"


def test_python_finds_its_neighbours_but_they_hide_no_standard_module(accepted, tmp_path):
    (tmp_path / "random.py").write_text("raise SystemExit(1)")
    (tmp_path / "helper.py").write_text("import random\nrandom.seed(1)")
    accepted("a.py", "import helper\n" + PYTHON)
    assert not (tmp_path / "__pycache__").exists()


def test_local_headers_are_found(accepted, tmp_path):
    (tmp_path / "testlib.h").write_text("int one;")
    (tmp_path / "two.h").write_text("int two;")
    accepted("a.cpp", c('#include <testlib.h>\n#include "two.h"', "one = two;"))


def test_an_unguarded_freopen_is_named(build, runner):
    program = build("a.cpp", c(first='freopen("in.txt", "r", stdin);'))
    assert "freopen on line 4" in program.hazard
    assert ANSWER not in runner.run(program, STDIN, Limits(5, 64)).stdout


@pytest.mark.parametrize(
    ("name", "source", "message"),
    [
        ("my a.cpp", c(first="totl = 1;"), r"my a\.cpp:4:1: error: .totl. was not declared"),
        ("a.cpp", c(first='int x = "text";'), "invalid conversion"),
        ("a.c", c(first="int x = 1"), r"a\.c:5:1: error: expected"),
        ("a.cpp", "", "undefined reference to .main"),
        ("a.py", "x = 1\nprint 'a'", r'(?s)"a\.py", line 2.*SyntaxError'),
        pytest.param("a.java", "class A { }", "no class has a main method", marks=pytest.mark.needs("javac")),
    ],
)
def test_a_compile_error_shows_the_first_messages(build, name, source, message):
    with pytest.raises(CompileError, match=message):
        build(name, source)
