"""Works out the Access of a language's tools, and of each program.

A config that was merely found in the working folder may name any command, but no path in it is opened to that command.
"""

import os
import re
import sys
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from harness.execution.access import ADVICE, Access
from harness.execution.build.languages import Catalogue, Language
from harness.execution.build.reach import own_sources
from harness.execution.build.reach.python_packages import own_packages
from harness.execution.build.source_text import without_comments
from harness.execution.build.toolchain import SUPPORT, expanded, named_paths
from harness.execution.run.watcher.containment import SHARED_MEMORY

INCLUDE_VARIABLES = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH")
LIBRARY_VARIABLES = ("LIBRARY_PATH", "LD_LIBRARY_PATH", "COMPILER_PATH")
# Not the whole installation, which may be ~/.local or hold credentials. Only Go has `pkg`, and it needs its `src`.
INSTALLED = (
    *("bin", "lib", "lib32", "lib64", "libexec", "include", "*-linux-*", "Cellar", "pyvenv.cfg"),
    *("conf", "jre", "release", "pkg", "pkg/../src", "go.env", "VERSION"),
)
SETTINGS_IN_ETC = ("java*", "python*", "pypy*", "mono", "clang*", "fpc*.cfg", "ccache.conf")


class Permissions:
    def __init__(self, catalogue: Catalogue, trusted: Catalogue) -> None:
        self._catalogue = catalogue
        self._trusted = trusted
        self._toolchains: dict[str, list[Path]] = {}

    def of_tools(self, name: str, *work: Path) -> Access:
        """A folder that holds the user's work is no toolchain, though it be an include folder."""
        if name not in self._toolchains:
            self._toolchains[name] = list(dict.fromkeys(self._toolchain(name)))
        private = [folder.resolve() for folder in (Path.cwd(), Path("~").expanduser(), *work)]
        readable = [SUPPORT, *_settings()]
        for path in self._toolchains[name]:
            if not any(folder.is_relative_to(path) for folder in private):
                readable.append(path)
        allowed = self._trusted.containment
        access = Access().reading(*readable, *allowed.readable).writing(*allowed.writable)
        if self._catalogue.languages[name].syntax == "python":
            access = access.reading(*own_packages().readable)._replace(listable=own_packages().listable)
        return access

    def own_files(
        self, name: str, sources: Mapping[Path, str], as_named: bool = False
    ) -> tuple[list[Path], list[Path]]:
        """The files besides `sources` that belong to the program, and the folders that it must list to find them."""
        language = self._catalogue.languages[name]
        if language.syntax == "c":
            searched = [next(iter(sources)).parent, *named_paths(language), *_listed_in(INCLUDE_VARIABLES)]
            return own_sources.headers(sources, searched, as_named), []
        if any("{folder}" in word or "{original}" in word for word in language.compile + language.run):
            trusted = self._trusted.languages.get(name)
            suffixes = trusted.extensions if trusted else [path.suffix.lower() for path in sources]
            return own_sources.modules(sources, suffixes)
        return [], []

    def _toolchain(self, name: str) -> Iterator[Path]:
        paths = [*_listed_in(INCLUDE_VARIABLES + LIBRARY_VARIABLES), *Path("/usr").glob("*-linux-*")]
        languages = [self._catalogue.languages[name]]
        for recipe in languages[0].recipes:
            if other := self._catalogue.recipes[recipe].language:
                languages.append(self._catalogue.languages[other])
        # Every one of that name, since a wrapper such as ccache's starts the next.
        tools = [folder / tool for folder in _listed_in(("PATH",)) for tool in _tools(*languages) if "/" not in tool]
        tools += [home / "bin" / "java" for home in _listed_in(("JAVA_HOME",))]
        if trusted := self._trusted.languages.get(name):
            paths += [*map(expanded, trusted.toolchain), *named_paths(trusted)]
            tools += [expanded(tool).absolute() for tool in _tools(trusted) if "/" in tool]
        if "{python}" in _tools(*languages):
            tools += [Path(sys.executable), Path(sys.base_prefix, "bin", "python3")]
        for tool in tools:
            if os.access(tool, os.X_OK) and tool.is_file():
                paths += [*installation(tool), *installation(tool.resolve())]
        for path in paths:
            if os.access(path, os.F_OK):
                yield path.resolve()


def with_shared_memory(access: Access, texts: list[str]) -> Access:
    """Python's processes talk through semaphores, which the C library keeps in that one folder."""
    if any(re.search(r"multiprocessing|ProcessPool", text) for text in texts):
        return access.writing(SHARED_MEMORY)
    return access


def refused_path(text: str, access: Access, binary: Path) -> str:
    """Advice on a file that the program names and may not open: in C, that fails with no message."""
    for name in re.findall(r"""["'](/[^"'\n\0]{2,200})["']""", without_comments(text))[:20]:
        path = Path(name)
        if not name.strip("/.") or not os.access(path, os.F_OK) or not access.refuses(path):
            continue
        if not binary.is_file() or os.fsencode(name) in binary.read_bytes():  # or the preprocessor removed it
            return f"it names {name}, which it may not open: {ADVICE}"
    return ""


def _tools(*languages: Language) -> set[str]:
    tools = set()
    for language in languages:
        for command in (language.compile, language.run, language.version):
            tools.update(command[:2] if command[:1] == ["ccache"] else command[:1])
    return tools


def installation(tool: Path) -> list[Path]:
    prefix = tool.parent.parent
    if tool.parent.name == "shims":  # of pyenv and its like, which keep every version beside them
        return [prefix]
    if tool.parent.name != "bin" or prefix in (Path("/"), Path("/usr")):
        return [tool]
    return [path for pattern in INSTALLED for path in prefix.glob(pattern)]


def _listed_in(variables: tuple[str, ...]) -> list[Path]:
    entries = [entry for variable in variables for entry in os.environ.get(variable, "").split(os.pathsep)]
    return [Path(entry) for entry in entries if entry.startswith("/")]


@cache
def _settings() -> list[Path]:
    return [path for pattern in SETTINGS_IN_ETC for path in sorted(Path("/etc").glob(pattern))]
