import csv
import json
import os
from html.parser import HTMLParser

from markdown_it import MarkdownIt

from reports.tests.support import CASE, CATALOG, SiteTest, case_in, failing, results

HOSTILE = '=1+1|<script>alert("x")</script> [a](javascript:b) `c` *d*\n# e \ud800'


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.links, self.ids = [], {""}
        self.feed(path.read_text())

    def handle_starttag(self, tag, attributes):
        for key, value in attributes:
            if key == "id":
                self.ids.add(value)
            elif key in ("href", "src") and not (tag == "a" and value.startswith("https://")):
                self.links.append(value)


class ContentTest(SiteTest):
    def statuses(self):
        requirements = json.loads(self.read("traceability.json"))["requirements"]
        return {each["id"]: each["statuses"] for each in requirements}

    def mutants(self):
        change = {"file": "ref/src/frame.c", "line": 9, "operator": "drop", "after": ""}
        fates = ["killed"] * 3 + ["survived", "excluded"]
        fault = {"name": "slip", "summary": HOSTILE, "breaks": "START-1", "caught": False}
        document = {
            "format": 1,
            "mutants": [change | {"fate": fate, "before": f"{fate}()"} for fate in fates],
            "faults": [fault | {"cases": [CASE, "a/case/that/is/gone"]}],
        }
        (self.folder / "mutants.json").write_text(json.dumps(document))
        return ["--mutants", self.folder / "mutants.json"]

    def test_the_mutants_page_has_the_score_the_survivors_and_the_faults(self):
        self.build(results(), options=self.mutants())
        page = self.read("mutants.html")
        for text in ("75.0%", "survived()", "missed", f"{CASE}.html", "&lt;script&gt;"):
            self.assertIn(text, page)
        self.assertNotIn("killed()", page)

    def test_no_link_is_broken_and_nothing_is_loaded_from_elsewhere(self):
        self.build(results(), failing(version="2"), options=self.mutants())
        pages = {str(path): Page(path) for path in self.site.rglob("*.html")}
        self.assertGreater(len(pages), len(CATALOG["cases"]))
        for path, page in pages.items():
            for link in set(page.links) - {"data:,"}:
                file, _, anchor = link.partition("#")
                target = os.path.normpath(f"{path}/../{file}") if file else path
                self.assertTrue(os.path.isfile(target), f"{path}: {link}")
                if target in pages and "=" not in anchor:
                    self.assertIn(anchor, pages[target].ids, f"{path}: {link}")

    def test_only_twins_meet_a_requirement_on_the_compiler(self):
        self.build(results(), results(name="compiler", runs="twins"))
        statuses = self.statuses()
        for each in CATALOG["requirements"]:
            adapter = "not tested" if each["subject"] == "compiler" else "met"
            self.assertEqual(statuses[each["id"]], [adapter, "met"], each["id"])

    def test_what_is_no_pass_meets_nothing(self):
        runs = [results(name=str(number)) for number in range(4)]
        case_in(runs[0])["verdict"] = "unsupported"
        case_in(runs[1])["emulated"] = True
        case_in(runs[2]).update(expected=[], actual=[])
        runs[3]["cases"].remove(case_in(runs[3]))
        self.build(*runs)
        self.assertLessEqual(set(self.statuses()["START-1"]), {"partly tested", "not tested"})
        self.assertEqual(self.read("index.html").count("Lacks 1 of"), 2)

    def test_a_race_with_few_rounds_meets_nothing(self):
        document = results()
        case_in(document, "race/jobs/dispose-against-completion")["race"]["thin"] = True
        self.build(document)
        self.assertEqual(self.statuses()["RACE-14"], ["partly tested"])

    def test_an_observed_case_breaks_a_contract_only_by_breaking_off(self):
        observed = "cancellable/completion-throws/wrapped-by-a-joined-job"
        crashing = failing(observed, name="crashing")
        case_in(crashing, observed).update(verdict="crash", failure="crash")
        self.build(failing(observed), crashing)
        self.assertEqual(self.statuses()["JOB-30"], ["met", "broken"])

    def test_a_broken_requirement_comes_first(self):
        known = failing(name="known", runs="twins")
        case_in(known)["verdict"] = "known-failure"
        self.build(failing(runs="twins"), known)
        first = json.loads(self.read("traceability.json"))["requirements"][0]
        self.assertIn(first["id"], case_in(known)["spec"])
        self.assertEqual((first["gaps"], first["statuses"]), (["broken"], ["broken", "broken"]))
        self.assertIn(f"`{CASE}` (fail): wrong thread", self.read("summary.md"))

    def test_two_runs_of_one_implementation_are_compared(self):
        other = CATALOG["cases"][0]["id"]
        self.build(failing(other, version="1"), results(name="another"), failing(version="2"))
        broke, mended = self.read("changes.html").split("Broke")[1].split("Mended")
        self.assertEqual((CASE in broke, other in broke), (True, False))
        self.assertEqual((CASE in mended, other in mended), (False, True))

    def test_a_case_page_shows_what_the_case_uses(self):
        self.build(results())
        page = self.read(f"cases/{CASE}.html")
        for text in ("START-1", "f-&gt;label", "continuesOnResumersThread", ">thread1<"):
            self.assertIn(text, page)

    def test_a_strangers_text_stays_text(self):
        document = failing(name=HOSTILE, version=HOSTILE, emulated=[HOSTILE])
        document["problems"] = [HOSTILE]
        case = case_in(document)
        case.update(message=HOSTILE, reason=HOSTILE, diagnostics=HOSTILE)
        case["actual"].append(dict.fromkeys(("thread", "kind", "detail"), HOSTILE))
        document["cases"].append(case | {"id": "../../" + HOSTILE})
        self.build(document, document)
        for path in self.site.rglob("*.html"):
            self.assertNotIn("<script>", path.read_text(), path)
        self.assertIn("&lt;script&gt;", self.read(f"cases/{CASE}.html"))
        with (self.site / "traceability.csv").open(newline="") as file:
            self.assertTrue(next(csv.reader(file))[-1].startswith("'=1+1|<script>"))
        summary = MarkdownIt().enable("table").render(self.read("summary.md"))
        for markup in ("<script>", "<a ", "<em>", "<h1>", "<code>c"):
            self.assertNotIn(markup, summary)
        self.assertIn("<td>=1+1|&lt;script&gt;", summary)


class FolderTest(SiteTest):
    def test_bad_results_are_named_and_leave_the_old_site(self):
        self.build(results())
        before = {path: path.read_bytes() for path in self.site.rglob("*") if path.is_file()}
        wrong_type, unknown, forged, twice = results(), results(), failing(), results()
        case_in(wrong_type)["actual"] = [7]
        case_in(unknown)["verdict"] = "splendid"
        case_in(forged)["verdict"] = "pass"
        twice["cases"].append(case_in(twice))
        for document, cause in [
            (json.dumps(results())[:-40], "is cut short"),
            ("[" * 100_000, "is not JSON"),
            ("[]", "is not a kcts results file"),
            ({"name": "a package"}, "is not a kcts results file"),
            (results() | {"format": 2}, "has format 2"),
            (wrong_type, "actual[0] is not an object"),
            (unknown, "unknown verdict 'splendid'"),
            (forged, "its two logs differ"),
            (twice, "repeats the case"),
            (" " * (65 << 20), "limit of 64 MiB"),
        ]:
            with self.subTest(cause):
                done = self.report(failing(), document)
                self.assertEqual(done.returncode, 2)
                self.assertIn("run1.json", done.stderr)
                self.assertIn(cause, done.stderr)
        self.assertEqual({path: path.read_bytes() for path in before}, before)

    def test_only_the_sites_own_files_are_replaced(self):
        self.build(results(), results())
        (self.site / "CNAME").write_text("mine")
        self.build(results())
        self.assertEqual(self.read("CNAME"), "mine")
        self.assertFalse((self.site / "changes.html").exists())

    def test_a_file_of_the_users_is_never_overwritten(self):
        self.site.mkdir()
        (self.site / "index.html").write_text("mine")
        self.assertIn("not part of a kcts site", self.report(results()).stderr)
        self.assertEqual(self.read("index.html"), "mine")
