/* shareIn after a buffer that has fused with a flow that cannot do without its channel. */
#include <case.h>

/* The places of the flows that Kotlin/JVM never lets drop, as buffer/merged shows. */
enum {
    MERGE = 2,
    FLAT_MAP_MERGE
};

/* The subscriber takes nothing. So 64 values wait in the shared flow, one at its door, and one in
 * the channel, unless the row's policy drops them. */
static void fill(void) {
    k_ref sent = k_state_flow(k_int(0));
    const k_step *counts = s_update(sent, k_steps(s_sum(k_it, k_int(1))));
    k_code emits = k_steps(s_repeat(200, k_steps(s_emit(k_unit()), counts)));
    k_code sends =
        k_steps(s_repeat(200, k_steps(s_send(k_this, k_unit()), counts)), s_join(k_job(NULL)));
    k_ref one = k_flow_of(k_list(k_unit()));
    k_refs flows = k_list(k_channel_flow(sends), k_callback_flow(sends),
                          k_merge(k_list(k_flow(emits), k_flow_of(k_empty_list()))),
                          k_flat_map_merge(one, 2, k_steps(s_value(k_flow(emits)))),
                          k_transform_latest(one, emits));
    for (size_t i = 0; i < flows.count; i++) {
        if (k_parameter() != KCTS_SUSPEND && (i == MERGE || i == FLAT_MAP_MERGE))
            continue;
        k_ref job = k_job(NULL), scope = k_scope_of(job);
        k_ref fused = k_buffer(flows.items[i], 1, (kcts_overflow)k_parameter());
        k_ref shared = k_share_in(fused, scope, k_lazily(), 0);
        k_launch_in(k_on_subscription(shared, k_steps(s_join(k_job(NULL)))), scope);
        k_run_all();
        k_log_value("sent", k_value(sent));
        k_cancel(job, NULL);
        k_run_all();
        k_must(k_set_value(sent, k_int(0)));
    }
}

#define SENT(count) "main  sent  " #count "\n"
#define NEEDS                                                                                      \
    "context dispatchers jobs channels flows channel-flows merged-flows shared-flows state-flows sharing"

static const k_case cases[] = {
    {"sharing/fused/both-buffers-fill", "SHARING-17", NEEDS, fill, K_WITH(KCTS_SUSPEND),
     SENT(66) SENT(66) SENT(66) SENT(66) SENT(66)},
    {"sharing/fused/dropping-buffer-never-waits", "BUFFER-9", NEEDS, fill, K_WITH(KCTS_DROP_OLDEST),
     SENT(200) SENT(200) SENT(200)},
};
K_CASES(cases);
