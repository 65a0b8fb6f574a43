"""Stored results open as a site. It needs Jinja2, so `make check-reports` runs this."""

import json
import re
from html import unescape

from harness.tests.release.support import BUILD, LAST, ReleaseTest


class Site(ReleaseTest):
    def test_each_failure_is_on_its_cases_page(self):
        """reports/tests/test_site.py does the same for release 1.0."""
        paths = [LAST / f"{name}.json" for name in ("results", "shard", "race", "explored")]
        self.output(BUILD / "kcts", "report", *paths, "-o", self.folder / "site")
        cases = [case for path in paths for case in json.loads(path.read_text())["cases"]]
        for case in (case for case in cases if case["failure"]):
            page = (self.folder / f"site/cases/{case['id']}.html").read_text()
            text = unescape(re.sub("</?code>", "`", page))
            self.assertIn(case["message"].splitlines()[0], text, case["id"])
