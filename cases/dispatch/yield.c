/* yield, on each kind of dispatcher and on none. */
#include "shared.h"

static void takes_turns(void) {
    k_ref queue = k_queue_dispatcher("queue");
    start_in_place(queue, yielding("a", 2));
    start_in_place(queue, yielding("b", 2));
    k_run_all();
}

static void dispatches_even_if_not_needed(void) {
    start_in_place(k_dispatcher(k_never, keep_task, NULL), yielding("a", 1));
    k_must(k_run(k_lookup("task")));
}

static void without_dispatcher(void) {
    start_in_place(NULL, yielding("a", 2));
}

static void unconfined_outside_a_loop(void) {
    start_in_place(k_unconfined(), yielding("a", 2));
}

static const k_case cases[] = {
    {"dispatch/yield/takes-turns", "DISPATCH-14", "dispatchers", takes_turns, NULL,
     "main  a           1\n"
     "main  start       suspended\n"
     "main  b           1\n"
     "main  start       suspended\n"
     "main  a           2\n"
     "main  b           2\n"
     "main  completion  value unit\n"
     "main  completion  value unit\n"},
    {"dispatch/yield/dispatches-even-if-not-needed", "DISPATCH-14", "dispatchers",
     dispatches_even_if_not_needed, NULL,
     "main  a           1\n"
     "main  dispatch\n"
     "main  start       suspended\n"
     "main  completion  value unit\n"},
    {"dispatch/yield/without-dispatcher", "DISPATCH-15", "dispatchers", without_dispatcher, NULL,
     "main  a      1\n"
     "main  a      2\n"
     "main  start  value unit\n"},
    {"dispatch/yield/unconfined-outside-a-loop", "DISPATCH-16", "dispatchers",
     unconfined_outside_a_loop, NULL,
     "main  a      1\n"
     "main  a      2\n"
     "main  start  value unit\n"},
};
K_CASES(cases);
