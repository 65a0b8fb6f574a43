/*
 * The adapter for Kotlin/JVM. The C state machines run inside real ContinuationImpl subclasses, and
 * everything else is Kotlin's own code. A collector promises no `destructors`.
 */
#include "jvm.h"
#include "tables.h"

#include <stdio.h>

static const kcts_promise promise = {sizeof promise};

static const kcts_capability capabilities[] = {
    {"core", &jni_core, false},
    {"exceptions", &jni_exceptions, false},
    {"start-with-parameter", &jni_start_with_parameter, false},
    {"create", &jni_create, false},
    {"safe", &jni_safe, false},
    {"context", &jni_context, false},
    {"interception", &jni_interception, false},
    {"probes", &jni_probes, false},
    {"sequences", &jni_sequences, false},
    {"cancellable", &jni_cancellable, false},
    {"on-cancellation", &jni_on_cancellation, false},
    {"dispatchers", &jni_dispatchers, false},
    {"delay", &jni_delay, false},
    {"timeouts", &jni_timeouts, false},
    {"jobs", &jni_jobs, false},
    {"deferred", &jni_deferred, false},
    {"builders", &jni_builders, false},
    {"executors", &jni_executors, false},
    {"blocking", &jni_blocking, false},
    {"uncaught", &jni_uncaught, false},
    {"equality", &jni_equality, false},
    {"invoke", &jni_invoke, false},
    {"subkeys", &jni_subkeys, false},
    {"lists", &jni_lists, false},
    {"job-helpers", &jni_job_helpers, false},
    {"durations", &jni_durations, false},
    {"parallelism", &jni_parallelism, false},
    {"pools", &jni_pools, false},
    {"interruption", &jni_interruption, false},
    {"naming", &jni_naming, false},
    {"thread-elements", &jni_thread_elements, false},
    {"channels", &jni_channels, false},
    {"produce", &jni_produce, false},
    {"select", &jni_select, false},
    {"mutex", &jni_mutex, false},
    {"semaphore", &jni_semaphore, false},
    {"flows", &jni_flows, false},
    {"channel-flows", &jni_channel_flows, false},
    {"merged-flows", &jni_merged_flows, false},
    {"timed-flows", &jni_timed_flows, false},
    {"shared-flows", &jni_shared_flows, false},
    {"state-flows", &jni_state_flows, false},
    {"sharing", &jni_sharing, false},
    {"threads", &promise, false},
    {"timers", &promise, false},
    {NULL, NULL, false},
};

const kcts_adapter *kcts_adapter_open(void) {
    static char version[32];
    static const kcts_adapter adapter = {
        .size = sizeof adapter,
        .abi_version = KCTS_ABI_VERSION,
        .name = "kotlin-jvm-jni",
        .version = version,
        .capabilities = capabilities,
        .release = KCTS_RELEASE,
    };
    if (!jvm_start()) {
        return NULL;
    }
    static jvm_method part = {.name = "versionPart"};
    snprintf(version, sizeof version, "%d.%d.%d", (int)jvm_call_long(&part, NUMBER(0)),
             (int)jvm_call_long(&part, NUMBER(1)), (int)jvm_call_long(&part, NUMBER(2)));
    return &adapter;
}
