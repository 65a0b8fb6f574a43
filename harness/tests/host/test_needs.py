"""A row's needs decide on which runtimes it runs, so they must be exact."""

import json
import os
import re
import subprocess
import unittest
from collections import defaultdict

from support import BUILD

PROMISES = {"threads", "destructors", "timers"}  # They have no entries to call.


def requests_for(case):
    """A trace has a limit, so each line of a sweep's plan is run alone, as a few short walks."""
    if not case["plan"]:
        return [case["id"]]
    lines = re.sub(r"([A-Z]+)[*?~][0-9]+", r"\1,\1,\1", case["plan"]).split(";")
    settings = [line for line in lines if re.match("then,|.*=|$", line)]
    start = f"{case['id']}@NONE,=;{';'.join(settings)}"
    return [f"{start};{line},NONE?30" for line in lines if line not in settings]


class Needs(unittest.TestCase):
    def test_each_row_needs_the_capabilities_that_it_calls(self):
        # What a race calls depends on who wins.
        catalog = json.loads((BUILD / "catalog.json").read_text())
        cases = [case for case in catalog["cases"] if case["machine"] and not case["race"]]
        rows = {case["id"]: case["needs"] for case in cases}
        is_sweep = {case["id"]: bool(case["plan"]) for case in cases}
        requests = [request for case in cases for request in requests_for(case)]
        command = [BUILD / "kcts-host", BUILD / "adapters/libkont.so", *requests]
        output = subprocess.check_output(command, env=os.environ | {"KCTS_TRACE": "1"}, text=True)
        capabilities = set(catalog["capabilities"])  # A trace also names callbacks.
        called = defaultdict(set)
        for line in output.splitlines():
            if line.startswith("kcts: begin "):
                case = line.split()[2]
            elif line.startswith("kcts: trace The trace ends here") and not is_sweep[case]:
                called[case].update(rows[case])  # What it calls later is not seen.
            elif line.startswith("kcts: trace "):
                called[case].update(re.findall(r"([a-z-]+)\.[a-z_]+\(", line))
        for case, needs in rows.items():
            # A case's clock is also its queue, which a runtime may or may not give a task.
            unsure = {"core", *PROMISES, *(["dispatchers"] if "delay" in needs else [])}
            with self.subTest(case):
                self.assertEqual(set(needs) - unsure, (called[case] & capabilities) - unsure)
