/* Each builder, with a block that is no lambda and so has no frame of its own. */
#include "shared.h"

enum {
    RETURNS,
    THROWS,
    IS_RESUMED,
    IS_CANCELLED,
    IS_CANCELLED_AT_ONCE
};

/* The first four are async in each mode. */
static const char *const builders[] = {"default",    "lazy", "atomic", "undispatched", "scope",
                                       "supervisor", "same", "other",  "timeout",      "or-null"};
static const kcts_start modes[] = {KCTS_START_DEFAULT, KCTS_START_LAZY, KCTS_START_ATOMIC,
                                   KCTS_START_UNDISPATCHED};

static size_t builder;
static bool has_run;
static k_ref gate, error, parent;

static k_result block(const k_ref *arguments, k_ref caller) {
    (void)arguments;
    has_run = true;
    if (k_parameter() == RETURNS)
        return k_return(k_int(1));
    return k_parameter() == THROWS ? k_throw(error) : k_await(gate, caller);
}

static k_result build(k_ref caller) {
    k_ref function =
        k_scope_block(NULL, .frameless = block, .kind = (kcts_function_kind)k_parameters()[1]);
    switch (builder) {
    case 4:
        return k_coroutine_scope(function, caller);
    case 5:
        return k_supervisor_scope(function, caller);
    case 6:
        return k_with_context(k_logging_handler("reported"), function, caller);
    case 7:
        return k_with_context(k_queue_dispatcher("other"), function, caller);
    case 8:
        return k_with_timeout(1000, function, caller);
    case 9:
        return k_with_timeout_or_null(1000, function, caller);
    default:
        return k_await(k_async(k_plus(k_context_of(caller), parent), modes[builder], function),
                       caller);
    }
}

static k_result logs_the_ending(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(build(f->self));
    if (has_run)
        k_log_ending(builders[builder], in);
    else
        k_log_name(builders[builder], "never-ran");
    return k_return_unit();
}

/* The caller of async is not under `parent`, so that it sees how the new job ends. */
static void in_each_builder(void) {
    error = k_error("error");
    for (builder = 0; builder < sizeof builders / sizeof *builders; builder++) {
        has_run = false;
        gate = k_deferred(NULL);
        parent = k_supervisor_job(NULL);
        (void)k_launch(k_timed_scope_of(builder < 4 ? NULL : parent), KCTS_START_UNDISPATCHED,
                       k_scope_block(logs_the_ending));
        if (k_parameter() != IS_CANCELLED_AT_ONCE)
            k_run_all();
        if (k_parameter() >= IS_CANCELLED) {
            k_cancel(parent, NULL);
            k_run_all();
        }
        (void)k_complete_with(gate, k_return(k_int(1)));
        k_run_all();
        (void)k_complete(parent);
    }
}

/* Three builders look at the job when the dispatcher comes to their block. */
#define ENDINGS(checked, others)                                                                   \
    "main  default       " checked                                                                 \
    "\n"                                                                                           \
    "main  lazy          " checked                                                                 \
    "\n"                                                                                           \
    "main  atomic        " others                                                                  \
    "\n"                                                                                           \
    "main  undispatched  " others                                                                  \
    "\n"                                                                                           \
    "main  scope         " others                                                                  \
    "\n"                                                                                           \
    "main  supervisor    " others                                                                  \
    "\n"                                                                                           \
    "main  same          " others                                                                  \
    "\n"                                                                                           \
    "main  other         " checked                                                                 \
    "\n"                                                                                           \
    "main  timeout       " others                                                                  \
    "\n"                                                                                           \
    "main  or-null       " others "\n"

#define NEEDS "context dispatchers delay timeouts jobs deferred builders"

static const k_case cases[] = {
    {"builder/functions/reference/returns", "BUILDER-14 BUILDER-16 TIMEOUT-1", NEEDS,
     in_each_builder, K_WITH(RETURNS, KCTS_REFERENCE), ENDINGS("value 1", "value 1")},
    {"builder/functions/reference/throws", "BUILDER-14 BUILDER-19 TIMEOUT-1", NEEDS,
     in_each_builder, K_WITH(THROWS, KCTS_REFERENCE), ENDINGS("thrown error", "thrown error")},
    {"builder/functions/reference/is-resumed", "BUILDER-14 BUILDER-16 TIMEOUT-1", NEEDS,
     in_each_builder, K_WITH(IS_RESUMED, KCTS_REFERENCE), ENDINGS("value 1", "value 1")},
    {"builder/functions/reference/is-cancelled", "BUILDER-6 BUILDER-22", NEEDS, in_each_builder,
     K_WITH(IS_CANCELLED, KCTS_REFERENCE), ENDINGS("cancelled", "cancelled")},
    {"builder/functions/reference/is-cancelled-at-once", "BUILDER-3 BUILDER-4 BUILDER-27", NEEDS,
     in_each_builder, K_WITH(IS_CANCELLED_AT_ONCE, KCTS_REFERENCE),
     ENDINGS("never-ran", "cancelled")},
    {"builder/functions/hand-written/returns", "BUILDER-14 BUILDER-16 TIMEOUT-1", NEEDS,
     in_each_builder, K_WITH(RETURNS, KCTS_HAND_WRITTEN), ENDINGS("value 1", "value 1")},
    {"builder/functions/hand-written/throws", "BUILDER-14 BUILDER-19 TIMEOUT-1", NEEDS,
     in_each_builder, K_WITH(THROWS, KCTS_HAND_WRITTEN), ENDINGS("thrown error", "thrown error")},
    {"builder/functions/hand-written/is-resumed", "BUILDER-14 BUILDER-16 TIMEOUT-1", NEEDS,
     in_each_builder, K_WITH(IS_RESUMED, KCTS_HAND_WRITTEN), ENDINGS("value 1", "value 1")},
    {"builder/functions/hand-written/is-cancelled", "BUILDER-6 BUILDER-22", NEEDS, in_each_builder,
     K_WITH(IS_CANCELLED, KCTS_HAND_WRITTEN), ENDINGS("cancelled", "cancelled")},
    {"builder/functions/hand-written/is-cancelled-at-once", "BUILDER-3 BUILDER-4 BUILDER-27", NEEDS,
     in_each_builder, K_WITH(IS_CANCELLED_AT_ONCE, KCTS_HAND_WRITTEN),
     ENDINGS("never-ran", "cancelled")},
};
K_CASES(cases);
