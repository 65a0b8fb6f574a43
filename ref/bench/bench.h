/* libkont's side of `make bench`. jvm/ has the same programs in Kotlin, under the same names. */
#ifndef KONT_BENCH_H
#define KONT_BENCH_H

#include <kont.h>

#ifndef KONT_ROUTINE /* The kont.h of the two-file form has it. */
#include <kont/routine.h>
#endif

/* workloads_*.c. Each adds 1 to `tally` for each operation. */

enum {
    DELAYS_EACH = 3,
    SUBSCRIBERS = 1000
};

void raw(int size);
void suspend_coroutine(int size);
void start(int size);
void chain(int size);
void cancellable(int size);
void launch_yield_join(int size);
void delay(int size);
void rendezvous(int size);
void buffered(int size);
void select_of_two(int size);
void mutex(int size);
void pipeline(int size);
void pipeline_of_routines(int size);
void flow_on(int size);
void fan_out(int size);
void with_context(int size);
void contended_channel(int size);
void contended_mutex(int size);

/* These two are only in the table of scale, and have no Kotlin side. */
void state_subscribers(int size);
void select_clauses(int size);

/* footprint.c. Each gives the resident bytes that `count` waiting coroutines add to the process. */

long suspended_footprint(int count);
long delayed_footprint(int count);

/* support.c */

extern long tally;
extern kont_context *other_thread; /* a newSingleThreadContext */
extern kont_context *pool;         /* a newFixedThreadPoolContext of eight threads */

/* Starts `other_thread`, so that neither libc nor the library can act as if there were just one. */
void set_up(void);
void tear_down(void);

_Noreturn void fail(const char *message);

static inline void must(kont_exception *thrown) {
    if (thrown) {
        fail(kont_exception_message(thrown));
    }
}

static inline void *made(void *object) {
    if (!object) {
        fail("Out of memory");
    }
    return object;
}

/* Whether a state machine must return `result` in place of going on. */
static inline bool leaves(kont_result result) {
    return kont_is_suspended(result) || kont_is_failure(result);
}

/* The locals of every frame here. */
typedef struct locals {
    int label;
    int captured; /* a loop counts it down */
} locals;

/* { repeat(size) { tally += await() }; 0 } */
static inline kont_result await_each(kont_result (*await)(kont_continuation *),
                                     kont_continuation *frame, locals *self, kont_result result) {
    while (!leaves(result)) {
        if (self->label == 1) {
            tally += kont_as_int(kont_result_value(result));
            self->captured--;
        }
        if (self->captured == 0) {
            return kont_success(kont_int(0));
        }
        self->label = 1;
        result = await(frame);
    }
    return result;
}

/* A suspend lambda that has captured one integer. Its frames are of class `frame`. */
typedef struct lambda_class {
    kont_function_class function;
    kont_frame_class frame;
} lambda_class;

/* Defines the lambda_class NAME, as a compiler would, given the state machine NAME_run. */
#define LAMBDA(name, arity)                                                                        \
    static const lambda_class name;                                                                \
    static kont_exception *name##_create(kont_value captured, const kont_value *args,              \
                                         kont_continuation *completion,                            \
                                         kont_continuation **frame) {                              \
        (void)args;                                                                                \
        *frame = frame_new(&(name).frame, (int)kont_as_int(captured), completion);                 \
        return NULL;                                                                               \
    }                                                                                              \
    static kont_result name##_invoke(kont_value captured, const kont_value *args,                  \
                                     kont_continuation *caller) {                                  \
        (void)args;                                                                                \
        return kont_frame_call(frame_new(&(name).frame, (int)kont_as_int(captured), caller));      \
    }                                                                                              \
    static const lambda_class name = {{arity, name##_invoke, name##_create}, {name##_run, NULL}}

static inline kont_continuation *frame_new(const kont_frame_class *type, int captured,
                                           kont_continuation *completion) {
    kont_continuation *frame = made(kont_frame_new(type, sizeof(locals), completion));
    if (captured) { /* Otherwise the lambda captures nothing. */
        ((locals *)kont_frame_locals(frame, type))->captured = captured;
    }
    return frame;
}

static inline kont_function *lambda_new(const lambda_class *type, int captured) {
    return made(kont_function_new(&type->function, kont_int(captured)));
}

kont_resume_fn tally_value;

/* block.startCoroutine(Completion(context)): a fresh completion, which tallies the value. */
static inline void start_coroutine(kont_function *block, kont_context *context) {
    kont_continuation *completion = made(kont_continuation_new(context, tally_value, kont_null()));
    must(kont_start_coroutine(block, NULL, completion));
}

/* runBlocking, with a new lambda. */
void run_blocking(const lambda_class *type, int captured);

/* launch, with a new lambda, in the scope of `frame`. */
kont_job *launch(kont_continuation *frame, const lambda_class *type, int captured);

/* runBlocking(context), with a routine whose data is an integer. */
void run_routine(kont_context *context, const kont_routine *routine, int data);

/* launch(start), with such a routine, in the scope of `call`. */
void launch_routine(const kont_call *call, kont_coroutine_start how, const kont_routine *routine,
                    int data);

#endif
