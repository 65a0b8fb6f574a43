/* No permit and no task is lost. The events are sorted. */
#include <case.h>

static void unlock_against_cancel_round(void) {
    k_ref mutex = k_mutex(true);
    k_ref first = k_calls("a", k_steps(s_lock(mutex, NULL)));
    k_calls("b", k_steps(s_lock(mutex, NULL)));
    k_gather_events();
    k_start_rival_steps(k_steps(s_cancel(first)));
    k_must(k_unlock(mutex, NULL));
    k_join_rival();
    k_run_all();
    k_must(k_unlock(mutex, NULL));
    k_log_value("locked", k_is_locked(mutex));
    k_log_gathered();
}

static void unlock_against_cancel(void) {
    k_race(unlock_against_cancel_round);
}

static void release_against_cancel_round(void) {
    k_ref semaphore = k_must(k_try_semaphore(1, 1));
    k_ref waiter = k_calls("acquire", k_steps(s_acquire(semaphore)));
    k_gather_events();
    k_start_rival_steps(k_steps(s_cancel(waiter)));
    k_must(k_release_permit(semaphore));
    k_join_rival();
    k_run_all();
    k_log_number("available", k_available_permits(semaphore));
    k_log_gathered();
}

static void release_against_cancel(void) {
    k_race(release_against_cancel_round);
}

static void unlock_against_lock_round(void) {
    k_ref mutex = k_mutex(true);
    k_gather_events();
    k_start_rival_steps(k_steps(s_unlock(mutex, NULL)));
    k_calls("lock", k_steps(s_lock(mutex, NULL)));
    k_join_rival();
    k_run_all();
    k_log_value("locked", k_is_locked(mutex));
    k_log_gathered();
}

static void unlock_against_lock(void) {
    k_race(unlock_against_lock_round);
}

static void try_lock_against_try_lock_round(void) {
    k_ref mutex = k_mutex(false);
    k_gather_events();
    k_start_rival_steps(k_steps(s_log_ending("a", k_steps(s_try_lock(mutex, NULL)))));
    k_log_ending("b", k_try_lock(mutex, NULL));
    k_join_rival();
    k_log_gathered();
}

static void try_lock_against_try_lock(void) {
    k_race(try_lock_against_try_lock_round);
}

static void dispatch_against_the_last_task_round(void) {
    k_ref view = k_must(k_try_limited(k_queue_dispatcher("queue"), 1));
    k_launch(view, KCTS_START_DEFAULT, k_function_of(K_IN_SCOPE, k_steps(s_log("first"))));
    k_gather_events();
    k_start_rival_steps(k_steps(s_run_all()));
    k_launch(view, KCTS_START_DEFAULT, k_function_of(K_IN_SCOPE, k_steps(s_log("second"))));
    k_join_rival();
    k_run_all();
    k_log_gathered();
}

static void dispatch_against_the_last_task(void) {
    k_race(dispatch_against_the_last_task_round);
}

static void value_against_value_in_await_all_round(void) {
    k_ref first = k_deferred(NULL);
    k_ref second = k_deferred(NULL);
    k_calls("all", k_steps(s_await_all("got", k_list(first, second))));
    k_start_rival_steps(k_steps(s_complete(first, k_int(1))));
    k_complete_with(second, k_return(k_int(2)));
    k_join_rival();
    k_run_all();
}

static void value_against_value_in_await_all(void) {
    k_race(value_against_value_in_await_all_round);
}

static void value_against_await_all_round(void) {
    k_ref first = k_deferred(NULL);
    k_ref second = k_deferred(NULL);
    k_complete_with(second, k_return(k_int(2)));
    k_start_rival_steps(k_steps(s_complete(first, k_int(1))));
    k_calls("all", k_steps(s_await_all("got", k_list(first, second))));
    k_join_rival();
    k_run_all();
}

static void value_against_await_all(void) {
    k_race(value_against_await_all_round);
}

static const k_case cases[] = {
    {"race/locks/unlock-against-cancel", "RACE-23",
     "context threads dispatchers jobs builders mutex", unlock_against_cancel, NULL,
     "main  a       cancelled\n"
     "main  b       value unit\n"
     "main  locked  false\n"},
    {"race/locks/release-against-cancel", "RACE-23",
     "context threads dispatchers jobs builders semaphore", release_against_cancel, NULL,
     "main  acquire    cancelled\n"
     "main  available  1\n"},
    {"race/locks/unlock-against-lock", "RACE-24", "context threads dispatchers jobs builders mutex",
     unlock_against_lock, NULL,
     "main  lock    value unit\n"
     "main  locked  true\n"},
    {"race/locks/try-lock-against-try-lock", "RACE-24", "threads mutex", try_lock_against_try_lock,
     NULL,
     "main  a  value true\n"
     "main  b  value false\n"
     "or\n"
     "main  a  value false\n"
     "main  b  value true\n"},
    {"race/locks/dispatch-against-the-last-task", "RACE-25",
     "threads dispatchers builders parallelism", dispatch_against_the_last_task, NULL,
     "main  first\n"
     "main  second\n"},
    {"race/locks/value-against-value-in-await-all", "RACE-26",
     "context threads dispatchers jobs deferred builders lists job-helpers",
     value_against_value_in_await_all, NULL,
     "main  got  1\n"
     "main  got  2\n"
     "main  all  value unit\n"},
    {"race/locks/value-against-await-all", "RACE-26",
     "context threads dispatchers jobs deferred builders lists job-helpers",
     value_against_await_all, NULL,
     "main  got  1\n"
     "main  got  2\n"
     "main  all  value unit\n"},
};
K_RACES(cases);
