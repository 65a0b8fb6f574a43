/* Shows that a raw resume makes no atomic read-modify-write, in the library as it ships: it steps
 * through the workload with the processor's trap flag, and looks at each instruction. */
#include "bench.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

#ifdef __x86_64__
#include <x86intrin.h>

static volatile sig_atomic_t atomics;

/* It has the LOCK prefix, or is an XCHG with memory, which needs none. */
static bool is_atomic(const unsigned char *code) {
    static const unsigned char others[] = {0x26, 0x2e, 0x36, 0x3e, 0x64,
                                           0x65, 0x66, 0x67, 0xf2, 0xf3};
    while (memchr(others, *code, sizeof others) || (*code & 0xf0) == 0x40) {
        code++;
    }
    return code[0] == 0xf0 || ((code[0] == 0x86 || code[0] == 0x87) && code[1] < 0xc0);
}

static void before_instruction(int signal, siginfo_t *info, void *context) {
    (void)signal;
    (void)info;
    atomics += is_atomic((unsigned char *)((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP]);
}

static int atomics_in(void (*workload)(int size), int size) {
    const unsigned long long trap_flag = 0x100;
    atomics = 0;
    __writeeflags(__readeflags() | trap_flag);
    workload(size);
    __writeeflags(__readeflags() & ~trap_flag);
    return atomics;
}

/* The difference between two runs leaves out their start and their end. */
static int atomics_in_ten(void (*workload)(int size)) {
    workload(11);
    return atomics_in(workload, 11) - atomics_in(workload, 1);
}

int main(void) {
    set_up();
    sigaction(SIGTRAP,
              &(struct sigaction){.sa_sigaction = before_instruction, .sa_flags = SA_SIGINFO},
              NULL);
    if (atomics_in_ten(suspend_coroutine) < 10) {
        fail("the steps show no atomic instruction even in suspendCoroutine, which needs one");
    }
    if (atomics_in_ten(raw) != 0) {
        fail("a raw resume makes an atomic read-modify-write");
    }
    tear_down();
    return 0;
}
#else
int main(void) {
    puts("Skipped: this test reads x86-64 instructions.");
    return 0;
}
#endif
