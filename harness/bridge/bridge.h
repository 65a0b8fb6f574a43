/*
 * kcts-bridge is the host with a driver in place of an adapter. It keeps the frames, and sends the
 * other entries to the driver as lines of JSON: see docs/bridge.md.
 */
#ifndef BRIDGE_H
#define BRIDGE_H

#include "table.h"

#include <jansson.h>

/* hello.c: what the driver has said of itself. */

/* X(C name, name in a hello) for what a port may do without. */
#define BRIDGE_FEATURES(X)                                                                         \
    X(DISPATCHERS, "dispatchers")                                                                  \
    X(CONTEXTS, "contexts")                                                                        \
    X(HANDLERS, "handlers")                                                                        \
    X(COMPLETABLE_JOBS, "completable-jobs")                                                        \
    X(CONTINUATIONS, "continuations")                                                              \
    X(CANCELLABLE, "cancellable")                                                                  \
    X(DELAY_HOOKS, "delay-hooks")                                                                  \
    X(UNDISPATCHED, "undispatched")                                                                \
    X(IMMEDIATE_RETURN, "immediate-return")                                                        \
    X(UNWINDING, "unwinding")
#define BRIDGE_FEATURE(id, name) FEATURE_##id,
typedef enum bridge_feature {
    BRIDGE_FEATURES(BRIDGE_FEATURE) FEATURE_COUNT
} bridge_feature;

typedef struct bridge_port {
    json_t *hello; /* It holds the next two. */
    const char *name, *version;
    bool has[BRIDGE_ENTRY_COUNT];
    bool lacks[FEATURE_COUNT];
} bridge_port;
extern bridge_port port;

/* Exits with status 2 and the cause if the driver cannot be used. */
void bridge_read_hello(json_t *hello);
void bridge_print_lacks(void);

/* objects.c: what a handle is. */

typedef enum bridge_sort {
    SORT_UNIT,
    SORT_BOX,
    SORT_REMOTE,   /* an object of the port */
    SORT_DATA,     /* a List or a ChannelResult that has come whole, or a select's clauses so far */
    SORT_FRAME,    /* one of the case's */
    SORT_CALLABLE, /* a function or a lambda of the case */
    SORT_CALL,     /* a run of a function: the completion of its outermost frame */
    /* The rest are stand-ins. */
    SORT_CONTEXT,
    SORT_COMPLETION,
    SORT_WAIT,
    SORT_LATCH,
    SORT_TASKS,
    SORT_TOKEN /* has nothing but its identity and its part */
} bridge_sort;

/* The place that an element has in a context. */
typedef enum bridge_part {
    PART_JOB,
    PART_DISPATCHER,
    PART_HANDLER,
    PART_COUNT
} bridge_part;

typedef struct kcts_object {
    bridge_sort sort;
    _Atomic int holders; /* handles that the host has */
    int64_t word;        /* of a box; otherwise its number on the wire, or 0 */
    bridge_part part;
    bool has_dispatcher; /* as a context */
    json_t *json;        /* of an exception and of SORT_DATA */
    struct kcts_object *older;
    union {
        struct {
            bool is_exception;
            kcts_exception_kind kind;
        } remote;
        struct {
            kcts_machine *machine;
            k_ref completion, *slots;
        } frame;
        struct {
            const kcts_function *function;
            k_ref start; /* the completion that gets the function's outcome, or NULL */
            k_result (*call)(k_ref self, const k_ref *arguments);
            const void *target;
            size_t arity;
        } callable;
        struct {
            k_ref context, start;
            k_ref caller, wait; /* while it awaits */
            int entry;
        } call;
        k_ref parts[PART_COUNT];
        host_list tasks;
        struct {
            const kcts_resumer *resumer;
            k_ref context, receiver;
            bool is_starting;
            k_result early; /* what came while it was starting */
        } completion;
        struct {
            bool is_raw, has_begun, is_over;
            k_result outcome;
            k_ref next; /* for the same latch */
        } wait;
        struct {
            bool is_used, is_open;
            k_ref waits, job;
        } latch;
    };
} bridge_object;

/* An object lasts until the end of the case, or of a sweep's sequence unless the host holds it. */
k_ref bridge_new(bridge_sort sort);
/* One with a number, by which the driver can name it. */
k_ref bridge_new_numbered(bridge_sort sort);
/* NULL if there is none of this sort, as when it is of an earlier case. */
k_ref bridge_find(int64_t number, bridge_sort sort);
bool bridge_was_numbered(int64_t number);
k_ref bridge_remote(int64_t number);
k_ref bridge_box(int64_t word);
k_ref bridge_unit(void);
/* The result, with a handle of the host's own. */
k_result bridge_give(k_result result);
/* Lets go of the handle that a callback returned. The object stays. */
k_result bridge_take(k_result result);
/* Frees what the host does not hold, if there is much. Returns the port's numbers among that. */
json_t *bridge_collect(void);
void bridge_free_all(void);
void bridge_fill_objects(host_entries *tables);

/* values.c: objects as JSON. */

json_t *bridge_encode(k_ref value);
k_ref bridge_decode(json_t *value);
json_t *bridge_encode_result(k_result result);
/* Of a message with `value` or `thrown`. The kind is that of the value. */
k_result bridge_decode_result(json_t *message, host_kind kind);
const char *bridge_exception_word(kcts_exception_kind kind);
void bridge_fill_data(host_entries *tables);

/* link.c: the driver's process, and the lines to and from it. */

/* Returns its first message. */
json_t *bridge_start(const char *command);
void bridge_stop(void);
/* Makes the pipes of the thread that races main, and gives their paths. */
json_t *bridge_second_link(void);
/* Takes the message. */
void bridge_send(json_t *message);
json_t *bridge_receive(void);
/* Fails the case for the message that came last, and exits. */
__attribute__((format(printf, 1, 2))) _Noreturn void bridge_blame(const char *format, ...);
extern bool bridge_tracing;
/* While it is set, a driver that misbehaves only ends the process, with status 0. */
extern bool bridge_is_lenient;

/* talk.c: calls in both directions. */

/* Calls an entry that does not suspend, and serves the driver until it has answered. Takes the
 * arguments. */
k_result bridge_ask(int entry, json_t *arguments);
/* Whether no call to the driver is open on this thread. */
bool bridge_is_outermost(void);
void bridge_need(int entry);
/* Ends the case as unsupported, at the entry that is running. */
_Noreturn void bridge_cannot(const char *what);
void bridge_unwind(bool ends_the_case);

/* frames.c */

/* Has the driver await an entry, once the frames have returned. Takes the arguments. */
k_result bridge_await(int entry, json_t *arguments, k_ref caller, k_ref wait);
/* These answer the driver's requests. */
json_t *bridge_invoke(k_ref callable, json_t *request);
json_t *bridge_resume(k_ref call, json_t *request);
json_t *bridge_drop(k_ref call);
/* Ends the case if a frame has gone on after a call that is still to be awaited. */
void bridge_check_frames(void);
void bridge_reset_frames(void);
/* The run of a function that a frame is part of. */
k_ref bridge_call_of(k_ref frame);
void bridge_fill_frames(host_entries *tables);

/* callbacks.c */

json_t *bridge_lambda(const kcts_lambda *lambda);
json_t *bridge_resumer(const kcts_resumer *resumer);
/* These two add two arguments each. */
void bridge_add_dispatcher(json_t *arguments, const kcts_dispatcher *dispatcher);
void bridge_add_clock(json_t *arguments, const kcts_clock *clock);

/* forward.c. `at` has the addresses of the arguments. */
k_result bridge_forward(int entry, void *const *at);

/* stubs.c */

/* A table in which each entry that the driver has goes to it, and the others are NULL. */
extern host_entries forwarded;
void bridge_fill_forwarded(void);

/* The stand-ins, for what cases lean on and a port may lack. */

/* contexts.c */
json_t *bridge_encode_context(k_ref context);
k_ref bridge_plus(k_ref left, k_ref right);
void bridge_fill_contexts(host_entries *tables);

/* turns.c: when the port's coroutines run. */
/* Makes the call, and then runs at once what that has made ready. */
k_result bridge_ask_in_place(int entry, json_t *arguments);
/* After each outermost call. */
void bridge_after_call(int entry);
/* The context, with a dispatcher if it needs one and has none. */
k_ref bridge_with_dispatcher(k_ref context);
k_result bridge_dispatch(const kcts_dispatcher *dispatcher, k_ref context, k_ref task);
k_ref bridge_spare_task(void);
bool bridge_advance(int64_t milliseconds);
void bridge_reset_turns(void);
void bridge_fill_turns(host_entries *tables);

/* waits.c: continuations. */
/* Gives a started function's outcome to its completion. */
k_result bridge_complete(k_ref completion, k_result outcome);
/* What the frame goes on with, once the driver's wait has ended so. */
k_result bridge_end_wait(k_ref wait, k_result outcome);
k_result bridge_wait(k_ref wait, k_ref caller);
k_result bridge_wake(k_ref wait, k_result outcome);
void bridge_fill_waits(host_entries *tables);

/* latches.c */
void bridge_begin_latches(bool jobs_are_the_subject);
/* The port's own job, for any other use than join and complete. */
k_ref bridge_job_of(k_ref latch);
void bridge_fill_latches(host_entries *tables);

#endif
