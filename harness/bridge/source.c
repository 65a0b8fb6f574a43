/* Presents the driver to the host as an adapter. */
#include "bridge.h"

#include "../fuzz/program.h"

#include <string.h>

static host_entries tables;
static kcts_capability capabilities[K__CAPABILITY_COUNT + 1];

#define PLACE(name, id, type) {&tables.id, sizeof(type)},
static const struct {
    void *table;
    size_t size;
} places[] = {K_CAPABILITIES(PLACE)};

/* A stand-in is no reason to declare a capability. */
static bool is_declared(k__capability capability) {
    const char *name = host_capability_names[capability];
    if (capability == k__capability_threads)
        return port.has[ENTRY_bridge_thread] && !port.lacks[FEATURE_DISPATCHERS];
    for (size_t entry = 0; entry < HOST_ENTRY_COUNT; entry++)
        if (port.has[entry] && strncmp(host_signatures[entry].name, name, strlen(name)) == 0 &&
            host_signatures[entry].name[strlen(name)] == '.')
            return true;
    return capability == k__capability_lists;
}

static const kcts_adapter *load(const char *command) {
    static kcts_adapter adapter;
    bridge_read_hello(bridge_start(command));
    bridge_fill_forwarded();
    tables = forwarded;
    bridge_fill_objects(&tables);
    bridge_fill_data(&tables);
    bridge_fill_frames(&tables);
    bridge_fill_contexts(&tables);
    bridge_fill_turns(&tables);
    bridge_fill_waits(&tables);
    bridge_fill_latches(&tables);
    size_t count = 0;
    for (k__capability each = 0; each < K__CAPABILITY_COUNT; each++) {
        *(size_t *)places[each].table = places[each].size;
        if (is_declared(each))
            capabilities[count++] =
                (kcts_capability){host_capability_names[each], places[each].table, false};
    }
    adapter = (kcts_adapter){sizeof adapter, KCTS_ABI_VERSION, port.name,   port.version,
                             capabilities,   bridge_stop,      KCTS_RELEASE};
    return &adapter;
}

static bool begins(const char *id, const char *prefix) {
    return strncmp(id, prefix, strlen(prefix)) == 0;
}

static bool is_on_jobs(const char *id) {
    static const char *const topics[] = {"job/",       "await/",          "builder/",    "select/",
                                         "sweep/job/", "sweep/race/jobs", FUZZ_ID_PREFIX};
    for (size_t i = 0; i < sizeof topics / sizeof *topics; i++)
        if (begins(id, topics[i]))
            return true;
    return false;
}

/* A generated program's log shows every dispatch and every cause, which no stand-in would get
 * right. */
static void take_away_stand_ins(host_entries *entries) {
    const bool *lacks = port.lacks;
    if (lacks[FEATURE_CONTINUATIONS] || lacks[FEATURE_UNWINDING])
        entries->core.start_unintercepted_or_return = NULL;
    if (lacks[FEATURE_CONTINUATIONS])
        entries->core.suspend_unintercepted_or_return = NULL;
    if (lacks[FEATURE_DISPATCHERS] || lacks[FEATURE_UNDISPATCHED] || lacks[FEATURE_UNWINDING])
        entries->dispatchers.dispatcher_new = NULL;
    if (lacks[FEATURE_DELAY_HOOKS] || !entries->dispatchers.dispatcher_new)
        entries->delay.dispatcher_new = NULL;
    if (lacks[FEATURE_HANDLERS])
        entries->jobs.exception_handler_new = NULL;
}

static void begin_case(const char *id) {
    /* A driver's author wants to see the messages, and not the frames. */
    bridge_tracing = host_tracing;
    host_tracing = false;
    host_unchecked = tables;
    bridge_begin_latches(is_on_jobs(id));
    /* A sweep cancels whatever it holds, and a stand-in's wait would then end. */
    if (begins(id, "sweep/") && port.lacks[FEATURE_CONTINUATIONS])
        host_unchecked.core.suspend_unintercepted_or_return = NULL;
    if (begins(id, FUZZ_ID_PREFIX))
        take_away_stand_ins(&host_unchecked);
    if (host_permits(k__capability_threads)) {
        bridge_need(ENTRY_bridge_thread);
        json_t *paths = bridge_second_link();
        if (paths)
            (void)bridge_ask(ENTRY_bridge_thread, paths);
    }
}

static void end_sequence(void) {
    json_t *forgotten = bridge_is_lenient ? NULL : bridge_collect();
    if (forgotten && port.has[ENTRY_bridge_forget])
        (void)bridge_ask(ENTRY_bridge_forget, json_pack("[O]", forgotten));
    json_decref(forgotten);
}

/* What is left of the case finds its functions gone, so it logs nothing more. */
static void end_case(void) {
    bridge_reset_turns();
    bridge_free_all();
    k_result result = bridge_ask(ENTRY_bridge_reset, json_array());
    host_run_entry("bridge.reset");
    if (k_is_thrown(result))
        bridge_blame("threw");
    host_run_entry(NULL);
    bridge_reset_turns();
    bridge_free_all();
    bridge_tracing = bridge_is_lenient = false;
}

const host_source host_from = {load,     bridge_print_lacks, begin_case,        end_sequence,
                               end_case, bridge_unwind,      bridge_spare_task, bridge_advance};
