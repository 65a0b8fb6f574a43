/* Semaphore: the count of permits, order and cancellation. */
#include <case.h>

static void counts_its_permits(void) {
    k_ref semaphore = k_must(k_try_semaphore(3, 1));
    k_log_number("available", k_available_permits(semaphore));
    k_calls("acquire", k_steps(s_acquire(semaphore)));
    for (int i = 0; i < 2; i++)
        k_log_value("try", k_try_acquire(semaphore));
    k_log_number("available", k_available_permits(semaphore));
    for (int i = 0; i < 3; i++)
        k_must(k_release_permit(semaphore));
    k_log_number("available", k_available_permits(semaphore));
}

static void is_handed_on_in_order(void) {
    k_ref semaphore = k_must(k_try_semaphore(2, 2));
    k_calls("a", k_steps(s_acquire(semaphore)));
    k_calls("b", k_steps(s_acquire(semaphore)));
    k_log_number("available", k_available_permits(semaphore));
    for (int i = 0; i < 2; i++) {
        k_must(k_release_permit(semaphore));
        k_log_value("late", k_try_acquire(semaphore));
        k_run_all();
    }
}

static void cancelled_waiter_takes_nothing(void) {
    k_ref semaphore = k_must(k_try_semaphore(1, 1));
    k_ref waiter = k_calls("acquire", k_steps(s_acquire(semaphore)));
    k_cancel(waiter, NULL);
    k_run_all();
    k_log_number("available", k_available_permits(semaphore));
    k_must(k_release_permit(semaphore));
    k_log_number("available", k_available_permits(semaphore));
}

static void cancelled_winner_gives_it_back(void) {
    k_ref semaphore = k_must(k_try_semaphore(2, 2));
    k_ref waiter = k_calls("acquire", k_steps(s_acquire(semaphore)));
    k_must(k_release_permit(semaphore));
    k_cancel(waiter, NULL);
    k_run_all();
    k_log_number("available", k_available_permits(semaphore));
}

static void extra_release_is_refused(void) {
    k_ref semaphore = k_must(k_try_semaphore(1, 0));
    k_log_outcome("release", k_release_permit(semaphore));
    for (int i = 0; i < 2; i++)
        k_log_value("try", k_try_acquire(semaphore));
}

static void needs_a_permit(void) {
    k_log_outcome("none", k_try_semaphore(0, 0));
    k_log_outcome("negative", k_try_semaphore(1, -1));
    k_log_outcome("too-many", k_try_semaphore(1, 2));
}

static void with_permit_on_each_path(void) {
    k_ref semaphore = k_must(k_try_semaphore(1, 0));
    k_calls("returns", k_steps(s_with_permit(semaphore, k_steps(s_stall(), s_value(k_int(7))))));
    k_calls("throws", k_steps(s_with_permit(semaphore, k_steps(s_stall(), s_throw("error")))));
    k_ref holder =
        k_calls("holder", k_steps(s_with_permit(semaphore, k_steps(s_await_cancellation()))));
    k_proceed();
    k_proceed();
    k_cancel(holder, NULL);
    k_run_all();
    k_log_number("available", k_available_permits(semaphore));
}

static void counts_to_the_greatest_int(void) {
    k_ref free_one = k_must(k_try_semaphore(INT32_MAX, 0));
    k_log_value("try", k_try_acquire(free_one));
    k_log_number("available", k_available_permits(free_one));
    k_must(k_release_permit(free_one));
    k_log_outcome("release", k_release_permit(free_one));
    k_ref taken = k_must(k_try_semaphore(INT32_MAX, INT32_MAX));
    k_log_value("try", k_try_acquire(taken));
    k_must(k_release_permit(taken));
    k_log_number("available", k_available_permits(taken));
}

static const k_case cases[] = {
    {"sync/semaphore/counts-its-permits", "SYNC-9", "context dispatchers jobs builders semaphore",
     counts_its_permits, NULL,
     "main  available  2\n"
     "main  acquire    value unit\n"
     "main  try        true\n"
     "main  try        false\n"
     "main  available  0\n"
     "main  available  3\n"},
    {"sync/semaphore/is-handed-on-in-order", "SYNC-2 SYNC-3 SYNC-9",
     "context dispatchers jobs builders semaphore", is_handed_on_in_order, NULL,
     "main  available  0\n"
     "main  late       false\n"
     "main  a          value unit\n"
     "main  late       false\n"
     "main  b          value unit\n"},
    {"sync/semaphore/cancelled-waiter-takes-nothing", "SYNC-4",
     "context dispatchers jobs builders semaphore", cancelled_waiter_takes_nothing, NULL,
     "main  acquire    cancelled\n"
     "main  available  0\n"
     "main  available  1\n"},
    {"sync/semaphore/cancelled-winner-gives-it-back", "SYNC-5",
     "context dispatchers jobs builders semaphore", cancelled_winner_gives_it_back, NULL,
     "main  acquire    cancelled\n"
     "main  available  1\n"},
    {"sync/semaphore/extra-release-is-refused", "SYNC-10", "semaphore", extra_release_is_refused,
     NULL,
     "main  release  thrown IllegalStateException#1\n"
     "main  try      true\n"
     "main  try      false\n"},
    {"sync/semaphore/needs-a-permit", "SYNC-11", "semaphore", needs_a_permit, NULL,
     "main  none      thrown IllegalArgumentException#1\n"
     "main  negative  thrown IllegalArgumentException#2\n"
     "main  too-many  thrown IllegalArgumentException#3\n"},
    {"sync/semaphore/with-permit-on-each-path", "SYNC-8",
     "context cancellable dispatchers jobs builders job-helpers semaphore",
     with_permit_on_each_path, NULL,
     "main  returns    value 7\n"
     "main  throws     thrown error\n"
     "main  holder     cancelled\n"
     "main  available  1\n"},
    {"sync/semaphore/counts-to-the-greatest-int", "SYNC-9 SYNC-10", "semaphore",
     counts_to_the_greatest_int, NULL,
     "main  try        true\n"
     "main  available  2147483646\n"
     "main  release    thrown IllegalStateException#1\n"
     "main  try        false\n"
     "main  available  1\n"},
};
K_CASES(cases);
