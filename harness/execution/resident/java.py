"""Java: the same JVM and options, with `shims/Resident.java` as the class to start."""

from dataclasses import replace
from pathlib import Path

from harness.execution.build.caching.cache import BuildCache
from harness.execution.program import Program
from harness.execution.resident.ways import IN_PLACE, SHIMS, NotResident, Shimmed, cached_build

CLASS_TO_START = ("-cp", "{build}", "{main}")
SHIM = SHIMS / "Resident.java"


def shimmed(program: Program, cache: BuildCache) -> Shimmed:
    for path in Path(dict(program.values)["build"]).rglob("*.class"):
        if b"addShutdownHook" in path.read_bytes():
            raise NotResident("it adds a shutdown hook, which runs only as the JVM ends")
    compiler = Path(program.template[0]).resolve().with_name("javac")  # one whose classes this JVM can load
    options = ["-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-Xmx1g", "-proc:none", "-XDstringConcat=inline"]
    folder = cached_build(cache, [str(compiler), *options, "-d", "{build}", str(SHIM)], [SHIM], program.access)
    # The optimising compiler would spend more on each case's classes than it could save before they are dropped.
    starting = ("-XX:TieredStopAtLevel=1", "-cp", str(folder), "ojharness.Resident", "{build}", "{main}")
    template = (*program.template[: -len(CLASS_TO_START)], *starting)
    return Shimmed({IN_PLACE: replace(program, template=template, access=program.access.reading(folder))})
