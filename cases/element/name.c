/* CoroutineName. */
#include <case.h>

static void is_inherited_and_replaced(void) {
    k_call_in("outer", k_plus(k_scope_of(NULL), k_coroutine_name("outer")),
              k_steps(s_launch(NULL, KCTS_START_UNDISPATCHED,
                               k_steps(s_log_ending("child", k_steps(s_has_name("outer"))))),
                      s_with_context(k_coroutine_name("inner"),
                                     k_steps(s_log_ending("inner", k_steps(s_has_name("inner"))),
                                             s_log_ending("hidden", k_steps(s_has_name("outer"))))),
                      s_has_name("outer")));
    k_run_all();
}

static const k_case cases[] = {
    {"element/name/is-inherited-and-replaced", "ELEMENT-1",
     "context dispatchers jobs builders naming", is_inherited_and_replaced, NULL,
     "main  child   value true\n"
     "main  inner   value true\n"
     "main  hidden  value false\n"
     "main  outer   value true\n"},
};
K_CASES(cases);
