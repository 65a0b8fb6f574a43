"""Judge a sample of bytecode mutants of kotlinx.coroutines by the twins that reach them."""

import argparse
import json
import os
import random
import shlex
import shutil
import subprocess
import sys
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness.mutants.kotlinx import sites, trial
from harness.mutants.kotlinx.sites import Site
from harness.mutants.kotlinx.trial import Case, Program
from harness.mutants.trial import Kill
from harness.mutants.watch import NoVerdictError
from harness.toolchains import twins
from harness.toolchains.oracle import ORACLE, twins_folder
from harness.toolchains.pins import CURRENT

FOLDER = twins.BUILD / "mutants-kotlinx"
TOOLS = f"{FOLDER}/tools:{twins.BUILD}/toolchains/asm/*"
LIBRARY = ORACLE.toolchain_folder / "lib/kotlinx-coroutines-core-jvm.jar"
SOURCES = twins.BUILD / "toolchains/sources/kotlinx-coroutines-core-jvm-sources.jar"
HEAP = "-Xmx512m"  # A mutant may allocate without end.


def bytecode(folder: Path, *numbers: str) -> str:
    command: list[twins.Word] = [*twins.JAVA, "-cp", TOOLS, "Bytecode", LIBRARY, folder, *numbers]
    return subprocess.check_output(command, text=True)


def population() -> list[Site]:
    twins.ninja(ORACLE.toolchain_folder / "kotlinc")  # It brings the library.
    shutil.rmtree(FOLDER, ignore_errors=True)
    programs = Path(__file__).parent.glob("*.java")
    twins.call("javac", "-cp", TOOLS, "-d", FOLDER / "tools", *programs)
    return sites.parse(bytecode(FOLDER / "probed"), sites.common_sources(SOURCES))


def build_twins() -> Program:
    """The command that runs them on the unchanged library. It ends in a class path and a class."""
    script = twins.build(ORACLE, twins_folder())
    _exec, java, *words, _arguments = shlex.split(script.read_text(), comments=True)
    return [java, HEAP, *words]


def with_classes(program: Program, first: twins.Word) -> Program:
    *java, class_path, main_class = program
    return [*java, f"{first}:{class_path}", main_class]


def coverage(unchanged: Program) -> dict[int, list[Case]]:
    """The cases that reach each site. This is also the check that the library passes."""
    catalog = json.loads((twins.BUILD / "catalog.json").read_bytes())["cases"]
    topics = sorted({case["id"].partition("/")[0] for case in catalog} - {"compiler"})
    java, *words, _main = with_classes(unchanged, f"{FOLDER}/probed:{FOLDER}/tools")
    hits = FOLDER / "hits.txt"
    results = trial.run([java, f"-Dhits={hits}", *words, "Probes"], topics, trial.TIMEOUTS[-1])
    cases = {case["id"]: case for case in results}
    if failed := [each for each, case in cases.items() if case["outcome"] == "failed"]:
        raise NoVerdictError(f"The unchanged library fails {', '.join(failed)}.")
    if len(cases) != sum(case["id"].partition("/")[0] in topics for case in catalog):
        raise NoVerdictError("The run on the unchanged library was cut short.")
    reached = defaultdict(list)
    for case, *numbers in map(str.split, hits.read_text().splitlines()):
        for number in numbers if case in cases else []:
            reached[int(number)].append(cases[case])
    return reached


def stage_of(case: Case) -> str:
    return "race" if case["race"] else "sweep" if case["sweep"] else "plain"


def judge(
    sample: list[Site], reached: dict[int, list[Case]], unchanged: Program
) -> dict[Site, Kill | None]:
    """The quick cases come first. Races come last, and have all the cores to themselves."""
    bytecode(FOLDER / "mutants", *(str(site.number) for site in sample))
    kills: dict[Site, Kill | None] = dict.fromkeys(sample)

    def attack(site: Site, stage: str) -> None:
        ids = [case["id"] for case in reached[site.number] if stage_of(case) == stage]
        mutant = with_classes(unchanged, FOLDER / f"mutants/{site.number}")
        kills[site] = trial.first_kill(ids, mutant, unchanged)

    for stage, workers in (("plain", os.cpu_count()), ("sweep", os.cpu_count()), ("race", 1)):
        alive = [site for site in sample if not kills[site]]
        print(f"{len(alive)} mutants meet the {stage} cases", flush=True)
        with ThreadPoolExecutor(workers) as pool:
            list(pool.map(attack, alive, [stage] * len(alive)))
    return kills


def choose(everything: list[Site], arguments: argparse.Namespace) -> list[Site]:
    if unknown := [word for word in arguments.names if not sites.named(everything, word)]:
        sys.exit(f"There is no mutant {', '.join(unknown)}.")
    chosen = {site for word in arguments.names for site in sites.named(everything, word)}
    count = min(arguments.count, len(everything))
    sample = chosen or random.Random(arguments.seed).sample(everything, count)
    return sorted(sample, key=lambda site: (site.file, site.line, site.number))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="FILE[:LINE[:N]]", help="in place of a sample")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=300)
    arguments = parser.parse_args()
    if arguments.count < 1:
        parser.error("--count must be at least 1")
    output = twins.BUILD / f"mutants-kotlinx{'-part' if arguments.names else ''}.json"
    output.unlink(missing_ok=True)
    try:
        everything = population()
        sample = choose(everything, arguments)
        unchanged = build_twins()
        began = time.monotonic()
        reached = coverage(unchanged)
        kills = judge(sample, reached, unchanged)
    except (subprocess.CalledProcessError, NoVerdictError) as error:
        sys.exit(f"Nothing was measured. {error}")
    fates = {
        site: "killed" if kill else "survived" if reached[site.number] else "unreached"
        for site, kill in kills.items()
    }
    counts = Counter(fates.values())
    summary = {
        "format": 1,
        "kotlinx": CURRENT.kotlinx,
        "seed": None if arguments.names else arguments.seed,
        "seconds": round(time.monotonic() - began),
        "population": len(everything),
        **{fate: counts[fate] for fate in ("killed", "survived", "unreached")},
        "mutants": [
            {**site._asdict(), "fate": fates[site], **(kill._asdict() if kill else {})}
            for site, kill in kills.items()
        ],
        "unreached_sites": [site._asdict() for site in everything if not reached[site.number]],
    }
    output.write_text(json.dumps(summary, indent=1) + "\n", encoding="utf-8")
    for site in sample:
        if not kills[site]:
            print(f"{fates[site]} {site.name}: {site.operator} in {site.method}\n    {site.text}")
    print(f"Of {len(sample)} mutants, from {len(everything)}: {counts['killed']} killed,", end=" ")
    print(f"{counts['survived']} survived, {counts['unreached']} unreached. See {output}.")


if __name__ == "__main__":
    main()
