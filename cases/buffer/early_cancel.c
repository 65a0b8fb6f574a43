/* A collector of consumeAsFlow that is cancelled before any task of its own has run. */
#include <case.h>

enum fusion {
    DIRECT,
    BUFFER,
    CONFLATE,
    BUFFER_ELSEWHERE,
    FUSIONS
};

static k_ref fused(int fusion, k_ref flow) {
    switch (fusion) {
    case BUFFER:
        return k_buffer(flow, 4, KCTS_SUSPEND);
    case CONFLATE:
        return k_conflate(flow);
    case BUFFER_ELSEWHERE:
        return k_flow_on(k_buffer(flow, 0, KCTS_SUSPEND), k_queue_dispatcher("other"));
    default:
        return flow;
    }
}

static void cancel_each(bool before_the_call) {
    for (int fusion = DIRECT; fusion < FUSIONS; fusion++) {
        k_ref channel = k_channel(1, KCTS_SUSPEND);
        const k_step *collect =
            s_collect(fused(fusion, k_consume_as_flow(channel)), k_steps(s_log("got")));
        if (before_the_call)
            k_calls("collect", k_steps(s_cancel_self(), collect));
        else
            k_cancel(k_calls("collect", k_steps(collect)), NULL);
        k_run_all();
        k_log_channel_result("send", k_try_send(channel, k_int(1)));
    }
}

static void before_the_call(void) {
    cancel_each(true);
}

static void before_the_first_task(void) {
    cancel_each(false);
}

#define NEEDS "context dispatchers jobs builders channels flows channel-flows"
#define CONSUMED                                                                                   \
    "main  collect  cancelled\n"                                                                   \
    "main  send     closed cancelled\n"

static const k_case cases[] = {
    {"buffer/early-cancel/before-the-call", "BUFFER-14", NEEDS, before_the_call, NULL,
     CONSUMED CONSUMED CONSUMED CONSUMED},
    {"buffer/early-cancel/before-the-first-task", "BUFFER-14", NEEDS, before_the_first_task, NULL,
     CONSUMED CONSUMED CONSUMED CONSUMED},
};
K_CASES(cases);
