/*
 * The JVM inside the host's process. A handle is a JNI global reference, and a C struct is known to
 * Kotlin by its address.
 */
#ifndef KCTS_JNI_JVM_H
#define KCTS_JNI_JVM_H

#include <jni.h>
#include <kcts/adapter.h>
#include <stdatomic.h>

/* Starts the JVM, or prints why it cannot. */
bool jvm_start(void);
/* Binds the external functions of Callbacks.kt. */
bool jvm_register_callbacks(JNIEnv *env);

/* Attaches the calling thread on first use, as a daemon, until it exits. */
JNIEnv *jvm_env(void);
/* For a fault of the adapter or a misuse of the ABI: neither may pass for Kotlin's exception. */
_Noreturn void jvm_fail(const char *subject, const char *problem);

/* COROUTINE_SUSPENDED */
jobject jvm_suspended(void);
/* The result that an exception, or else a value, stands for. Its handle is the caller's. */
kcts_result jvm_result(JNIEnv *env, jobject value, jobject exception);

enum {
    JVM_MAX_PARAMETERS = 5
};

/* A top-level Kotlin function, looked up by name when it is first called. */
typedef struct jvm_method {
    const char *name;
    atomic_bool found;
    jmethodID id;
    jsize count;
    jclass parameters[JVM_MAX_PARAMETERS]; /* NULL stands for Long */
} jvm_method;

/* Each argument is a handle or a jlong, as the Kotlin function declares. */
kcts_result jvm_call(jvm_method *method, ...);
/* For a Kotlin function that returns Long and does not throw. */
jlong jvm_call_long(jvm_method *method, ...);

/* Arguments of jvm_call. A result crosses as two: a value and an exception. */
#define NONE NULL
#define NUMBER(number) ((jlong)(number))
#define ADDRESS(pointer) ((jlong)(intptr_t)(pointer))
#define RESULT(result)                                                                             \
    (result).outcome == KCTS_SUSPENDED ? (kcts_handle)jvm_suspended()                              \
    : (result).outcome == KCTS_VALUE   ? (result).handle                                           \
                                       : NULL,                                                       \
        (result).outcome == KCTS_THROWN ? (result).handle : NULL

/* Defines an entry that passes its arguments to the Kotlin function of the same name. */
#define ENTRY(entry, parameters, ...)                                                              \
    static kcts_result entry parameters {                                                          \
        static jvm_method method = {.name = #entry};                                               \
        return jvm_call(&method, __VA_ARGS__);                                                     \
    }

#endif
