/* What takes only one result refuses a second, even if that is the very same. */
#include <case.h>

static k_result given;

static void with_each_result(void (*trial)(void)) {
    const k_result results[] = {k_return(k_int(1)), k_return(NULL), k_return_unit(),
                                k_throw(k_error("error")), k_throw(k_cancellation("stop"))};
    for (size_t i = 0; i < sizeof results / sizeof *results; i++) {
        given = results[i];
        trial();
    }
}

static k_result resumes_twice(k_ref continuation) {
    k_resume_with(continuation, given);
    k_log_outcome("second", k_try_resume_with(continuation, given));
    return k_return_unit();
}

/* The parameters say whether it is cancellable, and whether it is resumed inside the block. */
static k_result suspends(k_frame *f, k_result in) {
    k_block *block = k_parameters()[1] ? resumes_twice : k_park;
    K_SUSPEND_ONCE(k_parameter() ? k_suspend_cancellable(block, f->self)
                                 : k_suspend_coroutine(block, f->self));
    return in;
}

static void resume_twice(void) {
    k_result start =
        k_start_unintercepted_or_return(k_function(suspends), NULL, k_completion(NULL));
    if (k_parameters()[1])
        k_log_result("start", start);
    else
        resumes_twice(k_unpark());
}

static void of_a_continuation(void) {
    with_each_result(resume_twice);
}

#define REFUSED(number) "main  second  thrown IllegalStateException#" number "\n"
#define EARLY(number, result) REFUSED(number) "main  start  " result "\n"
#define LATE(number, result) "main  completion  " result "\n" REFUSED(number)
#define EACH(log)                                                                                  \
    log("1", "value 1") log("2", "value null") log("3", "value unit") log("4", "thrown error")     \
        log("5", "thrown stop")

static void complete_twice(void) {
    k_ref deferred = k_deferred(NULL);
    k_log_bool("first", k_complete_with(deferred, given));
    k_log_bool("second", k_complete_with(deferred, given));
}

static void of_a_deferred(void) {
    with_each_result(complete_twice);
}

static void close_twice(k_ref cause) {
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    k_log_value("first", k_must(k_try_close(channel, cause)));
    k_log_value("second", k_must(k_try_close(channel, cause)));
}

static void of_a_channel(void) {
    close_twice(k_error("error"));
    close_twice(k_cancellation("stop"));
}

#define ONCE "main  first  true\nmain  second  false\n"

static const k_case cases[] = {
    {"result/repeats/safe-continuation-in-its-block", "SAFE-4", "safe", of_a_continuation,
     K_WITH(false, true), EACH(EARLY)},
    {"result/repeats/safe-continuation-later", "SAFE-4", "safe", of_a_continuation,
     K_WITH(false, false), EACH(LATE)},
    {"result/repeats/cancellable-continuation-in-its-block", "CANCELLABLE-5", "cancellable",
     of_a_continuation, K_WITH(true, true), EACH(EARLY)},
    {"result/repeats/cancellable-continuation-later", "CANCELLABLE-5", "cancellable",
     of_a_continuation, K_WITH(true, false), EACH(LATE)},
    {"result/repeats/deferred", "JOB-35", "deferred", of_a_deferred, NULL,
     ONCE ONCE ONCE ONCE ONCE},
    {"result/repeats/cause-of-a-close", "CHANNEL-19", "channels", of_a_channel, NULL, ONCE ONCE},
};
K_CASES(cases);
