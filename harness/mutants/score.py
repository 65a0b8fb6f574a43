"""The figures of a measurement, and the floors that they must keep."""

from collections import Counter
from typing import Any, NamedTuple

Results = dict[str, Any]


class Floors(NamedTuple):
    killed: int  # percent of the mutants that are not excluded
    fuzzed: int  # faults that the fuzzer finds, and shrinks to FUZZER_LENGTH operations


# docs/mutants.md has the figure beside each.
FULL = Floors(killed=95, fuzzed=126)
FIXED_SAMPLE = Floors(killed=90, fuzzed=90)
OTHER_SAMPLE = FIXED_SAMPLE._replace(killed=80)
CHOSEN_FEW = Floors(killed=0, fuzzed=0)
FUZZER_LENGTH = 8
EXCLUDED_LIMIT = 10  # percent of all mutants
FAULTS_FLOOR = 292  # in the catalogue


def fuzzed(results: Results) -> list[int]:
    return [each["fuzzer_operations"] for each in results["faults"] if each["fuzzer_operations"]]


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


def shortfalls(results: Results, floors: Floors) -> list[str]:
    killed, survived, excluded = (results[key] for key in ("killed", "survived", "excluded"))
    found = [
        f"no case of {each['breaks']} catches {each['name']}"
        for each in results["faults"]
        if not each["caught"]
    ]
    if 100 * killed < floors.killed * max(killed + survived, 1):
        found.append(f"fewer than {floors.killed}% of the mutants were killed")
    if floors == FULL and 100 * excluded > EXCLUDED_LIMIT * (killed + survived + excluded):
        found.append(f"more than {EXCLUDED_LIMIT}% of the mutants are excluded")
    if sum(length <= FUZZER_LENGTH for length in fuzzed(results)) < floors.fuzzed:
        found.append(
            f"the fuzzer shrinks fewer than {floors.fuzzed} faults to {FUZZER_LENGTH} operations"
        )
    return found
