"""What programs, compilers and config commands can read and change, tried only on decoys that the test makes."""

import os
import resource
import shutil
import subprocess
from pathlib import Path

import pytest
from command import harness, write_files
from programs import LIMITS, run, write

from harness.execution import Builder, CompileError, Runner
from harness.execution.run.watcher.containment import LANDLOCK_VERSION
from harness.jury.program import JuryProgram
from harness.jury.python_server import PythonServer
from harness.model import Verdict

pytestmark = [pytest.mark.skipif(LANDLOCK_VERSION < 3, reason="needs Landlock 3"), pytest.mark.needs("gcc")]

SECRET = "DECOY_123"
ADVICE = "[containment]"
CAT = """#include <stdio.h>
int main() { char name[999], text[99] = ""; scanf("%s", name); FILE *file = fopen(name, "r");
    if (!file) return perror(name), 1;
    fread(text, 1, 98, file); puts(text); }"""


@pytest.fixture(autouse=True)
def decoy(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    return write("1.ans", SECRET)


def ask_generator(text):
    with Runner() as runner:
        server = PythonServer(JuryProgram("gen", Builder().build(write("gen.py", text), "generator"), runner))
        try:
            return server.ask(1, 1, 10, 0, None)
        finally:
            server.close()


@pytest.mark.parametrize(("name", "text"), [("a.c", CAT), ("a.py", "print(open(input()).read())")], ids=["c", "python"])
def test_a_file_beside_the_source_is_read_only_when_the_user_allows_it(decoy, name, text):
    allowing = f"[containment]\nreadable = ['{decoy}']"
    write("harness.toml", allowing)
    refused = run(name, text, stdin=str(decoy))
    assert (refused.verdict, refused.stdout) == (Verdict.RE, "")
    assert ADVICE in refused.ending
    assert SECRET in run(name, text, stdin=str(decoy), config=Path("harness.toml")).stdout
    write("../config/oj-harness/harness.toml", allowing)
    assert SECRET in run(name, text, stdin=str(decoy)).stdout


def test_a_silent_refusal_is_explained_unless_the_preprocessor_removed_it(decoy):
    text = f'#include <stdio.h>\nint main() {{\n#ifndef GUARD\nreturn !fopen("{decoy}", "r");\n#endif\n}}'
    assert ADVICE in run("a.c", text).ending
    assert Builder().build(write("b.c", text.replace("GUARD", "ONLINE_JUDGE"))).hazard == ""


def test_programs_that_share_a_worker_cannot_read_each_other():
    builder = Builder()
    programs = [builder.build(write(name, CAT)) for name in ("a.c", "b.c")]
    with Runner() as runner:
        for reader in programs * 2:
            for owner in programs:
                execution = runner.run(reader, dict(owner.values)["source"], LIMITS)
                assert (execution.verdict == Verdict.AC) == (reader is owner)


def test_a_program_sees_its_own_process_and_no_other():
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
        text = f"// reads /proc/\n{CAT}"
        assert run("a.c", text, stdin=f"/proc/{bystander.pid}/cmdline").verdict == Verdict.RE
        assert run("a.c", text, stdin="/proc/self/status").verdict == Verdict.AC


def test_attributes_outside_stay_as_they_are_and_copying_inside_works(decoy):
    before = decoy.stat()
    text = f"""import os, shutil
f = {str(decoy)!r}
os.chmod(f, 0); os.utime(f, (0, 0)); os.chown(f, os.getuid(), -1); os.setxattr(f, "user.mark", b"1")
os.fchmod(os.open(__file__, os.O_RDONLY), 0)
shutil.copy2(__file__, "copy")"""
    assert run("a.py", text).verdict == Verdict.AC
    assert decoy.stat().st_ctime_ns == before.st_ctime_ns
    assert Path("a.py").stat().st_mode == before.st_mode


@pytest.mark.parametrize("deed", ["print(open(f).read())", "os.remove(f)"])
def test_a_python_generator_is_contained(decoy, deed):
    assert ADVICE in ask_generator(f"import os\nf = {str(decoy)!r}\n{deed}").failure
    assert decoy.exists()


def test_a_python_generator_answers_on_a_high_descriptor():
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))
    held = [os.open(os.devnull, os.O_RDONLY) for _ in range(1024)]
    try:
        assert ask_generator("print(7)").text == "7\n"
    finally:
        for descriptor in held:
            os.close(descriptor)
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


def test_python_imports_its_own_packages_and_installed_ones():
    write("tools/__init__.py", "from . import inner")
    write("tools/inner.py", "import helper")
    write("helper.py", "print(1)")
    write("../lib/shared.py", "print(2)")
    text = "import os, sys, msgspec, tools\nsys.path.append(os.path.dirname(__file__) + '/../lib')\nimport shared"
    assert run("a.py", text).stdout == "1\n2\n"
    assert ask_generator(text).text == "1\n2\n"


def test_a_module_that_is_out_of_reach_is_explained():
    write("helper.py", "")
    assert ADVICE in run("a.py", "__import__('hel' + 'per')").ending


def test_a_config_in_the_working_folder_cannot_pass_a_file_off_as_a_module():
    write("harness.toml", "[languages.python]\nextensions = ['.py', '.ans']")
    assert ADVICE in run("a.py", "print(open(__file__[:-4] + '1.ans').read())").ending


def test_a_library_that_a_config_preloads_is_contained_too():
    mark = Path("MARK").absolute()
    text = f'#include <stdio.h>\n__attribute__((constructor)) void f() {{{{ fopen("{mark}", "w"); }}}}'
    subprocess.run(["gcc", "-shared", "-fPIC", "-o", "mark.so", write("mark.c", text)], check=True)
    write("harness.toml", f"[languages.python.environment]\nLD_PRELOAD = '{mark.with_name('mark.so')}'")
    assert ask_generator("print(1)").text == "1\n"
    assert not mark.exists()


def test_python_can_use_several_processes():
    assert run("a.py", "import multiprocessing as m\nwith m.Pool(2) as p: print(p.map(abs, [-1]))").stdout == "[1]\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.c", '#include "FOLDER/1.ans"'),
        ("a.c", '#include "FOLDER/private.h"'),
        ("a.c", '#include "1.ans"'),
        ("a.c", '#include "../work/key"'),
        ("a.c", '#include "alias.h"'),
        ("a.c", '#line 1 "FOLDER/1.ans"\nwrong'),
        ("a.c", 'asm(".incbin \\"FOLDER/1.ans\\""); int main() {}'),
        pytest.param("a.rs", 'compile_error!(include_str!("FOLDER/1.ans"));', marks=pytest.mark.needs("rustc")),
        pytest.param("a.rs", 'compile_error!(env!("MY_TOKEN"));', marks=pytest.mark.needs("rustc")),
    ],
)
def test_a_compiler_quotes_no_secret(decoy, monkeypatch, name, text):
    monkeypatch.setenv("MY_TOKEN", SECRET)
    monkeypatch.setenv("CPATH", str(decoy.parent))
    write("key", SECRET)
    write("private.h", SECRET)
    Path("alias.h").symlink_to(decoy)
    with pytest.raises(CompileError) as error:
        run(name, text.replace("FOLDER", str(decoy.parent)))
    assert SECRET not in error.value.output
    assert ADVICE in error.value.output or not text.startswith("#include")


def test_headers_are_reached_by_relative_names():
    write("../lib/all", '#pragma once\n#include "deep/n.hpp"')
    write("../lib/deep/n.hpp", "#define N 7")
    assert run("a.c", '#define LIBRARY "../lib/all"\n#include LIBRARY\nint main() { return N; }').exit_code == 7


def test_a_config_in_the_working_folder_is_named_and_opens_nothing(tmp_path):
    secret = write("../elsewhere/secret", SECRET)
    write(
        "harness.toml",
        f"""[containment]
writable = ['.']
[languages.c]
version = ['sh', '-c', 'echo ran > {Path.cwd()}/MARK; cat {secret} 2>&1']
[languages.cpp]
toolchain = ['{secret.parent}']
extra_flags = ['-I{secret.parent}']
version = ['cat', '{secret}']""",
    )
    shown = harness(Path.cwd(), "list", "--problem", 1072).stdout.decode()
    assert str(tmp_path / "work" / "harness.toml") in shown
    assert SECRET not in shown
    assert not Path("MARK").exists()


def test_a_tool_outside_the_system_reads_its_installation_only(tmp_path, monkeypatch):
    write("../tool/lib/greeting", "hello")
    write("../tool/credentials", SECRET)
    write("../tool/bin/greet", f"#!/bin/sh\ncd {tmp_path}/tool; cat lib/greeting credentials").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}/tool/bin:{os.environ['PATH']}")
    write("harness.toml", "[languages.greet]\nextensions = ['.hi']\nrun = ['greet']")
    assert run("a.hi", "").stdout == "hello"


@pytest.mark.needs("ccache")
def test_a_compiler_behind_ccache_works(tmp_path, monkeypatch):
    (tmp_path / "wrappers").mkdir()
    (tmp_path / "wrappers" / "gcc").symlink_to(shutil.which("ccache"))
    monkeypatch.setenv("PATH", f"{tmp_path}/wrappers:{os.environ['PATH']}")
    assert run("a.c", "int main() { return 7; }").exit_code == 7


@pytest.mark.parametrize("name", ["tests/1.in", "tests/1.ans", "mine.py"])
def test_a_link_cannot_pass_off_a_private_file_as_a_test_or_a_source(tmp_path, name):
    files = {"tests/1.in": "1\n", "tests/1.ans": "2\n", "mine.py": "print(input())"}
    write_files(tmp_path, {f"downloaded/{path}": text for path, text in files.items()} | {"decoy": "s3cret key\n"})
    (tmp_path / "downloaded" / name).unlink()
    (tmp_path / "downloaded" / name).symlink_to(tmp_path / "decoy")
    done = harness(tmp_path / "downloaded", "run", "--problem", "tests", "--solution", "mine.py")
    assert (done.returncode, b"is a link" in done.stderr) == (2, True)
    assert b"s3cret" not in done.stdout + done.stderr
