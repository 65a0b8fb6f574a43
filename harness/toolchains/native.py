"""Kotlin/Native, for Linux."""

import shutil
from pathlib import Path

from harness.toolchains.twins import JVM_ONLY, BackEnd, Word, call, take_library

THREADS = Path(__file__).with_name("native_threads.kt")


def compile_native(toolchain: Path, sources: Path, output: Path) -> list[Word]:
    shutil.copy(THREADS, sources / "support/threads.kt")
    program = output.resolve() / "twins.kexe"
    compiler: list[Word] = [toolchain / "kotlinc", "-nowarn"]
    if library := take_library(sources, output):
        call(*compiler, "-produce", "library", library, "-o", library.with_suffix(""))
        compiler += ["-library", library.with_suffix(".klib")]
    call(*compiler, "-entry", "kcts.program.main", sources, "-o", program)
    return [program]


NATIVE = BackEnd(compile_native, JVM_ONLY)
