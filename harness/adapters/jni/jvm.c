#include "jvm.h"

#include <dlfcn.h>
#include <libgen.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static JavaVM *vm;
static pthread_key_t attachment; /* set on the threads that jvm_env attached */
static jclass entries;
static jmethodID method_named;
static jmethodID parameters_of;
static jobject suspended;
static pthread_mutex_t lookup_lock = PTHREAD_MUTEX_INITIALIZER; /* guards writes to a jvm_method */

_Noreturn void jvm_fail(const char *subject, const char *problem) {
    fprintf(stderr, "jni adapter: %s: %s\n", subject, problem);
    abort();
}

static void require_no_exception(JNIEnv *env, const char *subject) {
    if ((*env)->ExceptionCheck(env)) {
        (*env)->ExceptionDescribe(env);
        jvm_fail(subject, "threw the exception above");
    }
}

static void detach(void *env) {
    (void)env;
    (*vm)->DetachCurrentThread(vm);
}

JNIEnv *jvm_env(void) {
    void *env = NULL;
    if ((*vm)->GetEnv(vm, &env, JNI_VERSION_9) != JNI_OK &&
        ((*vm)->AttachCurrentThreadAsDaemon(vm, &env, NULL) != JNI_OK ||
         pthread_setspecific(attachment, env) != 0)) {
        jvm_fail("a thread", "could not be attached to the JVM");
    }
    return env;
}

/* Trades a local reference for a global one. */
static jobject keep(JNIEnv *env, jobject local) {
    jobject global = (*env)->NewGlobalRef(env, local);
    (*env)->DeleteLocalRef(env, local);
    return global;
}

static void look_up(JNIEnv *env, jvm_method *method) {
    pthread_mutex_lock(&lookup_lock);
    if (!method->found) {
        jstring name = (*env)->NewStringUTF(env, method->name);
        jobject reflected = (*env)->CallStaticObjectMethod(env, entries, method_named, name);
        require_no_exception(env, method->name);
        jobject classes = (*env)->CallStaticObjectMethod(env, entries, parameters_of, reflected);
        require_no_exception(env, method->name);
        method->id = (*env)->FromReflectedMethod(env, reflected);
        method->count = (*env)->GetArrayLength(env, classes);
        if (method->count > JVM_MAX_PARAMETERS) {
            jvm_fail(method->name, "has too many parameters");
        }
        for (jsize i = 0; i < method->count; i++) {
            method->parameters[i] = keep(env, (*env)->GetObjectArrayElement(env, classes, i));
        }
        (*env)->DeleteLocalRef(env, classes);
        (*env)->DeleteLocalRef(env, reflected);
        (*env)->DeleteLocalRef(env, name);
        method->found = true;
    }
    pthread_mutex_unlock(&lookup_lock);
}

/* JNI checks no classes, so a handle of the wrong kind would otherwise corrupt the heap. */
static void read_arguments(JNIEnv *env, jvm_method *method, va_list list, jvalue *arguments) {
    if (!method->found) {
        look_up(env, method);
    }
    for (jsize i = 0; i < method->count; i++) {
        if (!method->parameters[i]) {
            arguments[i].j = va_arg(list, jlong);
            continue;
        }
        arguments[i].l = (jobject)va_arg(list, kcts_handle);
        if (!(*env)->IsInstanceOf(env, arguments[i].l, method->parameters[i])) {
            jvm_fail(method->name, "was given a handle of the wrong class");
        }
    }
}

jobject jvm_suspended(void) {
    return suspended;
}

kcts_result jvm_result(JNIEnv *env, jobject value, jobject exception) {
    if (exception) {
        return (kcts_result){KCTS_THROWN, (kcts_handle)(*env)->NewGlobalRef(env, exception)};
    }
    if ((*env)->IsSameObject(env, value, suspended)) {
        return (kcts_result){KCTS_SUSPENDED, NULL};
    }
    return (kcts_result){KCTS_VALUE, (kcts_handle)(*env)->NewGlobalRef(env, value)};
}

kcts_result jvm_call(jvm_method *method, ...) {
    JNIEnv *env = jvm_env();
    jvalue arguments[JVM_MAX_PARAMETERS];
    va_list list;
    va_start(list, method);
    read_arguments(env, method, list, arguments);
    va_end(list);

    jobject value = (*env)->CallStaticObjectMethodA(env, entries, method->id, arguments);
    jobject exception = (*env)->ExceptionOccurred(env);
    (*env)->ExceptionClear(env);
    kcts_result result = jvm_result(env, value, exception);
    (*env)->DeleteLocalRef(env, exception ? exception : value);
    return result;
}

jlong jvm_call_long(jvm_method *method, ...) {
    JNIEnv *env = jvm_env();
    jvalue arguments[JVM_MAX_PARAMETERS];
    va_list list;
    va_start(list, method);
    read_arguments(env, method, list, arguments);
    va_end(list);

    jlong number = (*env)->CallStaticLongMethodA(env, entries, method->id, arguments);
    require_no_exception(env, method->name);
    return number;
}

/* The jars are in jni/, beside this library. Ours comes first: it replaces DebugProbesKt. */
static char *class_path_option(void) {
    Dl_info library;
    char *path = dladdr(&vm, &library) ? realpath(library.dli_fname, NULL) : NULL;
    if (!path) {
        return NULL;
    }
    const char *folder = dirname(path);
    char *option = NULL;
    int length = asprintf(&option,
                          "-Djava.class.path=%s/jni/adapter.jar:%s/jni/lib/kotlin-stdlib.jar:"
                          "%s/jni/lib/kotlinx-coroutines-core-jvm.jar",
                          folder, folder, folder);
    free(path);
    return length < 0 ? NULL : option;
}

static JNIEnv *create_vm(char *class_path) {
    JavaVMOption options[] = {
        {.optionString = class_path},
        /* Debug mode copies exceptions, and so loses their identity. */
        {.optionString = "-da"},
        {.optionString = "-Dkotlinx.coroutines.debug=off"},
        /* Standard output carries the protocol, and signals are the host's. */
        {.optionString = "-XX:+DisplayVMOutputToStderr"},
        {.optionString = "-XX:+SuppressFatalErrorMessage"},
        {.optionString = "-Xlog:disable"},
        {.optionString = "-Xlog:all=warning:stderr"},
        {.optionString = "-Xrs"},
        /* The JVM would cut the main thread's stack to 1 MiB. */
        {.optionString = "-Xss8m"},
        /* The process is short-lived, and may be killed before it could remove a file. */
        {.optionString = "-XX:+UseSerialGC"},
        {.optionString = "-XX:TieredStopAtLevel=1"},
        {.optionString = "-XX:-UsePerfData"},
    };
    JavaVMInitArgs arguments = {JNI_VERSION_9, sizeof options / sizeof *options, options, false};
    void *env = NULL;
    return JNI_CreateJavaVM(&vm, &env, &arguments) == JNI_OK ? env : NULL;
}

static bool bind_entries(JNIEnv *env) {
    jclass found = (*env)->FindClass(env, "kcts/jni/Entries");
    if (!found) {
        return false;
    }
    entries = keep(env, found);
    method_named = (*env)->GetStaticMethodID(env, entries, "methodNamed",
                                             "(Ljava/lang/String;)Ljava/lang/reflect/Method;");
    if (!method_named) {
        return false;
    }
    parameters_of = (*env)->GetStaticMethodID(env, entries, "parametersOf",
                                              "(Ljava/lang/reflect/Method;)[Ljava/lang/Class;");
    return parameters_of != NULL;
}

bool jvm_start(void) {
    char *class_path = class_path_option();
    JNIEnv *env = class_path ? create_vm(class_path) : NULL;
    bool started = env && pthread_key_create(&attachment, detach) == 0 && bind_entries(env) &&
                   jvm_register_callbacks(env);
    if (started) {
        static jvm_method marker = {.name = "suspendedMarker"};
        suspended = (jobject)jvm_call(&marker).handle;
    } else {
        if (env) {
            (*env)->ExceptionDescribe(env);
        }
        fprintf(stderr, "jni adapter: cannot start the JVM with %s\n",
                class_path ? class_path : "no path to this library");
    }
    free(class_path);
    return started;
}
