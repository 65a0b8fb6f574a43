"""Kotlin/JS and Kotlin/Wasm, on Node. The compiler is the one that serves the JVM."""

import shutil
import subprocess
from functools import partial
from pathlib import Path

from harness.toolchains import conda, maven
from harness.toolchains.pins import ATOMICFU, NODE, TOOLCHAINS
from harness.toolchains.twins import BUILD, JVM_ONLY, BackEnd, Word, call, take_library

LACKS = JVM_ONLY | {"threads", "executors", "pools", "blocking", "timers"}

# For Node: one function of invalid Wasm must fail where it is called, not the loading of all.
LAZILY = "--wasm-lazy-validation"

COMPILERS = {
    "js": "org.jetbrains.kotlin.cli.js.K2JSCompiler",
    "wasm-js": "org.jetbrains.kotlin.cli.js.KotlinWasmCompiler",
}

# Loading the module calls `main` without arguments, which prints the hello. The ids come after.
ENTRY = """\
package kcts.program

@JsExport
fun start(id: String) = runTwin(id)
"""
START = """\
import { start } from "./twins.mjs";
// Node would queue what a full pipe cannot take until all cases have run, and lose it at the exit.
process.stdout._handle?.setBlocking(true);
for (const id of process.argv.slice(2)) start(id);
// Work that a case left queued may still show itself, but a far timer must not hold the process.
setTimeout(() => process.exit(), 100).unref();
"""


def is_new_enough(node: Word) -> bool:
    if not shutil.which(node):
        return False
    version = subprocess.check_output([node, "--version"], text=True)
    return int(version.removeprefix("v").split(".")[0]) >= NODE


def find_node() -> Word:
    """The one on PATH if it will do, else conda-forge's."""
    prefix = (BUILD / "toolchains/node").resolve()
    fetched = prefix / "bin/node"
    for node in ("node", fetched):
        if is_new_enough(node):
            return node
    conda.fetch([f"nodejs={NODE}"], prefix)
    return fetched


def fetch_libraries(platform: str, toolchain: Path, folder: Path) -> str:
    release = TOOLCHAINS[toolchain.name]
    names = [
        f"kotlin:kotlin-stdlib-{platform}:{release.kotlin}",
        f"kotlinx:kotlinx-coroutines-core-{platform}:{release.kotlinx}",
        f"kotlinx:atomicfu-{platform}:{ATOMICFU}",
        *([f"kotlin:kotlin-dom-api-compat:{release.kotlin}"] if platform == "js" else []),
    ]
    maven.fetch([f"org.jetbrains.{name}:klib" for name in names], folder)
    return ":".join(str(path) for path in sorted(folder.resolve().glob("*.klib")))


def compile_web(
    platform: str, options: list[str], toolchain: Path, sources: Path, output: Path
) -> list[Word]:
    node = find_node()
    output = output.resolve()
    (output / "entry.kt").write_text(ENTRY)
    compiler: list[Word] = [toolchain / "launch", COMPILERS[platform], "-nowarn"]
    libraries = fetch_libraries(platform, toolchain, output / "libraries")
    if library := take_library(sources, output):
        names: list[Word] = ["-ir-output-name", "library", "-ir-output-dir", output / "library"]
        call(*compiler, "-libraries", libraries, *names, *options, library)
        libraries += f":{output}/library/library.klib"
    compiler += ["-libraries", libraries, "-ir-output-name", "twins", *options]
    call(*compiler, "-ir-output-dir", output / "klib", sources, output / "entry.kt")
    link = ["-Xir-produce-js", f"-Xinclude={output}/klib/twins.klib", "-Xir-dce"]
    call(*compiler, "-ir-output-dir", output / "linked", *link)
    (output / "linked/start.mjs").write_text(START)
    return [node, LAZILY, output / "linked/start.mjs"]


JS = BackEnd(partial(compile_web, "js", ["-module-kind", "es"]), LACKS)
# For this target a suspend function becomes a generator of JavaScript, not a state machine.
ES2015 = BackEnd(partial(compile_web, "js", ["-module-kind", "es", "-target", "es2015"]), LACKS)
CRASHES_ES2015 = frozenset({"compiler/suspend-operators/iterator"})
WASM = BackEnd(partial(compile_web, "wasm-js", []), LACKS)
