/* parent, isActive, getCompleted and getCompletionExceptionOrNull, in each state of an async. */
#include <case.h>

static k_ref job;

static k_result look(k_ref unused) {
    (void)unused;
    k_log_value("parent", k_parent(job));
    k_log_value("active", k_context_is_active(job));
    k_log_result("value", k_get_completed(job));
    k_log_result("exception", k_get_completion_exception(job));
    return k_return_unit();
}

static void make(kcts_start start) {
    k_ref context = k_plus(k_named("parent", k_supervisor_job(NULL)), k_queue_dispatcher("queue"));
    job = k_async(context, start, k_scope_block(k_parks));
}

static void clean_up(void) {
    k_cancel(k_lookup("parent"), NULL);
    k_run_all();
}

static void while_new(void) {
    make(KCTS_START_LAZY);
    (void)look(NULL);
    k_for_each_child(job, k_logger("child"));
    k_log_job_state("job", job);
    clean_up();
}

enum {
    RETURNS,
    FAILS,
    IS_CANCELLED
};

/* The job is looked at while it waits for a child, and then from its completion handler. */
static void while_ending(void) {
    make(KCTS_START_UNDISPATCHED);
    k_ref body = k_unpark();
    (void)k_launch(job, KCTS_START_UNDISPATCHED, k_scope_block(k_parks));
    (void)k_invoke_on_completion(job, k_lambda(look));
    if (k_parameter() == IS_CANCELLED)
        k_cancel(job, k_cancellation("stop"));
    k_resume_with(body, k_parameter() == FAILS ? k_throw(k_error("error")) : k_return(k_int(1)));
    (void)look(NULL);
    k_resume(k_unpark(), k_unit());
    clean_up();
}

static k_result logs_its_parent(k_frame *f, k_result in) {
    k_log_value("parent", k_parent(k_get(k_context_of(f->self), k_job_key())));
    return in;
}

static k_result enters_a_scope(k_frame *f, k_result in) {
    (void)k_named("caller", k_get(k_context_of(f->self), k_job_key()));
    K_SUSPEND_ONCE(k_coroutine_scope(k_scope_block(logs_its_parent), f->self));
    return in;
}

static void of_a_scope(void) {
    (void)k_launch(k_queue_dispatcher("queue"), KCTS_START_DEFAULT, k_scope_block(enters_a_scope));
    k_run_all();
}

static const k_case cases[] = {
    {"await/looks/new", "AWAIT-9 AWAIT-10 AWAIT-11 AWAIT-12 BUILDER-2",
     "context dispatchers jobs builders job-helpers", while_new, NULL,
     "main  parent     parent\n"
     "main  active     false\n"
     "main  value      thrown IllegalStateException#1\n"
     "main  exception  thrown IllegalStateException#2\n"
     "main  job        none\n"},
    {"await/looks/completing-and-completed", "AWAIT-9 AWAIT-10 AWAIT-11 AWAIT-12",
     "context dispatchers jobs builders job-helpers", while_ending, K_WITH(RETURNS),
     "main  parent     parent\n"
     "main  active     true\n"
     "main  value      thrown IllegalStateException#1\n"
     "main  exception  thrown IllegalStateException#2\n"
     "main  parent     null\n"
     "main  active     false\n"
     "main  value      value 1\n"
     "main  exception  value null\n"},
    {"await/looks/failing-and-failed", "AWAIT-9 AWAIT-10 AWAIT-11 AWAIT-12",
     "context dispatchers jobs builders job-helpers", while_ending, K_WITH(FAILS),
     "main  parent     parent\n"
     "main  active     false\n"
     "main  value      thrown IllegalStateException#1\n"
     "main  exception  thrown IllegalStateException#2\n"
     "main  parent     null\n"
     "main  active     false\n"
     "main  value      thrown error\n"
     "main  exception  value error\n"},
    {"await/looks/cancelling-and-cancelled", "AWAIT-9 AWAIT-10 AWAIT-11 AWAIT-12",
     "context dispatchers jobs builders job-helpers", while_ending, K_WITH(IS_CANCELLED),
     "main  parent     parent\n"
     "main  active     false\n"
     "main  value      thrown IllegalStateException#1\n"
     "main  exception  thrown IllegalStateException#2\n"
     "main  parent     null\n"
     "main  active     false\n"
     "main  value      thrown stop\n"
     "main  exception  value stop\n"},
    {"await/looks/parent-of-a-scope", "AWAIT-11 BUILDER-17",
     "context dispatchers jobs builders job-helpers", of_a_scope, NULL, "main  parent  caller\n"},
};
K_CASES(cases);
