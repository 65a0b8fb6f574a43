/* The context of the continuations that createCoroutine and suspendCoroutine hand out. */
#include <case.h>

static k_result suspends(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_coroutine(k_park, f->self));
    return in;
}

static void safe_continuations(void) {
    k_ref key = k_key();
    k_ref completion = k_completion(k_element("a", key));
    k_ref created = k_must(k_create_coroutine(k_function(suspends), NULL, completion));
    k_log_value("created", k_get(k_context_of(created), key));
    k_resume(created, k_unit());
    k_ref suspended = k_unpark();
    k_log_value("suspended", k_get(k_context_of(suspended), key));
    k_resume(suspended, k_int(7));
}

static const k_case cases[] = {
    {"context/coroutine/same-in-safe-continuations", "CONTEXT-10", "create safe context",
     safe_continuations, NULL,
     "main  created     a\n"
     "main  suspended   a\n"
     "main  completion  value 7\n"},
};
K_CASES(cases);
