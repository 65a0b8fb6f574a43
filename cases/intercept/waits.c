/* The suspending functions of kotlinx.coroutines, with no dispatcher under their caller. */
#include <case.h>

enum {
    NONE,
    PLAIN
};

enum {
    IS_SERVED,
    IS_CANCELLED
};

static const char *wait_name;
static bool is_in_wrapper;

static k_result pass_on(k_ref wrapped, k_result result) {
    bool outer = is_in_wrapper;
    is_in_wrapper = true;
    k_result outcome = k_try_resume_with(wrapped, result);
    is_in_wrapper = outer;
    return outcome;
}

static k_result wrap(k_ref continuation) {
    return k_return(k_wrapper(continuation, pass_on));
}

static k_ref context_of(k_ref job) {
    return k_parameter() == PLAIN ? k_plus(job, k_interceptor(wrap, k_ignore)) : job;
}

static k_result log_the_end(k_result result) {
    if (k_parameter() == PLAIN && !is_in_wrapper)
        k_log("bypassed");
    k_log_ending(wait_name, result);
    return k_return_unit();
}

static k_result start(k_code code, k_ref job) {
    return k_start_unintercepted_or_return(k_function_of(0, code), NULL,
                                           k_continuation(context_of(job), log_the_end));
}

static k_ref gate, empty, full, mutex, semaphore;

static void renew(void) {
    gate = k_deferred(NULL);
    empty = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    full = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    mutex = k_mutex(true);
    semaphore = k_must(k_try_semaphore(1, 1));
}

/* Starts the wait, may cancel it, and then gives it whatever it could be waiting for. */
static void waits(const char *name, const k_step *wait) {
    wait_name = name;
    k_ref job = k_job(NULL);
    if (!k_is_suspended(start(k_steps(wait), job)))
        k_log("did-not-suspend");
    k_run_all();
    if (k_parameters()[1] == IS_CANCELLED)
        k_cancel(job, NULL);
    (void)k_complete_with(gate, k_return(k_int(1)));
    (void)k_try_send(empty, k_int(1));
    (void)k_try_receive(full);
    k_must(k_unlock(mutex, NULL));
    k_must(k_release_permit(semaphore));
    k_run_all();
    (void)k_complete(job);
    renew();
}

static void each_wait(void) {
    k_ref queue = k_queue_dispatcher("queue");
    renew();
    waits("join", s_join(gate));
    waits("await", s_await(gate));
    waits("send", s_send(full, k_int(1)));
    waits("receive", s_receive(empty));
    waits("on-send", s_select(k_steps(s_on_send(full, k_int(1), k_steps(s_value(k_int(1)))))));
    waits("on-receive", s_select(k_steps(s_on_receive(empty, k_steps(s_value(k_it))))));
    waits("on-await", s_select(k_steps(s_on_await(gate, k_steps(s_value(k_it))))));
    waits("lock", s_lock(mutex, NULL));
    waits("acquire", s_acquire(semaphore));
    waits("in-scope", s_coroutine_scope(k_steps(s_await(gate))));
    waits("elsewhere", s_with_context(queue, k_steps(s_await(gate))));
    waits("for-child",
          s_coroutine_scope(k_steps(s_launch(queue, KCTS_START_DEFAULT, k_steps(s_join(gate))),
                                    s_value(k_int(1)))));
}

static void yields_in(const char *name, k_ref job) {
    wait_name = name;
    k_result result = start(k_steps(s_yield()), job);
    if (k_is_suspended(result))
        k_log("suspended");
    else
        k_log_ending(name, result);
}

static void yields(void) {
    k_ref job = k_job(NULL);
    yields_in("active", job);
    k_cancel(job, NULL);
    yields_in("cancelled", job);
}

#define ENDINGS(unit, one)                                                                         \
    "main  join        " unit                                                                      \
    "\n"                                                                                           \
    "main  await       " one                                                                       \
    "\n"                                                                                           \
    "main  send        " unit                                                                      \
    "\n"                                                                                           \
    "main  receive     " one                                                                       \
    "\n"                                                                                           \
    "main  on-send     " one                                                                       \
    "\n"                                                                                           \
    "main  on-receive  " one                                                                       \
    "\n"                                                                                           \
    "main  on-await    " one                                                                       \
    "\n"                                                                                           \
    "main  lock        " unit                                                                      \
    "\n"                                                                                           \
    "main  acquire     " unit                                                                      \
    "\n"                                                                                           \
    "main  in-scope    " one                                                                       \
    "\n"                                                                                           \
    "main  elsewhere   " one                                                                       \
    "\n"                                                                                           \
    "main  for-child   " one "\n"

#define NEEDS "context dispatchers jobs deferred builders channels select mutex semaphore"

static const k_case cases[] = {
    {"intercept/waits/end-through-the-wrapper", "CANCELLABLE-6", "interception " NEEDS, each_wait,
     K_WITH(PLAIN, IS_SERVED), ENDINGS("value unit", "value 1")},
    {"intercept/waits/are-cancelled-through-the-wrapper", "CANCELLABLE-6", "interception " NEEDS,
     each_wait, K_WITH(PLAIN, IS_CANCELLED), ENDINGS("cancelled", "cancelled")},
    {"intercept/waits/end-with-no-interceptor", "INTERCEPT-2 CANCELLABLE-1", NEEDS, each_wait,
     K_WITH(NONE, IS_SERVED), ENDINGS("value unit", "value 1")},
    {"intercept/waits/are-cancelled-with-no-interceptor", "INTERCEPT-2 CANCELLABLE-17", NEEDS,
     each_wait, K_WITH(NONE, IS_CANCELLED), ENDINGS("cancelled", "cancelled")},
    {"intercept/waits/yield-passes-the-wrapper-by", "DISPATCH-15 DISPATCH-17",
     "context interception dispatchers jobs", yields, K_WITH(PLAIN),
     "main  active     value unit\n"
     "main  cancelled  cancelled\n"},
};
K_CASES(cases);
