/*
 * An adapter that is the one at $KCTS_SOUND_ADAPTER, but for the entry $KCTS_ENTRY, with which it
 * does what $KCTS_FAULT names. Its tables and its kcts_adapter are longer than today's.
 */
#include "../../host/entries.h"

#include <case/values.h>

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef void any_entry(void);

typedef struct table {
    size_t size;
    any_entry *entries[32];
} table;

static table tables[K__CAPABILITY_COUNT];
static kcts_core sound;
static const char *fault;

static bool is_fault(const char *name) {
    return strcmp(fault, name) == 0;
}

__attribute__((noinline, no_sanitize("undefined"))) static void crash_here(void) {
    static int *volatile nowhere;
    *nowhere = 1; /* NOLINT(clang-analyzer-core.NullDereference) */
}

__attribute__((noinline)) static int overflow_here(int depth) {
    volatile char room[256] = {0};
    return depth < 0 ? 0 : overflow_here(depth + 1) + room[0];
}

__attribute__((noinline)) static void hang_here(void) {
    fputs("hanging\n", stderr);
    while (is_fault("hang"))
        pause();
}

static kcts_result thrown(kcts_result value) {
    return (kcts_result){KCTS_THROWN, value.handle};
}

/* Stands for an entry of any signature. */
static kcts_result answer(void) {
    if (is_fault("crash"))
        crash_here();
    if (is_fault("overflow"))
        return sound.box(overflow_here(0));
    if (is_fault("hang"))
        hang_here();
    if (is_fault("unit"))
        return sound.unit();
    if (is_fault("box"))
        return sound.box(7);
    if (is_fault("throws-box"))
        return thrown(sound.box(7));
    if (is_fault("throws"))
        return thrown(sound.exception_new(KCTS_ILLEGAL_ARGUMENT, "not\nwritten", NULL));
    kcts_outcome outcome = is_fault("throws-null") ? KCTS_THROWN
                           : is_fault("suspends")  ? KCTS_SUSPENDED
                           : is_fault("refuses")   ? KCTS_REFUSED
                                                   : KCTS_VALUE;
    return (kcts_result){is_fault("zero") ? 0 : outcome, NULL};
}

static kcts_result call_with_null(kcts_handle job, const kcts_lambda *action) {
    (void)job;
    return action->call(action, &(kcts_handle){NULL});
}

static kcts_result resume_with_no_exception(kcts_handle context, const kcts_resumer *resumer) {
    (void)context;
    return resumer->resume_with(resumer, thrown(sound.unit()));
}

/* Ends the process in the second round of a race. */
static kcts_result end_in_a_race(kcts_handle context, const kcts_resumer *resumer) {
    static atomic_int calls;
    if (++calls == 2 && is_fault("exit-later"))
        exit(3);
    if (calls == 2)
        abort();
    return sound.continuation_new(context, resumer);
}

static void handle_fault(int number) {
    (void)number;
    _exit(42);
}

static any_entry *replacement(void) {
    if (is_fault("absent"))
        return NULL;
    if (is_fault("null-argument"))
        return (any_entry *)call_with_null;
    if (is_fault("unit-failure"))
        return (any_entry *)resume_with_no_exception;
    if (is_fault("abort-later") || is_fault("exit-later"))
        return (any_entry *)end_in_a_race;
    return (any_entry *)answer;
}

static void alter(const char *name) {
#define PLACE(capability, entry, ...)                                                              \
    {#capability "." #entry, k__capability_##capability, offsetof(kcts_##capability, entry)},
    static const struct {
        const char *name;
        k__capability capability;
        size_t offset;
    } places[] = {PLACE(core, retain, 0) PLACE(core, inspect, 0) HOST_ENTRIES(PLACE)};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        table *altered = &tables[places[i].capability];
        if (strcmp(places[i].name, name) != 0)
            continue;
        if (is_fault("beyond-the-size"))
            altered->size = places[i].offset;
        else
            altered->entries[places[i].offset / sizeof(any_entry *) - 1] = replacement();
    }
}

static void alter_process(void) {
    if (getenv("KCTS_OWN_HANDLER"))
        signal(SIGSEGV, handle_fault);
    pthread_attr_t impossible;
    if (is_fault("no-threads") && pthread_attr_init(&impossible) == 0) {
        pthread_attr_setstacksize(&impossible, (size_t)1 << 60);
        pthread_setattr_default_np(&impossible);
        pthread_attr_destroy(&impossible);
    }
}

const kcts_adapter *kcts_adapter_open(void) {
    fault = getenv("KCTS_FAULT");
    void *symbol = dlsym(dlopen(getenv("KCTS_SOUND_ADAPTER"), RTLD_NOW), "kcts_adapter_open");
    const kcts_adapter *(*open_sound)(void);
    memcpy(&open_sound, &symbol, sizeof open_sound);
    static struct {
        kcts_adapter adapter;
        void *from_the_future;
    } longer;
    longer.adapter = *open_sound();
    longer.adapter.size = sizeof longer;

#define OFFER(name, id, type) {name, &tables[k__capability_##id], false},
    static const kcts_capability capabilities[] = {K_CAPABILITIES(OFFER){0}};
    for (const kcts_capability *each = longer.adapter.capabilities; each->name; each++)
        for (size_t i = 0; i < K__CAPABILITY_COUNT; i++)
            if (strcmp(each->name, capabilities[i].name) == 0)
                memcpy(&tables[i], each->table, ((const kcts_promise *)each->table)->size);
    for (size_t i = 0; i < K__CAPABILITY_COUNT; i++)
        tables[i].size = sizeof tables[i];
    memcpy(&sound, &tables[k__capability_core], sizeof sound);
    longer.adapter.capabilities = capabilities;
    alter(getenv("KCTS_ENTRY"));
    alter_process();
    return &longer.adapter;
}
