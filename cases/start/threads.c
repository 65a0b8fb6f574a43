/* Which thread runs what, when nothing intercepts. */
#include <case.h>

static k_result suspends_once(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_log_value("block", k_argument(f, 0)),
                   k_suspend_unintercepted_or_return(k_park, f->self));
    if (k_is_thrown(in))
        return in;
    k_log_value("resumed", in.handle);
    return k_return(k_string("block000"));
}

static void resume(void) {
    k_resume(k_unpark(), k_string("block111"));
}

static void continues_on_resumers_thread(void) {
    k_ref block = k_function(suspends_once, .arity = 1);
    k_log_result("start",
                 k_start_unintercepted_or_return(block, k_string("abcdef"), k_completion(NULL)));
    k_on_thread("thread1", resume);
}

static const k_case cases[] = {
    {"start/or-return/continues-on-resumers-thread", "START-1", "threads",
     continues_on_resumers_thread, NULL,
     "main     block       \"abcdef\"\n"
     "main     start       suspended\n"
     "thread1  resumed     \"block111\"\n"
     "thread1  completion  value \"block000\"\n"},
};
K_CASES(cases);
