/* onJoin, onAwait and onTimeout. Each waits through a signal: a task for the clock to run, or the
 * data of a completion handler. Such a clause is tried again only once its signal has come. */
#include "../dispatch/dispatcher.h"
#include "select.h"

typedef struct select_signal {
    kont_task task; /* its target is the selection */
    kont__select_clause *clause;
} select_signal;

static select_signal *signal_new(kont__select_clause *clause) {
    select_signal *self = kont__new(KONT__SIGNAL, sizeof *self);
    if (KONT__OOM(!self)) {
        return NULL;
    }
    self->task.proxy.target = kont_retain(clause->selection);
    self->clause = clause;
    return self;
}

static kont_result outcome_of_clause(kont__select_clause *clause) {
    return clause->kind == KONT_ON_AWAIT ? kont_deferred_get_completed(clause->waiter.source)
                                         : kont_success(kont_unit());
}

static kont_exception *give_signal(kont_value data, kont_exception *cause) {
    (void)cause;
    kont__select_clause *clause = ((select_signal *)kont_as_object(data))->clause;
    kont_result result = outcome_of_clause(clause);
    if (clause->waiter.claim(&clause->waiter, result, KONT__NO_HANDLER)) {
        return kont__waiter_deliver(&clause->waiter);
    }
    kont_result_release(result);
    return NULL;
}

static kont_exception *signal_run(kont_task *task) {
    kont_exception *thrown = give_signal(kont_object(task), NULL);
    kont_release(task);
    return thrown;
}

/* [SELECT-7, SELECT-8] */
static kont_result attempt_join(kont__waiter *waiter, bool queues) {
    (void)queues;
    kont__select_clause *clause = (kont__select_clause *)waiter;
    bool started;
    bool was_completed = kont_job_is_completed(waiter->source);
    kont_exception *thrown = kont_job_start(waiter->source, &started);
    if (thrown || was_completed) {
        return thrown ? kont_failure(thrown) : outcome_of_clause(clause);
    }
    select_signal *self = signal_new(clause);
    kont_disposable *handle = NULL;
    thrown = KONT__OOM(!self)
                 ? kont_out_of_memory()
                 : kont_job_invoke_on_completion(
                       waiter->source, (kont_handler){give_signal, kont_object(self)}, &handle);
    kont_release(self);
    clause->dispose = (kont_handler){kont__dispose_handler, kont_object(handle)};
    return KONT__OOM(thrown) ? kont_failure(thrown) : kont_suspended();
}

/* [SELECT-9, SELECT-16] */
static kont_result attempt_timeout(kont__waiter *waiter, bool queues) {
    (void)queues;
    kont__select_clause *clause = (kont__select_clause *)waiter;
    if (clause->millis <= 0 || clause->is_registered) {
        return kont_success(kont_unit());
    }
    select_signal *self = signal_new(clause);
    kont_context *context = clause->selection->context;
    kont__dispatcher *clock = kont__clock_of(context);
    kont_exception *thrown =
        KONT__OOM(!self) ? kont_out_of_memory()
                         : clock->type->invoke_on_timeout((kont_context *)clock, clause->millis,
                                                          context, &self->task, &clause->dispose);
    if (KONT__OOM(thrown)) {
        kont_release(self);
        return kont_failure(thrown);
    }
    return kont_suspended();
}

static void dispose_of_signal(kont__waiter *waiter, kont_context *context) {
    (void)context;
    kont_handler dispose = ((kont__select_clause *)waiter)->dispose;
    if (dispose.run) {
        kont__uncaught(dispose.run(dispose.data, NULL));
    }
    kont_value_release(dispose.data);
}

const kont__operation kont__awaiting_job = {attempt_join, dispose_of_signal};
const kont__operation kont__awaiting_time = {attempt_timeout, dispose_of_signal};

KONT__AT_LOAD static void define_signal(void) {
    kont__destroy_methods[KONT__SIGNAL] = kont__proxy_destroy;
    kont__run_methods[KONT__SIGNAL] = signal_run;
}
