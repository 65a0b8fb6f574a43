"""What the install step leaves, given this build."""

import re

from harness.tests.kit.support import VERSION, UserTest


class Install(UserTest):
    def test_a_staged_tree_works_once_it_is_moved_to_its_prefix(self):
        self.install(f'DESTDIR="{self.scratch}/stage" PREFIX="$INSTALLED"')
        self.assertFalse(self.prefix.exists())
        self.shell('mv "../stage$INSTALLED" "$INSTALLED"; rm -r ../stage')
        self.assert_installation_works("'start/or-return/*'")
        self.assertIn(".TH KCTS 1", (self.prefix / "share/man/man1/kcts.1").read_text())
        self.assertEqual(self.shell("pkg-config --modversion kcts kont").split(), [VERSION] * 2)

    def test_a_runtime_is_explored_with_the_installed_flags(self):
        self.install()
        race = "race/family/complete-against-complete"
        self.assertIn("1 of 1 exhausted", self.shell(f"kcts run {race} --explore"))
        self.shell(
            'cp "$SOURCE"/harness/tests/explore/*.[ch] .; pkg-config --cflags --libs kcts-explore'
            " | xargs cc -D_GNU_SOURCE -shared -fPIC toy.c claims.c -o toy.so"
        )
        sound = 'KCTS_SOUND_ADAPTER="$INSTALLED/lib/kcts/adapters/libkont-explore.so"'
        run = f"{sound} KCTS_CLAIM=lock_order kcts run {race} --explore --adapter toy.so"
        self.assertIn("Deadlock", self.shell(run, status=1))

    def test_the_libraries_show_exactly_what_the_headers_declare(self):
        self.install()
        headers = self.shell(
            'cd "$INSTALLED/include"; ls kont/* | grep -v strict | xargs cc -E -P -I.'
        )
        declared = set(re.findall(r'visibility\("default"\)\)\)[^;(]*?(\w+)\s*[(;]', headers))
        self.assertIn("kont_resume_with", declared)
        for listing in '--dyn-syms "$INSTALLED/lib/libkont.so"', '-s "$INSTALLED/lib/libkont.a"':
            table = self.shell(f"readelf -W {listing}")
            shown = re.findall(r"(?m)(?:GLOBAL|WEAK) +DEFAULT +\d+ (\S+)$", table)
            self.assertEqual(set(shown), declared, listing)
            # The archive's members share hidden symbols, which no name of a program may clash with.
            hidden = re.findall(r"(?m)GLOBAL +HIDDEN +\d+ (\S+)$", table)
            self.assertEqual([name for name in hidden if not name.startswith("kont__")], [])
        self.assertIn(
            "[libkont.so.1]",
            self.shell('readelf -d "$INSTALLED/lib/libkont.so" | grep SONAME'),
        )

    def test_a_second_install_drops_its_stale_files_and_keeps_those_of_others(self):
        self.install()
        stale, foreign = self.prefix / "lib/kcts/kotlin/old.kt", self.prefix / "include/other.h"
        stale.touch()
        foreign.touch()
        self.install()
        self.assertEqual((stale.exists(), foreign.exists()), (False, True))

    def test_a_relative_prefix_is_refused(self):
        self.assertIn("absolute", self.install("PREFIX='~/local'", status=2))
