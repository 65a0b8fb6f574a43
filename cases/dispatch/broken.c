/* A dispatcher that throws, from isDispatchNeeded or from dispatch. */
#include "shared.h"

enum {
    QUESTION_THROWS,
    DISPATCH_THROWS
};

static k_result answer_or_throw(k_ref context) {
    return k_parameter() == QUESTION_THROWS ? k_throw(k_error("error")) : k_always(context);
}

static k_ref broken_dispatcher(void) {
    return k_dispatcher(answer_or_throw, k_throws, "error");
}

/* Kotlin wraps the exception in some releases and not in others. */
static void log_root_cause(const char *kind, k_result result) {
    if (k_is_thrown(result) && k_cause(result.handle))
        result = k_throw(k_cause(result.handle));
    k_log_outcome(kind, result);
}

static void resume_plainly(void) {
    start_in_place(broken_dispatcher(), k_function(waits));
    log_root_cause("resume", k_try_resume_with(k_unpark(), k_return_unit()));
}

static void resume_cancellably(void) {
    start_in_place(broken_dispatcher(), k_function(waits_cancellably));
    log_root_cause("resume", k_try_resume_with(k_unpark(), k_return_unit()));
}

static void yield(void) {
    k_ref completion = k_completion(broken_dispatcher());
    log_root_cause("start", k_start_unintercepted_or_return(yielding("a", 1), NULL, completion));
}

static void launch(void) {
    k_ref parent = k_job(NULL);
    k_ref context = k_plus(k_plus(parent, k_logging_handler("reported")), broken_dispatcher());
    k_ref block = logging_scope_block("block");
    k_log_outcome("launch", K_TRY(builders, launch(context, KCTS_START_DEFAULT, block)));
    k_log_job_state("parent", parent);
}

static const k_case cases[] = {
    {"dispatch/broken/resume-when-question-throws", "DISPATCH-6", "exceptions safe dispatchers",
     resume_plainly, K_WITH(QUESTION_THROWS),
     "main  before\n"
     "main  start   suspended\n"
     "main  resume  thrown error\n"},
    {"dispatch/broken/resume-when-dispatch-throws", "DISPATCH-6", "exceptions safe dispatchers",
     resume_plainly, K_WITH(DISPATCH_THROWS),
     "main  before\n"
     "main  start   suspended\n"
     "main  resume  thrown error\n"},
    {"dispatch/broken/cancellable-resume-when-question-throws", "DISPATCH-6",
     "exceptions cancellable dispatchers", resume_cancellably, K_WITH(QUESTION_THROWS),
     "main  start   suspended\n"
     "main  resume  thrown error\n"},
    {"dispatch/broken/cancellable-resume-when-dispatch-throws", "DISPATCH-6",
     "exceptions cancellable dispatchers", resume_cancellably, K_WITH(DISPATCH_THROWS),
     "main  start   suspended\n"
     "main  resume  thrown error\n"},
    {"dispatch/broken/yield-when-question-throws", "DISPATCH-6", "exceptions dispatchers", yield,
     K_WITH(QUESTION_THROWS),
     "main  a      1\n"
     "main  start  thrown error\n"},
    {"dispatch/broken/yield-when-dispatch-throws", "DISPATCH-6", "exceptions dispatchers", yield,
     K_WITH(DISPATCH_THROWS),
     "main  a      1\n"
     "main  start  thrown error\n"},
    {"dispatch/broken/launch-when-question-throws", "DISPATCH-7",
     "context dispatchers jobs builders", launch, K_WITH(QUESTION_THROWS),
     "main  reported  error\n"
     "main  launch    thrown error\n"
     "main  parent    completed,cancelled\n"},
    {"dispatch/broken/launch-when-dispatch-throws", "DISPATCH-7",
     "context dispatchers jobs builders", launch, K_WITH(DISPATCH_THROWS),
     "main  reported  error\n"
     "main  launch    thrown error\n"
     "main  parent    completed,cancelled\n"},
};
K_CASES(cases);
