/* Races on a cancellable continuation that has no job. */
#include "shared.h"

static k_ref continuation, stop;
static bool cancelled;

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
};
K_RACES(cases);
