"""A row that asks for more than it uses is skipped on runtimes that could run it."""

import json
import os
import re
import subprocess
import unittest
from collections import defaultdict

from support import BUILD

PROMISES = {"threads", "destructors", "timers"}  # They have no entries to call.


class Needs(unittest.TestCase):
    def test_each_row_calls_every_capability_that_it_needs(self):
        # What a race calls depends on who wins.
        catalog = json.loads((BUILD / "catalog.json").read_text())
        rows = {case["id"]: case["needs"] for case in catalog["cases"] if not case["race"]}
        command = [BUILD / "kcts-host", BUILD / "adapters/libkont.so", *rows]
        output = subprocess.check_output(command, env=os.environ | {"KCTS_TRACE": "1"}, text=True)
        called = defaultdict(set)
        for line in output.splitlines():
            if line.startswith("kcts: begin "):
                case = line.split()[2]
            elif line.startswith("kcts: trace "):
                called[case].update(re.findall(r"([a-z-]+)\.[a-z_]+\(", line))
        unused = {case: set(needs) - called[case] - PROMISES for case, needs in rows.items()}
        self.assertEqual(
            {case: names - {"core"} for case, names in unused.items() if names - {"core"}}, {}
        )
