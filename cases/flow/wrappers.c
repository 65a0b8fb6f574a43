/* A collector that suspends in a tail call has the flow's own code intercepted in its place. */
#include <case.h>

static int unreleased;

static k_result forward(k_ref wrapped, k_result result) {
    return k_try_resume_with(wrapped, result);
}

static k_result intercept(k_ref continuation) {
    unreleased++;
    return k_return(k_wrapper(continuation, forward));
}

static k_result release(k_ref wrapper) {
    (void)wrapper;
    unreleased--;
    return k_return_unit();
}

static k_result stalls(const k_ref *arguments, k_ref caller) {
    (void)arguments;
    return k_park(k_must(k_intercepted(caller)));
}

static k_result collects(k_frame *f, k_result in) {
    k_ref action = k_function(NULL, .frameless = stalls, .kind = KCTS_HAND_WRITTEN, .arity = 1);
    K_SUSPEND_ONCE(K_TRY(flows, collect(k_lookup("flow"), action, f->self)));
    return in;
}

static void collect_once(const char *kind, k_ref flow) {
    unreleased = 0;
    k_named("flow", flow);
    k_ref job = k_async(k_interceptor(intercept, release), KCTS_START_UNDISPATCHED,
                        k_scope_block(collects));
    k_resume(k_unpark(), k_unit());
    k_cancel(job, NULL);
    k_log_int(kind, unreleased);
}

static void each_block(void) {
    k_code blocks[] = {k_steps(s_emit(k_int(1))), k_steps(s_emit(k_int(1)), s_throw("error"))};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        k_ref empty = k_flow_of(k_empty_list());
        collect_once("flow", k_flow(blocks[i]));
        collect_once("on-start", k_on_start(empty, blocks[i]));
        collect_once("on-completion", k_on_completion(empty, blocks[i]));
        collect_once("on-subscription",
                     k_on_subscription(k_shared_flow(0, 0, KCTS_SUSPEND), blocks[i]));
    }
}

#define NONE_IS_LEFT                                                                               \
    "main  flow             0\n"                                                                   \
    "main  on-start         0\n"                                                                   \
    "main  on-completion    0\n"                                                                   \
    "main  on-subscription  0\n"

static const k_case cases[] = {
    {"flow/wrappers/are-released-at-each-end", "FLOW-36",
     "interception jobs builders flows shared-flows", each_block, NULL, NONE_IS_LEFT NONE_IS_LEFT},
};
K_CASES(cases);
