/* Fails each allocation of a tour in turn. It must then report that, or else do all its work;
 * either way it must end, and leave nothing. */
#include "tours.h"
#include "../src/objects/object.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_KEPT = 32
};

static struct {
    void **places[MOST_KEPT];
    void *functions[MOST_KEPT];
    atomic_size_t place_count;
    atomic_size_t function_count;
    void (*clean_up)(void);
    char notes[256];
    atomic_bool has_reported;
} run;

static atomic_long countdown;
static bool stays_out;
static _Thread_local bool is_spared;

static bool allocation_fails(void) {
    if (is_spared) {
        return false;
    }
    long before = countdown--;
    return stays_out ? before <= 0 : before == 0;
}

void spare_allocations(void) {
    is_spared = true;
}

void fail_allocations(void) {
    is_spared = false;
}

void **keep(void *place) {
    size_t index = run.place_count++;
    REQUIRE(index < MOST_KEPT);
    return run.places[index] = (void **)place;
}

void at_end(void (*clean_up)(void)) {
    run.clean_up = clean_up;
}

void note(intptr_t number) {
    size_t length = strlen(run.notes);
    snprintf(run.notes + length, sizeof run.notes - length, "%s%ld", length ? " " : "",
             (long)number);
}

static kont_function *kept_function(kont_function *function) {
    fail_allocations();
    size_t index = run.function_count++;
    REQUIRE(function && index < MOST_KEPT);
    return run.functions[index] = function;
}

kont_function *function_of(const kont_routine *routine) {
    spare_allocations();
    return kept_function(kont_routine_new(routine, kont_null()));
}

static kont_result note_argument(kont_value data, const kont_value *args,
                                 kont_continuation *caller) {
    (void)data;
    (void)caller;
    note(kont_as_int(args[0]));
    return kont_success(kont_unit());
}

kont_function *noting(void) {
    static const kont_function_class type = {1, note_argument, NULL};
    spare_allocations();
    return kept_function(kont_function_new(&type, kont_null()));
}

kont_exception *spawn(kont_call *call, const kont_routine *routine, kont_job **job) {
    kont_job *made;
    kont_exception *thrown =
        kont_launch(kont_call_context(call), KONT_START_UNDISPATCHED, function_of(routine), &made);
    if (job) {
        *keep((void *)job) = made;
    } else {
        kont_release(made);
    }
    return thrown;
}

bool lacks_memory(const kont_exception *exception) {
    if (!exception || exception == kont_out_of_memory()) {
        return exception;
    }
    return lacks_memory(kont_exception_cause(exception)) ||
           lacks_memory(kont_exception_suppressed(exception, 0));
}

kont_result note_failure(kont_result result) {
    kont_exception *thrown = kont_result_exception(result);
    if (lacks_memory(thrown)) {
        return kont_result_retain(result);
    }
    note(thrown ? -(intptr_t)kont_exception_kind_of(thrown) : 0);
    return kont_success(kont_unit());
}

static void report(kont_exception *exception) {
    if (!lacks_memory(exception)) {
        give_up(__FILE__, __LINE__, kont_exception_message(exception));
    }
    run.has_reported = true;
}

static void run_once(const tour *self) {
    memset(&run, 0, sizeof run);
    kont_result result = kont_run_blocking(kont_empty_context(), function_of(self->routine));
    spare_allocations();
    if (kont_is_failure(result)) {
        kont_exception *thrown = kont_result_exception(result);
        run.has_reported = run.has_reported || lacks_memory(thrown);
        snprintf(run.notes, sizeof run.notes, "threw %s", kont_exception_message(thrown));
    }
    kont_result_release(result);
    if (run.clean_up) {
        run.clean_up();
    }
    for (size_t i = 0; i < MOST_KEPT; i++) {
        kont_release(run.functions[i]);
        if (run.places[i]) {
            kont_release(*run.places[i]);
            *run.places[i] = NULL;
        }
    }
    kont_shutdown();
}

static const tour *tour_at(int index) {
    const tour *const lists[] = {channel_tours, dispatch_tours, flow_tours, lifetime_tours};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) {
        for (const tour *each = lists[i]; each->routine; each++) {
            if (index-- == 0) {
                return each;
            }
        }
    }
    return NULL;
}

START_TEST(each_allocation_of_a_tour_may_fail) {
    const tour *self = tour_at(_i / 2);
    stays_out = _i % 2; /* Either that one fails, or all from there on. */
    kont_set_uncaught_exception_handler(report);
    kont__allocation_fails = allocation_fails;
    long nth = 0;
    do {
        countdown = nth;
        run_once(self);
        bool is_right = run.has_reported ? countdown < 0 : strcmp(run.notes, self->notes) == 0;
        if (!is_right || kont__malloc_count != 0) {
            ck_abort_msg("%s, allocation %ld: %zu left, noted \"%s\"", self->routine->name, nth,
                         (size_t)kont__malloc_count, run.notes);
        }
        nth++;
    } while (countdown < 0);
    kont__allocation_fails = NULL;
    ck_assert_int_gt(nth, 8);
}
END_TEST

TCase *tour_tests(void) {
    int count = 0;
    while (tour_at(count)) {
        count++;
    }
    TCase *tests = case_new("tours");
    tcase_add_loop_test(tests, each_allocation_of_a_tour_may_fail, 0, 2 * count);
    return tests;
}
