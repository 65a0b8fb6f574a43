"""libkont installed without the suite, as a program that embeds it sees it."""

import re
from html.parser import HTMLParser
from pathlib import Path

from harness.tests.kit.support import SOURCE, VERSION, UserTest

WARNINGS = "-Wall -Wextra -Wpedantic -Wshadow -Wredundant-decls -Werror"
HEADERS = '-I"$INSTALLED/include"'

# It drops a result, and has a NULL that is never reached.
CARELESS = """\
#include <kont.h>

void stop(kont_job *job, bool never) {
    kont_job_cancel(job, NULL);
    if (never) {
        kont_release(kont_job_start(job, NULL));
    }
    kont_retain(job);
}
"""


def calls_with_a_null(headers):
    """Each function and parameter that may not be NULL, and a call where only that one is."""
    declaration = r"(?m)^KONT_\w*API [^(]*?(\w+)\(([^;]*)\)\s+KONT__NONNULL\((.*)\);"
    for function, listed, numbers in re.findall(declaration, headers):
        parameters = re.sub(r"\w+ \(\*(\w+)\)\([^)]*\)", r"void *\1", listed).split(",")
        types, names = zip(
            *(re.findall(r"(?s)(.*?)(\w+)$", each)[0] for each in parameters), strict=True
        )
        for place in map(int, numbers.split(",")):
            arguments = [
                "NULL" if i + 1 == place else f'VALID({each}, "{name}")'
                for i, (each, name) in enumerate(zip(types, names, strict=True))
            ]
            yield function, names[place - 1], f"{function}({', '.join(arguments)})"


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.ids, self.links, self.text = [], set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.ids += [value for name, value in attributes if name == "id"]
        self.links |= {value.removeprefix("#") for name, value in attributes if name == "href"}

    def handle_data(self, data):
        self.text += data


class Package(UserTest):
    def setUp(self):
        super().setUp()
        self.shell(
            'cd "$SOURCE"; PREFIX="$INSTALLED" tools/package/install.sh "$KCTS_BUILD" libkont'
        )

    def write(self, text):
        (self.folder / "program.c").write_text(text)

    def exported(self):
        listing = self.shell('nm -D --defined-only "$INSTALLED/lib/libkont.so"')
        return {line.split()[-1] for line in listing.splitlines()}

    def test_it_needs_and_installs_nothing_of_the_suite(self):
        self.assertEqual([path for path in self.prefix.rglob("*") if "kcts" in path.name], [])
        commands = self.shell('cd "$SOURCE"; ninja -t commands package-libkont')
        self.assertIn("ref/src/", commands)
        self.assertNotRegex(commands, "harness/|cases/|jansson")

    def test_the_version_macros_say_what_the_release_is(self):
        macros = "KONT_VERSION KONT_VERSION_MAJOR KONT_VERSION_MINOR KONT_VERSION_PATCH"
        self.write(f"#include <kont.h>\n{macros}")
        last = self.shell(f"cc -E -P {HEADERS} program.c").splitlines()[-1]
        self.assertEqual(last.split(), [f'"{VERSION}"', *VERSION.split(".")])

    def test_the_manuals_program_prints_what_it_says(self):
        manual = (SOURCE / "docs/libkont.md").read_text()
        ((program, output),) = re.findall(r"(?s)```c\n(#include .*?)```.*?prints `(.*?)`", manual)
        self.write(program)
        command = f"cc -std=c11 {WARNINGS} -DKONT_STRICT program.c"
        self.shell(f"pkg-config --cflags --libs kont | xargs {command}")
        self.assertEqual(self.shell('LD_LIBRARY_PATH="$INSTALLED/lib" ./a.out'), f"{output}\n")

    def test_only_a_program_that_uses_flows_links_them(self):
        def symbols(call):
            self.write(f"#include <kont.h>\nint main(void) {{ return !{call}; }}")
            self.shell(f'cc {HEADERS} program.c "$INSTALLED/lib/libkont.a" -pthread && ./a.out')
            return self.shell("nm a.out")

        flows = r"kont_\w*flow|kont_emit"
        self.assertNotRegex(symbols("kont_mutex_new(false)"), flows)
        self.assertRegex(symbols("kont_flow_of(NULL, 0)"), flows)

    def test_only_strict_builds_are_warned(self):
        self.write(CARELESS)
        for compiler in "cc -std=c11", "c++ -xc++ -std=c++11":
            command = f"{compiler} {WARNINGS} {HEADERS} -c program.c"
            self.assertEqual(self.shell(command), "")
            errors = self.shell(f"{command} -DKONT_STRICT", status=1)
            found = re.findall(r"program\.c:(\d+):\d+: error: .*(unused-result|nonnull)", errors)
            self.assertEqual(sorted(found), [("4", "unused-result"), ("6", "nonnull")], errors)

    def test_strict_builds_are_warned_of_every_result(self):
        """All but these two are called for their result, or give something to release."""
        headers = "".join(path.read_text() for path in (self.prefix / "include/kont").iterdir())
        void = set(re.findall(r"KONT__PLAIN_API void (\w+)\(", headers))
        warned = set(re.findall(r"(?m)^KONT_API [^(]*?(\w+)\(", headers))
        self.assertEqual(
            self.exported() - void - warned, {"kont_retain", "kont_thread_interrupted"}
        )

    def test_each_null_that_a_header_forbids_is_named(self):
        headers = "".join(path.read_text() for path in (self.prefix / "include/kont").iterdir())
        calls = list(calls_with_a_null(headers))
        self.assertGreater(len(calls), 200)
        cases = "".join(f"case {i}: {call}; break;\n" for i, (_, _, call) in enumerate(calls))
        self.write(Path(__file__).with_name("nulls.c.in").read_text().replace("CASES", cases))
        self.shell(f'cc -w {HEADERS} program.c "$INSTALLED/lib/libkont.a" -pthread')
        script = f"for i in $(seq 0 {len(calls) - 1}); do ./a.out $i 2>&1 | grep . || echo; done"
        messages = self.shell(f"ulimit -c 0; {{ {script}; }} 2>/dev/null").splitlines()
        unnamed = [
            (call, message)
            for (function, parameter, call), message in zip(calls, messages, strict=True)
            if not message.startswith(f"libkont: {function}: `{parameter}` is ")
        ]
        self.assertFalse(unnamed)

    def test_the_reference_has_every_function_once_and_no_dead_link(self):
        page = Page(Path(self.prefix / "share/doc/kont/reference.html").read_text())
        self.assertEqual(sorted(page.ids), sorted(set(page.ids)))
        others = {"kont_int", "kont_job", "KONT_AWAIT", "KONT_UNLIMITED", "kont/routine.h"}
        self.assertEqual((self.exported() | others | page.links) - set(page.ids), set())
        self.assertIn("suspend () -> T", page.text)
        self.assertIn("A frame owns its completion", page.text)
        self.assertNotRegex(page.text, "(?i)kont__|KONT_API")
