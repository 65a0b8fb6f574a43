/* An adapter that is the one at $KCTS_SOUND_ADAPTER, but for the fault that $KCTS_FAULT names. */
#include <kcts/adapter.h>

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const kcts_core *sound;
static kcts_core core;

static bool is_fault(const char *name) {
    const char *fault = getenv("KCTS_FAULT");
    return fault && strcmp(fault, name) == 0;
}

typedef struct resumption {
    kcts_handle continuation;
    kcts_result result;
} resumption;

static void *resume_there(void *argument) {
    resumption *call = argument;
    call->result = sound->resume_with(call->continuation, call->result);
    return NULL;
}

static kcts_result resume_with(kcts_handle continuation, kcts_result result) {
    if (is_fault("crash"))
        raise(SIGABRT);
    if (is_fault("exit"))
        _exit(0);
    while (is_fault("hang"))
        pause();
    if (is_fault("silence"))
        close(STDOUT_FILENO);
    if (is_fault("value"))
        result.handle = NULL;
    if (is_fault("lost"))
        return sound->unit();
    if (is_fault("throws"))
        return (kcts_result){KCTS_THROWN, sound->exception_new(KCTS_ILLEGAL_STATE, "", NULL).handle};
    resumption call = {continuation, result};
    pthread_t thread;
    if (is_fault("thread") && pthread_create(&thread, NULL, resume_there, &call) == 0)
        pthread_join(thread, NULL);
    else
        resume_there(&call);
    return call.result;
}

static resumption postponed;

static void release_after_resuming(kcts_handle object) {
    resumption call = postponed;
    if (call.continuation && object != call.result.handle && object != sound->unit().handle) {
        postponed.continuation = NULL;
        resume_there(&call);
    }
    sound->release(object);
}

/* Leaves the resume until the harness next releases an object: as a rule, when the case ends. */
static kcts_result resume_late(kcts_handle continuation, kcts_result result) {
    postponed = (resumption){sound->retain(continuation), result};
    core.release = release_after_resuming;
    return sound->unit();
}

const kcts_adapter *kcts_adapter_open(void) {
    void *symbol = dlsym(dlopen(getenv("KCTS_SOUND_ADAPTER"), RTLD_NOW), "kcts_adapter_open");
    const kcts_adapter *(*open_sound)(void);
    memcpy(&open_sound, &symbol, sizeof open_sound);
    static kcts_adapter adapter;
    adapter = *open_sound();

    for (const kcts_capability *each = adapter.capabilities; !sound; each++)
        if (strcmp(each->name, "core") == 0)
            sound = each->table;
    core = *sound;
    core.resume_with = is_fault("null-entry") ? NULL : resume_with;
    if (is_fault("order"))
        core.resume_with = resume_late;
    if (is_fault("short-table"))
        core.size -= sizeof(void *);
    if (is_fault("abi"))
        adapter.abi_version++;
    if (is_fault("name"))
        adapter.name = "two words";

    static const kcts_promise promise = {sizeof promise};
    static const kcts_capability capabilities[] = {{"core", &core, false}, {"threads", &promise, true}, {"from-the-future", &promise, false}, {0}};
    adapter.capabilities = capabilities + is_fault("no-core");
    return &adapter;
}
