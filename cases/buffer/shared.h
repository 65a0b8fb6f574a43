/* Measures the buffers between a source and a collector that is busy. */
#ifndef BUFFER_SHARED_H
#define BUFFER_SHARED_H

#include <case.h>

/* Begins a measurement. The flow emits 0, waits until the collector is busy, and emits 1 to 200. */
k_ref measured_source(void);

/*
 * Collects a flow that was made from that source, and stays busy with the 0 while the source emits
 * all that it can. It logs one of these, and also `lost` if values are missing that should not be.
 *
 *     none        the source's first emit has waited for the collector
 *     holds N     N further emits have returned, and the next has waited
 *     keeps A..B  no emit has waited, and the collector then gets these values
 */
void measure_in(const char *kind, k_ref scope, k_ref flow);
#define measure(kind, flow) measure_in(kind, k_scope_of(NULL), flow)

#define buffered(flow, capacity) k_buffer(flow, capacity, KCTS_SUSPEND)
#define elsewhere(flow) k_flow_on(flow, k_queue_dispatcher("other"))
/* These pass the values of a flow on, each through the builder or the operator of its name. */
k_ref via_channel_flow(k_ref flow);
k_ref via_callback_flow(k_ref flow);
k_ref via_produce_in(k_ref flow);
k_ref via_flat_map_merge(k_ref flow, int concurrency);
k_ref via_transform_latest(k_ref flow);

#endif
