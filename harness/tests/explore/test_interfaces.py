"""The explorer stands in for ThreadSanitizer's library, and for parts of the C library."""

import re
import shlex
from pathlib import Path

from toys import BUILD, CC, HERE, RACE, C, ExploreTest, shell, toy, toy_with

SIZES = (1, 2, 4, 8, 16)
# What compilers call, under any of their options.
HOOKS = {
    f"__tsan_{alignment}{access}{size}"
    for alignment in ("", "unaligned_")
    for access in ("read", "write", "read_write", "volatile_read", "volatile_write")
    for size in SIZES
} | {f"__tsan_{name}" for name in ("memcpy", "memmove", "memset", "ignore_thread_begin")}


def exported(path):
    return set(shell(f"nm -Dj --defined-only {shlex.quote(str(path))}").split())


class Sanitizer(ExploreTest):
    def test_it_has_the_public_interface(self):
        headers = Path(shell(f"{CC} -print-file-name=include").strip(), "sanitizer")
        text = "".join(path.read_text() for path in headers.glob("tsan_interface*.h"))
        declared = set(re.findall(r"\b(__tsan_\w+)\(", re.sub("//.*", "", text)))
        self.assertIn("__tsan_mutex_pre_divert", declared)
        library = exported(shell("gcc -print-file-name=libtsan.so").strip())
        kinds = r"[A-Z].*|__tsan_(atomic|read|write|unaligned|vptr|func).*|__sanitizer_unaligned.*"
        defined = {name for name in library if re.fullmatch(kinds, name)}
        self.assertIn("AnnotateHappensBefore", defined)
        self.assertEqual((declared | defined | HOOKS) - exported(BUILD / "kcts-explorer"), set())

    def test_annotations_excuse_no_race(self):
        self.assert_found("annotated", "forbidden log", "the excused write", "hidden.c")

    def test_a_fiber_has_its_own_calls(self):
        self.assert_sound("on_a_fiber", "hidden.c", "1")

    def test_the_advice_on_a_missing_symbol_fits_the_run(self):
        for symbol, advice in (
            ("__tsan_java_init", "; the explorer lacks this part of ThreadSanitizer"),
            ("__asan_init", "; the build for --explore must use no other sanitizer"),
            ("misspelled", "\n"),
        ):
            adapter = toy_with("lacks", f"void {symbol}(void); void f(void) {{ {symbol}(); }}")
            self.assert_refused(symbol + advice, RACE, "--explore", "--adapter", adapter)
        for source in "claims.c", "hidden.c":
            self.assert_refused("compiled for --explore", RACE, "--adapter", toy(source))


class CLibrary(ExploreTest):
    def test_calls_return_what_the_real_ones_do(self):
        shell(f"{C} -pthread {shlex.quote(str(HERE / 'returns.c'))} -o returns && ./returns")
        self.assert_sound("any", "returns.c", "1")

    def test_a_mutex_that_checks_for_errors_is_no_deadlock(self):
        self.assert_sound("relocks")
        self.assert_found("relocks_unchecked", "Deadlock", "the relock")

    def test_a_lock_that_prefers_writers_keeps_readers_out(self):
        self.assert_sound("readers_first")
        self.assert_found("writers_first", "Deadlock", "the second read lock")
