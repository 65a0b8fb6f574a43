"""Runs one measurement on libkont or on the JVM, each in a process of its own."""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

LIBKONT = "build/bench/libkont"
JAVA = ["java", "-cp", "build/bench/jvm.jar:build/bench/jmh/*:build/toolchains/current/lib/*"]

SAMPLES = 7
WARM_UP = ["-wi", "5", "-w", "1s"]
# A heap that never grows or faults while it is timed, and the collector with the cheapest barriers.
TIMED_JVM = "-Xms2g -Xmx2g -XX:+AlwaysPreTouch -XX:+UseParallelGC"


class Workload(NamedTuple):
    name: str
    size: int  # of one run
    operations: int  # in one run
    cpu_time: bool = False


def output(command: list[str]) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def numbers(command: list[str]) -> list[float]:
    return [float(word) for word in output(command).split()]


def time_libkont(name: str, size: int, samples: int = SAMPLES) -> list[float]:
    """Nanoseconds for each operation, in each sample."""
    return numbers([LIBKONT, "time", name, str(size), str(samples)])


def time_jvm(workload: Workload) -> list[float]:
    """Nanoseconds for each operation, in each of JMH's iterations."""
    with tempfile.TemporaryDirectory() as scratch:
        results = Path(scratch, "results.json")
        options = ["-f", "1", "-jvmArgs", TIMED_JVM, *WARM_UP, "-i", str(SAMPLES), "-r", "1s"]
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
    return [each / workload.operations for each in run_nanos]


def memory_libkont(state: str, count: int) -> float:
    """Resident bytes for each coroutine."""
    (resident,) = numbers([LIBKONT, "memory", state, str(count)])
    return resident


def memory_jvm(state: str, count: int) -> tuple[float, float]:
    """Resident bytes and live heap for each coroutine, with the JVM's default options."""
    resident, live = numbers([*JAVA, "bench.FootprintKt", state, str(count)])
    return resident, live
