/* Between the adapter ABI and libkont. A handle is the word of a kont_value, and a reference. */
#ifndef LIBKONT_BRIDGE_H
#define LIBKONT_BRIDGE_H

#include <kcts/adapter_flows.h>
#include <kcts/adapter_helpers.h>
#include <kcts/adapter_kotlinx.h>
#include <kcts/adapter_stdlib.h>
#include <kont.h>
#include <stdlib.h>
#include <string.h>

static inline kont_value value_of(kcts_handle handle) {
    return (kont_value){(uintptr_t)handle};
}

static inline kcts_handle handle_of(kont_value value) {
    return (kcts_handle)value.bits;
}

/* A handle as whichever of libkont's objects the entry expects, and back. */
static inline void *object_of(kcts_handle handle) {
    return handle;
}

static inline kcts_handle as_handle(void *object) {
    return object;
}

static inline kont_context *context_of(kcts_handle handle) {
    return handle ? object_of(handle) : kont_empty_context();
}

/* These two move the reference in the result. */
static inline kont_result to_kont(kcts_result result) {
    if (result.outcome == KCTS_SUSPENDED) {
        return kont_suspended();
    }
    return result.outcome == KCTS_THROWN ? kont_failure(object_of(result.handle))
                                         : kont_success(value_of(result.handle));
}

static inline kcts_result from_kont(kont_result result) {
    if (kont_is_suspended(result)) {
        return (kcts_result){KCTS_SUSPENDED, NULL};
    }
    return kont_is_failure(result)
               ? (kcts_result){KCTS_THROWN, as_handle(kont_result_exception(result))}
               : (kcts_result){KCTS_VALUE, handle_of(kont_result_value(result))};
}

/* The ABI lends an argument that libkont takes. */
static inline kont_result result_argument(kcts_result result) {
    return kont_result_retain(to_kont(result));
}

static inline kcts_result give(kont_value value) {
    return from_kont(kont_success(value));
}

static inline kcts_result give_bool(bool truth) {
    return give(kont_int(truth));
}

static inline kcts_result give_borrowed(void *object) {
    return give(kont_object(kont_retain(object)));
}

/* A new object, where NULL means that memory ran out. */
static inline kcts_result give_new(void *object) {
    return object ? give(kont_object(object)) : from_kont(kont_failure(kont_out_of_memory()));
}

static inline kcts_result give_unless(kont_exception *thrown, kont_value value) {
    return thrown ? from_kont(kont_failure(thrown)) : give(value);
}

static inline kcts_result give_unit(kont_exception *thrown) {
    return give_unless(thrown, kont_unit());
}

/* What a callback threw. Its value, if any, is dropped. */
static inline kont_exception *thrown_by(kcts_result result) {
    if (result.outcome == KCTS_THROWN) {
        return object_of(result.handle);
    }
    kont_result_release(to_kont(result));
    return NULL;
}

/* The same, for a callback that returns a boolean. */
static inline kont_exception *thrown_by_test(kcts_result result, bool *truth) {
    *truth = kont_same(value_of(result.handle), kont_int(1));
    return thrown_by(result);
}

/* An entry that calls a suspend function passes it lend(caller), and ends with settle(). */
static inline kont_continuation *lend(kcts_handle caller) {
    return kont_retain(caller);
}

static inline kcts_result settle(kcts_handle caller, kont_result outcome) {
    if (!kont_is_suspended(outcome)) {
        kont_release(caller);
    }
    return from_kont(outcome);
}

/* The reverse: a suspend function that calls into the harness ends with repay(). The reference that
 * it was lent keeps the caller alive until then, whoever resumes it. */
static inline kont_result repay(kont_continuation *caller, kcts_result outcome) {
    if (outcome.outcome == KCTS_SUSPENDED) {
        kont_release(caller); /* Whoever will resume it has taken a reference of their own. */
    }
    return to_kont(outcome);
}

/* A kont_block_fn whose data is a kcts_lambda of one argument. */
static inline kont_exception *run_block(void *data, kont_continuation *continuation) {
    const kcts_lambda *block = data;
    return thrown_by(block->call(block, (kcts_handle[]){as_handle(continuation)}));
}

static inline kont_value box_of(const void *bytes, size_t size) {
    void *box = kont_box_new(size, NULL);
    if (!box) {
        abort();
    }
    memcpy(kont_box_data(box), bytes, size);
    return kont_object(box);
}

/* A callback as the `data` that libkont keeps for it; the caller releases that. It is counted, as
 * an embedder's closure would be, so that the cases also test who owns it. */
static inline kont_value boxed(const void *callback) {
    return box_of(&callback, sizeof callback);
}

static inline const void *unboxed(kont_value data) {
    return *(const void **)kont_box_data(kont_as_object(data));
}

/* Releases `data`, and passes on the outcome of the call that was given it. */
static inline kcts_result done_with(kont_value data, kcts_result outcome) {
    kont_value_release(data);
    return outcome;
}

static inline kont_exception *run_handler(kont_value data, kont_exception *cause) {
    const kcts_lambda *handler = unboxed(data);
    return thrown_by(handler->call(handler, (kcts_handle[]){as_handle(cause)}));
}

/* The caller owns its data. */
static inline kont_handler handler_of(const kcts_lambda *lambda) {
    return (kont_handler){run_handler, boxed(lambda)};
}

static inline kont_overflow policy(kcts_overflow overflow) {
    static const kont_overflow policies[] = {[KCTS_SUSPEND] = KONT_SUSPEND,
                                             [KCTS_DROP_OLDEST] = KONT_DROP_OLDEST,
                                             [KCTS_DROP_LATEST] = KONT_DROP_LATEST};
    return policies[overflow];
}

/* Calls `action` with each value of an iterator that cannot throw, or is NULL for no memory. */
kcts_result for_each_in(kont_iterator *values, const kcts_lambda *action);

extern const kcts_core core_table;
extern const kcts_exceptions exceptions_table;
extern const kcts_equality equality_table;
extern const kcts_invoke invoke_table;
extern const kcts_start_with_parameter start_with_parameter_table;
extern const kcts_create create_table;
extern const kcts_safe safe_table;
extern const kcts_context context_table;
extern const kcts_interception interception_table;
extern const kcts_probes probes_table;
extern const kcts_sequences sequences_table;
extern const kcts_cancellable cancellable_table;
extern const kcts_on_cancellation on_cancellation_table;
extern const kcts_dispatchers dispatchers_table;
extern const kcts_delay delay_table;
extern const kcts_timeouts timeouts_table;
extern const kcts_jobs jobs_table;
extern const kcts_deferred deferred_table;
extern const kcts_builders builders_table;
extern const kcts_executors executors_table;
extern const kcts_blocking blocking_table;
extern const kcts_uncaught uncaught_table;
extern const kcts_subkeys subkeys_table;
extern const kcts_lists lists_table;
extern const kcts_job_helpers job_helpers_table;
extern const kcts_durations durations_table;
extern const kcts_parallelism parallelism_table;
extern const kcts_pools pools_table;
extern const kcts_interruption interruption_table;
extern const kcts_naming naming_table;
extern const kcts_thread_elements thread_elements_table;
extern const kcts_channels channels_table;
extern const kcts_produce produce_table;
extern const kcts_select select_table;
extern const kcts_mutex mutex_table;
extern const kcts_semaphore semaphore_table;
extern const kcts_flows flows_table;
extern const kcts_channel_flows channel_flows_table;
extern const kcts_merged_flows merged_flows_table;
extern const kcts_timed_flows timed_flows_table;
extern const kcts_shared_flows shared_flows_table;
extern const kcts_state_flows state_flows_table;
extern const kcts_sharing sharing_table;

#endif
