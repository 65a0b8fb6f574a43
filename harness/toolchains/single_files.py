"""Check that the self-contained twins compile alone and pass under `kcts run --each`.

Without options it takes a sample, chosen to hold much of the support and the helpers. The
files for a platform with threads are taken from the pages of a site, as a reader would copy them.
"""

import argparse
import html
import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from harness.toolchains import twins, web
from harness.toolchains.oracle import MAINS, ORACLE, excuses, judge_all
from harness.toolchains.twins import BUILD, KCTS, BackEnd, Target

FOLDER = BUILD / "twins/single-files"
TOOLCHAIN = ORACLE.toolchain_folder
SAMPLE_SIZE = 40
PROBES = "kotlin.coroutines.jvm.internal"

# The files for platforms without threads are plain Kotlin, so the JVM can check them too.
ONE_THREAD = Target("one-thread", BackEnd(twins.compile_jvm, web.LACKS))


def compile_to(jar: Path, sources: Path) -> None:
    twins.call(TOOLCHAIN / "kotlinc", "-nowarn", "-Xallow-kotlin-package", sources, "-d", jar)


def in_package(text: str, package: str) -> str:
    start = re.match(r"(?://.*\n|@file:.*\n|\n)*", text)
    end = start.end() if start else 0
    return f"{text[:end]}package {package}\n{text[end:]}"


def exported(folder: Path, kind: str = "cases") -> dict[str, Path]:
    manifest = json.loads((folder / "manifest.json").read_text(encoding="utf-8"))
    cases = manifest[kind] + (manifest["left_out"] if kind == "cases" else [])
    return {case["id"]: folder / case["file"] for case in cases if "file" in case}


def shared_code(file: Path) -> set[str]:
    """The file's paragraphs, but for its heading, its imports, its twin and its `main`."""
    paragraphs = file.read_text(encoding="utf-8").split("\n\n")[1:-1]
    return {text for text in paragraphs if not re.search(r"(?m)^(import |// case:)", text)}


def sample(target: Target, covered: set[str]) -> list[str]:
    """Few cases whose files hold most of the shared code that is not covered yet, which it adds."""
    folder = FOLDER / target.name / "export"
    twins.export(target, folder, [])
    code = {case: shared_code(file) for case, file in exported(folder).items()}
    # A compiler case shares only the support, so a few stand for all.
    few = ("compiler/modules/", "compiler/templates/")
    code = {c: each for c, each in code.items() if c.startswith(few) or "compiler/" not in c}
    chosen = []
    while code[best := max(code, key=lambda case: len(code[case] - covered))] - covered:
        chosen.append(best)
        covered |= code[best]
        if len(chosen) == SAMPLE_SIZE:
            break
        if f"package {PROBES}" in code[best]:  # One is enough: each takes a compiler call.
            code = {case: each for case, each in code.items() if f"package {PROBES}" not in each}
    return chosen


def copy_from_site(files: dict[str, Path], folder: Path) -> None:
    """Replaces each case's file with the program on its page."""
    results, site = folder / "reference.json", folder / "site"
    twins.call(KCTS, "run", "--quiet", "--json", results, "start/or-return")
    twins.call(KCTS, "report", results, "--output", site)
    for case, file in files.items():
        page = (site / f"cases/{case}.html").read_text(encoding="utf-8")
        [listing] = re.findall(r'(?s)<pre [^>]*id="program">(.*?)</pre>', page)
        file.write_text(html.unescape(re.sub("<[^>]*>", "", listing)), encoding="utf-8")


def compile_files(folder: Path) -> dict[str, tuple[Path, str]]:
    """The jar and the main class of each case in the folder's export.

    One compiler call takes them all, each in a package of its own so that it sees no other.
    Those that replace the debug probes cannot leave their package, and take a call each.
    """
    programs = {}
    together = folder / "together.jar"
    files = exported(folder / "export") | exported(folder / "export", "self_tests")
    for number, (case, source) in enumerate(files.items()):
        text = source.read_text(encoding="utf-8")
        if f"\npackage {PROBES}\n" in text:
            compile_to(folder / f"{number}.jar", source)
            programs[case] = (folder / f"{number}.jar", f"{PROBES}.DebugProbesKt")
        else:
            copy = folder / "packaged" / case / "twin.kt"
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(in_package(text, f"case{number}"), encoding="utf-8")
            programs[case] = (together, f"case{number}.TwinKt")
    if (folder / "packaged").exists():
        compile_to(together, folder / "packaged")
    return programs


def build(target: Target, patterns: list[str]) -> Path:
    """Returns a script that runs the compiled form of the file that it is given."""
    folder = FOLDER / target.name
    shutil.rmtree(folder, ignore_errors=True)
    twins.export(target, folder / "export", patterns)
    if target is not ONE_THREAD:
        copy_from_site(exported(folder / "export"), folder)
    variant = "cases-no-threads" if target is ONE_THREAD else "cases"
    lines = ["#!/bin/sh", 'case "$1" in']
    for case, (jar, main_class) in compile_files(folder).items():
        java = [*twins.JAVA, "-cp", twins.class_path(TOOLCHAIN, jar)]
        lines.append(f"*/{variant}/{case}.kt) exec {shlex.join([*java, main_class])} ;;")
    script = folder / "run"
    script.write_text("\n".join([*lines, "esac\n"]))
    script.chmod(0o755)
    return script


def check_with_threads(patterns: list[str]) -> int:
    script = build(ORACLE, patterns)
    return judge_all(
        ["--quiet", "--jobs", "2", "--each", f"{script} {{}}", *patterns], FOLDER / "results.json"
    )


def check_without_threads(patterns: list[str]) -> int:
    script = build(ONE_THREAD, patterns)
    options = ["--strict", "--quiet", *twins.platform_options(ONE_THREAD), *patterns]
    options += excuses(ORACLE.name)
    return subprocess.call([KCTS, "run", "--jobs", "2", "--each", f"{script} {{}}", *options])


def check(topic: str | None, everything: bool) -> int:
    twins.ninja(TOOLCHAIN / "kotlinc")
    if topic:  # It may have no case without threads.
        return check_with_threads([Path(topic).name])
    covered: set[str] = set()
    first, second = ([] if everything else sample(each, covered) for each in (ORACLE, ONE_THREAD))
    return check_with_threads(first and [*first, MAINS]) or check_without_threads(second)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--topic", help="all of this folder of cases/, and only with threads")
    parser.add_argument("--all", action="store_true", help="every file")
    arguments = parser.parse_args()
    try:
        sys.exit(check(arguments.topic, arguments.all))
    except subprocess.CalledProcessError as error:
        sys.exit(f"The files were not built: {error.cmd[0]} failed.")


if __name__ == "__main__":
    main()
