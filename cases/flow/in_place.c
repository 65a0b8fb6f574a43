/* Operators whose coroutines run in place, and so may have ended before the call that starts them
 * returns. Each scenario plays in three contexts, outside any event loop. */
#include "shared.h"

enum {
    UNCONFINED,
    IMMEDIATE,
    INTERCEPTOR
};

enum {
    EMPTY,
    ONE,
    FAILS,
    ENDLESS,
    ONE_AND_ENDLESS
};

/* yield dispatches even where no dispatch is needed. */
static k_result enqueues(void *queue, const k_ref *arguments) {
    return k_dispatch((k_ref)queue, arguments[0], arguments[1]);
}

static k_ref in_place(int place) {
    k_ref runner = place == UNCONFINED ? k_unconfined()
                   : place == IMMEDIATE
                       ? k_dispatcher(k_never, enqueues, k_queue_dispatcher("queue"))
                       : k_interceptor(k_return, k_ignore);
    return k_plus(k_logging_handler("reported"), runner);
}

#define EACH_PLACE for (int place = UNCONFINED; place <= INTERCEPTOR; place++)
#define THRICE(log) log log log

static k_ref upstream(int form) {
    const k_step *emits = s_emit(k_int(1)), *waits = s_await_cancellation();
    return k_flow(form == EMPTY     ? k_steps(s_value(k_unit()))
                  : form == ONE     ? k_steps(emits)
                  : form == FAILS   ? k_steps(s_throw("error"))
                  : form == ENDLESS ? k_steps(waits)
                                    : k_steps(emits, waits));
}

static k_ref play(const char *kind, int place, const k_step *step) {
    k_ref job = k_call_in(kind, in_place(place), k_steps(step));
    k_run_all();
    return job;
}

static k_ref collect(const char *kind, int place, k_ref flow) {
    return play(kind, place, s_collect(flow, k_steps(s_log_value(kind, k_it))));
}

static void cancel(k_ref job) {
    k_cancel(job, NULL);
    k_run_all();
}

/* An endless upstream is stopped at its value, or cancelled if it has none. */
static void through_each(void) {
    int form = k_parameter();
    EACH_PLACE {
        for (int which = BUFFER; which <= COMBINE_SECOND; which++) {
            if (which == TIMEOUT || which == DEBOUNCE)
                continue;
            k_ref flow = through_operator(which, upstream(form));
            k_ref job = form == ONE_AND_ENDLESS
                            ? play(operator_names[which], place, s_first(flow, NULL))
                            : collect(operator_names[which], place, flow);
            if (form == ENDLESS)
                cancel(job);
        }
    }
}
#define UNTIMED(X) THRICE(BUFFERING(X) MERGING(X) FURTHER(X))
#define ENDS(name) "main  " name "  value unit\n"
#define DELIVERS(name) "main  " name "  1\n" ENDS(name)
#define THROWS(name) "main  " name "  thrown error\n"
#define CANCELLED(name) "main  " name "  cancelled\n"
#define STOPS(name) "main  " name "  value 1\n"

/* These use the runtime's own timers, of which none falls due. */
static void through_timed(void) {
    EACH_PLACE {
        for (int form = FAILS; form <= ENDLESS; form++) {
            k_ref up = upstream(form);
            cancel(collect("timeout", place, k_flow_timeout(up, MINUTE)));
            cancel(collect("debounce", place, k_debounce(up, MINUTE)));
            cancel(collect("sample", place, k_sample(up, MINUTE)));
        }
        collect("timeout", place, k_flow_timeout(upstream(EMPTY), MINUTE));
        collect("timeout", place, k_flow_timeout(upstream(ONE), MINUTE));
        collect("debounce", place, k_debounce(upstream(EMPTY), MINUTE));
    }
}
#define ALL_TIMED(X) TIMED(X) X("sample")

/* The row has two forms of upstream, which play in both orders. */
static void two_flows(void) {
    k_code first = k_steps(s_value(k_it));
    EACH_PLACE {
        for (int side = 0; side < 2; side++) {
            k_ref a = upstream(k_parameters()[side]), b = upstream(k_parameters()[1 - side]);
            collect("zip", place, k_zip(a, b, first));
            if (k_parameter() != FAILS)
                continue;
            collect("combine", place, k_combine(a, b, first));
            collect("merge", place, k_merge(k_list(a, b)));
            collect("flat-map-merge", place, k_flat_map_merge(k_flow_of(k_list(a, b)), 2, first));
        }
    }
}
#define BOTH_ORDERS(log) THRICE(log log)

/* Only an eager sharing needs a replay for its first subscriber. */
static void sharing_starts_and_stops(void) {
    k_ref up = k_on_completion(upstream(ONE_AND_ENDLESS), k_steps(s_log("stops")));
    EACH_PLACE {
        for (int way = 0; way < 3; way++) {
            k_ref job = k_job(NULL);
            k_ref started = way == 0   ? k_eagerly()
                            : way == 1 ? k_lazily()
                                       : k_while_subscribed(0, INT64_MAX);
            k_ref hot = k_share_in(up, k_plus(in_place(place), job), started, way == 0);
            k_ref subscriber =
                k_launch_in(k_on_each(hot, k_steps(s_log_value("got", k_it))), in_place(place));
            k_run_all();
            cancel(subscriber);
            k_log("left");
            cancel(job);
        }
    }
}
#define GOES_ON "main  got  1\nmain  left\nmain  stops\n"
#define FOLLOWS "main  got  1\nmain  stops\nmain  left\n"

static void state_in_has_its_value(void) {
    EACH_PLACE {
        k_code logs = k_steps(s_log_value("state-in", k_it));
        cancel(play("state-in", place, s_collect_state_in(upstream(ONE), in_place(place), logs)));
    }
}

#define LEAST "context interception dispatchers jobs builders flows"
#define MERGES LEAST " merged-flows"
#define NEEDS MERGES " channels channel-flows"

static const k_case cases[] = {
    {"flow/in-place/empty-upstream", "LAW-7", NEEDS, through_each, K_WITH(EMPTY), UNTIMED(ENDS)},
    {"flow/in-place/upstream-ends-at-once", "LAW-7", NEEDS, through_each, K_WITH(ONE),
     UNTIMED(DELIVERS)},
    {"flow/in-place/upstream-fails-at-once", "LAW-4", NEEDS, through_each, K_WITH(FAILS),
     UNTIMED(THROWS)},
    {"flow/in-place/endless-upstream-is-cancelled", "LAW-8", NEEDS " job-helpers", through_each,
     K_WITH(ENDLESS), UNTIMED(CANCELLED)},
    {"flow/in-place/endless-upstream-is-stopped", "LAW-2 FLOW-17", NEEDS " job-helpers",
     through_each, K_WITH(ONE_AND_ENDLESS), UNTIMED(STOPS)},
    {"flow/in-place/timed-end-with-their-upstream", "LAW-4 LAW-7 LAW-8",
     LEAST " timed-flows timers job-helpers", through_timed, NULL,
     THRICE(ALL_TIMED(THROWS) ALL_TIMED(CANCELLED) ENDS("timeout") DELIVERS("timeout")
                ENDS("debounce"))},
    {"flow/in-place/zip-ends-with-an-empty-flow", "MERGE-9", MERGES " job-helpers", two_flows,
     K_WITH(EMPTY, ENDLESS), BOTH_ORDERS(ENDS("zip"))},
    {"flow/in-place/zip-ends-with-a-short-flow", "MERGE-9", MERGES " job-helpers", two_flows,
     K_WITH(ONE, ONE_AND_ENDLESS), BOTH_ORDERS(DELIVERS("zip"))},
    {"flow/in-place/failure-ends-an-endless-flow", "MERGE-2 MERGE-10", MERGES " job-helpers",
     two_flows, K_WITH(FAILS, ENDLESS),
     BOTH_ORDERS(THROWS("zip") THROWS("combine") THROWS("merge") THROWS("flat-map-merge"))},
    {"flow/in-place/sharing-starts-and-stops", "SHARING-1 SHARING-2 SHARING-3 SHARING-12",
     "context interception dispatchers jobs job-helpers flows sharing", sharing_starts_and_stops,
     NULL, THRICE(GOES_ON GOES_ON FOLLOWS)},
    {"flow/in-place/state-in-has-its-value", "SHARING-9", LEAST " sharing", state_in_has_its_value,
     NULL, THRICE("main  state-in  1\n" CANCELLED("state-in"))},
};
K_CASES(cases);
