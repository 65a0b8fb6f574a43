/* Suspend functions without the boilerplate. This header is optional: kont.h leaves it out.
 * Since 1.1.
 *
 *     KONT_ROUTINE(greet, .arity = 1) {
 *         KONT_BEGIN;
 *         KONT_AWAIT(kont_delay(100, call->frame));
 *         puts("Hello");
 *         KONT_END;
 *     }
 *
 *     kont_function *block = kont_routine_new(&greet, kont_null());
 *
 * The body sees `call` and `result`, and is left and entered again at each KONT_AWAIT. So keep in
 * `call` what must outlast one, write at most one on a line, and none inside a `switch`. */
#ifndef KONT_ROUTINE_H
#define KONT_ROUTINE_H

#include <kont/start.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    KONT_ROUTINE_SLOTS = 3
};

/* One call of a routine. Its frame owns all the values here. */
typedef struct __attribute__((aligned(16))) kont_call {
    kont_continuation *frame; /* the `caller` for the suspend functions that it calls */
    kont_value data;
    kont_value args[KONT_ROUTINE_SLOTS];
    kont_value held[KONT_ROUTINE_SLOTS]; /* null at first; see kont_hold */

    /* The rest is the macros'. */
    const struct kont_routine *routine;
    int label;
    int next_label; /* negative if the body catches a failure there */
} kont_call;

/* What KONT_ROUTINE defines. `destroy` gets the locals, even of a call that never started. */
typedef struct kont_routine {
    const char *name;
    kont_result (*body)(kont_call *call, kont_result result);
    size_t arity;                  /* up to KONT_ROUTINE_SLOTS */
    size_t locals;                 /* how many zeroed bytes kont_call_locals gives */
    void (*destroy)(void *locals); /* may be NULL */
} kont_routine;

/* Defines a static kont_routine, whose body follows. Give its arity and any other members by name.
 */
#define KONT_ROUTINE(routine, ...)                                                                 \
    static kont_result routine##_body(kont_call *call, kont_result result);                        \
    static const kont_routine routine = {.name = #routine, .body = routine##_body, __VA_ARGS__};   \
    static kont_result routine##_body(__attribute__((unused)) kont_call *call,                     \
                                      __attribute__((unused)) kont_result result)

/* A body that awaits starts with KONT_BEGIN, and ends with KONT_RETURN, or with KONT_END for Unit.
 * KONT_RETURN, like any `return` in the body, takes a result that the body owns, or a suspend call.
 * To pass on `result`, which is borrowed, return kont_result_retain(result). */
#define KONT_BEGIN                                                                                 \
    switch (call->label) {                                                                         \
    default:                                                                                       \
        kont__begin(call)
#define KONT_RETURN(...)                                                                           \
    return (__VA_ARGS__);                                                                          \
    }                                                                                              \
    (void)0
#define KONT_END KONT_RETURN(kont_success(kont_unit()))

/* Makes a suspend call. Its value is then in `result`, which is borrowed until the next call has
 * been made. If it throws, so does the routine. */
#define KONT_AWAIT(...) KONT__SUSPEND(__LINE__, __VA_ARGS__)

/* The same, but a failure comes in `result` too. */
#define KONT_TRY(...) KONT__SUSPEND(-__LINE__, __VA_ARGS__)

#define KONT__SUSPEND(next, ...)                                                                   \
    do {                                                                                           \
        call->next_label = (next);                                                                 \
        return (__VA_ARGS__);                                                                      \
    case (next):;                                                                                  \
    } while (0)

/* A switch of the body's takes the label of an await in it, and the body would begin again. */
static inline void kont__begin(const kont_call *call) {
    if (call->label != 0) {
        fprintf(stderr, "libkont: %s: the await at line %d is inside a switch\n",
                call->routine->name, abs(call->label));
        abort();
    }
}

/* Makes a function value that retains `data`. `routine` must outlive it. */
KONT_API kont_function *kont_routine_new(const kont_routine *routine, kont_value data)
    KONT__NONNULL(1);

/* Calls a routine, as a suspend function. Retains `data` and as many `args` as its arity. */
KONT_API kont_result kont_routine_call(const kont_routine *routine, kont_value data,
                                       const kont_value *args, kont_continuation *caller)
    KONT__NONNULL(1, 4);

/* The routine's `locals` bytes, for what must outlast an await and is not a value. */
static inline void *kont_call_locals(kont_call *call) {
    return call + 1;
}

/* coroutineContext, borrowed. */
static inline kont_context *kont_call_context(const kont_call *call) {
    return kont_continuation_context(call->frame);
}

/* Puts `value`, which it takes, in a slot that owns what it holds. */
static inline void kont_hold(kont_value *slot, kont_value value) {
    kont_value old = *slot;
    *slot = value;
    kont_value_release(old);
}

/* Unit, or what a function that cannot suspend has thrown, which it takes. */
static inline kont_result kont_unit_or(kont_exception *thrown) {
    return thrown ? kont_failure(thrown) : kont_success(kont_unit());
}

#endif
