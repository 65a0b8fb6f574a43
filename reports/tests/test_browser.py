"""Drives the site, from disk, in headless Chromium."""

import os
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from reports.tests.support import CASE, CATALOG, SiteTest, failing, results

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    " --disable-component-update --disable-sync --disable-dev-shm-usage --window-size=1400,900"
)
SHOWN = "#matrix tbody tr:not([hidden]) a.id"


def open_browser():
    options = webdriver.ChromeOptions()
    for flag in FLAGS.split() + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


def ids(condition):
    return [case["id"] for case in CATALOG["cases"] if condition(case)]


class BrowserTest(SiteTest):
    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def shown(self):
        script = f"return [...document.querySelectorAll('{SHOWN}')].map(a => a.textContent)"
        return self.browser.execute_script(script)

    def test_from_a_failing_cell_to_the_line_of_the_reference(self):
        self.build(results(), failing(name="port"))
        self.browser = browser = self.enterContext(open_browser())
        browser.get((self.site / "index.html").as_uri())
        browser.find_element(By.LINK_TEXT, "Matrix").click()
        self.assertEqual(self.shown(), ids(lambda case: True))

        self.find("[name=level]").send_keys("observed")
        self.assertEqual(self.shown(), ids(lambda case: case["level"] == "observed"))
        Select(self.find("[name=level]")).select_by_index(0)
        self.find("[name=topic]").send_keys("start")
        self.assertEqual(self.shown(), ids(lambda case: case["id"].startswith("start/")))
        self.find("[name=q]").send_keys(CASE)
        self.assertEqual(self.shown(), ids(lambda case: CASE in case["id"]))

        matrix = (self.site / "matrix.html").as_uri()
        for filters, cases in [
            ("differing=1", [CASE]),
            ("failing=1&run=1", []),
            ("failing=1&run=2", [CASE]),
        ]:
            browser.get("about:blank")
            browser.get(f"{matrix}#{filters}")
            self.assertEqual(self.shown(), cases, filters)
        browser.get("about:blank")
        browser.get(matrix)
        self.find("[name=failing]").click()
        self.assertEqual(browser.current_url, f"{matrix}#failing=1")
        browser.refresh()
        self.assertEqual(self.shown(), [CASE])

        self.find("#matrix tr:not([hidden]) td a").click()
        self.assertEqual(self.find("h1").text, CASE)
        self.assertIn("fail on port", self.find(":target h2").text)
        self.assertIn("completion", self.find(":target .differs").text)
        browser.find_element(By.LINK_TEXT, "START-1").click()
        self.assertIn("broken", self.find("#START-1:target tfoot").text)
        self.find(":target a[href*='source/ref/']").click()
        self.assertIn("START-1", self.find(":target").text)
        self.assertEqual(browser.get_log("browser"), [])
