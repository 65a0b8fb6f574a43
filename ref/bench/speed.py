"""The table of speed: each workload on each side, and the means of the ratios to the JVM."""

from concurrent.futures import ThreadPoolExecutor
from statistics import geometric_mean, median

from ref.bench import sides
from ref.bench.sides import Workload
from ref.bench.table import Row, figure, heading, line

CORE = [
    Workload("raw", 10_000),
    Workload("suspend-coroutine", 10_000),
    Workload("start", 10_000),
    Workload("chain", 1_000),
    Workload("cancellable", 10_000),
    Workload("launch-yield-join", 100_000),
    Workload("delay", 100_000, operations_each=3, cpu_time=True),
]
WAITING = [
    Workload("rendezvous", 10_000, in_go=True),
    Workload("buffered", 10_000, in_go=True),
    Workload("select", 10_000, in_go=True),
    Workload("mutex", 10_000),
]
WORKLOADS = [
    *CORE,
    *WAITING,
    Workload("flow", 10_000),
    Workload("flow-routines", 10_000),
    Workload("fan-out", 100, operations_each=1_000, cpu_time=True),
    Workload("with-context", 1_000, cpu_time=True, polls=True),
    Workload("flow-on", 100_000, cpu_time=True, polls=True),
    Workload("contended-channel", 100_000, cpu_time=True, polls=True),
    Workload("contended-mutex", 100_000, cpu_time=True, polls=True),
]
MEANS = {"these seven": CORE, "these four": WAITING}

# The sides, by the prefix of their keys in bench.json.
OURS = {"ref": "Static", "two_file": "Two files"}
THEIRS = {"go": "Go", "jvm": "JVM"}


def count(workload: Workload) -> Row:
    if workload.polls:
        return {}
    instructions, atomics = sides.count_libkont(workload)
    return {"instructions": instructions, "atomics": atomics}


def time(workload: Workload, others: bool) -> Row:
    samples = {
        "ref": sides.time_libkont(workload.name, workload.size),
        "two_file": sides.time_libkont(workload.name, workload.size, program=sides.TWO_FILES),
    }
    if others:
        samples["jvm"] = sides.time_jvm(workload)
    if others and workload.in_go:
        samples["go"] = sides.time_go(workload)
    row: Row = {"cpu_time": workload.cpu_time}
    for side, each in samples.items():
        row |= {f"{side}_ns": median(each), f"{side}_samples": each}
    return row


def ratio(row: Row, side: str) -> float:
    return float(row[f"{side}_ns"] / row["jvm_ns"])


def print_row(row: Row, columns: dict[str, str]) -> None:
    line(
        f"`{row['name']}`",
        *(f"{row[key]:,.0f}" if key in row else "" for key in ("instructions", "atomics")),
        *(figure(row[f"{side}_samples"]) if f"{side}_ns" in row else "" for side in columns),
        *(f"{ratio(row, side):.2f}" for side in OURS if "jvm_ns" in row),
    )


def print_mean(title: str, rows: list[Row]) -> Row:
    means = {side: geometric_mean(ratio(row, side) for row in rows) for side in OURS}
    blanks = [""] * (2 + len(OURS | THEIRS))
    line(f"Geometric mean of {title}", *blanks, *(f"**{mean:.2f}**" for mean in means.values()))
    return {"workloads": [row["name"] for row in rows], **means}


def measure(workloads: list[Workload], others: bool) -> Row:
    """Without `others` it measures libkont alone. A mean follows the last of its workloads."""
    with ThreadPoolExecutor() as pool:  # Counts do not mind company; times do.
        counts = list(pool.map(count, workloads))
    columns = OURS | THEIRS if others else OURS
    ratios = [f"{title} ÷ JVM" for title in OURS.values() if others]
    times = [f"{title}, ns" for title in columns.values()]
    heading("Workload", "Instructions", "Atomic", *times, *ratios)
    rows, means = {}, []
    for workload, counted in zip(workloads, counts, strict=True):
        rows[workload] = {"name": workload.name, **counted, **time(workload, others)}
        print_row(rows[workload], columns)
        for title, group in MEANS.items():
            if others and workload == group[-1] and all(each in rows for each in group):
                means.append(print_mean(title, [rows[each] for each in group]))
    return {"workloads": list(rows.values()), "means": means}
