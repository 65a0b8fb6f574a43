"""Measure libkont beside Kotlin/JVM and Go, and print Markdown tables.

A run of everything also writes build/bench.json.
"""

import argparse
import json
import os
import platform
import re
import subprocess
import sys
from pathlib import Path
from statistics import median

from harness.toolchains import pins
from ref.bench import sides, speed
from ref.bench.speed import WORKLOADS
from ref.bench.table import Row, figure, heading, line

RESULTS = Path("build/bench.json")

# In these, the size is how many frames, coroutines, timers or clauses there are at once.
SCALED = {
    "chain": 1_000,
    "launch-yield-join": 100_000,
    "delay": 30_000,
    "state-subscribers": 10_000,
    "select-clauses": 10_000,
}
STATES = ["suspended", "delayed"]
COROUTINES = 1_000_000


def machine() -> str:
    models = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    compiler = sides.output(["cc", "--version"]).splitlines()[0]
    return f"{os.cpu_count()} cores of {models[0] if models else platform.machine()}; {compiler}"


def other_versions() -> str:
    java = sides.output(["java", "--version"]).splitlines()[0]
    kotlin, kotlinx = pins.CURRENT
    go = sides.output(["go", "version", sides.GO]).split()[-1]
    return f"{java}; Kotlin {kotlin}; kotlinx.coroutines {kotlinx}; JMH {pins.JMH}; {go}"


def measure_scale() -> list[Row]:
    heading("Workload", "Size", "libkont, ns", "At ten times the size, ns", "Growth")
    rows = []
    for name, size in SCALED.items():
        small, large = (sides.time_libkont(name, each, samples=3) for each in (size, 10 * size))
        growth = median(large) / median(small)
        line(f"`{name}`", f"{size:,}", figure(small), figure(large), f"{growth:.2f}")
        rows.append(
            {"name": name, "size": size, "ref_ns": median(small), "tenfold_ns": median(large)}
        )
    return rows


def measure_memory(jvm: bool) -> list[Row]:
    theirs = ["Kotlin/JVM, resident", "Kotlin/JVM, live heap"] if jvm else []
    heading("Bytes for each coroutine", "libkont, resident", *theirs)
    rows = []
    for state in STATES:
        sizes = {"ref_bytes": sides.memory_libkont(state, COROUTINES)}
        if jvm:
            sizes["jvm_bytes"], sizes["jvm_live_bytes"] = sides.memory_jvm(state, COROUTINES)
        line(f"`{state}`", *(f"{size:.0f}" for size in sizes.values()))
        rows.append({"name": state, **sizes})
    return rows


def measure(parts: list[str], jvm: bool) -> Row:
    results: Row = {"machine": f"{machine()}; {other_versions()}" if jvm else machine()}
    print(f"Measured on {results['machine']}.")
    if workloads := [each for each in WORKLOADS if each.name in parts]:
        results |= speed.measure(workloads, others=jvm)
    if "memory" in parts:
        results["memory"] = measure_memory(jvm)
    if "scale" in parts:
        results["scale"] = measure_scale()
    return results


def main() -> None:
    everything = [*(each.name for each in WORKLOADS), "scale", "memory"]
    parser = argparse.ArgumentParser(prog="python3 -m ref.bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(everything))
    parser.add_argument("--no-jvm", action="store_true", help="measure libkont alone")
    arguments = parser.parse_args()
    if unknown := [part for part in arguments.parts if part not in everything]:
        parser.error(f"there is no part {unknown[0]}; the parts are {', '.join(everything)}")
    whole = not arguments.parts and not arguments.no_jvm
    if whole:
        RESULTS.unlink(missing_ok=True)
    try:
        results = measure(arguments.parts or everything, jvm=not arguments.no_jvm)
    except subprocess.CalledProcessError as error:
        sys.exit(f"{error.stdout}This measurement failed: {' '.join(error.cmd)}")
    except FileNotFoundError as error:
        sys.exit(f"There is no {error.filename}. `make deps bench` installs what this needs.")
    if whole:
        RESULTS.write_text(json.dumps(results, indent=2) + "\n")


if __name__ == "__main__":
    main()
