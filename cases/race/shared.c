#include "shared.h"

static k_result suspend(suspension kind, k_block *block, k_ref caller) {
    if (kind == RAW)
        return k_suspend_unintercepted_or_return(block, caller);
    return kind == SAFE ? k_suspend_coroutine(block, caller) : k_suspend_cancellable(block, caller);
}

static k_result suspends(k_frame *f, k_result in) {
    k_block *const *block = f->data;
    K_SUSPEND_ONCE(suspend((suspension)f->n, *block, f->self));
    return in;
}

k_ref suspending(suspension kind, k_block *block) {
    k_block **captured = k_allocate(sizeof *captured);
    *captured = block;
    return k_scope_block(suspends, .n = (int)kind, .data = captured);
}

k_result start_racer(k_ref context, k_ref block) {
    return k_start_unintercepted_or_return(block, k_unit(), k_completion(context));
}

k_ref suspended_continuation(suspension kind, k_ref context) {
    k_log_result("start", start_racer(context, suspending(kind, k_park)));
    return k_unpark();
}

static k_result count_call(void *calls, const k_ref *arguments) {
    (void)arguments;
    ++*(int *)calls;
    return k_return_unit();
}

const kcts_lambda *counter(int *calls) {
    *calls = 0;
    return k_lambda_with(count_call, calls);
}

static k_ref continuation;
static k_result own_resume, rival_resume;

static void resume_with_2(void) {
    rival_resume = k_try_resume_with(continuation, k_return(k_int(2)));
}

static k_result hand_to_rival(k_ref given) {
    continuation = k_keep(given);
    k_start_rival(resume_with_2);
    return k_return_unit();
}

static void suspend_while_resumed(void) {
    k_result started = start_racer(NULL, suspending((suspension)k_parameter(), hand_to_rival));
    k_join_rival();
    k_log_result("start", started);
    k_log_outcome("resume", rival_resume);
}

void resume_against_suspension(void) {
    k_race(suspend_while_resumed);
}

const char returns_or_is_resumed[] =
    "main     start       value 2\n"
    "main     resume      returned\n"
    "or\n"
    "thread1  completion  value 2\n"
    "main     start       suspended\n"
    "main     resume      returned\n";

static k_result resume_on_both_threads(k_ref given) {
    continuation = k_keep(given);
    k_start_rival(resume_with_2);
    own_resume = k_try_resume_with(continuation, k_return(k_int(1)));
    k_join_rival();
    k_log_outcome("resume-1", own_resume);
    k_log_outcome("resume-2", rival_resume);
    return k_return_unit();
}

static void resume_twice(void) {
    (void)resume_on_both_threads(suspended_continuation((suspension)k_parameter(), NULL));
}

void resume_against_resume(void) {
    k_race(resume_twice);
}

const char one_resume_continues[] =
    "main     start       suspended\n"
    "main     completion  value 1\n"
    "main     resume-1    returned\n"
    "main     resume-2    thrown IllegalStateException#1\n"
    "or\n"
    "main     start       suspended\n"
    "thread1  completion  value 2\n"
    "main     resume-1    thrown IllegalStateException#1\n"
    "main     resume-2    returned\n";

static void resume_twice_in_block(void) {
    k_ref block = suspending((suspension)k_parameter(), resume_on_both_threads);
    k_log_result("start", start_racer(NULL, block));
}

void resume_against_resume_in_block(void) {
    k_race(resume_twice_in_block);
}

const char one_resume_is_returned[] =
    "main  resume-1  returned\n"
    "main  resume-2  thrown IllegalStateException#1\n"
    "main  start     value 1\n"
    "or\n"
    "main  resume-1  thrown IllegalStateException#1\n"
    "main  resume-2  returned\n"
    "main  start     value 2\n";
