"""What `make check-spec` says of a requirement's links and names."""

import unittest

from harness.toolchains import spec_links

SOURCE = """\
/** Of the first.
 * More of it; fun inComment()
 */
@Annotated("fun inString()")
public fun <T : List<T>> (suspend () -> T).first(): Int {
    val local = 1
    return local
}

/** Of the second. */
public enum class Mode {
    /** Of an entry. */
    LAZY,
}

/** Of the third. */
@InternalCoroutinesApi
public fun third() {}
public class SomeException
"""
FILE = f"{spec_links.CORE}/common/src/A.kt"
SOURCES = {f"{spec_links.CORE_JAR}/commonMain/A.kt": SOURCE}


def complaints(text, url, level="contract", statement="`Mode` does it."):
    requirement = {"file": "a.md", "line": 1, "id": "A-1", "subject": "runtime"}
    requirement |= {"level": level, "text": statement, "links": [{"text": text, "url": url}]}
    return " ".join(spec_links.complaints([requirement], SOURCES))


class LinksTest(unittest.TestCase):
    def test_documentation_leads_to_the_declaration_after_it(self):
        for text, lines in ("first", "L1-L5"), ("first()", "L2"), ("Mode.LAZY", "L12-L13"):
            self.assertEqual(complaints(f"`{text}`", f"{FILE}#{lines}"), "")

    def test_a_link_to_something_else_is_named(self):
        for text, url, cause in (
            ("first", f"{FILE}#L10-L11", "leads to Mode"),
            ("Mode", f"{FILE}#L12-L13", "leads to LAZY"),
            ("inComment", f"{FILE}#L2", "leads to first"),
            ("first", f"{FILE}#L1-L99", "no lines 1 to 99"),
            ("first", FILE, "but no lines"),
            ("B.kt", FILE, "leads to A.kt"),
            ("first", FILE.replace("A.kt", "B.kt#L1"), "no such file"),
            ("first", FILE.replace("/blob/", "/blob/0") + "#L1", "no such file"),
        ):
            self.assertIn(cause, complaints(f"`{text}`", url))

    def test_code_and_internal_documentation_promise_nothing(self):
        for text, url in ("first", f"{FILE}#L6-L7"), ("third", f"{FILE}#L16"), ("A.kt", FILE):
            self.assertIn("is a contract, but", complaints(f"`{text}`", url))
            self.assertEqual(complaints(f"`{text}`", url, "observed"), "")

    def test_a_statement_must_name_more_than_an_exception(self):
        for statement in "It does it.", "It throws `SomeException`.", "It gives `null`.":
            self.assertIn("does not name", complaints("`first`", f"{FILE}#L1", statement=statement))
