/* The timer heap and the allocator against simple models, and the answers to misuse. */
#include "../src/dispatch/event_loop.h"
#include "support.h"

#include <string.h>

START_TEST(the_heap_always_has_the_earliest_timer_on_top) {
    enum {
        TIMERS = 200
    };
    static kont_task timers[TIMERS];
    int64_t deadlines[TIMERS] = {0}; /* 0 for those that are not in the heap */
    kont__timer_heap *heap = NULL;
    uint64_t random = 1;
    for (int i = 0; i < 50000 || heap; i++) {
        bool takes_top = heap && (i % 3 == 0 || i >= 50000);
        kont_task *timer =
            takes_top ? heap->alarms[0].timer : &timers[next_random(&random) % TIMERS];
        int64_t *deadline = &deadlines[timer - timers];
        if (*deadline) {
            kont__timer_heap_remove(&heap, timer);
            *deadline = 0;
        } else {
            *deadline = 1 + next_random(&random) % 1000;
            REQUIRE(kont__timer_heap_reserve(&heap));
            kont__timer_heap_add(heap, (kont__alarm){*deadline, timer});
        }
        int64_t top = heap ? deadlines[heap->alarms[0].timer - timers] : 0;
        REQUIRE(!heap || (top && top == heap->alarms[0].deadline));
        for (int other = 0; other < TIMERS; other++) {
            REQUIRE(!deadlines[other] || (top && top <= deadlines[other]));
        }
    }
}
END_TEST

enum {
    BOXES = 100000
};

static void *boxes[BOXES];

static size_t size_of_box(size_t index) {
    return index % 10 == 1 ? index / 10 % 300
                           : 64; /* every size, and more of one than a thread keeps */
}

static void *free_some(void *first) {
    for (size_t i = (size_t)first; i < BOXES; i += 3) {
        const unsigned char *bytes = kont_box_data(boxes[i]);
        for (size_t at = 0; at < size_of_box(i); at++) {
            REQUIRE(bytes[at] == (unsigned char)i);
        }
        kont_release(boxes[i]);
        boxes[i] = NULL;
    }
    return NULL;
}

START_TEST(blocks_come_zeroed_never_overlap_and_may_be_freed_by_any_thread) {
    for (size_t round = 0; round < 3; round++) {
        for (size_t i = 0; i < BOXES; i++) {
            if (!boxes[i]) {
                boxes[i] = kont_box_new(size_of_box(i), NULL);
                unsigned char *bytes = kont_box_data(boxes[i]);
                REQUIRE((uintptr_t)bytes % 8 == 0);
                for (size_t at = 0; at < size_of_box(i); at++) {
                    REQUIRE(bytes[at] == 0);
                }
                memset(bytes, (unsigned char)i, size_of_box(i));
            }
        }
        pthread_t thread;
        ck_assert_int_eq(pthread_create(&thread, NULL, free_some, (void *)round), 0);
        pthread_join(thread, NULL);
    }
    free_some((void *)0);
    free_some((void *)1);
}
END_TEST

static void assert_threw(kont_exception *thrown, kont_exception_kind kind) {
    ck_assert_ptr_nonnull(thrown);
    ck_assert_int_eq(kont_exception_kind_of(thrown), kind);
    kont_release(thrown);
}

START_TEST(there_is_no_child_past_the_last) {
    kont_iterator *children = kont_job_children(kont_non_cancellable());
    assert_threw(kont_result_exception(kont_iterator_next(children)),
                 KONT_NO_SUCH_ELEMENT_EXCEPTION);
    kont_release(children);
}
END_TEST

static kont_result keep_completion(kont_value place, const kont_value *args,
                                   kont_continuation *completion) {
    (void)args;
    *(kont_continuation **)kont_as_pointer(place) = completion;
    return kont_suspended();
}

static kont_exception *create_nothing(kont_value data, const kont_value *args,
                                      kont_continuation *completion, kont_continuation **frame) {
    (void)data;
    (void)args;
    (void)completion;
    *frame = NULL;
    return NULL;
}

START_TEST(a_coroutine_cannot_end_twice) {
    static const kont_function_class type = {1, keep_completion, create_nothing};
    kont_continuation *completion = NULL;
    kont_function *block = kont_function_new(&type, kont_pointer(&completion));
    kont_job *job;
    ck_assert_ptr_null(kont_async(kont_empty_context(), KONT_START_UNDISPATCHED, block, &job));
    ck_assert_ptr_null(kont_resume_with(kont_retain(completion), kont_success(kont_unit())));
    assert_threw(kont_resume_with(completion, kont_success(kont_unit())),
                 KONT_ILLEGAL_STATE_EXCEPTION);
    kont_release(job);
    kont_release(block);
}
END_TEST

static kont_exception *never_resume(kont_context *self, int64_t millis, kont_continuation *waiter) {
    (void)self;
    (void)millis;
    (void)waiter;
    return NULL;
}

START_TEST(impossible_arguments_are_refused) {
    static const kont_frame_class frame_type;
    kont_continuation *completion = idle_caller();
    ck_assert_ptr_null(kont_frame_new(&frame_type, SIZE_MAX, completion));
    kont_release(completion);
    ck_assert_ptr_null(kont_box_new(SIZE_MAX, NULL));

    static const kont_function_class too_wide = {.arity = KONT_MAX_ARITY + 1};
    ck_assert_ptr_null(kont_function_new(&too_wide, kont_null()));
    static const kont_dispatcher_class half_a_clock = {.schedule_resume_after_delay = never_resume};
    ck_assert_ptr_null(kont_dispatcher_new(&half_a_clock, kont_null()));
    kont_job *job;
    assert_threw(kont_launch(kont_empty_context(), KONT_START_UNDISPATCHED + 1, NULL, &job),
                 KONT_ILLEGAL_ARGUMENT_EXCEPTION);
}
END_TEST

static kont_result throw_bare(kont_value data, const kont_value *args, kont_continuation *caller) {
    (void)data;
    (void)args;
    (void)caller;
    return kont_failure(kont_exception_new(KONT_DISPATCH_EXCEPTION, NULL, NULL));
}

START_TEST(a_dispatch_exception_without_a_cause_stays_itself) {
    static const kont_function_class type = {1, throw_bare, NULL};
    kont_function *block = kont_function_new(&type, kont_null());
    kont_continuation *caller = idle_caller();
    assert_threw(kont_result_exception(kont_coroutine_scope(block, caller)),
                 KONT_DISPATCH_EXCEPTION);
    kont_release(caller);
    kont_release(block);
}
END_TEST

static kont_exception *uncaught;

static void keep_uncaught(kont_exception *exception) {
    uncaught = kont_retain(exception);
}

START_TEST(a_last_resort_that_cannot_throw_gets_the_failure_of_a_launch) {
    static const kont_function_class type = {1, throw_bare, NULL};
    kont_function *block = kont_function_new(&type, kont_null());
    kont_job *job;
    kont_set_uncaught_exception_handler(keep_uncaught);
    ck_assert_ptr_null(kont_launch(kont_empty_context(), KONT_START_UNDISPATCHED, block, &job));
    kont_set_uncaught_exception_handler(NULL);
    assert_threw(uncaught, KONT_DISPATCH_EXCEPTION);
    kont_release(job);
    kont_release(block);
}
END_TEST

START_TEST(a_value_without_an_equals_equals_only_itself) {
    bool equal = false;
    ck_assert_ptr_null(kont_equals(kont_int(1), kont_int(1), &equal));
    ck_assert(equal);
    ck_assert_ptr_null(kont_equals(kont_int(1), kont_unit(), &equal));
    ck_assert(!equal);
}
END_TEST

TCase *internal_tests(void) {
    TCase *tests = case_new("internals");
    tcase_add_test(tests, the_heap_always_has_the_earliest_timer_on_top);
    tcase_add_test(tests, blocks_come_zeroed_never_overlap_and_may_be_freed_by_any_thread);
    tcase_add_test(tests, there_is_no_child_past_the_last);
    tcase_add_test(tests, a_coroutine_cannot_end_twice);
    tcase_add_test(tests, impossible_arguments_are_refused);
    tcase_add_test(tests, a_dispatch_exception_without_a_cause_stays_itself);
    tcase_add_test(tests, a_last_resort_that_cannot_throw_gets_the_failure_of_a_launch);
    tcase_add_test(tests, a_value_without_an_equals_equals_only_itself);
    return tests;
}
