/* A mistake that would corrupt memory stops the program, with its function and its nature named. */
#include "../src/objects/memory.h"
#include "support.h"

#include <kont/debug.h>
#include <kont/routine.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* Stands for an object of the wrong type: kont_as_object gives a void *, which fits anywhere. */
static void *wrong;
static kont_function *of_arity_2;
static kont_continuation *caller;
static kont_context *empty;
static kont_job *job;
static kont_task *task;
static kont_continuation *wrapper;
static bool flag;

static kont_exception *install_handler(void *data, kont_continuation *safe) {
    (void)data;
    return kont_invoke_on_cancellation(safe, (kont_handler){0});
}

static kont_exception *keep_task(kont_context *self, kont_context *context, kont_task *given) {
    (void)self;
    (void)context;
    task = given;
    return NULL;
}

static kont_result suspend_raw(script *self, kont_result result) {
    (void)result;
    REQUIRE(!kont_intercepted(self->frame, &wrapper));
    return kont_suspended();
}

/* Leaves a coroutine in `job`, suspended in `wrapper`, and the `task` that has run it. */
static kont_job *suspended_job(void) {
    static const kont_dispatcher_class type = {.dispatch = keep_task};
    kont_context *dispatcher = kont_dispatcher_new(&type, kont_null());
    REQUIRE(!launch(dispatcher, KONT_START_DEFAULT, suspend_raw, NULL, &job));
    REQUIRE(!kont_task_run(task));
    return job;
}

static void hold_a_permit_for(kont_function *action) {
    kont_semaphore *semaphore;
    REQUIRE(!kont_semaphore_new(1, 0, &semaphore));
    kont_semaphore_with_permit(semaphore, action, caller);
}

static kont_exception *do_nothing(kont_value data, kont_exception *cause) {
    (void)data;
    (void)cause;
    return NULL;
}

/* Its type comes next after those of the iterators. */
static void *a_handle(void) {
    kont_disposable *handle;
    REQUIRE(!kont_job_invoke_on_completion(job, (kont_handler){.run = do_nothing}, &handle));
    return handle;
}

static void resume_twice(void) {
    suspended_job();
    REQUIRE(!kont_resume_with(kont_retain(wrapper), kont_success(kont_unit())));
    kont_resume_with(wrapper, kont_success(kont_unit()));
}

static kont_exception *store_a_stranger(kont_context *self, kont_continuation *frame,
                                        kont_continuation **intercepted) {
    (void)self;
    (void)frame;
    *intercepted = caller;
    return NULL;
}

static void intercept_wrongly(void) {
    static const kont_interceptor_class type = {store_a_stranger, NULL};
    launch(kont_interceptor_new(&type, kont_null()), KONT_START_DEFAULT, suspend_raw, NULL, NULL);
}

static kont_result shut_down(script *self, kont_result result) {
    kont_shutdown();
    return finish(self, result);
}

static kont_channel *channel;
static kont_flow *flow;
static kont_flow *shared;

KONT_ROUTINE(gives_its_data, .arity = 0) {
    return kont_success(kont_value_retain(call->data));
}

static void flat_map_to(kont_value value) {
    kont_flow_collect(kont_flow_flat_map_concat(flow, kont_routine_new(&gives_its_data, value)),
                      NULL, caller);
}

static const kont_routine too_wide = {.arity = KONT_ROUTINE_SLOTS + 1};

#define CLAUSE(...) &(kont_clause){__VA_ARGS__}, 1, NULL, caller
#define NONE kont_null()
#define BAD_CLAUSE "a clause has the wrong kind of source or of block"
#define NO_CAUSE "`cause` is not an exception"
#define NO_CENSUS "kont_debug_enable was not called"
#define NO_CHANNEL "`channel` is not a channel"
#define NO_FLOW "`flow` is not a flow"
#define NO_ITERATOR "`iterator` is not a channel's iterator"
#define NO_MUTEX "`mutex` is not a mutex"
#define NO_OVERFLOW "`overflow` is not a kont_overflow"
#define NO_SEMAPHORE "`semaphore` is not a semaphore"
#define NO_SHARED "`flow` is not a shared flow"
#define NO_STATE "`flow` is not a state flow"
#define NOT_ALL_JOBS "one of those to wait for is not a job"
#define UNIT kont_success(kont_unit())
#define CANCELLABLE "`continuation` is not a cancellable continuation"
#define NO_BLOCK "`block` is not a function of arity 1"
#define NO_CONTEXT "`context` is not a context"
#define NO_EXCEPTION "`exception` is not an exception"
#define NO_FUNCTION "`function` is not a function"
#define NO_JOB "`job` is not a job"
#define NO_PARENT "`parent` is not a job"
#define NO_SCOPE "`scope` is not the receiver of a generator"
#define NOT_CLOSABLE "`dispatcher` is not one that can be closed"
#define RUNTIME_KEY "`key` is one of the runtime's own keys"

/* DIRECT(function, its arguments, the mistake), or INDIRECT(function, what leads to it, the same).
 */
/* clang-format off */
#define MISTAKES \
    DIRECT(kont_box_data, (empty), "`box` is not a box") \
    DIRECT(kont_exception_message, (wrong), NO_EXCEPTION) \
    DIRECT(kont_exception_cause, (NULL), NO_EXCEPTION) \
    DIRECT(kont_exception_suppressed, (wrong, 0), NO_EXCEPTION) \
    DIRECT(kont_exception_clear_suppressed, (wrong), NO_EXCEPTION) \
    DIRECT(kont_exception_add_suppressed, (wrong, kont_out_of_memory()), NO_EXCEPTION) \
    DIRECT(kont_exception_add_suppressed, (kont_out_of_memory(), wrong), "`suppressed` is not an exception") \
    DIRECT(kont_element_new, (kont_interceptor_key(), kont_null()), RUNTIME_KEY) \
    DIRECT(kont_element_new, (kont_job_key(), kont_null()), RUNTIME_KEY) \
    DIRECT(kont_element_new, (kont_exception_handler_key(), kont_null()), RUNTIME_KEY) \
    DIRECT(kont_element_key, (empty), "`element` is not an element") \
    DIRECT(kont_element_data, (kont_job_as_context(job)), "`element` is not an element with data") \
    DIRECT(kont_context_get, (wrong, kont_null()), NO_CONTEXT) \
    DIRECT(kont_context_minus_key, (wrong, kont_null()), NO_CONTEXT) \
    DIRECT(kont_context_fold, (wrong, kont_null(), NULL, NULL), NO_CONTEXT) \
    DIRECT(kont_context_plus, (wrong, empty), "`left` is not a context") \
    DIRECT(kont_context_plus, (empty, NULL), "`right` is not a context") \
    DIRECT(kont_context_equals, (wrong, empty), "`a` is not a context") \
    DIRECT(kont_context_equals, (empty, wrong), "`b` is not a context") \
    DIRECT(kont_resume_with, (wrong, UNIT), "`continuation`, or the completion of its frame, is not a continuation") \
    INDIRECT(kont_resume_with, resume_twice(), "the frame was resumed twice for one suspension") \
    DIRECT(kont_frame_call, (caller), "`frame` is not a frame") \
    DIRECT(kont_wrapper_new, (caller, NULL, kont_null()), "`frame` is not a frame") \
    INDIRECT(kont_intercepted, intercept_wrongly(), "the interceptor stored neither the frame nor the last wrapper that it made") \
    DIRECT(kont_function_invoke, (wrong, NULL, caller), NO_FUNCTION) \
    DIRECT(kont_start_unintercepted_or_return, (wrong, NULL, caller), NO_FUNCTION) \
    DIRECT(kont_create_coroutine_unintercepted, (wrong, NULL, caller, &wrapper), NO_FUNCTION) \
    DIRECT(kont_iterator_has_next, (wrong, &flag), "`iterator` is not an iterator") \
    DIRECT(kont_iterator_next, (wrong), "`iterator` is not an iterator") \
    DIRECT(kont_sequence_iterator, (of_arity_2, wrong), NO_BLOCK) \
    DIRECT(kont_sequence_yield, (wrong, kont_null(), caller), NO_SCOPE) \
    DIRECT(kont_sequence_yield_all, (wrong, NULL, caller), NO_SCOPE) \
    DIRECT(kont_job_new, (wrong, &job), NO_PARENT) \
    DIRECT(kont_supervisor_job_new, (wrong, &job), NO_PARENT) \
    DIRECT(kont_completable_deferred_new, (wrong, &job), NO_PARENT) \
    DIRECT(kont_job_is_active, (wrong), NO_JOB) \
    DIRECT(kont_job_is_completed, (wrong), NO_JOB) \
    DIRECT(kont_job_is_cancelled, (wrong), NO_JOB) \
    DIRECT(kont_job_start, (wrong, &flag), NO_JOB) \
    DIRECT(kont_job_cancel, (wrong, NULL), NO_JOB) \
    DIRECT(kont_job_cancel, (job, wrong), "`cause` is not an exception") \
    DIRECT(kont_job_complete, (wrong, UNIT, &flag), NO_JOB) \
    DIRECT(kont_job_complete, (suspended_job(), UNIT, &flag), "`job` is not completable") \
    DIRECT(kont_job_complete, (kont_non_cancellable(), UNIT, &flag), "`job` is not completable") \
    DIRECT(kont_job_invoke_on_completion, (wrong, (kont_handler){0}, wrong), NO_JOB) \
    DIRECT(kont_job_invoke_on_completion, (job, (kont_handler){0}, wrong), "`handler.run` is NULL") \
    DIRECT(kont_join_all, (NULL, 1, caller), "the array of jobs is NULL") \
    DIRECT(kont_select, (NULL, 1, NULL, caller), "`clauses` is NULL") \
    DIRECT(kont_flow_of, (NULL, 1), "`values` is NULL") \
    DIRECT(kont_flow_merge, (NULL, 1), "`flows` is NULL") \
    DIRECT(kont_function_invoke, (of_arity_2, NULL, caller), "`args` is NULL") \
    DIRECT(kont_start_coroutine, (of_arity_2, NULL, caller), "`args` is NULL") \
    DIRECT(kont_create_coroutine, (of_arity_2, NULL, caller, &wrapper), "`args` is NULL") \
    DIRECT(kont_start_unintercepted_or_return, (of_arity_2, NULL, caller), "`args` is NULL") \
    DIRECT(kont_create_coroutine_unintercepted, (of_arity_2, NULL, caller, &wrapper), "`args` is NULL") \
    DIRECT(kont_routine_call, (&(kont_routine){.arity = 1}, NONE, NULL, caller), "`args` is NULL") \
    DIRECT(kont_job_children, (wrong), NO_JOB) \
    DIRECT(kont_job_join, (wrong, caller), NO_JOB) \
    DIRECT(kont_deferred_await, (wrong, caller), "`deferred` is not a job") \
    DIRECT(kont_dispose, (wrong), "`handle` is not a disposable handle") \
    INDIRECT(kont_invoke_on_cancellation, kont_suspend_coroutine(caller, install_handler, NULL), CANCELLABLE) \
    DIRECT(kont_cancellable_is_active, (caller), CANCELLABLE) \
    DIRECT(kont_cancellable_is_completed, (caller), CANCELLABLE) \
    DIRECT(kont_cancellable_is_cancelled, (caller), CANCELLABLE) \
    DIRECT(kont_cancellable_cancel, (caller, NULL, &flag), CANCELLABLE) \
    DIRECT(kont_cancellable_resume, (caller, kont_null(), (kont_on_cancellation){0}), CANCELLABLE) \
    DIRECT(kont_resume_undispatched, (caller, empty, UNIT), CANCELLABLE) \
    DIRECT(kont_task_run, (wrong), "`task` is not a task") \
    DIRECT(kont_task_run, ((suspended_job(), task)), "`task` has already run") \
    DIRECT(kont_dispatcher_dispatch, (empty, empty, NULL), "`dispatcher` is not a dispatcher") \
    DIRECT(kont_dispatcher_dispatch, (kont_dispatchers_default(), empty, wrong), "`task` is not a task") \
    DIRECT(kont_dispatcher_close, (kont_dispatchers_unconfined()), NOT_CLOSABLE) \
    DIRECT(kont_dispatcher_close, (kont_dispatchers_default()), NOT_CLOSABLE) \
    INDIRECT(kont_shutdown, kont_run_blocking(kont_dispatchers_default(), block_new(shut_down, NULL)), "it was called on a thread of the runtime") \
    DIRECT(kont_launch, (wrong, KONT_START_DEFAULT, NULL, &job), NO_CONTEXT) \
    DIRECT(kont_async, (empty, KONT_START_DEFAULT, of_arity_2, &job), NO_BLOCK) \
    DIRECT(kont_coroutine_scope, (of_arity_2, caller), NO_BLOCK) \
    DIRECT(kont_supervisor_scope, (wrong, caller), NO_BLOCK) \
    DIRECT(kont_with_context, (wrong, NULL, caller), NO_CONTEXT) \
    DIRECT(kont_with_context, (empty, of_arity_2, caller), NO_BLOCK) \
    DIRECT(kont_run_blocking, (wrong, NULL), NO_CONTEXT) \
    DIRECT(kont_run_blocking, (empty, of_arity_2), NO_BLOCK) \
    DIRECT(kont_with_timeout, (1, of_arity_2, caller), NO_BLOCK) \
    DIRECT(kont_with_timeout_or_null, (1, of_arity_2, caller), NO_BLOCK) \
    DIRECT(kont_routine_new, (&too_wide, NONE), "`routine` has too many parameters") \
    DIRECT(kont_routine_call, (&too_wide, NONE, NULL, caller), "`routine` has too many parameters") \
    DIRECT(kont_debug_enable, (), "objects exist already") \
    DIRECT(kont_debug_live_objects, (), NO_CENSUS) \
    DIRECT(kont_debug_dump, (stdout), NO_CENSUS) \
    DIRECT(kont_thread_element_new, (NULL, kont_job_key(), NONE), RUNTIME_KEY) \
    DIRECT(kont_element_new, (kont_coroutine_name_key(), NONE), RUNTIME_KEY) \
    DIRECT(kont_launch, ((void *)caller, KONT_START_DEFAULT, NULL, &job), NO_CONTEXT) \
    DIRECT(kont_element_key, ((void *)caller), "`element` is not an element") \
    DIRECT(kont_join_all, ((kont_job *[]){(void *)caller}, 1, caller), NOT_ALL_JOBS) \
    DIRECT(kont_dispatcher_dispatch, (kont_job_as_context(job), empty, NULL), "`dispatcher` is not a dispatcher") \
    DIRECT(kont_limited_parallelism, (kont_job_as_context(job), 1, &empty), "`dispatcher` is not a dispatcher") \
    DIRECT(kont_iterator_has_next, (a_handle(), &flag), "`iterator` is not an iterator") \
    DIRECT(kont_iterator_next, (a_handle()), "`iterator` is not an iterator") \
    DIRECT(kont_context_is_active, (wrong), NO_CONTEXT) \
    DIRECT(kont_job_parent, (wrong), NO_JOB) \
    DIRECT(kont_job_cancel_children, (wrong, NULL), NO_JOB) \
    DIRECT(kont_job_cancel_and_join, (wrong, caller), NO_JOB) \
    DIRECT(kont_deferred_get_completed, (wrong), "`deferred` is not a job") \
    DIRECT(kont_deferred_get_completion_exception, (wrong), "`deferred` is not a job") \
    DIRECT(kont_join_all, ((kont_job *[]){job, wrong}, 2, caller), NOT_ALL_JOBS) \
    DIRECT(kont_await_all, ((kont_job *[]){NULL}, 1, caller), NOT_ALL_JOBS) \
    DIRECT(kont_limited_parallelism, (empty, 1, &empty), "`dispatcher` is not a dispatcher") \
    DIRECT(kont_mutex_lock, (wrong, NONE, caller), NO_MUTEX) \
    DIRECT(kont_mutex_try_lock, (wrong, NONE, &flag), NO_MUTEX) \
    DIRECT(kont_mutex_unlock, (wrong, NONE), NO_MUTEX) \
    DIRECT(kont_mutex_is_locked, (wrong), NO_MUTEX) \
    DIRECT(kont_mutex_holds_lock, (wrong, NONE), NO_MUTEX) \
    DIRECT(kont_mutex_with_lock, (wrong, NONE, NULL, caller), NO_MUTEX) \
    DIRECT(kont_mutex_with_lock, (kont_mutex_new(false), NONE, block_new(NULL, NULL), caller), "`action` is not a function of arity 0") \
    DIRECT(kont_semaphore_acquire, ((void *)kont_mutex_new(false), caller), NO_SEMAPHORE) \
    DIRECT(kont_semaphore_try_acquire, (wrong), NO_SEMAPHORE) \
    DIRECT(kont_semaphore_release, (wrong), NO_SEMAPHORE) \
    DIRECT(kont_semaphore_available_permits, (wrong), NO_SEMAPHORE) \
    DIRECT(kont_semaphore_with_permit, (wrong, NULL, caller), NO_SEMAPHORE) \
    INDIRECT(kont_semaphore_with_permit, hold_a_permit_for(block_new(NULL, NULL)), "`action` is not a function of arity 0") \
    DIRECT(kont_channel_new, (0, 3, (kont_on_undelivered){0}, &channel), NO_OVERFLOW) \
    DIRECT(kont_channel_send, (wrong, NONE, caller), NO_CHANNEL) \
    DIRECT(kont_channel_try_send, (wrong, NONE), NO_CHANNEL) \
    DIRECT(kont_channel_receive, (wrong, caller), NO_CHANNEL) \
    DIRECT(kont_channel_receive_catching, (wrong, caller), NO_CHANNEL) \
    DIRECT(kont_channel_try_receive, (wrong), NO_CHANNEL) \
    DIRECT(kont_channel_close, (wrong, NULL, &flag), NO_CHANNEL) \
    DIRECT(kont_channel_close, (channel, wrong, &flag), NO_CAUSE) \
    DIRECT(kont_channel_cancel, (wrong, NULL), NO_CHANNEL) \
    DIRECT(kont_channel_cancel, (channel, wrong), NO_CAUSE) \
    DIRECT(kont_channel_invoke_on_close, (wrong, (kont_handler){0}), NO_CHANNEL) \
    DIRECT(kont_channel_is_closed_for_send, (wrong), NO_CHANNEL) \
    DIRECT(kont_channel_is_closed_for_receive, (wrong), NO_CHANNEL) \
    DIRECT(kont_channel_is_empty, (wrong), NO_CHANNEL) \
    DIRECT(kont_channel_iterator_new, (wrong), NO_CHANNEL) \
    DIRECT(kont_channel_has_next, ((void *)channel, caller), NO_ITERATOR) \
    DIRECT(kont_channel_next, (wrong), NO_ITERATOR) \
    DIRECT(kont_channel_consume_each, (wrong, NULL, caller), NO_CHANNEL) \
    DIRECT(kont_channel_consume_each, (channel, of_arity_2, caller), "`action` is not a function of arity 1") \
    DIRECT(kont_channel_await_close, (wrong, (kont_handler){0}, caller), NO_CHANNEL) \
    DIRECT(kont_produce, (wrong, 0, NULL, &channel), NO_CONTEXT) \
    DIRECT(kont_produce, (empty, 0, of_arity_2, &channel), NO_BLOCK) \
    DIRECT(kont_select, (CLAUSE(.kind = KONT_ON_RECEIVE, .source = job)), BAD_CLAUSE) \
    DIRECT(kont_select, (CLAUSE(.kind = KONT_ON_JOIN, .source = channel)), BAD_CLAUSE) \
    DIRECT(kont_select, (CLAUSE(.kind = KONT_ON_TIMEOUT, .source = job)), BAD_CLAUSE) \
    DIRECT(kont_select, (CLAUSE(.kind = KONT_ON_TIMEOUT + 1)), BAD_CLAUSE) \
    DIRECT(kont_select_unbiased, (CLAUSE(.kind = KONT_ON_TIMEOUT, .block = of_arity_2)), BAD_CLAUSE) \
    DIRECT(kont_emit, (of_arity_2, NONE, caller), "`collector` is not a function of arity 1") \
    DIRECT(kont_flow_check, (wrong), NO_FLOW) \
    DIRECT(kont_flow_collect, (wrong, NULL, caller), NO_FLOW) \
    DIRECT(kont_flow_collect, (flow, of_arity_2, caller), "`collector` is not a function of arity 1") \
    DIRECT(kont_flow_first, (wrong, NULL, caller), NO_FLOW) \
    DIRECT(kont_flow_first, (flow, of_arity_2, caller), "`predicate` is not a function of arity 1") \
    DIRECT(kont_flow_collect_latest, (wrong, NULL, caller), NO_FLOW) \
    DIRECT(kont_flow_collect_latest, (flow, of_arity_2, caller), "`action` is not a function of arity 1") \
    DIRECT(kont_flow_launch_in, (wrong, empty, &job), NO_FLOW) \
    DIRECT(kont_flow_launch_in, (flow, wrong, &job), NO_CONTEXT) \
    DIRECT(kont_flow_produce_in, (wrong, empty, &channel), NO_FLOW) \
    DIRECT(kont_flow_produce_in, (flow, wrong, &channel), NO_CONTEXT) \
    DIRECT(kont_flow_new, (of_arity_2), NO_BLOCK) \
    TOO_WIDE(kont_flow_transform, transform, 2, flow) \
    TOO_WIDE(kont_flow_on_each, action, 1, flow) \
    TOO_WIDE(kont_flow_take_while, predicate, 1, flow) \
    TOO_WIDE(kont_flow_on_start, action, 1, flow) \
    TOO_WIDE(kont_flow_on_completion, action, 2, flow) \
    TOO_WIDE(kont_flow_catch, action, 2, flow) \
    TOO_WIDE(kont_flow_retry, predicate, 1, flow, 1) \
    TOO_WIDE(kont_flow_retry_when, predicate, 3, flow) \
    TOO_WIDE(kont_flow_flat_map_concat, transform, 1, flow) \
    TOO_WIDE(kont_flow_flat_map_merge, transform, 1, flow, 2) \
    TOO_WIDE(kont_flow_transform_latest, transform, 2, flow) \
    TOO_WIDE(kont_flow_zip, transform, 2, flow, flow) \
    TOO_WIDE(kont_flow_combine, transform, 2, flow, flow) \
    TOO_WIDE(kont_flow_on_subscription, action, 1, shared) \
    TOO_WIDE(kont_flow_filter, predicate, 1, flow) \
    TOO_WIDE(kont_flow_map, transform, 1, flow) \
    DIRECT(kont_channel_flow, (of_arity_2), NO_BLOCK) \
    DIRECT(kont_callback_flow, (of_arity_2), NO_BLOCK) \
    DIRECT(kont_flow_filter, (flow, wrong), "`predicate` is not a function of arity 1") \
    DIRECT(kont_flow_take, (wrong, 1), NO_FLOW) \
    DIRECT(kont_flow_conflate, (wrong), NO_FLOW) \
    DIRECT(kont_flow_retry, (wrong, 1, NULL), NO_FLOW) \
    DIRECT(kont_flow_debounce, (wrong, 1), NO_FLOW) \
    DIRECT(kont_flow_on_subscription, (wrong, NULL), NO_FLOW) \
    DIRECT(kont_flow_flat_map_merge, (wrong, 2, NULL), NO_FLOW) \
    DIRECT(kont_flow_zip, (flow, wrong, of_arity_2), "`second` is not a flow") \
    DIRECT(kont_flow_merge, ((kont_flow *[]){flow, wrong}, 2), "`flows[i]` is not a flow") \
    DIRECT(kont_flow_on, (wrong, empty), NO_FLOW) \
    DIRECT(kont_flow_on, (flow, wrong), NO_CONTEXT) \
    DIRECT(kont_flow_buffer, (wrong, 1, KONT_SUSPEND), NO_FLOW) \
    DIRECT(kont_flow_buffer, (flow, 1, 3), NO_OVERFLOW) \
    DIRECT(kont_channel_receive_as_flow, (wrong), NO_CHANNEL) \
    DIRECT(kont_channel_consume_as_flow, (wrong), NO_CHANNEL) \
    DIRECT(kont_shared_flow_new, (1, 0, 3, &shared), NO_OVERFLOW) \
    DIRECT(kont_shared_flow_emit, (flow, NONE, caller), NO_SHARED) \
    DIRECT(kont_shared_flow_try_emit, (flow, NONE, &flag), NO_SHARED) \
    DIRECT(kont_shared_flow_replay_cache, (flow), NO_SHARED) \
    DIRECT(kont_shared_flow_reset_replay_cache, (flow), NO_SHARED) \
    DIRECT(kont_shared_flow_subscription_count, (flow), NO_SHARED) \
    DIRECT(kont_flow_on_subscription, (flow, NULL), NO_SHARED) \
    DIRECT(kont_state_flow_value, (flow), NO_SHARED) \
    DIRECT(kont_state_flow_value, (shared), "`flow` has no value") \
    DIRECT(kont_state_flow_set, (shared, NONE), NO_STATE) \
    DIRECT(kont_state_flow_compare_and_set, (flow, NONE, NONE, &flag), NO_STATE) \
    DIRECT(kont_state_flow_update, (shared, NULL, NULL), NO_STATE) \
    DIRECT(kont_flow_share_in, (wrong, empty, (kont_sharing){0}, 0, &shared), NO_FLOW) \
    DIRECT(kont_flow_share_in, (flow, wrong, (kont_sharing){0}, 0, &shared), NO_CONTEXT) \
    DIRECT(kont_flow_state_in, (wrong, empty, (kont_sharing){0}, NONE, &shared), NO_FLOW) \
    DIRECT(kont_flow_state_in, (flow, wrong, (kont_sharing){0}, NONE, &shared), NO_CONTEXT) \
    DIRECT(kont_flow_state_in_first, (wrong, empty, caller), NO_FLOW) \
    DIRECT(kont_flow_state_in_first, (flow, wrong, caller), NO_CONTEXT) \
    INDIRECT(kont_flow_flat_map_concat, flat_map_to(kont_int(1)), "its transform gave what is not a flow") \
    INDIRECT(kont_flow_flat_map_concat, flat_map_to(kont_object(wrong)), "its transform gave what is not a flow")
/* clang-format on */

#define DIRECT(function, arguments, mistake) INDIRECT(function, function arguments, mistake)
#define TOO_WIDE(function, name, most, ...)                                                        \
    DIRECT(function,                                                                               \
           (__VA_ARGS__,                                                                           \
            kont_function_new(&(kont_function_class){.arity = (most) + 1}, kont_null())),          \
           "`" #name "` is not a function of arity " #most)

#define INDIRECT(function, steps, mistake) "libkont: " #function ": " mistake "\n",
static const char *const messages[] = {MISTAKES};
#undef INDIRECT

static void make_mistake(int index) {
    static const kont_function_class wide = {.arity = 2};
    wrong = kont_box_new(0, NULL);
    of_arity_2 = kont_function_new(&wide, kont_null());
    empty = kont_empty_context();
    caller = idle_caller();
    REQUIRE(!kont_job_new(NULL, &job));
    REQUIRE(!kont_channel_new(0, KONT_SUSPEND, (kont_on_undelivered){0}, &channel));
    REQUIRE(!kont_shared_flow_new(0, 0, KONT_SUSPEND, &shared));
    flow = kont_flow_of((kont_value[]){kont_unit()}, 1);
#define INDIRECT(function, steps, mistake) (index-- == 0 ? (void)(steps) : (void)0);
    MISTAKES
}

/* Neither abort nor _exit writes the counters. */
static void save_coverage(int unused) {
    (void)unused;
#ifdef KONT_TESTS_COVERAGE
    extern void dump_counters(void) __asm__("__gcov_dump");
    dump_counters();
#endif
}

/* Calls `run` in a process of its own, and gives its status and what it wrote to stderr. */
static int in_child(void (*run)(int), int argument, char *text, size_t capacity) {
    FILE *file = tmpfile();
    ck_assert_ptr_nonnull(file);
    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        dup2(fileno(file), STDERR_FILENO);
        signal(SIGABRT, save_coverage); /* When that returns, abort goes on. */
        run(argument);
        save_coverage(0);
        _exit(0);
    }
    int status;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    rewind(file);
    text[fread(text, 1, capacity - 1, file)] = '\0';
    fclose(file);
    return status;
}

START_TEST(each_mistake_is_named) {
    for (int i = 0; i < (int)(sizeof messages / sizeof *messages); i++) {
        char text[256];
        int status = in_child(make_mistake, i, text, sizeof text);
        ck_assert_str_eq(text, messages[i]);
        ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
    }
}
END_TEST

static const char *const users_of_freed[] = {"kont_release", "kont_retain", "kont_box_data",
                                             "kont_resume_with"};

static void use_freed(int index) {
    kont_debug_enable();
    void *box = kont_box_new(0, NULL);
    kont_release(box);
    for (int i = 0; i < 1000; i++) { /* None of these may take its place. */
        wrong = kont_box_new(0, NULL);
    }
    if (index == 0) {
        kont_release(box);
    } else if (index == 1) {
        kont_retain(box);
    } else if (index == 2) {
        kont_box_data(box);
    } else {
        kont_resume_with(box, UNIT);
    }
}

START_TEST(with_the_census_a_double_release_or_a_missing_retain_is_named) {
    char text[256];
    char expected[256];
    int status = in_child(use_freed, _i, text, sizeof text);
    snprintf(expected, sizeof expected,
             "libkont: %s: an object is used after its last release\n"
             "libkont: %s: it was released once too often, or kept without a retain\n",
             users_of_freed[_i], users_of_freed[_i]);
    ck_assert_str_eq(text, expected);
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
}
END_TEST

static kont_result fails(script *self, kont_result result) {
    (void)result;
    return kont_failure(kont_exception_new(KONT_EXCEPTION, self->data, NULL));
}

static kont_exception *ignore(kont_exception *exception) {
    (void)exception;
    return NULL;
}

static void ignore_plainly(kont_exception *exception) {
    (void)exception;
}

static void fail_unhandled(int unused) {
    (void)unused;
    REQUIRE(!launch(kont_empty_context(), KONT_START_UNDISPATCHED, fails, "first", NULL));
    kont_set_last_resort(ignore);
    REQUIRE(!launch(kont_empty_context(), KONT_START_UNDISPATCHED, fails, "ignored", NULL));
    kont_set_uncaught_exception_handler(ignore_plainly);
    REQUIRE(!launch(kont_empty_context(), KONT_START_UNDISPATCHED, fails, "ignored", NULL));
    kont_set_uncaught_exception_handler(NULL);
    REQUIRE(!launch(kont_empty_context(), KONT_START_UNDISPATCHED, fails, NULL, NULL));
}

START_TEST(an_uncaught_exception_is_printed_and_is_no_mistake) {
    char text[256];
    ck_assert_int_eq(in_child(fail_unhandled, 0, text, sizeof text), 0);
    ck_assert_str_eq(text,
                     "libkont: uncaught exception: first\n"
                     "libkont: uncaught exception: (no message)\n");
}
END_TEST

TCase *misuse_tests(void) {
    TCase *tests = case_new("misuse");
    tcase_add_test(tests, each_mistake_is_named);
    if (KONT__USES_SLABS) { /* Otherwise the sanitizer names it first. */
        tcase_add_loop_test(tests, with_the_census_a_double_release_or_a_missing_retain_is_named, 0,
                            4);
    }
    tcase_add_test(tests, an_uncaught_exception_is_printed_and_is_no_mistake);
    return tests;
}
