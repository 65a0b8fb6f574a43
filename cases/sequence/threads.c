/* A generator has no thread of its own. */
#include "shared.h"

static void take_one(void) {
    sequence_consume(k_lookup("iterator"), K_WITH(NEXT));
}

static void two_consumers(void) {
    k_named("iterator", k_iterator(SEQUENCE_BLOCK(sequence_one_two)));
    k_on_thread("thread1", take_one);
    take_one();
}

static const k_case cases[] = {
    {"sequence/yield/runs-on-consumers-thread", "SEQUENCE-1", "sequences threads", two_consumers,
     NULL,
     "thread1  block  1\n"
     "thread1  next   value 1\n"
     "main     block  2\n"
     "main     next   value 2\n"},
};
K_CASES(cases);
