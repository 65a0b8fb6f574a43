/* An operator has its effect whatever stands before or after it, even another of its own kind. */
#include "shared.h"

#include <stdio.h>
#include <string.h>

enum effect {
    CATCHES = 1,
    RETRIES,
    TAKES,
    TAKES_WHILE,
    COMPLETES,
    TRANSFORMS_LATEST,
    COLLECTS_LATEST,
    DEBOUNCES,
    SAMPLES,
    TIMES_OUT
};

enum {
    A_WHILE = 4 * PERIOD
};

/* What has happened: each value that arrives, `acts` for an operator's action, and `end`. */
static char story[64];

static void tell(const char *word) {
    size_t length = strlen(story);
    snprintf(story + length, sizeof story - length, "%s%s", length ? " " : "", word);
}

static k_result tells_the_value(k_frame *f, k_result in) {
    (void)in;
    int value = k_as_int(k_argument(f, 0));
    tell(value == 0 ? "acts" : value == 1 ? "1" : "2");
    return k_return_unit();
}

static k_ref told(k_ref flow) {
    return K_GET(flows, on_each(flow, k_function(tells_the_value, .arity = 1)));
}

static k_result is_one(k_frame *f, k_result in) {
    (void)in;
    return k_return(k_bool(k_as_int(k_argument(f, 0)) == 1));
}

static k_ref with_effect(int effect, k_ref up) {
    const k_step *acts = s_collect(told(k_flow_of(k_list(k_int(0)))), k_steps(s_value(k_unit())));
    switch (effect) {
    case CATCHES:
        return k_catch(up, k_steps(acts));
    case RETRIES:
        return k_retry_when(up, k_steps(acts, s_value(k_bool(false))));
    case TAKES:
        return k_take(up, 1);
    case TAKES_WHILE:
        return K_GET(flows, take_while(up, k_function(is_one, .arity = 1)));
    case COMPLETES:
        return k_on_completion(up, k_steps(acts));
    case TRANSFORMS_LATEST:
        return k_transform_latest(up, k_steps(s_delay(A_WHILE), s_emit(k_it)));
    case COLLECTS_LATEST:
        return k_channel_flow(
            k_steps(s_collect_latest(up, k_steps(s_delay(A_WHILE), s_send(k_this, k_it)))));
    case DEBOUNCES:
        return k_debounce(up, A_WHILE);
    case SAMPLES:
        return k_sample(up, A_WHILE + 2 * PERIOD);
    default:
        return k_catch(k_flow_timeout(up, A_WHILE), k_steps(acts));
    }
}

static void pass_periods(int count) {
    for (int i = 0; i < count; i++)
        pass_a_period();
}

/* The origin gives 1 and soon 2, and then falls silent. At the end a channel fails, and the
 * collector of a hot flow is cancelled. */
static void play(const char *kind, k_ref flow, k_ref origin, bool is_hot) {
    story[0] = '\0';
    k_ref collector =
        k_launch_in(k_catch(told(flow), k_steps(s_value(k_unit()))), k_timed_scope_of(NULL));
    pass_a_period();
    for (int value = 1; value <= 2; value++) {
        (void)(is_hot ? k_try_emit(origin, k_int(value)) : k_try_send(origin, k_int(value)));
        pass_periods(value == 1 ? 2 : 7);
    }
    tell("end");
    if (is_hot)
        k_cancel(collector, NULL);
    else
        k_must(k_try_close(origin, k_error("error")));
    pass_a_period();
    k_log_name(kind, story);
}

/* Here `take` lets both values pass, and waits for a third; and the other dispatcher has a clock.
 */
static k_ref neighbour(int which, k_ref up) {
    if (which == ON_DISPATCHER)
        return k_flow_on(up, k_clock_dispatcher("other"));
    return which == TAKE ? k_take(up, 3) : through_operator(which, up);
}

/* `sample` would drop the value with which `take` ends. */
static void beside_each_operator(void) {
    int effect = k_parameter();
    for (int which = TRANSFORM; which <= (effect == TAKES ? SAMPLE - 1 : SAMPLE); which++) {
        k_ref first = k_channel(1, KCTS_SUSPEND), second = k_channel(1, KCTS_SUSPEND);
        play(operator_names[which], with_effect(effect, neighbour(which, k_receive_as_flow(first))),
             first, false);
        play(operator_names[which],
             neighbour(which, with_effect(effect, k_consume_as_flow(second))), second, false);
    }
}
#define EITHER_WAY(name, story) "main  " name "  " story "\nmain  " name "  " story "\n"
#define FIRST_ONLY(name) EITHER_WAY(name, "1 end")
#define SECOND_ONLY(name) EITHER_WAY(name, "2 end")
#define ACTS_AT_THE_END(name) EITHER_WAY(name, "1 2 end acts")
#define ACTS_SOONER(name) EITHER_WAY(name, "1 2 acts end")

static void after_a_hot_flow(void) {
    static const char *const names[] = {
        "take",           "take-while", "on-completion", "transform-latest",
        "collect-latest", "debounce",   "sample",        "timeout"};
    for (int effect = TAKES; effect <= TIMES_OUT; effect++) {
        k_ref hot = k_parameter() ? k_state_flow(k_int(1)) : k_shared_flow(0, 1, KCTS_SUSPEND);
        play(names[effect - TAKES], with_effect(effect, hot), hot, true);
    }
}

static const char each_effect[] =
    "main  take              1 end\n"
    "main  take-while        1 end\n"
    "main  on-completion     1 2 end acts\n"
    "main  transform-latest  2 end\n"
    "main  collect-latest    2 end\n"
    "main  debounce          2 end\n"
    "main  sample            2 end\n"
    "main  timeout           1 2 acts end\n";

#define NEEDS "context dispatchers delay jobs channels flows channel-flows merged-flows timed-flows"
#define EACH_EFFECT "FLOW-15 FLOW-16 FLOW-28 MERGE-5 MERGE-7 TIME-1 TIME-3 TIME-5"

static const k_case cases[] = {
    {"flow/effects/of-take", "FLOW-15", NEEDS, beside_each_operator, K_WITH(TAKES),
     ALL_BUT_SAMPLE(FIRST_ONLY)},
    {"flow/effects/of-take-while", "FLOW-16", NEEDS, beside_each_operator, K_WITH(TAKES_WHILE),
     EVERY_OPERATOR(FIRST_ONLY)},
    {"flow/effects/of-catch", "FLOW-21", NEEDS, beside_each_operator, K_WITH(CATCHES),
     EVERY_OPERATOR(ACTS_AT_THE_END)},
    {"flow/effects/of-retry-when", "FLOW-25", NEEDS, beside_each_operator, K_WITH(RETRIES),
     EVERY_OPERATOR(ACTS_AT_THE_END)},
    {"flow/effects/of-on-completion", "FLOW-28", NEEDS, beside_each_operator, K_WITH(COMPLETES),
     EVERY_OPERATOR(ACTS_AT_THE_END)},
    {"flow/effects/of-transform-latest", "MERGE-5", NEEDS " cancellable", beside_each_operator,
     K_WITH(TRANSFORMS_LATEST), EVERY_OPERATOR(SECOND_ONLY)},
    {"flow/effects/of-collect-latest", "MERGE-7", NEEDS " cancellable", beside_each_operator,
     K_WITH(COLLECTS_LATEST), EVERY_OPERATOR(SECOND_ONLY)},
    {"flow/effects/of-debounce", "TIME-1", NEEDS, beside_each_operator, K_WITH(DEBOUNCES),
     EVERY_OPERATOR(SECOND_ONLY)},
    {"flow/effects/of-sample", "TIME-3", NEEDS " cancellable", beside_each_operator,
     K_WITH(SAMPLES), EVERY_OPERATOR(SECOND_ONLY)},
    {"flow/effects/of-timeout", "TIME-5", NEEDS, beside_each_operator, K_WITH(TIMES_OUT),
     EVERY_OPERATOR(ACTS_SOONER)},
    {"flow/effects/after-a-shared-flow", EACH_EFFECT, NEEDS " shared-flows cancellable",
     after_a_hot_flow, K_WITH(false), each_effect},
    {"flow/effects/after-a-state-flow", EACH_EFFECT, NEEDS " shared-flows state-flows cancellable",
     after_a_hot_flow, K_WITH(true), each_effect},
};
K_CASES(cases);
