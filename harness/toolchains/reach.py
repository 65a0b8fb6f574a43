"""Measure with JaCoCo which lines of the real libraries the twins run, into build/reach.json."""

import argparse
import json
import shlex
import subprocess
import sys
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from harness.toolchains import twins
from harness.toolchains.oracle import ORACLE, excuses, twins_folder
from harness.toolchains.pins import CURRENT

TOOLS = twins.BUILD / "toolchains/reach"
FOLDER = twins.BUILD / "reach"

STANDARD = "kotlin.coroutines"
LIBRARY = "all of kotlinx.coroutines"

# In per cent of the lines. A package does not include those below it. Cases with threads move the
# first two by a few lines, so those have more room.
FLOORS = {
    LIBRARY: 65,
    "kotlinx.coroutines": 79,
    "kotlinx.coroutines.channels": 61,
    "kotlinx.coroutines.flow": 79,
    "kotlinx.coroutines.flow.internal": 93,
    "kotlinx.coroutines.selects": 70,
    "kotlinx.coroutines.sync": 74,
    STANDARD: 76,
}

Json = dict[str, Any]


def measured(cases: list[Json], topic: str) -> list[str]:
    """Which lines a race runs is luck, so races are left out."""
    folder = f"{topic}/" if topic else ""
    return [case["id"] for case in cases if case["id"].startswith(folder) and not case["race"]]


def run_twins(script: Path, topic: str) -> Path:
    """Returns the file of JaCoCo's counts, which each process adds to as it ends."""
    counts = (FOLDER / "jacoco.exec").resolve()
    counts.unlink(missing_ok=True)
    agent = (TOOLS / "org.jacoco.agent-runtime.jar").resolve()
    option = f"-javaagent:{agent}=destfile={counts},includes=kotlinx.*:_COROUTINE.*:{STANDARD}.*"
    watched = twins.with_java(script, "run-reach", [*twins.JAVA, option])
    cases = measured(json.loads((twins.BUILD / "catalog.json").read_bytes())["cases"], topic)
    if not cases:
        sys.exit(f"Nothing was measured: {topic} has no case that is not a race.")
    options = ["--quiet", "--exec", shlex.quote(str(watched)), *excuses(ORACLE.name)]
    twins.call(twins.KCTS, "run", *options, *cases)
    return counts


def jacoco_report(counts: Path) -> ElementTree.Element:
    libraries, classes = ORACLE.toolchain_folder / "lib", FOLDER / "kotlin-coroutines.jar"
    with (
        zipfile.ZipFile(libraries / "kotlin-stdlib.jar") as whole,
        zipfile.ZipFile(classes, "w") as part,
    ):
        for name in whole.namelist():  # The twins have a DebugProbesKt of their own.
            if name.startswith("kotlin/coroutines/") and "DebugProbesKt" not in name:
                part.writestr(name, whole.read(name))
    report = FOLDER / "jacoco.xml"
    command: list[twins.Word] = ["java", "-jar", TOOLS / "org.jacoco.cli-nodeps.jar", "report"]
    command += [counts, "--quiet", "--xml", report, "--classfiles", classes]
    twins.call(*command, "--classfiles", libraries / "kotlinx-coroutines-core-jvm.jar")
    return ElementTree.parse(report).getroot()


def file_of(package: str, source: ElementTree.Element) -> Json:
    """Lines that are not reached make one range if no line that is reached lies between them."""
    lines = [(int(line.attrib["nr"]), line.attrib["ci"] != "0") for line in source.iter("line")]
    ranges: list[list[int]] = []
    after_reached = True
    for number, is_reached in lines:
        if not is_reached and after_reached:
            ranges.append([number, number])
        elif not is_reached:
            ranges[-1][1] = number
        after_reached = is_reached
    return {
        "package": package,
        "name": source.attrib["name"],
        "hit": sum(is_reached for _, is_reached in lines),
        "total": len(lines),
        "missed": [str(first) if first == last else f"{first}-{last}" for first, last in ranges],
    }


def total_of(name: str, files: Iterable[Json]) -> Json:
    counted = list(files)
    sums = {key: sum(file[key] for file in counted) for key in ("hit", "total")}
    return {"name": name, **sums, "floor": FLOORS.get(name, 0)}


def summarize(report: ElementTree.Element) -> Json:
    files = [
        file_of(package.attrib["name"].replace("/", "."), source)
        for package in report.iter("package")
        for source in package.iter("sourcefile")
    ]
    files.sort(key=lambda file: (file["package"], file["name"]))
    names = sorted({file["package"] for file in files} | FLOORS.keys() - {LIBRARY})
    return {
        "format": 1,
        "kotlin": CURRENT.kotlin,
        "kotlinx": CURRENT.kotlinx,
        "packages": [
            total_of(LIBRARY, (file for file in files if not file["package"].startswith(STANDARD))),
            *(
                total_of(name, (file for file in files if file["package"] == name))
                for name in names
            ),
        ],
        "files": [file for file in files if file["missed"]],
    }


def percent(package: Json) -> float:
    return float(100 * package["hit"] / max(package["total"], 1))


def below_floor(summary: Json) -> list[str]:
    return [each["name"] for each in summary["packages"] if percent(each) < each["floor"]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--topic", help="run only this folder of cases/, and ask for no floor")
    topic = Path(parser.parse_args().topic or "").name
    patterns = [topic] if topic else []
    FOLDER.mkdir(exist_ok=True)
    output = FOLDER / "topic.json" if topic else twins.BUILD / "reach.json"
    output.unlink(missing_ok=True)
    try:
        script = twins.build(ORACLE, twins_folder(*patterns), patterns)
        summary = summarize(jacoco_report(run_twins(script, topic)))
    except subprocess.CalledProcessError as error:
        sys.exit(f"Nothing was measured: {error.cmd[0]} failed.")
    output.write_text(json.dumps(summary, indent=1) + "\n", encoding="utf-8")
    for each in summary["packages"]:
        floor = f"  (floor {each['floor']}%)" if each["floor"] else ""
        print(f"{each['name']:36} {percent(each):5.1f}% of {each['total']:4} lines{floor}")
    print(f"The lines that are not reached are in {output}.")
    if not topic and (low := below_floor(summary)):
        sys.exit(f"Below the floor: {', '.join(low)}")


if __name__ == "__main__":
    main()
