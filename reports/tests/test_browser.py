"""Drives a site of ten runs, from disk, in headless Chromium. It waits for states, not times."""

import json
import os
import re
import shlex
import shutil
import tempfile
import unittest

from selenium import webdriver
from selenium.common.exceptions import TimeoutException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from reports.tests.support import (
    BUILD,
    CASE,
    CATALOG,
    DETAIL,
    MARKED,
    ONE,
    RACE,
    SWEEP,
    THREE,
    TIMED,
    TWO,
    Workshop,
    fault,
    on_another_thread,
    swept,
    throwing,
)

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    " --disable-component-update --disable-sync --disable-dev-shm-usage"
    " --disable-features=BackForwardCache"  # The page must restore itself.
)
PATIENCE = 120  # Only a broken page makes a test wait this long.
DESKTOP, PHONE = (1280, 800), (390, 780)
ROWS = "#table tbody tr:not([hidden])"
# Whether the middle of an element is in the window, and under nothing else.
IN_SIGHT = """
const box = arguments[0].getBoundingClientRect();
const top = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
return arguments[0].contains(top);
"""


def open_browser():
    options = webdriver.ChromeOptions()
    for flag in FLAGS.split() + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


def ids(condition):
    return [case["id"] for case in CATALOG["cases"] if condition(case)]


class BrowserTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.shop = shop = Workshop(cls.enterClassContext(tempfile.TemporaryDirectory()))
        faults = throwing(ONE, TWO, THREE) | on_another_thread(CASE) | on_another_thread(MARKED)
        shop.build(
            *(shop.results(name=f"implementation-{n}") for n in range(5)),
            swept(shop.results(name="swept"), fault("TEST-5"), fault("TEST-3")),
            shop.results(name="narrow", capabilities="core"),
            shop.results(on_another_thread(DETAIL), name="odd", emulated="threads"),
            shop.results(on_another_thread(CASE), name="twins", runs="twins"),
            shop.results(faults, name="port"),
            options=shop.coverage(),
        )
        cls.browser = cls.enterClassContext(open_browser())

    def setUp(self):
        self.resize(DESKTOP)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def resize(self, size):
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def open(self, page):
        self.browser.get("about:blank")
        self.browser.get(f"{self.shop.site.as_uri()}/{page}")
        self.arrive(re.split("[#?]", page)[0])  # Only then have its scripts run.

    def script(self, text, *arguments):
        return self.browser.execute_script(text, *arguments)

    def soon(self, value, expected):
        try:
            WebDriverWait(self.browser, PATIENCE, 0.05).until(lambda _: value() == expected)
        except TimeoutException:
            self.assertEqual(value(), expected)

    def arrive(self, page):
        where = "return document.readyState == 'complete' && location.pathname"
        self.soon(lambda: self.script(where), f"{self.shop.site}/{page}")

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def follow(self, selector, page):
        self.find(selector).click()
        self.arrive(page)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(each => each.textContent)"
        return [" ".join(text.split()) for text in self.script(script, selector)]

    def shown(self):
        return self.texts(f"{ROWS} th a.id")

    def choose(self, name, value):
        Select(self.find(f"#filters [name={name}]")).select_by_value(value)

    def assert_in_sight(self, selector):
        self.assertTrue(self.script(IN_SIGHT, self.find(selector)), selector)

    def test_from_the_overview_through_a_cause_to_the_line_of_the_reference(self):
        self.open("index.html")
        self.follow("#run-port .causes", "runs/port.html")
        self.assertEqual(self.texts(".cause .size"), ["3 cases", "1 case"])
        self.assert_in_sight(".cause .thrown")
        self.assertIn("BadCast: no `job` here, from jobs.cancel", self.find(".cause .thrown").text)
        self.follow(f".cause a[href*='{CASE}']", f"cases/{CASE}.html")
        self.assertIn("fail on port", self.texts(":target h2")[0])
        self.assertIn("completion", self.find(":target .differs").text)
        self.follow("blockquote a[href$=START-1]", "spec/start.html")
        self.assertIn("broken", self.find("#START-1:target .rulings").text)
        self.find(":target a[href*='source/ref/']").click()
        self.soon(lambda: "START-1" in "".join(self.texts(".numbered :target")), True)

    def test_the_chosen_run_is_in_sight_with_its_messages(self):
        for size in (DESKTOP, PHONE):
            self.resize(size)
            self.open("index.html")
            self.follow("#run-port a[href*='is=failing']", "matrix.html")
            self.assertEqual(self.shown(), [CASE, ONE, TWO, THREE])
            self.assert_in_sight("[data-run=port]")
            self.assert_in_sight(f"{ROWS} .failing")
            self.assert_in_sight(f"{ROWS} .why")
            self.assertRegex(" ".join(self.texts(f"{ROWS} .why")), "Wrong thread.*BadCast")

    def test_ten_runs_fit_a_desktop_and_no_page_is_wider_than_a_phone(self):
        self.open("matrix.html")
        self.assert_in_sight("thead th:last-child")
        self.resize(PHONE)
        pages = "index matrix traceability runs/port spec/index spec/start search coverage"
        for page in (*pages.split(), f"cases/{CASE}", f"cases/{RACE}", f"cases/{SWEEP}"):
            self.open(f"{page}.html")
            overflow = (
                "const all = document.documentElement; return all.scrollWidth - all.clientWidth"
            )
            self.assertEqual(self.script(overflow), 0, page)

    def test_the_heads_of_rows_and_columns_stay_in_sight(self):
        for size in (DESKTOP, PHONE):
            self.resize(size)
            for page in ("matrix", "traceability", "index"):
                with self.subTest(size=size, page=page):
                    self.open(f"{page}.html")
                    self.script("arguments[0].scrollTo(1e6, 1e6)", self.find(".pinned"))
                    self.script("arguments[0].scrollIntoView(false)", self.find(".pinned"))
                    self.assert_in_sight(".pinned thead th:last-child")
                    self.assert_in_sight(".pinned tbody:last-child tr:last-child th")
                    self.assert_in_sight(".pinned tbody:last-child tr:last-child td:last-child")

    def copied(self, selector):
        self.script("navigator.clipboard.writeText = async (text) => { window.copied = text }")
        self.find(selector).click()
        return self.script("return window.copied")

    def test_a_case_has_a_command_that_runs_it_and_a_program_to_copy(self):
        self.open(f"cases/{CASE}.html")
        command = shlex.split(self.copied("#run-it button"))
        self.assertEqual(command, ["kcts", "run", CASE])
        program = (BUILD / f"kotlin/cases/{CASE}.kt").read_text()
        self.assertEqual(self.copied("details + button"), program)
        self.browser.find_element(By.LINK_TEXT, "onThread").click()
        self.arrive("source/harness/kotlin/threads.kt.html")
        self.assertIn("fun onThread(", self.find(":target").text)
        for case, option in [(DETAIL, "--strict"), (RACE, "--repeat")]:
            self.open(f"cases/{case}.html")
            self.assertIn(option, self.copied("#run-it button").split())

    def search(self, query):
        """From the box that each page has. Returns what it finds in the spec, and the cases."""
        self.open(f"cases/{ONE}.html")
        self.find("#search input").send_keys(query, Keys.ENTER)
        self.arrive("search.html")
        return self.texts("#in-spec a"), self.texts("#in-cases a")

    def test_one_search_covers_the_spec_and_the_cases(self):
        for query in ("withTimeout", "with_timeout()"):
            spec, cases = self.search(query)
            self.assertIn("TIMEOUT-1", [title.split()[0] for title in spec])
            self.assertIn(TIMED, cases)
            self.assertNotIn(CASE, cases)
        spec, cases = self.search("Which threads?")
        self.assertIn("START-1", [title.split()[0] for title in spec])
        self.assertIn(CASE, cases)
        spec, cases = self.search("test-3")
        self.assertEqual(([title.split()[0] for title in spec], cases), (["TEST-3"], [MARKED]))
        self.assertEqual(self.search("<b>zebra"), ([], []))
        self.assertIn("Nothing", self.find("#found").text)

        self.find("#search input").send_keys(Keys.CONTROL, "a", Keys.NULL, "START-1")
        self.follow("#in-spec a", "spec/start.html")
        self.assertEqual(self.find(":target").get_attribute("id"), "START-1")
        self.browser.back()
        self.soon(lambda: self.texts("#in-spec a .id")[:1], ["START-1"])
        for query, cases in [("TEST-3", [MARKED, SWEEP]), ("unpark+or-return/continues", [CASE])]:
            self.open(f"matrix.html#q={query}")
            self.assertEqual(self.shown(), cases)

    def test_from_a_search_through_a_model_to_a_requirement_and_back(self):
        self.assertIn("The model channel.c", self.search("model select")[0])
        self.follow("#in-spec a[href*='channel.c']", "source/spec/models/channel.c.html")
        self.follow(".numbered a[href$=CHANNEL-10]", "spec/channel.html")
        self.follow(":target a[href*='models/']", "source/spec/models/channel.c.html")
        self.assertIn("CHANNEL-10", self.find(".numbered :target").text)

    def test_among_a_requirements_cases_a_sweep_fails_only_if_it_breaks_it(self):
        for filters, cases in [
            ("q=TEST-5&is=failing", [SWEEP]),
            ("q=TEST-6&is=failing", []),
            ("q=TEST-6&topic=sweep", [SWEEP]),
            ("q=TEST-3&is=failing", [SWEEP]),
        ]:
            self.open(f"matrix.html#{filters}")
            self.assertEqual(self.shown(), cases, filters)
        self.follow(f"{ROWS} .failing a", f"cases/{SWEEP}.html")
        self.assertIn("--sequence 'channel:0 send receive'", self.copied(":target .fault button"))

    def test_filters_name_runs_and_compare_two(self):
        for filters, cases in [
            ("level=observed", ids(lambda case: case["level"] == "observed")),
            ("is=failing&on=swept", [SWEEP]),
            ("differing=1", [CASE, ONE, TWO, THREE, DETAIL]),
            ("is=failing&on=twins", [CASE]),
            ("is=failing&on=port&but=twins", [ONE, TWO, THREE]),
        ]:
            self.open(f"matrix.html#{filters}")
            self.assertEqual(self.shown(), cases, filters)
        self.open("matrix.html#on=gone")
        self.assertIn("has no “gone”", self.find("#shown").text)

    def test_back_restores_the_filters_and_the_scroll_position(self):
        def position():
            return self.script("return document.querySelector('.pinned')?.scrollTop")

        self.open("matrix.html")
        everything = self.shown()
        self.script("document.querySelector('.pinned').scrollTop = 700")
        self.choose("is", "failing")
        self.choose("on", "port")
        self.find("#filters [name=q]").send_keys("TEST-30")
        self.assertEqual(self.browser.current_url.split("#")[1], "q=TEST-30&is=failing&on=port")
        self.assertEqual((self.shown(), position()), ([THREE], 0))
        failing = [CASE, ONE, TWO, THREE]
        for cases in (failing, [*failing, DETAIL, SWEEP], everything):
            self.browser.back()
            self.soon(self.shown, cases)
        self.assertEqual(position(), 700)

        self.script("document.querySelector('.pinned').scrollTop = 1e6")
        bottom = position()
        self.follow(f"[data-id='{MARKED}'] a", f"cases/{MARKED}.html")
        self.browser.back()
        self.soon(position, bottom)

    def test_a_long_table_shows_its_first_rows_and_the_rest_on_a_click(self):
        self.open("matrix.html")
        everything = self.shown()
        self.assertFalse(self.find("#rest").is_displayed())
        self.script("history.replaceState({limit: 5}, ''); restore()")
        self.assertEqual(self.shown(), everything[:5])
        self.assertEqual(self.find("#rest").text, f"Show the other {len(everything) - 5}")
        self.find("#rest").click()
        self.assertEqual(self.shown(), everything)

    def test_each_status_has_its_reason(self):
        self.open("spec/start.html")
        self.assertEqual(len(self.texts(".rulings dt")), len(self.texts(".rulings dd small")))
        self.assertNotIn("", self.texts(".rulings dd small"))
        self.assertRegex(self.find("#START-1 .rulings").text, r"(?s)port.*failed.*See cause 2")
        for run, rule, said in [
            ("odd", "TEST-1", "1 of another level cannot decide it"),
            ("narrow", "TEST-1", "could not run (needs threads)"),
            ("odd", "TEST-4", "Only the Kotlin twins"),
        ]:
            self.open(f"traceability.html#on={run}&q={rule}")
            self.assertIn(said, self.find(f"{ROWS} .why").text)

    def test_each_figure_of_a_card_is_the_length_of_the_table_that_it_opens(self):
        self.open("index.html")
        figures = self.script(
            "return [...document.querySelectorAll(arguments[0])]"
            ".map(link => [link.href, parseInt(link.textContent)])",
            ":is(#run-port, #run-odd, #run-narrow) .tally a",
        )
        totals = {"matrix": 0, "traceability": 0}
        for url, figure in sorted(figures):
            self.browser.get(url)
            self.soon(lambda: len(self.shown()), figure)
            totals[re.search(r"(\w+)\.html#", url)[1]] += figure
        sizes = [3 * len(CATALOG[key]) for key in ("cases", "requirements")]
        self.assertEqual(list(totals.values()), sizes)

    def test_the_source_and_its_coverage_link_to_each_other(self):
        self.open("source/ref/src/stdlib/frame.c.html")
        self.follow(
            "a[href*='coverage/corpus']", "coverage/corpus/ref/src/stdlib/frame.c.gcov.html"
        )
        self.follow("a[href*='source/']", "source/ref/src/stdlib/frame.c.html")

    def test_messages_show_code_as_code_and_a_race_only_rounds_that_ran(self):
        message = json.loads((self.shop.folder / "run9.json").read_text())
        self.assertIn("`", next(c["message"] for c in message["cases"] if c["id"] == CASE))
        for page in (f"cases/{CASE}.html", "matrix.html#on=twins", "search.html?q=withTimeout"):
            self.open(page)
            self.assertNotRegex(self.find("main").text, "`|</", page)
        self.open(f"cases/{RACE}.html")
        rounds = " ".join(self.texts(".seen"))
        self.assertIn("200 rounds on port", rounds)
        self.assertNotRegex(rounds, r"\b0 rounds|narrow")
