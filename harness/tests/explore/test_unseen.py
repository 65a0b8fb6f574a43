"""No step of a runtime may escape the explorer: it sees the step, or refuses the runtime."""

import os
import platform
import shutil
import unittest

from toys import (
    BUILD,
    CC,
    FLAGS,
    FOLDER,
    LIBS,
    RACE,
    C,
    ExploreTest,
    compiled,
    kcts,
    shell,
    toy,
    toy_with,
)

X86 = unittest.skipUnless(platform.machine() == "x86_64", "the instructions are of x86-64")


def assembly(text):
    return f'void hides(int *p, int v) {{ __asm__ volatile("{text}" : "+m"(*p), "+r"(v)); }}'


class Seeing(ExploreTest):
    def test_faults_that_are_hidden_from_the_sanitizer(self):
        for claim, mark in (
            ("exempt_plain", "the exempt write"),
            ("exempt_atomic", "the exempt store"),
            ("copies", "the late fill"),
            ("wide_check_then_set", "the wide store"),
            ("library_check_then_set", "the library's exchange"),
            ("weak_pointer", "the late lock"),
        ):
            with self.subTest(claim):
                self.assert_found(claim, "forbidden log", mark, "hidden.c")
        self.assert_found("semaphore_value", "forbidden log", "the late post")

    def test_sound_claims_of_those_kinds_pass(self):
        self.assert_sound("wide_swap", "hidden.c", "1")
        self.assert_sound("stream_lock", preemptions="1")

    @X86
    def test_assembly_that_shares_nothing_is_allowed(self):
        code = assembly("pause; mfence; lock orq $0, (%%rsp); xchg %%ax, %%ax")
        done = kcts(
            "run", RACE, "--explore", "--preemptions", "1", "--adapter", toy_with("ok", code)
        )
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)


class Refusing(ExploreTest):
    def assert_unfit(self, text, adapter, **environment):
        with self.subTest(text):
            self.assert_refused(text, RACE, "--explore", "--adapter", adapter, **environment)

    def test_code_that_was_not_compiled_for_it(self):
        partly = toy_with("plain", "int plain(void) { return 1; }", flags="")
        objects = f"{compiled('claims.c')} {compiled('toy.c')}"
        shell(f"""
            {CC} -shared plain.o -o libplain.so
            {CC} {objects} {LIBS} -Wl,--no-as-needed "$PWD/libplain.so" -o depends.so
            strip {toy("claims.c")} -o stripped.so
        """)
        self.assert_unfit("libkont.so was not compiled with", BUILD / "adapters/libkont.so")
        self.assert_unfit("1 of the 3 source files .* the first is plain.c", partly)
        self.assert_unfit("libplain.so was not compiled with", "depends.so")
        self.assert_unfit("is stripped", "stripped.so")

    @X86
    def test_an_instruction_is_named_with_its_function_and_line(self):
        for name in "lock cmpxchg", "lock xadd", "xchg", "syscall":
            code = assembly(name if name == "syscall" else f"{name} %1, %0")
            text = f"has `{name}.*` in hides, at bare.c:1, .* use standard atomics"
            self.assert_unfit(text, toy_with("bare", code))

    @X86
    def test_an_atomic_that_the_compiler_leaves_bare(self):
        """clang has no hook for a maximum, and gcc none in a function that is exempt."""
        code = (
            "void raises(int *p) { __atomic_fetch_max(p, 1, __ATOMIC_SEQ_CST); }"
            if "clang" in CC
            else "#undef no_sanitize_thread\n__attribute__((no_sanitize_thread))"
            " void raises(int *p) { __atomic_fetch_add(p, 1, __ATOMIC_SEQ_CST); }"
        )
        self.assert_unfit("has `lock .*` in raises", toy_with("maximum", code))

    @X86
    def test_an_instruction_in_a_library_that_the_adapter_opens(self):
        code = """
            #include <dlfcn.h>
            void begin_round(void) { dlclose(dlopen("./late.so", RTLD_NOW)); }
            _Bool claim(const char *how) { static _Atomic int calls; return calls++ % 2 == 0; }
        """
        toy_with("late", assembly("lock incl %0"))
        (FOLDER / "opens.c").write_text(code)
        shell(f"{C} {FLAGS} opens.c {compiled('toy.c')} {LIBS} -o opens.so")
        self.assert_unfit("late.so has `lock incl", "opens.so")

    def test_calls_that_it_does_not_control(self):
        for name in "poll", "__atomic_test_and_set_1":
            code = f'int f(void) __asm__("{name}"); int calls(void) {{ return f(); }}'
            self.assert_unfit(f"calls {name}, which", toy_with("calls", code))
        self.assert_unfit("calls pipe, which", toy("claims.c"), claim="waits_on_a_pipe")
        self.assert_unfit("makes system call", toy("claims.c"), claim="waits_in_a_system_call")

    def test_code_that_objdump_cannot_read(self):
        self.assert_unfit("objdump, of binutils, is needed", toy("claims.c"), PATH="/nonexistent")

    def test_a_run_reads_each_module_once(self):
        spy = FOLDER / "spy/objdump"
        spy.parent.mkdir()
        spy.write_text(f'#!/bin/sh\necho "$@" >>read.txt\nexec {shutil.which("objdump")} "$@"\n')
        spy.chmod(0o755)
        options = ["--explore", "--preemptions", "1", "--adapter", toy("claims.c")]
        path = f"{spy.parent}:{os.environ['PATH']}"
        done = kcts("run", RACE, *options, PATH=path, KCTS_CHECKED_CODE="")
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        read = [line.rpartition("/")[2] for line in (FOLDER / "read.txt").read_text().splitlines()]
        self.assertEqual(read, ["claims.c.so", "libkont-explore.so"])
