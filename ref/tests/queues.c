/* Long queues and long flows, on a small stack. No time is asserted: to walk a queue of MOST
 * waiters for each of them takes 20 billion steps, and so meets the limit for a hang. */
#include "../src/objects/object.h"
#include "support.h"

#include <kont/debug.h>
#include <kont/routine.h>

enum {
    MOST = 300000
};

typedef struct load {
    size_t all_cancelled, half_cancelled; /* waiters */
    int values;
} load;

static load size = {5000, 5000, 50000};

static void make_it_long(void) {
    size = (load){MOST, MOST / 3, 10000000};
}

static kont_channel *channel;
static kont_mutex *mutex;
static kont_semaphore *semaphore;
static kont_flow *shared;
static kont_job *waiters[MOST];
static size_t undelivered;

KONT_ROUTINE(sends, .arity = 0) {
    return kont_channel_send(channel, kont_unit(), call->frame);
}

KONT_ROUTINE(receives, .arity = 0) {
    return kont_channel_receive(channel, call->frame);
}

KONT_ROUTINE(selects, .arity = 0) {
    return kont_select(&(kont_clause){.kind = KONT_ON_RECEIVE, .source = channel}, 1, NULL,
                       call->frame);
}

KONT_ROUTINE(locks, .arity = 0) {
    KONT_BEGIN;
    KONT_AWAIT(kont_mutex_lock(mutex, kont_null(), call->frame));
    KONT_RETURN(kont_unit_or(kont_mutex_unlock(mutex, kont_null())));
}

KONT_ROUTINE(acquires, .arity = 0) {
    KONT_BEGIN;
    KONT_AWAIT(kont_semaphore_acquire(semaphore, call->frame));
    KONT_RETURN(kont_unit_or(kont_semaphore_release(semaphore)));
}

KONT_ROUTINE(subscribes, .arity = 0) {
    return kont_flow_first(shared, NULL, call->frame);
}

KONT_ROUTINE(emits, .arity = 0) {
    return kont_shared_flow_emit(shared, kont_unit(), call->frame);
}

KONT_ROUTINE(stalls, .arity = 1) {
    return kont_await_cancellation(call->frame);
}

static kont_job *start(const kont_routine *routine, kont_value data) {
    kont_function *block = kont_routine_new(routine, data);
    kont_job *job;
    REQUIRE(!kont_launch(kont_dispatchers_unconfined(), KONT_START_DEFAULT, block, &job));
    kont_release(block);
    return job;
}

/* Takes one value, and so holds up every emitter after that. */
KONT_ROUTINE(subscribes_and_stalls, .arity = 0) {
    call->held[0] = kont_object(kont_routine_new(&stalls, kont_null()));
    return kont_flow_collect(shared, kont_as_object(call->held[0]), call->frame);
}

static kont_exception *count_undelivered(kont_value data, kont_value element) {
    (void)data;
    (void)element;
    undelivered++;
    return NULL;
}

static kont_job *obstacle;

/* Each of these lets all the waiters of one kind go on. */

static void take_all(void) {
    while (!kont_channel_is_empty(channel)) {
        REQUIRE(kont_same(kont_result_value(kont_channel_try_receive(channel)), kont_unit()));
    }
}

static void give_to_all(void) {
    while (kont_channel_result_is_success(
        kont_result_value(kont_channel_try_send(channel, kont_unit())))) {
    }
}

static void unlock(void) {
    REQUIRE(!kont_mutex_unlock(mutex, kont_null()));
}

static void release(void) {
    REQUIRE(!kont_semaphore_release(semaphore));
}

static void emit_once(void) {
    kont_release(start(&emits, kont_null()));
}

static void remove_obstacle(void) {
    REQUIRE(!kont_job_cancel(obstacle, NULL));
}

static const struct {
    const kont_routine *waits;
    void (*serve)(void);
} queues[] = {{&sends, take_all},       {&receives, give_to_all}, {&selects, give_to_all},
              {&locks, unlock},         {&acquires, release},     {&subscribes, emit_once},
              {&emits, remove_obstacle}};

/* Cancels the waiters in a random order, all of them or half; then the rest are served. */
static void empty_a_queue(int index) {
    size_t count = index % 2 ? size.half_cancelled : size.all_cancelled;
    size_t served = index % 2 ? count / 2 : 0;
    const kont_routine *waits = queues[index / 2].waits;
    undelivered = 0;
    REQUIRE(!kont_channel_new(0, KONT_SUSPEND, (kont_on_undelivered){.run = count_undelivered},
                              &channel));
    mutex = kont_mutex_new(true);
    REQUIRE(!kont_semaphore_new(1, 1, &semaphore));
    REQUIRE(!kont_shared_flow_new(0, 0, KONT_SUSPEND, &shared));
    obstacle = start(waits == &emits ? &subscribes_and_stalls : &stalls, kont_null());
    emit_once();
    for (size_t i = 0; i < count; i++) {
        waiters[i] = start(waits, kont_null());
    }
    uint64_t random = 1;
    for (size_t left = count; left > served; left--) {
        kont_job **job = &waiters[next_random(&random) % left];
        REQUIRE(kont_job_is_active(*job) && !kont_job_cancel(*job, NULL));
        REQUIRE(kont_job_is_completed(*job));
        kont_release(*job);
        *job = waiters[left - 1];
    }
    queues[index / 2].serve();
    for (size_t i = 0; i < served; i++) {
        REQUIRE(kont_job_is_completed(waiters[i]) && !kont_job_is_cancelled(waiters[i]));
        kont_release(waiters[i]);
    }
    REQUIRE(undelivered == (waits == &sends ? count - served : 0));
    remove_obstacle();
    kont_release(obstacle);
    kont_release(shared);
    kont_release(semaphore);
    kont_release(mutex);
    kont_release(channel);
}

START_TEST(very_many_waiters_leave_in_any_order) {
    on_small_stack(empty_a_queue, _i);
}
END_TEST

KONT_ROUTINE(counts_for_ever, .arity = 1, .locals = sizeof(intptr_t)) {
    intptr_t *next = kont_call_locals(call);
    KONT_BEGIN;
    while (true) {
        KONT_AWAIT(kont_emit(kont_as_object(call->args[0]), kont_int((*next)++), call->frame));
    }
    KONT_END;
}

KONT_ROUTINE(boxes, .arity = 1) {
    void *box = kont_box_new(sizeof(kont_value), NULL);
    *(kont_value *)kont_box_data(box) = call->args[0];
    return kont_success(kont_object(box));
}

KONT_ROUTINE(agrees, .arity = 0) {
    return kont_success(kont_int(true));
}

KONT_ROUTINE(gives_the_first, .arity = 1) {
    return kont_success(kont_value_retain(call->args[0]));
}

static kont_function *with(const kont_routine *routine) {
    return kont_routine_new(routine, kont_null());
}

static kont_flow *boxed_numbers(void) {
    return kont_flow_map(kont_flow_new(with(&counts_for_ever)), with(&boxes));
}

static intptr_t collected;
static size_t held_early;

/* The slabs of the first thousand values must serve all the others. */
KONT_ROUTINE(checks_value, .arity = 1) {
    REQUIRE(kont_as_int(*(kont_value *)kont_box_data(kont_as_object(call->args[0]))) == collected);
    if (++collected <= 1000) {
        held_early = kont__malloc_count > held_early ? kont__malloc_count : held_early;
    }
    REQUIRE(kont__malloc_count <= held_early);
    return kont_success(kont_unit());
}

KONT_ROUTINE(collects_and_checks, .arity = 0) {
    call->held[0] = kont_object(with(&checks_value));
    return kont_flow_collect(kont_as_object(call->data), kont_as_object(call->held[0]),
                             call->frame);
}

/* Takes `flow`. */
static void block_on(const kont_routine *routine, kont_flow *flow) {
    kont_function *block = kont_routine_new(routine, kont_object(flow));
    REQUIRE(!kont_is_failure(kont_run_blocking(kont_empty_context(), block)));
    kont_release(block);
    kont_release(flow);
}

static void pass_values(int count) {
    collected = 0;
    held_early = 0;
    kont_flow *flow = kont_flow_buffer(boxed_numbers(), KONT_BUFFERED, KONT_SUSPEND);
    block_on(&collects_and_checks, kont_flow_take(kont_flow_filter(flow, with(&agrees)), count));
    REQUIRE(collected == count);
}

START_TEST(very_many_values_pass_in_constant_memory_and_stack) {
    on_small_stack(pass_values, size.values);
}
END_TEST

KONT_ROUTINE(gives_numbers, .arity = 0) {
    return kont_success(kont_object(boxed_numbers()));
}

KONT_ROUTINE(emits_it, .arity = 2) {
    return kont_emit(kont_as_object(call->args[0]), call->args[1], call->frame);
}

/* So that the collector gets a turn even if nothing else makes the source wait. */
KONT_ROUTINE(yields, .arity = 0) {
    return kont_yield(call->frame);
}

enum {
    ENDLESS_FLOWS = 12
};

static kont_flow *endless_flow(int index) {
    kont_flow *flow = kont_flow_on_each(boxed_numbers(), with(&yields));
    switch (index) {
    case 0:
        return kont_flow_buffer(flow, KONT_UNLIMITED, KONT_SUSPEND);
    case 1:
        return kont_flow_conflate(flow);
    case 2:
        return kont_flow_on(flow, kont_dispatchers_default());
    case 3:
        return kont_flow_merge((kont_flow *[]){flow, boxed_numbers()}, 2);
    case 4:
        return kont_flow_flat_map_merge(flow, 3, with(&gives_numbers));
    case 5:
        return kont_flow_flat_map_concat(flow, with(&gives_numbers));
    case 6:
        return kont_flow_transform_latest(flow, with(&emits_it));
    case 7:
        return kont_flow_zip(flow, boxed_numbers(), with(&gives_the_first));
    case 8:
        return kont_flow_combine(flow, boxed_numbers(), with(&gives_the_first));
    case 9:
        return kont_flow_sample(flow, 1);
    case 10:
        return kont_flow_timeout(flow, 3600000);
    default:
        return kont_flow_retry_when(flow, with(&agrees));
    }
}

KONT_ROUTINE(collects, .arity = 0) {
    return kont_flow_collect(kont_as_object(call->data), NULL, call->frame);
}

START_TEST(a_collector_that_stops_early_leaves_no_object) {
    kont_debug_enable();
    block_on(&collects, kont_flow_take(endless_flow(_i), 5));
    kont_shutdown();
    ck_assert_uint_eq(kont_debug_live_objects(), 0);
}
END_TEST

static TCase *tests_of_size(const char *name) {
    TCase *tests = case_new(name);
    tcase_add_loop_test(tests, very_many_waiters_leave_in_any_order, 0,
                        2 * sizeof queues / sizeof *queues);
    tcase_add_test(tests, very_many_values_pass_in_constant_memory_and_stack);
    return tests;
}

TCase *queue_tests(void) {
    TCase *tests = tests_of_size("queues");
    tcase_add_loop_test(tests, a_collector_that_stops_early_leaves_no_object, 0, ENDLESS_FLOWS);
    return tests;
}

TCase *long_queue_tests(void) {
    TCase *tests = tests_of_size("long-queues");
    tcase_add_checked_fixture(tests, make_it_long, NULL);
    tcase_set_tags(tests, "long");
    return tests;
}
