/* Capabilities `jobs`, `deferred`, `builders`, `blocking` and `uncaught`. */
#include "bridge.h"

#include <stdatomic.h>

static kcts_result key(void) {
    return give(kont_job_key());
}

static kcts_result make_job(kont_exception *(*make)(kont_job *, kont_job **), kcts_handle parent) {
    kont_job *job;
    kont_exception *thrown = make(object_of(parent), &job);
    return give_unless(thrown, kont_object(job));
}

static kcts_result job_new(kcts_handle parent) {
    return make_job(kont_job_new, parent);
}

static kcts_result supervisor_new(kcts_handle parent) {
    return make_job(kont_supervisor_job_new, parent);
}

static kcts_result non_cancellable(void) {
    return give_borrowed(kont_non_cancellable());
}

static kont_exception *run_exception_handler(kont_value data, kont_context *context,
                                             kont_exception *exception) {
    const kcts_lambda *handler = kont_as_pointer(data);
    return thrown_by(
        handler->call(handler, (kcts_handle[]){as_handle(context), as_handle(exception)}));
}

static kcts_result exception_handler_new(const kcts_lambda *handler) {
    return give_new(kont_exception_handler_new(run_exception_handler, kont_pointer(handler)));
}

static kcts_result complete_with(kcts_handle job, kcts_result result) {
    bool accepted;
    kont_exception *thrown = kont_job_complete(object_of(job), result_argument(result), &accepted);
    return give_unless(thrown, kont_int(accepted));
}

static kcts_result complete(kcts_handle job, kcts_handle exception) {
    return complete_with(job, give_unit(object_of(exception)));
}

static kcts_result start(kcts_handle job) {
    bool started;
    kont_exception *thrown = kont_job_start(object_of(job), &started);
    return give_unless(thrown, kont_int(started));
}

static kcts_result cancel(kcts_handle job, kcts_handle cause) {
    return give_unit(kont_job_cancel(object_of(job), object_of(cause)));
}

static kcts_result join(kcts_handle job, kcts_handle caller) {
    return settle(caller, kont_job_join(object_of(job), lend(caller)));
}

static kcts_result invoke_on_completion(kcts_handle job, const kcts_lambda *lambda) {
    kont_handler handler = handler_of(lambda);
    kont_disposable *handle;
    kont_exception *thrown = kont_job_invoke_on_completion(object_of(job), handler, &handle);
    kont_value_release(handler.data);
    /* The ABI wants a handle even where there is nothing to dispose. */
    return give_unless(thrown, handle ? kont_object(handle) : kont_unit());
}

static kcts_result dispose(kcts_handle disposable) {
    kont_dispose(kont_as_object(value_of(disposable)));
    return give(kont_unit());
}

kcts_result for_each_in(kont_iterator *values, const kcts_lambda *action) {
    kont_exception *thrown = values ? NULL : kont_out_of_memory();
    bool has_next;
    while (!thrown && !(thrown = kont_iterator_has_next(values, &has_next)) && has_next) {
        kont_value each = kont_result_value(kont_iterator_next(values));
        thrown = thrown_by(action->call(action, (kcts_handle[]){handle_of(each)}));
        kont_value_release(each);
    }
    return give_unit(thrown);
}

static kcts_result for_each_child(kcts_handle job, const kcts_lambda *action) {
    kont_iterator *children = kont_job_children(object_of(job));
    return done_with(kont_object(children), for_each_in(children, action));
}

static kcts_result ensure_active(kcts_handle context) {
    return give_unit(kont_ensure_active(context_of(context)));
}

static kcts_result is_active(kcts_handle job) {
    return give_bool(kont_job_is_active(object_of(job)));
}

static kcts_result is_completed(kcts_handle job) {
    return give_bool(kont_job_is_completed(object_of(job)));
}

static kcts_result is_cancelled(kcts_handle job) {
    return give_bool(kont_job_is_cancelled(object_of(job)));
}

const kcts_jobs jobs_table = {
    .size = sizeof jobs_table,
    .key = key,
    .job_new = job_new,
    .supervisor_new = supervisor_new,
    .non_cancellable = non_cancellable,
    .exception_handler_new = exception_handler_new,
    .complete = complete,
    .start = start,
    .cancel = cancel,
    .join = join,
    .invoke_on_completion = invoke_on_completion,
    .dispose = dispose,
    .for_each_child = for_each_child,
    .ensure_active = ensure_active,
    .is_active = is_active,
    .is_completed = is_completed,
    .is_cancelled = is_cancelled,
};

static kcts_result deferred_new(kcts_handle parent) {
    return make_job(kont_completable_deferred_new, parent);
}

static kcts_result await(kcts_handle deferred, kcts_handle caller) {
    return settle(caller, kont_deferred_await(object_of(deferred), lend(caller)));
}

const kcts_deferred deferred_table = {sizeof deferred_table, deferred_new, complete_with, await};

static const kont_coroutine_start starts[] = {
    [KCTS_START_DEFAULT] = KONT_START_DEFAULT,
    [KCTS_START_LAZY] = KONT_START_LAZY,
    [KCTS_START_ATOMIC] = KONT_START_ATOMIC,
    [KCTS_START_UNDISPATCHED] = KONT_START_UNDISPATCHED,
};

static kcts_result launch(kcts_handle context, kcts_start mode, kcts_handle block) {
    kont_job *job;
    kont_exception *thrown = kont_launch(context_of(context), starts[mode], object_of(block), &job);
    return give_unless(thrown, kont_object(job));
}

static kcts_result async(kcts_handle context, kcts_start mode, kcts_handle block) {
    kont_job *job;
    kont_exception *thrown = kont_async(context_of(context), starts[mode], object_of(block), &job);
    return give_unless(thrown, kont_object(job));
}

static kcts_result coroutine_scope(kcts_handle block, kcts_handle caller) {
    return settle(caller, kont_coroutine_scope(object_of(block), lend(caller)));
}

static kcts_result supervisor_scope(kcts_handle block, kcts_handle caller) {
    return settle(caller, kont_supervisor_scope(object_of(block), lend(caller)));
}

static kcts_result with_context(kcts_handle context, kcts_handle block, kcts_handle caller) {
    return settle(caller, kont_with_context(context_of(context), object_of(block), lend(caller)));
}

const kcts_builders builders_table = {sizeof builders_table, launch,           async,
                                      coroutine_scope,       supervisor_scope, with_context};

static kcts_result run_blocking(kcts_handle context, kcts_handle block) {
    return from_kont(kont_run_blocking(context_of(context), object_of(block)));
}

const kcts_blocking blocking_table = {sizeof blocking_table, run_blocking};

static _Atomic(const kcts_lambda *) last_resort;

static kont_exception *run_last_resort(kont_exception *exception) {
    const kcts_lambda *handler = last_resort;
    return thrown_by(handler->call(handler, (kcts_handle[]){as_handle(exception)}));
}

static kcts_result install(const kcts_lambda *handler) {
    if (handler) { /* Another thread may be on its way to the old one. */
        last_resort = handler;
    }
    kont_set_last_resort(handler ? run_last_resort : NULL);
    return give(kont_unit());
}

const kcts_uncaught uncaught_table = {sizeof uncaught_table, install};
