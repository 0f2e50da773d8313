"""One try at compiling, on a copy of the source: the user's folder is never written to."""

import re
import time
from collections.abc import Sequence
from pathlib import Path

from harness.execution.access import Access
from harness.execution.build import linking, toolchain
from harness.execution.build.caching.cache import BuildCache, digest
from harness.execution.build.caching.dependencies import Stamps, read_by
from harness.execution.build.caching.precompiled import precompiled_header
from harness.execution.build.languages import Catalogue, Variant
from harness.execution.build.recipes import Plan, edited
from harness.execution.build.source_text import java_names
from harness.execution.program import fill
from harness.files import decode, encode, read_bytes

Sources = dict[Path, str]
"""The text of each file by its absolute path, the main file first."""


class Compilation:
    def __init__(self, catalogue: Catalogue, plan: Plan, variant: Variant, sources: Sources, folder: Path) -> None:
        self._catalogue = catalogue
        self._plan = plan
        self._variant = variant
        self._language = catalogue.languages[plan.language]
        self._original, self._text = next(iter(sources.items()))
        self.language = plan.language
        self.folder = folder
        self.read: Stamps = {}
        self.messages = ""
        self.objects: list[str] = []
        self.link: list[str] = []
        self._copies = folder / "source"
        self._copies.mkdir()
        names = [self._copy(path, text) for path, text in sources.items()]
        self._files = [file for file, _ in names]
        self.file = self._files[0]
        self.main = next((main for _, main in names if main), "")
        if self._language.syntax == "c":
            self._copy_namesakes_of_system_headers(sources)
        for step in plan.steps:
            if catalogue.recipes[step.recipe].action == "stub":
                for header in step.names:
                    (self._copies / Path(header).name).touch()

    def run(self, cache: BuildCache, access: Access) -> tuple[bool, str]:
        """Whether it built, and the compiler's messages."""
        if not self._language.compile:
            return True, ""
        language, started = self._language, time.time_ns()
        values = toolchain.FIXED_VALUES | {
            "build": str(self.folder),
            "source": f"./{self.file}",  # so that no name is taken for an option
            "original": str(self._original),
            "folder": str(self._original.parent),
            "main": self.main,
        }
        values |= {f"copy{number}": f"./{file}" for number, file in enumerate(self._files)}
        flags = flags_of(self._catalogue, self._plan, self._variant)
        if header := self._header(cache, access):
            include_folder, self.read = header
            flags += ["-I", str(include_folder)]
            access = access.reading(include_folder)
        commands = [fill(each, values) for each in self._commands(self._command(flags))]
        # One for each definition of a language, so that a stranger's config cannot plant results for another.
        own_cache = cache.tool_folder(digest([language, self._catalogue.recipes, self._catalogue.variants]))
        draft = self.folder.parent
        lists = bool(language.dependencies)
        built, messages, listing = toolchain.run_compiler(commands, access, self._copies, draft, own_cache, lists)
        if built and not self.main:
            self.messages = f"{self._original.name}: error: no class has a main method"
            return False, self.messages
        for path in self.folder.rglob("*"):
            if path.is_file() and not path.is_symlink():
                path.chmod(0o755)  # a contained linker cannot
        if language.dependencies:
            listing += b"\n".join(path.read_bytes() for path in self.folder.glob("*.d"))
        self.read |= read_by(listing, started, draft)
        self.messages = messages.replace(f"./{self.file}", printable(self._original.name))
        return built, self.messages

    def _header(self, cache: BuildCache, access: Access) -> tuple[Path, Stamps] | None:
        """See `precompiled_header`."""
        if len(self._files) > 1:
            return None
        command = self._command(flags_of(self._catalogue, self._plan, self._variant))
        return precompiled_header(cache, self.language, self._language, command, self._text, access)

    def _command(self, flags: list[str]) -> list[str]:
        words = [*self._language.compile, *self._language.dependencies]
        return with_flags(toolchain.locate(self.language, self._language, words), flags)

    def _commands(self, command: list[str]) -> list[list[str]]:
        own = [f"{{copy{number}}}" for number in range(len(self._files))]
        if self._language.syntax == "c" and linking.can_split(command):
            commands, self.objects, self.link = linking.split(command, own, self._variant.sources)
            return commands
        words: list[str] = []
        for word in command:
            words += own if word == "{sources}" else [word]
            if word in ("{sources}", "{source}"):
                words += self._variant.sources
        return [words]

    def unset_read(self) -> str:
        """From the compiler's first such warning about the main file."""
        name = printable(self._original.name)
        place = rf"(?m)^{re.escape(name)}:(\d+):\d+: warning: (?:variable )?['\u2018](\w+)[^\n]*\buninitialized"
        warning = re.search(place, self.messages)
        return f"{warning[2]} may be read before it is set, at {name}:{warning[1]}" if warning else ""

    def _copy_namesakes_of_system_headers(self, sources: Sources) -> None:
        """GCC drops `-iquote` for a folder that is `-idirafter` too, so the system's "search.h" would come first."""
        for path, text in sources.items():
            for name in re.findall(r'#\s*include\s*"([\w.+-]+\.h)"', text):
                if Path("/usr/include", name).is_file() and (own := path.with_name(name)).is_file():
                    (self._copies / name).write_bytes(read_bytes(own))

    def _copy(self, path: Path, text: str) -> tuple[str, str]:
        """The name of the copy, and of the class to start."""
        for step in self._plan.steps:
            text = edited(text, self._catalogue.recipes[step.recipe], step)
        for pattern, replacement in self._variant.replace:
            text = re.sub(pattern, replacement, text)
        file = printable(path.stem) + path.suffix.lower()
        file, main = java_names(text, path.stem) if self._language.syntax == "java" else (file, printable(path.stem))
        if (self._copies / file).exists() or (file == "Main.java" and not main):  # leave the name to a real Main
            file = f"Part{len(list(self._copies.iterdir()))}{path.suffix.lower()}"
        (self._copies / file).write_bytes(encode(text))
        return file, main


def printable(name: str) -> str:
    """A file name as compilers can take it and print it: valid Unicode on one line."""
    return "".join(letter if letter.isprintable() else "_" for letter in decode(encode(name)))


def flags_of(catalogue: Catalogue, plan: Plan, variant: Variant) -> list[str]:
    language = catalogue.languages[plan.language]
    flags = [*language.flags, *language.extra_flags]
    for step in plan.steps:
        recipe = catalogue.recipes[step.recipe]
        flags = [flag for flag in flags if flag not in recipe.without] + recipe.flags
        if recipe.action == "include":
            flags += [word for header in step.names for word in ("-include", header)]
        if recipe.action == "define":
            flags += [f"-DNEED_{name}" for name in step.names]
    return [flag for flag in flags if flag not in variant.without] + variant.flags + variant.optional_flags


def with_flags(command: Sequence[str], flags: Sequence[str]) -> list[str]:
    return [part for word in command for part in (flags if word == "{flags}" else [word])]
