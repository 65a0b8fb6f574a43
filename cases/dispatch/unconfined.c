/* Dispatchers.Unconfined, and the event loop that nested coroutines form. */
#include "shared.h"

static void runs_inside_start_and_resume(void) {
    k_must(k_start_coroutine(k_function(waits), NULL, k_completion(k_unconfined())));
    k_log("started");
    k_resume_with_exception(k_unpark(), k_error("error"));
    k_log("resumed");
}

static int count;
static k_ref link_block, link_completion;

static void start_next_link(void) {
    if (++count < k_parameter())
        k_must(k_start_coroutine(link_block, NULL, link_completion));
}

static k_result ignore(k_result result) {
    return result;
}

static void long_chain(void) {
    count = 0;
    link_block = block_of(start_next_link);
    link_completion = k_continuation(k_unconfined(), ignore);
    k_must(k_start_coroutine(link_block, NULL, link_completion));
    k_log_int("ran", count);
}

static void count_one(void) {
    count++;
}

static k_result fails(k_frame *f, k_result in) {
    (void)f;
    return k_is_thrown(in) ? in : k_throw(k_error("error"));
}

static void start_three_of_which_one_fails(void) {
    start_quietly(k_unconfined(), block_of(count_one));
    start_quietly(k_unconfined(), k_function(fails));
    start_quietly(k_unconfined(), block_of(count_one));
}

static void failure_does_not_stop_the_loop(void) {
    count = 0;
    start_quietly(k_unconfined(), block_of(start_three_of_which_one_fails));
    k_log_int("ran", count);
}

static void start_c(void) {
    start_quietly(k_unconfined(), logging("c"));
    k_log("a");
}

static void start_a_and_b(void) {
    start_quietly(k_unconfined(), block_of(start_c));
    start_quietly(k_dispatcher(k_never, keep_task, NULL), logging("b"));
    k_log("outer");
}

static void nested_starts_queue_up(void) {
    start_quietly(k_unconfined(), block_of(start_a_and_b));
    k_log("started");
}

static void resume_parked(void) {
    k_resume(k_unpark(), k_string("value"));
    k_log("outer");
}

static void nested_resume_waits(void) {
    start_in_place(k_unconfined(), k_function(waits));
    start_quietly(k_unconfined(), block_of(resume_parked));
    k_log("started");
}

enum {
    FAILS,
    SUSPENDS
};

static k_result starts_many(k_frame *f, k_result in) {
    for (int i = 0; i < 300; i++)
        start_quietly(k_unconfined(), block_of(count_one));
    return k_parameter() == FAILS ? fails(f, in) : k_parks(f, in);
}

static void wide_loop(void) {
    count = 0;
    start_quietly(k_unconfined(), k_function(starts_many));
    k_log_int("ran", count);
}

static void inside_a_task(void) {
    start_quietly(k_queue_dispatcher("queue"), block_of(runs_inside_start_and_resume));
    k_run_all();
}

static const k_case cases[] = {
    {"dispatch/unconfined/runs-inside-start-and-resume", "DISPATCH-9", "create safe dispatchers",
     runs_inside_start_and_resume, NULL,
     "main  before\n"
     "main  started\n"
     "main  completion  thrown error\n"
     "main  resumed\n"},
    {"dispatch/unconfined/long-chain-does-not-overflow", "DISPATCH-10", "create dispatchers",
     long_chain, K_WITH(30000), "main  ran  30000\n"},
    {"dispatch/unconfined/failure-does-not-stop-the-loop", "DISPATCH-10", "create dispatchers",
     failure_does_not_stop_the_loop, NULL,
     "main  failed  error\n"
     "main  ran     2\n"},
    {"dispatch/unconfined/nested-starts-queue-up", "DISPATCH-12", "create dispatchers",
     nested_starts_queue_up, NULL,
     "main  outer\n"
     "main  a\n"
     "main  b\n"
     "main  c\n"
     "main  started\n"},
    {"dispatch/unconfined/nested-resume-waits", "DISPATCH-12", "create safe dispatchers",
     nested_resume_waits, NULL,
     "main  before\n"
     "main  start       suspended\n"
     "main  outer\n"
     "main  completion  value \"value\"\n"
     "main  started\n"},
    {"dispatch/unconfined/many-run-although-the-outermost-fails", "DISPATCH-10",
     "create dispatchers", wide_loop, K_WITH(FAILS),
     "main  failed  error\n"
     "main  ran     300\n"},
    {"dispatch/unconfined/many-run-although-the-outermost-suspends", "DISPATCH-10",
     "create dispatchers", wide_loop, K_WITH(SUSPENDS), "main  ran  300\n"},
    {"dispatch/unconfined/runs-at-once-inside-a-task", "DISPATCH-9", "create safe dispatchers",
     inside_a_task, NULL,
     "main  before\n"
     "main  started\n"
     "main  completion  thrown error\n"
     "main  resumed\n"},
};
K_CASES(cases);
