/* Only a close lets the block of callbackFlow return, whatever else it has done to its channel. */
#include <case.h>

static void collect(const char *kind, k_ref flow) {
    k_calls(kind, k_steps(s_collect(flow, k_steps(s_value(k_unit())))));
    k_run_all();
}

static k_result registers_a_handler(k_frame *f, k_result in) {
    (void)in;
    k_must(k_invoke_on_close(k_argument(f, 0), k_steps(s_value(k_unit()))));
    return k_return_unit();
}

static void after_a_handler(void) {
    collect("collect",
            K_GET(channel_flows, callback_flow(k_function(registers_a_handler, .arity = 1))));
}

static void after_values(void) {
    const k_step *sends = s_send(k_this, k_int(1));
    collect("taken", k_callback_flow(k_steps(sends, s_yield(), s_yield())));
    collect("buffered", k_callback_flow(k_steps(sends, sends, sends)));
    collect("dropped", k_conflate(k_callback_flow(k_steps(sends, sends, sends))));
}

#define NEEDS "context dispatchers jobs builders channels flows channel-flows"

static const k_case cases[] = {
    {"buffer/left-open/after-a-close-handler", "BUFFER-4", NEEDS, after_a_handler, NULL,
     "main  collect  thrown IllegalStateException#1\n"},
    {"buffer/left-open/after-values", "BUFFER-4", NEEDS, after_values, NULL,
     "main  taken     thrown IllegalStateException#1\n"
     "main  buffered  thrown IllegalStateException#2\n"
     "main  dropped   thrown IllegalStateException#3\n"},
};
K_CASES(cases);
