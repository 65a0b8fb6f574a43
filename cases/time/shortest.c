/* One millisecond is a time like any other, and not zero. */
#include <case.h>

enum {
    DEBOUNCE = 1,
    SAMPLE,
    TIMEOUT
};

static void one_millisecond(void) {
    k_ref job = k_job(NULL);
    k_ref source = k_flow(k_steps(s_emit(k_int(1)), s_emit(k_int(2)), s_join(k_job(NULL))));
    k_ref flow = k_parameter() == DEBOUNCE ? k_debounce(source, 1)
                 : k_parameter() == SAMPLE ? k_sample(source, 1)
                                           : k_flow_timeout(source, 1);
    k_call_in("collect", k_timed_scope_of(job),
              k_steps(s_collect(flow, k_steps(s_log_value("got", k_it)))));
    k_pass_until(0);
    k_pass_until(2);
    k_cancel(job, NULL);
    k_run_all();
}

static const char only_the_latest[] =
    "main  time     0\n"
    "main  got      2\n"
    "main  time     2\n"
    "main  collect  cancelled\n";

#define NEEDS "context dispatchers delay jobs builders flows timed-flows"

static const k_case cases[] = {
    {"time/shortest/debounce", "TIME-1", NEEDS, one_millisecond, K_WITH(DEBOUNCE), only_the_latest},
    {"time/shortest/sample", "TIME-3", NEEDS " cancellable", one_millisecond, K_WITH(SAMPLE),
     only_the_latest},
    {"time/shortest/timeout", "TIME-5", NEEDS, one_millisecond, K_WITH(TIMEOUT),
     "main  got      1\n"
     "main  got      2\n"
     "main  time     0\n"
     "main  collect  thrown TimeoutCancellationException#1\n"
     "main  time     2\n"},
};
K_CASES(cases);
