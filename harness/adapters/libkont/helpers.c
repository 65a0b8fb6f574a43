/* The capabilities of adapter_helpers.h. */
#include "bridge.h"

static bool run_accepts(kont_value data, kont_context *element) {
    const kcts_lambda *accepts = unboxed(data);
    bool truth;
    kont_release(
        thrown_by_test(accepts->call(accepts, (kcts_handle[]){as_handle(element)}), &truth));
    return truth;
}

typedef struct thread_methods {
    const kcts_lambda *update, *restore;
} thread_methods;

static const thread_methods *thread_methods_of(kont_context *self) {
    return kont_box_data(kont_as_object(kont_element_data(self)));
}

static kont_value run_update(kont_context *self, kont_context *context) {
    const kcts_lambda *update = thread_methods_of(self)->update;
    return value_of(update->call(update, (kcts_handle[]){as_handle(context)}).handle);
}

static void run_restore(kont_context *self, kont_context *context, kont_value state) {
    const kcts_lambda *restore = thread_methods_of(self)->restore;
    kont_result_release(
        to_kont(restore->call(restore, (kcts_handle[]){as_handle(context), handle_of(state)})));
}

static kcts_result thread_element_new(kcts_handle key, const kcts_lambda *update,
                                      const kcts_lambda *restore) {
    static const kont_thread_element_class type = {run_update, run_restore};
    kont_value data = box_of(&(thread_methods){update, restore}, sizeof(thread_methods));
    return done_with(data, give_new(kont_thread_element_new(&type, value_of(key), data)));
}

static kcts_result subkeys_key_new(kcts_handle base, const kcts_lambda *accepts) {
    kont_value data = boxed(accepts);
    return done_with(data, give_new(kont_subkey_new(value_of(base), run_accepts, data)));
}

static kcts_result subkeys_element_new(kcts_handle key) {
    return give_new(kont_element_new(value_of(key), kont_null()));
}

const kcts_subkeys subkeys_table = {
    .size = sizeof subkeys_table,
    .key_new = subkeys_key_new,
    .element_new = subkeys_element_new,
};

static kcts_result lists_for_each(kcts_handle list, const kcts_lambda *action) {
    return for_each_in(object_of(list), action);
}

const kcts_lists lists_table = {
    .size = sizeof lists_table,
    .for_each = lists_for_each,
};

static kcts_result job_helpers_await_all(const kcts_handle *deferreds, size_t count,
                                         kcts_handle caller) {
    return settle(caller, kont_await_all((kont_job *const *)deferreds, count, lend(caller)));
}

static kcts_result job_helpers_join_all(const kcts_handle *jobs, size_t count, kcts_handle caller) {
    return settle(caller, kont_join_all((kont_job *const *)jobs, count, lend(caller)));
}

static kcts_result job_helpers_await_cancellation(kcts_handle caller) {
    return settle(caller, kont_await_cancellation(lend(caller)));
}

static kcts_result job_helpers_cancel_and_join(kcts_handle job, kcts_handle caller) {
    return settle(caller, kont_job_cancel_and_join(object_of(job), lend(caller)));
}

static kcts_result job_helpers_cancel_children(kcts_handle job, kcts_handle cause) {
    return give_unit(kont_job_cancel_children(object_of(job), object_of(cause)));
}

static kcts_result job_helpers_get_completed(kcts_handle deferred) {
    return from_kont(kont_deferred_get_completed(object_of(deferred)));
}

static kcts_result job_helpers_get_completion_exception(kcts_handle deferred) {
    return from_kont(kont_deferred_get_completion_exception(object_of(deferred)));
}

static kcts_result job_helpers_parent(kcts_handle job) {
    return give(kont_object(kont_job_parent(object_of(job))));
}

static kcts_result job_helpers_is_active(kcts_handle context) {
    return give_bool(kont_context_is_active(context_of(context)));
}

const kcts_job_helpers job_helpers_table = {
    .size = sizeof job_helpers_table,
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

static kcts_result durations_delay(int64_t nanoseconds, kcts_handle caller) {
    return settle(caller, kont_delay(kont_delay_millis(nanoseconds), lend(caller)));
}

static kcts_result durations_with_timeout(int64_t nanoseconds, kcts_handle block,
                                          kcts_handle caller) {
    return settle(
        caller, kont_with_timeout(kont_delay_millis(nanoseconds), object_of(block), lend(caller)));
}

const kcts_durations durations_table = {
    .size = sizeof durations_table,
    .delay = durations_delay,
    .with_timeout = durations_with_timeout,
};

static kcts_result parallelism_limited(kcts_handle dispatcher, int64_t parallelism) {
    kont_context *made;
    kont_exception *thrown =
        kont_limited_parallelism(object_of(dispatcher), (int)parallelism, &made);
    return give_unless(thrown, kont_object(made));
}

const kcts_parallelism parallelism_table = {
    .size = sizeof parallelism_table,
    .limited = parallelism_limited,
};

static kcts_result pools_fixed_new(int64_t threads) {
    kont_context *made;
    kont_exception *thrown = kont_fixed_thread_pool_new((int)threads, &made);
    return give_unless(thrown, kont_object(made));
}

static kcts_result pools_io(void) {
    return give_borrowed(kont_dispatchers_io());
}

const kcts_pools pools_table = {
    .size = sizeof pools_table,
    .fixed_new = pools_fixed_new,
    .io = pools_io,
};

static kcts_result interruption_current_thread(void) {
    return give(boxed(kont_current_thread()));
}

static kcts_result interruption_interrupt(kcts_handle thread) {
    return give_unit(kont_thread_interrupt((kont_thread *)unboxed(value_of(thread))));
}

static kcts_result interruption_interrupted(void) {
    return give_bool(kont_thread_interrupted());
}

const kcts_interruption interruption_table = {
    .size = sizeof interruption_table,
    .current_thread = interruption_current_thread,
    .interrupt = interruption_interrupt,
    .interrupted = interruption_interrupted,
};

static kcts_result naming_name_new(const char *name) {
    return give_new(kont_coroutine_name_new(name));
}

static kcts_result naming_has_name(kcts_handle context, const char *name) {
    const char *found = kont_coroutine_name(context_of(context));
    return give_bool(found && strcmp(found, name) == 0);
}

const kcts_naming naming_table = {
    .size = sizeof naming_table,
    .name_new = naming_name_new,
    .has_name = naming_has_name,
};

static kcts_result thread_elements_element_new(kcts_handle key, const kcts_lambda *update,
                                               const kcts_lambda *restore) {
    return thread_element_new(key, update, restore);
}

const kcts_thread_elements thread_elements_table = {
    .size = sizeof thread_elements_table,
    .element_new = thread_elements_element_new,
};
