/* Races on a cancellable continuation that has no job. */
#include "shared.h"

static k_ref continuation, stop;
static bool cancelled;
static int handler_calls;

static void cancel(void) {
    cancelled = k_cancel_continuation(continuation, stop);
}

static void resume_while_cancelled(void) {
    continuation = suspended_continuation(CANCELLABLE, NULL);
    stop = k_cancellation("stop");
    k_must(k_invoke_on_cancellation(continuation, k_logger("handler")));
    k_start_rival(cancel);
    k_resume(continuation, k_int(1));
    k_join_rival();
    k_log_bool("cancel", cancelled);
}

static void resume_against_cancel(void) {
    k_race(resume_while_cancelled);
}

static void install_while_cancelled(void) {
    continuation = suspended_continuation(CANCELLABLE, NULL);
    stop = k_cancellation("stop");
    k_start_rival(cancel);
    k_must(k_invoke_on_cancellation(continuation, k_logger("handler")));
    k_join_rival();
}

static void handler_against_cancel(void) {
    k_race(install_while_cancelled);
}

static k_result resume_and_cancel_in_block(k_ref given) {
    continuation = k_keep(given);
    k_must(k_invoke_on_cancellation(continuation, k_logger("handler")));
    k_start_rival(cancel);
    k_resume(continuation, k_int(1));
    k_join_rival();
    k_log_bool("cancel", cancelled);
    return k_return_unit();
}

static void resume_while_cancelled_in_block(void) {
    stop = k_cancellation("stop");
    k_log_result("start", start_racer(NULL, suspending(CANCELLABLE, resume_and_cancel_in_block)));
}

static void resume_against_cancel_in_block(void) {
    k_race(resume_while_cancelled_in_block);
}

static k_result install_as_the_block_ends(k_ref given) {
    continuation = k_keep(given);
    k_start_rival(cancel);
    return k_invoke_on_cancellation(continuation, counter(&handler_calls));
}

static void install_while_cancelled_in_block(void) {
    stop = k_cancellation("stop");
    k_result started = start_racer(NULL, suspending(CANCELLABLE, install_as_the_block_ends));
    k_join_rival();
    k_log_result("start", started);
    k_log_int("handler-calls", handler_calls);
}

static void handler_against_cancel_in_block(void) {
    k_race(install_while_cancelled_in_block);
}

static const k_case cases[] = {
    {"race/cancellable/resume-against-suspension", "RACE-1", "threads cancellable",
     resume_against_suspension, K_WITH(CANCELLABLE), returns_or_is_resumed},
    {"race/cancellable/resume-against-resume", "RACE-2", "threads cancellable",
     resume_against_resume, K_WITH(CANCELLABLE), one_resume_continues},
    {"race/cancellable/resume-against-cancel", "RACE-3", "threads cancellable",
     resume_against_cancel, NULL,
     "main     start       suspended\n"
     "main     completion  value 1\n"
     "main     cancel      false\n"
     "or\n"
     "main     start       suspended\n"
     "thread1  handler     stop  ~CANCELLABLE-14 later 1\n"
     "thread1  completion  thrown stop\n"
     "main     cancel      true\n"},
    {"race/cancellable/handler-against-cancel", "RACE-5", "threads cancellable",
     handler_against_cancel, NULL,
     "main     start       suspended\n"
     "thread1  handler     stop  ~CANCELLABLE-14 later 1\n"
     "thread1  completion  thrown stop\n"
     "or\n"
     "main     start       suspended\n"
     "main     handler     stop\n"
     "thread1  completion  thrown stop\n"
     "or\n"
     "main     start       suspended\n"
     "thread1  completion  thrown stop\n"
     "main     handler     stop\n"},
    {"race/cancellable/resume-against-resume-in-the-block", "RACE-2", "threads cancellable",
     resume_against_resume_in_block, K_WITH(CANCELLABLE), one_resume_is_returned},
    {"race/cancellable/resume-against-cancel-in-the-block", "RACE-3", "threads cancellable",
     resume_against_cancel_in_block, NULL,
     "main     cancel   false\n"
     "main     start    value 1\n"
     "or\n"
     "thread1  handler  stop\n"
     "main     cancel   true\n"
     "main     start    thrown stop\n"},
    {"race/cancellable/handler-against-cancel-in-the-block", "RACE-5", "threads cancellable",
     handler_against_cancel_in_block, NULL,
     "main     start          thrown stop\n"
     "main     handler-calls  1\n"
     "or\n"
     "thread1  completion     thrown stop\n"
     "main     start          suspended\n"
     "main     handler-calls  1\n"},
};
K_RACES(cases);
