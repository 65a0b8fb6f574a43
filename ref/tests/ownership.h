/* What the tests of ownership share. */
#ifndef KONT_TESTS_OWNERSHIP_H
#define KONT_TESTS_OWNERSHIP_H

#include "kept_waiter.h"
#include "support.h"

extern kont_value box; /* lent to the library */
extern kont_job *job;
extern kont_task *task; /* the last that a dispatcher below has taken */
extern bool flag;

/* A success with a new reference to the box. */
kont_result boxed(void);
kont_exception *some_error(void);
bool always(void);

/* Runs a routine in `context`, which it takes, until that ends or suspends. */
void call_in(kont_context *context, const kont_routine *routine);
void call(const kont_routine *routine);

/* A `dispatch` that throws while `flag` is set, and otherwise keeps its task. */
kont_exception *refuse_while_held(kont_context *self, kont_context *context, kont_task *given);
/* A context of a new `job` and a dispatcher that keeps its task. */
kont_context *held_back_under_a_job(void);

/* Suspends, with its own frame in `waiter`. */
extern const kont_routine *const parks;
extern const kont_routine *const gives_the_box;

void add_object_ownership(TCase *tests);
void add_frame_ownership(TCase *tests);
void add_channel_ownership(TCase *tests);
void add_flow_ownership(TCase *tests);

#endif
