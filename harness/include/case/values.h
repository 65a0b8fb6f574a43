/* Results, values, names, and the way from a case into the adapter's tables. */
#ifndef CASE_VALUES_H
#define CASE_VALUES_H

#include <kcts/adapter_flows.h>
#include <kcts/adapter_helpers.h>
#include <kcts/adapter_kotlinx.h>
#include <kcts/adapter_stdlib.h>

typedef kcts_handle k_ref;
typedef kcts_result k_result;

/* A Kotlin lambda of one argument. */
typedef k_result k_block(k_ref argument);
/* A Kotlin lambda of any number of arguments, with captured state. */
typedef k_result k_closure(void *data, const k_ref *arguments);

#define K_CHECKED __attribute__((warn_unused_result))

k_result k_return(k_ref value);
k_result k_return_unit(void);
k_result k_throw(k_ref exception);
k_result k_suspended(void);

static inline bool k_is_value(k_result result) {
    return result.outcome == KCTS_VALUE;
}

static inline bool k_is_thrown(k_result result) {
    return result.outcome == KCTS_THROWN;
}

static inline bool k_is_suspended(k_result result) {
    return result.outcome == KCTS_SUSPENDED;
}

/* The value of a result that the case expects to be one. */
k_ref k_must(k_result result);

k_ref k_unit(void);
k_ref k_bool(bool flag);
k_ref k_int(int number);
k_ref k_string(const char *static_text);
bool k_as_bool(k_ref value);
int k_as_int(k_ref value);
/* a === b; boxes compare by what they hold. */
bool k_same(k_ref a, k_ref b);

/* An exception with this name and message. A k_error is of no particular kind. */
k_ref k_error(const char *name);
k_ref k_exception(kcts_exception_kind kind, const char *name, k_ref cause);
/* Whether it is a CancellationException, of any subclass. */
bool k_is_cancellation(k_ref exception);
bool k_is_closed_send(k_ref exception);
/*
 * An unnamed exception with the class and the message of its cause is a copy, and logs as
 * `copy-of-NAME`. This gives what it is a copy of, or else the exception itself.
 */
k_ref k_original(k_ref exception);

/* Makes a borrowed handle the case's. */
k_ref k_keep(k_ref borrowed);
/* Keeps an object, which logs as `name` from now on. */
k_ref k_named(const char *name, k_ref object);
/* The object that was last given this name: how C shares what a twin's lambdas capture. */
k_ref k_lookup(const char *name);
/*
 * For lifetime cases: drops all that the case holds, with its names, parked continuations, queued
 * tasks and timers. Returns a new handle to `kept`, which may be NULL.
 */
k_ref k_drop_all_but(k_ref kept);

/* Zeroed memory that outlives the case, since a runtime may keep a callback for ever. */
void *k_allocate(size_t size);
const kcts_lambda *k_lambda(k_block *block);
const kcts_lambda *k_lambda_with(k_closure *closure, void *data);

/* Calls an entry, given the type of its table and the entry with its arguments. */
#define K_TRY(table, call) k__adopt(K__TABLE_OF(table)->call)
#define K_GET(table, call) k_must(K_TRY(table, call))
#define K_ASK(table, call) k_as_bool(K_GET(table, call))
#define K_DO(table, call) k__discard(K__TABLE_OF(table)->call)

/* X(name, C name, type of table) for each capability. */
#define K_CAPABILITIES(X)                                                                          \
    X("core", core, kcts_core)                                                                     \
    X("exceptions", exceptions, kcts_exceptions)                                                   \
    X("start-with-parameter", start_with_parameter, kcts_start_with_parameter)                     \
    X("create", create, kcts_create)                                                               \
    X("safe", safe, kcts_safe)                                                                     \
    X("context", context, kcts_context)                                                            \
    X("interception", interception, kcts_interception)                                             \
    X("probes", probes, kcts_probes)                                                               \
    X("sequences", sequences, kcts_sequences)                                                      \
    X("threads", threads, kcts_promise)                                                            \
    X("destructors", destructors, kcts_destructors)                                                \
    X("cancellable", cancellable, kcts_cancellable)                                                \
    X("on-cancellation", on_cancellation, kcts_on_cancellation)                                    \
    X("dispatchers", dispatchers, kcts_dispatchers)                                                \
    X("delay", delay, kcts_delay)                                                                  \
    X("timeouts", timeouts, kcts_timeouts)                                                         \
    X("jobs", jobs, kcts_jobs)                                                                     \
    X("deferred", deferred, kcts_deferred)                                                         \
    X("builders", builders, kcts_builders)                                                         \
    X("executors", executors, kcts_executors)                                                      \
    X("blocking", blocking, kcts_blocking)                                                         \
    X("uncaught", uncaught, kcts_uncaught)                                                         \
    X("timers", timers, kcts_promise)                                                              \
    X("equality", equality, kcts_equality)                                                         \
    X("invoke", invoke, kcts_invoke)                                                               \
    X("subkeys", subkeys, kcts_subkeys)                                                            \
    X("lists", lists, kcts_lists)                                                                  \
    X("job-helpers", job_helpers, kcts_job_helpers)                                                \
    X("durations", durations, kcts_durations)                                                      \
    X("parallelism", parallelism, kcts_parallelism)                                                \
    X("pools", pools, kcts_pools)                                                                  \
    X("interruption", interruption, kcts_interruption)                                             \
    X("naming", naming, kcts_naming)                                                               \
    X("thread-elements", thread_elements, kcts_thread_elements)                                    \
    X("channels", channels, kcts_channels)                                                         \
    X("produce", produce, kcts_produce)                                                            \
    X("select", select, kcts_select)                                                               \
    X("mutex", mutex, kcts_mutex)                                                                  \
    X("semaphore", semaphore, kcts_semaphore)                                                      \
    X("flows", flows, kcts_flows)                                                                  \
    X("channel-flows", channel_flows, kcts_channel_flows)                                          \
    X("merged-flows", merged_flows, kcts_merged_flows)                                             \
    X("timed-flows", timed_flows, kcts_timed_flows)                                                \
    X("shared-flows", shared_flows, kcts_shared_flows)                                             \
    X("state-flows", state_flows, kcts_state_flows)                                                \
    X("sharing", sharing, kcts_sharing)

#define K__ENUMERATOR(name, id, type) k__capability_##id,
typedef enum k__capability {
    K_CAPABILITIES(K__ENUMERATOR) K__CAPABILITY_COUNT
} k__capability;

/* Ends the case if the capability is a promise that its row does not declare. */
const void *k__table(k__capability capability);
#define K__TABLE_OF(table) ((const kcts_##table *)k__table(k__capability_##table))
K_CHECKED k_result k__adopt(k_result owned);
void k__discard(k_result owned);

#endif
