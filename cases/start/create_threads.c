/* With no interceptor, a coroutine begins on the thread that starts it, wherever it was made. */
#include "shared.h"

static void begin(void) {
    k_resume(k_lookup("coroutine"), k_unit());
}

static void begin_elsewhere(k_result created) {
    k_named("coroutine", k_must(created));
    k_on_thread("thread1", begin);
    k_resume(k_unpark(), k_int(2));
}

static void unintercepted(void) {
    begin_elsewhere(
        k_create_coroutine_unintercepted(start_function(k_park), NULL, k_completion(NULL)));
}

static void safe(void) {
    begin_elsewhere(k_create_coroutine(start_function(k_park), NULL, k_completion(NULL)));
}

static void start(void) {
    k_must(k_start_coroutine(start_function(k_park), NULL, k_completion(NULL)));
}

static void started_elsewhere(void) {
    k_on_thread("thread1", start);
    k_resume(k_unpark(), k_int(2));
}

static const k_case cases[] = {
    {"start/create-unintercepted/begins-on-resumers-thread", "START-7", "create threads",
     unintercepted, K_WITH(LAMBDA),
     "thread1  block\n"
     "main     completion  value 2\n"},
    {"start/create/begins-on-resumers-thread", "START-8", "create threads", safe, K_WITH(LAMBDA),
     "thread1  block\n"
     "main     completion  value 2\n"},
    {"start/start-coroutine/begins-on-callers-thread", "START-11", "create threads",
     started_elsewhere, K_WITH(LAMBDA),
     "thread1  block\n"
     "main     completion  value 2\n"},
};
K_CASES(cases);
