/* Tours of the dispatchers, the context elements and the waits for several jobs. */
#include "tours.h"

#include <string.h>

static kont_context *dispatcher;
static kont_context *view;
static kont_context *element;
static kont_job *jobs[2];

KONT_ROUTINE(yields_often, .locals = sizeof(int)) {
    int *turns = kont_call_locals(call);
    KONT_BEGIN;
    while (++*turns < 20) { /* more than a limited view runs in one turn */
        KONT_AWAIT(kont_yield(call->frame));
    }
    KONT_RETURN(kont_success(kont_int(*turns)));
}

KONT_ROUTINE(sleeps_briefly, .arity = 0) {
    return kont_delay(1, call->frame);
}

KONT_ROUTINE(sleeps_within_a_limit, .arity = 0) {
    return kont_with_timeout(3600000, function_of(&sleeps_briefly), call->frame);
}

static kont_exception *limit(kont_context *base) {
    keep((void *)&view);
    return kont_limited_parallelism(base, 1, &view);
}

KONT_ROUTINE(limited_view, .arity = 0) {
    KONT_BEGIN;
    DO(limit(kont_context_get(kont_call_context(call), kont_interceptor_key())));
    KONT_AWAIT(kont_with_context(view, function_of(&yields_often), call->frame));
    note(kont_as_int(kont_result_value(result)));
    KONT_RETURN(kont_with_context(view, function_of(&sleeps_within_a_limit), call->frame));
}

KONT_ROUTINE(on_io, .arity = 0) {
    KONT_BEGIN;
    KONT_AWAIT(kont_with_context(kont_dispatchers_io(), function_of(&sleeps_briefly), call->frame));
    DO(limit(kont_dispatchers_io()));
    KONT_AWAIT(kont_with_context(view, function_of(&yields_often), call->frame));
    note(kont_as_int(kont_result_value(result)));
    KONT_END;
}

static void close_pool(void) {
    if (dispatcher) {
        kont_dispatcher_close(dispatcher);
    }
}

KONT_ROUTINE(on_a_pool, .arity = 0) {
    KONT_BEGIN;
    at_end(close_pool);
    keep((void *)&dispatcher);
    DO(kont_fixed_thread_pool_new(2, &dispatcher));
    KONT_AWAIT(kont_with_context(dispatcher, function_of(&yields_often), call->frame));
    note(kont_as_int(kont_result_value(result)));
    KONT_END;
}

static void clear_interrupt(void) {
    kont_thread_interrupted();
}

KONT_ROUTINE(never_ends, .arity = 0) {
    return kont_await_cancellation(call->frame);
}

KONT_ROUTINE(interrupted, .arity = 0) {
    KONT_BEGIN;
    at_end(clear_interrupt);
    DO(kont_thread_interrupt(kont_current_thread()));
    KONT_TRY(kont_run_blocking(kont_empty_context(), function_of(&never_ends)));
    KONT_RETURN(note_failure(result));
}

static kont_exception *start_two(kont_call *call, const kont_routine *routine) {
    kont_exception *thrown = NULL;
    for (size_t i = 0; i < 2 && !thrown; i++) {
        keep((void *)&jobs[i]);
        thrown =
            kont_async(kont_call_context(call), KONT_START_DEFAULT, function_of(routine), &jobs[i]);
    }
    return thrown;
}

KONT_ROUTINE(awaiting_all, .arity = 0) {
    KONT_BEGIN;
    DO(start_two(call, &yields_often));
    KONT_AWAIT(kont_await_all(jobs, 2, call->frame));
    kont_hold(&call->held[0], kont_value_retain(kont_result_value(result)));
    for (int i = 0; i < 2; i++) {
        note(kont_as_int(kont_result_value(kont_iterator_next(kont_as_object(call->held[0])))));
    }
    KONT_TRY(kont_iterator_next(kont_as_object(call->held[0])));
    KONT_RETURN(note_failure(result));
}

KONT_ROUTINE(joining_all, .arity = 0) {
    KONT_BEGIN;
    DO(start_two(call, &never_ends));
    KONT_AWAIT(kont_yield(call->frame));
    DO(kont_job_cancel_children(kont_context_job(kont_call_context(call)), NULL));
    KONT_AWAIT(kont_join_all(jobs, 2, call->frame));
    note(kont_job_is_completed(jobs[0]) + kont_job_is_completed(jobs[1]));
    KONT_END;
}

static int updates;

static kont_value update(kont_context *self, kont_context *context) {
    (void)self;
    (void)context;
    return kont_int(updates++);
}

static void restore(kont_context *self, kont_context *context, kont_value state) {
    (void)self;
    (void)context;
    REQUIRE(kont_as_int(state) == --updates);
}

static void require_all_restored(void) {
    REQUIRE(updates == 0);
}

KONT_ROUTINE(notes_updates, .arity = 0) {
    KONT_BEGIN;
    note(updates);
    KONT_AWAIT(kont_yield(call->frame));
    note(updates);
    KONT_END;
}

KONT_ROUTINE(thread_element, .arity = 0) {
    static const kont_thread_element_class type = {update, restore};
    KONT_BEGIN;
    at_end(require_all_restored);
    MAKE(element, kont_thread_element_new(&type, kont_int(1), kont_null()));
    KONT_AWAIT(kont_with_context(element, function_of(&notes_updates), call->frame));
    note(updates);
    KONT_END;
}

static bool is_called(kont_value name, kont_context *candidate) {
    return strcmp(kont_coroutine_name(candidate), kont_as_pointer(name)) == 0;
}

KONT_ROUTINE(measures_its_name, .arity = 0) {
    return kont_success(kont_int((intptr_t)strlen(kont_coroutine_name(kont_call_context(call)))));
}

KONT_ROUTINE(name_and_subkey, .arity = 0) {
    static void *key;
    static void *equatable;
    KONT_BEGIN;
    MAKE(element, kont_coroutine_name_new("tour"));
    MAKE(key, kont_subkey_new(kont_coroutine_name_key(), is_called, kont_pointer("tour")));
    note(kont_context_get(element, kont_object(key)) == element);
    note(kont_same(kont_element_key(element), kont_coroutine_name_key()));
    MAKE(equatable, kont_equatable_new(kont_equals, kont_null()));
    keep((void *)&jobs[0]);
    DO(kont_async(element, KONT_START_DEFAULT, function_of(&measures_its_name), &jobs[0]));
    KONT_AWAIT(kont_deferred_await(jobs[0], call->frame));
    note(kont_as_int(kont_result_value(result)));
    KONT_END;
}

const tour dispatch_tours[] = {{&limited_view, "20"},
                               {&on_io, "20"},
                               {&on_a_pool, "20"},
                               {&interrupted, "-16"},
                               {&awaiting_all, "20 20 -4"},
                               {&joining_all, "2"},
                               {&thread_element, "1 1 0"},
                               {&name_and_subkey, "1 1 4"},
                               {0}};
