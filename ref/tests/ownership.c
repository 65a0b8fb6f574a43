/* Each value that the library drops, it releases. The values here are boxes, and the fixture checks
 * that none is left. The corpus mostly passes integers, which cannot leak. */
#include "ownership.h"

kont_value box;
kont_job *job;
kont_task *task;
bool flag;

static void make_box(void) {
    box = kont_object(kont_box_new(0, NULL));
}

static void release_box(void) {
    kont_value_release(box);
}

kont_result boxed(void) {
    return kont_success(kont_value_retain(box));
}

kont_exception *some_error(void) {
    return kont_exception_new(KONT_EXCEPTION, NULL, NULL);
}

bool always(void) {
    return true;
}

static kont_exception *drop_result(kont_value data, kont_result result) {
    (void)data;
    kont_result_release(result);
    return NULL;
}

void call_in(kont_context *context, const kont_routine *routine) {
    kont_continuation *completion = kont_continuation_new(context, drop_result, kont_null());
    kont_release(context);
    kont_result result = kont_routine_call(routine, kont_null(), NULL, completion);
    if (!kont_is_suspended(result)) {
        kont_result_release(result);
        kont_release(completion);
    }
}

void call(const kont_routine *routine) {
    call_in(kont_empty_context(), routine);
}

static kont_exception *keep_task(kont_context *self, kont_context *context, kont_task *given) {
    (void)self;
    (void)context;
    task = given;
    return NULL;
}

kont_exception *refuse_while_held(kont_context *self, kont_context *context, kont_task *given) {
    return flag ? some_error() : keep_task(self, context, given);
}

kont_context *held_back_under_a_job(void) {
    static const kont_dispatcher_class type = {.dispatch = keep_task};
    REQUIRE(!kont_job_new(NULL, &job));
    kont_context *dispatcher = kont_dispatcher_new(&type, kont_null());
    kont_context *context = kont_context_plus(kont_job_as_context(job), dispatcher);
    kont_release(dispatcher);
    return context;
}

KONT_ROUTINE(parking, .arity = 0) {
    waiter = call->frame;
    return kont_suspended();
}

const kont_routine *const parks = &parking;

KONT_ROUTINE(giving_the_box, .arity = 0) {
    return boxed();
}

const kont_routine *const gives_the_box = &giving_the_box;

TCase *ownership_tests(void) {
    TCase *tests = case_new("ownership");
    tcase_add_checked_fixture(tests, make_box, release_box);
    add_object_ownership(tests);
    add_frame_ownership(tests);
    add_channel_ownership(tests);
    add_flow_ownership(tests);
    return tests;
}
