/* Tours: short programs that each run in runBlocking, once for every allocation that can fail. */
#ifndef KONT_TESTS_TOURS_H
#define KONT_TESTS_TOURS_H

#include "support.h"

#include <kont/routine.h>

typedef struct tour {
    const kont_routine *routine;
    const char *notes; /* what it must note, unless it reports the lack of memory */
} tour;

/* Each ends with a row of zeros. */
extern const tour channel_tours[];
extern const tour dispatch_tours[];
extern const tour flow_tours[];
extern const tour lifetime_tours[];

/* Inside a routine: makes a call that returns what it throws. */
#define DO(...) KONT_AWAIT(kont_unit_or(__VA_ARGS__))

/* The same for a call that returns NULL without memory. It is stored in a place from `keep`. */
#define MAKE(place, ...) DO((*keep(&(place)) = (__VA_ARGS__)) ? NULL : kont_out_of_memory())

/* Has the object that is in `place` at the end of this run released then. Returns `place`. */
void **keep(void *place);

/* Has `clean_up` called at the end of this run, before that. */
void at_end(void (*clean_up)(void));

void note(intptr_t number);

/* Between these no allocation of this thread's fails, or counts. */
void spare_allocations(void);
void fail_allocations(void);

/* A function value that lasts for this run. It is never NULL. */
kont_function *function_of(const kont_routine *routine);

/* The same for one that notes its integer, and allocates nothing. */
kont_function *noting(void);

/* Launches a child of the routine's coroutine, and runs it up to its first suspension. */
kont_exception *spawn(kont_call *call, const kont_routine *routine, kont_job **job);

/* Throws the failure in `result` again if it is for lack of memory, and otherwise notes its kind.
 */
kont_result note_failure(kont_result result);

bool lacks_memory(const kont_exception *exception);

#endif
