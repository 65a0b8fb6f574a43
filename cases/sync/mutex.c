/* Mutex: order, owners and cancellation. */
#include <case.h>

static void is_not_reentrant(void) {
    k_ref mutex = k_mutex(false);
    k_log_value("locked", k_is_locked(mutex));
    k_calls("twice", k_steps(s_lock(mutex, NULL), s_log("once"), s_lock(mutex, NULL)));
    k_run_all();
    k_log_value("locked", k_is_locked(mutex));
    k_must(k_unlock(mutex, NULL));
    k_run_all();
    k_must(k_unlock(mutex, NULL));
    k_log_value("locked", k_is_locked(mutex));
}

static void is_handed_on_in_order(void) {
    k_ref mutex = k_mutex(true);
    k_calls("a", k_steps(s_lock(mutex, NULL)));
    k_calls("b", k_steps(s_lock(mutex, NULL)));
    k_calls("c", k_steps(s_lock(mutex, NULL)));
    for (int i = 0; i < 3; i++) {
        k_must(k_unlock(mutex, NULL));
        k_log_value("late", k_must(k_try_lock(mutex, NULL)));
        k_run_all();
    }
}

static void cancelled_waiter_leaves(void) {
    k_ref mutex = k_mutex(true);
    k_ref first = k_calls("a", k_steps(s_lock(mutex, NULL)));
    k_calls("b", k_steps(s_lock(mutex, NULL)));
    k_cancel(first, NULL);
    k_run_all();
    k_log_value("locked", k_is_locked(mutex));
    k_must(k_unlock(mutex, NULL));
    k_run_all();
    k_must(k_unlock(mutex, NULL));
    k_log_value("try", k_must(k_try_lock(mutex, NULL)));
}

static void cancelled_winner_passes_it_on(void) {
    k_ref mutex = k_mutex(true);
    k_ref first = k_calls("a", k_steps(s_lock(mutex, k_string("a"))));
    k_calls("b", k_steps(s_lock(mutex, NULL)));
    k_must(k_unlock(mutex, NULL));
    k_cancel(first, NULL);
    k_run_all();
    k_must(k_unlock(mutex, NULL));
    k_log_value("locked", k_is_locked(mutex));
}

static void free_lock_ignores_the_job(void) {
    k_ref mutex = k_mutex(false);
    k_calls("second", k_steps(s_cancel_self(), s_log_ending("first", k_steps(s_lock(mutex, NULL))),
                              s_lock(mutex, NULL)));
    k_run_all();
    k_must(k_unlock(mutex, NULL));
    k_log_value("locked", k_is_locked(mutex));
}

static void owner_cannot_lock_again(void) {
    k_ref mutex = k_mutex(false);
    k_ref owner = k_key();
    k_calls("again", k_steps(s_lock(mutex, owner), s_lock(mutex, owner)));
    k_run_all();
    k_log_value("holds", k_holds_lock(mutex, owner));
}

static void owner_cannot_try_again(void) {
    k_ref mutex = k_mutex(false);
    k_ref owner = k_key();
    k_log_value("try", k_must(k_try_lock(mutex, owner)));
    k_log_value("other", k_must(k_try_lock(mutex, k_liar())));
    k_log_ending("again", k_try_lock(mutex, owner));
}

static void only_the_owner_unlocks(void) {
    k_ref mutex = k_mutex(false);
    k_ref owner = k_liar();
    k_ref other = k_liar();
    k_must(k_try_lock(mutex, owner));
    k_log_outcome("other", k_unlock(mutex, other));
    k_log_value("holds", k_holds_lock(mutex, other));
    k_log_outcome("nobody", k_unlock(mutex, NULL));
    k_log_value("holds", k_holds_lock(mutex, owner));
}

static void owner_moves_with_the_lock(void) {
    k_ref mutex = k_mutex(false);
    k_ref first = k_key();
    k_ref second = k_key();
    k_must(k_try_lock(mutex, first));
    k_calls("lock", k_steps(s_lock(mutex, second)));
    k_log_value("second", k_holds_lock(mutex, second));
    k_must(k_unlock(mutex, first));
    k_run_all();
    k_log_value("first", k_holds_lock(mutex, first));
    k_log_value("second", k_holds_lock(mutex, second));
    k_log_outcome("unlock", k_unlock(mutex, second));
}

static void free_mutex_cannot_be_unlocked(void) {
    k_ref mutex = k_mutex(false);
    k_log_outcome("unlock", k_unlock(mutex, NULL));
    for (int i = 0; i < 2; i++)
        k_log_value("try", k_must(k_try_lock(mutex, NULL)));
}

static void with_lock_on_each_path(void) {
    k_ref mutex = k_mutex(false);
    k_ref owner = k_key();
    k_calls("returns", k_steps(s_with_lock(mutex, owner, k_steps(s_stall(), s_value(k_int(7))))));
    k_log_value("holds", k_holds_lock(mutex, owner));
    k_proceed();
    k_calls("throws", k_steps(s_with_lock(mutex, NULL, k_steps(s_throw("error")))));
    k_ref holder =
        k_calls("holder", k_steps(s_with_lock(mutex, owner, k_steps(s_await_cancellation()))));
    k_ref waiter = k_calls("waiter", k_steps(s_with_lock(mutex, NULL, k_steps(s_log("action")))));
    k_cancel(waiter, NULL);
    k_run_all();
    k_log_value("locked", k_is_locked(mutex));
    k_cancel(holder, NULL);
    k_run_all();
    k_log_value("locked", k_is_locked(mutex));
}

static void equal_owner_is_another(void) {
    k_ref mutex = k_mutex(false);
    k_ref owner = k_liar();
    k_ref other = k_liar();
    k_must(k_try_lock(mutex, owner));
    k_log_ending("try", k_try_lock(mutex, other));
    k_calls("lock", k_steps(s_lock(mutex, other), s_unlock(mutex, other)));
    k_calls("with-lock", k_steps(s_with_lock(mutex, k_liar(), k_steps(s_value(k_int(7))))));
    k_run_all();
    k_log("idle");
    k_must(k_unlock(mutex, owner));
    k_run_all();
}

static const k_case cases[] = {
    {"sync/mutex/is-not-reentrant", "SYNC-1", "context dispatchers jobs builders mutex",
     is_not_reentrant, NULL,
     "main  locked  false\n"
     "main  once\n"
     "main  locked  true\n"
     "main  twice   value unit\n"
     "main  locked  false\n"},
    {"sync/mutex/is-handed-on-in-order", "SYNC-2 SYNC-3", "context dispatchers jobs builders mutex",
     is_handed_on_in_order, NULL,
     "main  late  false\n"
     "main  a     value unit\n"
     "main  late  false\n"
     "main  b     value unit\n"
     "main  late  false\n"
     "main  c     value unit\n"},
    {"sync/mutex/cancelled-waiter-leaves", "SYNC-4", "context dispatchers jobs builders mutex",
     cancelled_waiter_leaves, NULL,
     "main  a       cancelled\n"
     "main  locked  true\n"
     "main  b       value unit\n"
     "main  try     true\n"},
    {"sync/mutex/cancelled-winner-passes-it-on", "SYNC-5",
     "context dispatchers jobs builders mutex", cancelled_winner_passes_it_on, NULL,
     "main  a       cancelled  ~SYNC-12 any-order\n"
     "main  b       value unit  ~SYNC-12 any-order\n"
     "main  locked  false\n"},
    {"sync/mutex/free-lock-ignores-the-job", "SYNC-4", "context dispatchers jobs builders mutex",
     free_lock_ignores_the_job, NULL,
     "main  first   value unit\n"
     "main  second  cancelled\n"
     "main  locked  false\n"},
    {"sync/mutex/owner-cannot-lock-again", "SYNC-6", "context dispatchers jobs builders mutex",
     owner_cannot_lock_again, NULL,
     "main  again  thrown IllegalStateException#1\n"
     "main  holds  true\n"},
    {"sync/mutex/owner-cannot-try-again", "SYNC-6", "context equality mutex",
     owner_cannot_try_again, NULL,
     "main  try    true\n"
     "main  other  false\n"
     "main  again  thrown IllegalStateException#1\n"},
    {"sync/mutex/only-the-owner-unlocks", "SYNC-7", "equality mutex", only_the_owner_unlocks, NULL,
     "main  other   thrown IllegalStateException#1\n"
     "main  holds   false\n"
     "main  nobody  returned\n"
     "main  holds   false\n"},
    {"sync/mutex/owner-moves-with-the-lock", "SYNC-7 SYNC-2",
     "context dispatchers jobs builders mutex", owner_moves_with_the_lock, NULL,
     "main  second  false\n"
     "main  lock    value unit\n"
     "main  first   false\n"
     "main  second  true\n"
     "main  unlock  returned\n"},
    {"sync/mutex/free-mutex-cannot-be-unlocked", "SYNC-7", "mutex", free_mutex_cannot_be_unlocked,
     NULL,
     "main  unlock  thrown IllegalStateException#1\n"
     "main  try     true\n"
     "main  try     false\n"},
    {"sync/mutex/with-lock-on-each-path", "SYNC-8",
     "context cancellable dispatchers jobs builders job-helpers mutex", with_lock_on_each_path,
     NULL,
     "main  holds    true\n"
     "main  returns  value 7\n"
     "main  throws   thrown error\n"
     "main  waiter   cancelled\n"
     "main  locked   true\n"
     "main  holder   cancelled\n"
     "main  locked   false\n"},
    {"sync/mutex/equal-owner-is-another", "SYNC-6",
     "context dispatchers jobs builders equality mutex", equal_owner_is_another, NULL,
     "main  try        value false\n"
     "main  idle\n"
     "main  lock       value unit\n"
     "main  with-lock  value 7\n"},
};
K_CASES(cases);
