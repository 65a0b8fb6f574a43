/* A dispatcher refuses one task of a program, each in turn. Its exception must come out somewhere,
 * or fail a job, which may then wait for ever for the coroutine that was refused. */
#include "../src/jobs/job.h"
#include "support.h"

enum {
    MOST_TASKS = 128,
    MOST_JOBS = MOST_TASKS * MOST_TASKS
};

static kont_task *tasks[MOST_TASKS];
static int queued, done, spared;
static kont_job *jobs[MOST_JOBS]; /* of each task; kept, as some never complete */
static int job_count;
static kont_exception *refusal;
static bool came_out;
static kont_context *context;

static kont_exception *queue_or_refuse(kont_context *self, kont_context *other, kont_task *task) {
    (void)self;
    REQUIRE(job_count < MOST_JOBS);
    jobs[job_count++] = kont_retain(kont_context_job(other));
    if (spared-- == 0) {
        return kont_retain(refusal);
    }
    REQUIRE(queued < MOST_TASKS);
    tasks[queued++] = task;
    return NULL;
}

static kont_exception *resume_at_once(kont_context *self, int64_t millis,
                                      kont_continuation *other) {
    (void)self;
    (void)millis;
    return kont_resume_with(kont_retain(other), kont_success(kont_unit()));
}

static kont_exception *no_timeouts(kont_context *self, int64_t millis, kont_context *other,
                                   kont_task *task, kont_handler *dispose) {
    (void)self;
    (void)millis;
    (void)other;
    (void)task;
    (void)dispose;
    ck_abort_msg("nothing sets a timeout");
}

static void look_at(kont_exception *exception) {
    for (; exception; exception = kont_exception_cause(exception)) {
        came_out |= exception == refusal;
    }
}

static void take(kont_exception *thrown) {
    look_at(thrown);
    kont_release(thrown);
}

static void run_tasks(void) {
    while (done < queued) {
        take(kont_task_run(tasks[done++]));
    }
}

static kont_function *function(const kont_routine *routine) {
    return kont_routine_new(routine, kont_null());
}

static kont_flow *numbers(size_t count) {
    return kont_flow_of((kont_value[]){kont_int(0), kont_int(1), kont_int(2), kont_int(3)}, count);
}

/* Takes the flow. */
static void collect(kont_flow *flow) {
    kont_job *job;
    take(kont_flow_launch_in(flow, context, &job));
    kont_release(flow);
    run_tasks();
    kont_release(job);
}

KONT_ROUTINE(waits_for_ever, .arity = 1) {
    return kont_await_cancellation(call->frame);
}

KONT_ROUTINE(waits_on_zero, .arity = 2) {
    return kont_as_int(call->args[1]) == 0 ? kont_await_cancellation(call->frame)
                                           : kont_success(kont_unit());
}

KONT_ROUTINE(dawdles, .arity = 2) {
    KONT_BEGIN;
    KONT_AWAIT(kont_yield(call->frame));
    KONT_AWAIT(kont_yield(call->frame));
    KONT_END;
}

static void sample_stops_its_ticks(void) {
    collect(kont_flow_sample(numbers(1), 1));
}

static void a_value_cancels_the_work_on_the_last(void) {
    collect(kont_flow_transform_latest(numbers(2), function(&waits_on_zero)));
}

static void zip_stops_its_first_flow(void) {
    collect(
        kont_flow_zip(kont_flow_new(function(&waits_for_ever)), numbers(0), function(&dawdles)));
}

static void combine_makes_room_for_its_flows(void) {
    collect(kont_flow_combine(numbers(4), numbers(4), function(&dawdles)));
}

KONT_ROUTINE(gives_numbers, .arity = 1) {
    return kont_success(kont_object(numbers(2)));
}

static void inner_flows_wait_for_permits_and_for_room(void) {
    kont_flow *merged = kont_flow_flat_map_merge(numbers(3), 2, function(&gives_numbers));
    collect(kont_flow_buffer(merged, 0, KONT_SUSPEND));
}

static void zip_pairs_a_merge(void) {
    kont_flow *merged = kont_flow_merge((kont_flow *[]){numbers(2), numbers(2)}, 2);
    collect(kont_flow_zip(merged, numbers(3), function(&dawdles)));
}

KONT_ROUTINE(awaits_the_close, .arity = 1) {
    return kont_channel_await_close(kont_as_object(call->args[0]), (kont_handler){0}, call->frame);
}

static void a_close_wakes_the_producer(void) {
    kont_function *block = function(&awaits_the_close);
    kont_channel *channel;
    bool closed;
    take(kont_produce(context, 0, block, &channel));
    run_tasks();
    take(channel ? kont_channel_close(channel, NULL, &closed) : NULL);
    run_tasks();
    kont_release(channel);
    kont_release(block);
}

KONT_ROUTINE(locks, .arity = 0) {
    return kont_mutex_lock(kont_as_object(call->data), kont_null(), call->frame);
}

static void a_cancelled_waiter_passes_the_lock_on(void) {
    kont_mutex *mutex = kont_mutex_new(true);
    kont_function *block = kont_routine_new(&locks, kont_object(mutex));
    kont_job *first, *second;
    REQUIRE(!kont_launch(context, KONT_START_UNDISPATCHED, block, &first));
    REQUIRE(!kont_launch(context, KONT_START_UNDISPATCHED, block, &second));
    take(kont_mutex_unlock(mutex, kont_null()));
    take(kont_job_cancel(first, NULL));
    run_tasks();
    take(kont_job_cancel(second, NULL));
    run_tasks();
    kont_release(first);
    kont_release(second);
    kont_release(block);
    kont_release(mutex);
}

static void (*const programs[])(void) = {
    sample_stops_its_ticks,
    a_value_cancels_the_work_on_the_last,
    zip_stops_its_first_flow,
    combine_makes_room_for_its_flows,
    a_close_wakes_the_producer,
    a_cancelled_waiter_passes_the_lock_on,
    inner_flows_wait_for_permits_and_for_room,
    zip_pairs_a_merge,
};

START_TEST(what_a_dispatcher_throws_is_never_dropped) {
    static const kont_dispatcher_class type = {.dispatch = queue_or_refuse,
                                               .schedule_resume_after_delay = resume_at_once,
                                               .invoke_on_timeout = no_timeouts};
    kont_set_uncaught_exception_handler(look_at);
    context = kont_dispatcher_new(&type, kont_null());
    for (int nth = 0; nth == 0 || spared < 0; nth++) {
        refusal = kont_exception_new(KONT_RUNTIME_EXCEPTION, "refused", NULL);
        queued = done = 0;
        spared = nth;
        came_out = false;
        programs[_i]();
        for (int i = 0; i < job_count; i++) {
            take(kont__job_cause(jobs[i]));
        }
        ck_assert_msg(spared >= 0 || came_out, "task %d", nth);
        kont_release(refusal);
    }
    kont_release(context);
}
END_TEST

TCase *refused_task_tests(void) {
    TCase *tests = tcase_create("refused-tasks");
    tcase_set_timeout(tests, 300); /* only to end a hang */
    tcase_add_loop_test(tests, what_a_dispatcher_throws_is_never_dropped, 0,
                        sizeof programs / sizeof *programs);
    return tests;
}
