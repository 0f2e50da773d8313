import os
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from harness.execution import Builder, CompileError, MissingCompiler, Runner
from harness.execution.build.caching import cache, precompiled
from harness.model import HarnessError, Limits

pytestmark = pytest.mark.needs("gcc")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HARNESS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    write("a.c", "#ifndef N\n#define N 1\n#endif\nint main() { return N; }")


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)
    return Path(name)


def exit_code(name="a.c", **options):
    return subprocess.call(Builder().build(Path(name), **options).command(Limits(1, 64)))


@pytest.fixture
def wrap_gcc(monkeypatch):
    real = shutil.which("gcc")
    monkeypatch.setenv("PATH", f"{Path('bin').absolute()}:{os.environ['PATH']}")
    log = write("calls", "").absolute()
    write("config/oj-harness/harness.toml", f"[containment]\nwritable = ['{log}']")
    return lambda flags="": write("bin/gcc", f'#!/bin/sh\necho >> "{log}"\nexec {real} {flags} "$@"').chmod(0o755)


def test_a_hit_starts_no_compiler_and_a_new_compiler_is_a_miss(wrap_gcc):
    wrap_gcc()
    assert [exit_code(), exit_code()] == [1, 1]
    assert Path("calls").read_text() == "\n\n"
    wrap_gcc("-DN=2")
    assert exit_code() == 2


def test_a_change_of_source_or_of_a_nested_header_is_noticed():
    write("lib/outer.h", '#include "inner.h"')
    write("lib/inner.h", "#define N 2")
    assert exit_code() == 1
    write("a.c", '#include "lib/outer.h"\nint main() { return N; }')
    assert exit_code() == 2
    write("lib/inner.h", "#define N 3")
    assert exit_code() == 3


def test_a_header_beside_the_source_wins_over_the_systems_of_that_name():
    write("a.c", '#include "search.h"\nint main() { return N; }')
    for number in (2, 3):
        write("search.h", f"#define N {number}")
        assert exit_code() == number


def test_a_header_that_flags_lead_to_is_noticed():
    write("harness.toml", f"[languages.c]\nextra_flags = ['-I{Path('lib').absolute()}']")
    write("a.c", "#include <mine.h>\nint main() { return N; }")
    for number in (2, 3):
        write("lib/mine.h", f"#define N {number}")
        assert exit_code() == number


def test_the_working_folders_config_wins_over_the_users():
    write("config/oj-harness/harness.toml", "[languages.c]\nextra_flags = ['-DN=2']")
    assert exit_code() == 2
    write("harness.toml", "[languages.c]\nextra_flags = ['-DN=3']")
    assert exit_code() == 3


def test_extra_sources_are_linked():
    write("a.c", "int f(void);\nint main() { return f(); }")
    assert exit_code(extra_sources=[write("b.c", "int f(void) { return 7; }")]) == 7


def test_builds_that_race_share_one_entry():
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(exit_code, ["a.c"] * 3)) == [1, 1, 1]
    assert len(list(Path("cache").glob("builds/*/program"))) == 1


def zero(path):
    path.write_bytes(bytes(path.stat().st_size))


DAMAGE = {
    "cut short": lambda entry: (entry / "program").write_bytes(b"cut short"),
    "same size": lambda entry: zero(entry / "program"),
    "not executable": lambda entry: (entry / "program").chmod(0o644),
    "no program": lambda entry: (entry / "program").unlink(),
    "bad manifest": lambda entry: (entry / cache.MANIFEST).write_text('{"description": "", "read": {}}'),
    "no folder": lambda entry: (shutil.rmtree(entry), entry.touch()),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_entry_is_built_again(damage):
    with Runner() as runner:
        for _ in range(2):
            assert runner.run(Builder().build(Path("a.c")), "", Limits(5, 64)).exit_code == 1
            DAMAGE[damage](next(Path("cache").glob("builds/*/program")).parent)


@pytest.mark.parametrize("user", ["a.c", "b.c"])
def test_a_header_that_only_the_compiler_can_find_is_noticed(monkeypatch, user):
    monkeypatch.setenv("C_INCLUDE_PATH", str(Path("my $lib #1").absolute()))
    write("a.c", "int f(void);\nint main() { return f(); }")
    write("b.c", "")
    with Path(user).open("a") as file:
        file.write("\n#define NAMED(x) <x.h>\n#include NAMED(mine)\nint f(void) { return N; }")
    for number in (2, 3):
        os.utime(write("my $lib #1/mine.h", f"#define N {number}"), (0, 0))
        assert exit_code(extra_sources=[Path("b.c")]) == number


def test_the_same_text_beside_another_header_is_another_program():
    for number in (2, 3):
        write(f"{number}/n.h", f"#define N {number}")
    assert [exit_code(write(f"{n}/a.c", '#include "n.h"\nint main() { return N; }')) for n in (2, 3)] == [2, 3]


@pytest.mark.needs("rustc")
def test_a_file_that_rust_includes_is_noticed():
    write("config/oj-harness/harness.toml", "[containment]\nreadable = ['../../n.rs']")
    write("a.rs", f'fn main() {{ std::process::exit(include!("{Path("n.rs").absolute()}")) }}')
    for number in (2, 3):
        write("n.rs", str(number))
        assert exit_code("a.rs") == number


def test_a_language_has_a_time_factor():
    write("harness.toml", "[languages.python]\ntime_factor = 2.5")
    assert [Builder().build(path).time_factor for path in (write("a.py", ""), Path("a.c"))] == [2.5, 1]


def test_a_cache_that_cannot_be_made_gives_way_to_a_temporary_one():
    write("cache", "a file in the way")
    assert exit_code() == 1


def test_old_builds_are_dropped_from_a_full_cache(monkeypatch):
    old = Path(Builder().build(Path("a.c")).command(Limits(1, 64))[0])
    os.utime(old.parent, (0, time.time() - 2 * cache.IN_USE_SECONDS))
    monkeypatch.setattr(cache, "CAPACITY_BYTES", old.stat().st_size * 1.5)
    monkeypatch.setattr(cache, "PRUNING_INTERVAL_SECONDS", -1)
    assert exit_code(write("b.c", "int main() { return 2; }")) == 2
    assert not old.exists()


@pytest.mark.needs("g++")
def test_a_header_that_is_often_needed_is_precompiled_and_then_used(monkeypatch):
    monkeypatch.setattr(precompiled, "WORTHWHILE_USES", 2)
    write(
        "harness.toml",
        "[languages.cpp]\nprecompile = 'climits'\nextra_flags = ['-H', '-Werror=invalid-pch']\nrecipes = []",
    )
    for number in (1, 2):
        assert (
            exit_code(write("a.cpp", f"#include <climits>\nint main() {{ return CHAR_BIT + {number}; }}")) == 8 + number
        )
        assert len(list(Path("cache").glob("builds/*/climits.gch"))) == number - 1
    with pytest.raises(CompileError, match=r"! .*climits\.gch"):
        exit_code(write("a.cpp", "#include <climits>\n#error see which headers were read"))
    zero(next(Path("cache").glob("builds/*/climits.gch")))
    assert exit_code(write("a.cpp", "#include <climits>\nint main() { return CHAR_BIT; }")) == 8


@pytest.mark.needs("g++")
def test_precompiling_can_wait_until_the_build_has_been_used(monkeypatch):
    monkeypatch.setattr(precompiled, "WORTHWHILE_USES", 1)
    write("harness.toml", "[languages.cpp]\nprecompile = 'climits'")
    builder = Builder()
    with builder.postponing_headers() as jobs:
        builder.build(write("a.cpp", "#include <climits>\nint main() {}"))
    assert not list(Path("cache").glob("builds/*/climits.gch"))
    jobs[0]()
    assert list(Path("cache").glob("builds/*/climits.gch"))


def test_a_user_can_add_a_language():
    write("harness.toml", "[languages.shell]\nextensions = ['.sh']\nrun = ['sh', '{source}']")
    assert exit_code(write("a.SH", "exit 4")) == 4
    assert Builder().language_of(Path("notes.txt")) is None


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("[languages.c]\nflag = []", "languages.c: .*unknown field `flag`"),
        ("[languages.c]\nflags = '-O2'", "languages.c.flags: Expected `array`"),
        ("[languages.go]\nextensions = ['.go']", "languages.go: .*`run`"),
        ("[languages.go]\nextensions = ['go']\nrun = ['go']", r"languages.go.extensions\[0\]"),
        ("[languages.c]\nrecipes = ['nope']", "languages.c.recipes: .*nope"),
        ("[recipes.mine]\nwhen = '('", "recipes.mine.when"),
        ("[containment]\nreadable = '/'", "containment: Expected `array`"),
        ("[languages.c]\ntime_factor = 0", "languages.c.time_factor"),
        ("[language.c]", "language: expected"),
        ("[languages.c", "harness.toml: .*"),
    ],
)
def test_a_mistake_in_the_config_is_reported_with_its_key(config, message):
    with pytest.raises(HarnessError, match=message):
        Builder(write("harness.toml", config))


def test_with_no_compiler_the_message_says_what_to_install_and_python_still_works(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(MissingCompiler, match="apt install gcc"):
        exit_code()
    assert exit_code(write("a.py", "exit(5)")) == 5
    assert [status.name for status in Builder().survey() if status.works] == ["python"]


def test_a_broken_compiler_blames_no_source(wrap_gcc):
    write("bin/gcc", "#!/bin/sh\necho no toolchain; exit 1").chmod(0o755)
    with pytest.raises(MissingCompiler, match="no toolchain"):
        exit_code()


def test_a_huge_or_missing_source_is_refused():
    with pytest.raises(HarnessError, match="cannot read"):
        exit_code("missing.c")
    os.truncate("a.c", 17 << 20)
    with pytest.raises(HarnessError, match="larger than the limit of 16 MB"):
        exit_code()


@pytest.mark.needs("gcc")
def test_a_special_build_has_the_text_that_was_judged(tmp_path):
    source, builder = tmp_path / "saved_again.c", Builder()
    source.write_text("int main(void) { return 7; }")
    builder.build(source)
    source.write_text("int main(void) { return 8; }")
    with Runner() as runner:
        assert runner.run(builder.build(source, "unoptimized"), "", Limits(5, 256)).exit_code == 7
