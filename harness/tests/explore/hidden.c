/* Claims whose steps are hidden from ThreadSanitizer, or excused to it. */
#include "claim.h"

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <ucontext.h>

#ifdef __clang__ /* It warns that a wide atomic is a call. */
#pragma clang diagnostic ignored "-Watomic-alignment"
#endif

#define DECLARE(type, name, symbol, ...) type name(__VA_ARGS__) __asm__(#symbol)
DECLARE(void, before_lock, __tsan_mutex_pre_lock, void *mutex, unsigned flags);
DECLARE(void, after_lock, __tsan_mutex_post_lock, void *mutex, unsigned flags, int recursion);
DECLARE(void, before_divert, __tsan_mutex_pre_divert, void *mutex, unsigned flags);
DECLARE(void, after_divert, __tsan_mutex_post_divert, void *mutex, unsigned flags);
DECLARE(void, acquire, __tsan_acquire, void *address);
DECLARE(void, release, __tsan_release, void *address);
DECLARE(void *, current_fiber, __tsan_get_current_fiber, void);
DECLARE(void *, create_fiber, __tsan_create_fiber, unsigned flags);
DECLARE(void, destroy_fiber, __tsan_destroy_fiber, void *fiber);
DECLARE(void, switch_to_fiber, __tsan_switch_to_fiber, void *fiber, unsigned flags);
DECLARE(void, ignore_writes, AnnotateIgnoreWritesBegin, const char *file, int line);
DECLARE(void, heed_writes, AnnotateIgnoreWritesEnd, const char *file, int line);
DECLARE(void, benign, AnnotateBenignRaceSized, const char *, int, void *, size_t, const char *);
DECLARE(uint64_t, library_exchange, __atomic_exchange_8, void *address, uint64_t value, int order);
DECLARE(void *, lock_weak_pointer, _ZNSt3__119__shared_weak_count4lockEv, void *count);

typedef struct wide {
    long words[5];
} wide;

static bool taken;
static int flag;
static wide record;
static uint64_t word;
static struct {
    void *methods;
    atomic_long other_owners;
} count;

void begin_round(void) {
    taken = false;
    flag = 0;
    word = 0;
    record = (wide){0};
    count.other_owners = 0;
}

static bool take(void) {
    if (taken)
        return false;
    taken = true; /* the excused write */
    return true;
}

static bool annotated(void) {
    benign(__FILE__, __LINE__, &taken, sizeof taken, "it is not");
    ignore_writes(__FILE__, __LINE__);
    before_lock(&flag, 0);
    before_divert(&flag, 0);
    acquire(&flag);
    bool won = take();
    release(&flag);
    after_divert(&flag, 0);
    after_lock(&flag, 0, 0);
    heed_writes(__FILE__, __LINE__);
    return won;
}

__attribute__((no_sanitize("thread"))) static bool exempt_plain(void) {
    if (taken)
        return false;
    taken = true; /* the exempt write */
    return true;
}

__attribute__((__no_sanitize_thread__)) static bool exempt_atomic(void) {
    if (__atomic_load_n(&flag, __ATOMIC_ACQUIRE))
        return false;
    __atomic_store_n(&flag, 1, __ATOMIC_RELEASE); /* the exempt store */
    return true;
}

static bool copies(void) {
    wide seen;
    memcpy(&seen, &record, sizeof seen);
    memset(&record, 1, sizeof record); /* the late fill */
    return !seen.words[0];
}

static bool wide_swap(void) {
    wide expected = {0}, wanted = {{1, 2, 3, 4, 5}}, now;
    bool won = __atomic_compare_exchange(&record, &expected, &wanted, false, __ATOMIC_SEQ_CST,
                                         __ATOMIC_SEQ_CST);
    __atomic_exchange(&record, &wanted, &now, __ATOMIC_SEQ_CST);
    if (now.words[4] != 5 || expected.words[4] != (won ? 0 : 5))
        abort();
    return won;
}

static bool wide_check_then_set(void) {
    wide seen, wanted = {{1}};
    __atomic_load(&record, &seen, __ATOMIC_SEQ_CST);
    __atomic_store(&record, &wanted, __ATOMIC_SEQ_CST); /* the wide store */
    return !seen.words[0];
}

static bool library_check_then_set(void) {
    if (__atomic_load_n(&word, __ATOMIC_SEQ_CST))
        return false;
    library_exchange(&word, 1, __ATOMIC_SEQ_CST); /* the library's exchange */
    return true;
}

static bool weak_pointer(void) {
    return count.other_owners == 0 && lock_weak_pointer(&count); /* the late lock */
}

static _Thread_local struct {
    ucontext_t home;
    void *home_fiber;
    bool won;
} away;

/* It never returns, so its call would stay on the thread's stack of calls. */
static void claim_and_leave(void) {
    away.won = !__atomic_exchange_n(&flag, 1, __ATOMIC_SEQ_CST);
    switch_to_fiber(away.home_fiber, 0);
    setcontext(&away.home);
}

static bool on_a_fiber(void) {
    static _Thread_local max_align_t stack[1 << 12];
    ucontext_t context;
    getcontext(&context);
    context.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    makecontext(&context, claim_and_leave, 0);
    away.home_fiber = current_fiber();
    void *fiber = create_fiber(0);
    switch_to_fiber(fiber, 0);
    swapcontext(&away.home, &context);
    destroy_fiber(fiber);
    return away.won;
}

// clang-format off
WAYS(
    WAY(annotated) WAY(exempt_plain) WAY(exempt_atomic) WAY(copies)
    WAY(wide_swap) WAY(wide_check_then_set) WAY(library_check_then_set) WAY(weak_pointer)
    WAY(on_a_fiber)
)
// clang-format on
