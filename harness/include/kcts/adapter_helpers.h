/*
 * The smaller capabilities of release 1.1. The conventions are in adapter.h, and those for jobs in
 * adapter_kotlinx.h.
 */
#ifndef KCTS_ADAPTER_HELPERS_H
#define KCTS_ADAPTER_HELPERS_H

#include "adapter.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Capability `subkeys`: keys that stand for some of the elements of another key. */
typedef struct kcts_subkeys {
    size_t size;
    /* An AbstractCoroutineContextKey whose safeCast gives the element if accepts(element). */
    kcts_result (*key_new)(kcts_handle base, const kcts_lambda *accepts);
    /* An element whose get and minusKey are getPolymorphicElement and minusPolymorphicKey. */
    kcts_result (*element_new)(kcts_handle key);
} kcts_subkeys;

/* Capability `lists`: for the Lists that other entries return. */
typedef struct kcts_lists {
    size_t size;
    /* list.forEach { action(it) }, at most once for a list. */
    kcts_result (*for_each)(kcts_handle list, const kcts_lambda *action);
} kcts_lists;

/* Capability `job-helpers`: the other functions on jobs and deferreds. */
typedef struct kcts_job_helpers {
    size_t size;
    /* Gives a List. */
    kcts_result (*await_all)(const kcts_handle *deferreds, size_t count, kcts_handle caller);
    kcts_result (*join_all)(const kcts_handle *jobs, size_t count, kcts_handle caller);
    kcts_result (*await_cancellation)(kcts_handle caller);
    kcts_result (*cancel_and_join)(kcts_handle job, kcts_handle caller);
    kcts_result (*cancel_children)(kcts_handle job, kcts_handle cause);
    kcts_result (*get_completed)(kcts_handle deferred);
    /* getCompletionExceptionOrNull */
    kcts_result (*get_completion_exception)(kcts_handle deferred);
    kcts_result (*parent)(kcts_handle job);
    /* context.isActive */
    kcts_result (*is_active)(kcts_handle context);
} kcts_job_helpers;

/* Capability `durations`: the overloads that take a Duration. */
typedef struct kcts_durations {
    size_t size;
    kcts_result (*delay)(int64_t nanoseconds, kcts_handle caller);
    kcts_result (*with_timeout)(int64_t nanoseconds, kcts_handle block, kcts_handle caller);
} kcts_durations;

/* Capability `parallelism`. */
typedef struct kcts_parallelism {
    size_t size;
    /* dispatcher.limitedParallelism(parallelism) */
    kcts_result (*limited)(kcts_handle dispatcher, int64_t parallelism);
} kcts_parallelism;

/* Capability `pools`: more dispatchers with threads of their own. */
typedef struct kcts_pools {
    size_t size;
    /* newFixedThreadPoolContext, for the `close` of `executors` to close. */
    kcts_result (*fixed_new)(int64_t threads);
    /* Dispatchers.IO */
    kcts_result (*io)(void);
} kcts_pools;

/* Capability `interruption`: for a runtime whose runBlocking can be interrupted. */
typedef struct kcts_interruption {
    size_t size;
    /* A handle that is used only while the thread lives. */
    kcts_result (*current_thread)(void);
    kcts_result (*interrupt)(kcts_handle thread);
    /* Thread.interrupted(), which clears the flag. */
    kcts_result (*interrupted)(void);
} kcts_interruption;

/* Capability `naming`. */
typedef struct kcts_naming {
    size_t size;
    /* CoroutineName(name). The name is static. */
    kcts_result (*name_new)(const char *name);
    /* context[CoroutineName]?.name == name */
    kcts_result (*has_name)(kcts_handle context, const char *name);
} kcts_naming;

/* Capability `thread-elements`. */
typedef struct kcts_thread_elements {
    size_t size;
    /* A ThreadContextElement: update(context) gives the state for restore(context, state). Neither
     * throws. */
    kcts_result (*element_new)(kcts_handle key, const kcts_lambda *update,
                               const kcts_lambda *restore);
} kcts_thread_elements;

#ifdef __cplusplus
}
#endif

#endif
