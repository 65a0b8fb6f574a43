/* The external functions of Callbacks.kt: how Kotlin calls the structs that a case hands it. */
#include "jvm.h"

#include <kcts/adapter_kotlinx.h>
#include <kcts/adapter_stdlib.h>

/*
 * Arguments become global references for the length of the call, because a callback may lend them
 * to another thread.
 */
static kcts_handle lend(JNIEnv *env, jobject object) {
    return (kcts_handle)(*env)->NewGlobalRef(env, object);
}

static void drop(JNIEnv *env, kcts_handle handle) {
    (*env)->DeleteGlobalRef(env, (jobject)handle);
}

/* A kotlin.Result, from its value and its exception. */
static kcts_result input(JNIEnv *env, kcts_handle value, kcts_handle exception) {
    if (exception) {
        return (kcts_result){KCTS_THROWN, exception};
    }
    if ((*env)->IsSameObject(env, (jobject)value, jvm_suspended())) {
        return (kcts_result){KCTS_SUSPENDED, NULL};
    }
    return (kcts_result){KCTS_VALUE, value};
}

/* Consumes a callback's result, and returns or throws it to Kotlin. */
static jobject deliver(JNIEnv *env, const char *callback, kcts_result result) {
    if (result.outcome == KCTS_SUSPENDED) {
        return (*env)->NewLocalRef(env, jvm_suspended());
    }
    jobject object = (*env)->NewLocalRef(env, (jobject)result.handle);
    drop(env, result.handle);
    if (result.outcome == KCTS_VALUE) {
        return object;
    }
    if (result.outcome != KCTS_THROWN || !object || (*env)->Throw(env, object) != 0) {
        jvm_fail(callback, "returned an invalid result");
    }
    return NULL;
}

/* Defines a callback that makes `call`, in which `self` is the struct and `in` the arguments. */
#define CALLBACK(name, pointer_type, call)                                                         \
    static jobject name(JNIEnv *env, jclass owner, jlong address, jobject a, jobject b,            \
                        jobject c) {                                                               \
        (void)owner;                                                                               \
        pointer_type self = (pointer_type)(intptr_t)address;                                       \
        const kcts_handle in[] = {lend(env, a), lend(env, b), lend(env, c)};                       \
        kcts_result result = (call);                                                               \
        for (size_t i = 0; i < 3; i++) {                                                           \
            drop(env, in[i]);                                                                      \
        }                                                                                          \
        return deliver(env, #name, result);                                                        \
    }

CALLBACK(lambda_call, const kcts_lambda *, self->call(self, in))
CALLBACK(resumer_resume_with, const kcts_resumer *,
         self->resume_with(self, input(env, in[0], in[1])))
CALLBACK(machine_invoke_suspend, kcts_machine *,
         self->invoke_suspend(self, in[0], input(env, in[1], in[2])))
CALLBACK(function_create, const kcts_function *, self->create(self, in, in[2]))
CALLBACK(interceptor_intercept, const kcts_interceptor *, self->intercept_continuation(self, in[0]))
CALLBACK(interceptor_release, const kcts_interceptor *,
         self->release_intercepted_continuation(self, in[0]))
CALLBACK(wrapper_resume_with, const kcts_wrapper *,
         self->resume_with(self, in[0], input(env, in[1], in[2])))
CALLBACK(probe_created, const kcts_probe_set *, self->created(self, in[0]))
CALLBACK(probe_resumed, const kcts_probe_set *, self->resumed(self, in[0]))
CALLBACK(probe_suspended, const kcts_probe_set *, self->suspended(self, in[0]))
CALLBACK(dispatcher_is_dispatch_needed, const kcts_dispatcher *,
         self->is_dispatch_needed(self, in[0]))
CALLBACK(dispatcher_dispatch, const kcts_dispatcher *, self->dispatch(self, in[0], in[1]))

/* It has one argument more than CALLBACK gives. */
static jobject function_invoke(JNIEnv *env, jclass owner, jlong address, jobject a, jobject b,
                               jobject c, jobject continuation) {
    (void)owner;
    const kcts_function *self = (const kcts_function *)(intptr_t)address;
    const kcts_handle in[] = {lend(env, a), lend(env, b), lend(env, c), lend(env, continuation)};
    kcts_result result = self->invoke(self, in, in[3]);
    for (size_t i = 0; i < 4; i++) {
        drop(env, in[i]);
    }
    return deliver(env, __func__, result);
}

static void machine_destroy(JNIEnv *env, jclass owner, jlong address) {
    (void)env;
    (void)owner;
    kcts_machine *self = (kcts_machine *)(intptr_t)address;
    self->destroy(self);
}

static jobject clock_schedule(JNIEnv *env, jclass owner, jlong address, jlong milliseconds,
                              jobject continuation) {
    (void)owner;
    const kcts_clock *self = (const kcts_clock *)(intptr_t)address;
    kcts_handle lent = lend(env, continuation);
    kcts_result result = self->schedule_resume_after_delay(self, milliseconds, lent);
    drop(env, lent);
    return deliver(env, __func__, result);
}

static jlong clock_invoke_on_timeout(JNIEnv *env, jclass owner, jlong address, jlong milliseconds,
                                     jobject task) {
    (void)owner;
    const kcts_clock *self = (const kcts_clock *)(intptr_t)address;
    kcts_handle lent = lend(env, task);
    const kcts_lambda *dispose = self->invoke_on_timeout(self, milliseconds, lent);
    drop(env, lent);
    return ADDRESS(dispose);
}

static jobject handle_at(JNIEnv *env, jclass owner, jlong array, jlong index) {
    (void)owner;
    return (*env)->NewLocalRef(env, (jobject)((const kcts_handle *)(intptr_t)array)[index]);
}

static jstring text_at(JNIEnv *env, jclass owner, jlong address) {
    (void)owner;
    return (*env)->NewStringUTF(env, (const char *)(intptr_t)address);
}

#define ANY "Ljava/lang/Object;"
#define USUAL "(J" ANY ANY ANY ")" ANY
#define NATIVE(name, signature)                                                                    \
    { #name, signature, __extension__(void *)(name) }

bool jvm_register_callbacks(JNIEnv *env) {
    const JNINativeMethod natives[] = {
        NATIVE(lambda_call, USUAL),
        NATIVE(resumer_resume_with, USUAL),
        NATIVE(machine_invoke_suspend, USUAL),
        NATIVE(machine_destroy, "(J)V"),
        NATIVE(function_invoke, "(J" ANY ANY ANY "Lkotlin/coroutines/Continuation;)" ANY),
        NATIVE(function_create, USUAL),
        NATIVE(interceptor_intercept, USUAL),
        NATIVE(interceptor_release, USUAL),
        NATIVE(wrapper_resume_with, USUAL),
        NATIVE(probe_created, USUAL),
        NATIVE(probe_resumed, USUAL),
        NATIVE(probe_suspended, USUAL),
        NATIVE(dispatcher_is_dispatch_needed, USUAL),
        NATIVE(dispatcher_dispatch, USUAL),
        NATIVE(clock_schedule, "(JJ" ANY ")" ANY),
        NATIVE(clock_invoke_on_timeout, "(JJ" ANY ")J"),
        NATIVE(handle_at, "(JJ)" ANY),
        NATIVE(text_at, "(J)Ljava/lang/String;"),
    };
    jclass owner = (*env)->FindClass(env, "kcts/jni/CallbacksKt");
    return owner &&
           (*env)->RegisterNatives(env, owner, natives, sizeof natives / sizeof *natives) == JNI_OK;
}
