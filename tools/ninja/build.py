"""The helpers with which each part describes its targets. Paths are relative to the source root."""

import shlex
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

WARNINGS = (
    "-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wmissing-prototypes -Wstrict-prototypes"
    " -Wformat=2 -Wundef -Werror"
)
CHECK_LIBS = "$$(pkg-config --libs check)"
PYTHON = "$${PYTHON:-python3} -B"

RULES = """\
rule cc
  command = $cc -MD -MF $out.d $cflags $flags -c $in -o $out
  depfile = $out.d
  deps = gcc
  description = CC $in
rule link
  command = $cc $ldflags $in -o $out $flags
  description = LINK $out
rule archive
  command = rm -f $out && ar rcs $out $in
  description = AR $out
rule run
  command = $run
  description = $what
  restat = 1
rule configure
  command = $run
  description = CONFIGURE $out
  generator = 1
"""


@dataclass(frozen=True)
class Options:
    directory: str
    cc: str
    sanitize: str
    coverage: bool

    @property
    def instrumented(self) -> bool:
        return bool(self.sanitize) or self.coverage


class Build:
    """A ninja file in the making. Commands and flags are ninja text: a shell's $ is written $$."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.version = Path("VERSION").read_text().strip()
        self._statements: list[str] = []
        self._aliases: dict[str, list[str]] = defaultdict(list)
        self._folders: set[str] = set()

    def out(self, name: str) -> str:
        return f"{self.options.directory}/{name}"

    def glob(self, folder: str, pattern: str) -> list[str]:
        """The matching files. The ninja file is written again when their folders change."""
        found = [path for path in Path(folder).glob(pattern) if "__pycache__" not in path.parts]
        # Python's caches would touch its folders all the time.
        if found and not pattern.endswith(".py"):
            self._folders.update([folder], (str(path.parent) for path in found))
        return sorted(str(path) for path in found if path.is_file())

    def objects(
        self, sources: Iterable[str], flags: str = "", after: Sequence[str] = (), variant: str = ""
    ) -> list[str]:
        """Compile. A source that is compiled twice, with other flags, needs a variant name."""
        return [
            self._edge(
                "cc", self.out(f"obj{variant}/{source[:-2]}.o"), [source], after, flags=flags
            )
            for source in sources
        ]

    def program(
        self, name: str, inputs: Sequence[str], flags: str = "", after: Sequence[str] = ()
    ) -> str:
        return self._edge("link", self.out(name), inputs, after, flags=flags)

    def shared(
        self, name: str, inputs: Sequence[str], flags: str = "", after: Sequence[str] = ()
    ) -> str:
        return self.program(name, inputs, f"-shared {flags}".strip(), after)

    def archive(self, name: str, objects: Sequence[str]) -> str:
        return self._edge("archive", self.out(name), objects)

    def command(self, name: str, run: str, inputs: Sequence[str] = ()) -> str:
        """Make the file `name`, which the command may call $out."""
        output = self.out(name)
        return self._edge("run", output, inputs, run=run.replace("$out", output), what=output)

    def test(self, name: str, run: str, inputs: Sequence[str], group: str = "check") -> None:
        """Run a command whenever ninja is asked for the group, or for test/NAME."""
        self.alias(group, self._edge("run", f"test/{name}", inputs, run=run, what=f"TEST {name}"))

    def unittest(
        self, name: str, arguments: str, inputs: Sequence[str] = (), group: str = "check"
    ) -> None:
        """Python tests, which find the build folder in $KCTS_BUILD."""
        run = f"KCTS_BUILD={self.options.directory} {PYTHON} -m unittest {arguments}"
        self.test(name, run, inputs, group)

    def alias(self, name: str, *targets: str) -> None:
        """Add targets to a name. `all` is what `kcts run` needs."""
        self._aliases[name].extend(targets)

    def write(self, arguments: Sequence[str]) -> None:
        path = "build.ninja" if self.options.directory == "build" else self.out("build.ninja")
        pins = "harness/toolchains/pins.py"
        scripts = ["configure.py", "VERSION", pins, *self.glob("tools/ninja", "*.py")]
        again = " ".join([PYTHON, "configure.py", *map(shlex.quote, arguments)])
        self._edge("configure", path, [*scripts, *sorted(self._folders)], run=again)
        for folder in sorted(self._folders):  # A folder that is gone must not stop the rewrite.
            self._edge("phony", folder, [])
        for name, targets in self._aliases.items():
            self._edge("phony", name, targets)
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_text(
            "\n".join([*self._header(), RULES, *self._statements, "default all\n"])
        )

    def _header(self) -> list[str]:
        options = self.options
        both = ["-pthread"]
        level = "-O2"
        if options.sanitize:
            both.append(f"-fsanitize={options.sanitize} -fno-sanitize-recover=all")
            level = "-O1 -fno-omit-frame-pointer"
        if options.coverage:
            both.append("--coverage -fprofile-update=atomic")
            level = "-O0"
        return [
            "# Written by configure.py. Do not edit.",
            f"builddir = {options.directory}",
            f"cc = {options.cc}",
            f"cflags = -std=c11 -D_GNU_SOURCE -g {level} {WARNINGS} {' '.join(both)}",
            f"ldflags = {' '.join(both)}",
            "",
        ]

    def _edge(
        self,
        rule: str,
        output: str,
        inputs: Sequence[str],
        after: Sequence[str] = (),
        **values: str,
    ) -> str:
        words = [*inputs, "|", *after] if after else list(inputs)
        separator = " $\n    " if len(words) > 2 else " "
        self._statements.append(separator.join([f"build {output}: {rule}", *words]))
        self._statements.extend(f"  {key} = {value}" for key, value in values.items() if value)
        return output
