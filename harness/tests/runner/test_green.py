"""The rule behind every status, on good runs that are damaged at random.

A run is green only if all that was asked for was judged, or is counted and named as not judged,
and some case passed or failed as listed. Every form of the results says the same.
"""

import json
import os
import random
import re
from collections import Counter

from junitparser import JUnitXml, Skipped
from support import EXEC, RunnerTest, case, catalog, hello

SEED, TRIALS = os.environ.get("KCTS_SEED", "1"), int(os.environ.get("KCTS_TRIALS", "60"))
LOG = ["main enter", "thread1 resumed", 'thread1 completion value "done"']
CASES = {
    each["id"]: each
    for each in [
        *(case(f"start/{i}", [LOG]) for i in range(3)),
        *(case(f"probe/{i}", [LOG], "PROBE-1", "observed", ["probes"]) for i in range(2)),
        case("lifetime/0", [LOG], "LIFE-1", "lifetime", ["destructors"]),
        *(case(f"race/{i}", [LOG, LOG[:1]]) for i in range(2)),
    ]
}
HELLO = hello().replace("capabilities=", "length=23 capabilities=").strip()
SELECTIONS = ["", "", "", "start", "probe", "race", "race probe", "start/0"]

ROUND = "*['round'] * case.startswith('race')"
# What a case does, and the words of a known-failures file that excuse it.
DAMAGES = {
    "differs": (f"play(case, *good[:2], {ROUND})", {"fail", "flaky"}),
    "throws": (f"play(case, 'event main uncaught Throwable#1', {ROUND})", {"fail", "flaky"}),
    "crashes": ("say(f'begin {case}', *good); crash()", {"crash"}),
    "exits": ("say(f'begin {case}', *good); sys.exit(0)", {"crash"}),
    "is killed": ("say(f'begin {case}', *good); crash(9)", set()),
    "is skipped": ("pass", {"crash"}),
    "is unknown": ("say(f'unknown {case}')", set()),
    "is starved": ("play(case, *[*good, 'round'] * 300, 'contested 0')", set()),
}
MANNERS = ["fail", "crash", "flaky", "flaky crash", "timeout"]


class Green(RunnerTest):
    def setUp(self):
        super().setUp()
        self.install({**catalog(), "cases": list(CASES.values())})
        self.statuses = Counter()

    def trials(self):
        for number in range(TRIALS):
            yield random.Random(f"{SEED} {number}"), self.subTest(seed=SEED, trial=number)

    def asked(self, selection):
        return [name for name in CASES if name.startswith((*selection.split(),) or "")]

    def status_of(self, *arguments):
        """Runs it, and checks that the status, the console, JSON, JUnit and TAP agree."""
        flags = ["--json", "results.json", "--junit", "junit.xml", "--tap", "--jobs", "1"]
        done = self.kcts("run", *arguments, *flags, status=None)
        self.load_results()
        green, summary = done.returncode == 0, self.results["summary"]
        self.assertEqual(self.results["exit_status"], done.returncode)
        (suite,) = JUnitXml.fromfile(str(self.folder / "junit.xml"))
        junit = {each.name: [type(result) for result in each.result] for each in suite}
        self.assertEqual(all(each in ([], [Skipped]) for each in junit.values()), green)
        self.assertEqual(not re.search(r"(?m)^(Bail out!|not ok [^#\n]*$)", done.stdout), green)
        passes = {name for name, entry in self.cases.items() if entry["outcome"] == "passed"}
        self.assertEqual({name for name, results in junit.items() if not results}, passes)
        self.assertEqual(set(re.findall(r"(?m)^ok \d+ - (\S+)$", done.stdout)), passes)
        line = "# {passed} passed, {failed} failed, {skipped} skipped\n".format(**summary)
        self.assertTrue(done.stdout.endswith(line), done.stdout)
        self.statuses[done.returncode] += 1
        return done.returncode

    def assert_earned(self, results, asked, spoilt):
        """`spoilt` has the verdict that may excuse each damaged case, or None."""
        cases = {entry["id"]: entry for entry in results["cases"]}
        self.assertEqual((list(cases), results["not_run"]), (asked, []))
        self.assertEqual(sum(results["summary"].values()), len(asked))
        self.assertEqual(results["left_out"], len(CASES) - len(asked))
        for name, entry in cases.items():
            self.assertEqual(entry["verdict"], spoilt.get(name, "pass"), name)
            self.assertEqual(entry["outcome"], "skipped" if name in spoilt else "passed")
            self.assertTrue(name not in spoilt or entry["reason"] or entry["message"])
        self.assertTrue({"pass", "known-failure"} & {each["verdict"] for each in cases.values()})

    def damage(self, draw, asked):
        """Writes the script and the known failures. Returns options, and the fair verdicts."""
        strict = draw.random() < 0.3
        script, listed, spoilt = {"hello": f"say({HELLO!r})"}, [], {}
        for name in draw.sample(asked, min(len(asked), draw.choice([1, 1, 2, 3]))):
            is_race, observed = CASES[name]["race"], CASES[name]["level"] == "observed"
            kinds = [kind for kind in DAMAGES if is_race or kind != "is starved"]
            kind = "is starved" if is_race and draw.random() < 0.5 else draw.choice(kinds)
            script[name], excuses = DAMAGES[kind]
            manner = draw.choice(MANNERS) if draw.random() < 0.6 else ""
            listed += [f"{name} {manner}"] * bool(manner)
            spoilt[name] = {"is unknown": "unsupported", "is starved": "inconclusive"}.get(kind)
            if excuses & set(manner.split()):
                spoilt[name] = "known-failure"
            elif kind == "differs" and observed and not strict:
                spoilt[name] = "fail"
        self.script(script)
        (self.folder / "known").write_text("\n".join(listed))
        return ["--known-failures", "known", *["--strict"] * strict], spoilt

    def test_processes_and_their_shards(self):
        for draw, trial in self.trials():
            with trial:
                selection = draw.choice(SELECTIONS)
                asked = self.asked(selection)
                flags, spoilt = self.damage(draw, asked)
                flags += [*selection.split(), "--exec", EXEC]
                shards, parts = min(len(asked), draw.choice([1, 1, 2, 3])), []
                dropped = draw.randrange(3 * shards) if shards > 1 else None
                for index in set(range(shards)) - {dropped}:
                    if self.status_of(*flags, "--shard", f"{index + 1}/{shards}") == 0:
                        self.assert_earned(self.results, asked[index::shards], spoilt)
                    parts.append((self.folder / "results.json").rename(self.folder / str(index)))
                merged = json.loads(self.kcts("merge", *parts, "--json", "-").stdout)
                confirmed = {spoilt.get(name, "pass") for name in asked} & {"pass", "known-failure"}
                earned = len(parts) == shards and None not in spoilt.values() and bool(confirmed)
                self.assertEqual(merged["exit_status"] == 0, earned, (spoilt, merged["stopped"]))
                if earned:
                    self.assert_earned(merged, asked, spoilt)
        self.assertEqual(set(self.statuses), {0, 1, 2})

    def test_logs(self):
        self.script({"hello": f"say({HELLO!r})"})
        whole = self.call(["sh", "-c", f'{EXEC} "$@"', "sh", *CASES]).stdout
        blocks = {
            name: re.search(rf"(?s)kcts: begin {name}.*end {name}\n", whole)[0] for name in CASES
        }
        for draw, trial in self.trials():
            with trial:
                log = whole
                for _ in range(draw.choice([1, 1, 2])):
                    log = draw.choice(self.cuts(draw, log, blocks))
                (self.folder / "log").write_text(log)
                selection = draw.choice(SELECTIONS)
                asked = self.asked(selection)
                if self.status_of("--log", "log", *selection.split()) == 0:
                    spoilt = {
                        name: "inconclusive" if CASES[name]["race"] else "fail"
                        for name in asked
                        if blocks[name].strip() not in log
                    }
                    self.assertFalse(
                        [name for name in spoilt if name.startswith(("start", "life"))]
                    )
                    self.assert_earned(self.results, asked, spoilt)
        self.assertEqual(set(self.statuses), {0, 1, 2})

    def cuts(self, draw, log, blocks):
        first, _, rest = log.partition("\n")
        lines = log.splitlines(keepends=True)
        line = draw.randrange(min(len(lines), 40) or 1)
        width = draw.randrange(30, len(HELLO) + 6)
        topic = draw.choice(["probe", "lifetime", "race"])
        for name in [name for name in blocks if name.startswith(topic)]:
            rest = rest.replace(blocks[name], "")
        return [
            log[: draw.randrange(len(log) + 1)],
            "".join(lines[:line]),
            "".join(lines[line:]),
            "".join(lines[:line] + lines[line + 1 :]),
            "".join(f"{each[:width].rstrip()}\n" for each in lines),
            f"{first[:width]}\n{rest}",
            log.replace(draw.choice(list(blocks.values())), ""),
            log.replace(
                "".join(f"kcts: event {each}\n" for each in LOG) + "kcts: round\n", "", 150
            ),
        ]
