/* The handles that the running case owns. */
#include "host.h"

#include <stdlib.h>

static host_list owned; /* under the host's lock */

static k_ref own(k_ref handle) {
    if (handle) {
        host_lock();
        host_push(&owned, handle);
        host_unlock();
    }
    return handle;
}

k_ref k_keep(k_ref borrowed) {
    return borrowed ? own(host_core->retain(borrowed)) : NULL;
}

k_result k__adopt(k_result result) {
    own(result.handle);
    return result;
}

k_ref k_must(k_result result) {
    if (k_is_thrown(result))
        host_abandon("uncaught", host_describe(result.handle).text);
    if (k_is_suspended(result))
        host_abandon("unexpected", "suspended");
    return result.handle;
}

void k__discard(k_result result) {
    if (!k_is_value(result))
        k_must(k__adopt(result));
    else if (result.handle)
        host_core->release(result.handle);
}

/* Releasing runs destructors, which may log, so the lock is not held. */
static void release_all(void) {
    host_lock();
    host_list dropped = owned;
    owned = (host_list){0};
    host_unlock();
    for (size_t i = 0; i < dropped.end; i++)
        host_core->release(dropped.items[i]);
    free(dropped.items);
}

k_ref k_drop_all_but(k_ref kept) {
    if (kept)
        kept = host_core->retain(kept);
    host_reset_names();
    host_reset_exceptions();
    host_reset_clock();
    host_reset_queue();
    release_all();
    return own(kept);
}
