"""A row's needs decide on which runtimes it runs, so they must be exact."""

import json
import os
import re
import subprocess
import unittest
from collections import defaultdict

from support import BUILD

PROMISES = {"threads", "destructors", "timers"}  # They have no entries to call.


def request_for(case):
    """A whole sweep would give millions of lines, so each line of its plan becomes a few walks."""
    if not case["plan"]:
        return case["id"]
    lines = [
        line if re.match("then,|.*=|$", line) else f"{re.sub('[*?~][0-9]+', '', line)},NONE?30"
        for line in case["plan"].split(";")
    ]
    return f"{case['id']}@NONE,=;{';'.join(lines)}"


class Needs(unittest.TestCase):
    def test_each_row_needs_the_capabilities_that_it_calls(self):
        # What a race calls depends on who wins.
        catalog = json.loads((BUILD / "catalog.json").read_text())
        cases = [case for case in catalog["cases"] if case["machine"] and not case["race"]]
        rows = {case["id"]: case["needs"] for case in cases}
        command = [BUILD / "kcts-host", BUILD / "adapters/libkont.so", *map(request_for, cases)]
        output = subprocess.check_output(command, env=os.environ | {"KCTS_TRACE": "1"}, text=True)
        capabilities = set(catalog["capabilities"])  # A trace also names callbacks.
        called = defaultdict(set)
        for line in output.splitlines():
            if line.startswith("kcts: begin "):
                case = line.split()[2]
            elif line.startswith("kcts: trace "):
                called[case].update(re.findall(r"([a-z-]+)\.[a-z_]+\(", line))
        for case, needs in rows.items():
            # A case's clock is also its queue, which a runtime may or may not give a task.
            unsure = {"core", *PROMISES, *(["dispatchers"] if "delay" in needs else [])}
            with self.subTest(case):
                self.assertEqual(set(needs) - unsure, (called[case] & capabilities) - unsure)
