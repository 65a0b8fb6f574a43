/*
 * A permit goes down a queue. Each of the first three waiters is cancelled when the permit may
 * already be its own, but before it has run: the first by main, and the others by the one before.
 */
#include <case.h>

/* `wait` is the code of the three. The fourth waiter is left alone. The events are sorted. */
static void pass_along(k_code wait, k_code last, k_code release) {
    k_ref jobs[] = {k_job(NULL), k_job(NULL), k_job(NULL), k_job(NULL)};
    for (int i = 0; i < 3; i++)
        k_call_in("early", k_scope_of(jobs[i]),
                  k_steps(s_finally(wait, k_steps(s_cancel(jobs[i + 1])))));
    k_calls("last", last);
    k_do(release);
    k_gather_events();
    k_cancel(jobs[0], NULL);
    k_run_all();
    k_log_gathered();
}

static void along_a_mutex(void) {
    k_ref mutex = k_mutex(true), owner = mutex;
    pass_along(k_steps(s_lock(mutex, NULL)), k_steps(s_lock(mutex, owner)),
               k_steps(s_unlock(mutex, NULL)));
    k_log_value("holds", k_holds_lock(mutex, owner));
    k_must(k_unlock(mutex, owner));
    k_log_value("locked", k_is_locked(mutex));
}

static void along_a_semaphore(void) {
    k_ref semaphore = k_must(k_try_semaphore(2, 2));
    pass_along(k_steps(s_acquire(semaphore)), k_steps(s_acquire(semaphore)),
               k_steps(s_release(semaphore)));
    k_log_number("available", k_available_permits(semaphore));
    k_must(k_release_permit(semaphore));
    k_log_number("available", k_available_permits(semaphore));
}

#define LAST_GETS_IT                                                                               \
    "main  early  cancelled\n"                                                                     \
    "main  early  cancelled\n"                                                                     \
    "main  early  cancelled\n"                                                                     \
    "main  last   value unit\n"

static const k_case cases[] = {
    {"sync/passing/lock-outlasts-each-cancelled-winner", "SYNC-5",
     "context dispatchers jobs builders mutex", along_a_mutex, NULL,
     LAST_GETS_IT "main  holds   true\n"
                  "main  locked  false\n"},
    {"sync/passing/permit-outlasts-each-cancelled-winner", "SYNC-5",
     "context dispatchers jobs builders semaphore", along_a_semaphore, NULL,
     LAST_GETS_IT "main  available  0\n"
                  "main  available  1\n"},
};
K_CASES(cases);
