/* Which exception goes on when a second is thrown while the first is on its way. */
#include <case.h>

static k_ref failing_cleanup(k_ref exception) {
    return k_flow(k_steps(s_finally(k_steps(s_emit(k_int(1))), k_steps(s_rethrow(exception)))));
}

/* Collects into a collector that throws `downstream`, and logs what `later` has suppressed. */
static void collect_failing(const char *kind, k_ref flow, k_ref later) {
    k_calls(kind, k_steps(s_collect(flow, k_steps(s_throw("downstream")))));
    k_run_all();
    k_log_value("suppressed", k_suppressed(later, 0));
}

static void cleanup_suppresses_the_downstream(void) {
    k_code acts = k_steps(s_log("acts"), s_value(k_bool(false)));
    k_ref first = k_error("first");
    collect_failing("catch", k_catch(failing_cleanup(first), acts), first);
    k_ref second = k_error("second");
    collect_failing("retry", k_retry(failing_cleanup(second), 1, acts), second);
    k_ref third = k_error("third");
    collect_failing("retry-when", k_retry_when(failing_cleanup(third), acts), third);
}

static void on_completion_suppresses_its_cause(void) {
    k_ref one = k_flow_of(k_list(k_int(1)));
    k_ref fails = k_flow(k_steps(s_throw("upstream")));
    k_ref first = k_error("first");
    collect_failing("collect", k_on_completion(one, k_steps(s_rethrow(first))), first);
    k_ref second = k_error("second");
    collect_failing("collect", k_on_completion(fails, k_steps(s_rethrow(second))), second);
    k_calls("stop",
            k_steps(s_first(k_on_completion(one, k_steps(s_yield(), s_throw("third"))), NULL)));
    k_run_all();
}

static void cleanup_supersedes_a_refusal(void) {
    k_ref numbers = failing_cleanup(k_error("error"));
    k_calls("take-while", k_steps(s_collect(k_take_while(numbers, k_steps(s_value(k_bool(false)))),
                                            k_steps(s_log_value("got", k_it)))));
    k_calls("first", k_steps(s_first(numbers, k_steps(s_value(k_bool(true))))));
}

static const k_case cases[] = {
    {"flow/superseding/cleanup-suppresses-the-downstream", "FLOW-31 FLOW-22",
     "exceptions context dispatchers jobs builders flows", cleanup_suppresses_the_downstream, NULL,
     "main  catch       thrown first\n"
     "main  suppressed  downstream\n"
     "main  retry       thrown second\n"
     "main  suppressed  downstream\n"
     "main  retry-when  thrown third\n"
     "main  suppressed  downstream\n"},
    {"flow/superseding/on-completion-suppresses-its-cause", "FLOW-30",
     "exceptions context dispatchers jobs builders flows", on_completion_suppresses_its_cause, NULL,
     "main  collect     thrown first\n"
     "main  suppressed  downstream  ~FLOW-38 or null\n"
     "main  collect     thrown second\n"
     "main  suppressed  upstream  ~FLOW-38 or null\n"
     "main  stop        thrown third\n"},
    {"flow/superseding/cleanup-supersedes-a-refusal", "FLOW-19 FLOW-16",
     "context dispatchers jobs builders flows", cleanup_supersedes_a_refusal, NULL,
     "main  take-while  thrown error\n"
     "main  first       thrown error\n"},
};
K_CASES(cases);
