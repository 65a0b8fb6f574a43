/* An adapter that is the one at $KCTS_SOUND_ADAPTER, but for the fault that $KCTS_FAULT names. */
#include <kcts/adapter_stdlib.h>

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const kcts_core *sound;
static kcts_core core;
static kcts_create create;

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
    if (is_fault("noise"))
        fputs("noise ", stdout);
    if (is_fault("value"))
        result.handle = NULL;
    if (is_fault("lost"))
        return sound->unit();
    if (is_fault("throws"))
        return (kcts_result){KCTS_THROWN,
                             sound->exception_new(KCTS_ILLEGAL_STATE, "", NULL).handle};
    resumption call = {continuation, result};
    pthread_t thread;
    if (is_fault("thread") && pthread_create(&thread, NULL, resume_there, &call) == 0)
        pthread_join(thread, NULL);
    else
        resume_there(&call);
    return call.result;
}

static kcts_result ignore_resume(const kcts_resumer *self, kcts_result result) {
    (void)self;
    (void)result;
    return sound->unit();
}

/* Runs the coroutine now, and not when what it returns is resumed. */
static kcts_result create_eagerly(kcts_handle function, kcts_handle receiver,
                                  kcts_handle completion) {
    static const kcts_resumer resumer = {sizeof resumer, ignore_resume};
    create.start_coroutine(function, receiver, completion);
    return sound->continuation_new(NULL, &resumer);
}

static const void *table_of(const kcts_adapter *adapter, const char *name) {
    const kcts_capability *each = adapter->capabilities;
    while (strcmp(each->name, name) != 0)
        each++;
    return each->table;
}

const kcts_adapter *kcts_adapter_open(void) {
    void *symbol = dlsym(dlopen(getenv("KCTS_SOUND_ADAPTER"), RTLD_NOW), "kcts_adapter_open");
    const kcts_adapter *(*open_sound)(void);
    memcpy(&open_sound, &symbol, sizeof open_sound);
    static kcts_adapter adapter;
    const kcts_adapter *opened = open_sound();
    memcpy(&adapter, opened, opened->size);

    sound = table_of(&adapter, "core");
    create = *(const kcts_create *)table_of(&adapter, "create");
    core = *sound;
    core.resume_with = resume_with;
    if (is_fault("order"))
        create.create_coroutine = create_eagerly;
    if (is_fault("no-size"))
        core.size = 0;
    if (is_fault("release"))
        adapter.release = 1;
    if (is_fault("release-0"))
        adapter.release = 0;
    if (is_fault("release-101"))
        adapter.release = 101;
    if (is_fault("ends-before-release"))
        adapter.size = offsetof(kcts_adapter, release);
    if (is_fault("abi"))
        adapter.abi_version++;
    if (is_fault("name"))
        adapter.name = "two words";

    static const kcts_promise promise = {sizeof promise};
    static const kcts_capability capabilities[] = {{"core", &core, false},
                                                   {"create", &create, false},
                                                   {"threads", &promise, true},
                                                   {"from-the-future", &promise, false},
                                                   {0}};
    adapter.capabilities = capabilities + is_fault("no-core");
    return &adapter;
}
