/* A job holds what waits on it for as long as that waits. */
#include "shared.h"

static k_result waits_for_ever(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_cancellable(k_ignore, f->self));
    return in;
}

static k_result joins(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_join(k_lookup("job"), f->self));
    return in;
}

static void stop(k_ref job) {
    k_cancel(job, k_cancellation("stop"));
}

static void waiting_in_child(void) {
    k_ref parent = k_job(NULL);
    lifetime_start(k_function(waits_for_ever), k_job(parent));
    parent = lifetime_hold_only(parent);
    stop(parent);
    lifetime_hold_only(parent);
}

static void joiner(void) {
    k_ref job = k_named("job", k_job(NULL));
    lifetime_start(k_function(joins), NULL);
    job = lifetime_hold_only(job);
    k_complete(job);
    lifetime_hold_only(job);
}

static void cancelled_joiner(void) {
    k_ref job = k_named("job", k_job(NULL));
    k_ref own_job = k_job(NULL);
    lifetime_start(k_function(joins), own_job);
    stop(own_job);
    k_complete(lifetime_hold_only(job));
}

static void handler(void) {
    k_ref job = k_job(NULL);
    k_invoke_on_completion(job, k_logger("handler"));
    stop(k_drop_all_but(job));
}

/* The payload is the value of the joiner's own job, so it lives as long as that context does. */
static void context_of_cancelled_joiner(void) {
    k_ref job = k_named("job", k_job(NULL));
    k_ref own_job = k_deferred(NULL);
    lifetime_start(k_function(joins), own_job);
    k_complete_with(own_job, k_return(lifetime_payload()));
    k_complete(lifetime_hold_only(job));
}

static void children_left_unvisited(void) {
    k_ref parent = k_job(NULL);
    k_job(parent);
    k_ref second = k_deferred(parent);
    k_log_outcome("children", K_TRY(jobs, for_each_child(parent, k_thrower("boom"))));
    k_complete_with(second, k_return(lifetime_payload()));
    stop(parent);
    lifetime_hold_only(NULL);
}

static const k_case cases[] = {
    {"lifetime/job/holds-a-child-and-its-waiter", "LIFETIME-12 LIFETIME-13",
     "destructors cancellable jobs", waiting_in_child, NULL,
     "main  start       suspended\n"
     "main  frames      1\n"
     "main  completion  thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  frames      0\n"},
    {"lifetime/job/holds-a-joiner", "LIFETIME-12", "destructors jobs", joiner, NULL,
     "main  start       suspended\n"
     "main  frames      1\n"
     "main  completion  value unit\n"
     "main  frames      0\n"},
    {"lifetime/job/forgets-a-cancelled-joiner", "LIFETIME-13", "destructors jobs", cancelled_joiner,
     NULL,
     "main  start       suspended\n"
     "main  completion  thrown stop  ~CANCELLABLE-34 any-cancellation\n"
     "main  frames      0\n"},
    {"lifetime/job/holds-a-handler-whose-handle-is-dropped", "LIFETIME-12", "destructors jobs",
     handler, NULL, "main  handler  stop\n"},
    {"lifetime/job/forgets-the-context-of-a-cancelled-joiner", "LIFETIME-13",
     "destructors jobs deferred", context_of_cancelled_joiner, NULL,
     "main  start       suspended\n"
     "main  completion  thrown CancellationException#1\n"
     "main  frames      0\n"},
    {"lifetime/job/forgets-children-that-were-not-visited", "LIFETIME-13",
     "destructors jobs deferred", children_left_unvisited, NULL,
     "main  children  thrown boom\n"
     "main  frames    0\n"},
};
K_CASES(cases);
