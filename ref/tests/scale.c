/* 100,000 of everything, on a stack of 256 KiB. How the time grows is for the benchmarks. */
#include "support.h"

enum {
    MANY = 100000
};

static size_t ended;
static size_t waiting;

static kont_exception *count_in_order(kont_value position, kont_exception *cause) {
    (void)cause;
    REQUIRE((size_t)kont_as_int(position) == ended++);
    return NULL;
}

static kont_job *jobs[MANY + 1];

/* A root, jobs[0], and MANY jobs in a row under it or in a chain. Each must end in its turn: a row
 * from the left, a chain from the bottom, and the root last. */
static void plant(bool chain) {
    for (intptr_t i = 0; i <= MANY; i++) {
        kont_job *parent = i == 0 ? NULL : jobs[chain ? i - 1 : 0];
        REQUIRE(!kont_job_new(parent, &jobs[i]));
        intptr_t turn = chain || i == 0 ? MANY - i : i - 1;
        kont_disposable *handle;
        REQUIRE(!kont_job_invoke_on_completion(
            jobs[i], (kont_handler){count_in_order, kont_int(turn)}, &handle));
        kont_release(handle);
    }
}

static void fell(bool cancelled) {
    REQUIRE(ended == MANY + 1);
    for (size_t i = 0; i <= MANY; i++) {
        REQUIRE(kont_job_is_completed(jobs[i]) && kont_job_is_cancelled(jobs[i]) == cancelled);
        kont_release(jobs[i]);
    }
}

static void cancel_tree(bool chain) {
    plant(chain);
    REQUIRE(!kont_job_cancel(jobs[0], NULL));
    fell(true);
}

static void complete_tree(bool chain) {
    plant(chain);
    for (size_t i = 0; i <= MANY; i++) {
        bool accepted;
        REQUIRE(!kont_job_is_completed(jobs[0]));
        REQUIRE(!kont_job_complete(jobs[i], kont_success(kont_unit()), &accepted) && accepted);
    }
    fell(false);
}

static kont_result failure(void) {
    return kont_failure(kont_exception_new(KONT_EXCEPTION, "failure", NULL));
}

static void fail_at_the_bottom(bool chain) {
    plant(chain);
    bool accepted;
    REQUIRE(!kont_job_complete(jobs[MANY], failure(), &accepted) && accepted);
    fell(true);
}

static kont_result sleeper(script *self, kont_result result) {
    if (self->step == 0) {
        return kont_delay(1 + (intptr_t)waiting++ % 20, self->frame);
    }
    REQUIRE(waiting == MANY);
    ended++;
    return finish(self, result);
}

static kont_result launch_sleepers(script *self, kont_result result) {
    for (size_t i = 0; i < MANY; i++) {
        REQUIRE(!launch(self->context, KONT_START_UNDISPATCHED, sleeper, NULL, NULL));
    }
    return finish(self, result);
}

static void delay_all_at_once(bool unused) {
    (void)unused;
    REQUIRE(!kont_is_failure(run_blocking(launch_sleepers, NULL)));
    REQUIRE(ended == MANY);
}

/* Once all have started, the last one fails. Each of the others then fails too, as it cleans up. */
static kont_result member(script *self, kont_result result) {
    if (self->step > 0) {
        REQUIRE(kont_exception_is_cancellation(kont_result_exception(result)));
        kont_result_release(result);
        ended++;
        return finish(self, failure());
    }
    if (++waiting == MANY) {
        return finish(self, failure());
    }
    if (self->data) {
        REQUIRE(!launch(self->context, KONT_START_DEFAULT, member, self->data, NULL));
    }
    self->catches = true;
    return kont_delay(3600000, self->frame);
}

static kont_result launch_members(script *self, kont_result result) {
    for (size_t i = 0; i < (self->data ? 1 : MANY); i++) {
        REQUIRE(!launch(self->context, KONT_START_DEFAULT, member, self->data, NULL));
    }
    return finish(self, result);
}

static void fail_coroutines(bool chain) {
    kont_result result = run_blocking(launch_members, chain ? &ended : NULL);
    kont_exception *thrown = kont_result_exception(result);
    REQUIRE(thrown && ended == MANY - 1);
    REQUIRE(kont_exception_suppressed(thrown, MANY - 2));
    REQUIRE(!kont_exception_suppressed(thrown, MANY - 1));
    kont_release(thrown);
}

static kont_result nest(script *self, kont_result result) {
    switch (self->step) {
    case 0:
        return kont_yield(self->frame); /* so that going in takes no stack either */
    case 1:
        return ++waiting < MANY ? scope(self, nest, NULL) : kont_success(kont_int(0));
    default:
        return finish(self, kont_success(kont_int(kont_as_int(kont_result_value(result)) + 1)));
    }
}

static void return_through_scopes(bool unused) {
    (void)unused;
    REQUIRE(kont_same(kont_result_value(run_blocking(nest, NULL)), kont_int(MANY)));
}

static void free_causes(bool unused) {
    (void)unused;
    kont_exception *chain = NULL;
    for (size_t i = 0; i < MANY; i++) {
        kont_exception *cause = chain;
        chain = kont_exception_new(KONT_EXCEPTION, NULL, cause);
        kont_release(cause);
    }
    kont_release(chain); /* The fixture sees that all of it went. */
}

typedef struct workload {
    void (*run)(bool chain);
    bool chain;
} workload;

static workload workloads[] = {
    {cancel_tree, false},     {cancel_tree, true},        {complete_tree, false},
    {complete_tree, true},    {fail_at_the_bottom, true}, {delay_all_at_once, false},
    {fail_coroutines, false}, {fail_coroutines, true},    {return_through_scopes, true},
    {free_causes, true},
};

static void run_workload(int index) {
    ended = waiting = 0;
    workloads[index].run(workloads[index].chain);
}

START_TEST(fits_a_small_stack) {
    on_small_stack(run_workload, _i);
}
END_TEST

TCase *scale_tests(void) {
    TCase *tests = case_new("scale");
    tcase_add_loop_test(tests, fits_a_small_stack, 0, sizeof workloads / sizeof *workloads);
    return tests;
}
