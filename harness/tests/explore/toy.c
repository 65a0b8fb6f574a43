/* The adapter at $KCTS_SOUND_ADAPTER, but the claim $KCTS_CLAIM decides who completes a root job.
 */
#include "claim.h"

#include <kcts/adapter_kotlinx.h>

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

static kcts_jobs sound, jobs;
static kcts_handle root;

static kcts_result job_new(kcts_handle parent) {
    kcts_result made = sound.job_new(parent);
    if (!parent) {
        root = made.handle;
        begin_round();
    }
    return made;
}

/* The root has a child, so it stays active and is not cancelled: those give true and false. */
static kcts_result complete(kcts_handle job, kcts_handle exception) {
    if (job != root)
        return sound.complete(job, exception);
    if (!claim(getenv("KCTS_CLAIM")))
        return sound.is_cancelled(job);
    sound.complete(job, exception);
    return sound.is_active(job);
}

const kcts_adapter *kcts_adapter_open(void) {
    void *symbol = dlsym(dlopen(getenv("KCTS_SOUND_ADAPTER"), RTLD_NOW), "kcts_adapter_open");
    const kcts_adapter *(*open_sound)(void);
    memcpy(&open_sound, &symbol, sizeof open_sound);
    static kcts_adapter adapter;
    static kcts_capability capabilities[64];
    adapter = *open_sound();
    for (size_t i = 0; adapter.capabilities[i].name; i++) {
        capabilities[i] = adapter.capabilities[i];
        if (strcmp(capabilities[i].name, "jobs") == 0) {
            jobs = sound = *(const kcts_jobs *)capabilities[i].table;
            capabilities[i].table = &jobs;
        }
    }
    jobs.job_new = job_new;
    jobs.complete = complete;
    adapter.capabilities = capabilities;
    return &adapter;
}
