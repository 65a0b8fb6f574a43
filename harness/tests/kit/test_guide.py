"""Follows docs/adapters.md and docs/drivers.md, and holds docs/abi.md to the headers.

A guide's fenced blocks are taken in order:
  console [exit=N]  runs each `$ ` line; the other lines, but for `...`, must be in the output,
                    in order; a count other than 0 stands for any such count
  c file=NAME       the first such block replaces the file, and later ones append to it; so does
                    python file=NAME
  diff file=NAME    applies hunks, which `@@` lines separate
  cpp from=PATH     quotes a file of the source, with `...` lines for what it leaves out
"""

import re

from harness.tests.kit.support import SOURCE, UserTest

BLOCK = re.compile(r"^```(\w+)(?: \w+=(\S+))?\n(.*?)^```$", re.M | re.S)
COUNT = re.compile(r"(?:^ *|(?<= ))(?<!step )[1-9]\d*(?= )")


def pattern_of(line):
    """Lets a line's counts vary, since each new case changes them."""
    return r"(?<!\d)" + r" *[1-9]\d*".join(map(re.escape, COUNT.split(line)))


class Guide(UserTest):
    def console(self, text, status):
        output = ""
        for line in text.splitlines():
            if line.startswith("$ "):
                output = self.shell(line[2:], status)
                self.assertNotIn("warning:", output)
            elif line != "...":
                found = re.search(pattern_of(line), output)
                self.assertIsNotNone(found, f"{line}\nis not in\n{output[-4000:]}")
                output = output[found.end() :]

    def patch(self, path, text):
        for hunk in text.split("@@\n"):
            lines = hunk.splitlines(keepends=True)
            old = "".join(line[1:] for line in lines if line[0] != "+")
            new = "".join(line[1:] for line in lines if line[0] != "-")
            self.assertEqual(path.read_text().count(old), 1, old)
            path.write_text(path.read_text().replace(old, new))

    def follow(self, page):
        self.install()
        written = {}
        for language, argument, text in BLOCK.findall((SOURCE / page).read_text()):
            if language == "console":
                self.console(text, int(argument or 0))
            elif language == "diff":
                self.patch(self.folder / argument, text)
            elif language == "cpp":
                for part in text.split("...\n"):
                    self.assertIn(part, (SOURCE / argument).read_text())
            else:
                written[argument] = written.get(argument, "") + text
                (self.folder / argument).write_text(written[argument])

    def test_the_guide_to_drivers_reaches_its_gate(self):
        self.follow("docs/drivers.md")
        self.assertIn("extra-release-is-refused  fail", (self.folder / "known.txt").read_text())
        example = 'python3 "$INSTALLED/share/kcts/driver.py"'
        self.assertIn(" passed, 0 failed", self.shell(f"kcts run sync/mutex --driver '{example}'"))

    def test_the_guide_to_adapters_reaches_its_passes(self):
        self.follow("docs/adapters.md")
        self.assertRegex(self.shell("kcts run --adapter adapter.so"), r"[1-9]\d* passed, 0 failed")

    def test_the_template_builds_as_cpp_and_passes_nothing(self):
        self.install()
        self.shell('cp "$INSTALLED"/share/kcts/template/* .; for c in *.c; do mv $c ${c}pp; done')
        self.assertNotIn("warning:", self.shell("make"))
        output = self.shell("kcts run 'start/or-return/*' --adapter adapter.so", status=1)
        self.assertIn("is not written yet", output)
        self.assertRegex(output, r"(?m)^0 passed")

    def test_the_docs_name_every_capability_and_member(self):
        headers = "".join(path.read_text() for path in SOURCE.glob("harness/include/kcts/*.h"))
        capabilities = set(re.findall(r"(?:Capability|\*  ) `([\w-]+)`", headers))
        members = set(re.findall(r"\(\*(\w+)\)\(", headers))
        self.assertLessEqual({"core", "threads", "resume_with"}, capabilities | members)
        for page, names in ("abi.md", capabilities | members), ("adapters.md", capabilities):
            quoted = set(re.findall(r"`([\w-]+)`", (SOURCE / "docs" / page).read_text()))
            self.assertEqual(names - quoted, set(), page)
