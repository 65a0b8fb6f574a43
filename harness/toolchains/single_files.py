"""Check that each self-contained twin compiles alone and passes under `kcts run --each`."""

import argparse
import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from harness.toolchains import twins, web
from harness.toolchains.oracle import ORACLE, judge_all
from harness.toolchains.twins import BUILD, KCTS, BackEnd, Target

TOOLCHAIN = ORACLE.toolchain_folder
PROBES = "kotlin.coroutines.jvm.internal"

# The files for platforms without threads are plain Kotlin, so the JVM can check them too.
ONE_THREAD = Target("one-thread", BackEnd(twins.compile_jvm, web.LACKS))


def compile_to(jar: Path, sources: Path) -> None:
    twins.call(TOOLCHAIN / "kotlinc", "-nowarn", "-Xallow-kotlin-package", sources, "-d", jar)


def in_package(text: str, package: str) -> str:
    start = re.match(r"(?://.*\n|@file:.*\n|\n)*", text)
    end = start.end() if start else 0
    return f"{text[:end]}package {package}\n{text[end:]}"


def compile_files(folder: Path) -> dict[str, tuple[Path, str]]:
    """The jar and the main class of each case in the folder's export.

    One compiler call takes them all, each in a package of its own so that it sees no other.
    Those that replace the debug probes cannot leave their package, and take a call each.
    """
    manifest = json.loads((folder / "export/manifest.json").read_text(encoding="utf-8"))
    programs = {}
    together = folder / "together.jar"
    for number, case in enumerate(manifest["cases"]):
        source = folder / "export" / case["file"]
        text = source.read_text(encoding="utf-8")
        if f"\npackage {PROBES}\n" in text:
            compile_to(folder / f"{number}.jar", source)
            programs[case["id"]] = (folder / f"{number}.jar", f"{PROBES}.DebugProbesKt")
        else:
            copy = folder / "packaged" / case["id"] / "twin.kt"
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(in_package(text, f"case{number}"), encoding="utf-8")
            programs[case["id"]] = (together, f"case{number}.TwinKt")
    if (folder / "packaged").exists():
        compile_to(together, folder / "packaged")
    return programs


def build(target: Target, folder: Path, patterns: list[str]) -> Path:
    """Returns a script that runs the compiled form of the file that it is given."""
    shutil.rmtree(folder, ignore_errors=True)
    twins.export(target, folder / "export", patterns)
    variant = "cases-no-threads" if target is ONE_THREAD else "cases"
    lines = ["#!/bin/sh", 'case "$1" in']
    for case, (jar, main_class) in compile_files(folder).items():
        java = [*twins.JAVA, "-XX:TieredStopAtLevel=1", "-cp", twins.class_path(TOOLCHAIN, jar)]
        lines.append(f"*/{variant}/{case}.kt) exec {shlex.join([*java, main_class])} ;;")
    script = folder / "run"
    script.write_text("\n".join([*lines, "esac\n"]))
    script.chmod(0o755)
    return script


def check(patterns: list[str]) -> int:
    twins.ninja(TOOLCHAIN / "kotlinc")
    folder = BUILD / "twins/single-files"
    script = build(ORACLE, folder, patterns)
    status = judge_all(["--quiet", "--each", f"{script} {{}}", *patterns], folder / "results.json")
    if status or patterns:  # A topic may have no case without threads.
        return status
    script = build(ONE_THREAD, BUILD / "twins/single-files-no-threads", [])
    options = ["--strict", "--quiet", *twins.platform_options(ONE_THREAD)]
    return subprocess.call([KCTS, "run", "--each", f"{script} {{}}", *options])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--topic", help="only this folder of cases/, and only with threads")
    topic = parser.parse_args().topic
    try:
        sys.exit(check([Path(topic).name] if topic else []))
    except subprocess.CalledProcessError as error:
        sys.exit(f"The files were not built: {error.cmd[0]} failed.")


if __name__ == "__main__":
    main()
