"""The site's files, and its folder."""

import csv
import json
import os
import re
import resource
import shlex
import tempfile
import unittest
from html import unescape
from pathlib import Path

from markdown_it import MarkdownIt

from harness.tests.release.support import released_requirements
from reports.publish import publish
from reports.tests.support import (
    BUILD,
    CASE,
    ONE,
    REAL_SWEEP,
    SWEEP,
    WHOLE,
    SiteTest,
    Workshop,
    case_in,
    fault,
    on_another_thread,
    swept,
    throwing,
)
from tools.catalog.catalog import read_released

HOSTILE = '=1+1|<script>alert("x")</script> [a](javascript:b) `<script>|` *d*\n# e `'
RACING_SWEEP = "sweep/race/mutex"
RELEASED = Path("harness/tests/release/1.0")


def mutants(shop):
    change = {"file": "ref/src/stdlib/frame.c", "line": 9, "operator": "drop", "after": ""}
    fates = ["killed"] * 3 + ["survived", "excluded"]
    slip = {"name": "slip", "summary": HOSTILE, "breaks": "START-1", "caught": False}
    document = {
        "format": 1,
        "mutants": [change | {"fate": fate, "before": f"{fate}()"} for fate in fates],
        "faults": [slip | {"cases": [CASE, "a/case/that/is/gone"]}],
    }
    (shop.folder / "mutants.json").write_text(json.dumps(document))
    return ["--mutants", shop.folder / "mutants.json"]


def reach(shop):
    packages = [
        {"name": "kotlinx.met", "hit": 7, "total": 10, "floor": 70},
        {"name": "kotlinx.low", "hit": 2, "total": 3, "floor": 67},
    ]
    file = {
        "package": "kotlinx.low",
        "name": HOSTILE,
        "hit": 2,
        "total": 9,
        "missed": ["4-8", "12"],
    }
    document = {"format": 1, "kotlin": "2", "kotlinx": "1", "packages": packages, "files": [file]}
    (shop.folder / "reach.json").write_text(json.dumps(document))
    return ["--reach", shop.folder / "reach.json"]


def listing(page, name):
    html = re.search(rf'(?s)<pre [^>]*id="{name}">(.*?)</pre>', page)[1]
    return unescape(re.sub("<[^>]*>", "", html))


class WholeSiteTest(unittest.TestCase):
    """One site of the whole corpus, with results of release 1.0 among its runs."""

    @classmethod
    def setUpClass(cls):
        cls.shop = shop = Workshop(cls.enterClassContext(tempfile.TemporaryDirectory()), whole=True)
        cls.old = json.loads((RELEASED / "results.json").read_text())
        faulty = throwing(*(case["id"] for case in WHOLE["cases"][::9] if not case["race"]))
        runs = [shop.results(runs="twins"), shop.results(faulty, version="2"), cls.old]
        for case in filter(lambda case: case["plan"], WHOLE["cases"]):
            swept(runs[0], case_id=case["id"])
        swept(runs[1], fault("CHANNEL-10"), case_id=REAL_SWEEP)
        swept(runs[1], fault("RACE-30", schedule="12:1"), fault("SYNC-1"), case_id=RACING_SWEEP)
        shop.build(*runs, options=[*mutants(shop), *shop.coverage(), *reach(shop)])

    def test_no_link_is_broken_and_nothing_is_loaded_from_elsewhere(self):
        pages = {str(path): path.read_text() for path in self.shop.site.rglob("*.html")}
        ids = {path: {"", *re.findall(r' id="([^"]*)"', page)} for path, page in pages.items()}
        self.assertGreater(len(pages), len(WHOLE["cases"]))
        for path, page in pages.items():
            for tag, link in set(re.findall(r'<(\w+)[^<>]* (?:href|src|action)="([^"]*)"', page)):
                if link != "data:," and not (tag == "a" and link.startswith(("https://", "?"))):
                    file, _, anchor = link.partition("#")
                    target = os.path.normpath(f"{path}/../{file}") if file else path
                    self.assertTrue(target in pages or os.path.isfile(target), f"{path}: {link}")
                    if target in pages and "=" not in anchor:
                        self.assertIn(anchor, ids[target], f"{path}: {link}")

    def test_the_urls_of_earlier_releases_stay(self):
        for case in read_released(Path()):
            self.assertTrue((self.shop.site / f"cases/{case}.html").exists(), case)
        for name in released_requirements():
            topic = name.partition("-")[0].lower().replace("life", "lifetime", name[4] == "-")
            self.assertIn(f'id="{name}"', self.shop.read(f"spec/{topic}.html"))

    def test_results_of_the_first_release_open_whole(self):
        rows = json.loads(self.shop.read("traceability.json"))["requirements"]
        shown = {case["id"]: case["verdicts"][2] for each in rows for case in each["cases"]}
        for case in self.old["cases"]:
            fair = ("outdated", "inconclusive", "emulated") if "pass" in case["verdict"] else ()
            self.assertIn(shown[case["id"]], (case["verdict"], *fair), case["id"])
            if case["failure"]:
                page = unescape(re.sub("</?code>", "`", self.shop.read(f"cases/{case['id']}.html")))
                self.assertIn(case["message"], page)

    def test_a_right_compiler_meets_all_that_twins_can_test(self):
        for each in json.loads(self.shop.read("traceability.json"))["requirements"]:
            if each["level"] != "lifetime":
                self.assertEqual(each["statuses"][0], "met", each["id"])

    def test_each_case_has_its_scenario_and_its_exact_program(self):
        for case in WHOLE["cases"]:
            page = self.shop.read(f"cases/{case['id']}.html")
            if case["machine"]:
                lines = (BUILD / "source" / case["machine"]["file"]).read_text().split("\n")
                scenario = lines[case["machine"]["line"] - 1]
                self.assertRegex(scenario, r"^\w.*\(void\) \{", case["id"])
                self.assertIn(scenario, listing(page, "machine"))
            if case["twin"]:
                program = (BUILD / f"kotlin/cases/{case['id']}.kt").read_text()
                self.assertEqual(listing(page, "program"), program)
                self.assertIn(f"// case: {case['id']}\n", listing(page, "twin"))

    def test_requirements_link_to_their_sources(self):
        for each in WHOLE["requirements"]:
            page = self.shop.read(f"spec/{each['topic']}.html")
            source = page.split(f'id="{each["id"]}"')[1].split("Source: ")[1].split("</p>")[0]
            urls = map(unescape, re.findall(r'href="(https://[^"]*)"', source))
            self.assertEqual(list(urls), [link["url"] for link in each["links"]], each["id"])

    def card(self, name):
        topic = next(each["topic"] for each in WHOLE["requirements"] if each["id"] == name)
        return self.shop.read(f"spec/{topic}.html").split(f'id="{name}"')[1].split("</section>")[0]

    def test_the_models_and_the_requirements_link_to_each_other(self):
        cited = 0
        for path in Path("spec/models").glob("*.[ch]"):
            url = f"source/{path}.html"
            self.assertIn(url, self.shop.read("spec/index.html"))
            self.assertIn(url, self.shop.read("search-index.js"))
            shown = self.shop.read(url).split('<span id="L')
            for number, line in enumerate(path.read_text().split("\n"), 1):
                for name in re.findall(r'"([A-Z]+-\d+)"', line):
                    self.assertIn(f'.html#{name}">{name}</a>', shown[number])
                    self.assertIn(f'{url}#L{number}"', self.card(name))
                    cited += 1
        self.assertGreater(cited, 100)

    def test_a_sweep_links_to_its_models_and_to_no_others(self):
        def models(case_id):
            return re.findall(r"spec/models/(\w+)", self.shop.read(f"cases/{case_id}.html"))

        for case in WHOLE["cases"]:
            self.assertTrue(not case["plan"] or models(case["id"]), case["id"])
        self.assertIn("channel", models(REAL_SWEEP))
        self.assertNotIn("jobs", models(REAL_SWEEP))  # Both cite JOB-4.
        self.assertIn(REAL_SWEEP, self.shop.read("source/spec/models/channel.c.html"))
        self.assertNotIn(REAL_SWEEP, self.shop.read("source/spec/models/jobs.c.html"))

    def test_a_failed_sweep_has_its_badge_only_by_the_rule_that_it_breaks(self):
        self.assertIn(f"{REAL_SWEEP}.html#run-", self.card("CHANNEL-10"))
        self.assertIn(f"{REAL_SWEEP}.html", self.card("CHANNEL-12"))
        self.assertNotIn(f"{REAL_SWEEP}.html#run-", self.card("CHANNEL-12"))

    def test_a_racing_sweep_is_replayed_by_its_schedule_or_else_many_times(self):
        page = unescape(self.shop.read(f"cases/{RACING_SWEEP}.html"))
        start = f"kcts run {RACING_SWEEP} --sequence 'channel:0 send receive' --adapter ./mine.so"
        self.assertIn(f"{start} --explore --schedule 12:1<", page)
        self.assertIn(f"{start} --repeat 100<", page)

    def test_the_mutants_page_has_the_score_the_survivors_and_the_faults(self):
        page = self.shop.read("mutants.html")
        for text in ("75.0%", "survived()", "missed", f"{CASE}.html", "&lt;script&gt;"):
            self.assertIn(text, page)
        self.assertNotIn("killed()", page)


class SweepPageTest(SiteTest):
    def text(self):
        return " ".join(unescape(re.sub("<[^>]*>", " ", self.read(f"cases/{SWEEP}.html"))).split())

    def commands(self):
        found = re.findall(r">(kcts run [^<]*--sequence[^<]*)", self.read(f"cases/{SWEEP}.html"))
        return [shlex.split(unescape(command))[3:] for command in found]

    def test_it_has_the_plan_the_rules_and_what_each_run_played(self):
        self.build(swept(self.results(), left_out=["is-empty"], lacking=["channels.is_empty"]))
        page = self.read(f"cases/{SWEEP}.html")
        self.assertIn("KIND = channel:0", listing(page, "plan").splitlines())
        for text in (
            "TEST-5 , TEST-6 , TEST-7 , and the observed TEST-8",
            "345 sequences on good . It left out is-empty . It lacks channels.is_empty .",
        ):
            self.assertIn(text, self.text())
        for markup in ('class="lanes"', "<blockquote"):
            self.assertNotIn(markup, page)
        self.assertLess(listing(page, "twin").count("\n"), 20)

    def test_each_fault_has_its_story_and_its_command(self):
        faults = fault("TEST-5"), fault("TEST-5", sequence="channel:0 close | send", came="hangs")
        twins = swept(self.results(name="twins", runs="twins"), fault("TEST-8", departs=True))
        self.build(swept(self.results(), *faults), twins)
        for text in (
            "It breaks TEST-5",
            "channel.receive() Allowed gives 2 or waits Came gives 3 In 12 sequences.",
            "1 other way",
            "Came hangs",
            "It departs from TEST-8",
        ):
            self.assertIn(text, self.text())
        self.assertEqual(
            self.commands(),
            [
                ["--sequence", "channel:0 send receive", "--adapter", "./mine.so"],
                ["--sequence", "channel:0 close | send", "--adapter", "./mine.so"],
                ["--sequence", "channel:0 send receive", "--exec", "COMMAND", "--strict"],
            ],
        )

    def test_a_strangers_text_stays_text_and_one_word_of_the_command(self):
        text = HOSTILE + "'; true"
        texts = dict.fromkeys(("sequence", "schedule", "kotlin", "came"), text)
        hostile = fault(text, allowed=[text], **texts)
        self.build(swept(self.results(), hostile, left_out=[text], lacking=[text]))
        for path in self.shop.site.rglob("*.html"):
            self.assertNotIn("<script>", path.read_text(), path)
        self.assertEqual(self.commands()[0].count(text), 2)

    def test_a_damaged_fault_is_named(self):
        done = self.shop.report(swept(self.results(), fault("TEST-5", kotlin=7)))
        self.assertEqual(done.returncode, 2)
        self.assertIn("sweep: faults[0]: 'kotlin' is missing", done.stderr)


class ReachTest(SiteTest):
    def test_the_coverage_page_has_the_reach_even_without_the_references_figures(self):
        self.build(self.results(), options=reach(self.shop))
        page = self.read("coverage.html")
        for text in ("66.6%", "67%, not met", ">70%<", "7 of 9 lines", "4-8, 12", "&lt;script&gt;"):
            self.assertIn(text, page)
        self.assertIn('href="coverage.html"', self.read("index.html"))

    def test_a_file_of_another_kind_is_refused(self):
        done = self.shop.report(self.results(), options=["--reach", mutants(self.shop)[1]])
        self.assertEqual(done.returncode, 2)
        self.assertIn("mutants.json: 'packages' is missing", done.stderr)


class TextTest(SiteTest):
    def test_a_strangers_text_stays_text(self):
        document = self.results(on_another_thread(CASE) | throwing(ONE))
        document["implementation"].update(name=HOSTILE, version=HOSTILE, emulated=[HOSTILE])
        document["problems"] = [HOSTILE]
        case = case_in(document)
        case.update(message=HOSTILE, reason=HOSTILE, diagnostics=HOSTILE, entry=HOSTILE)
        case["actual"].append(dict.fromkeys(("thread", "kind", "detail"), HOSTILE))
        case["stopped"] = {"entry": HOSTILE, "stack": [HOSTILE]}
        case_in(document, ONE)["exceptions"][0].update(entry=HOSTILE, text=HOSTILE, stack=[HOSTILE])
        document["cases"].append(case | {"id": "../../" + HOSTILE, "spec": [HOSTILE]})
        self.build(document, document)
        for path in self.shop.site.rglob("*.html"):
            self.assertNotIn("<script>", path.read_text(), path)
        self.assertEqual(len(list(self.shop.site.glob("runs/*.html"))), 2)
        self.assertIn("&lt;script&gt;", self.read(f"cases/{CASE}.html"))
        with (self.shop.site / "traceability.csv").open(newline="") as file:
            self.assertTrue(next(csv.reader(file))[-1].startswith("'=1+1|<script>"))
        summary = MarkdownIt().enable("table").render(self.read("summary.md"))
        for markup in ("<script>", "<a ", "<em>", "<h1>"):
            self.assertNotIn(markup, summary)
        self.assertIn("<td>=1+1|&lt;script&gt;", summary)


class FolderTest(SiteTest):
    def files(self):
        return {
            (path, hash(path.read_bytes())) for path in self.shop.site.rglob("*") if path.is_file()
        }

    def test_bad_results_are_named_and_leave_the_old_site(self):
        good = self.results()
        self.build(good)
        before = self.files()
        wrong_type, unknown, twice, lacking = (self.results() for _ in range(4))
        forged = self.results(on_another_thread(CASE))
        case_in(wrong_type)["actual"] = [7]
        case_in(unknown)["verdict"] = "splendid"
        case_in(forged)["verdict"] = "pass"
        twice["cases"].append(case_in(twice))
        del case_in(lacking)["needs"]
        for document, cause in [
            (json.dumps(good)[:-40], "is cut short"),
            ("[" * 100_000, "is not JSON"),
            ("[]", "is not a kcts results file"),
            ({"name": "a package"}, "is not a kcts results file"),
            (good | {"format": 2}, "has format 2"),
            (wrong_type, "actual[0] is not an object"),
            (unknown, "unknown verdict 'splendid'"),
            (forged, "its two logs differ"),
            (twice, "repeats the case"),
            (lacking, "lacks `needs`"),
            (" " * (65 << 20), "limit of 64 MiB"),
        ]:
            with self.subTest(cause):
                done = self.shop.report(good, document)
                self.assertEqual(done.returncode, 2)
                self.assertIn("run1.json", done.stderr)
                self.assertIn(cause, done.stderr)
        self.assertEqual(self.files(), before)

    def test_only_the_sites_own_files_are_replaced(self):
        good = self.results()
        self.shop.site.mkdir()
        (self.shop.site / "index.html").write_text("mine")
        self.assertIn("not part of a kcts site", self.shop.report(good).stderr)
        (self.shop.site / "index.html").rename(self.shop.site / "CNAME")
        self.build(good, good)
        self.build(good)
        self.assertEqual(self.read("CNAME"), "mine")
        self.assertFalse((self.shop.site / "changes.html").exists())

    def test_a_list_of_files_that_was_cut_short_is_written_again(self):
        good = self.results()
        self.build(good, good)
        (self.shop.site / "CNAME").write_text("mine")
        manifest = self.shop.site / ".kcts-site.json"
        whole = manifest.read_text()
        for content in (whole[: whole.index("index.html")], ""):
            manifest.write_text(content)
            self.build(good)
            self.assertIn("index.html", json.loads(manifest.read_text())["files"])
            self.assertFalse((self.shop.site / "changes.html").exists())
            self.assertEqual(self.read("CNAME"), "mine")

    def test_a_write_that_fails_leaves_the_list_of_files_whole(self):
        publish({"a.html": b""}, self.shop.site)
        before = self.files()
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (8, limits[1]))
        try:
            with self.assertRaises(OSError):
                publish({"a.html": b"", "b.html": b""}, self.shop.site)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        self.assertEqual(self.files(), before)

    def test_a_want_of_memory_is_named(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_AS, (100 << 20, 100 << 20))

        done = self.shop.report(self.results() | {"later": [[]] * 3_000_000}, preexec_fn=limit)
        self.assertEqual((done.returncode, done.stderr.count("\n")), (2, 1), done.stderr)
        self.assertIn("out of memory", done.stderr)
