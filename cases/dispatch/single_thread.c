/* newSingleThreadContext: its thread, its order, and closing it. */
#include "shared.h"

static void resumes_on_its_thread(void) {
    k_ref single = k_single_thread();
    k_ref completion = signalling_completion(single);
    k_log_result("start", k_start_unintercepted_or_return(k_function(waits), NULL, completion));
    k_resume(k_unpark(), k_string("value"));
    k_await_signal("done");
    k_close(single);
}

static int thread;
static const char *noted;

static void note_thread(void) {
    thread = k_thread_id();
    k_signal(noted);
}

static int thread_of(k_ref dispatcher, const char *signal) {
    noted = signal;
    start_quietly(dispatcher, block_of(note_thread));
    k_await_signal(signal);
    return thread;
}

static void has_a_thread_of_its_own(void) {
    k_ref one = k_single_thread();
    k_ref other = k_single_thread();
    int first = thread_of(one, "first");
    k_log_bool("other-is-same", thread_of(other, "second") == first);
    k_log_bool("again-is-same", thread_of(one, "third") == first);
    k_close(one);
    k_close(other);
}

static int count;

static void count_to_hundred(void) {
    if (++count == 100)
        k_signal("done");
}

static void close_loses_no_task(void) {
    k_ref single = k_single_thread();
    count = 0;
    for (int i = 0; i < 100; i++)
        start_quietly(single, block_of(count_to_hundred));
    k_close(single);
    k_close(single);
    k_await_signal("done");
    k_log_int("ran", count);
}

static atomic_int closed;

static void wait_for_close(void) {
    wait_at_most(2000, &closed, 1);
    k_log("a");
    k_signal("a");
}

static void log_b(void) {
    k_log("b");
    k_signal("b");
}

static void keeps_order_after_close(void) {
    k_ref single = k_single_thread();
    closed = 0;
    start_quietly(single, block_of(wait_for_close));
    start_quietly(single, block_of(log_b));
    k_must(k_start_coroutine(logging("c"), NULL, signalling_completion(single)));
    k_close(single);
    k_log("closed");
    closed = 1;
    k_await_signal("a");
    k_await_signal("b");
    k_await_signal("done");
}

static void close_own_dispatcher(void) {
    k_close(k_lookup("single"));
}

static void closed_by_its_own_task(void) {
    k_ref completion = signalling_completion(k_named("single", k_single_thread()));
    k_must(k_start_coroutine(block_of(close_own_dispatcher), NULL, completion));
    k_await_signal("done");
}

static const k_case cases[] = {
    {"dispatch/single-thread/resumes-on-its-thread", "DISPATCH-18", "safe threads executors",
     resumes_on_its_thread, NULL,
     "main     before\n"
     "main     start       suspended\n"
     "runtime  completion  value \"value\"\n"},
    {"dispatch/single-thread/has-a-thread-of-its-own", "DISPATCH-18", "create threads executors",
     has_a_thread_of_its_own, NULL,
     "main  other-is-same  false\n"
     "main  again-is-same  true\n"},
    {"dispatch/single-thread/close-loses-no-task", "DISPATCH-20", "create threads executors",
     close_loses_no_task, NULL, "main  ran  100\n"},
    {"dispatch/single-thread/keeps-order-and-close-does-not-wait", "DISPATCH-19 DISPATCH-21",
     "create threads executors timers", keeps_order_after_close, NULL,
     "main     closed\n"
     "runtime  a\n"
     "runtime  b\n"
     "runtime  c\n"
     "runtime  completion  value unit\n"},
    {"dispatch/single-thread/closed-by-its-own-task", "DISPATCH-21", "create threads executors",
     closed_by_its_own_task, NULL, "runtime  completion  value unit\n"},
};
K_CASES(cases);
