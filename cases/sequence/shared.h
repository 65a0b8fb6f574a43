#ifndef CASES_SEQUENCE_SHARED_H
#define CASES_SEQUENCE_SHARED_H

#include <case.h>

/* The block of a sequence or an iterator. Its argument 0 is the scope. */
#define SEQUENCE_BLOCK(...) k_function(__VA_ARGS__, .arity = 1, .restricted = true)

enum {
    HAS_NEXT = 1,
    NEXT
};

/* Makes the calls, which K_WITH lists, and logs each outcome. */
void sequence_consume(k_ref iterator, const int *calls);

/* { log("block", 1); yield(1); log("block", 2); yield(2); log("end") } */
k_result sequence_one_two(k_frame *f, k_result in);

#endif
