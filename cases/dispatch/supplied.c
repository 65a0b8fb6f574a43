/* A dispatcher that the case supplies: when it is asked, and what its tasks do. */
#include "shared.h"

static void start_waits_for_its_task(void) {
    k_must(k_start_coroutine(k_function(waits), NULL, k_completion(k_queue_dispatcher("queue"))));
    k_log("started");
    k_run_all();
    k_resume(k_unpark(), k_string("value"));
    k_log("resumed");
    k_run_all();
}

static k_result waits_three_times(k_frame *f, k_result in) {
    for (;;) {
        switch (f->label) {
        case 0:
            if (f->i++ == 3)
                return k_return_unit();
            f->label = 1;
            in = k_suspend_coroutine(k_park, f->self);
            if (k_is_suspended(in))
                return in;
            /* fall through */
        case 1:
            k_log_result("got", in);
            f->label = 0;
            break;
        default:
            return k_impossible_label();
        }
    }
}

static void each_task_has_its_own_result(void) {
    start_in_place(k_queue_dispatcher("queue"), k_function(waits_three_times));
    k_result results[] = {k_return(k_int(1)), k_throw(k_error("error")), k_return(NULL)};
    for (int i = 0; i < 3; i++) {
        k_resume_with(k_unpark(), results[i]);
        k_log("resumed");
        k_run_all();
    }
}

static bool needed;

static k_result as_the_case_says(k_ref context) {
    (void)context;
    return k_return(k_bool(needed));
}

static void asked_at_each_resume(void) {
    start_in_place(k_dispatcher(as_the_case_says, keep_task, NULL), k_function(waits_three_times));
    for (int i = 1; i <= 3; i++) {
        needed = i == 2;
        k_resume(k_unpark(), k_int(i));
        k_log("resumed");
        if (needed)
            k_must(k_run(k_lookup("task")));
    }
}

static k_result run_task_at_once(void *data, const k_ref *arguments) {
    (void)data;
    k_log("dispatch");
    return k_run(arguments[1]);
}

static void runs_task_inside_dispatch(void) {
    start_in_place(k_dispatcher(k_always, run_task_at_once, NULL), k_function(waits));
    k_resume(k_unpark(), k_string("value"));
    k_log("resumed");
}

static void chooses_the_order(void) {
    k_ref dispatcher = k_dispatcher(k_always, keep_task, NULL);
    start_quietly(dispatcher, logging("first"));
    k_ref first = k_lookup("task");
    start_quietly(dispatcher, logging("second"));
    k_must(k_run(k_lookup("task")));
    k_must(k_run(first));
}

static k_result calls_waits(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_call(waits, 0, f->self));
    k_log_result("caller", in);
    return in;
}

static k_result log_question(k_ref context) {
    k_log("asked");
    return k_always(context);
}

static void one_task_runs_the_callers(void) {
    start_in_place(k_dispatcher(log_question, keep_task, NULL), k_function(calls_waits));
    k_resume(k_unpark(), k_string("value"));
    k_must(k_run(k_lookup("task")));
}

static const k_case cases[] = {
    {"dispatch/supplied/start-and-resume-wait-for-their-tasks", "DISPATCH-1",
     "create safe dispatchers", start_waits_for_its_task, NULL,
     "main  started\n"
     "main  before\n"
     "main  resumed\n"
     "main  completion  value \"value\"\n"},
    {"dispatch/supplied/each-task-has-its-own-result", "DISPATCH-1", "safe dispatchers",
     each_task_has_its_own_result, NULL,
     "main  start       suspended\n"
     "main  resumed\n"
     "main  got         value 1\n"
     "main  resumed\n"
     "main  got         thrown error\n"
     "main  resumed\n"
     "main  got         value null\n"
     "main  completion  value unit\n"},
    {"dispatch/supplied/asked-at-each-resume", "DISPATCH-2 DISPATCH-1", "safe dispatchers",
     asked_at_each_resume, NULL,
     "main  start       suspended\n"
     "main  got         value 1\n"
     "main  resumed\n"
     "main  dispatch\n"
     "main  resumed\n"
     "main  got         value 2\n"
     "main  got         value 3\n"
     "main  completion  value unit\n"
     "main  resumed\n"},
    {"dispatch/supplied/runs-task-inside-dispatch", "DISPATCH-1", "safe dispatchers",
     runs_task_inside_dispatch, NULL,
     "main  before\n"
     "main  start       suspended\n"
     "main  dispatch\n"
     "main  completion  value \"value\"\n"
     "main  resumed\n"},
    {"dispatch/supplied/chooses-the-order", "DISPATCH-1", "create dispatchers", chooses_the_order,
     NULL,
     "main  dispatch\n"
     "main  dispatch\n"
     "main  second\n"
     "main  first\n"},
    {"dispatch/supplied/one-task-runs-the-callers", "DISPATCH-5", "safe dispatchers",
     one_task_runs_the_callers, NULL,
     "main  before\n"
     "main  start       suspended\n"
     "main  asked\n"
     "main  dispatch\n"
     "main  caller      value \"value\"\n"
     "main  completion  value \"value\"\n"},
};
K_CASES(cases);
