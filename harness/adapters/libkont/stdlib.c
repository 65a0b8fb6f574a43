/* Capabilities `create`, `safe`, `context`, `interception`, `probes`, `sequences`, `equality`. */
#include "bridge.h"

static kcts_result create_unintercepted(kcts_handle function, kcts_handle receiver,
                                        kcts_handle completion) {
    kont_value argument = value_of(receiver);
    kont_continuation *coroutine;
    kont_exception *thrown = kont_create_coroutine_unintercepted(
        object_of(function), &argument, kont_retain(completion), &coroutine);
    return give_unless(thrown, kont_object(coroutine));
}

static kcts_result create_coroutine(kcts_handle function, kcts_handle receiver,
                                    kcts_handle completion) {
    kont_value argument = value_of(receiver);
    kont_continuation *coroutine;
    kont_exception *thrown =
        kont_create_coroutine(object_of(function), &argument, kont_retain(completion), &coroutine);
    return give_unless(thrown, kont_object(coroutine));
}

static kcts_result start_coroutine(kcts_handle function, kcts_handle receiver,
                                   kcts_handle completion) {
    kont_value argument = value_of(receiver);
    return give_unit(kont_start_coroutine(object_of(function), &argument, kont_retain(completion)));
}

const kcts_create create_table = {sizeof create_table, create_unintercepted, create_coroutine,
                                  start_coroutine};

static kcts_result suspend_coroutine(const kcts_lambda *block, kcts_handle caller) {
    return settle(caller, kont_suspend_coroutine(lend(caller), run_block, (void *)block));
}

const kcts_safe safe_table = {sizeof safe_table, suspend_coroutine};

static kcts_result empty(void) {
    return give_borrowed(kont_empty_context());
}

static kcts_result key_new(void) {
    return give_new(kont_box_new(0, NULL));
}

static kcts_result element_new(kcts_handle key) {
    return give_new(kont_element_new(value_of(key), kont_null()));
}

static kcts_result continuation_context(kcts_handle continuation) {
    return give_borrowed(kont_continuation_context(object_of(continuation)));
}

static kcts_result get(kcts_handle context, kcts_handle key) {
    return give_borrowed(kont_context_get(context_of(context), value_of(key)));
}

static kcts_result plus(kcts_handle left, kcts_handle right) {
    return give_new(kont_context_plus(context_of(left), context_of(right)));
}

static kcts_result minus_key(kcts_handle context, kcts_handle key) {
    return give_new(kont_context_minus_key(context_of(context), value_of(key)));
}

static kont_result fold_step(void *data, kont_value accumulator, kont_context *element) {
    const kcts_lambda *operation = data;
    kcts_result next =
        operation->call(operation, (kcts_handle[]){handle_of(accumulator), as_handle(element)});
    kont_value_release(accumulator);
    return to_kont(next);
}

static kcts_result fold(kcts_handle context, kcts_handle initial, const kcts_lambda *operation) {
    return from_kont(kont_context_fold(context_of(context), kont_value_retain(value_of(initial)),
                                       fold_step, (void *)operation));
}

static kcts_result equals(kcts_handle a, kcts_handle b) {
    return give_bool(kont_context_equals(context_of(a), context_of(b)));
}

const kcts_context context_table = {
    .size = sizeof context_table,
    .empty = empty,
    .key_new = key_new,
    .element_new = element_new,
    .context_of = continuation_context,
    .get = get,
    .plus = plus,
    .minus_key = minus_key,
    .fold = fold,
    .equals = equals,
};

static kcts_result interceptor_key(void) {
    return give(kont_interceptor_key());
}

static kont_exception *run_intercept(kont_context *self, kont_continuation *frame,
                                     kont_continuation **intercepted) {
    const kcts_interceptor *interceptor = kont_as_pointer(kont_element_data(self));
    kcts_result result = interceptor->intercept_continuation(interceptor, as_handle(frame));
    if (result.outcome == KCTS_VALUE) {
        *intercepted = object_of(result.handle);
    }
    return thrown_by(result);
}

static kont_exception *run_release(kont_context *self, kont_continuation *wrapper) {
    const kcts_interceptor *interceptor = kont_as_pointer(kont_element_data(self));
    return thrown_by(
        interceptor->release_intercepted_continuation(interceptor, as_handle(wrapper)));
}

static kcts_result interceptor_new(const kcts_interceptor *interceptor) {
    static const kont_interceptor_class type = {run_intercept, run_release};
    return give_new(kont_interceptor_new(&type, kont_pointer(interceptor)));
}

static kont_exception *run_wrapper(kont_value data, kont_continuation *frame, kont_result result) {
    const kcts_wrapper *wrapper = unboxed(data);
    kcts_result outcome = wrapper->resume_with(wrapper, as_handle(frame), from_kont(result));
    kont_result_release(result);
    kont_release(frame);
    return thrown_by(outcome);
}

static kcts_result wrapper_new(kcts_handle wrapped, const kcts_wrapper *wrapper) {
    kont_value data = boxed(wrapper);
    kont_continuation *made = kont_wrapper_new(object_of(wrapped), run_wrapper, data);
    return done_with(data, give_new(kont_retain(made)));
}

static kcts_result intercepted(kcts_handle continuation) {
    kont_continuation *result;
    kont_exception *thrown = kont_intercepted(object_of(continuation), &result);
    return thrown ? give_unit(thrown) : give_borrowed(result);
}

const kcts_interception interception_table = {sizeof interception_table, interceptor_key,
                                              interceptor_new, wrapper_new, intercepted};

static const kcts_probe_set *probe_set;

static kont_continuation *probe_created(kont_continuation *completion) {
    kcts_result result = probe_set->created(probe_set, as_handle(completion));
    kont_release(completion);
    return object_of(result.handle);
}

static void probe_resumed(kont_continuation *frame) {
    kont_result_release(to_kont(probe_set->resumed(probe_set, as_handle(frame))));
}

static void probe_suspended(kont_continuation *frame) {
    kont_result_release(to_kont(probe_set->suspended(probe_set, as_handle(frame))));
}

static kcts_result install_probes(const kcts_probe_set *probes) {
    static const kont_probes forward = {probe_created, probe_resumed, probe_suspended};
    if (probes) { /* A suspension that began under the old set may still report to it. */
        probe_set = probes;
    }
    kont_set_probes(probes ? &forward : NULL);
    return give(kont_unit());
}

const kcts_probes probes_table = {sizeof probes_table, install_probes};

static kcts_result sequence(kcts_handle block) {
    return give_borrowed(block);
}

static kcts_result iterator(kcts_handle block) {
    kont_iterator *made;
    kont_exception *thrown = kont_sequence_iterator(object_of(block), &made);
    return give_unless(thrown, kont_object(made));
}

typedef struct iterator_methods {
    const kcts_lambda *has_next;
    const kcts_lambda *next;
} iterator_methods;

static kont_exception *run_has_next(kont_value data, bool *has_next) {
    const iterator_methods *methods = kont_box_data(kont_as_object(data));
    return thrown_by_test(methods->has_next->call(methods->has_next, NULL), has_next);
}

static kont_result run_next(kont_value data) {
    const iterator_methods *methods = kont_box_data(kont_as_object(data));
    return to_kont(methods->next->call(methods->next, NULL));
}

static kcts_result iterator_new(const kcts_lambda *has_next, const kcts_lambda *next) {
    static const kont_iterator_class type = {run_has_next, run_next};
    void *box = kont_box_new(sizeof(iterator_methods), NULL);
    if (!box) {
        return give_new(NULL);
    }
    *(iterator_methods *)kont_box_data(box) = (iterator_methods){has_next, next};
    kont_iterator *made = kont_iterator_new(&type, kont_object(box));
    kont_release(box);
    return give_new(made);
}

static kcts_result has_next(kcts_handle object) {
    bool truth = false;
    kont_exception *thrown = kont_iterator_has_next(object_of(object), &truth);
    return give_unless(thrown, kont_int(truth));
}

static kcts_result next(kcts_handle object) {
    return from_kont(kont_iterator_next(object_of(object)));
}

static kcts_result yield(kcts_handle scope, kcts_handle value, kcts_handle caller) {
    return settle(caller, kont_sequence_yield(object_of(scope), value_of(value), lend(caller)));
}

static kcts_result yield_all(kcts_handle scope, kcts_handle elements, kcts_handle caller) {
    return settle(caller,
                  kont_sequence_yield_all(object_of(scope), object_of(elements), lend(caller)));
}

static kcts_result yield_all_sequence(kcts_handle scope, kcts_handle block, kcts_handle caller) {
    return settle(
        caller, kont_sequence_yield_all_sequence(object_of(scope), object_of(block), lend(caller)));
}

const kcts_sequences sequences_table = {
    .size = sizeof sequences_table,
    .sequence = sequence,
    .iterator = iterator,
    .iterator_of = iterator,
    .iterator_new = iterator_new,
    .has_next = has_next,
    .next = next,
    .yield = yield,
    .yield_all = yield_all,
    .yield_all_sequence = yield_all_sequence,
};

static kont_exception *run_equals(kont_value data, kont_value other, bool *equal) {
    (void)other;
    const kcts_lambda *lambda = unboxed(data);
    return thrown_by_test(lambda->call(lambda, NULL), equal);
}

static kcts_result equatable_new(const kcts_lambda *lambda) {
    kont_value data = boxed(lambda);
    return done_with(data, give_new(kont_equatable_new(run_equals, data)));
}

static kcts_result values_equal(kcts_handle a, kcts_handle b) {
    bool equal = false;
    kont_exception *thrown = kont_equals(value_of(a), value_of(b), &equal);
    return give_unless(thrown, kont_int(equal));
}

const kcts_equality equality_table = {sizeof equality_table, equatable_new, values_equal};
