/* The parts of the lowest layers that the rest uses only at rare moments, or only under a tool. */
#include "../src/objects/census.h"
#include "../src/objects/cycles.h"
#include "../src/objects/object.h"
#include "../src/platform/checker.h"
#include "../src/platform/condition.h"
#include "support.h"

#include <dlfcn.h>
#include <gnu/libc-version.h>
#include <kont/debug.h>
#include <malloc.h>
#include <stdlib.h>

START_TEST(a_waiter_that_polls_can_see_each_kind_of_signal) {
    kont__mutex mutex = KONT__MUTEX_INITIALIZER;
    kont__condition condition = {0};
    kont__condition_init(&condition);
    kont__mutex_lock(&mutex);
    unsigned seen = condition.signals;
    kont__condition_signal(&condition);
    ck_assert_uint_ne(condition.signals, seen);
    seen = condition.signals;
    kont__condition_broadcast(&condition);
    ck_assert_uint_ne(condition.signals, seen);
    seen = condition.signals;
    kont__condition_unlock_and_signal(&condition, &mutex);
    ck_assert_uint_ne(condition.signals, seen);
    kont__condition_destroy(&condition);
}
END_TEST

START_TEST(valgrind_is_known_by_what_it_preloads) {
    ck_assert(!KONT__USES_SLABS || !kont__has_memory_checker());
    setenv("LD_PRELOAD", "vgpreload_core.so:vgpreload_memcheck.so", 1);
    ck_assert(kont__has_memory_checker());
}
END_TEST

START_TEST(an_address_in_a_shared_library_is_shown_as_an_offset_in_its_file) {
    const char *in_libc = gnu_get_libc_version();
    Dl_info library;
    REQUIRE(dladdr(in_libc, &library));
    uintptr_t address = (uintptr_t)in_libc;
    ck_assert_str_eq(kont__file_of_code(&address), library.dli_fname);
    ck_assert_ptr_eq((char *)library.dli_fbase + address, in_libc);
}
END_TEST

/* Gives how much more malloc has in use after so many megabytes have come and gone. */
static long kept_of(int megabytes) {
    size_t before = mallinfo2().uordblks;
    for (int i = 0; i < 16 * megabytes; i++) {
        kont_release(kont_box_new(1 << 16, NULL));
    }
    return (long)(mallinfo2().uordblks - before) >> 20;
}

START_TEST(the_census_keeps_16_megabytes_from_malloc_unless_a_checker_does_that) {
    if (_i) {
        setenv("LD_PRELOAD", "vgpreload_memcheck.so", 1);
    }
    kont_debug_enable();
    long kept = kept_of(24);
    ck_assert(_i ? kept == 0 : kept == 15 || kept == 16);
}
END_TEST

START_TEST(a_size_is_rounded_up_to_whole_words) {
    for (size_t size = 1; size <= 3 * (size_t)KONT__WORD; size++) {
        size_t room = kont__words(size) * KONT__WORD;
        REQUIRE(room >= size && room < size + KONT__WORD);
    }
}
END_TEST

START_TEST(a_release_that_the_end_of_its_ring_overtakes_is_an_ordinary_one) {
    kont_exception *former = kont_exception_new(KONT_EXCEPTION, NULL, NULL);
    kont_exception *a = kont_exception_new(KONT_EXCEPTION, NULL, NULL);
    kont_exception *b = kont_exception_new(KONT_EXCEPTION, NULL, NULL);
    REQUIRE(kont_exception_add_suppressed(a, b) && kont_exception_add_suppressed(b, a));
    REQUIRE(kont_exception_add_suppressed(former, a));
    kont_release(a);
    kont_release(b);
    kont__release_member((kont__object *)former); /* Its destructor needs the lock of the rings. */
}
END_TEST

static void *release_and_end(void *object) {
    kont_release(object);
    return NULL;
}

START_TEST(a_thread_that_only_frees_keeps_no_block) {
    void *box = kont_box_new(0, NULL);
    kont__flush_spare_blocks();
    pthread_t thread;
    REQUIRE(pthread_create(&thread, NULL, release_and_end, box) == 0);
    pthread_join(thread, NULL);
    ck_assert_uint_eq(kont__malloc_count, 0);
}
END_TEST

static pthread_key_t late_key;

static void release_late(void *object) {
    kont_release(object);
}

static void *leave_a_box_to_the_exit(void *unused) {
    void *box = kont_box_new(0, NULL); /* So the library's key is the older, and its turn first. */
    pthread_key_create(&late_key, release_late);
    pthread_setspecific(late_key, box);
    return unused;
}

START_TEST(a_block_may_be_freed_after_its_thread_has_given_back_its_spares) {
    pthread_t thread;
    REQUIRE(pthread_create(&thread, NULL, leave_a_box_to_the_exit, NULL) == 0);
    pthread_join(thread, NULL);
    ck_assert_uint_eq(kont__malloc_count, 0);
}
END_TEST

TCase *platform_tests(void) {
    TCase *tests = case_new("platform");
    tcase_add_test(tests, a_waiter_that_polls_can_see_each_kind_of_signal);
    tcase_add_test(tests, valgrind_is_known_by_what_it_preloads);
    tcase_add_test(tests, an_address_in_a_shared_library_is_shown_as_an_offset_in_its_file);
    if (KONT__USES_SLABS) { /* A sanitizer has a malloc of its own. */
        tcase_add_loop_test(
            tests, the_census_keeps_16_megabytes_from_malloc_unless_a_checker_does_that, 0, 2);
    }
    tcase_add_test(tests, a_size_is_rounded_up_to_whole_words);
    tcase_add_test(tests, a_release_that_the_end_of_its_ring_overtakes_is_an_ordinary_one);
    tcase_add_test(tests, a_thread_that_only_frees_keeps_no_block);
    tcase_add_test(tests, a_block_may_be_freed_after_its_thread_has_given_back_its_spares);
    return tests;
}
