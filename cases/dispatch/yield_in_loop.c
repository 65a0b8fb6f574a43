/* yield inside the event loop of Dispatchers.Unconfined. */
#include "shared.h"

static void start_one(void) {
    start_in_place(k_unconfined(), yielding("a", 2));
}

static void alone(void) {
    start_quietly(k_unconfined(), block_of(start_one));
}

static void start_two(void) {
    start_quietly(k_unconfined(), yielding("a", 4));
    start_quietly(k_unconfined(), yielding("b", 2));
}

static void takes_turns(void) {
    start_quietly(k_unconfined(), block_of(start_two));
    k_log("started");
}

static const k_case cases[] = {
    {"dispatch/yield/unconfined-alone-in-the-loop", "DISPATCH-16", "create dispatchers", alone,
     NULL,
     "main  a      1\n"
     "main  a      2\n"
     "main  start  value unit\n"},
    {"dispatch/yield/unconfined-takes-turns", "DISPATCH-16 DISPATCH-12", "create dispatchers",
     takes_turns, NULL,
     "main  a        1\n"
     "main  b        1\n"
     "main  a        2\n"
     "main  b        2\n"
     "main  a        3\n"
     "main  a        4\n"
     "main  started\n"},
};
K_CASES(cases);
