/* The coroutine that most cases of this topic run, each with a block of its own. */
#include "shared.h"

static k_result calls_suspend_coroutine(k_frame *f, k_result in) {
    k_block **captured = f->data;
    K_SUSPEND_ONCE(k_suspend_coroutine(*captured, f->self));
    k_log_result("call", in);
    return k_return(k_string("done"));
}

void safe_start(k_block *block, k_ref completion) {
    k_block **captured = k_allocate(sizeof *captured);
    *captured = block;
    k_ref coroutine = k_function(calls_suspend_coroutine, .data = captured);
    k_log_result("start", k_start_unintercepted_or_return(coroutine, NULL, completion));
}
