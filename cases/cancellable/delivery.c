/* resume(value, onCancellation) gives the value on each path that has no task in a queue. */
#include "shared.h"

static void without_dispatcher(void) {
    after_suspending(k_named("job", k_job(NULL)));
}

static void on_unconfined(void) {
    after_suspending(k_plus(k_named("job", k_job(NULL)), k_unconfined()));
}

static const char continues_in_place[] =
    "main  start          suspended\n"
    "main  install        returned\n"
    "main  completion     value \"resource\"\n"
    "main  resume         returned\n"
    "main  job-cancelled\n";

static const k_case cases[] = {
    {"cancellable/delivery/without-a-dispatcher", "CANCELLABLE-27 CANCELLABLE-12",
     "cancellable on-cancellation jobs", without_dispatcher,
     K_WITH(INSTALL, RESUME_RESOURCE, CANCEL_JOB), continues_in_place},
    {"cancellable/delivery/on-unconfined", "CANCELLABLE-27 CANCELLABLE-12",
     "context cancellable on-cancellation dispatchers jobs", on_unconfined,
     K_WITH(INSTALL, RESUME_RESOURCE, CANCEL_JOB), continues_in_place},
    {"cancellable/delivery/inside-the-block", "CANCELLABLE-27 CANCELLABLE-12",
     "cancellable on-cancellation jobs", in_block_under_job, K_WITH(INSTALL, RESUME_RESOURCE),
     "main  install  returned\n"
     "main  resume   returned\n"
     "main  start    value \"resource\"\n"},
};
K_CASES(cases);
