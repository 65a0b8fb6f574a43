"""The figures of a measurement, and the floors that they must keep."""

from collections import Counter
from typing import Any

KILLED_FLOOR = 95  # percent of the mutants that are not excluded
EXCLUDED_LIMIT = 15  # percent of all
FUZZER_FLOOR = 10  # faults that it finds
FUZZER_LENGTH = 8  # operations that it shrinks each to

Results = dict[str, Any]


def fuzzed(results: Results) -> list[int]:
    return [each["fuzzer_operations"] for each in results["faults"] if each["fuzzer_operations"]]


def fuzzer_keeps_floor(results: Results) -> bool:
    return sum(length <= FUZZER_LENGTH for length in fuzzed(results)) >= FUZZER_FLOOR


def summary(results: Results) -> list[str]:
    killed, survived, excluded = (results[key] for key in ("killed", "survived", "excluded"))
    lines = []
    if killed + survived:
        kinds = Counter(each["by"] for each in results["mutants"] if each["fate"] == "killed")
        lines += [
            f"Killed {killed} of {killed + survived} mutants, {killed / (killed + survived):.1%}: "
            + ", ".join(f"{count} by {kind}" for kind, count in kinds.most_common()),
            f"Excluded {excluded} more, {excluded / (killed + survived + excluded):.1%} of all",
        ]
    if faults := results["faults"]:
        lengths = fuzzed(results)
        lines += [
            f"Caught {sum(each['caught'] for each in faults)} of {len(faults)} faults",
            f"The fuzzer found {len(lengths)}, in at most {max(lengths, default=0)} operations",
        ]
    return lines


def shortfalls(results: Results, floor: int = KILLED_FLOOR) -> list[str]:
    killed, survived = results["killed"], results["survived"]
    found = [
        f"no case of {each['breaks']} catches {each['name']}"
        for each in results["faults"]
        if not each["caught"]
    ]
    if floor and (not killed or 100 * killed < floor * (killed + survived)):
        found.append(f"fewer than {floor}% of the mutants were killed")
    return found


def shortfalls_of_whole(results: Results, excluded: int, generated: int) -> list[str]:
    """What only a run of every fault can show."""
    found = []
    if 100 * excluded > EXCLUDED_LIMIT * generated:
        found.append(f"more than {EXCLUDED_LIMIT}% of the mutants are excluded")
    if not fuzzer_keeps_floor(results):
        found.append(
            f"the fuzzer shrinks under {FUZZER_FLOOR} faults to {FUZZER_LENGTH} operations"
        )
    return found
