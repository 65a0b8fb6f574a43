/* awaitClose, and the close handler that it shares with invokeOnClose. */
#include <case.h>

/* The ProducerScope of the running case. */
static k_ref producer;

static k_result keeps_the_scope(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(producer = k_keep(k_argument(f, 0)),
                   K_TRY(produce, await_close(producer, k_lambda_of(0, f->data), f->self)));
    k_log_ending("await", in);
    return k_return_unit();
}

/* Starts a producer that waits in awaitClose, and logs how that ends. */
static void start_awaiting(k_ref parent, k_code cleanup) {
    k_ref block = k_scope_block(keeps_the_scope, .data = (void *)cleanup);
    K_GET(produce, produce(k_scope_of(parent), 1, block));
    k_run_all();
}

static void returns_despite_a_cause_and_an_element(void) {
    start_awaiting(NULL, k_steps(s_log("cleanup")));
    k_try_send(producer, k_int(1));
    k_must(k_try_close(producer, k_error("cause")));
    k_run_all();
}

static void is_cancelled_promptly(void) {
    k_ref parent = k_job(NULL);
    start_awaiting(parent, k_steps(s_log("cleanup")));
    k_must(k_try_close(producer, NULL));
    k_cancel(parent, NULL);
    k_run_all();
}

static void cleans_up_if_cancelled_before(void) {
    k_ref parent = k_job(NULL);
    k_code waits = k_steps(s_await_close(k_steps(s_log("cleanup"))));
    k_must(k_try_produce(k_scope_of(parent), 1,
                         k_steps(s_cancel(parent), s_log_ending("await", waits))));
    k_run_all();
}

static void throws_what_its_block_throws(void) {
    k_ref parent = k_job(NULL);
    start_awaiting(parent, k_steps(s_throw("after-a-close")));
    k_must(k_try_close(producer, NULL));
    k_run_all();
    start_awaiting(parent, k_steps(s_throw("after-a-cancel")));
    k_cancel(parent, NULL);
    k_run_all();
}

static void takes_the_place_of_the_handler(void) {
    start_awaiting(NULL, k_steps(s_log("cleanup")));
    k_log_outcome("register", k_invoke_on_close(producer, k_steps(s_log("handler"))));
    k_must(k_try_close(producer, NULL));
    k_run_all();
}

static k_result registers_first(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(
        k_must(k_invoke_on_close(k_argument(f, 0), k_steps(s_log_cause("handler", k_it)))),
        K_TRY(produce,
              await_close(k_argument(f, 0), k_lambda_of(0, k_steps(s_log("cleanup"))), f->self)));
    k_log_ending("await", in);
    return k_throw(k_error("error"));
}

static void is_refused_after_a_handler(void) {
    K_GET(produce, produce(k_scope_of(NULL), 1, k_scope_block(registers_first)));
    k_run_all();
}

static void is_refused_in_a_nested_scope(void) {
    k_code waits = k_steps(s_await_close(k_steps(s_log("cleanup"))));
    k_must(k_try_produce(k_scope_of(NULL), 1,
                         k_steps(s_coroutine_scope(k_steps(s_log_ending("await", waits))))));
    k_run_all();
}

static const k_case cases[] = {
    {"produce/awaiting/returns-despite-a-cause-and-an-element", "PRODUCE-6",
     "context dispatchers jobs channels produce", returns_despite_a_cause_and_an_element, NULL,
     "main  cleanup\n"
     "main  await    value unit\n"},
    {"produce/awaiting/is-cancelled-promptly", "PRODUCE-13",
     "context dispatchers jobs channels produce", is_cancelled_promptly, NULL,
     "main  cleanup\n"
     "main  await    cancelled\n"},
    {"produce/awaiting/cleans-up-if-cancelled-before", "PRODUCE-6 PRODUCE-13",
     "context dispatchers jobs produce", cleans_up_if_cancelled_before, NULL,
     "main  cleanup\n"
     "main  await    cancelled\n"},
    {"produce/awaiting/throws-what-its-block-throws", "PRODUCE-6",
     "context dispatchers jobs channels produce", throws_what_its_block_throws, NULL,
     "main  await  thrown after-a-close\n"
     "main  await  thrown after-a-cancel\n"},
    {"produce/awaiting/takes-the-place-of-the-handler", "PRODUCE-14",
     "context dispatchers jobs channels produce", takes_the_place_of_the_handler, NULL,
     "main  register  thrown IllegalStateException#1\n"
     "main  cleanup\n"
     "main  await     value unit\n"},
    {"produce/awaiting/is-refused-after-a-handler", "PRODUCE-14 PRODUCE-6 CHANNEL-29",
     "context dispatchers jobs channels produce", is_refused_after_a_handler, NULL,
     "main  cleanup\n"
     "main  await    thrown IllegalStateException#1\n"
     "main  handler  error\n"},
    {"produce/awaiting/is-refused-in-a-nested-scope", "PRODUCE-6",
     "context dispatchers jobs builders produce", is_refused_in_a_nested_scope, NULL,
     "main  cleanup  ~PRODUCE-15 extra\n"
     "main  await    thrown IllegalStateException#1\n"},
};
K_CASES(cases);
