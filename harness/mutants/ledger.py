"""The results of a run. They are written as they come, so that another run can go on from them."""

import json
import time
from pathlib import Path

from harness.mutants import exclusions, mechanical
from harness.mutants.generate import Mutant
from harness.mutants.mechanical import Record
from harness.mutants.score import Results

WHOLE, PART = Path("build/mutants.json"), Path("build/mutants-part.json")
SAVE_EVERY = 20  # seconds


class Ledger:
    def __init__(self, programs: int) -> None:
        self.mutants: dict[str, Record] = {}
        self.faults: dict[str, Record] = {}
        self.programs = programs
        self._carried = 0
        self._began = self._saved = time.monotonic()

    def carry(
        self, path: Path, mutants: list[Mutant], reasons: dict[str, str], faults: list[str]
    ) -> None:
        """Takes over what an earlier run settled, of the mutants and faults that still exist."""
        earlier = json.loads(path.read_bytes())
        if not isinstance(earlier, dict) or not {"mutants", "faults"} <= earlier.keys():
            raise ValueError(f"{path} is not what `make mutants` writes")
        records = {each["name"]: each for each in earlier["mutants"]}
        for mutant in mutants:
            record = records.get(mutant.name, {})
            valid = (exclusions.SAME_CODE, reasons.get(mutant.name, ""))
            if record.get("fate") == "killed" or record.get("reason") in valid:
                self.mutants[mutant.name] = record | mechanical.describe(mutant)
        if earlier.get("programs") == self.programs:
            caught = (each for each in earlier["faults"] if each["caught"])
            self.faults = {each["name"]: each for each in caught if each["name"] in faults}
        self._carried = len(self.mutants)

    def add(self, record: Record) -> None:
        (self.mutants if "fate" in record else self.faults)[record["name"]] = record
        if time.monotonic() > self._saved + SAVE_EVERY:
            self.save(PART)

    def save(self, path: Path) -> Results:
        self._saved = time.monotonic()
        fates = [record["fate"] for record in self.mutants.values()]
        results = {
            "format": 1,
            **{fate: fates.count(fate) for fate in ("killed", "survived", "excluded")},
            "carried": self._carried,
            "programs": self.programs,
            "seconds": round(self._saved - self._began),
            "mutants": sorted(self.mutants.values(), key=lambda each: (each["file"], each["line"])),
            "faults": [self.faults[name] for name in sorted(self.faults)],
        }
        draft = path.with_suffix(".new")
        draft.write_text(json.dumps(results, indent=1))
        draft.replace(path)
        return results
