"""Measures triage on libkont with faults whose truth is known, and fails below a floor."""

import argparse
import hashlib
import json
import os
import subprocess
import sys
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness.mutants import catalogue, mechanical, trial
from harness.mutants.workshop import EXPLORED, PLAIN, copy_of_reference

FEW, AT_ONCE, MOST_AT_ONCE = 3, 5, 12
MUTANTS = 60
# It is fixed, since a new fault redraws the teams, which moves "lead" by several points.
SAMPLE = Path(__file__).with_name("sample.txt")
# Percentages. The sample has no races, which are the hardest to place.
FLOORS_OF_ALL = {"few": 98, "named": 75, "lead": 65, "filed": 92}
FLOORS_OF_SAMPLE = {"few": 98, "named": 81, "lead": 68, "filed": 94}


def shuffled(name):
    return hashlib.sha256(name.encode()).digest()


def causes_of(results):
    command = [trial.KCTS, "triage", results, "--json", "-"]
    return json.loads(subprocess.check_output(command))["causes"]


def steady_cases():
    """A race fails now and then, and a case that waits for a timer may fail on a busy machine."""
    cases = json.loads(Path("build/catalog.json").read_bytes())["cases"]
    return [c["id"] for c in cases if c["machine"] and not c["race"] and "timers" not in c["needs"]]


def triage(copy, cases, explored=False):
    adapter = copy.adapter(EXPLORED if explored else PLAIN)
    how = ["--explore", "--max-schedules", "300", "--jobs", "1"] if explored else ["--jobs", "6"]
    timeout = trial.SANITIZED if explored else trial.PATIENT
    trial.run(adapter, ["--strict", "--patience", "3600", *how, *cases], timeout)
    return causes_of(adapter.with_suffix(".json"))


def alone(fault, cases):
    with copy_of_reference() as copy:
        fault.apply(copy)
        return triage(copy, cases, catalogue.is_race(fault))


def fit_together(faults):
    with copy_of_reference() as copy:
        try:
            for fault in faults:
                fault.apply(copy)
            copy.objects(PLAIN)
        except (ValueError, subprocess.CalledProcessError):
            return False
    return True


def together(faults, cases):
    with copy_of_reference() as copy:
        for fault in faults:
            fault.apply(copy)
        return triage(copy, cases)


def teams(faults):
    """Each fault once, but for those at the end that make no whole team."""
    faults = list(faults)
    while len(faults) >= AT_ONCE:
        team = faults[:AT_ONCE]
        if not fit_together(team):
            team = []
            for fault in faults:
                team += [fault] * (len(team) < AT_ONCE and fit_together([*team, fault]))
        faults = [fault for fault in faults if fault not in team]
        if len(team) == AT_ONCE:
            yield team


def apartness(causes, owner):
    """`owner` has the one true cause of a case. A true cause leads a group if most of it is its."""
    tallies = [Counter(owner[c] for c in cause["cases"] if c in owner) for cause in causes]
    leaders = [tally.most_common(1)[0] for tally in tallies if tally]
    return Counter(
        faults=len(set().union(*tallies)),
        lead=len(dict(leaders)),
        cases=sum(tally.total() for tally in tallies),
        filed=sum(count for _, count in leaders),
    )


def sole_owners(team, found):
    owners = defaultdict(list)
    for fault in team:
        for cause in found[fault]:
            for case in cause["cases"]:
                owners[case].append(fault)
    return {case: faults[0] for case, faults in owners.items() if len(faults) == 1}


def share(what, count, total, floor=None):
    """Prints a figure, and returns whether it keeps its floor."""
    holds = total > 0 and 100 * count >= (floor or 0) * total
    note = f" ({'floor' if holds else 'BELOW the floor of'} {floor}%)" if floor else ""
    print(f"{what}: {count} of {total}, {100 * count / max(total, 1):.0f}%{note}", flush=True)
    return holds


def measure_alone(found, floors):
    for fault, causes in found.items():
        if len(causes) > FEW or causes[0]["rule"] != fault.rule:
            print(f"  {fault.path.stem}, {fault.rule}:", *(cause["rule"] for cause in causes))
    counts = [len(causes) for causes in found.values()]
    named = sum(causes[0]["rule"] == fault.rule for fault, causes in found.items())
    broken = sum(any(f.rule in cause["breaks"] for cause in found[f]) for f in found)
    return all(
        [
            share("Faults that give one cause", counts.count(1), len(found)),
            share(
                f"At most {FEW}", sum(count <= FEW for count in counts), len(found), floors["few"]
            ),
            share("The first cause names the patch's rule", named, len(found), floors["named"]),
            share("Some cause breaks it", broken, len(found)),
        ]
    )


def measure_together(found, floors, cases, pool):
    chosen = list(teams(fault for fault in found if not catalogue.is_race(fault)))
    runs = list(pool.map(lambda team: together(team, cases), chosen))
    counts = sorted(map(len, runs))
    print(f"Causes with {AT_ONCE} faults at once (limit {MOST_AT_ONCE}):", *counts)
    sums = sum(map(apartness, runs, (sole_owners(team, found) for team in chosen)), Counter())
    return all(
        [
            counts[-1] <= MOST_AT_ONCE,
            share("Faults that lead a cause", sums["lead"], sums["faults"], floors["lead"]),
            share(
                "Cases filed under their own fault", sums["filed"], sums["cases"], floors["filed"]
            ),
        ]
    )


def causes_of_mutant(mutant, cases):
    with copy_of_reference() as copy:
        (copy.root / mutant.file).write_text(mutant.source)
        try:
            adapter = copy.adapter()
        except subprocess.CalledProcessError:
            return []
        # It may hang everywhere, so the run keeps its usual patience.
        options = ["--strict", "--patience", "45", "--jobs", "6"]
        judged = trial.run(adapter, [*options, *cases], trial.PATIENT)[1]
        return causes_of(adapter.with_suffix(".json")) if judged else []


def measure_mutants(cases, pool):
    mutants = sorted(mechanical.all_mutants()[0], key=lambda each: shuffled(each.name))[:MUTANTS]
    found = pool.map(lambda mutant: len(causes_of_mutant(mutant, cases)), mutants)
    counts = sorted(filter(None, found))
    print("Causes of each mechanical mutant that fails a case:", *counts)
    share(f"At most {FEW}", sum(count <= FEW for count in counts), len(counts))


def measure_known_failures(path):
    """The comment above a known failure tells its true cause."""
    cases = json.loads(path.read_bytes())["cases"]
    owner = {case["id"]: case["reason"] for case in cases if case["failure"] and case["reason"]}
    causes = causes_of(path)
    sums = apartness(causes, owner)
    split = Counter(
        reason for cause in causes for reason in {owner[c] for c in cause["cases"] if c in owner}
    )
    print(
        f"{path.stem}: {len(causes)} causes for {sums['faults']} reasons, of which {sums['lead']}"
        f" lead one, and none is in more than {max(split.values(), default=0)};"
        f" {sums['filed']} of {sums['cases']} cases filed under their own"
    )


def main():
    parser = argparse.ArgumentParser(prog="make check-triage", description=__doc__)
    parser.add_argument("--all", action="store_true", help="every fault, and not the sample")
    parser.add_argument("--mutants", action="store_true", help="mechanical mutants instead")
    parser.add_argument("results", nargs="*", type=Path, help="these known failures instead")
    arguments = parser.parse_args()
    for path in arguments.results:
        measure_known_failures(path)
    if arguments.results:
        return
    floors = FLOORS_OF_ALL if arguments.all else FLOORS_OF_SAMPLE
    cases = steady_cases()
    faults = sorted(catalogue.all_faults(), key=lambda fault: shuffled(fault.path.name))
    if not arguments.all:
        sample = set(SAMPLE.read_text().split())
        faults = [fault for fault in faults if fault.path.stem in sample]
        if gone := sample - {fault.path.stem for fault in faults}:
            sys.exit(f"{SAMPLE} names faults that are not in the catalogue: {', '.join(gone)}")
    with ThreadPoolExecutor(2 * os.cpu_count()) as pool:  # A hang waits, and takes no core.
        if arguments.mutants:
            measure_mutants(cases, pool)
            return
        selections = [[] if catalogue.is_race(fault) else cases for fault in faults]
        each = zip(faults, pool.map(alone, faults, selections), strict=True)
        found = {fault: causes for fault, causes in each if causes}
        share("Faults that fail a case", len(found), len(faults))
        holds = [measure_alone(found, floors), measure_together(found, floors, cases, pool)]
    sys.exit(not all(holds))


if __name__ == "__main__":
    main()
