/*
 * The adapter ABI: how the suite's C state machines run on somebody's coroutine runtime.
 *
 * An adapter is a shared object that exports kcts_adapter_open(). It translates between this ABI
 * and its runtime, and holds none of the semantics under test. This header has the conventions
 * and the one capability that every adapter needs; the other headers here have the rest.
 *
 * Handles   Every Kotlin value crosses as an opaque handle, and null as NULL. Arguments are
 *           borrowed, in both directions: they stay valid, on any thread, until the call returns.
 *           The handle in a returned result belongs to whoever receives it, in both directions.
 * Results   Nothing unwinds through C. What Kotlin would throw is returned as KCTS_THROWN.
 * Unit      An entry that mirrors a Unit function returns a value, and the harness ignores which,
 *           unless the function can suspend.
 * Booleans  are the boxes of the words 0 and 1. A number that a runtime makes is the box of itself.
 * Contexts  The empty context may be passed as NULL.
 * Suspend   An entry that mirrors a suspend function takes the calling frame as `caller`. It
 *           returns the outcome, or KCTS_SUSPENDED and resumes `caller` later.
 * Callbacks receive their own struct as `self`. The struct outlives every call that the runtime can
 *           make, so an adapter keeps the pointer and never copies the struct.
 * Absence   An entry may be NULL, or lie beyond its table's size. A case that calls it is then
 *           unsupported. Only retain, release, same and inspect must be there.
 * Refusal   An entry returns KCTS_REFUSED for arguments that the runtime has no way to take, such
 *           as a parent for a job. The case is unsupported then too.
 * Growth    Tables and callback structs start with their size. Later releases only append to them.
 */
#ifndef KCTS_ADAPTER_H
#define KCTS_ADAPTER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define KCTS_ABI_VERSION 1
/* The release that these headers belong to: 100 times its major number, plus its minor. */
#define KCTS_RELEASE 102

typedef struct kcts_object *kcts_handle;

/* Zero is no outcome, so that an entry which does nothing is never taken for one that worked. */
typedef enum kcts_outcome {
    KCTS_VALUE = 1,
    KCTS_THROWN = 2,
    KCTS_SUSPENDED = 3, /* COROUTINE_SUSPENDED; the handle is NULL */
    KCTS_REFUSED = 4    /* since 1.2, and only from an entry; the handle is NULL */
} kcts_outcome;

typedef struct kcts_result {
    kcts_outcome outcome;
    kcts_handle handle;
} kcts_result;

/* An exception's most specific class among these. */
typedef enum kcts_exception_kind {
    KCTS_THROWABLE = 0, /* none of the others */
    KCTS_ILLEGAL_ARGUMENT = 1,
    KCTS_ILLEGAL_STATE = 2,
    KCTS_NO_SUCH_ELEMENT = 3,
    KCTS_CANCELLATION = 4,
    /* Only a runtime makes the rest. The last two come with the capability `channels`. */
    KCTS_TIMEOUT_CANCELLATION = 5,
    KCTS_CLOSED_SEND = 6,
    KCTS_CLOSED_RECEIVE = 7
} kcts_exception_kind;

/* An ordinary, not suspending, Kotlin lambda. Each entry says which arguments it is called with. */
typedef struct kcts_lambda {
    size_t size;
    kcts_result (*call)(const struct kcts_lambda *self, const kcts_handle *arguments);
} kcts_lambda;

/* The resumeWith of a continuation that is no frame. What it throws, resumeWith throws. */
typedef struct kcts_resumer {
    size_t size;
    kcts_result (*resume_with)(const struct kcts_resumer *self, kcts_result result);
} kcts_resumer;

/* What a compiler puts into one frame: the code, and behind this struct its label. */
typedef struct kcts_machine {
    size_t size;
    bool restricted; /* a RestrictedContinuationImpl; otherwise a ContinuationImpl */
    size_t slots;    /* how many handles the frame holds; all start as null */
    /*
     * invokeSuspend. The frame must outlive the call, although another thread may resume and finish
     * it as soon as the machine has handed it out.
     */
    kcts_result (*invoke_suspend)(struct kcts_machine *self, kcts_handle frame, kcts_result input);
    /*
     * To be called once, on any thread, when the frame is freed. It calls no entry. Only a runtime
     * that declares `destructors` is held to calling it.
     */
    void (*destroy)(struct kcts_machine *self);
} kcts_machine;

typedef enum kcts_function_kind {
    KCTS_STATE_MACHINE = 0, /* a suspend lambda: the prototype of a frame */
    KCTS_REFERENCE = 1,     /* ::name of a suspend function */
    KCTS_HAND_WRITTEN = 2   /* a class that implements the function type */
} kcts_function_kind;

/* A value of a suspend function type. A receiver is its first argument. */
typedef struct kcts_function {
    size_t size;
    kcts_function_kind kind;
    size_t arity; /* up to 2, or 3 with the capability `invoke`; not counting the continuation */
    /* Calls it: runs until it ends or first suspends. */
    kcts_result (*invoke)(const struct kcts_function *self, const kcts_handle *arguments,
                          kcts_handle continuation);
    /* Returns a new frame that has not run. NULL unless the kind is KCTS_STATE_MACHINE. */
    kcts_result (*create)(const struct kcts_function *self, const kcts_handle *arguments,
                          kcts_handle completion);
} kcts_function;

typedef enum kcts_type {
    KCTS_OTHER = 0,
    KCTS_UNIT = 1,
    KCTS_BOX = 2,
    KCTS_EXCEPTION = 3,
    KCTS_FRAME = 4 /* one that frame_new made */
} kcts_type;

/* Capability `core`. No handle is NULL unless it stands for a value, a cause or a context. */
typedef struct kcts_core {
    size_t size;

    /* Returns a handle of the caller's own to the same object. It need not be the same pointer. */
    kcts_handle (*retain)(kcts_handle object);
    void (*release)(kcts_handle object);
    /* a === b. Never asked of boxes or of Unit. */
    bool (*same)(kcts_handle a, kcts_handle b);
    /* Also stores a box's word, an exception's kind, or the address of a frame's machine. */
    kcts_type (*inspect)(kcts_handle object, int64_t *word);

    kcts_result (*unit)(void);
    /* A value that holds a word, from 0 to 2^60, which means something only to the harness. */
    kcts_result (*box)(int64_t word);
    /* Returns the exception as a value. The message is static. */
    kcts_result (*exception_new)(kcts_exception_kind kind, const char *message, kcts_handle cause);

    /* Continuation(context) { ... } */
    kcts_result (*continuation_new)(kcts_handle context, const kcts_resumer *resumer);
    /* continuation.resumeWith(result), for every kind of continuation. */
    kcts_result (*resume_with)(kcts_handle continuation, kcts_result result);

    /* The frame's constructor. If it throws, the machine is not the runtime's to destroy. */
    kcts_result (*frame_new)(kcts_machine *machine, kcts_handle completion);
    kcts_result (*frame_get)(kcts_handle frame, size_t slot);
    kcts_result (*frame_set)(kcts_handle frame, size_t slot, kcts_handle value);

    kcts_result (*function_new)(const kcts_function *function);
    /* startCoroutineUninterceptedOrReturn. The receiver counts only if the arity is 1. */
    kcts_result (*start_unintercepted_or_return)(kcts_handle function, kcts_handle receiver,
                                                 kcts_handle completion);
    /*
     * suspendCoroutineUninterceptedOrReturn { block(continuation) }. As for every inline function
     * in this ABI, the block is valid only until the entry returns.
     */
    kcts_result (*suspend_unintercepted_or_return)(const kcts_lambda *block, kcts_handle caller);
} kcts_core;

/*
 * The table of a capability that is a promise and has no entries:
 *   `threads`      entries may be called on any thread, and on several at once;
 *   `destructors`  a frame is destroyed as soon as nothing refers to it;
 *   `timers`       delay and withTimeout work in real time, on a dispatcher that has no clock.
 */
typedef struct kcts_promise {
    size_t size;
} kcts_promise;

/* Since 1.2, `destructors` may have this table in place of a kcts_promise. */
typedef struct kcts_destructors {
    size_t size;
    /*
     * How many of the runtime's objects exist, by which `kcts fuzz` finds leaks. May be NULL. A
     * process that calls it does so before any other entry, so counting can start at that call.
     */
    size_t (*live_objects)(void);
} kcts_destructors;

typedef struct kcts_capability {
    const char *name;
    const void *table; /* never NULL */
    bool emulated;     /* the adapter supplies it, not the runtime; results say so */
} kcts_capability;

typedef struct kcts_adapter {
    size_t size;
    int abi_version;                     /* KCTS_ABI_VERSION */
    const char *name;                    /* of the runtime; one word */
    const char *version;                 /* of the runtime; one word */
    const kcts_capability *capabilities; /* ends at a NULL name */
    void (*close)(void);                 /* called after the last case; may be NULL */
    int release;                         /* KCTS_RELEASE; 0 stands for 1.0, which lacks it */
} kcts_adapter;

/* Called once, on the thread that runs the cases. On failure, print why and return NULL. */
__attribute__((visibility("default"))) const kcts_adapter *kcts_adapter_open(void);

#ifdef __cplusplus
}
#endif

#endif
