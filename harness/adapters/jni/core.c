/* Capability `core`. The other half of each entry is in kotlin/Core.kt. */
#include "jvm.h"
#include "tables.h"

static kcts_handle core_retain(kcts_handle object) {
    JNIEnv *env = jvm_env();
    return (kcts_handle)(*env)->NewGlobalRef(env, (jobject)object);
}

static void core_release(kcts_handle object) {
    JNIEnv *env = jvm_env();
    (*env)->DeleteGlobalRef(env, (jobject)object);
}

static bool core_same(kcts_handle a, kcts_handle b) {
    JNIEnv *env = jvm_env();
    return (*env)->IsSameObject(env, (jobject)a, (jobject)b);
}

static kcts_type core_inspect(kcts_handle object, int64_t *word) {
    static jvm_method type_of = {.name = "typeOf"};
    static jvm_method word_of = {.name = "wordOf"};
    *word = jvm_call_long(&word_of, object);
    return (kcts_type)jvm_call_long(&type_of, object);
}

static kcts_result core_exception_new(kcts_exception_kind kind, const char *message,
                                      kcts_handle cause) {
    static jvm_method method = {.name = __func__};
    JNIEnv *env = jvm_env();
    jstring text = message ? (*env)->NewStringUTF(env, message) : NULL;
    kcts_result result = jvm_call(&method, NUMBER(kind), (kcts_handle)text, cause);
    (*env)->DeleteLocalRef(env, text);
    return result;
}

ENTRY(core_frame_new, (kcts_machine * machine, kcts_handle completion), ADDRESS(machine),
      NUMBER(machine->restricted), NUMBER(machine->slots), completion)
ENTRY(core_function_new, (const kcts_function *function), ADDRESS(function), NUMBER(function->kind),
      NUMBER(function->arity))
ENTRY(core_unit, (void), NONE)
ENTRY(core_box, (int64_t word), NUMBER(word))
ENTRY(core_continuation_new, (kcts_handle context, const kcts_resumer *resumer), context,
      ADDRESS(resumer))
ENTRY(core_resume_with, (kcts_handle continuation, kcts_result result), continuation,
      RESULT(result))
ENTRY(core_frame_get, (kcts_handle frame, size_t slot), frame, NUMBER(slot))
ENTRY(core_frame_set, (kcts_handle frame, size_t slot, kcts_handle value), frame, NUMBER(slot),
      value)
ENTRY(core_start_unintercepted_or_return,
      (kcts_handle function, kcts_handle receiver, kcts_handle completion), function, receiver,
      completion)
ENTRY(core_suspend_unintercepted_or_return, (const kcts_lambda *block, kcts_handle caller),
      ADDRESS(block), caller)

const kcts_core jni_core = {
    .size = sizeof jni_core,
    .retain = core_retain,
    .release = core_release,
    .same = core_same,
    .inspect = core_inspect,
    .unit = core_unit,
    .box = core_box,
    .exception_new = core_exception_new,
    .continuation_new = core_continuation_new,
    .resume_with = core_resume_with,
    .frame_new = core_frame_new,
    .frame_get = core_frame_get,
    .frame_set = core_frame_set,
    .function_new = core_function_new,
    .start_unintercepted_or_return = core_start_unintercepted_or_return,
    .suspend_unintercepted_or_return = core_suspend_unintercepted_or_return,
};
