"""Build the JVM kit, build/jvm: the twins, compiled once for many releases of their library."""

import json
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from harness.toolchains import maven, twins
from harness.toolchains.oracle import ORACLE
from harness.toolchains.pins import KIT_COMPILED_FOR, KIT_OLDEST

KIT = twins.BUILD / "jvm"
WORK = twins.BUILD / "twins/kit"
OWN = Path("harness/jvm")
LIBRARIES = ["kotlinx-coroutines-core-jvm.jar", "kotlin-stdlib.jar"]
ASM = twins.BUILD / "toolchains/asm"

PROBES = "kotlin/coroutines/jvm/internal/DebugProbesKt.class"

# Compiled against its oldest form, a call of `limitedParallelism` links against every later one.
OLDEST_CLASS = "kotlinx/coroutines/CoroutineDispatcher.class"

# In this order, the probes stand before the standard library's. The folder has kcts-links.txt.
MANIFEST = """\
Manifest-Version: 1.0
Main-Class: kcts.jvm.Main
Class-Path: probes.jar twins.jar ./
  {}
"""

Twin = dict[str, Any]


def read_jar(jar: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(jar) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def write_jar(jar: Path, files: Mapping[str, bytes | str]) -> None:
    with zipfile.ZipFile(jar, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)


def table(rows: Iterable[Iterable[str]]) -> str:
    return "".join(" ".join(row) + "\n" for row in rows)


def compile_twins(sources: Path, output: Path) -> dict[str, bytes]:
    """Returns the classes, and what Kotlin's tools read beside them."""
    toolchain = ORACLE.toolchain_folder
    (oldest,), (newest,) = (maven.jars(maven.kotlinx(v)) for v in (KIT_OLDEST, KIT_COMPILED_FOR))
    library = output / "kotlinx.jar"
    write_jar(library, read_jar(newest) | {OLDEST_CLASS: read_jar(oldest)[OLDEST_CLASS]})
    for replaced in ("main.kt", "support/classes.kt"):
        (sources / replaced).unlink()
    libraries, own = [library, toolchain / "lib/kotlin-stdlib.jar"], sorted(OWN.glob("*.kt"))
    jars = twins.compile_jars(toolchain, libraries, sources, output, "-Xjdk-release=8", *own)
    files = {name: data for jar in jars for name, data in read_jar(jar).items()}
    return {name: data for name, data in files.items() if name != "META-INF/MANIFEST.MF"}


def class_of(twin: Twin) -> str:
    package, stem = twin["function"].rpartition(".")[0], Path(twin["source"]).stem
    return f"{package.replace('.', '/')}/{stem[0].upper()}{stem[1:].replace('-', '_')}Kt"


def find_links(jar: Path, listed: list[Twin]) -> str:
    """The text of kcts-links.txt. A capability has the links that all its cases share."""
    roots = WORK / "roots.txt"
    roots.write_text(table((t["id"], class_of(t), t["function"].split(".")[-1]) for t in listed))
    command: list[twins.Word] = ["java", "-cp", f"{ASM}/*", OWN / "Links.java", jar, roots]
    lines = subprocess.check_output(command, text=True).splitlines()
    links = {key: set(rest) for key, *rest in (line.split("\t") for line in lines)}
    for twin in listed:
        for need in twin["needs"]:
            links[need] = links.get(need, links[twin["id"]]) & links[twin["id"]]
    numbers = {link: str(n) for n, link in enumerate(sorted(set().union(*links.values())))}
    keys = ([key, *(numbers[link] for link in sorted(found))] for key, found in links.items())
    return table([*keys, *([number, link] for link, number in numbers.items())])


def assemble(export: Path, folder: Path) -> None:
    manifest = json.loads((export / "manifest.json").read_bytes())
    listed = [*manifest["self_tests"], *manifest["cases"]]
    files = compile_twins(export / "program", folder.parent)
    write_jar(folder / "probes.jar", {PROBES: files.pop(PROBES)})
    cases = table([twin["id"], *twin["needs"]] for twin in listed)
    write_jar(folder / "twins.jar", {**files, "kcts/cases.txt": cases})
    write_jar(folder / "kcts.jar", {"META-INF/MANIFEST.MF": MANIFEST.format(" ".join(LIBRARIES))})
    (folder / "kcts-links.txt").write_text(find_links(folder / "twins.jar", listed))
    for name in LIBRARIES:
        shutil.copy(ORACLE.toolchain_folder / "lib" / name, folder)


def build() -> Path:
    """Returns the kit's folder. The twins are compiled again only if their sources changed."""
    twins.ninja(ORACLE.toolchain_folder / "kotlinc")
    twins.ninja(ASM / "asm.jar")
    twins.export(ORACLE, WORK / "export", [])
    recipes = [Path(__file__).with_name(name) for name in ("kit.py", "twins.py", "pins.py")]
    sources = [*(WORK / "export/program").rglob("*.kt"), *OWN.glob("*.kt"), OWN / "Links.java"]
    stamp, wanted = WORK / "stamp", twins.fingerprint(*sorted(sources), *recipes)
    if not (KIT.exists() and stamp.exists() and stamp.read_text() == wanted):
        print("Compiling the twins for the JVM kit", flush=True)
        for stale in (KIT, WORK / "compiled"):
            shutil.rmtree(stale, ignore_errors=True)
        fresh = WORK / "compiled/jvm"
        fresh.mkdir(parents=True)
        assemble(WORK / "export", fresh)
        fresh.rename(KIT)
        stamp.write_text(wanted)
    shutil.copy(OWN / "keep.pro", KIT)
    shutil.copy(Path("harness/adapters", ORACLE.name, "known-failures.txt"), KIT)
    return KIT


def main() -> None:
    try:
        print(f"The JVM kit is in {build()}.")
    except subprocess.CalledProcessError as error:
        sys.exit(f"The JVM kit was not built: {error.cmd[0]} failed.")


if __name__ == "__main__":
    main()
