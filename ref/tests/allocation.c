/* Fails each allocation in turn. A program must then report that, or else do all its work; either
 * way it must end, and leave nothing. */
#include "../src/objects/object.h"
#include "examples.h"
#include "support.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const struct {
    int (*run)(void);
    const char *output;
} programs[] = {
    {generator_main, "0\n1\n1\n2\n3\n5\n8\n13\n"},
    {delay_main, "Before\nAfter\n"},
    {cancel_main, "A child cleans up\nA child cleans up\nA child cleans up\nAll are done\n"},
    {tour_main, "planned\n"},
};

static atomic_long countdown;
static bool stays_out;

static bool allocation_fails(void) {
    long before = countdown--;
    return stays_out ? before <= 0 : before == 0;
}

/* Runs a program, and reads what it wrote to stdout and stderr. */
static int capture(int (*run)(void), char *text, size_t capacity) {
    FILE *file = tmpfile();
    ck_assert_ptr_nonnull(file);
    int out = dup(STDOUT_FILENO);
    int err = dup(STDERR_FILENO);
    fflush(stdout);
    dup2(fileno(file), STDOUT_FILENO);
    dup2(fileno(file), STDERR_FILENO);
    int status = run();
    kont_shutdown();
    fflush(stdout);
    dup2(out, STDOUT_FILENO);
    dup2(err, STDERR_FILENO);
    close(out);
    close(err);
    rewind(file);
    text[fread(text, 1, capacity - 1, file)] = '\0';
    fclose(file);
    return status;
}

START_TEST(each_allocation_may_fail) {
    stays_out = _i % 2; /* Either that one fails, or all from there on. */
    kont__allocation_fails = allocation_fails;
    int errors = 0;
    for (long nth = 0; nth == 0 || countdown < 0; nth++) {
        char text[1024];
        countdown = nth;
        int status = capture(programs[_i / 2].run, text, sizeof text);
        if (status == 0) {
            ck_assert_msg(!strcmp(text, programs[_i / 2].output), "allocation %ld: %s", nth, text);
        } else {
            ck_assert_msg(countdown < 0 && strstr(text, "Out of memory\n"), "allocation %ld: %s",
                          nth, text);
        }
        ck_assert_msg(kont__malloc_count == 0, "allocation %ld leaks: %s", nth, text);
        errors += status;
    }
    kont__allocation_fails = NULL;
    ck_assert_int_ge(errors, 4);
}
END_TEST

static kont_result suspend_raw(script *self, kont_result result) {
    (void)result;
    *(kont_continuation **)self->data = self->frame;
    return kont_suspended();
}

static kont_exception *never_resumed(kont_value data, kont_result result) {
    (void)data;
    (void)result;
    ck_abort_msg("the coroutine ended");
}

START_TEST(a_raw_resume_allocates_nothing) {
    kont_continuation *frame = NULL;
    kont_function *block = block_new(suspend_raw, &frame);
    ck_assert_ptr_null(kont_start_coroutine(
        block, (kont_value[]){kont_null()},
        kont_continuation_new(kont_empty_context(), never_resumed, kont_null())));
    countdown = 1000;
    kont__allocation_fails = allocation_fails;
    for (int i = 0; i < 10; i++) {
        kont_continuation *suspended = frame;
        frame = NULL;
        ck_assert_ptr_null(kont_resume_with(suspended, kont_success(kont_int(i))));
        ck_assert_ptr_eq(frame, suspended);
    }
    kont__allocation_fails = NULL;
    ck_assert_int_eq(countdown, 1000);
    kont_release(frame);
    kont_release(block);
}
END_TEST

static kont_context *view;
static int refusals;
static int runs;

static kont_result count_run(script *self, kont_result result) {
    runs++;
    return finish(self, result);
}

/* While it is asked for the first worker, the view gets another task, as from another thread. */
static kont_exception *refuse_workers(kont_context *self, kont_context *context, kont_task *task) {
    static bool has_been_asked;
    (void)self;
    (void)context;
    if (!has_been_asked) {
        has_been_asked = true;
        REQUIRE(!launch(view, KONT_START_DEFAULT, count_run, NULL, NULL));
    }
    return refusals-- > 0 ? kont_out_of_memory() : kont_task_run(task);
}

static void ignore(kont_exception *exception) {
    (void)exception;
}

START_TEST(a_task_left_for_a_worker_that_cannot_start_still_runs) {
    static const kont_dispatcher_class type = {.dispatch = refuse_workers};
    kont_set_uncaught_exception_handler(ignore);
    refusals = _i;
    kont_context *base = kont_dispatcher_new(&type, kont_null());
    REQUIRE(!kont_limited_parallelism(base, 1, &view));
    ck_assert_ptr_eq(launch(view, KONT_START_DEFAULT, count_run, NULL, NULL), kont_out_of_memory());
    ck_assert_int_eq(runs, 1);
    ck_assert_ptr_null(launch(view, KONT_START_DEFAULT, count_run, NULL, NULL));
    ck_assert_int_eq(runs, 2);
    kont_release(view);
    kont_release(base);
}
END_TEST

TCase *allocation_tests(void) {
    TCase *tests = case_new("allocation");
    tcase_add_loop_test(tests, each_allocation_may_fail, 0, 2 * sizeof programs / sizeof *programs);
    tcase_add_loop_test(tests, a_task_left_for_a_worker_that_cannot_start_still_runs, 1, 3);
    tcase_add_test(tests, a_raw_resume_allocates_nothing);
    return tests;
}
