/* The keys and the data of objects, the state of a thread element, and what a generator holds. */
#include "ownership.h"

static kont_channel *channel;

static bool accept_all(kont_value data, kont_context *element) {
    (void)data;
    (void)element;
    return true;
}

START_TEST(an_object_releases_its_keys_and_its_data) {
    static const kont_iterator_class iterator_class;
    static const kont_thread_element_class element_class;
    kont_release(kont_element_new(box, box));
    kont_release(kont_thread_element_new(&element_class, box, box));
    kont_release(kont_subkey_new(box, accept_all, box));
    kont_release(kont_equatable_new(kont_equals, box));
    kont_release(kont_iterator_new(&iterator_class, box));
    REQUIRE(!kont_channel_new(0, KONT_SUSPEND, (kont_on_undelivered){.data = box}, &channel));
    REQUIRE(!kont_channel_invoke_on_close(channel, (kont_handler){.data = box}));
    kont_release(channel);
    kont_mutex *mutex = kont_mutex_new(false);
    REQUIRE(!kont_mutex_try_lock(mutex, box, &flag));
    kont_release(mutex);
}
END_TEST

static kont_value save_box(kont_context *self, kont_context *context) {
    (void)self;
    (void)context;
    return kont_value_retain(box);
}

static void restore_nothing(kont_context *self, kont_context *context, kont_value state) {
    (void)self;
    (void)context;
    (void)state;
}

START_TEST(the_state_of_a_thread_element_is_released_after_its_restore) {
    static const kont_thread_element_class type = {save_box, restore_nothing};
    kont_context *element = kont_thread_element_new(&type, kont_int(1), kont_null());
    kont_function *block = kont_routine_new(gives_the_box, kont_null());
    kont_result_release(kont_run_blocking(element, block));
    kont_release(block);
    kont_release(element);
}
END_TEST

KONT_ROUTINE(yields_the_box, .arity = 1) {
    return kont_sequence_yield(kont_as_object(call->args[0]), box, call->frame);
}

KONT_ROUTINE(yields_another_sequence, .arity = 1) {
    call->held[0] = kont_object(kont_routine_new(&yields_the_box, kont_null()));
    return kont_sequence_yield_all_sequence(kont_as_object(call->args[0]),
                                            kont_as_object(call->held[0]), call->frame);
}

START_TEST(a_generator_releases_its_element_and_its_nested_iterator) {
    kont_function *block = kont_routine_new(&yields_another_sequence, kont_null());
    kont_iterator *iterator;
    REQUIRE(!kont_sequence_iterator(block, &iterator));
    REQUIRE(!kont_iterator_has_next(iterator, &flag) && flag);
    if (_i) {
        kont_result_release(kont_iterator_next(iterator));
        REQUIRE(!kont_iterator_has_next(iterator, &flag) && !flag);
    }
    kont_release(iterator);
    kont_release(block);
}
END_TEST

void add_object_ownership(TCase *tests) {
    tcase_add_test(tests, an_object_releases_its_keys_and_its_data);
    tcase_add_test(tests, the_state_of_a_thread_element_is_released_after_its_restore);
    tcase_add_loop_test(tests, a_generator_releases_its_element_and_its_nested_iterator, 0, 2);
}
