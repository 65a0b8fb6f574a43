/* Which entries a driver may have: those of entries.h that can cross, and the bridge's own. */
#ifndef BRIDGE_TABLE_H
#define BRIDGE_TABLE_H

#include "../host/shapes.h"

/* As in entries.h. Each comment, with the names of the parameters, is for `kcts list --entries`. */
#define BRIDGE_ENTRIES(X)                                                                          \
    /* () A case is over: forget its objects and timers, and leave nothing ready to run. */        \
    X(reset, IGNORED, NONE)                                                                        \
    /* () Runs the event loop until nothing is ready. Only for a port with no dispatchers. */      \
    X(idle, IGNORED, NONE)                                                                         \
    /* (number) Waits for the wake of that number, or until it is cancelled. */                    \
    X(wait, FINISH, NUMBER, FRAME)                                                                 \
    /* (number) Ends that wait, unless it has been cancelled. */                                   \
    X(wake, IGNORED, NUMBER)                                                                       \
    /* (milliseconds) Moves the clock on. Gives the time left until the next timer, or null. */    \
    X(advance, VALUE, NUMBER)                                                                      \
    /* (refs) The bridge will not name this list of numbers again. It saves memory in sweeps. */   \
    X(forget, IGNORED, ELEMENTS)                                                                   \
    /* (from_bridge, to_bridge) Starts a thread that serves these two files, for races. */         \
    X(thread, IGNORED, TEXT, TEXT)

/* They are numbered after those of the ABI. */
#define BRIDGE_ENTRY_INDEX(entry, ...) ENTRY_bridge_##entry,
enum {
    ENTRY_LAST_OF_THE_ABI = HOST_ENTRY_COUNT - 1,
    BRIDGE_ENTRIES(BRIDGE_ENTRY_INDEX) BRIDGE_ENTRY_COUNT
};

const host_signature *bridge_signature(int entry);
bool bridge_crosses(int entry);

#endif
