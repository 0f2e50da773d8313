"""What the builder keeps so as not to compile twice: errors, objects and the precompiled header."""

from pathlib import Path

import pytest
from programs import write

from harness.execution import Builder, CompileError
from harness.execution.build import linking, toolchain

pytestmark = pytest.mark.needs("gcc", "g++")


@pytest.fixture(autouse=True)
def compiles(tmp_path, monkeypatch):
    """The commands of each run of a compiler."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HARNESS_CACHE", str(tmp_path / "cache"))
    calls, real = [], toolchain.run_compiler
    monkeypatch.setattr(toolchain, "run_compiler", lambda *given: calls.append(given[0]) or real(*given))
    return calls


def error_of(source, config=None):
    with pytest.raises(CompileError) as caught:
        Builder(config).build(source)
    return caught.value.output


def test_an_error_is_remembered_until_its_header_is_mended(compiles):
    write("mine.h", "int broken = ;")
    source = write("a.c", '#include "mine.h"\nint main() {}')
    first = error_of(source)
    compiles.clear()
    write("unrelated.txt", "")
    assert (error_of(source), compiles) == (first, [])
    write("mine.h", "int mended;")
    Builder().build(source)


@pytest.mark.parametrize(
    "before, text",
    [
        ("", "#include NAMED(new.h)"),
        ("", "#if !__has_include(NAMED(new.h))\n#error missing\n#endif"),
        ("int broken = ;", "#include NAMED(new.h)"),
    ],
)
def test_a_header_that_is_installed_or_mended_elsewhere_is_noticed(tmp_path, before, text):
    # Named through a macro, so that only the compiler can tell which file it is.
    folder = write("system/old.h", "").parent
    if before:
        write("system/new.h", before)
    config = write("harness.toml", f"[languages.c]\nextra_flags = ['-I{folder}']")
    source = write("work/a.c", f"#define NAMED(name) <name>\n{text}\nint main() {{}}")
    error_of(source, config)
    write("system/new.h", "int fine;")
    Builder(config).build(source)


def test_two_steps_make_the_same_program_as_one(tmp_path, monkeypatch):
    source, contents = write("a.c", "int a[9]; int main() { return a[3]; }"), []
    for cache in ("two", "one"):
        monkeypatch.setenv("HARNESS_CACHE", str(tmp_path / cache))
        program = Builder().build(source)
        assert bool(program.objects) == (cache == "two" and linking.can_split(["gcc", linking.PROGRAM, "{sources}"]))
        contents.append(Path(dict(program.values)["build"], "program").read_bytes())
        monkeypatch.setattr(linking, "can_split", lambda command: False)
    assert contents[0] == contents[1]
