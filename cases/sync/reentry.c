/*
 * An unconfined waiter goes on inside the call that ends its wait, and at once uses the lock, for
 * which another still waits. The events are sorted.
 */
#include <case.h>

static k_result locks_and_looks(k_frame *f, k_result in) {
    k_ref mutex = k_lookup("mutex"), owner = mutex;
    K_SUSPEND_ONCE(K_TRY(mutex, lock(mutex, owner, f->self)));
    k_log_ending("wait", in);
    k_log_value("holds", k_holds_lock(mutex, owner));
    k_log_result("try", k_try_lock(mutex, NULL));
    return k_unlock(mutex, NULL);
}

/* The parameter says whether the waiter is cancelled. It then unlocks for the holder. */
static void on_a_mutex(void) {
    k_ref mutex = k_named("mutex", k_mutex(true));
    k_ref first = k_launch(k_unconfined(), KCTS_START_UNDISPATCHED, k_scope_block(locks_and_looks));
    k_call_in("second", k_unconfined(), k_steps(s_lock(mutex, NULL), s_unlock(mutex, NULL)));
    k_gather_events();
    if (k_parameter())
        k_cancel(first, NULL);
    else
        k_must(k_unlock(mutex, NULL));
    k_log_gathered();
    k_log_value("locked", k_is_locked(mutex));
}

static k_result acquires_and_looks(k_frame *f, k_result in) {
    k_ref semaphore = k_lookup("semaphore");
    K_SUSPEND_ONCE(K_TRY(semaphore, acquire(semaphore, f->self)));
    k_log_ending("wait", in);
    k_log_number("available", k_available_permits(semaphore));
    k_log_value("try", k_try_acquire(semaphore));
    return k_release_permit(semaphore);
}

static void on_a_semaphore(void) {
    k_ref semaphore = k_named("semaphore", k_must(k_try_semaphore(2, 2)));
    k_ref first =
        k_launch(k_unconfined(), KCTS_START_UNDISPATCHED, k_scope_block(acquires_and_looks));
    k_call_in("second", k_unconfined(), k_steps(s_acquire(semaphore), s_release(semaphore)));
    k_gather_events();
    if (k_parameter())
        k_cancel(first, NULL);
    else
        k_must(k_release_permit(semaphore));
    k_log_gathered();
    k_log_number("left", k_available_permits(semaphore));
}

static const k_case cases[] = {
    {"sync/reentry/locker-inside-an-unlock", "SYNC-3 SYNC-2", "dispatchers builders mutex",
     on_a_mutex, K_WITH(false),
     "main  holds   true\n"
     "main  second  value unit\n"
     "main  try     value false\n"
     "main  wait    value unit\n"
     "main  locked  false\n"},
    {"sync/reentry/locker-inside-its-cancel", "SYNC-4", "dispatchers jobs builders mutex",
     on_a_mutex, K_WITH(true),
     "main  holds   false\n"
     "main  second  value unit\n"
     "main  try     value false\n"
     "main  wait    cancelled\n"
     "main  locked  false\n"},
    {"sync/reentry/acquirer-inside-a-release", "SYNC-3 SYNC-9", "dispatchers builders semaphore",
     on_a_semaphore, K_WITH(false),
     "main  available  0\n"
     "main  second     value unit\n"
     "main  try        false\n"
     "main  wait       value unit\n"
     "main  left       1\n"},
    {"sync/reentry/acquirer-inside-its-cancel", "SYNC-4 SYNC-9",
     "dispatchers jobs builders semaphore", on_a_semaphore, K_WITH(true),
     "main  available  0\n"
     "main  second     value unit\n"
     "main  try        false\n"
     "main  wait       cancelled\n"
     "main  left       1\n"},
};
K_CASES(cases);
