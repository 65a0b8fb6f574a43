/* The tasks of the operators that run their upstream in a coroutine: the first, and the last. */
#include <case.h>

static void log_tasks(const char *kind) {
    int tasks = 0;
    while (k_run_next())
        tasks++;
    k_log_int(kind, tasks);
}

static k_ref logging(const char *kind) {
    return k_flow(k_steps(s_log(kind)));
}

static void collect_when_cancelled(k_refs flows) {
    for (size_t i = 0; i < flows.count; i++) {
        k_code collects =
            k_steps(s_cancel_self(), s_collect(flows.items[i], k_steps(s_log("got"))));
        k_call_in("collect", k_timed_scope_of(NULL), collects);
        k_run_all();
    }
}

static void these_start(void) {
    collect_when_cancelled(
        k_list(k_callback_flow(k_steps(s_log("callback-flow"), s_await_cancellation())),
               k_buffer(logging("buffer"), 1, KCTS_SUSPEND), k_conflate(logging("conflate")),
               k_flow_on(logging("flow-on"), k_queue_dispatcher("other")),
               k_transform_latest(logging("latest"), k_steps(s_emit(k_it))),
               k_flow_timeout(logging("timeout"), 1)));
}

static void these_do_not(void) {
    k_ref source = logging("started");
    collect_when_cancelled(k_list(k_flat_map_merge(source, 2, k_steps(s_value(source))),
                                  k_debounce(source, 1), k_sample(source, 1),
                                  k_combine(source, source, k_steps(s_value(k_it)))));
}

static void merge_launches_nothing(void) {
    k_ref job = k_job(NULL);
    k_cancel(job, NULL);
    k_produce_in(k_merge(k_list(logging("first"), logging("second"))), k_scope_of(job));
    log_tasks("tasks");
}

/* One task ends the upstream, and one the operator. */
static void return_in_place(void) {
    k_ref source = k_flow(k_steps(s_stall()));
    k_refs flows =
        k_list(k_buffer(source, 1, KCTS_SUSPEND), k_debounce(source, 1), k_flow_timeout(source, 1),
               k_combine(source, k_flow_of(k_empty_list()), k_steps(s_value(k_it))));
    for (size_t i = 0; i < flows.count; i++) {
        k_call_in("collect", k_timed_scope_of(NULL),
                  k_steps(s_collect(flows.items[i], k_steps(s_log("got")))));
        k_run_all();
        k_resume(k_unpark(), k_unit());
        log_tasks("tasks");
    }
}

#define CANCELLED "main  collect  cancelled\n"
#define STARTS(name) "main  " name "\n" CANCELLED
#define IN_TWO_TASKS                                                                               \
    "main  collect  value unit\n"                                                                  \
    "main  tasks    2\n"
#define NEEDS "context dispatchers delay jobs builders flows merged-flows timed-flows"

static const k_case cases[] = {
    {"buffer/tasks/producers-that-start-although-cancelled", "BUFFER-16",
     NEEDS " job-helpers channel-flows", these_start, NULL,
     STARTS("callback-flow") STARTS("buffer") STARTS("conflate") STARTS("flow-on") STARTS("latest")
         STARTS("timeout")},
    {"buffer/tasks/producers-that-do-not-start-if-cancelled", "BUFFER-25", NEEDS, these_do_not,
     NULL, CANCELLED CANCELLED CANCELLED CANCELLED},
    {"buffer/tasks/cancelled-merge-launches-nothing", "BUFFER-25",
     "context dispatchers jobs flows channel-flows merged-flows", merge_launches_nothing, NULL,
     "main  tasks  1\n"},
    {"buffer/tasks/collect-returns-without-a-dispatch", "BUFFER-26",
     NEEDS " cancellable channel-flows", return_in_place, NULL,
     IN_TWO_TASKS IN_TWO_TASKS IN_TWO_TASKS IN_TWO_TASKS},
};
K_CASES(cases);
