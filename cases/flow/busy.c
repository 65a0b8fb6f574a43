/* Values that come while the collector is busy, whatever operator is in the way. */
#include "shared.h"

#include <stdio.h>
#include <string.h>

enum {
    OPEN_CHANNEL = 1,
    CLOSED_CHANNEL,
    STATE
};

enum {
    DEFAULT_SIZE = 64
};

static int last, emitted;

static k_result notes_the_last(k_frame *f, k_result in) {
    (void)in;
    last = k_as_int(k_argument(f, 0));
    return k_return_unit();
}

/* It is busy with its first value until `work` is complete. */
static k_ref start_busy(k_ref flow, k_ref work) {
    k_ref noted = K_GET(flows, on_each(flow, k_function(notes_the_last, .arity = 1)));
    k_ref collector = k_launch_in(k_on_each(noted, k_steps(s_join(work))), k_timed_scope_of(NULL));
    pass_a_period();
    return collector;
}

static void give(k_ref to, int value) {
    if (k_parameter() == STATE)
        k_must(k_set_value(to, k_int(value)));
    else
        k_try_send(to, k_int(value));
}

/* The collector is busy with 0 while 1 to `count` come. Gives the value that it ends on. */
static int last_after(int which, int count, bool are_spaced) {
    bool is_state = k_parameter() == STATE;
    k_ref origin = is_state ? k_state_flow(k_int(0)) : k_channel(KCTS_UNLIMITED, KCTS_SUSPEND);
    k_ref work = k_job(NULL);
    give(origin, 0);
    last = 0;
    k_ref collector =
        start_busy(through_operator(which, is_state ? origin : k_receive_as_flow(origin)), work);
    for (int value = 1; value <= count; value++) {
        give(origin, value);
        if (are_spaced)
            pass_a_period();
    }
    if (k_parameter() == CLOSED_CHANNEL && which != SAMPLE)
        k_must(k_try_close(origin, NULL));
    pass_a_period();
    k_complete(work);
    for (int i = 0; i < count; i++)
        pass_a_period();
    k_cancel(collector, NULL);
    k_run_all();
    return last;
}

/* One to four values come at once, and then each in a period of its own. */
static void catches_up(void) {
    for (int which = BUFFER; which <= SAMPLE; which++) {
        char ends[64] = "ends on";
        for (int i = 0; i < 8; i++) {
            size_t length = strlen(ends);
            snprintf(ends + length, sizeof ends - length, " %d",
                     last_after(which, i % 4 + 1, i >= 4));
        }
        k_log_name(operator_names[which], ends);
    }
}
#define CATCHES_UP(name) "main  " name "  ends on 1 2 3 4 1 2 3 4\n"
static const char caught_up[] = BUFFERING(CATCHES_UP) MERGING(CATCHES_UP) TIMED(CATCHES_UP)
    FURTHER(CATCHES_UP) CATCHES_UP("sample");

static k_result counts(k_frame *f, k_result in) {
    (void)f;
    (void)in;
    emitted++;
    return k_return_unit();
}

/* Whether the upstream of `before` gets this far ahead, although `which` comes after it. */
static const char *runs_ahead(int before, int which, int least) {
    k_ref up = k_flow(k_steps(s_repeat(MANY, k_steps(s_emit(k_int(1))))));
    up = K_GET(flows, on_each(up, k_function(counts, .arity = 1)));
    k_ref work = k_job(NULL);
    emitted = 0;
    k_ref collector = start_busy(through_operator(which, through_operator(before, up)), work);
    bool is_ahead = emitted >= least;
    k_cancel(collector, NULL);
    k_complete(work);
    k_run_all();
    return is_ahead ? "ahead" : "held";
}

/* A conflated upstream never waits. Kotlin/JVM's timeout replaces a default buffer before it. */
static void keeps_the_buffer_before_it(void) {
    for (int which = MERGE; which <= SAMPLE; which++) {
        if (which == TIMEOUT) {
            k_log_name(operator_names[which], runs_ahead(CONFLATE, which, MANY));
            continue;
        }
        char seen[32];
        snprintf(seen, sizeof seen, "%s %s %s", runs_ahead(CONFLATE, which, MANY),
                 runs_ahead(ON_DISPATCHER, which, DEFAULT_SIZE),
                 runs_ahead(CHANNEL_FLOW, which, DEFAULT_SIZE));
        k_log_name(operator_names[which], seen);
    }
}
#define AHEAD(name) "main  " name "  ahead ahead ahead\n"

#define NEEDS "context dispatchers delay jobs channels flows channel-flows merged-flows timed-flows"
#define LAST_ARRIVES "LAW-7 BUFFER-9 MERGE-5 MERGE-7 MERGE-11 TIME-1 TIME-3"

static const k_case cases[] = {
    {"flow/busy/catches-up-with-an-open-channel", LAST_ARRIVES, NEEDS, catches_up,
     K_WITH(OPEN_CHANNEL), caught_up},
    {"flow/busy/catches-up-with-a-closed-channel", LAST_ARRIVES " TIME-2", NEEDS, catches_up,
     K_WITH(CLOSED_CHANNEL), caught_up},
    {"flow/busy/catches-up-with-a-state", LAST_ARRIVES " STATE-2", NEEDS " state-flows", catches_up,
     K_WITH(STATE), caught_up},
    {"flow/busy/operator-keeps-the-buffer-before-it", "BUFFER-6 BUFFER-9 BUFFER-21", NEEDS,
     keeps_the_buffer_before_it, NULL,
     MERGING(AHEAD) "main  timeout  ahead\n" AHEAD("debounce") FURTHER(AHEAD) AHEAD("sample")},
};
K_CASES(cases);
