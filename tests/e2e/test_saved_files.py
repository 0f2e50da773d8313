"""Files as people save them are judged by `harness run` with no edit and no flag. Each solves HDU 1072."""

import pytest
from command import judged

from harness.execution import Builder, CompileError

pytestmark = pytest.mark.needs("g++", "gcc")

BOM = b"\xef\xbb\xbf"
STDIO = "#include <stdio.h>\n"

# Relaxes (cell, timer) minute by minute. The same text is C, C++ and, with two changes, Java.
SOLVE = """
int cases = number(); while (cases-- > 0) {
  int rows = number(), width = number(), answer = -1; ARRAYS
  for (int i = 0; i < rows * width; i++) { grid[i] = number(); now[i] = grid[i] == 2 ? 6 : 0; }
  for (int minute = 1; minute < 400 && answer < 0; minute++) {
    for (int i = 0; i < rows * width; i++) old[i] = now[i];
    for (int i = 0; i < rows * width; i++) for (int j = 0; j < 4; j++) {
      int r = i / width + (j == 0 ? 1 : j == 1 ? -1 : 0), c = i % width + (j == 2 ? 1 : j == 3 ? -1 : 0);
      int to = r * width + c;
      if (old[i] < 2 || r < 0 || c < 0 || r >= rows || c >= width || grid[to] == 0) continue;
      if (grid[to] == 3) answer = minute;
      if (now[to] < old[i] - 1 || grid[to] == 4) now[to] = grid[to] == 4 ? 6 : old[i] - 1;
    }
  }
  System.out.printf("%d\\n", answer);
}"""
C_SOLVE = SOLVE.replace("ARRAYS", "int grid[64], now[64], old[64];").replace("System.out.", "")
NUMBER = 'int number() { int n = 0; scanf("%d", &n); return n; }'
JAVA = f"""static java.util.Scanner in = new java.util.Scanner(System.in);
static int number() {{ return in.nextInt(); }}
public static void main(String[] x) {{
{SOLVE.replace("ARRAYS", "int[] grid = new int[64], now = new int[64], old = new int[64];")} }}"""
PYTHON = """
import sys
numbers = map(int, sys.stdin.read().split())
for _ in range(next(numbers)):
    rows, width = next(numbers), next(numbers)
    grid = {complex(r, c): next(numbers) for r in range(rows) for c in range(width)}
    best = {cell: 6 for cell in grid if grid[cell] == 2}
    walks = [(cell, 6, 0) for cell in best]
    for cell, timer, minutes in walks:
        for to in (cell + 1, cell - 1, cell + 1j, cell - 1j):
            left = 6 if grid.get(to) == 4 else timer - 1
            if timer > 1 and grid.get(to) and left > best.get(to, 0):
                best[to] = left
                walks.append((to, left, minutes + 1))
    print(next((minutes for cell, _, minutes in walks if grid[cell] == 3), -1))
"""
RUST = """use std::io::Read;
fn main() {
    let mut text = String::new(); std::io::stdin().read_to_string(&mut text).unwrap();
    let mut words = text.split_whitespace(); let mut number = || words.next().unwrap().parse::<usize>().unwrap();
    for _ in 0..number() {
        let (rows, width, mut grid) = (number(), number(), [0; 100]);
        for r in 1..=rows { for c in 1..=width { grid[r * 10 + c] = number(); } }
        let (mut now, mut answer) = (grid.map(|cell| if cell == 2 { 6 } else { 0 }), -1);
        for minute in 1..400 {
            let old = now;
            for i in (0..100).filter(|&i| old[i] > 1) { for to in [i - 10, i - 1, i + 1, i + 10] {
                if grid[to] == 3 && answer < 0 { answer = minute; }
                if grid[to] > 0 { now[to] = if grid[to] == 4 { 6 } else { now[to].max(old[i] - 1) }; }
            } }
        }
        println!("{}", answer);
    }
}"""


def c(top="", first="", main="int main()", last="return 0;"):
    return f"{STDIO}{top}\n{NUMBER} {main} {{\n{first}\n{C_SOLVE}\n{last}\n}}\n"


def wide(kind, letters):
    """Fails unless a number above 32 bits is both read and written rightly."""
    return f"""{kind} big = 0; char shown[99]; sscanf("5000000000", "%{letters}", &big);
    if (big != 5000000000LL || sprintf(shown, "%{letters}", big) != 10 || shown[0] != '5') return 1;"""


GETS = c().replace("int cases = number();", 'char line[99]; int cases; gets(line); sscanf(line, "%d", &cases);')
SCANF_S = 'char word[9]; int k; if (sscanf_s("ab 7", "%s%d", word, 9, &k) != 2 || k != 7) return 1;'

MODERN = {
    "gbk.cpp": c("// 广度优先搜索").encode("gbk"),
    "gbk_letter_that_ends_in_a_backslash.cpp": c("// 誠").encode("gbk"),
    "bom_crlf.cpp": BOM + c().replace("\n", "\r\n").encode(),
    "utf16.cpp": c().encode("utf-16"),
    "signed_char.cpp": c("char step[] = {-1, 1};", "if (step[0] > 0) return 1;"),
    "unused_intrinsics.cpp": c("#include <immintrin.h>"),
    "guarded_freopen.cpp": c(first='#ifndef ONLINE_JUDGE\nfreopen("in.txt", "r", stdin);\n#endif'),
    "old_traits_in_comments.cpp": c('// void main() { printf("%I64d"); }'),
    "pause.cpp": c("#include <stdlib.h>", last='system("pause");'),
    "cpp20.cpp": c("#include <bit>", "if (std::popcount(3u) != 2) return 1;"),
    "local_headers.cpp": c('#include <testlib.h>\n#include "two.h"', "one = two;"),
    "UPPER.CPP": c(),
    """my [old] "code"/-o it's $(x) {build} 题.c""": c(),
    "@response.c": c(),
    "gbk.py": ("# 求和\nassert len('求和') == 2" + PYTHON).encode("gbk"),
    "declared_encoding.py": ("# coding: latin-1\nassert len('éa') == 2" + PYTHON).encode("latin-1"),
    "-bom crlf.PY": BOM + PYTHON.replace("\n", "\r\n").encode(),
    "queue.py": "import queue\nqueue.Queue()" + PYTHON,
    "beside_queue.py": "import queue, msgspec\nassert __name__ == '__main__'" + PYTHON + "exit()",
}

OLD = {
    "missing_headers.cpp": (c("int map[4];", "memset(map, 0, 16); map[0] = INT_MAX;"), "limits.h, string.h"),
    "missing_header.c": (c(first='if (atof("1.5") != 1.5) return 1;'), "stdlib.h"),
    "stdafx.cpp": ('#include "StdAfx.h"\n' + c().removeprefix(STDIO), "StdAfx.h"),
    "windows.cpp": (c("#include <conio.h>\n#include <windows.h>\nint itoa;", "Sleep(1);"), "conio.h, windows.h"),
    "timeb.cpp": (
        c(
            "#include <stdlib.h>\n#include <sys/timeb.h>",
            "struct _timeb now; _ftime(&now); if (rand() > 32767) return 1;",
        ),
        "_ftime",
    ),
    "tmain.cpp": (c("#include <tchar.h>", main="int _tmain(int argc, _TCHAR *argv[])"), "_tmain"),
    "backslash.c": (c("#include <sys\\types.h>"), "backslash"),
    "iostream_h.cpp": (c("#include <iostream.h>", "cout << flush;"), "iostream.h"),
    "hash.cpp": (c("#include <bitset>\nusing namespace std;\nint hash[9];", "auto h = hash[0];"), "hash"),
    "y1_time.cpp": (c("#include <math.h>\n#include <time.h>\nint y1, time[8][8];"), "time, y1"),
    "y1.c": (c("#include <math.h>\nint y1;"), "y1"),
    "cpp14.cpp": (c("void f() throw(int) { auto x = 1; }"), "C++14"),
    "cpp98.cpp": (c("#include <utility>", "int x = 1; std::make_pair<int, int>(x, x);"), "C++98"),
    "gets.cpp": (GETS, "gets"),
    "gets.c": (GETS, "gets"),
    "int64.cpp": (c(first=wide("__int64", "I64d")), "__int64"),
    "int64.c": (c(first=wide("unsigned _int64", "I64u")), "_int64"),
    "i64d.cpp": (c(first=wide("long long", "I64d")), "%I64d"),
    "scanf_s.cpp": (c(first=SCANF_S).replace(" scanf(", " scanf_s("), "scanf_s"),
    "itoa.c": (c(first="char s[9]; if (itoa(max(26, 1), s, 16)[1] != 'a') return 1;"), "itoa"),
    "void_main.cpp": (c(main="void main()", last="return;"), "void main"),
    "void_main.c": (c(main="void main(int argc, char *argv[])", last=""), "void main"),
    "missing_return.cpp": (c(main="int solve()", last="") + "int main() { solve(); }", "lacks a return"),
    "malloc.cpp": (c("#include <stdlib.h>", "int *p = malloc(4);"), "-fpermissive"),
    "from_a_blog.cpp": (c(first='\xa0\u3000if (sizeof "\xa0" != 3) return 1;'), "wide spaces"),
    "really_c.cpp": (c(first="int new = 0, class = new;"), "C in a C++ file"),
    "really_cpp.c": (c("#include <cstdio>\nusing namespace std;"), "C++ in a C file"),
    "all_at_once.cpp": (
        '#include "stdafx.h"\n#include <math.h>\n__int64 y1 = INT_MAX;\n'
        + GETS.replace("int main", "void main").replace("return 0;", ""),
        "stdafx.h",
    ),
}

JAVA_FILES = {
    "hdu 1072.JAVA": BOM + f"package 题目.hdu;\r\n// 求和\r\npublic class Nightmare {{ {JAVA} }}".encode(),
    "gbk.java": f"// 求和\nclass 噩梦 {{ {JAVA} }}".encode("gbk"),
    "several.java": f"""/* public class Old {{ void main( */ class Node {{ char c = '{{'; Class<?> k = Node.class; }}
        class Outer {{ public static class Helper {{ }} static class Inner {{ {JAVA} }} }}""",
}


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.setenv("HARNESS_CACHE", str(tmp_path / "cache"))

    def save(name, source):
        path = tmp_path / "saved" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(source if isinstance(source, bytes) else source.encode())
        return path

    return save


@pytest.fixture
def judge(tmp_path, save):
    def judge(files):
        names = {save(name, source): name for name, source in files.items()}
        words = ("--problem", 1072, "--solution", "saved", "--generator", "uniform", "--cases", 20, "--seed", 1)
        results = judged(tmp_path, "run", *words)["solutions"]
        return {names[tmp_path / result["path"]]: result for result in results}

    return judge


def verdicts(results):
    return {name: (result["verdict"], result["cases"], result["compiler_output"]) for name, result in results.items()}


def accepted(files):
    return dict.fromkeys(files, ("AC", 20, ""))


def test_files_that_a_modern_judge_takes_get_no_note(judge, save):
    save("testlib.h", "int one;")
    save("two.h", "int two;")
    results = judge(MODERN)
    assert verdicts(results) == accepted(MODERN)
    assert [name for name, result in results.items() if "old-judge" in str(result["notes"])] == []


def test_old_judge_files_are_accepted_with_a_note(judge):
    results = judge({name: source for name, (source, _) in OLD.items()})
    assert verdicts(results) == accepted(OLD)
    for name, (_, noted) in OLD.items():
        assert any(noted in note and "old-judge" in note for note in results[name]["notes"]), results[name]


@pytest.mark.needs("javac", "java")
def test_java_with_any_package_and_class_under_the_c_locale(judge, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    assert verdicts(judge(JAVA_FILES)) == accepted(JAVA_FILES)


@pytest.mark.needs("rustc")
def test_rust_with_gbk_in_a_file_whose_name_is_no_crate_name(judge):
    files = {"1072 (final).v2.rs": f"// 求和\n{RUST}".encode("gbk")}
    assert verdicts(judge(files)) == accepted(files)


def test_an_unguarded_freopen_is_named_as_the_cause(judge):
    (finding, *_) = judge({"a.cpp": c(first='freopen("in.txt", "r", stdin);')})["a.cpp"]["findings"]
    assert "freopen on line 4" in finding["cause"]["summary"]


@pytest.mark.parametrize(
    ("first", "hazard"),
    [
        ('#ifndef ONLINE_JUDGE\nfreopen("in", "r", stdin);\n#endif', ""),
        ('if (fopen("in", "r")) freopen("in", "r", stdin);', ""),
        ('#ifdef LOCAL\nfreopen("in", "r", stdin);\n#endif\nfreopen("out", "w", stdout);', "freopen on line 7"),
    ],
)
def test_a_guarded_freopen_is_not_blamed(save, first, hazard):
    assert Builder().build(save("a.cpp", c(first=first))).hazard.partition(" redirects")[0] == hazard


@pytest.mark.parametrize(
    ("name", "source", "message"),
    [
        ("my a.cpp", c(first="totl = 1;"), r"my a\.cpp:4:1: error: .totl. was not declared"),
        ("a.cpp", c(first='int x = "text";'), "invalid conversion"),
        ("a.c", c(first="int x = 1"), r"a\.c:\d+:\d+: error: expected"),
        ("a.cpp", "", "undefined reference to .main"),
        ("a.py", "x = 1\nprint 'a'", r'(?s)"a\.py", line 2.*SyntaxError'),
        pytest.param("a.java", "class A { }", "no class has a main method", marks=pytest.mark.needs("javac")),
    ],
    ids=["typo", "wrong type", "semicolon", "empty", "python 2", "no main"],
)
def test_a_compile_error_shows_the_first_messages(save, name, source, message):
    with pytest.raises(CompileError, match=message):
        Builder().build(save(name, source))
