/* Scopes inside other scopes, and plain jobs inside them. */
#include <case.h>

static k_code loses_a_child(void) {
    return k_steps(s_launch(NULL, KCTS_START_DEFAULT, k_steps(s_throw("error"))), s_stall());
}

static void inside_a_supervisor(void) {
    k_ref element = k_element("element", k_key()), other = k_queue_dispatcher("other");
    k_code block =
        k_steps(s_log_ending("scope", k_steps(s_coroutine_scope(loses_a_child()))),
                s_log_ending("same", k_steps(s_with_context(element, loses_a_child()))),
                s_log_ending("other", k_steps(s_with_context(other, loses_a_child()))),
                s_launch(k_logging_handler("own-handler"), KCTS_START_DEFAULT, loses_a_child()),
                s_value(k_int(1)));
    k_calls("supervisor", k_steps(s_supervisor_scope(block)));
    k_run_all();
}

static const k_step *shielded(const char *kind, const k_step *step) {
    return s_log_ending(kind, k_steps(s_with_context(k_non_cancellable(), k_steps(step))));
}

static void inside_non_cancellable(void) {
    const k_step *child = s_launch(NULL, KCTS_START_DEFAULT, k_steps(s_log("child")));
    k_ref other = k_queue_dispatcher("other");
    k_calls("caller",
            k_steps(s_cancel_self(),
                    shielded("elsewhere", s_with_context(other, k_steps(s_value(k_int(1))))),
                    shielded("with-child", s_coroutine_scope(k_steps(child, s_value(k_int(2))))),
                    s_stall()));
    k_run_all();
}

static void non_cancellable_among_others(void) {
    k_ref added = k_plus(k_non_cancellable(), k_element("element", k_key()));
    k_calls("caller",
            k_steps(s_cancel_self(), s_with_context(added, k_steps(s_stall(), s_value(k_int(1))))));
    k_proceed();
}

static void way_back_into_a_scope(void) {
    const k_step *inner = s_with_context(k_queue_dispatcher("other"), k_steps(s_value(k_int(1))));
    k_code block = k_steps(s_log_ending("inner", k_steps(inner)));
    k_ref caller = k_calls("outer", k_steps(s_coroutine_scope(block)));
    (void)k_run_next();
    k_cancel(caller, NULL);
    k_run_all();
}

static k_result fails_under_a_plain_job(k_frame *f, k_result in) {
    k_ref context = k_context_of(f->self);
    k_ref plain = k_job(k_get(context, k_job_key()));
    (void)k_launch(k_plus(context, plain), KCTS_START_DEFAULT,
                   k_function_of(K_IN_SCOPE, k_steps(s_throw("error"))));
    return in;
}

/* The parameter says whether the scope is a supervisor. */
static k_result enters_a_scope(k_frame *f, k_result in) {
    k_ref block = k_scope_block(fails_under_a_plain_job);
    K_SUSPEND_ONCE(k_parameter() ? k_supervisor_scope(block, f->self)
                                 : k_coroutine_scope(block, f->self));
    k_log_ending("scope", in);
    return k_return_unit();
}

static void plain_job_in_a_scope(void) {
    (void)k_launch(k_scope_of(NULL), KCTS_START_DEFAULT, k_scope_block(enters_a_scope));
    k_run_all();
}

static const k_case cases[] = {
    {"builder/nested/supervision-is-not-inherited", "BUILDER-20 BUILDER-21",
     "context cancellable dispatchers jobs builders", inside_a_supervisor, NULL,
     "main  scope        thrown error\n"
     "main  same         thrown error\n"
     "main  other        thrown error\n"
     "main  own-handler  error\n"
     "main  supervisor   value 1\n"},
    {"builder/nested/non-cancellable-shields-inner-scopes", "JOB-45",
     "context cancellable dispatchers jobs builders", inside_non_cancellable, NULL,
     "main  elsewhere   value 1\n"
     "main  child\n"
     "main  with-child  value 2\n"
     "main  caller      cancelled\n"},
    {"builder/nested/non-cancellable-among-other-elements", "JOB-45",
     "context cancellable dispatchers jobs builders", non_cancellable_among_others, NULL,
     "main  caller  value 1\n"},
    {"builder/nested/value-is-lost-on-the-way-back-into-a-scope", "BUILDER-23",
     "context dispatchers jobs builders", way_back_into_a_scope, NULL,
     "main  inner  cancelled\n"
     "main  outer  cancelled\n"},
    {"builder/nested/plain-job-relays-to-a-scope", "JOB-41 BUILDER-20",
     "context dispatchers jobs builders", plain_job_in_a_scope, K_WITH(false),
     "main  scope  thrown error\n"},
    {"builder/nested/plain-job-fails-alone-in-a-supervisor-scope", "BUILDER-21",
     "context dispatchers jobs builders", plain_job_in_a_scope, K_WITH(true),
     "main  reported  error  ~JOB-59 extra\n"
     "main  scope     value unit\n"},
};
K_CASES(cases);
