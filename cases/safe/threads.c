/* The same resume on another thread moves the coroutine there only if it had suspended. */
#include "shared.h"

static void resume(void) {
    k_log_outcome("resume", k_try_resume_with(k_unpark(), k_return(k_int(7))));
}

static void after_block(void) {
    safe_start(k_park, k_completion(NULL));
    k_on_thread("thread1", resume);
}

static k_result waits_for_resumer(k_ref continuation) {
    k_park(continuation);
    k_on_thread("thread1", resume);
    return k_return_unit();
}

static void during_block(void) {
    safe_start(waits_for_resumer, k_completion(NULL));
}

static const k_case cases[] = {
    {"safe/later/continues-on-resumers-thread", "SAFE-1", "safe threads", after_block, NULL,
     "main     start       suspended\n"
     "thread1  call        value 7\n"
     "thread1  completion  value \"done\"\n"
     "thread1  resume      returned\n"},
    {"safe/inside/stays-on-callers-thread", "SAFE-2", "safe threads", during_block, NULL,
     "thread1  resume  returned\n"
     "main     call    value 7\n"
     "main     start   value \"done\"\n"},
};
K_CASES(cases);
