"""Finding the code that a case reaches."""

import tempfile
import unittest
from pathlib import Path

from tools.catalog.code import add_code

FILES = {
    "cases/job/shared.h": """\
#define TWICE(n) \\
    (2 * (n))

enum ending {
    COMPLETE,
    FAIL = 7
};

/* Ends the job. */
void end_job(int n);
void plain(void);
void unused(void);
""",
    "cases/job/shared.c": """\
#include "shared.h"

static void helper(void) {
    hidden_in_shared();
}

void end_job(int n) {
    plain();
}

void plain(void) {
}

void unused(void) {
}
""",
    "cases/job/one.c": """\
/* The file. */
#include "shared.h"

static k_ref first, second;
static int member;
static void helper(void);

/* Runs it.

   Twice. */
static void ends(void) {
    switch (f->member) {
    case 0:
        log("unused }", '}'); /* unused */

        helper();
    }
out:
    end_job(TWICE(second));
}

static void helper(void) {
    helper();
}

static const k_case cases[] = {
    {"job/one", "JOB-1", "jobs", ends,
     K_WITH(FAIL),
     "main  unused\\n"},
    {"job/two", "JOB-1", "", helper, NULL, "main  {\\n"},
};
""",
    "cases/job/shared.kt": """\
// needs: core
package kcts.cases.job.shared

/** Ends the job. */
fun endJob() = secret()

private fun secret() = 1

fun unused() = 2
""",
    "cases/start/shared.kt": "// needs: core\npackage kcts.cases.start\n\nfun endJob() = 3\n",
    "cases/job/one.kt": """\
// needs: core
package kcts.cases.job.one

import kcts.cases.job.shared.*

private fun ends() {
    log("unused ${endJob()}")
}

// case: job/one
fun one() = ends()
""",
}


class CodeTest(unittest.TestCase):
    def setUp(self):
        root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name, text in FILES.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)
        row = {"file": "cases/job/one.c", "line": 27}
        self.one, self.two = cases = [{"id": f"job/{n}", "machine": row} for n in ("one", "two")]
        add_code(root, cases)

    def spans(self, case, side):
        return [f"{Path(file).name}:{first}-{last}" for file, first, last in case["code"][side]]

    def test_the_machine_is_the_scenario(self):
        self.assertEqual(self.one["machine"], {"file": "cases/job/one.c", "line": 11})
        self.assertEqual(self.two["machine"]["line"], 22)

    def test_c_has_the_row_and_then_what_it_reaches(self):
        self.assertEqual(
            " ".join(self.spans(self.one, "machine")),
            "one.c:27-28 one.c:8-20 shared.h:4-7 one.c:22-24"
            " shared.h:9-10 shared.c:7-9 shared.h:1-2 one.c:4-4 shared.c:11-12",
        )
        self.assertEqual(self.spans(self.two, "machine"), ["one.c:30-30", "one.c:22-24"])

    def test_kotlin_has_the_twin_and_then_what_it_can_see(self):
        self.assertEqual(
            self.spans(self.one, "twin"),
            ["one.kt:10-11", "one.kt:6-8", "shared.kt:4-5", "shared.kt:7-7"],
        )
        self.assertEqual(self.spans(self.two, "twin"), [])
