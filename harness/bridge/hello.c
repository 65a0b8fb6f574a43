/* Reads the driver's first message. */
#include "bridge.h"

#include <string.h>

enum {
    WIRE_VERSION = 1,
    MOST_SIGNS = 4
};

bridge_port port;

#define NAME(id, name) name,
static const char *const feature_names[] = {BRIDGE_FEATURES(NAME)};

/* A port lacks a feature unless it has all of these. No feature has the entry 0. */
static const int signs[FEATURE_COUNT][MOST_SIGNS] = {
    [FEATURE_DISPATCHERS] = {ENTRY_dispatchers_dispatcher_new, ENTRY_dispatchers_run},
    [FEATURE_CONTEXTS] = {ENTRY_context_plus, ENTRY_context_get},
    [FEATURE_HANDLERS] = {ENTRY_jobs_exception_handler_new},
    [FEATURE_COMPLETABLE_JOBS] = {ENTRY_jobs_job_new, ENTRY_jobs_complete},
    [FEATURE_CONTINUATIONS] = {ENTRY_core_continuation_new, ENTRY_core_resume_with,
                               ENTRY_core_start_unintercepted_or_return,
                               ENTRY_core_suspend_unintercepted_or_return},
    [FEATURE_CANCELLABLE] = {ENTRY_cancellable_suspend_cancellable_coroutine,
                             ENTRY_core_resume_with},
    [FEATURE_DELAY_HOOKS] = {ENTRY_delay_dispatcher_new, ENTRY_cancellable_invoke_on_cancellation,
                             ENTRY_cancellable_resume_undispatched},
};

static const char *text_in(json_t *list, size_t index) {
    const char *text = json_string_value(json_array_get(list, index));
    if (!text)
        bridge_blame("has something other than a name in a list");
    return text;
}

static void accept_entry(const char *name) {
    int entry = 0;
    while (entry < BRIDGE_ENTRY_COUNT && strcmp(bridge_signature(entry)->name, name) != 0)
        entry++;
    if (entry == BRIDGE_ENTRY_COUNT || !bridge_crosses(entry))
        host_refuse("the driver %s has the entry '%s', which `kcts list --entries` does not list",
                    port.name, name);
    port.has[entry] = true;
}

static void accept_lack(const char *name) {
    size_t feature = 0;
    while (feature < FEATURE_COUNT && strcmp(feature_names[feature], name) != 0)
        feature++;
#define SPACED(id, name) " " name
    if (feature == FEATURE_COUNT)
        host_refuse("the driver %s is without '%s', which is none of%s", port.name, name,
                    BRIDGE_FEATURES(SPACED));
    port.lacks[feature] = true;
}

static void hide(const char *prefix) {
    for (int entry = 0; entry < HOST_ENTRY_COUNT; entry++)
        port.has[entry] &= strncmp(host_signatures[entry].name, prefix, strlen(prefix)) != 0;
}

/* Part of a feature is of no use, as it would meet the stand-ins for the rest. */
static void settle_lacks(void) {
    bool *lacks = port.lacks;
    for (size_t feature = 0; feature < FEATURE_COUNT; feature++)
        for (size_t i = 0; i < MOST_SIGNS && signs[feature][i]; i++)
            lacks[feature] |= !port.has[signs[feature][i]];
    /* A port's own dispatcher would not be the one that its awaits yield to. */
    lacks[FEATURE_DISPATCHERS] |= lacks[FEATURE_IMMEDIATE_RETURN];
    lacks[FEATURE_CONTINUATIONS] |= lacks[FEATURE_IMMEDIATE_RETURN];
    lacks[FEATURE_DELAY_HOOKS] |= lacks[FEATURE_DISPATCHERS] || lacks[FEATURE_CANCELLABLE];
    if (lacks[FEATURE_DISPATCHERS]) {
        hide("dispatchers.dispatch");
        hide("dispatchers.unconfined");
        hide("parallelism.");
        hide("interception.");
    }
    if (lacks[FEATURE_CONTEXTS]) {
        hide("context.");
        hide("naming.");
    }
    if (lacks[FEATURE_CANCELLABLE]) {
        hide("cancellable.");
        hide("on-cancellation.");
    }
    port.has[ENTRY_jobs_exception_handler_new] &= !lacks[FEATURE_HANDLERS];
}

static void demand(int entry, const char *why) {
    if (!port.has[entry])
        host_refuse("the driver %s lacks %s, which %s", port.name, bridge_signature(entry)->name,
                    why);
}

void bridge_read_hello(json_t *hello) {
    port.hello = hello;
    int version = 0;
    json_t *entries = NULL, *without = NULL;
    json_error_t error;
    if (json_unpack(hello, "{si}", "kcts", &version) != 0)
        bridge_blame("must begin with a hello that has \"kcts\": %d", WIRE_VERSION);
    if (version != WIRE_VERSION)
        host_refuse("the driver speaks version %d of the wire format, and this kcts has version %d",
                    version, WIRE_VERSION);
    if (json_unpack_ex(hello, &error, 0, "{ss ss so s?o}", "name", &port.name, "version",
                       &port.version, "entries", &entries, "without", &without) != 0)
        bridge_blame("sent a faulty hello (%s)", error.text);
    if (!json_is_array(entries) || (without && !json_is_array(without)))
        bridge_blame("must give \"entries\" and \"without\" as lists");
    for (size_t i = 0; i < json_array_size(entries); i++)
        accept_entry(text_in(entries, i));
    for (size_t i = 0; i < json_array_size(without); i++)
        accept_lack(text_in(without, i));
    settle_lacks();
    demand(ENTRY_bridge_reset, "every driver needs");
    demand(ENTRY_core_exception_new, "every driver needs");
    if (port.lacks[FEATURE_DISPATCHERS])
        demand(ENTRY_bridge_idle, "it needs unless it has dispatchers.dispatcher_new and .run");
}

void bridge_print_lacks(void) {
    const char *prefix = " without=";
    for (size_t feature = 0; feature < FEATURE_COUNT; feature++) {
        if (port.lacks[feature]) {
            printf("%s%s", prefix, feature_names[feature]);
            prefix = ",";
        }
    }
}
