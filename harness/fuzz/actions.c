/* The operations of the core that cannot suspend. */
#include "interpreter.h"

static k_ref plus(k_ref context, k_ref element) {
    return context && element ? k_plus(context, element) : context ? context : element;
}

static void start(int index, k_ref context) {
    const int *arguments = fuzz_operation_at(index)->arguments;
    k_ref function = k_function(fuzz_body, .kind = (kcts_function_kind)arguments[1], .n = index);
    k_ref completion = k_completion(plus(context, fuzz_element(arguments[2])));
    fuzz_text label = fuzz_label(index, "");
    if (arguments[0] == FUZZ_OR_RETURN) {
        k_log_result(label.text, k_start_unintercepted_or_return(function, NULL, completion));
    } else if (arguments[0] == FUZZ_START_COROUTINE) {
        k_log_outcome(label.text, k_start_coroutine(function, NULL, completion));
    } else {
        k_result created = arguments[0] == FUZZ_CREATE
                               ? k_create_coroutine(function, NULL, completion)
                               : k_create_coroutine_unintercepted(function, NULL, completion);
        k_log_outcome(label.text, created);
        /* From here on it is a continuation like those of `suspend`. */
        fuzz_record(&fuzz_world.continuations, index, k_must(created))->kind =
            arguments[0] == FUZZ_CREATE ? FUZZ_SAFE : FUZZ_RAW;
    }
}

static bool is_cancellable(const fuzz_made *continuation) {
    return continuation->kind == FUZZ_CANCELLABLE;
}

/* Resuming a raw continuation twice is undefined. The others refuse. */
static bool is_resumable(const fuzz_made *continuation) {
    return !continuation->settled || continuation->kind == FUZZ_SAFE ||
           is_cancellable(continuation);
}

static k_ref dispatcher_for(const fuzz_made *continuation) {
    k_ref own = fuzz_interceptor_in(continuation->context);
    return fuzz_is_queued(own) ? own : fuzz_element(FUZZ_FIRST);
}

static void resume(int index) {
    const int *arguments = fuzz_operation_at(index)->arguments;
    fuzz_made *target = fuzz_pick(&fuzz_world.continuations, arguments[0], is_resumable);
    if (!target)
        return;
    target->settled = true;
    k_result result = fuzz_outcome(index, arguments[1]);
    if (is_cancellable(target) && arguments[1] == FUZZ_ON_CANCELLATION)
        result =
            k_resume_on_cancellation(target->object, result.handle, k_logger("on-cancellation"));
    else if (is_cancellable(target) && arguments[1] == FUZZ_UNDISPATCHED)
        result = k_resume_undispatched(target->object, dispatcher_for(target), result);
    else
        result = k_try_resume_with(target->object, result);
    k_log_outcome(fuzz_label(index, "").text, result);
}

static bool is_completable(const fuzz_made *job) {
    return job->code == FUZZ_JOB;
}

static k_ref parent(int choice, k_ref context) {
    const fuzz_made *newest =
        fuzz_pick(&fuzz_world.jobs, 0, fuzz_world.has_loops ? is_completable : NULL);
    if (choice == FUZZ_NEWEST_JOB)
        return newest ? newest->object : NULL;
    return choice == FUZZ_OWN_JOB && context ? k_get(context, k_job_key()) : NULL;
}

void fuzz_record_job(int index, k_ref job) {
    fuzz_record(&fuzz_world.jobs, index, job);
    k_log_job_state(fuzz_label(index, "").text, job);
}

/* With no dispatcher it would run on a pool, and with no handler it would print. */
k_ref fuzz_scope(const fuzz_site *site, int context, int its_parent) {
    k_ref scope = plus(fuzz_element(FUZZ_FIRST), fuzz_interceptor_in(site->context));
    scope = plus(scope, fuzz_element(context));
    scope = plus(scope, k_logging_handler("exception-handler"));
    return plus(scope, parent(its_parent, site->context));
}

/* A channel may be shared with another coroutine, but a collector may not. */
static void launch(const fuzz_site *site) {
    k_ref context = fuzz_scope(site, site->arguments[0], site->arguments[2]);
    kcts_start mode = (kcts_start)site->arguments[1];
    fuzz_outlet *outlet = site->outlet && site->outlet->is_channel ? site->outlet : NULL;
    k_ref block = k_scope_block(fuzz_body, .n = site->index, .data = outlet);
    fuzz_record_job(site->index, site->code == FUZZ_ASYNC ? k_async(context, mode, block)
                                                          : k_launch(context, mode, block));
}

static k_ref new_job(int kind, k_ref its_parent) {
    if (kind == FUZZ_DEFERRED)
        return k_deferred(its_parent);
    return kind == FUZZ_SUPERVISOR ? k_supervisor_job(its_parent) : k_job(its_parent);
}

static bool complete(const fuzz_made *job, k_result result) {
    if (job->kind == FUZZ_DEFERRED)
        return k_complete_with(job->object, result);
    return k_complete_exceptionally(job->object, k_is_thrown(result) ? result.handle : NULL);
}

static void act_on_job(int index) {
    const fuzz_operation *operation = fuzz_operation_at(index);
    const int *arguments = operation->arguments;
    const fuzz_made *job = fuzz_pick(&fuzz_world.jobs, arguments[0],
                                     operation->code == FUZZ_COMPLETE ? is_completable : NULL);
    if (!job)
        return;
    fuzz_text label = fuzz_label(index, "");
    if (operation->code == FUZZ_COMPLETE)
        k_log_bool(label.text, complete(job, fuzz_outcome(index, arguments[1])));
    else if (operation->code == FUZZ_START_JOB)
        k_log_bool(label.text, k_start(job->object));
    else if (operation->code == FUZZ_CANCEL)
        k_cancel(job->object, arguments[1] ? fuzz_outcome(index, FUZZ_CANCELLATION).handle : NULL);
    else
        k_invoke_on_completion(job->object, fuzz_handler(index));
    k_log_job_state(label.text, job->object);
}

static void cancel_continuation(int index) {
    const int *arguments = fuzz_operation_at(index)->arguments;
    const fuzz_made *target = fuzz_pick(&fuzz_world.continuations, arguments[0], is_cancellable);
    if (!target)
        return;
    k_ref cause = arguments[1] ? fuzz_outcome(index, FUZZ_ERROR).handle : NULL;
    k_log_bool(fuzz_label(index, "").text, k_cancel_continuation(target->object, cause));
}

static void log_states(int index) {
    for (int i = 0; i < fuzz_world.jobs.count; i++)
        k_log_job_state(fuzz_label(index, ":job").text, fuzz_world.jobs.items[i].object);
    for (int i = 0; i < fuzz_world.continuations.count; i++)
        if (is_cancellable(&fuzz_world.continuations.items[i]))
            k_log_continuation_state(fuzz_label(index, ":continuation").text,
                                     fuzz_world.continuations.items[i].object);
    for (int i = 0; i < fuzz_world.channels.count; i++)
        k_log_channel_state(fuzz_label(index, ":channel").text,
                            fuzz_world.channels.items[i].object);
    for (int i = 0; i < fuzz_world.flows.count; i++)
        if (fuzz_is_hot(&fuzz_world.flows.items[i]))
            k_log_list(fuzz_label(index, ":replay").text,
                       k_replay_cache(fuzz_world.flows.items[i].object));
    fuzz_log_locks(fuzz_label(index, ":lock").text);
}

static void log_suppressed(int index) {
    for (int i = 0; i < fuzz_world.exceptions.count; i++) {
        k_ref exception = fuzz_world.exceptions.items[i].object;
        k_log_value(fuzz_label(index, ":of").text, exception);
        k_ref suppressed;
        for (size_t n = 0; (suppressed = k_suppressed(exception, n)); n++)
            k_log_value(fuzz_label(index, "").text, suppressed);
    }
}

void fuzz_act(const fuzz_site *site) {
    int index = site->index;
    k_ref context = site->context;
    const fuzz_operation *operation = fuzz_operation_at(index);
    switch (operation->code) {
    case FUZZ_START:
        start(index, context);
        break;
    case FUZZ_RESUME:
        resume(index);
        break;
    case FUZZ_CANCEL_CONTINUATION:
        cancel_continuation(index);
        break;
    case FUZZ_LAUNCH:
    case FUZZ_ASYNC:
        launch(site);
        break;
    case FUZZ_JOB:
        fuzz_record_job(index,
                        new_job(operation->arguments[0], parent(operation->arguments[1], context)));
        break;
    case FUZZ_STATES:
        log_states(index);
        break;
    case FUZZ_SUPPRESSED:
        log_suppressed(index);
        break;
    case FUZZ_RUN:
        k_log_bool(fuzz_label(index, "").text, k_run_next());
        break;
    case FUZZ_RUN_ALL:
        k_run_all();
        k_log(fuzz_label(index, "").text);
        break;
    case FUZZ_ADVANCE:
        k_advance(operation->arguments[0]);
        k_log(fuzz_label(index, "").text);
        break;
    default:
        act_on_job(index);
    }
}
