"""Sites of a part of the corpus. Their results are the runner's own, of logs written here."""

import copy
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

BUILD = Path(os.environ["KCTS_BUILD"]).resolve()
WHOLE = json.loads((BUILD / "catalog.json").read_text())
CASE = "start/or-return/continues-on-resumers-thread"
RACE = "race/jobs/dispose-against-completion"
TIMED = next(case["id"] for case in WHOLE["cases"] if case["spec"][0] == "TIMEOUT-1")
REAL_SWEEP = "sweep/channel/rendezvous"
CAPABILITIES = WHOLE["capabilities"]


def small_catalog():
    """A few cases of each topic, with requirements of the tests' own that no edit of spec/ moves.

    TEST-1 has the cases ONE, TWO and the observed DETAIL; TEST-2, observed, has DETAIL and a mark
    in MARKED; TEST-3 has MARKED; TEST-4 is on the compiler, and has TWO; TEST-30 has THREE.
    SWEEP applies TEST-5 and TEST-6, which also have FOUR, and TEST-7 and the observed TEST-8.
    """
    catalog = copy.deepcopy(WHOLE)
    by_id = {case["id"]: case for case in catalog["cases"]}
    topics = {}
    for case in catalog["cases"]:
        topics.setdefault(case["id"].partition("/")[0], []).append(case)
    kept = {case["id"]: case for cases in topics.values() for case in cases[:3]}
    kept |= {name: by_id[name] for name in (CASE, RACE, TIMED, REAL_SWEEP)}
    named = {name for case in kept.values() for name in case["spec"] + case["observed"]}
    catalog["requirements"] = [each for each in catalog["requirements"] if each["id"] in named]
    for number, level, subject in [
        (1, "contract", "runtime"),
        (2, "observed", "runtime"),
        (3, "contract", "runtime"),
        (4, "contract", "compiler"),
        *((number, "contract", "runtime") for number in (5, 6, 7)),
        (8, "observed", "runtime"),
        (30, "contract", "runtime"),
    ]:
        changes = {"id": f"TEST-{number}", "level": level, "subject": subject, "text": "A rule."}
        catalog["requirements"].append(catalog["requirements"][0] | changes)
    log = [{"thread": "main", "kind": kind, "detail": "1"} for kind in ("first", "second")]
    plain = {"logs": [log], "patterns": [], "observed": [], "needs": ["core"], "twin": None}
    mark = {"rule": "TEST-2", "freedom": "any-thread", "arguments": []}
    marked = [log[0] | {"marks": []}, log[1] | {"marks": [mark]}]
    for name, changes in {
        ONE: {"spec": ["TEST-1"]},
        TWO: {"spec": ["TEST-1", "TEST-4"], "needs": ["core", "threads"]},
        THREE: {"spec": ["TEST-30"]},
        FOUR: {"spec": ["TEST-5", "TEST-6"]},
        DETAIL: {"spec": ["TEST-1", "TEST-2"], "level": "observed"},
        MARKED: {
            "spec": ["TEST-3"],
            "observed": ["TEST-2"],
            "patterns": [{"log": 0, "rule": None, "events": marked}],
        },
    }.items():
        kept[name] = by_id[CASE] | plain | {"id": name, "twin": by_id[CASE]["twin"]} | changes
    rules = {"spec": ["TEST-5", "TEST-6", "TEST-7"], "observed": ["TEST-8"]}
    kept[SWEEP] = by_id[REAL_SWEEP] | rules | {"id": SWEEP}
    return catalog | {"cases": list(kept.values())}


ONE, TWO, THREE, DETAIL, MARKED = (f"test/{n}" for n in ("one", "two", "three", "detail", "marked"))
FOUR, SWEEP = "test/four", "sweep/test"
CATALOG = small_catalog()


def make_home(home):
    (home / "kotlin/cases/test").mkdir(parents=True)
    (home / "catalog.json").write_text(json.dumps(CATALOG))
    for name in ("kcts", "source", "kotlin/sources"):
        (home / name).symlink_to(BUILD / name)
    for topic in (BUILD / "kotlin/cases").iterdir():
        if topic.name == "sweep":  # SWEEP goes there too, and must not land in the build.
            shutil.copytree(topic, home / "kotlin/cases/sweep")
        else:
            (home / "kotlin/cases" / topic.name).symlink_to(topic)
    for name in (ONE, TWO, THREE, FOUR, DETAIL, MARKED, SWEEP):
        (home / f"kotlin/cases/{name}.kt").symlink_to(BUILD / f"kotlin/cases/{CASE}.kt")


def events(case_id, catalog=CATALOG):
    case = next(case for case in catalog["cases"] if case["id"] == case_id)
    return [f"event {' '.join(event.values())}" for event in case["logs"][0]]


def on_another_thread(case_id):
    """Its last event moves."""
    *first, last = events(case_id)
    return {case_id: [*first, "event runtime " + last.split(" ", 2)[2]]}


def throwing(*case_ids):
    """One exception ends them all, before they log anything."""
    lines = [
        "exception Throwable#1 jobs.cancel BadCast: no `job` here",
        "stack cancel at port.cpp:7",
        "event main uncaught Throwable#1",
    ]
    return dict.fromkeys(case_ids, lines)


def output(catalog, changes, hello):
    """What an implementation prints that is right, but for the cases in `changes`.

    It is older than the sweeps, which are therefore unsupported. `swept` makes up their results.
    """
    fields = {"name": "good", "version": "1", "runs": "machines", "release": "1.1"}
    fields |= {"capabilities": ",".join(CAPABILITIES)} | hello
    yield "hello protocol=1 " + " ".join(f"{key}={value}" for key, value in fields.items())
    for case in catalog["cases"]:
        if not case.get("plan") and set(case["needs"]) <= set(fields["capabilities"].split(",")):
            right = [f"event {' '.join(event.values())}" for event in case["logs"][0]]
            lines = changes.get(case["id"], [*right, "round"] * 200 if case["race"] else right)
            yield from (f"begin {case['id']}", *lines, f"end {case['id']}")


def case_in(document, case_id=CASE):
    return next(case for case in document["cases"] if case["id"] == case_id)


def fault(rule, **changes):
    return {
        "name": f"{rule} receive value",
        "rule": rule,
        "departs": False,
        "count": 12,
        "sequence": "channel:0 send receive",
        "schedule": None,
        "kotlin": "val channel = Channel<Int>(0)\nchannel.receive()",
        "allowed": ["gives 2", "waits"],
        "came": "gives 3",
    } | changes


def swept(document, *faults, case_id=SWEEP, applied=None, left_out=(), lacking=()):
    """Gives a sweep the result that the runner writes if it finds these faults."""
    case = case_in(document, case_id)
    broken = list(dict.fromkeys(each["rule"] for each in faults if not each["departs"]))
    departs = [] if broken else list(dict.fromkeys(each["rule"] for each in faults))
    case.update(verdict="pass", outcome="passed", reason=None, runs=1, departs=departs)
    case["spec"] = broken or applied or case["spec"]
    case["sweep"] = {"sequences": 345, "left_out": left_out, "lacking": lacking, "faults": faults}
    if case["race"]:
        case["race"]["thin"] = False
    if broken or (departs and document["strict"]):
        step = {"thread": "main", "kind": "receive", "detail": "gives 2"}
        case.update(verdict="fail", failure="fail", outcome="failed", message="It goes wrong.")
        case.update(expected=[step], actual=[step | {"detail": "gives 3"}])
        document["exit_status"] = 1
    return document


class Workshop:
    """A folder in which to make results and a site."""

    def __init__(self, folder, whole=False):
        self.folder = Path(folder)
        self.site = self.folder / "site"
        self.catalog, self.home = (WHOLE, BUILD) if whole else (CATALOG, self.folder / "home")
        if not whole:
            make_home(self.home)

    def kcts(self, *arguments, **options):
        environment = os.environ | {"KCTS_HOME": str(self.home)}
        command = [BUILD / "kcts", *arguments]
        return subprocess.run(
            command, capture_output=True, text=True, check=False, env=environment, **options
        )

    def results(self, changes=None, *options, **hello):
        log = "".join(f"kcts: {line}\n" for line in output(self.catalog, changes or {}, hello))
        path = self.folder / "results.json"
        path.unlink(missing_ok=True)
        done = self.kcts("run", "--log", "-", "--json", path, *options, input=log)
        assert done.returncode in (0, 1), done.stdout + done.stderr
        return json.loads(path.read_text())

    def report(self, *documents, options=(), **settings):
        paths = [self.folder / f"run{number}.json" for number in range(len(documents))]
        for path, document in zip(paths, documents, strict=True):
            path.write_text(document if isinstance(document, str) else json.dumps(document))
        return self.kcts("report", *paths, "-o", self.site, *options, **settings)

    def build(self, *documents, options=()):
        done = self.report(*documents, options=options)
        assert done.returncode == 0, done.stderr

    def read(self, name):
        return (self.site / name).read_text()

    def coverage(self):
        """The options for a folder such as `make coverage` leaves."""
        folder = self.folder / "coverage"
        ratios = dict.fromkeys(("lines", "branches", "all_lines", "all_branches"), RATIO)
        for scope in ("corpus", "all"):
            for page in ("index.html", "ref/src/stdlib/frame.c.gcov.html"):
                (folder / scope / page).parent.mkdir(parents=True, exist_ok=True)
                (folder / scope / page).write_text(LCOV_PAGE.format(f"{scope} {page}"))
        (folder / "summary.json").write_text(json.dumps({"corpus": ratios, "all": ratios}))
        return ["--coverage", folder]


RATIO = {"hit": 3, "total": 4}
LCOV_PAGE = "<!doctype html><html><head></head>\n<body>\n<h1>lcov {}</h1></body></html>"


class SiteTest(unittest.TestCase):
    def setUp(self):
        self.shop = Workshop(self.enterContext(tempfile.TemporaryDirectory()))
        self.results, self.build, self.read = self.shop.results, self.shop.build, self.shop.read
