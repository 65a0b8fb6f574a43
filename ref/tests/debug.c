/* The count of live objects, and the dump of the live coroutines. */
#include "../src/objects/object.h"
#include "support.h"

#include <kont/debug.h>
#include <kont/routine.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static char *dump_text(void) {
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    REQUIRE(out && kont_debug_dump(out));
    fclose(out);
    return text;
}

static void assert_dump(const char *expected) {
    char *text = dump_text();
    ck_assert_str_eq(text, expected);
    free(text);
}

START_TEST(the_count_follows_each_object_of_any_size) {
    kont_release(kont_box_new(8, NULL)); /* leaves spare blocks */
    kont_debug_enable();
    ck_assert_uint_eq(kont_debug_live_objects(), 0);
    void *small = kont_box_new(8, NULL);
    void *large = kont_box_new(20 << 20, NULL);
    kont_debug_enable();
    ck_assert_uint_eq(kont_debug_live_objects(), 2);
    kont_release(small);
    ck_assert_uint_eq(kont_debug_live_objects(), 1);
    kont_release(large);
    ck_assert_uint_eq(kont_debug_live_objects(), 0);
    ck_assert(!KONT__USES_SLABS || !kont_box_new(PTRDIFF_MAX, NULL)); /* A sanitizer would stop. */
}
END_TEST

static kont_exception *drop_continuation(void *data, kont_continuation *continuation) {
    (void)data;
    (void)continuation;
    return NULL;
}

enum {
    READ_AWAITS_AT = __LINE__ + 4
};
KONT_ROUTINE(read_line, .arity = 0) {
    KONT_BEGIN;
    KONT_TRY(kont_suspend_cancellable_coroutine(call->frame, drop_continuation, NULL));
    KONT_END;
}

KONT_ROUTINE(serve, .arity = 1) {
    return kont_routine_call(&read_line, kont_null(), NULL, call->frame);
}

KONT_ROUTINE(in_scope, .arity = 1) {
    return kont_coroutine_scope(kont_as_object(call->data), call->frame);
}

KONT_ROUTINE(leaves_a_child, .arity = 1) {
    return kont_unit_or(
        kont_job_new(kont_context_job(kont_call_context(call)), kont_as_pointer(call->data)));
}

static void launch_named(kont_job *parent, const char *name, kont_coroutine_start start,
                         const kont_routine *routine, kont_value data) {
    kont_context *named = kont_coroutine_name_new(name);
    kont_context *placed = kont_context_plus(named, kont_job_as_context(parent));
    kont_context *context = kont_context_plus(placed, kont_dispatchers_unconfined());
    kont_function *block = kont_routine_new(routine, data);
    kont_job *job;
    REQUIRE(!kont_launch(context, start, block, &job));
    kont_release(job);
    kont_release(block);
    kont_release(context);
    kont_release(placed);
    kont_release(named);
}

START_TEST(the_dump_shows_a_coroutine_that_nobody_resumes_in_its_tree) {
    kont_debug_enable();
    assert_dump("");
    kont_job *root;
    kont_job *grandchild = NULL;
    REQUIRE(!kont_supervisor_job_new(NULL, &root));
    kont_function *block = kont_routine_new(&serve, kont_null());
    launch_named(root, "reader", KONT_START_DEFAULT, &in_scope, kont_object(block));
    launch_named(root, "two\nlines", KONT_START_LAZY, &serve, kont_null());
    launch_named(root, "", KONT_START_DEFAULT, &leaves_a_child, kont_pointer((void *)&grandchild));
    char expected[512];
    snprintf(expected, sizeof expected,
             "SupervisorJobImpl: Active\n"
             "    StandaloneCoroutine \"reader\": Active\n"
             "      at in_scope\n"
             "        ScopeCoroutine \"reader\": Active\n"
             "          at read_line, line %d\n"
             "          at serve\n"
             "    LazyStandaloneCoroutine \"two?lines\": New\n"
             "      at serve\n"
             "    StandaloneCoroutine: Completing\n"
             "        JobImpl: Active\n",
             READ_AWAITS_AT);
    assert_dump(expected);
    REQUIRE(!kont_job_cancel(root, NULL));
    assert_dump("");
    kont_release(grandchild);
    kont_release(block);
    kont_release(root);
    ck_assert_uint_eq(kont_debug_live_objects(), 0);
}
END_TEST

KONT_ROUTINE(collects, .arity = 1) {
    return kont_flow_collect(kont_as_object(call->data), NULL, call->frame);
}

START_TEST(the_frames_of_a_flow_in_another_context_stay_with_their_job) {
    kont_debug_enable();
    kont_job *root;
    REQUIRE(!kont_job_new(NULL, &root));
    kont_context *name = kont_coroutine_name_new("upstream");
    kont_flow *flow = kont_flow_on(kont_flow_new(kont_routine_new(&serve, kont_null())), name);
    launch_named(root, "collector", KONT_START_DEFAULT, &collects, kont_object(flow));
    char *text = dump_text();
    ck_assert_ptr_nonnull(strstr(text, "\"collector\": Active\n      at read_line"));
    ck_assert_ptr_null(strstr(text, "no job"));
    free(text);
    REQUIRE(!kont_job_cancel(root, NULL));
    kont_release(flow);
    kont_release(name);
    kont_release(root);
}
END_TEST

KONT_ROUTINE(parks, .arity = 1) {
    *(kont_continuation **)kont_as_pointer(call->data) = call->frame;
    return kont_suspended();
}

START_TEST(the_dump_shows_what_keeps_a_cancelled_job_from_its_end) {
    kont_debug_enable();
    kont_job *root;
    kont_continuation *frame = NULL;
    REQUIRE(!kont_job_new(NULL, &root));
    launch_named(root, "a name that goes on for more than the sixty-three bytes that are shown",
                 KONT_START_DEFAULT, &parks, kont_pointer((void *)&frame));
    REQUIRE(!kont_job_cancel(root, NULL));
    assert_dump(
        "JobImpl: Cancelling\n"
        "    StandaloneCoroutine \"a name that goes on for more than the sixty-three "
        "bytes that ar\": Cancelling\n"
        "      at parks\n");
    FILE *full = fopen("/dev/full", "w");
    ck_assert(full && !kont_debug_dump(full));
    fclose(full);
    REQUIRE(!kont_resume_with(kont_retain(frame), kont_success(kont_unit())));
    assert_dump(""); /* A finished frame is not shown, although it is held. */
    kont_release(frame);
    kont_release(root);
}
END_TEST

static kont_result never_runs(kont_continuation *frame, void *locals, kont_result result) {
    (void)frame;
    (void)locals;
    return result;
}

static kont_exception *never_resumed(kont_value data, kont_result result) {
    (void)data;
    (void)result;
    ck_abort_msg("the coroutine ended");
}

START_TEST(a_frame_that_is_no_routine_is_shown_as_addr2line_wants_it) {
    extern const char program_start[] __asm__("__executable_start");
    static const kont_frame_class type = {never_runs, NULL};
    kont_debug_enable();
    kont_continuation *frame = kont_frame_new(&type, 0, idle_caller());
    char *text = dump_text();
    ck_assert_ptr_eq(strstr(text, "Coroutine: no job\n  at "), text);
    const char *place = strstr(text, "libkont+0x");
    ck_assert_ptr_nonnull(place);
    uintptr_t shown = strtoul(strchr(place, '+'), NULL, 16);
    ck_assert(shown == (uintptr_t)never_runs - (uintptr_t)program_start ||
              shown == (uintptr_t)never_runs); /* if the program has a fixed address */
    free(text);
    kont_release(frame);
}
END_TEST

START_TEST(the_dump_shows_each_root_and_names_a_coroutine_that_has_no_job) {
    kont_debug_enable();
    kont_job *root;
    kont_job *child;
    void *mapped = kont_box_new(1 << 20, NULL); /* So addresses are not in the order of age. */
    REQUIRE(!kont_job_new(NULL, &root));
    void *second = kont_box_new(1 << 20, NULL);
    REQUIRE(!kont_job_new(root, &child));
    kont_context *name = kont_coroutine_name_new("alone");
    kont_continuation *completion = kont_continuation_new(name, never_resumed, kont_null());
    kont_continuation *frame = NULL;
    kont_routine_call(&parks, kont_pointer((void *)&frame), &(kont_value){0}, completion);
    assert_dump(
        "JobImpl: Active\n"
        "    JobImpl: Active\n"
        "Coroutine \"alone\": no job\n"
        "  at parks\n");
    REQUIRE(!kont_job_cancel(root, NULL));
    kont_release(frame);
    kont_release(name);
    kont_release(child);
    kont_release(root);
    kont_release(second);
    kont_release(mapped);
}
END_TEST

static ssize_t make_an_object(void *unused, const char *text, size_t size) {
    (void)unused;
    (void)text;
    kont_release(kont_box_new(0, NULL));
    return (ssize_t)size;
}

START_TEST(the_stream_of_a_dump_may_use_the_library) {
    kont_debug_enable();
    kont_job *root;
    REQUIRE(!kont_job_new(NULL, &root));
    FILE *out = fopencookie(NULL, "w", (cookie_io_functions_t){.write = make_an_object});
    setvbuf(out, NULL, _IONBF, 0);
    ck_assert(kont_debug_dump(out));
    fclose(out);
    kont_release(root);
}
END_TEST

START_TEST(the_dump_of_a_deep_tree_has_short_lines) {
    enum {
        DEPTH = 5000
    };
    kont_debug_enable();
    kont_job *root;
    REQUIRE(!kont_job_new(NULL, &root));
    kont_job *job = root;
    for (int i = 1; i < DEPTH; i++) {
        REQUIRE(!kont_job_new(job, &job));
        kont_release(job); /* Its parent has it. */
    }
    char *text = dump_text();
    ck_assert_uint_eq(strlen(text), DEPTH * (160 + strlen("JobImpl: Active\n")) - 4 * 40 * 41 / 2);
    free(text);
    REQUIRE(!kont_job_cancel(root, NULL));
    kont_release(root);
}
END_TEST

static atomic_int rounds;
static atomic_bool stops;

static void *churn(void *unused) {
    kont_function *block = kont_routine_new(&serve, kont_null());
    for (; !stops; rounds++) {
        kont_job *root;
        REQUIRE(!kont_job_new(NULL, &root));
        launch_named(root, "churn", KONT_START_DEFAULT, &in_scope, kont_object(block));
        REQUIRE(!kont_job_cancel(root, NULL));
        kont_release(root);
    }
    kont_release(block);
    return unused;
}

START_TEST(a_dump_is_safe_while_another_thread_makes_and_ends_coroutines) {
    kont_debug_enable();
    pthread_t thread;
    REQUIRE(pthread_create(&thread, NULL, churn, NULL) == 0);
    for (int seen = 0; seen < 200 || rounds < 2000;) {
        char *text = dump_text();
        seen += strstr(text, "StandaloneCoroutine \"churn\": ") != NULL;
        free(text);
    }
    stops = true;
    pthread_join(thread, NULL);
    ck_assert_uint_eq(kont_debug_live_objects(), 0);
}
END_TEST

KONT_ROUTINE(checks_alignment, .locals = sizeof(max_align_t)) {
    REQUIRE((uintptr_t)kont_call_locals(call) % _Alignof(max_align_t) == 0);
    return kont_success(kont_unit());
}

START_TEST(locals_and_boxes_are_aligned_for_any_type_that_fits) {
    static const kont_frame_class type = {never_runs, NULL};
    if (_i == 1) {
        kont_debug_enable();
    }
    kont_continuation *top = idle_caller();
    for (size_t size = 0; size < 300; size++) {
        size_t alignment = size < 16 ? 8 : 16;
        void *boxes[3]; /* Neighbours in a slab may differ. */
        for (size_t i = 0; i < 3; i++) {
            boxes[i] = kont_box_new(size, NULL);
            top = kont_frame_new(&type, size, top);
            REQUIRE((uintptr_t)kont_box_data(boxes[i]) % alignment == 0);
            REQUIRE((uintptr_t)kont_frame_locals(top, &type) % alignment == 0);
            memset(kont_frame_locals(top, &type), 1, size);
        }
        for (size_t i = 0; i < 3; i++) {
            kont_release(boxes[i]);
        }
        REQUIRE(!kont_is_failure(kont_routine_call(&checks_alignment, kont_null(), NULL, top)));
    }
    kont_release(top);
}
END_TEST

TCase *debug_tests(void) {
    TCase *tests = case_new("debug");
    tcase_add_test(tests, the_count_follows_each_object_of_any_size);
    tcase_add_test(tests, the_dump_shows_a_coroutine_that_nobody_resumes_in_its_tree);
    tcase_add_test(tests, the_frames_of_a_flow_in_another_context_stay_with_their_job);
    tcase_add_test(tests, the_dump_shows_what_keeps_a_cancelled_job_from_its_end);
    tcase_add_test(tests, a_frame_that_is_no_routine_is_shown_as_addr2line_wants_it);
    tcase_add_test(tests, the_dump_shows_each_root_and_names_a_coroutine_that_has_no_job);
    tcase_add_test(tests, the_stream_of_a_dump_may_use_the_library);
    tcase_add_test(tests, the_dump_of_a_deep_tree_has_short_lines);
    tcase_add_test(tests, a_dump_is_safe_while_another_thread_makes_and_ends_coroutines);
    tcase_add_loop_test(tests, locals_and_boxes_are_aligned_for_any_type_that_fits, 0, 2);
    return tests;
}
