"""The rows and the tags of cases that have no C machine."""

import tempfile
import unittest
from pathlib import Path

from tools.catalog.catalog import read_catalog
from tools.catalog.checks import feature_problems, problems
from tools.catalog.features import FEATURES, features_in
from tools.catalog.spec import CatalogError

SPEC = "### COMPILER-1 Title\n\nText.\n\n*contract, compiler.* Source: [a].\n\n[a]: https://a.example\n"
ROW = "// tests: COMPILER-1\n// steps: later 1; returns 1"

USES = {
    "anonymous-functions": "fun f() = fun() = 1",
    "arrays": "fun f() = intArrayOf(1)",
    "closeables": "class A : AutoCloseable",
    "collections": "fun f() = mutableListOf(1)",
    "data-classes": "data class A(val n: Int)",
    "deep-recursion": "val f = DeepRecursiveFunction<Int, Int> { it }",
    "default-arguments": "fun f(a: Int, b: (Int) -> Int = { it }) {}",
    "delegation": "class A(b: B) : B by b",
    "destructuring": "fun f() {\n    val (a, b) = g()\n}",
    "do-while": "fun f() {\n    do g() while (true)\n}",
    "enums": "enum class A { B }",
    "extensions": "fun <T> T?.f() {}",
    "floating-point": "fun f() = 1.5",
    "fun-interfaces": "fun interface A {\n    fun f()\n}",
    "inheritance": "open class A",
    "inline": "fun f() = 1.let { it }",
    "inner-classes": "inner class A",
    "labels": "fun f() = g { return@g }",
    "lateinit": "lateinit var a: String",
    "local-classes": "fun f() = object : A {}",
    "local-functions": "fun f() {\n    val a = 1\n    suspend fun g() {}\n}",
    "named-arguments": "fun f() = g(h(1), b = 2)",
    "narrow-primitives": "fun f() = 1.toByte()",
    "objects": "object A",
    "operators": "operator fun inc() = this",
    "other-module": "fun f() = librarySum { 1 }",
    "progressions": "fun f() = 2 downTo 1",
    "references": "fun f() = ::g",
    "reified": "fun <reified T> f() {}",
    "result": "fun f() = runCatching { 1 }",
    "sequences": "fun f() = sequence { yield(1) }",
    "tailrec": "tailrec fun f() {}",
    "unsigned": "fun f() = 1uL",
    "value-classes": "value class A(val n: Int)",
    "varargs": "fun f(vararg n: Int) {}",
}
SUBSET = """\
class A<T>(val a: T, var n: Long) {
    suspend fun f(b: Int, c: (Int) -> Int): Boolean {
        var d: Int? = g(b == 1, c(2))
        for (i in 1..2) if (i >= b) d = i else break
        return try { g(a as? String, d!!) } catch (e: Throwable) { false }
    }
}"""


def read(row=ROW, code="fun one() = everyWay { later(1) }"):
    """The one case, and what is wrong with the suite."""
    twin = f"// needs: core\npackage a\n// case: compiler/one\n{row}\n{code}\n"
    files = {"VERSION": "1.1.0", "spec/compiler.md": SPEC, "cases/compiler/one.kt": twin}
    files["cases/released.txt"] = ""
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        for name, text in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)
        catalog = read_catalog(root, {"capabilities": ["core"], "rows": []})
        found = [*problems(catalog), *feature_problems(root, catalog.cases)]
    return catalog.cases[0], [each.removeprefix("cases/compiler/one.kt:3: ") for each in found]


def log(row):
    return "; ".join(f"{each.kind} {each.detail}".strip() for each in read(row)[0].logs[0])


class RowTest(unittest.TestCase):
    def test_steps_become_every_way(self):
        row = "// tests: COMPILER-1\n// steps: later 1; note 2\n// steps: later 3; returns 4\n"
        self.assertEqual(
            log(row + "// failing at 1: later 5; returns 6"),
            "way direct; later 1; note 2; later 3; returns 4; "
            "way suspending; later 1; resume; note 2; later 3; resume; returns 4; "
            "way failing at 1; later 1; resume with boom; later 5; resume; returns 6; "
            "way failing at 2; later 1; note 2; later 3; resume with boom; throws boom",
        )

    def test_a_log_is_taken_as_it_is(self):
        self.assertEqual(log("// tests: COMPILER-1\n// log: note 1; note 2"), "note 1; note 2")

    def test_bad_rows(self):
        for row, message in (
            ("// tests: COMPILER-1", "needs either"),
            (ROW + "\n// log: note 1", "needs either"),
            (ROW + "\n// failing at 2: returns 0", "no suspension point 2"),
            ("// tests: COMPILER-1\n// steps: returns 1", "never reach `later`"),
        ):
            with self.subTest(row), self.assertRaisesRegex(CatalogError, f"one.kt:3: .*{message}"):
                read(row)


class TagTest(unittest.TestCase):
    def problems(self, tags, code):
        return read(ROW.replace("COMPILER-1", f"COMPILER-1 {tags}"), code)[1]

    def test_each_sign_finds_its_feature_and_no_other(self):
        self.assertEqual(set(USES), {tag for tag, sign in FEATURES.items() if sign})
        for tag, code in USES.items():
            self.assertEqual(features_in(code), {tag}, code)

    def test_the_subset_needs_no_tag(self):
        self.assertEqual(features_in(SUBSET), set())

    def test_a_case_answers_for_the_helpers_that_it_reaches(self):
        code = "fun one() = f()\nfun f(vararg n: Int) {}\ntailrec fun other() {}"
        self.assertEqual(self.problems("varargs", code), [])
        self.assertEqual(
            self.problems("", code), ["compiler/one uses varargs, and must have that tag"]
        )

    def test_comments_and_strings_use_nothing(self):
        self.assertEqual(self.problems("", 'fun one() = note("vararg") // by tailrec'), [])

    def test_unknown_and_unused_tags(self):
        self.assertEqual(
            self.problems("smart-casts tailrec vararg", "fun one() {}"),
            [
                "compiler/one has the tag tailrec, and does not use it",
                "compiler/one has the unknown tag vararg",
            ],
        )
