"""Cutting Kotlin files into declarations, and making one file of a twin."""

import json
import tempfile
import unittest
from pathlib import Path

from tools.export.__main__ import exported_files
from tools.export.scan import code_only, identifiers
from tools.export.source import SourceError

SUPPORT = {
    "core.kt": """\
// needs: core
package kcts

import kotlin.math.abs
import kotlin.math.max

fun hello(name: String, version: String, capabilities: String) = threadName()
fun runCase(id: String, twin: () -> Unit) = twin()
fun magnitude(n: Int) = abs(n)
fun larger(n: Int) = max(n, secret)
private val secret = 1
""",
    "threads.kt": "// needs: core threads\npackage kcts\nfun threadName() = Thread.currentThread()",
    "no-threads.kt": '// needs: core !threads\npackage kcts\nfun threadName() = "main"',
    "jobs.kt": "// needs: core jobs\npackage kcts\nfun magnitude(job: Job) = 0",
    "DebugProbes.kt": "// needs: probes\npackage kotlin.internal\nfun probe() = kcts.magnitude(1)",
}
HEADER = "// needs: core\npackage kcts.cases.topic.one\nimport kcts.*\n"
TWIN = "// case: topic/one\nfun one() {{\n    {}\n}}\n"


def export(rows=None, **corpus):
    with tempfile.TemporaryDirectory() as scratch:
        support, topic = Path(scratch, "support"), Path(scratch, "cases/topic")
        corpus = {f"{name}.kt": text for name, text in corpus.items()}
        for folder, files in ((support, SUPPORT), (topic, corpus)):
            folder.mkdir(parents=True)
            for name, text in files.items():
                (folder / name).write_bytes(text.encode())
        files = exported_files(support, topic.parent, rows or {}, {})
        return {name: text.replace(scratch, "") for name, text in files.items()}


def single(body, rest="", header=HEADER, **others):
    return export(one=header + rest + TWIN.format(body), **others)["cases/topic/one.kt"]


class Scanning(unittest.TestCase):
    def test_only_code_has_identifiers(self):
        for text, expected in {
            "a // b\nc /* d /* e */ f */ g": "a c g",
            'a("b // c \\" $d ${e("f", g(), "}")} h") + i': "a d e g i",
            'a("""b "c" \\""" + d, """$e"""") + f': "a d e f",
            "a('\"', '\\'', '{', b)": "a b",
            '"\\$a" + b': "b",
        }.items():
            with self.subTest(text):
                self.assertEqual(identifiers(code_only(text)), set(expected.split()))
                self.assertEqual(len(code_only(text)), len(text))


class Reaching(unittest.TestCase):
    def test_takes_only_what_is_reached_with_its_imports(self):
        text = single('magnitude(1) // larger\n    "larger"')
        self.assertIn("fun magnitude(n", text)
        self.assertIn("import kotlin.math.abs", text)
        for absent in ("fun larger", "math.max", "secret", "Job", "probe", "package", "kcts.*"):
            self.assertNotIn(absent, text)

    def test_a_private_name_is_reached_only_from_its_file(self):
        self.assertNotIn("val secret", single("secret"))
        self.assertIn("val secret", single("larger(1)"))

    def test_finds_the_name_of_each_form_of_declaration(self):
        for declaration in (
            "private suspend fun <T : Comparable<T>> List<T>?.wanted(a: () -> T) = a()",
            "fun <T> (suspend () -> T).wanted() = 1",
            "val Result<*>.wanted: Int\n    get() = 1",
            "fun interface wanted {\n    fun run()\n}",
            "// Why.\n@OptIn(A::class)\n@Other\nclass wanted(\n    val a: Int,\n) : Base()",
            "enum class wanted { A }",
            "typealias wanted = () -> Unit",
            'val wanted = """\nfun other() = 1\n"""',
        ):
            with self.subTest(declaration):
                self.assertIn(declaration, single("wanted", f"{declaration}\n"))
                self.assertNotIn("wanted", single("other", f"{declaration}\n"))

    def test_keeps_operators_which_are_called_without_their_names(self):
        self.assertIn("fun Int.get", single("1[2]", "operator fun Int.get(n: Int) = n\n"))

    def test_reaches_helpers_that_are_imported(self):
        helpers = "// needs: core\npackage kcts.cases.topic\nfun aid() = 1\n"
        self.assertNotIn("fun aid", single("aid()", helpers=helpers))
        header = f"{HEADER}import kcts.cases.topic.*\n"
        self.assertIn("fun aid", single("aid()", header=header, helpers=helpers))

    def test_probes_impose_their_package_and_class(self):
        text = single("", header=HEADER.replace("core", "core probes"))
        self.assertIn('@file:JvmName("DebugProbesKt")\n\npackage kotlin.internal\n', text)
        self.assertIn("fun probe() = magnitude(1)", text)

    def test_a_case_that_starts_no_thread_still_reads_the_real_one(self):
        files = export(one=HEADER + TWIN.format(""))
        self.assertIn("Thread.currentThread()", files["cases/topic/one.kt"])
        self.assertNotIn("Thread", files["cases-no-threads/topic/one.kt"])


class Reading(unittest.TestCase):
    def test_a_file_as_windows_saves_it_reads_the_same(self):
        clean = HEADER + TWIN.format("magnitude(1)")
        self.assertEqual(export(one="\ufeff\n" + clean.replace("\n", " \r\n")), export(one=clean))

    def test_errors_name_the_file_and_the_cause(self):
        twin = TWIN.format("")
        for text, cause in (
            (HEADER.removeprefix("// needs: core\n") + twin, "first line"),
            ("// needs: core\n" + twin, "`package` line"),
            (HEADER + twin.replace("fun", "private fun"), "public `fun one"),
            (HEADER + twin.replace("one()", "one(n: Int)"), "public `fun one"),
            (HEADER + twin + "// case: topic/two\n", "topic/two` is not above"),
            (HEADER + twin + twin, "has a twin already"),
            (HEADER + twin.replace("topic/one", "../one"), "not a case's id"),
            (HEADER + TWIN.format("{"), "never closed"),
            (HEADER + "val a =\nb()\n", "declares nothing"),
        ):
            with self.subTest(cause), self.assertRaisesRegex(SourceError, f"one.kt: .*{cause}"):
                export(one=text)


class RowNeedsTest(unittest.TestCase):
    def test_a_twin_that_needs_less_than_its_file_is_also_cut_out(self):
        header = HEADER.replace("core", "core jobs") + "import kotlinx.coroutines.*\n"
        text = header + "private fun helper() = 1\nfun other() = Job()\n" + TWIN.format("helper()")
        files = export({"topic/one": ["core"]}, one=text)
        for name in ("sources/parts/topic/one.kt", "cases/topic/one.kt"):
            self.assertIn("fun helper()", files[name])
            self.assertNotIn("kotlinx", files[name])
            self.assertNotIn("Job", files[name])
        self.assertNotIn("sources/parts/topic/one.kt", export(one=text))

    def test_a_twin_gets_its_helper_whatever_the_other_helpers_need(self):
        shared = "// needs: core jobs\npackage kcts.cases.topic.shared\nfun helper() = 1\n"
        text = HEADER + "import kcts.cases.topic.shared.*\n" + TWIN.format("helper()")
        files = export(one=text, shared=shared)
        self.assertIn("fun helper()", files["cases/topic/one.kt"])
        self.assertIn("fun helper()", files["sources/parts/topic/one.kt"])
        sources = json.loads(files["manifest.json"])["sources"]
        self.assertEqual(sources["twins/topic/one.kt"]["needs"], ["core", "jobs"])

    def test_a_twin_needs_the_support_that_it_names(self):
        text = HEADER.replace("core", "core probes jobs") + TWIN.format("if (false) probe()")
        files = export({"topic/one": ["core"]}, one=text)
        self.assertEqual(
            json.loads(files["manifest.json"])["needs"], {"topic/one": ["core", "probes"]}
        )
        self.assertIn("fun probe()", files["cases/topic/one.kt"])

    def test_a_twin_needs_the_support_that_it_calls_though_its_file_does_not_say_so(self):
        for body, needs in (
            ("probe()", ["core", "probes"]),
            ("val probe = { 1 }; probe()", ["core"]),
            ("listOf(1).probe()", ["core"]),
        ):
            files = export({"topic/one": ["core"]}, one=HEADER + TWIN.format(body))
            self.assertEqual(json.loads(files["manifest.json"])["needs"], {"topic/one": needs})
