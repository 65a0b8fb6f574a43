/* runBlocking with a block that does not suspend. */
#include "shared.h"

static k_result look_up_element(k_ref context) {
    k_log_value("block", k_get(context, k_lookup("key")));
    return k_return(k_string("value"));
}

static void returns_the_value(void) {
    k_ref context = k_element("element", k_named("key", k_key()));
    k_log_result("run-blocking", k_run_blocking(context, scope_block_of(look_up_element)));
}

static k_result throw_it(k_ref context) {
    (void)context;
    return k_throw(k_exception((kcts_exception_kind)k_parameter(), "error", NULL));
}

static void throws(void) {
    k_log_result("run-blocking", k_run_blocking(NULL, scope_block_of(throw_it)));
}

static const k_case cases[] = {
    {"dispatch/blocking/returns-the-value", "DISPATCH-24 DISPATCH-25", "context blocking",
     returns_the_value, NULL,
     "main  block         element\n"
     "main  run-blocking  value \"value\"\n"},
    {"dispatch/blocking/throws-the-exception", "DISPATCH-24", "context blocking", throws,
     K_WITH(KCTS_THROWABLE), "main  run-blocking  thrown error\n"},
    {"dispatch/blocking/throws-a-cancellation-too", "DISPATCH-24", "context blocking", throws,
     K_WITH(KCTS_CANCELLATION), "main  run-blocking  thrown error\n"},
};
K_CASES(cases);
