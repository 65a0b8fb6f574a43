/* The capabilities of adapter_helpers.h. The other half of each entry is in kotlin/Helpers.kt. */
#include "jvm.h"
#include "tables.h"

ENTRY(subkeys_key_new, (kcts_handle base, const kcts_lambda *accepts), base, ADDRESS(accepts))
ENTRY(subkeys_element_new, (kcts_handle key), key)

const kcts_subkeys jni_subkeys = {
    .size = sizeof jni_subkeys,
    .key_new = subkeys_key_new,
    .element_new = subkeys_element_new,
};

ENTRY(lists_for_each, (kcts_handle list, const kcts_lambda *action), list, ADDRESS(action))

const kcts_lists jni_lists = {
    .size = sizeof jni_lists,
    .for_each = lists_for_each,
};

ENTRY(job_helpers_await_all, (const kcts_handle *deferreds, size_t count, kcts_handle caller),
      ADDRESS(deferreds), NUMBER(count), caller)
ENTRY(job_helpers_join_all, (const kcts_handle *jobs, size_t count, kcts_handle caller),
      ADDRESS(jobs), NUMBER(count), caller)
ENTRY(job_helpers_await_cancellation, (kcts_handle caller), caller)
ENTRY(job_helpers_cancel_and_join, (kcts_handle job, kcts_handle caller), job, caller)
ENTRY(job_helpers_cancel_children, (kcts_handle job, kcts_handle cause), job, cause)
ENTRY(job_helpers_get_completed, (kcts_handle deferred), deferred)
ENTRY(job_helpers_get_completion_exception, (kcts_handle deferred), deferred)
ENTRY(job_helpers_parent, (kcts_handle job), job)
ENTRY(job_helpers_is_active, (kcts_handle context), context)

const kcts_job_helpers jni_job_helpers = {
    .size = sizeof jni_job_helpers,
    .await_all = job_helpers_await_all,
    .join_all = job_helpers_join_all,
    .await_cancellation = job_helpers_await_cancellation,
    .cancel_and_join = job_helpers_cancel_and_join,
    .cancel_children = job_helpers_cancel_children,
    .get_completed = job_helpers_get_completed,
    .get_completion_exception = job_helpers_get_completion_exception,
    .parent = job_helpers_parent,
    .is_active = job_helpers_is_active,
};

ENTRY(durations_delay, (int64_t nanoseconds, kcts_handle caller), NUMBER(nanoseconds), caller)
ENTRY(durations_with_timeout, (int64_t nanoseconds, kcts_handle block, kcts_handle caller),
      NUMBER(nanoseconds), block, caller)

const kcts_durations jni_durations = {
    .size = sizeof jni_durations,
    .delay = durations_delay,
    .with_timeout = durations_with_timeout,
};

ENTRY(parallelism_limited, (kcts_handle dispatcher, int64_t parallelism), dispatcher,
      NUMBER(parallelism))

const kcts_parallelism jni_parallelism = {
    .size = sizeof jni_parallelism,
    .limited = parallelism_limited,
};

ENTRY(pools_fixed_new, (int64_t threads), NUMBER(threads))
ENTRY(pools_io, (void), NONE)

const kcts_pools jni_pools = {
    .size = sizeof jni_pools,
    .fixed_new = pools_fixed_new,
    .io = pools_io,
};

ENTRY(interruption_current_thread, (void), NONE)
ENTRY(interruption_interrupt, (kcts_handle thread), thread)
ENTRY(interruption_interrupted, (void), NONE)

const kcts_interruption jni_interruption = {
    .size = sizeof jni_interruption,
    .current_thread = interruption_current_thread,
    .interrupt = interruption_interrupt,
    .interrupted = interruption_interrupted,
};

ENTRY(naming_name_new, (const char *name), ADDRESS(name))
ENTRY(naming_has_name, (kcts_handle context, const char *name), context, ADDRESS(name))

const kcts_naming jni_naming = {
    .size = sizeof jni_naming,
    .name_new = naming_name_new,
    .has_name = naming_has_name,
};

ENTRY(thread_elements_element_new,
      (kcts_handle key, const kcts_lambda *update, const kcts_lambda *restore), key,
      ADDRESS(update), ADDRESS(restore))

const kcts_thread_elements jni_thread_elements = {
    .size = sizeof jni_thread_elements,
    .element_new = thread_elements_element_new,
};
