/* Two exceptions stay two, although one is the cause of the other or they look alike. */
#include "shared.h"

enum {
    LATER_WRAPS,
    EARLIER_WRAPS,
    ALIKE,
    SAME_CAUSE
};

typedef struct pair {
    k_ref earlier, later;
} pair;

static k_ref failure(const char *name, k_ref cause) {
    return k_exception(KCTS_THROWABLE, name, cause);
}

static pair related(int how) {
    k_ref cause = how == SAME_CAUSE ? k_error("cause") : NULL;
    if (how == EARLIER_WRAPS) {
        k_ref later = k_error("later");
        return (pair){failure("earlier", later), later};
    }
    k_ref earlier = failure("earlier", cause);
    if (how == LATER_WRAPS)
        return (pair){earlier, failure("later", earlier)};
    return (pair){earlier,
                  k_named("later", K_GET(core, exception_new(KCTS_THROWABLE, "earlier", cause)))};
}

static k_ref failing_cleanup(k_ref exception) {
    return k_flow(k_steps(s_finally(k_steps(s_emit(k_int(1))), k_steps(s_rethrow(exception)))));
}

static void collect(const char *kind, k_ref flow, k_code action) {
    k_call_in(kind, k_timed_scope_of(NULL), k_steps(s_collect(flow, action)));
    pass_a_period();
}

static void later_supersedes(void) {
    k_code acts = k_steps(s_log("acts"), s_value(k_bool(false)));
    for (int which = ON_COMPLETION; which <= RETRY_WHEN; which++) {
        pair two = related(k_parameter());
        k_ref up = failing_cleanup(two.later);
        k_ref flow = which == CATCH        ? k_catch(up, acts)
                     : which == RETRY      ? k_retry(up, 1, acts)
                     : which == RETRY_WHEN ? k_retry_when(up, acts)
                                           : k_on_completion(k_flow_of(k_list(k_int(1))),
                                                             k_steps(s_rethrow(two.later)));
        k_calls(operator_names[which], k_steps(s_collect(flow, k_steps(s_rethrow(two.earlier)))));
        k_run_all();
        if (which != ON_COMPLETION && k_parameter() != EARLIER_WRAPS)
            k_log_value("suppressed", k_suppressed(two.later, 0));
    }
}
#define SUPERSEDES(name) "main  " name "  thrown later\n"
#define SUPPRESSES(name) SUPERSEDES(name) "main  suppressed  earlier\n"
#define HANDLERS(X) SUPERSEDES("on-completion") X("catch") X("retry") X("retry-when")

#define EACH_OPERATOR for (int which = TRANSFORM; which <= SAMPLE; which++)

static void upstream_wraps_a_cancellation(void) {
    EACH_OPERATOR {
        k_ref up = k_flow(k_steps(s_rethrow(failure("wrapper", k_cancellation("stop")))));
        collect(operator_names[which], through_operator(which, up), k_steps(s_value(k_unit())));
    }
}

static k_ref one_and_no_end(void) {
    return k_flow(k_steps(s_emit(k_int(1)), s_await_cancellation()));
}

static void collector_wraps_a_failure(void) {
    EACH_OPERATOR {
        collect(operator_names[which], through_operator(which, one_and_no_end()),
                k_steps(s_rethrow(k_exception(KCTS_CANCELLATION, "stop", k_error("error")))));
    }
}

static k_result wraps_its_cause(k_frame *f, k_result in) {
    (void)in;
    return k_throw(failure("wrapper", k_argument(f, 1)));
}

static k_ref wrapping_its_end(void) {
    return K_GET(flows, on_completion(one_and_no_end(), k_function(wraps_its_cause, .arity = 2)));
}

/* The collector stops at its first value, or is cancelled after it. */
static void cleanup_wraps_its_end(void) {
    EACH_OPERATOR {
        k_ref flow = through_operator(which, wrapping_its_end());
        k_code accepts = k_steps(s_value(k_bool(k_parameter())));
        k_ref job = k_call_in(operator_names[which], k_timed_scope_of(NULL),
                              k_steps(s_first(flow, accepts)));
        pass_a_period();
        if (!k_parameter())
            k_cancel(job, NULL);
        k_run_all();
    }
}

static void cleanup_wraps_a_stop(void) {
    k_code nothing = k_steps(s_value(k_unit()));
    k_ref one = k_flow_of(k_list(k_int(1)));
    collect("take", k_take(wrapping_its_end(), 1), nothing);
    collect("take-while", k_take_while(wrapping_its_end(), k_steps(s_value(k_bool(false)))),
            nothing);
    collect("zip", k_zip(wrapping_its_end(), one, nothing), nothing);
    collect("zip-second", k_zip(one, wrapping_its_end(), nothing), nothing);
}

/* A failure wraps a cancellation, and then a cancellation wraps a failure. */
static k_ref throwing_a_wrapper(int turn) {
    return k_flow(
        k_steps(s_rethrow(turn ? k_exception(KCTS_CANCELLATION, "wrapper", k_error("error"))
                               : failure("wrapper", k_cancellation("stop")))));
}

static void handlers_get_the_wrapper(void) {
    k_code logs = k_steps(s_log_value("given", k_it), s_value(k_bool(false)));
    for (int turn = 0; turn < 2; turn++) {
        k_ref flow = k_retry_when(k_retry(throwing_a_wrapper(turn), 1, logs), logs);
        k_calls("collect", k_steps(s_collect(k_catch(k_on_completion(flow, logs), logs), logs)));
        k_run_all();
    }
}
#define GIVEN "main  given  wrapper\n"
#define ALL_GET_IT GIVEN GIVEN GIVEN GIVEN "main  collect  value unit\n"

static void sharing_goes_by_the_wrapper(void) {
    for (int turn = 0; turn < 2; turn++) {
        k_ref job = k_job(NULL);
        k_share_in(throwing_a_wrapper(turn), k_scope_of(job), k_eagerly(), 0);
        k_run_all();
        k_log_job_state("scope", job);
        k_cancel(job, NULL);
    }
}

#define WRAPPER(name) "main  " name "  thrown wrapper\n"
#define CANCELLED(name) "main  " name "  cancelled\n"

#define LEAST "context dispatchers jobs builders flows"
#define SUPPRESSION "exceptions " LEAST
#define NEEDS LEAST " delay channels channel-flows merged-flows timed-flows"
#define RULES "FLOW-31 FLOW-22 FLOW-30"

static const k_case cases[] = {
    {"flow/related/later-wraps-the-earlier", RULES, SUPPRESSION, later_supersedes,
     K_WITH(LATER_WRAPS), HANDLERS(SUPPRESSES)},
    {"flow/related/earlier-wraps-the-later", RULES, LEAST, later_supersedes, K_WITH(EARLIER_WRAPS),
     HANDLERS(SUPERSEDES)},
    {"flow/related/same-class-and-message", RULES, SUPPRESSION, later_supersedes, K_WITH(ALIKE),
     HANDLERS(SUPPRESSES)},
    {"flow/related/same-message-and-cause", RULES, SUPPRESSION, later_supersedes,
     K_WITH(SAME_CAUSE), HANDLERS(SUPPRESSES)},
    {"flow/related/upstream-wraps-a-cancellation", "LAW-4", NEEDS, upstream_wraps_a_cancellation,
     NULL, EVERY_OPERATOR(WRAPPER)},
    {"flow/related/collector-wraps-a-failure", "FLOW-3", NEEDS " job-helpers",
     collector_wraps_a_failure, NULL, EVERY_OPERATOR(CANCELLED)},
    {"flow/related/cleanup-wraps-the-cancellation", "LAW-4", NEEDS " job-helpers",
     cleanup_wraps_its_end, K_WITH(false), EVERY_OPERATOR(WRAPPER)},
    {"flow/related/cleanup-wraps-the-stop-of-first", "LAW-4 FLOW-19", NEEDS " job-helpers",
     cleanup_wraps_its_end, K_WITH(true), EVERY_OPERATOR(WRAPPER)},
    {"flow/related/cleanup-wraps-the-stop-of-an-operator", "LAW-4 FLOW-19",
     LEAST " delay merged-flows job-helpers", cleanup_wraps_a_stop, NULL,
     WRAPPER("take") WRAPPER("take-while") WRAPPER("zip") WRAPPER("zip-second")},
    {"flow/related/handlers-get-the-wrapper", "FLOW-21 FLOW-23 FLOW-25 FLOW-28", LEAST,
     handlers_get_the_wrapper, NULL, ALL_GET_IT ALL_GET_IT},
    {"flow/related/sharing-goes-by-the-wrapper", "SHARING-6",
     "context dispatchers jobs flows sharing", sharing_goes_by_the_wrapper, NULL,
     "main  reported  wrapper\n"
     "main  scope     completed,cancelled\n"
     "main  scope     active\n"},
};
K_CASES(cases);
