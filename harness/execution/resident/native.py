"""C and C++: the objects of the judge's build, linked once more with `shims/resident.c`.

The judge's program has no trace of the shim. A dormant one would move its globals and its heap, and so could change
what an index out of bounds does in the very run that confirms a finding.
"""

import re
from dataclasses import replace
from pathlib import Path

from harness.execution.build.caching.cache import BuildCache
from harness.execution.build.linking import replaced
from harness.execution.program import Program, fill
from harness.execution.resident.ways import FORK, IN_PLACE, SHIMS, Shimmed, cached_build

SHIM = SHIMS / "resident.c"
WRAPPING = "-Wl,--wrap=main,--wrap=_exit,--wrap=_Exit"
# Calls whose effect is kept by the kernel, where putting memory back does not undo it.
LASTING_CALLS = re.compile(
    rb"(pthread_create|thrd_create|_M_start_thread|GOMP_parallel|__kmpc_fork_call)"
    rb"|(?<![A-Za-z0-9])(v?fork|clone|system|popen|posix_spawnp?|signal|sigaction|alarm|setitimer|timer_create"
    rb"|chdir|mprotect|getrusage)\0"
)


def shimmed(program: Program, cache: BuildCache) -> Shimmed:
    compiling = [program.link[0], "-O2", "-fPIE", "-fno-stack-protector", "-c", "-o", "{build}/shim.o", "-x", "c"]
    shim = cached_build(cache, [*compiling, str(SHIM)], [SHIM], program.access) / "shim.o"
    objects = [*map(Path, program.objects), shim]
    values = {name: value for name, value in program.values if name != "build"}
    link = replaced(fill(program.link, values), "{objects}", list(map(str, objects)))
    folder = cached_build(cache, [*link, WRAPPING], objects, program.access)
    linked = replace(
        program,
        # Or each case would look up the same symbols again.
        environment=(*program.environment, ("LD_BIND_NOW", "1")),
        access=program.access.reading(folder)._replace(sees_itself=True),
    )
    ways = {
        IN_PLACE: replace(linked, template=(str(folder / "program"),)),
        FORK: replace(linked, template=(str(folder / "program"), "fork")),
    }
    if reason := _needs_own_process(program):
        del ways[IN_PLACE]
    return Shimmed(ways, reason)


def _needs_own_process(program: Program) -> str:
    if program.variant not in ("judge", "generator") or any(word.startswith("-fsanitize=a") for word in program.link):
        return f"its {program.variant} build watches its memory"
    for path in map(Path, program.objects):
        if path.name.startswith("own-") and (call := LASTING_CALLS.search(path.read_bytes())):
            return "it starts threads" if call[1] else f"it calls {call[2].decode()}"
    return ""
