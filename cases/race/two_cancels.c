/* Two threads cancel one continuation, each with a cause of its own. */
#include "shared.h"

static k_ref continuation, rivals_cause;
static bool rival_cancelled;

static void cancel(void) {
    rival_cancelled = k_cancel_continuation(continuation, rivals_cause);
}

static void cancel_on_both_threads(void) {
    continuation = suspended_continuation(CANCELLABLE, NULL);
    k_ref cause = k_cancellation("mine");
    rivals_cause = k_cancellation("theirs");
    k_must(k_invoke_on_cancellation(continuation, k_logger("handler")));
    k_start_rival(cancel);
    bool cancelled = k_cancel_continuation(continuation, cause);
    k_join_rival();
    k_log_bool("cancel", cancelled);
    k_log_bool("rival", rival_cancelled);
}

static void cancel_against_cancel(void) {
    k_race(cancel_on_both_threads);
}

static const k_case cases[] = {
    {"race/cancellable/cancel-against-cancel", "CANCELLABLE-39", "threads cancellable",
     cancel_against_cancel, NULL,
     "main     start       suspended\n"
     "main     handler     mine  ~CANCELLABLE-14 later 1\n"
     "main     completion  thrown mine\n"
     "main     cancel      true\n"
     "main     rival       false\n"
     "or\n"
     "main     start       suspended\n"
     "thread1  handler     theirs  ~CANCELLABLE-14 later 1\n"
     "thread1  completion  thrown theirs\n"
     "main     cancel      false\n"
     "main     rival       true\n"},
};
K_RACES(cases);
