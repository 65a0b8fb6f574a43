#include "table.h"

#include <string.h>

#define OWN(entry, result, ...) {"bridge." #entry, NULL, result, {__VA_ARGS__}},
static const host_signature own[] = {BRIDGE_ENTRIES(OWN)};

/* How the names of the other entries begin. */
static const char *const staying[] = {
    /* Their subject is the frames, which the bridge keeps. */
    "core.frame_", "core.function_new", "create.", "interception.interce", "interception.wrapper_",
    "invoke.", "probes.", "safe.", "sequences.", "start-with-parameter.",
    /* Kotlin has deprecated them. */
    "subkeys.",
    /* The port's own threads have no way to call back. */
    "blocking.", "executors.", "interruption.", "pools.", "thread-elements.",
    /* They read what a message holds already. */
    "core.unit", "core.box", "channels.result_", "exceptions.message", "exceptions.class_name",
    "lists."};

const host_signature *bridge_signature(int entry) {
    return entry < HOST_ENTRY_COUNT ? &host_signatures[entry] : &own[entry - HOST_ENTRY_COUNT];
}

bool bridge_crosses(int entry) {
    for (size_t i = 0; i < sizeof staying / sizeof *staying; i++)
        if (strncmp(bridge_signature(entry)->name, staying[i], strlen(staying[i])) == 0)
            return false;
    return true;
}
