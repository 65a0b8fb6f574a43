"""Runs one measurement on libkont, on the JVM or in Go, each in a process of its own."""

import json
import re
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

LIBKONT = "build/bench/libkont"
TWO_FILES = "build/bench/two-files"
GO = "build/bench/go"
JAVA = ["java", "-cp", "build/bench/jvm.jar:build/bench/jmh/*:build/toolchains/current/lib/*"]

SAMPLES = 7
MAX_COUNTED_SIZE = 10_000  # callgrind is slow
WARM_UP = ["-wi", "3", "-w", "1s"]
# A heap that never grows or faults while it is timed, and the collector with the cheapest barriers.
TIMED_JVM = "-Xms2g -Xmx2g -XX:+AlwaysPreTouch -XX:+UseParallelGC"


class Workload(NamedTuple):
    name: str
    size: int  # of one run
    operations_each: int = 1  # for each of `size`
    cpu_time: bool = False
    in_go: bool = False
    polls: bool = False  # so its count of instructions depends on the clock


def output(command: list[str]) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def numbers(command: list[str]) -> list[float]:
    return [float(word) for word in output(command).split()]


def time_libkont(
    name: str, size: int, samples: int = SAMPLES, program: str = LIBKONT
) -> list[float]:
    """Nanoseconds for each operation, in each sample."""
    return numbers([program, "time", name, str(size), str(samples)])


def count_libkont(workload: Workload) -> tuple[float, float]:
    """Instructions for each operation, and how many of them are atomic read-modify-writes."""
    size = min(workload.size, MAX_COUNTED_SIZE)
    profile = Path(f"build/bench/callgrind.{workload.name}")
    options = ["--quiet", "--tool=callgrind", "--collect-bus=yes", "--toggle-collect=counted_run*"]
    options += [f"--callgrind-out-file={profile}"]
    output(["valgrind", *options, LIBKONT, "count", workload.name, str(size)])
    (totals,) = re.findall(r"^totals: (.*)", profile.read_text(), re.MULTILINE)
    instructions, atomics, *_ = map(int, [*totals.split(), "0"])  # It leaves out a last zero.
    operations = size * workload.operations_each
    return instructions / operations, atomics / operations


def time_go(workload: Workload) -> list[float]:
    return numbers([GO, workload.name, str(workload.size), str(SAMPLES)])


def time_jvm(workload: Workload) -> list[float]:
    """Nanoseconds for each operation, in each of JMH's iterations."""
    with tempfile.TemporaryDirectory() as scratch:
        results = Path(scratch, "results.json")
        # The JVM tells its CPU time in steps of 10 ms.
        length = "500ms" if workload.cpu_time else "200ms"
        options = ["-f", "1", "-jvmArgs", TIMED_JVM, *WARM_UP, "-i", str(SAMPLES), "-r", length]
        options += ["-bm", "avgt", "-tu", "ns", "-foe", "true", "-rf", "json", "-rff", str(results)]
        options += ["-p", f"workload={workload.name}", "-p", f"size={workload.size}"]
        output([*JAVA, "org.openjdk.jmh.Main", *options])
        (result,) = json.loads(results.read_text())
    (run_nanos,) = result["primaryMetric"]["rawData"]
    if workload.cpu_time:
        (nanos,), (runs,) = (
            result["secondaryMetrics"][key]["rawData"] for key in ("nanos", "runs")
        )
        run_nanos = [spent / count for spent, count in zip(nanos, runs, strict=True)]
    return [each / workload.size / workload.operations_each for each in run_nanos]


def memory_libkont(state: str, count: int) -> float:
    """Resident bytes for each coroutine."""
    (resident,) = numbers([LIBKONT, "memory", state, str(count)])
    return resident


def memory_jvm(state: str, count: int) -> tuple[float, float]:
    """Resident bytes and live heap for each coroutine, with the JVM's default options."""
    resident, live = numbers([*JAVA, "bench.FootprintKt", state, str(count)])
    return resident, live
