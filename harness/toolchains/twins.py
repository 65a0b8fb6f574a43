"""Build the twins as one program for a back end of real Kotlin."""

import hashlib
import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.toolchains.pins import TOOLCHAINS

BUILD = Path("build")
KCTS = BUILD / "kcts"

# Assertions would switch on the debug mode of kotlinx.coroutines, which copies exceptions.
# A run is too short for the optimising JIT to pay, and its thread would take a core from the races.
QUICKLY = ["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"]
JAVA = ["java", "-da", "-Dkotlinx.coroutines.debug=off", *QUICKLY]
JAVA_DEBUG = ["java", "-ea", *QUICKLY]

JVM_COMPILER = "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler"

# The module that the cases on separate compilation call.
LIBRARY = "twins/compiler/library.kt"

JVM_ONLY = frozenset({"probes", "uncaught", "interruption", "thread-elements"})

Word = str | Path


@dataclass(frozen=True)
class BackEnd:
    # Given the toolchain's folder, the sources and a folder to fill, returns the command to run.
    compile: Callable[[Path, Path, Path], list[Word]]
    lacks: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Target:
    name: str
    back_end: BackEnd
    toolchain: str = "current"
    crashes_on: frozenset[str] = frozenset()  # cases that would keep the program from compiling

    @property
    def toolchain_folder(self) -> Path:
        return BUILD / "toolchains" / self.toolchain


def call(*command: Word) -> None:
    subprocess.run(command, check=True)


def ninja(target: Path) -> None:
    call(os.environ.get("NINJA", "ninja"), target)


def class_path(toolchain: Path, *classes: Path) -> str:
    """Our classes come first, so that the debug probes are the twins' own."""
    return ":".join(str(path.resolve()) for path in (*classes, toolchain / "lib/*"))


def take_library(sources: Path, output: Path) -> Path | None:
    """Moves the other module out of the sources, if they have it, to be compiled before them."""
    return (
        (sources / LIBRARY).rename(output / "library.kt") if (sources / LIBRARY).exists() else None
    )


def compile_jars(
    toolchain: Path, libraries: Sequence[Path], sources: Path, output: Path, *more: Word
) -> list[Path]:
    """Returns the twins' jar, and that of the other module if they have one."""
    jar = output / "twins.jar"
    modules = []
    if library := take_library(sources, output):
        modules.append(library.with_suffix(".jar"))
        call(toolchain / "kotlinc", "-nowarn", "-module-name", "library", library, "-d", *modules)
    compiler: list[Word] = [toolchain / "launch", JVM_COMPILER, "-no-stdlib", "-no-reflect"]
    compiler += ["-classpath", ":".join(map(str, [*modules, *libraries]))]
    call(*compiler, "-nowarn", "-Xallow-kotlin-package", sources, *more, "-d", jar)
    return [jar, *modules]


def compile_jvm(toolchain: Path, sources: Path, output: Path) -> list[Word]:
    debug = output / "debug.kt"  # The same main, for in_debug_mode, under a name of its own.
    debug.write_text(re.sub(r'hello\("[^"]+', r"\g<0>-debug", (sources / "main.kt").read_text()))
    jars = compile_jars(toolchain, list(toolchain.glob("lib/*.jar")), sources, output, debug)
    return [*JAVA, "-cp", class_path(toolchain, *jars), "kcts.program.MainKt"]


JVM = BackEnd(compile_jvm)


def platform_options(target: Target) -> list[str]:
    release = TOOLCHAINS[target.toolchain]
    lacks = {"destructors", *target.back_end.lacks}
    if tuple(map(int, release.kotlinx.split(".")[:2])) < (1, 9):
        lacks.add("on-cancellation")
    listing = subprocess.check_output([KCTS, "list", "--capabilities"], text=True)
    known = [line.split()[0] for line in listing.splitlines()]
    return [
        f"--capabilities={','.join(name for name in known if name not in lacks)}",
        *(["--no-threads"] if "threads" in lacks else []),
    ]


def export(target: Target, folder: Path, patterns: Sequence[str]) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    release = TOOLCHAINS[target.toolchain]
    hello = [f"--name={target.name}", f"--version={release.kotlin}+kotlinx-{release.kotlinx}"]
    options = [*hello, *platform_options(target)]
    if target.crashes_on:
        listing = subprocess.check_output([KCTS, "list", *patterns], text=True)
        ids = (line.split()[0] for line in listing.splitlines())
        patterns = [case for case in ids if case not in target.crashes_on]
    command: list[Word] = [KCTS, "export-kotlin", *options, folder, *patterns]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def fingerprint(*files: Path) -> str:
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in files)).hexdigest()


def build(target: Target, folder: Path, patterns: Sequence[str] = ()) -> Path:
    """Returns a script that runs the twins. It is built again only if its sources changed."""
    ninja(target.toolchain_folder / "kotlinc")
    export(target, folder / "export", patterns)
    sources, output, script = folder / "export/program", folder / "compiled", folder / "run"
    recipes = sorted(path for path in Path(__file__).parent.iterdir() if path.is_file())
    stamp = f"# {fingerprint(*sorted(sources.rglob('*.kt')), *recipes)} {Path.cwd()}\n"
    if script.exists() and stamp in script.read_text():
        return script
    print(f"Compiling the twins for {target.name}", flush=True)
    script.unlink(missing_ok=True)
    shutil.rmtree(output, ignore_errors=True)
    output.mkdir()
    command = target.back_end.compile(target.toolchain_folder, sources, output)
    script.write_text(f'#!/bin/sh\n{stamp}exec {shlex.join(map(str, command))} "$@"\n')
    script.chmod(0o755)
    return script


def with_java(script: Path, name: str, java: Sequence[str], main: str = "MainKt") -> Path:
    """Returns a script beside this one, which runs the same JVM twins with another command."""
    other = script.with_name(name)
    text = script.read_text().replace(shlex.join(JAVA), shlex.join(java))
    other.write_text(text.replace("program.MainKt", f"program.{main}"))
    other.chmod(0o755)
    return other


def in_debug_mode(script: Path) -> Path:
    """Returns a script that runs the same JVM twins with assertions on, as Gradle's tests do."""
    return with_java(script, "run-debug", JAVA_DEBUG, "DebugKt")
