#include "shared.h"

#include <stdio.h>

enum {
    MANY = 200
};

static struct measurement {
    k_ref collector_is_busy; /* a job, for whose end the source waits */
    int offered;             /* the last value that the source has tried to emit */
    int first, last;         /* of those that have arrived after the 0 */
    bool has_gaps;
} now;

static k_result notes_offer(k_frame *f, k_result in) {
    (void)in;
    now.offered = k_as_int(k_argument(f, 0));
    return k_return_unit();
}

static k_result notes_arrival(k_frame *f, k_result in) {
    (void)in;
    int value = k_as_int(k_argument(f, 0));
    if (now.first == 0)
        now.first = value;
    else if (value != now.last + 1)
        now.has_gaps = true;
    now.last = value;
    return k_return_unit();
}

k_ref measured_source(void) {
    now = (struct measurement){.collector_is_busy = k_job(NULL)};
    k_ref values[MANY];
    for (int i = 0; i < MANY; i++)
        values[i] = k_int(i + 1);
    k_ref numbers = k_flow_of((k_refs){values, MANY});
    k_ref noted = K_GET(flows, on_each(numbers, k_function(notes_offer, .arity = 1)));
    return k_flow(k_steps(s_emit(k_int(0)), s_join(now.collector_is_busy),
                          s_collect(noted, k_steps(s_emit(k_it)))));
}

void measure_in(const char *kind, k_ref scope, k_ref flow) {
    k_ref work = k_job(NULL);
    k_ref noted = K_GET(flows, on_each(flow, k_function(notes_arrival, .arity = 1)));
    k_launch_in(k_on_each(noted, k_steps(s_join(work))), scope);
    k_run_all();
    k_complete(now.collector_is_busy);
    k_run_all();
    int offered = now.offered;
    k_complete(work);
    k_run_all();

    char detail[40] = "none";
    if (offered == MANY)
        snprintf(detail, sizeof detail, "keeps %d..%d", now.first, now.last);
    else if (offered > 0)
        snprintf(detail, sizeof detail, "holds %d", offered - 1);
    k_log_name(kind, detail);
    if (now.has_gaps || (offered < MANY && (now.first != 1 || now.last != MANY)))
        k_log("lost");
}

k_ref via_channel_flow(k_ref flow) {
    return k_channel_flow(k_steps(s_collect(flow, k_steps(s_send(k_this, k_it)))));
}

k_ref via_callback_flow(k_ref flow) {
    return k_callback_flow(
        k_steps(s_collect(flow, k_steps(s_send(k_this, k_it))), s_close(k_this, NULL)));
}

k_ref via_produce_in(k_ref flow) {
    return k_receive_as_flow(k_produce_in(flow, k_scope_of(NULL)));
}

k_ref via_flat_map_merge(k_ref flow, int concurrency) {
    return k_flat_map_merge(k_flow_of(k_list(k_unit())), concurrency, k_steps(s_value(flow)));
}

k_ref via_transform_latest(k_ref flow) {
    return k_transform_latest(k_flow_of(k_list(k_unit())),
                              k_steps(s_collect(flow, k_steps(s_emit(k_it)))));
}
