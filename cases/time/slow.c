/* A collector that is busy for several of an operator's periods loses no value that is due. */
#include <case.h>

static void collect_slowly(k_ref flow) {
    k_call_in("collect", k_timed_scope_of(NULL),
              k_steps(s_collect(flow, k_steps(s_log_value("got", k_it), s_delay(50)))));
    k_pass_until(500);
}

/* Only 3 has a successor at once. */
static k_ref spaced(void) {
    return k_flow(k_steps(s_emit(k_int(1)), s_delay(15), s_emit(k_int(2)), s_delay(15),
                          s_emit(k_int(3)), s_emit(k_int(4)), s_delay(15), s_emit(NULL),
                          s_delay(15), s_emit(k_int(5))));
}

static void debounce(void) {
    collect_slowly(k_debounce(spaced(), 10));
}

static void timeout(void) {
    collect_slowly(k_flow_timeout(spaced(), 20));
}

static void sample(void) {
    k_code block = k_steps(s_emit(k_int(1)), s_delay(15), s_emit(k_int(2)), s_delay(200));
    collect_slowly(k_sample(k_flow(block), 10));
}

#define NEEDS "context cancellable dispatchers delay jobs builders flows timed-flows"

static const k_case cases[] = {
    {"time/slow/debounce-emits-each-value-that-had-its-silence", "TIME-1 TIME-2", NEEDS, debounce,
     NULL,
     "main  got      1\n"
     "main  got      2\n"
     "main  got      4\n"
     "main  got      null\n"
     "main  got      5\n"
     "main  collect  value unit\n"
     "main  time     500\n"},
    {"time/slow/timeout-passes-a-burst-and-the-end", "TIME-6", NEEDS, timeout, NULL,
     "main  got      1\n"
     "main  got      2\n"
     "main  got      3\n"
     "main  got      4\n"
     "main  got      null\n"
     "main  got      5\n"
     "main  collect  value unit\n"
     "main  time     500\n"},
    {"time/slow/sample-emits-what-came-meanwhile-once", "TIME-3", NEEDS, sample, NULL,
     "main  got      1\n"
     "main  got      2\n"
     "main  collect  value unit\n"
     "main  time     500\n"},
};
K_CASES(cases);
