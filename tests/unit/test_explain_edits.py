"""The catalogue holds the edits that real fixes are made of, and a patch keeps the file as it was written."""

import math
import subprocess
import sys
from contextlib import suppress
from types import ModuleType
from unittest.mock import Mock

import pytest

from harness.execution.build.builder import Builder
from harness.execution.build.drafts import QUICK
from harness.explain.edits import FIXES, GUESSES, Source, edits_of
from harness.explain.edits.combined import debug_prints, repeated
from harness.explain.fixing.light_drafts import LightDrafts
from harness.explain.fixing.patches import patch_of
from harness.explain.fixing.shared_build import build_shared
from harness.explain.fixing.weaving import switch_word, weave_python
from harness.files import encode, tidy

AROUND = {
    "c": "int a[100], n;\nint main() {\nint i, j, s = 0;\nBODY\n}\n",
    "cpp": "#define fi first\n#define se second\nusing vi = vector<int>;\n"
    "#define rep(i, n) for (int i = 0; i < n; i++)\nset<int> seen;\nint n, a[9];\nint main() {\nBODY\n}\n",
    "java": "class A { static int n; static int[] a; void f(int i, int j) {\nBODY\n} }\n",
    "python": "n = int(input())\na = [0] * n\nBODY\n",
}
REAL_FIXES = [
    ("c", "if (a[j] <= a[i]) s++;", "if (a[j] < a[i]) s++;"),
    ("c", "s = a[i] * 2;", "s = a[j] * 2;"),
    ("c", "s = n + 1 / 2;", "s = (n + 1) / 2;"),
    ("c", "if (s = 1) j++;", "if (s == 1) j++;"),
    ("c", "s = n-2;", "s = n-(-2);"),
    ("c", 'int t = 0; printf("%d %d", a[t], t);', 'long long t = 0; printf("%d %lld", a[t], t);'),
    ("c", "char b[100];", "char b[1010];"),
    ("c", "int t; t++;", "int t = 0; t++;"),
    ("cpp", "rep(i, n) a[i] = min(a[i], n);", "rep(i, n) a[i] = max(a[i], n);"),
    ("cpp", "rep(i, n) { a[n]++; }", "rep(i, n) { a[i]++; }"),
    ("cpp", "while (n--) { seen.insert(n); }", "while (n--) { seen.clear(); seen.insert(n); }"),
    ("cpp", "if (n > 9) n /= 2;", "while (n > 9) n /= 2;"),
    ("cpp", "cout << (1 << n);", "cout << (1LL << n);"),
    ("java", "long t = i * j;", "long t = 1L * i * j;"),
    ("java", "a[i] += n;", "n += a[i];"),
    ("java", "n = a[i];", "n = a[i - 1];"),
    ("java", "if (i > 0 && j > 0) n++;", "if (i > 0 || j > 0) n++;"),
    ("python", "for i in range(n):\n    a[i] = 1\n    print(a)", "for i in range(n):\n    a[i] = 1\nprint(a)"),
    ("python", "for i in range(n): print(i)", "for i in range(n + 1): print(i)"),
    ("python", "if n:\n    print(n)", "if n:\n    pass"),
    ("python", "best = 10**9", "best = 10**18"),
    ("python", "print('Yes')", "print('YES')"),
    ("python", "print('Yes' if n else 'No')", "print('YES' if n else 'NO')"),
    ("python", "print(n)\nprint(a)\nprint(-n)", "\n\nprint(-n)"),
    ("python", "for i in range(n): print(i)", "for i in range(1, n + 1): print(i)"),
    ("python", "m = 0\nm = max(m, n)", "m = -10**18\nm = max(m, n)"),
    ("python", "m = 3\nprint(m * m // 2)", "m = 3\nprint(n * n // 2)"),
    ("python", "print(n // 3)", "print((n + 2) // 3)"),
    ("python", "mod = 998344353", "mod = 998244353"),
    ("c", "for (i = 0; i < n; i++) s++;", "for (i = 1; i <= n; i++) s++;"),
    ("c", 'scanf("%d", a[i]);', 'scanf("%d", &a[i]);'),
    ("c", "s += n; s %= 1000000007;", "s = (s + n) % 1000000007; s %= 1000000007;"),
    ("java", "int t = in.nextInt();", "long t = in.nextLong();"),
    ("c", "for (i = 0; i < n; i++) s++;", "for (i = n - 1; i >= 0; i--) s++;"),
    ("c", "if (n) s++; j++;", "if (n) { s++; j++; }"),
    ("c", "if (n); s++;", "if (n) s++;"),
    ("c", 'printf("%d %d\\n", s, j);', 'printf("%d\\n", s);'),
    ("c", 'puts("0");', 'puts("1");'),
    ("python", "print(n)", "a.sort()\nprint(n)"),
    ("cpp", "vi v; cin >> v; f(v);", "vi v; cin >> v; std::sort(v.begin(), v.end()); f(v);"),
    ("cpp", "vi v;", "vector<long long> v;"),
    ("cpp", "f(p.fi < q.fi);", "f(p.se < q.se);"),
    ("cpp", "n = accumulate(all(a), 0);", "n = accumulate(all(a), 0LL);"),
    ("cpp", "seen.erase(n);", "seen.erase(seen.find(n));"),
    ("cpp", "for (auto [u, w] : g) a[u]++;", "for (auto [u, w] : g) a[w]++;"),
    ("cpp", "vi v; for (auto x : v) a[n]++;", "vi v; for (auto x : v) a[x]++;"),
    ("cpp", "n %= MOD; cout << n + 1;", "n %= MOD; cout << (n + 1) % MOD;"),
    ("c", "if (s) j++;", "if (s && i < n) j++;"),
    ("c", "s = a[i];", "if (a[i] > 0) s = a[i];"),
    ("c", "while (i <= n) i++;", "while (i * i <= n) i++;"),
    ("c", "s++;", "s += n;"),
]


@pytest.mark.parametrize(("language", "wrong", "right"), REAL_FIXES)
def test_the_catalogue_has_a_real_fix(language, wrong, right):
    source = Source(AROUND[language].replace("BODY", wrong), language)
    source.words = ["YES", "NO"]
    edits = edits_of(source, FIXES + GUESSES)
    edits += repeated(source, edits) + debug_prints(source, edits)
    assert AROUND[language].replace("BODY", right) in map(source.edited, edits)


def test_each_python_edit_runs_behind_its_switch_as_it_does_alone(monkeypatch, capsys):
    text = "@staticmethod\ndef f(x): return x + 1\nn = 2; m = 3\nif n < 3:\n    m = f(n)\nif m: n += m\nprint(n, m)\n"
    source = Source(text, "python")
    woven = weave_python(source, edits_of(source, FIXES))
    monkeypatch.setitem(sys.modules, "_signal", Mock())  # The timer is not for pytest's process.
    monkeypatch.setitem(sys.modules, "oj_parts", ModuleType("oj_parts"))

    def printed(program):
        with suppress(Exception, SystemExit):
            exec(program, {})
        return capsys.readouterr().out

    program, outputs = compile(woven.text, "woven", "exec"), set()
    for number, edit in enumerate(woven.edits, 1):
        if "while" not in source.edited(edit):
            monkeypatch.setenv("HARNESS_SEED", str(switch_word(number, 1)))
            outputs.add(alone := printed(source.edited(edit)))
            assert printed(program) == alone, source.edited(edit)
    assert len(outputs) > 10


CONTEST_CPP = """#include <bits/stdc++.h>
using namespace std;
#define all(x) x.begin(), x.end()
#define rep(i, n) for (int i = 0; i < n; i++)
int main() {
    vector<int> a(3);
    int lo = *min_element(all(a)) - a.size(), hi = 9;
    rep(i, 3) { int x = a[i]; lo += x; }
    return lo < hi;
}
"""


@pytest.mark.needs("g++")
def test_an_edit_that_does_not_compile_takes_no_other_with_it(tmp_path):
    (tmp_path / "mine.cpp").write_text(CONTEST_CPP)
    drafts, source = LightDrafts(Builder(None).build(tmp_path / "mine.cpp"), (), None), Source(CONTEST_CPP, "cpp")
    assert drafts.draft(CONTEST_CPP).program
    edits = [edit for edit in edits_of(source, FIXES) if edit.rarity < 2 or edit.line == 7]
    built = [source.edited(edit) for edit in build_shared(drafts, source, edits, QUICK, "mine.cpp", math.inf).edits]
    assert len(built) < len(edits) and CONTEST_CPP.replace("lo < hi", "lo <= hi") in built


def test_comments_and_what_is_out_of_scope_are_left_alone():
    source = Source("int f() { int hidden; }\nint main() { int a, b; /* a < 1 \udcb0 */ return a; }\n", "c")
    edited = [source.edited(edit).split("\n")[1] for edit in edits_of(source, FIXES)]
    assert any("return b;" in line for line in edited)
    assert all("hidden" not in line and "/* a < 1 \udcb0 */" in line for line in edited)


@pytest.mark.needs("patch")
@pytest.mark.parametrize("name", ["mine.py", "my é.py"])
@pytest.mark.parametrize(
    "written",
    [
        lambda text: text.encode(),
        lambda text: text.rstrip().encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", "\r\n").encode("gbk"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    ],
)
def test_the_copy_and_the_diff_keep_the_encoding_and_the_line_ends(tmp_path, name, written):
    before, after = "# 答案\nx = 1\nprint(x)\n", "# 答案\nx = 1\nx += 1\nprint(-x)\n"
    path = tmp_path / name
    path.write_bytes(written(before))
    patch = patch_of(path, written(before), tidy(written(before), name), tidy(written(after), name))
    assert patch.mended == written(after)
    subprocess.run(["patch", "--batch"], input=encode(patch.diff), cwd=tmp_path, check=True)
    assert path.read_bytes() == written(after)
