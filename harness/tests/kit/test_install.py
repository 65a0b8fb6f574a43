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
            " | xargs cc -shared -fPIC toy.c claims.c -o toy.so"
        )
        sound = 'KCTS_SOUND_ADAPTER="$INSTALLED/lib/kcts/adapters/libkont-explore.so"'
        run = f"{sound} KCTS_CLAIM=lock_order kcts run {race} --explore --adapter toy.so"
        self.assertIn("Deadlock", self.shell(run, status=1))

    def test_the_libraries_show_exactly_what_the_headers_declare(self):
        self.install()
        headers = self.shell('cc -E -P -I"$INSTALLED/include" "$INSTALLED/include/kont.h"')
        declared = set(re.findall(r'visibility\("default"\)\)\)[^;(]*?(\w+)\s*[(;]', headers))
        self.assertIn("kont_resume_with", declared)
        for listing in '-D "$INSTALLED/lib/libkont.so"', '-g "$INSTALLED/lib/libkont.a"':
            symbols = re.findall(r"(?m)^\w+ \w (\S+)$", self.shell(f"nm --defined-only {listing}"))
            self.assertEqual(set(symbols), declared, listing)
        self.assertIn(
            f"[libkont.so.{VERSION.split('.')[0]}]",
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
