"""What `make reach` makes of JaCoCo's report, and of the library's sources."""

import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from harness.toolchains import public_api, reach


def package(name, reached):
    """A package of one file, with a line for each digit and none for a space."""
    lines = (f'<line nr="{n}" ci="{ci}"/>' for n, ci in enumerate(reached, 1) if ci != " ")
    return f'<package name="{name}"><sourcefile name="A.kt">{"".join(lines)}</sourcefile></package>'


def summarize(*packages):
    return reach.summarize(ElementTree.fromstring(f"<report>{''.join(packages)}</report>"))


class ReachTest(unittest.TestCase):
    def test_lines_are_counted_by_package_and_the_library_leaves_out_the_standard_one(self):
        summary = summarize(
            package("kotlinx/coroutines", "30 0100"),
            package("kotlinx/coroutines/flow", "11"),
            package("kotlin/coroutines/intrinsics", "01"),
        )
        counts = {each["name"]: (each["hit"], each["total"]) for each in summary["packages"]}
        self.assertEqual(counts["kotlinx.coroutines"], (2, 6))
        self.assertEqual(counts[reach.LIBRARY], (4, 8))
        self.assertEqual([file["missed"] for file in summary["files"]], [["1"], ["2-4", "6-7"]])

    def test_a_package_that_is_low_or_gone_is_below_its_floor(self):
        def at_floor(name, lost=0):
            reached = reach.FLOORS[name] - lost
            return package(name.replace(".", "/"), "1" * reached + "0" * (100 - reached))

        sound = {name: at_floor(name) for name in reach.FLOORS.keys() - {reach.LIBRARY}}
        self.assertEqual(reach.below_floor(summarize(*sound.values())), [])
        for name in sound:
            for low in at_floor(name, lost=1), "":
                summary = summarize(*(sound | {name: low}).values())
                self.assertEqual(reach.below_floor(summary), [name])
        summary = summarize(*sound.values(), package("kotlinx/coroutines/other", "0" * 200))
        self.assertEqual(reach.below_floor(summary), [reach.LIBRARY])

    def test_races_are_not_measured(self):
        cases = [{"id": each, "race": "race" in each} for each in ("a/one", "a/race/b", "ab/two")]
        self.assertEqual(reach.measured(cases, ""), ["a/one", "ab/two"])
        self.assertEqual(reach.measured(cases, "a"), ["a/one"])


SOURCE = """
/** public fun inComment() { /* nested */ ( */
public fun <T : List<T>> Flow<T>.extension(action: suspend () -> Unit = {}): String = "{ ("
@Deprecated("Use it(", ReplaceWith("x")) public fun old() {}
@InternalCoroutinesApi
public interface Unpublished { public fun member() }
internal class Hidden { public val inside = 1 }
public class Shown(public val given: Int) : Base({ 1 }) {
    public override fun toString(): String = ""
    public companion object Key { public const val CONSTANT: Int = 1 }
}
public fun interface Single { public suspend fun emit() }
"""


class PublicApiTest(unittest.TestCase):
    def test_only_what_users_may_call_is_found(self):
        found = [".".join(each) for each in public_api.declarations_in(SOURCE)]
        self.assertEqual(
            found, ["extension", "Shown", "Shown.given", "Shown.CONSTANT", "Single", "Single.emit"]
        )

    def complaints(self, topic, rows):
        spec = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (spec / "topic.md").write_text(topic)
        (spec / "README.md").write_text(f"## Not specified\n{rows}\n## Next\n| `given` |\n")
        found = public_api.complaints(public_api.declarations_in(SOURCE), spec)
        return [line.split()[0] for line in found]

    def test_a_declaration_is_named_as_code_or_listed_itself_or_by_its_type(self):
        topic = "`flow.extension { }`, `Shown.CONSTANT`, and given"
        self.assertEqual(self.complaints(topic, "| `Single.*` |"), ["Shown.given"])
        self.assertEqual(self.complaints(topic, "| `Single.*`, `given` |"), [])

    def test_a_type_that_is_listed_bare_does_not_cover_its_members(self):
        self.assertEqual(self.complaints("`extension`", "| `Single`, `Shown.*` |"), ["Single.emit"])

    def test_the_list_has_nothing_that_is_gone(self):
        self.assertEqual(
            self.complaints("`extension`", "| `Single.*`, `Shown.*`, `old` |"), ["old"]
        )
