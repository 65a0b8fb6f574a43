/*
 * The adapter at $KCTS_SOUND_ADAPTER, half done. Each variable is a list with spaces between.
 *   KCTS_LACKS  capabilities that it does not declare, and absent entries as CAPABILITY.POSITION
 *   KCTS_FAULT  cancel: does nothing; yield: does not suspend; start: crashes, and with killed
 *               dies as for want of memory;
 *               owner: any may unlock; overflow: a channel never drops; take: takes one more;
 *               leak: start keeps each job; first, last: it keeps only that one, which is no fault;
 *               count: live_objects crashes; promise: `destructors` has the table of 1.1
 */
#include <kcts/adapter_flows.h>
#include <kcts/adapter_kotlinx.h>

#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_CAPABILITIES = 64,
    MOST_ENTRIES = 32
};

typedef union table {
    struct {
        size_t size;
        void (*entries[MOST_ENTRIES])(void);
    } any;
    kcts_destructors destructors;
    kcts_jobs jobs;
    kcts_dispatchers dispatchers;
    kcts_mutex mutex;
    kcts_channels channels;
    kcts_flows flows;
} table;

static const kcts_core *core;

static bool is_listed(const char *variable, const char *word) {
    char list[1024], wanted[64];
    snprintf(list, sizeof list, " %s ", getenv(variable));
    snprintf(wanted, sizeof wanted, " %s ", word);
    return strstr(list, wanted);
}

static kcts_result ignore_cancel(kcts_handle job, kcts_handle cause) {
    (void)job;
    (void)cause;
    return core->unit();
}

static kcts_result ignore_yield(kcts_handle caller) {
    (void)caller;
    return core->unit();
}

static kcts_result crash(kcts_handle job) {
    (void)job;
    if (is_listed("KCTS_FAULT", "killed"))
        raise(SIGKILL);
    abort();
}

static size_t crash_in_count(void) {
    abort();
}

static table sound_jobs, sound_mutex, sound_channels, sound_flows;

static kcts_result start_and_keep(kcts_handle job) {
    static kcts_handle kept;
    if (!kept || !is_listed("KCTS_FAULT", "first")) {
        if (kept && is_listed("KCTS_FAULT", "last"))
            core->release(kept);
        kept = core->retain(job);
    }
    return sound_jobs.jobs.start(job);
}

static kcts_result ignore_owner(kcts_handle mutex, kcts_handle owner) {
    (void)owner;
    return sound_mutex.mutex.unlock(mutex, NULL);
}

static kcts_result ignore_overflow(int64_t capacity, kcts_overflow overflow,
                                   const kcts_lambda *on_undelivered) {
    bool is_refused = capacity == KCTS_CONFLATED && overflow != KCTS_SUSPEND;
    return sound_channels.channels.channel_new(capacity, is_refused ? overflow : KCTS_SUSPEND,
                                               on_undelivered);
}

static kcts_result take_one_more(kcts_handle flow, int64_t count) {
    return sound_flows.flows.take(flow, count + 1);
}

static void spoil_lifetimes(const char *name, table *copy) {
    bool keeps = is_listed("KCTS_FAULT", "leak") || is_listed("KCTS_FAULT", "first") ||
                 is_listed("KCTS_FAULT", "last");
    if (strcmp(name, "jobs") == 0 && keeps) {
        sound_jobs = *copy;
        copy->jobs.start = start_and_keep;
    }
    if (strcmp(name, "destructors") == 0 && is_listed("KCTS_FAULT", "count"))
        copy->destructors.live_objects = crash_in_count;
    if (strcmp(name, "destructors") == 0 && is_listed("KCTS_FAULT", "promise"))
        copy->any.size = sizeof(kcts_promise);
}

static void spoil(const char *name, table *copy) {
    spoil_lifetimes(name, copy);
    if (strcmp(name, "mutex") == 0 && is_listed("KCTS_FAULT", "owner")) {
        sound_mutex = *copy;
        copy->mutex.unlock = ignore_owner;
    }
    if (strcmp(name, "channels") == 0 && is_listed("KCTS_FAULT", "overflow")) {
        sound_channels = *copy;
        copy->channels.channel_new = ignore_overflow;
    }
    if (strcmp(name, "flows") == 0 && is_listed("KCTS_FAULT", "take")) {
        sound_flows = *copy;
        copy->flows.take = take_one_more;
    }
    if (strcmp(name, "jobs") == 0 && is_listed("KCTS_FAULT", "cancel"))
        copy->jobs.cancel = ignore_cancel;
    if (strcmp(name, "jobs") == 0 && is_listed("KCTS_FAULT", "start"))
        copy->jobs.start = crash;
    if (strcmp(name, "dispatchers") == 0 && is_listed("KCTS_FAULT", "yield"))
        copy->dispatchers.yield = ignore_yield;
    for (int i = 0; i < MOST_ENTRIES; i++) {
        char entry[48];
        snprintf(entry, sizeof entry, "%s.%d", name, i);
        if (is_listed("KCTS_LACKS", entry))
            copy->any.entries[i] = NULL;
    }
}

const kcts_adapter *kcts_adapter_open(void) {
    static kcts_adapter adapter;
    static kcts_capability capabilities[MOST_CAPABILITIES];
    static table tables[MOST_CAPABILITIES];

    void *symbol = dlsym(dlopen(getenv("KCTS_SOUND_ADAPTER"), RTLD_NOW), "kcts_adapter_open");
    const kcts_adapter *(*open_sound)(void);
    memcpy(&open_sound, &symbol, sizeof open_sound);
    adapter = *open_sound();

    size_t count = 0;
    for (const kcts_capability *each = adapter.capabilities; each->name; each++) {
        if (strcmp(each->name, "core") == 0)
            core = each->table;
        if (is_listed("KCTS_LACKS", each->name))
            continue;
        memcpy(&tables[count], each->table, *(const size_t *)each->table);
        spoil(each->name, &tables[count]);
        capabilities[count] = (kcts_capability){each->name, &tables[count], false};
        count++;
    }
    adapter.name = "partial";
    adapter.capabilities = capabilities;
    return &adapter;
}
