/* Calls across the ABI, in both directions. Each has a signature, by which it is checked and
 * traced. */
#ifndef HOST_CALLS_H
#define HOST_CALLS_H

#include "host.h"

/* X(kind, the rule in kinds.c, what that asks for, its name in a trace) for each kind of handle. */
#define HOST_HANDLE_KINDS(X)                                                                       \
    X(VALUE, ANYTHING, "a value", "object")                                                        \
    X(OBJECT, IS_OBJECT, "an object", "object")                                                    \
    X(THE_UNIT, IS_UNIT, "Unit", "object")                                                         \
    X(BOX, IS_BOX, "a box of the given word", "object")                                            \
    X(BOOLEAN, IS_BOOLEAN, "a boolean", "object")                                                  \
    X(EXCEPTION, IS_EXCEPTION, "an exception", "object")                                           \
    X(CAUSE, IS_EXCEPTION | OR_NULL, "an exception or null", "object")                             \
    X(CANCELLATION, IS_CANCELLATION | OR_NULL, "a CancellationException or null", "object")        \
    X(CONTINUATION, IS_OBJECT, "a continuation", "continuation")                                   \
    X(FRAME, NOT_NULL, "a frame", "continuation")                                                  \
    X(FUNCTION, NOT_NULL, "a function", "function")                                                \
    X(KEY, NOT_NULL, "a key", "key")                                                               \
    X(CONTEXT, IS_OBJECT, "a context", "context")                                                  \
    X(CONTEXT_OR_NULL, IS_OBJECT | OR_NULL, "a context", "context")                                \
    X(ELEMENT, IS_OBJECT, "an element", "element")                                                 \
    X(ELEMENT_OR_NULL, IS_OBJECT | OR_NULL, "an element or null", "element")                       \
    X(SEQUENCE, NOT_NULL, "a sequence", "sequence")                                                \
    X(ITERATOR, NOT_NULL, "an iterator", "iterator")                                               \
    X(SCOPE, NOT_NULL, "a scope", "scope")                                                         \
    X(DISPATCHER, IS_OBJECT, "a dispatcher", "dispatcher")                                         \
    X(TASK, NOT_NULL, "a task", "task")                                                            \
    X(JOB, IS_OBJECT, "a job", "job")                                                              \
    X(PARENT, IS_OBJECT | OR_NULL, "a job or null", "job")                                         \
    X(DISPOSABLE, NOT_NULL, "a DisposableHandle", "disposable")                                    \
    X(FUNCTION_OR_NULL, ANYTHING, "a function or null", "function")                                \
    X(COUNT, IS_BOX, "a number", "object")                                                         \
    X(ELEMENTS, NOT_NULL, "a list", "list")                                                        \
    X(THREAD, NOT_NULL, "a thread", "thread")                                                      \
    X(CHANNEL, IS_OBJECT, "a channel", "channel")                                                  \
    X(BUILDER, NOT_NULL, "a SelectBuilder", "builder")                                             \
    X(MUTEX, IS_OBJECT, "a mutex", "mutex")                                                        \
    X(SEMAPHORE, IS_OBJECT, "a semaphore", "semaphore")                                            \
    X(FLOW, IS_OBJECT, "a flow", "flow")                                                           \
    X(COLLECTOR, NOT_NULL, "a collector", "collector")                                             \
    X(STARTED, NOT_NULL, "a SharingStarted", "started")                                            \
    /* Only returned: by a Unit function, by one that may also suspend, and by any other that may. \
     */                                                                                            \
    X(IGNORED, ANYTHING, "a value", "object")                                                      \
    X(FINISH, ANYTHING, "a value", "object")                                                       \
    X(OUTCOME, ANYTHING, "a value", "object")

/* X(kind, its name in a trace, kinds of its result and its parameters) for each kind of lambda. */
#define HOST_LAMBDA_KINDS(X)                                                                       \
    X(BLOCK, "block", OUTCOME, CONTINUATION) /* of an inline function */                           \
    X(SUPPLIER, "lambda", OUTCOME, NONE)                                                           \
    X(OPERATION, "operation", OUTCOME, VALUE, ELEMENT)                                             \
    X(VISITOR, "action", IGNORED, JOB)                                                             \
    X(HANDLER, "handler", IGNORED, CAUSE)                                                          \
    X(ON_CANCELLATION, "on_cancellation", IGNORED, EXCEPTION, VALUE, CONTEXT_OR_NULL)              \
    X(EXCEPTION_HANDLER, "exception_handler", IGNORED, CONTEXT_OR_NULL, EXCEPTION)                 \
    X(LAST_RESORT, "last_resort", IGNORED, EXCEPTION)                                              \
    X(ACCEPTS, "accepts", BOOLEAN, ELEMENT)                                                        \
    X(UPDATE_THREAD, "update", VALUE, CONTEXT_OR_NULL)                                             \
    X(RESTORE_THREAD, "restore", IGNORED, CONTEXT_OR_NULL, VALUE)                                  \
    X(CONSUMER, "lambda", IGNORED, VALUE)                                                          \
    X(TRANSFORM, "lambda", VALUE, VALUE)                                                           \
    X(CLEANUP, "cleanup", IGNORED, NONE)                                                           \
    X(CLAUSES, "clauses", IGNORED, BUILDER)

/* X(kind, C type) for every other kind of parameter. */
#define HOST_PLAIN_KINDS(X)                                                                        \
    X(RESULT, k_result)                                                                            \
    X(NUMBER, int64_t)                                                                             \
    X(INDEX, size_t)                                                                               \
    X(TEXT, const char *)                                                                          \
    X(BUFFER, char *)                                                                              \
    X(EXCEPTION_KIND, kcts_exception_kind)                                                         \
    X(START, kcts_start)                                                                           \
    X(RESUMER, const kcts_resumer *)                                                               \
    X(MACHINE, kcts_machine *)                                                                     \
    X(CODE, const kcts_function *)                                                                 \
    X(INTERCEPTOR, const kcts_interceptor *)                                                       \
    X(WRAPPER, const kcts_wrapper *)                                                               \
    X(PROBES, const kcts_probe_set *)                                                              \
    X(DISPATCH, const kcts_dispatcher *)                                                           \
    X(CLOCK, const kcts_clock *)                                                                   \
    X(HANDLES, const kcts_handle *)                                                                \
    X(OVERFLOW, kcts_overflow)                                                                     \
    X(FLAG, bool)

#define HOST_ENUMERATOR(kind, ...) kind,
typedef enum host_kind {
    NONE,
    HOST_HANDLE_KINDS(HOST_ENUMERATOR)
    HOST_LAMBDA_KINDS(HOST_ENUMERATOR) HOST_PLAIN_KINDS(HOST_ENUMERATOR)
} host_kind;

static inline bool host_is_handle(host_kind kind) {
    return kind >= VALUE && kind < BLOCK;
}

static inline bool host_is_lambda(host_kind kind) {
    return kind >= BLOCK && kind < RESULT;
}

static inline bool host_may_suspend(host_kind kind) {
    return kind == FINISH || kind == OUTCOME;
}

enum {
    HOST_MOST_PARAMETERS = 5
};

typedef struct host_signature {
    const char *name;
    const char *entry; /* of a callback: the entry that it was given to */
    host_kind result;
    host_kind parameters[HOST_MOST_PARAMETERS + 1]; /* up to the first NONE */
} host_signature;

/* Those of the lambdas, by their kind. */
extern const host_signature host_lambda_signatures[];

/* Stands between the runtime and a lambda of the case, which does not know its own signature. */
typedef struct host_lambda {
    kcts_lambda abi;
    const kcts_lambda *target;
    host_kind kind;
    const char *entry;
} host_lambda;

/* A call in progress, on the stack of whoever makes or receives it. */
typedef struct host_call {
    const host_signature *signature;
    void *arguments[HOST_MOST_PARAMETERS]; /* their addresses */
    const char *outer;                     /* the entry that was running before */
    host_lambda *block;                    /* room for an entry's inline block */
} host_call;
#define HOST_CALL(of, ...)                                                                         \
    {                                                                                              \
        .signature = (of), .arguments = { __VA_ARGS__ }                                            \
    }

/* calls.c. Each of the four ends the case if what crosses is not as the signature says. */

/* Before and after an entry. The first may replace arguments. */
void host_begin_entry(host_call *call, bool is_present);
k_result host_end_entry(const host_call *call, k_result result);
/*
 * Around a callback, so that a case does not end under one. host_leave returns the result with a
 * handle of the runtime's own.
 */
void host_enter(const host_call *call);
k_result host_leave(const host_call *call, k_result result);
/* What to give the runtime in place of a lambda. It lasts for ever. */
const kcts_lambda *host_lambda_for(const char *entry, host_kind kind, const kcts_lambda *target);

/* kinds.c */

/* As in "null where a job is due". There is no flaw if `found` is NULL. */
typedef struct host_flaw {
    const char *found, *due;
} host_flaw;
host_flaw host_check_handle(host_kind kind, k_ref handle);
/* The kind is that of its value. */
host_flaw host_check_result(host_kind kind, k_result result);

/* trace.c. Call the functions only while host_tracing is set. */
extern _Atomic bool host_tracing;
void host_trace_call(const host_call *call, bool is_callback);
void host_trace_return(const host_call *call, bool is_callback, k_result result);
/* For the bridge, which traces its messages in place of the calls. */
void host_trace_line(const char *arrow, const char *text, size_t size);
void host_trace_destroy(const kcts_machine *machine);
/* The host has come to hold a second handle to an object, or is about to give one up. */
void host_trace_retain(k_ref object, k_ref retained);
void host_trace_release(k_ref object);

#endif
