/* Capabilities `cancellable`, `on-cancellation`, `dispatchers`, `delay`, `timeouts`, `executors`.
 */
#include "bridge.h"

static kcts_result suspend_cancellable(const kcts_lambda *block, kcts_handle caller) {
    return settle(caller,
                  kont_suspend_cancellable_coroutine(lend(caller), run_block, (void *)block));
}

static kcts_result cancel(kcts_handle continuation, kcts_handle cause) {
    bool cancelled;
    kont_exception *thrown =
        kont_cancellable_cancel(object_of(continuation), object_of(cause), &cancelled);
    return give_unless(thrown, kont_int(cancelled));
}

static kcts_result invoke_on_cancellation(kcts_handle continuation, const kcts_lambda *lambda) {
    kont_handler handler = handler_of(lambda);
    kont_exception *thrown = kont_invoke_on_cancellation(object_of(continuation), handler);
    return done_with(handler.data, give_unit(thrown));
}

static kcts_result resume_undispatched(kcts_handle continuation, kcts_handle dispatcher,
                                       kcts_result result) {
    return give_unit(kont_resume_undispatched(kont_retain(continuation), object_of(dispatcher),
                                              result_argument(result)));
}

static kcts_result is_active(kcts_handle continuation) {
    return give_bool(kont_cancellable_is_active(object_of(continuation)));
}

static kcts_result is_completed(kcts_handle continuation) {
    return give_bool(kont_cancellable_is_completed(object_of(continuation)));
}

static kcts_result is_cancelled(kcts_handle continuation) {
    return give_bool(kont_cancellable_is_cancelled(object_of(continuation)));
}

const kcts_cancellable cancellable_table = {
    .size = sizeof cancellable_table,
    .suspend_cancellable_coroutine = suspend_cancellable,
    .cancel = cancel,
    .invoke_on_cancellation = invoke_on_cancellation,
    .resume_undispatched = resume_undispatched,
    .is_active = is_active,
    .is_completed = is_completed,
    .is_cancelled = is_cancelled,
};

static kont_exception *run_on_cancellation(kont_value data, kont_exception *cause, kont_value value,
                                           kont_context *context) {
    const kcts_lambda *lambda = unboxed(data);
    return thrown_by(lambda->call(
        lambda, (kcts_handle[]){as_handle(cause), handle_of(value), as_handle(context)}));
}

static kcts_result resume(kcts_handle continuation, kcts_handle value, const kcts_lambda *lambda) {
    kont_on_cancellation handler = {lambda ? run_on_cancellation : NULL, boxed(lambda)};
    kont_exception *thrown = kont_cancellable_resume(kont_retain(continuation),
                                                     kont_value_retain(value_of(value)), handler);
    return done_with(handler.data, give_unit(thrown));
}

const kcts_on_cancellation on_cancellation_table = {sizeof on_cancellation_table, resume};

typedef struct methods {
    const kcts_dispatcher *dispatcher;
    const kcts_clock *clock;
} methods;

static const methods *methods_of(kont_context *self) {
    return kont_box_data(kont_as_object(kont_element_data(self)));
}

static kont_exception *run_is_dispatch_needed(kont_context *self, kont_context *context,
                                              bool *needed) {
    const kcts_dispatcher *dispatcher = methods_of(self)->dispatcher;
    return thrown_by_test(dispatcher->is_dispatch_needed(dispatcher, as_handle(context)), needed);
}

static kont_exception *run_dispatch(kont_context *self, kont_context *context, kont_task *task) {
    const kcts_dispatcher *dispatcher = methods_of(self)->dispatcher;
    kont_exception *thrown =
        thrown_by(dispatcher->dispatch(dispatcher, as_handle(context), as_handle(task)));
    if (!thrown) {
        kont_release(task);
    }
    return thrown;
}

static kont_exception *run_schedule(kont_context *self, int64_t millis,
                                    kont_continuation *continuation) {
    const kcts_clock *clock = methods_of(self)->clock;
    return thrown_by(clock->schedule_resume_after_delay(clock, millis, as_handle(continuation)));
}

static kont_exception *run_invoke_on_timeout(kont_context *self, int64_t millis,
                                             kont_context *context, kont_task *task,
                                             kont_handler *dispose) {
    (void)context;
    const kcts_clock *clock = methods_of(self)->clock;
    *dispose = handler_of(clock->invoke_on_timeout(clock, millis, as_handle(task)));
    kont_release(task);
    return NULL;
}

static kcts_result clocked_dispatcher_new(const kcts_dispatcher *dispatcher,
                                          const kcts_clock *clock) {
    static const kont_dispatcher_class plain = {run_is_dispatch_needed, run_dispatch, NULL, NULL};
    static const kont_dispatcher_class clocked = {run_is_dispatch_needed, run_dispatch,
                                                  run_schedule, run_invoke_on_timeout};
    void *box = kont_box_new(sizeof(methods), NULL);
    if (!box) {
        return give_new(NULL);
    }
    *(methods *)kont_box_data(box) = (methods){dispatcher, clock};
    kont_context *made = kont_dispatcher_new(clock ? &clocked : &plain, kont_object(box));
    kont_release(box);
    return give_new(made);
}

static kcts_result dispatcher_new(const kcts_dispatcher *dispatcher) {
    return clocked_dispatcher_new(dispatcher, NULL);
}

static kcts_result run(kcts_handle task) {
    return give_unit(kont_task_run(kont_retain(task)));
}

static kcts_result unconfined(void) {
    return give_borrowed(kont_dispatchers_unconfined());
}

static kcts_result yield(kcts_handle caller) {
    return settle(caller, kont_yield(lend(caller)));
}

static kcts_result dispatch(kcts_handle dispatcher, kcts_handle context, kcts_handle task) {
    kont_exception *thrown =
        kont_dispatcher_dispatch(object_of(dispatcher), object_of(context), kont_retain(task));
    if (thrown)
        kont_release(task);
    return give_unit(thrown);
}

const kcts_dispatchers dispatchers_table = {
    sizeof dispatchers_table, dispatcher_new, run, unconfined, yield, dispatch};

static kcts_result delay(int64_t millis, kcts_handle caller) {
    return settle(caller, kont_delay(millis, lend(caller)));
}

const kcts_delay delay_table = {sizeof delay_table, clocked_dispatcher_new, delay};

static kcts_result with_timeout(int64_t millis, kcts_handle block, kcts_handle caller) {
    return settle(caller, kont_with_timeout(millis, object_of(block), lend(caller)));
}

static kcts_result with_timeout_or_null(int64_t millis, kcts_handle block, kcts_handle caller) {
    return settle(caller, kont_with_timeout_or_null(millis, object_of(block), lend(caller)));
}

const kcts_timeouts timeouts_table = {sizeof timeouts_table, with_timeout, with_timeout_or_null};

static kcts_result default_dispatcher(void) {
    return give_borrowed(kont_dispatchers_default());
}

static kcts_result single_thread_new(void) {
    return give_new(kont_single_thread_context_new());
}

static kcts_result close_dispatcher(kcts_handle dispatcher) {
    kont_dispatcher_close(object_of(dispatcher));
    return give(kont_unit());
}

const kcts_executors executors_table = {sizeof executors_table, default_dispatcher,
                                        single_thread_new, close_dispatcher};
