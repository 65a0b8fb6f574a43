/* An iterator that is used again after a cancellation, as under a timeout in a loop. */
#include <case.h>

static void iterator_outlives_a_cancelled_wait(void) {
    k_ref channel = k_channel(2, KCTS_SUSPEND);
    k_ref iterator = k_channel_iterator(channel);
    k_cancel(k_calls("has-next", k_steps(s_has_next(iterator))), NULL);
    k_run_all();
    k_try_send(channel, k_int(1));
    k_try_send(channel, k_int(2));
    for (int i = 0; i < 2; i++) {
        k_calls("has-next", k_steps(s_has_next(iterator)));
        k_run_all();
        k_log_result("next", k_channel_next(iterator));
    }
}

static const k_case cases[] = {
    {"channel/retries/iterator-outlives-a-cancelled-wait", "CHANNEL-45",
     "context dispatchers jobs builders channels", iterator_outlives_a_cancelled_wait, NULL,
     "main  has-next  cancelled\n"
     "main  has-next  value true\n"
     "main  next      value 1\n"
     "main  has-next  value true\n"
     "main  next      value 2\n"},
};
K_CASES(cases);
