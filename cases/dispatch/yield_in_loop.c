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

static void start_three(void) {
    start_quietly(k_unconfined(), yielding("a", 2));
    start_quietly(k_unconfined(), logging("b"));
    start_quietly(k_unconfined(), logging("c"));
}

static void lets_all_pass(void) {
    start_quietly(k_unconfined(), block_of(start_three));
}

static void start_another_first(void) {
    start_quietly(k_unconfined(), logging("b"));
    start_in_place(k_unconfined(), yielding("a", 1));
}

static void beside_another(void) {
    start_quietly(k_unconfined(), block_of(start_another_first));
}

static const k_case cases[] = {
    {"dispatch/yield/unconfined-alone-in-the-loop", "DISPATCH-16", "create dispatchers", alone,
     NULL,
     "main  a      1\n"
     "main  a      2\n"
     "main  start  value unit\n"},
    {"dispatch/yield/unconfined-takes-turns", "DISPATCH-33 DISPATCH-12", "create dispatchers",
     takes_turns, NULL,
     "main  a        1\n"
     "main  b        1\n"
     "main  a        2\n"
     "main  b        2\n"
     "main  a        3\n"
     "main  a        4\n"
     "main  started\n"},
    {"dispatch/yield/unconfined-lets-all-pass", "DISPATCH-33 DISPATCH-12", "create dispatchers",
     lets_all_pass, NULL,
     "main  a  1\n"
     "main  b\n"
     "main  c\n"
     "main  a  2\n"},
    {"dispatch/yield/unconfined-suspends-beside-another", "DISPATCH-39", "create dispatchers",
     beside_another, NULL,
     "main  a           1\n"
     "main  start       suspended\n"
     "main  b           ~DISPATCH-33 later 1\n"
     "main  completion  value unit\n"
     "or ~DISPATCH-12\n"
     "main  b\n"
     "main  a           1\n"
     "main  start       value unit\n"},
};
K_CASES(cases);
