"""Java: the same JVM and options, with `shims/Resident.java` as the class to start."""

import re
from dataclasses import replace
from pathlib import Path

from harness.execution.build.cache import BuildCache
from harness.execution.program import Program
from harness.execution.resident.ways import IN_PLACE, SHIMS, NotResident, Shimmed, cached_build

CLASS_TO_START = ("-cp", "{build}", "{main}")
SHIM = SHIMS / "Resident.java"
# Names in a class file that mean an end, or a lasting effect, that the shim cannot take over.
LASTING_CALLS = re.compile(rb"\x01\x00.(addShutdownHook|halt)[\x01-\x14]", re.DOTALL)


def shimmed(program: Program, cache: BuildCache) -> Shimmed:
    for path in Path(dict(program.values)["build"]).rglob("*.class"):
        content = path.read_bytes()
        if b"java/lang/Runtime" in content and (call := LASTING_CALLS.search(content)):
            raise NotResident(f"it calls {call[1].decode()}")
    compiler = Path(program.template[0]).resolve().with_name("javac")  # one whose classes this JVM can load
    options = ["-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-Xmx1g", "-proc:none", "-XDstringConcat=inline"]
    folder = cached_build(cache, [str(compiler), *options, "-d", "{build}", str(SHIM)], [SHIM], program.access)
    # The optimising compiler would spend more on each case's classes than it could save before they are dropped.
    starting = ("-XX:TieredStopAtLevel=1", "-cp", str(folder), "ojharness.Resident", "{build}", "{main}")
    template = (*program.template[: -len(CLASS_TO_START)], *starting)
    return Shimmed({IN_PLACE: replace(program, template=template, access=program.access.reading(folder))})
