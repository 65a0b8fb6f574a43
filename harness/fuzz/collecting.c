/* emit, and the operations that collect the newest flow. They do so only on a queue. */
#include "interpreter.h"

static k_result emit(const fuzz_site *site) {
    const fuzz_outlet *outlet = site->outlet;
    if (!outlet || (outlet->is_channel && !fuzz_may_send(site, NULL)))
        return fuzz_skipped();
    k_ref value = fuzz_number(site->index);
    return outlet->is_channel ? K_TRY(channels, send(outlet->target, value, site->caller))
                              : K_TRY(flows, emit(outlet->target, value, site->caller));
}

k_result fuzz_call_collecting(const fuzz_site *site) {
    if (site->code == FUZZ_EMIT)
        return emit(site);
    const fuzz_made *flow = fuzz_pick(&fuzz_world.flows, 0, NULL);
    if (!flow || !fuzz_is_on_queue(site))
        return fuzz_skipped();
    if (site->code == FUZZ_FIRST_VALUE)
        return K_TRY(flows, first(flow->object, NULL, site->caller));
    k_ref action = FUZZ_LAMBDA(site, .parameters = 1, .outlet = site->outlet);
    return site->arguments[0]
               ? K_TRY(merged_flows, collect_latest(flow->object, action, site->caller))
               : K_TRY(flows, collect(flow->object, action, site->caller));
}

void fuzz_start_collecting(const fuzz_site *site) {
    const fuzz_made *flow = fuzz_pick(&fuzz_world.flows, 0, NULL);
    if (!flow)
        return;
    k_ref scope = fuzz_scope(site, FUZZ_FIRST, FUZZ_OWN_JOB);
    if (site->code == FUZZ_LAUNCH_IN) {
        k_ref watched = K_GET(flows, on_each(flow->object, FUZZ_LAMBDA(site, .parameters = 1)));
        fuzz_record_job(site->index, k_launch_in(watched, scope));
        return;
    }
    k_result made = k_try_produce_in(flow->object, scope);
    k_log_outcome(fuzz_label(site->index, "").text, made);
    if (k_is_value(made)) /* It may drop, as it has the flow's buffer. */
        fuzz_record(&fuzz_world.channels, site->index, made.handle)->is_fragile = true;
}
