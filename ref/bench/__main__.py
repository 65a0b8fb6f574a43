"""Measure libkont beside Kotlin/JVM, and print Markdown tables.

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
from statistics import geometric_mean, median, quantiles
from typing import Any

from harness.toolchains import pins
from ref.bench import sides
from ref.bench.sides import Workload

RESULTS = Path("build/bench.json")

WORKLOADS = [
    Workload("raw", 10_000, 10_000),
    Workload("suspend-coroutine", 10_000, 10_000),
    Workload("start", 10_000, 10_000),
    Workload("chain", 1_000, 1_000),
    Workload("cancellable", 10_000, 10_000),
    Workload("launch-yield-join", 100_000, 100_000),
    Workload("delay", 100_000, 300_000, cpu_time=True),
    Workload("with-context", 1_000, 1_000),
]
# In these, the size is how many frames, coroutines or timers there are at once.
SCALED = ["chain", "launch-yield-join", "delay"]
STATES = ["suspended", "delayed"]
COROUTINES = 1_000_000

Row = dict[str, Any]


def line(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def heading(first: str, *others: str) -> None:
    print()
    line(first, *others)
    print("|---|" + "--:|" * len(others))


def spread(samples: list[float]) -> float:
    """Half the distance between the quartiles, as a share of the median."""
    low, middle, high = quantiles(samples, method="inclusive")
    return (high - low) / 2 / middle


def figure(samples: list[float]) -> str:
    return f"{median(samples):,.1f} ± {spread(samples):.0%}"


def machine() -> str:
    models = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    compiler = sides.output(["cc", "--version"]).splitlines()[0]
    return f"{os.cpu_count()} cores of {models[0] if models else platform.machine()}; {compiler}"


def jvm_versions() -> str:
    java = sides.output(["java", "--version"]).splitlines()[0]
    kotlin, kotlinx = pins.CURRENT
    return f"{java}; Kotlin {kotlin}; kotlinx.coroutines {kotlinx}; JMH {pins.JMH}"


def measure_speed(workloads: list[Workload], jvm: bool) -> list[Row]:
    heading("Workload", "libkont, ns", *(["Kotlin/JVM, ns", "Ratio"] if jvm else []))
    rows = []
    for workload in workloads:
        ours = sides.time_libkont(workload.name, workload.size)
        row: Row = {"name": workload.name, "ref_ns": median(ours), "ref_samples": ours}
        cells = [f"`{workload.name}`", figure(ours)]
        if jvm:
            theirs = sides.time_jvm(workload)
            row |= {"jvm_ns": median(theirs), "jvm_samples": theirs}
            cells += [figure(theirs), f"{median(ours) / median(theirs):.2f}"]
        line(*cells)
        rows.append(row)
    if jvm and len(rows) > 1:
        mean = geometric_mean(row["ref_ns"] / row["jvm_ns"] for row in rows)
        line("Geometric mean", "", "", f"**{mean:.2f}**")
    return rows


def measure_scale() -> list[Row]:
    heading("Workload", "Size", "libkont, ns", "At ten times the size, ns", "Growth")
    rows = []
    for name, size, *_ in (each for each in WORKLOADS if each.name in SCALED):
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
    results: Row = {"machine": f"{machine()}; {jvm_versions()}" if jvm else machine()}
    print(f"Measured on {results['machine']}.")
    if workloads := [each for each in WORKLOADS if each.name in parts]:
        results["workloads"] = measure_speed(workloads, jvm)
    if "scale" in parts:
        results["scale"] = measure_scale()
    if "memory" in parts:
        results["memory"] = measure_memory(jvm)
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
    if whole:
        RESULTS.write_text(json.dumps(results, indent=2) + "\n")


if __name__ == "__main__":
    main()
