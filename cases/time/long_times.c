/* A time that does not fit into 32 bits is not cut down. */
#include <case.h>

static void nothing_comes_early(int64_t time) {
    k_ref job = k_job(NULL);
    k_ref source = k_flow(k_steps(s_emit(k_int(1)), s_join(k_job(NULL))));
    k_ref flows[] = {k_debounce(source, time), k_sample(source, time),
                     k_flow_timeout(source, time)};
    static const char *const names[] = {"debounce", "sample", "timeout"};
    for (int i = 0; i < 3; i++)
        k_launch_in(k_catch(k_on_each(flows[i], k_steps(s_log_value(names[i], k_it))),
                            k_steps(s_log_cause(names[i], k_it))),
                    k_timed_scope_of(job));
    k_pass_until(20);
    k_cancel(job, NULL);
    k_run_all();
}

static void over_32_bits(void) {
    nothing_comes_early((INT64_C(1) << 32) + 5);
}

static void largest(void) {
    nothing_comes_early(INT64_MAX);
}

static const char quiet[] =
    "main  timeout  1\n"
    "main  time     20\n";

#define NEEDS "context dispatchers delay jobs flows timed-flows"

static const k_case cases[] = {
    {"time/long-times/over-32-bits", "TIME-1 TIME-3 TIME-5", NEEDS " cancellable", over_32_bits,
     NULL, quiet},
    {"time/long-times/largest", "TIME-1 TIME-3 TIME-5", NEEDS, largest, NULL, quiet},
};
K_CASES(cases);
