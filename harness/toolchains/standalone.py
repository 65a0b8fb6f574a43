"""Check a sample of the box() tests, and of the programs with their output, on Kotlin/JVM.

Each must pass, also in the debug mode of kotlinx.coroutines, and must fail once an event is lost.
"""

import argparse
import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from typing import NamedTuple

from harness.toolchains import twins
from harness.toolchains.single_files import TOOLCHAIN, compile_to, in_package
from harness.toolchains.twins import BUILD, KCTS

FOLDER = BUILD / "twins/standalone"
JAR = FOLDER / "tests.jar"
LOSES_AN_EVENT = (
    "fun log(kind: String) {\n",
    'fun log(kind: String) {\n    if (kind == "bare") return\n',
)


class Test(NamedTuple):
    name: str
    text: str
    output: str | None  # None for a box test
    passes: bool = True


def sample(form: str, size: int) -> Iterator[Test]:
    """The self-tests, cases from all over the corpus, and a self-test that is spoiled."""
    folder = FOLDER / form
    twins.call(KCTS, "export-kotlin", folder, "--format", form)
    manifest = json.loads((folder / "manifest.json").read_text(encoding="utf-8"))
    cases = manifest["cases"]
    for each in manifest["self_tests"] + cases[:: max(1, len(cases) // size)]:
        text = (folder / each["file"]).read_text(encoding="utf-8")
        output = (folder / each["output"]).read_text(encoding="utf-8") if "output" in each else None
        yield Test(f"{form} {each['id']}", text, output)
        if each["id"] == "self-test/log":
            yield Test(f"{form} without an event", text.replace(*LOSES_AN_EVENT), output, False)


def build(tests: list[Test]) -> None:
    """One compiler call takes them all, each in a package of its own."""
    (FOLDER / "sources").mkdir()
    for number, test in enumerate(tests):
        main = "\nfun main() = println(box())\n" if test.output is None else ""
        text = in_package(test.text, f"test{number}") + main
        (FOLDER / f"sources/test{number}.kt").write_text(text, encoding="utf-8")
    compile_to(JAR, FOLDER / "sources")


def surprises(tests: list[Test], java: list[str]) -> Iterator[str]:
    for number, test in enumerate(tests):
        options = ["-XX:TieredStopAtLevel=1", "-cp", twins.class_path(TOOLCHAIN, JAR)]
        command = [*java, *options, f"test{number}.Test{number}Kt"]
        output = subprocess.check_output(command, encoding="utf-8")
        if (output == (test.output or "OK\n")) != test.passes:
            yield f"{test.name} {'fails' if test.passes else 'passes'} with {java[1]}:\n{output}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=5, help="about so many cases of each form")
    size = parser.parse_args().size
    twins.ninja(TOOLCHAIN / "kotlinc")
    shutil.rmtree(FOLDER, ignore_errors=True)
    try:
        tests = [*sample("box", size), *sample("stdout", size)]
        build(tests)
        found = [*surprises(tests, twins.JAVA), *surprises(tests, twins.JAVA_DEBUG)]
    except subprocess.CalledProcessError as error:
        sys.exit(f"The tests were not judged: {error.cmd[0]} failed.")
    if found:
        sys.exit("\n".join(found))
    print(f"{len(tests)} box tests and programs went as they should.")


if __name__ == "__main__":
    main()
