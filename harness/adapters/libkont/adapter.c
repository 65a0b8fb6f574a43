/* The adapter for libkont. It sees only the library's public headers. */
#include "bridge.h"

#include <kont/debug.h>

/* The census slows every allocation, so only a host that asks for the count turns it on. */
static size_t live_objects(void) {
    kont_debug_enable();
    return kont_debug_live_objects();
}

static const kcts_destructors destructors_table = {sizeof destructors_table, live_objects};
static const kcts_promise promise = {sizeof promise};

static const kcts_capability capabilities[] = {
    {"core", &core_table, false},
    {"threads", &promise, false},
    {"destructors", &destructors_table, false},
    {"exceptions", &exceptions_table, false},
    {"start-with-parameter", &start_with_parameter_table, false},
    {"create", &create_table, false},
    {"safe", &safe_table, false},
    {"context", &context_table, false},
    {"interception", &interception_table, false},
    {"probes", &probes_table, false},
    {"sequences", &sequences_table, false},
    {"cancellable", &cancellable_table, false},
    {"on-cancellation", &on_cancellation_table, false},
    {"dispatchers", &dispatchers_table, false},
    {"delay", &delay_table, false},
    {"timeouts", &timeouts_table, false},
    {"jobs", &jobs_table, false},
    {"deferred", &deferred_table, false},
    {"builders", &builders_table, false},
    {"executors", &executors_table, false},
    {"blocking", &blocking_table, false},
    {"uncaught", &uncaught_table, false},
    {"timers", &promise, false},
    {"equality", &equality_table, false},
    {"invoke", &invoke_table, false},
    {"subkeys", &subkeys_table, false},
    {"lists", &lists_table, false},
    {"job-helpers", &job_helpers_table, false},
    {"durations", &durations_table, false},
    {"parallelism", &parallelism_table, false},
    {"pools", &pools_table, false},
    {"interruption", &interruption_table, false},
    {"naming", &naming_table, false},
    {"thread-elements", &thread_elements_table, false},
    {"channels", &channels_table, false},
    {"produce", &produce_table, false},
    {"select", &select_table, false},
    {"mutex", &mutex_table, false},
    {"semaphore", &semaphore_table, false},
    {"flows", &flows_table, false},
    {"channel-flows", &channel_flows_table, false},
    {"merged-flows", &merged_flows_table, false},
    {"timed-flows", &timed_flows_table, false},
    {"shared-flows", &shared_flows_table, false},
    {"state-flows", &state_flows_table, false},
    {"sharing", &sharing_table, false},
    {NULL, NULL, false},
};

const kcts_adapter *kcts_adapter_open(void) {
    static const kcts_adapter adapter = {
        .size = sizeof adapter,
        .abi_version = KCTS_ABI_VERSION,
        .name = "libkont",
        .version = LIBKONT_VERSION,
        .capabilities = capabilities,
        .close = kont_shutdown,
        .release = KCTS_RELEASE,
    };
    return &adapter;
}
