/*
 * A lock or a permit comes free while a caller is cancelled. Afterwards there is exactly one, also
 * for calls that have to wait.
 */
#include <case.h>

enum {
    MUTEX,
    SEMAPHORE
};

typedef struct lock {
    const k_step *take, *give;
} lock;

static lock held_lock(void) {
    if (k_parameter() == MUTEX) {
        k_ref mutex = k_mutex(true);
        return (lock){s_lock(mutex, NULL), s_unlock(mutex, NULL)};
    }
    k_ref semaphore = k_must(k_try_semaphore(1, 1));
    return (lock){s_acquire(semaphore), s_release(semaphore)};
}

static void only_one_more_gets_it(lock held) {
    k_ref later = k_job(NULL);
    k_call_in("first", k_scope_of(later), k_steps(held.take));
    k_run_all();
    k_call_in("second", k_scope_of(later), k_steps(held.take));
    k_run_all();
    k_cancel(later, NULL);
    k_run_all();
}

static void against_the_only_waiter_round(void) {
    lock held = held_lock();
    k_ref waiter = k_calls("waiter", k_steps(held.take));
    k_start_rival_steps(k_steps(s_cancel(waiter)));
    k_do(k_steps(held.give));
    k_join_rival();
    k_run_all();
    only_one_more_gets_it(held);
}

static void against_the_only_waiter(void) {
    k_race(against_the_only_waiter_round);
}

/* The caller may get the lock or not, so it logs nothing. */
static void against_a_cancelled_caller_round(void) {
    lock held = held_lock();
    k_ref parent = k_job(NULL);
    k_cancel(parent, NULL);
    k_ref scope = k_scope_of(parent);
    k_ref caller = k_function_of(K_IN_SCOPE, k_steps(held.take, held.give));
    k_start_rival_steps(k_steps(held.give));
    k_launch(scope, KCTS_START_UNDISPATCHED, caller);
    k_join_rival();
    k_run_all();
    only_one_more_gets_it(held);
}

static void against_a_cancelled_caller(void) {
    k_race(against_a_cancelled_caller_round);
}

#define NEEDS "context threads dispatchers jobs builders "
#define ONE_IS_LEFT                                                                                \
    "main  first   value unit\n"                                                                   \
    "main  second  cancelled\n"

static const k_case cases[] = {
    {"race/permits/unlock-against-the-only-waiter", "RACE-23", NEEDS "mutex",
     against_the_only_waiter, K_WITH(MUTEX), "main  waiter  cancelled\n" ONE_IS_LEFT},
    {"race/permits/release-against-the-only-waiter", "RACE-23", NEEDS "semaphore",
     against_the_only_waiter, K_WITH(SEMAPHORE), "main  waiter  cancelled\n" ONE_IS_LEFT},
    {"race/permits/unlock-against-a-cancelled-caller", "RACE-23", NEEDS "mutex",
     against_a_cancelled_caller, K_WITH(MUTEX), ONE_IS_LEFT},
    {"race/permits/release-against-a-cancelled-caller", "RACE-23", NEEDS "semaphore",
     against_a_cancelled_caller, K_WITH(SEMAPHORE), ONE_IS_LEFT},
};
K_RACES(cases);
