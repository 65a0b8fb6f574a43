"""The lint that holds the twins' support code to its subset of Kotlin."""

import shutil
import tempfile
import unittest
from pathlib import Path

from tools.catalog.subset import subset_problems


def problems_with(name, addition):
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        shutil.copytree("harness/kotlin", root / "harness/kotlin")
        (root / "docs").mkdir()
        shutil.copy("docs/compilers.md", root / "docs")
        with (root / "harness/kotlin" / name).open("a") as file:
            file.write(f"\n{addition}\n")
        return "\n".join(subset_problems(root))


class Subset(unittest.TestCase):
    def test_what_is_beyond_it_is_named(self):
        for name, addition, cause in (
            ("core.kt", "fun added(a: Any) = a is Unit", "`is Unit`"),
            ("jobs.kt", "fun added(a: Int) = when (a) { else -> 1 }", "`when`"),
            ("results.kt", "fun added() = runCatching { 1 }", "`runCatching`"),
            ("ways.kt", "fun added() = Result.success(1)", "a Result of its own"),
            ("core.kt", "fun added(a: Any) = a is String && a.length > 0", "a smart cast"),
            ("delay.kt", "fun added() = System.nanoTime()", "a class of the JVM"),
            ("ways.kt", "inline fun added() = 1", "the feature inline"),
            ("no-threads.kt", "fun added(a: String) = a.reversed()", "the name reversed"),
        ):
            with self.subTest(cause):
                self.assertIn(f"{name}: added uses {cause}", problems_with(name, addition))

    def test_comments_and_strings_are_no_code(self):
        self.assertEqual(problems_with("core.kt", '// when\nfun added(a: Int) = "when $a"'), "")
