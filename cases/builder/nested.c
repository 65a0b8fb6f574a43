/* Scopes inside supervisorScope, and inside withContext(NonCancellable). */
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
};
K_CASES(cases);
