/* What no log shows: the memory, the threads and the processor time that the library takes. */
#include "../src/dispatch/event_loop.h"
#include "support.h"

#include <fcntl.h>
#include <sched.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    MILLION = 1000000
};

/* Field 0 is the pages that are mapped, and field 1 those that are resident. */
static long pages(int field) {
    char text[128];
    FILE *file = fopen("/proc/self/statm", "r");
    REQUIRE(file && fgets(text, sizeof text, file));
    fclose(file);
    char *rest;
    long mapped = strtol(text, &rest, 10);
    return field == 0 ? mapped : strtol(rest, NULL, 10);
}

static kont_result sleeps(script *self, kont_result result) {
    return self->step == 0 ? kont_delay((intptr_t)self->data, self->frame) : finish(self, result);
}

START_TEST(a_burst_of_a_million_coroutines_leaves_under_a_tenth_resident) {
    long before = pages(1);
    kont_job **jobs = calloc(MILLION, sizeof *jobs);
    ck_assert_ptr_nonnull(jobs);
    for (size_t i = 0; i < MILLION; i++) {
        REQUIRE(!launch(kont_dispatchers_unconfined(), KONT_START_DEFAULT, sleeps, (void *)3600000,
                        &jobs[i]));
    }
    long peak = pages(1) - before;
    uint64_t random = 1;
    for (size_t left = MILLION; left > 0; left--) {
        kont_job **job = &jobs[next_random(&random) % left];
        REQUIRE(!kont_job_cancel(*job, NULL));
        kont_release(*job);
        *job = jobs[left - 1];
    }
    free(jobs);
    ck_assert_int_lt(pages(1) - before, peak / 10);
}
END_TEST

static void make_and_free(size_t count, size_t *most_held) {
    void **boxes = calloc(count, sizeof *boxes);
    ck_assert_ptr_nonnull(boxes);
    for (size_t i = 0; i < count; i++) {
        boxes[i] = kont_box_new(40, NULL);
    }
    *most_held = kont__malloc_count;
    for (size_t i = 0; i < count; i++) {
        kont_release(boxes[i]);
    }
    free(boxes);
}

START_TEST(a_thread_keeps_the_blocks_of_a_small_load_and_not_those_of_a_large_one) {
    size_t slabs;
    make_and_free(10240, &slabs);
    ck_assert_uint_eq(slabs, 40);
    ck_assert_uint_eq(kont__malloc_count, 40);
    make_and_free(102400, &slabs);
    ck_assert_uint_eq(slabs, 400);
    ck_assert_uint_le(kont__malloc_count, 1);
    make_and_free(10240, &slabs);
    ck_assert_uint_eq(kont__malloc_count, 40);
}
END_TEST

static void release_held(void *data) {
    kont_release(*(void **)data);
}

/* One box in each 20,000 stays, so that malloc cannot just cut off the end of its heap. */
START_TEST(a_large_heap_is_trimmed_as_it_shrinks) {
    enum {
        COUNT = 1200000
    };
    long before = pages(1);
    void *chain = NULL;
    void *kept = NULL;
    for (size_t i = 0; i < COUNT; i++) {
        void **list = i % 20000 == 0 ? &kept : &chain;
        void *box = kont_box_new(sizeof(void *), release_held);
        *(void **)kont_box_data(box) = *list;
        *list = box;
    }
    long peak = pages(1) - before;
    kont_release(chain);
    ck_assert_int_lt(pages(1) - before, peak / 10);
    kont_release(kept);
}
END_TEST

/* If a call walked the list, this would take hours. */
START_TEST(a_million_suppressed_exceptions_can_be_read_in_any_order) {
    kont_exception *failure = kont_exception_new(KONT_EXCEPTION, NULL, NULL);
    kont_exception *others[] = {kont__illegal_state("a"), kont__illegal_state("b")};
    for (size_t i = 0; i < MILLION; i++) {
        REQUIRE(kont_exception_add_suppressed(failure, others[i % 3 == 0]));
    }
    for (size_t i = 0; i < MILLION; i++) {
        size_t index = i * 7919 % MILLION;
        REQUIRE(kont_exception_suppressed(failure, index) == others[index % 3 == 0]);
    }
    ck_assert_ptr_null(kont_exception_suppressed(failure, MILLION));
    kont_release(failure);
    kont_release(others[0]);
    kont_release(others[1]);
}
END_TEST

static pthread_key_t exit_key;
static sem_t visited, exited;

static void post(void *semaphore) {
    sem_post(semaphore);
}

static kont_result visit(script *self, kont_result result) {
    pthread_setspecific(exit_key, &exited);
    sem_post(&visited);
    return finish(self, result);
}

START_TEST(closed_contexts_give_their_stacks_back) {
    enum {
        CONTEXTS = 100,
        STACK = 8 << 20 /* glibc keeps 40 MiB of them for new threads */
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK);
    pthread_setattr_default_np(&attributes);
    pthread_key_create(&exit_key, post);
    sem_init(&visited, 0, 0);
    sem_init(&exited, 0, 0);
    kont_context *contexts[CONTEXTS];
    for (size_t i = 0; i < CONTEXTS; i++) {
        contexts[i] = kont_single_thread_context_new();
        REQUIRE(!launch(contexts[i], KONT_START_DEFAULT, visit, NULL, NULL));
        sem_wait(&visited);
    }
    long peak = pages(0);
    for (size_t i = 0; i < CONTEXTS; i++) {
        kont_dispatcher_close(contexts[i * 37 % CONTEXTS]);
        kont_release(contexts[i * 37 % CONTEXTS]);
    }
    for (size_t i = 0; i < CONTEXTS; i++) {
        sem_wait(&exited);
    }
    ck_assert_int_gt((peak - pages(0)) * sysconf(_SC_PAGESIZE), CONTEXTS / 2L * STACK);
}
END_TEST

static void write_file(int folder, const char *name, const char *text) {
    int file = openat(folder, name, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    ck_assert_int_eq(write(file, text, strlen(text)), (ssize_t)strlen(text));
    close(file);
}

START_TEST(processors_are_counted_within_the_affinity_and_the_quota) {
    char path[] = "/tmp/kont-cgroups-XXXXXX";
    ck_assert_ptr_nonnull(mkdtemp(path));
    int folder = open(path, O_DIRECTORY);
    cpu_set_t allowed;
    sched_getaffinity(0, sizeof allowed, &allowed);
    unsigned all = (unsigned)CPU_COUNT(&allowed);
    const struct {
        const char *text;
        unsigned count;
    } quotas[] = {{"100000 100000\n", 1},
                  {"50000 100000\n", 1},
                  {"100001 100000\n", all < 2 ? 1 : 2},
                  {"1 100000\n", 1},
                  {"900000000 100000\n", all},
                  {"max 100000\n", all},
                  {"", all}};
    ck_assert_uint_eq(kont__processors(path), all);
    for (size_t i = 0; i < sizeof quotas / sizeof *quotas; i++) {
        write_file(folder, "cpu.max", quotas[i].text);
        ck_assert_uint_eq(kont__processors(path), quotas[i].count);
    }
    mkdirat(folder, "cpu", 0700);
    write_file(folder, "cpu/cpu.cfs_period_us", "100000\n");
    write_file(folder, "cpu/cpu.cfs_quota_us", "100000\n");
    ck_assert_uint_eq(kont__processors(path), 1);
    write_file(folder, "cpu/cpu.cfs_quota_us", "-1\n");
    ck_assert_uint_eq(kont__processors(path), all);
    ck_assert_int_eq(dup(0), folder + 1); /* No file was left open. */

    cpu_set_t one = {0};
    CPU_SET((size_t)sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
    ck_assert_uint_eq(kont__processors(path), 1);
    ck_assert_uint_eq(((kont__event_loop *)kont_dispatchers_default())->wanted_threads, 2);
    ck_assert_uint_eq(((kont__event_loop *)kont__timer_thread())->wanted_threads, 1);

    unlinkat(folder, "cpu/cpu.cfs_period_us", 0);
    unlinkat(folder, "cpu/cpu.cfs_quota_us", 0);
    unlinkat(folder, "cpu", AT_REMOVEDIR);
    unlinkat(folder, "cpu.max", 0);
    ck_assert_int_eq(rmdir(path), 0);
}
END_TEST

static kont_result sleeps_on_default(script *self, kont_result result) {
    if (self->step == 0) {
        REQUIRE(!launch(kont_dispatchers_default(), KONT_START_DEFAULT, sleeps, self->data,
                        (kont_job **)&self->held));
        return kont_job_join(self->held, self->frame);
    }
    return finish(self, result);
}

/* The timer thread waits with a deadline; the pool and runBlocking wait without one. Processor
 * time, unlike real time, does not grow on a busy machine. */
START_TEST(threads_that_wait_take_no_processor_time) {
    enum {
        MILLIS = 200
    };
    ck_assert(!kont_is_failure(run_blocking(sleeps_on_default, (void *)1))); /* starts them */
    clock_t before = clock();
    ck_assert(!kont_is_failure(run_blocking(sleeps_on_default, (void *)MILLIS)));
    ck_assert_int_lt((clock() - before) * 1000 / CLOCKS_PER_SEC, MILLIS / 10);
}
END_TEST

TCase *burst_tests(void) {
    TCase *tests = case_new("burst");
    tcase_set_tags(tests, "long");
    if (KONT__USES_SLABS) {
        tcase_add_test(tests, a_burst_of_a_million_coroutines_leaves_under_a_tenth_resident);
    }
    return tests;
}

TCase *resource_tests(void) {
    TCase *tests = case_new("resources");
    if (KONT__USES_SLABS) { /* A sanitizer holds on to memory and to stacks. */
        tcase_add_test(tests, a_large_heap_is_trimmed_as_it_shrinks);
        tcase_add_test(tests,
                       a_thread_keeps_the_blocks_of_a_small_load_and_not_those_of_a_large_one);
        tcase_add_test(tests, closed_contexts_give_their_stacks_back);
    }
    tcase_add_test(tests, a_million_suppressed_exceptions_can_be_read_in_any_order);
    tcase_add_test(tests, processors_are_counted_within_the_affinity_and_the_quota);
    tcase_add_test(tests, threads_that_wait_take_no_processor_time);
    return tests;
}
