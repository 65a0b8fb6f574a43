/* Each kind of child, made while each kind of parent is failing and waits for an earlier child. */
#include "shared.h"

static bool is_told_why(k_ref child) {
    k_ref cause = k_original(cause_of(child));
    return k_is_cancellation(cause) && k_same(k_cause(cause), k_lookup("error"));
}

/* Logs how many of the six are cancelled with the parent's failure as the cause. */
static void add_children(const char *kind, k_ref parent) {
    k_ref context = k_plus(parent, k_queue_dispatcher("queue"));
    k_ref block = k_function_of(K_IN_SCOPE, k_steps(s_value(k_unit())));
    k_refs children = k_list(k_job(parent), k_supervisor_job(parent), k_deferred(parent),
                             k_launch(context, KCTS_START_DEFAULT, block),
                             k_launch(context, KCTS_START_LAZY, block),
                             k_async(context, KCTS_START_UNDISPATCHED, block));
    k_run_all();
    int told = 0;
    for (size_t i = 0; i < children.count; i++)
        told += is_told_why(children.items[i]);
    k_log_int(kind, told);
    k_resume(k_unpark(), k_unit());
}

static void under_completable(const char *kind, k_ref parent) {
    (void)async_parked(parent);
    (void)k_complete_exceptionally(parent, k_error("error"));
    add_children(kind, parent);
}

static void under_failing_parents(void) {
    under_completable("job", k_job(NULL));
    under_completable("supervisor", k_supervisor_job(NULL));
    k_ref coroutine = async_parked(NULL);
    (void)async_parked(coroutine);
    k_resume_with_exception(k_unpark(), k_error("error"));
    add_children("coroutine", coroutine);
}

static const k_case cases[] = {
    {"job/late-children/are-told-the-failure", "JOB-11 JOB-16",
     "exceptions context dispatchers jobs deferred builders", under_failing_parents, NULL,
     "main  job         6\n"
     "main  supervisor  6\n"
     "main  coroutine   6\n"},
};
K_CASES(cases);
