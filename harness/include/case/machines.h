/* What a compiler emits: frames, their bodies, and function values. */
#ifndef CASE_MACHINES_H
#define CASE_MACHINES_H

#include "values.h"

typedef struct k_frame k_frame;

/* invokeSuspend: `in` is Unit at label 0, and afterwards what the frame was resumed with. */
typedef k_result k_body(k_frame *f, k_result in);

struct k_frame {
    kcts_machine machine;
    k_body *body;
    k_ref self; /* the frame as a continuation; valid while the body runs */
    int label;
    int n;      /* an Int argument */
    int i;      /* a spilled Int */
    void *data; /* captured C state */
    /* If set, the frame logs `destroyed NAME` when it is freed. Needs `destructors`. */
    const char *watch;
    unsigned generation; /* the harness's: which case made the frame */
};

enum {
    K_ARGUMENTS = 3,
    K_LOCALS = 3
};

/* Argument 0 is the receiver, if there is one. */
k_ref k_argument(k_frame *f, size_t index);
void k_spill(k_frame *f, size_t local, k_ref value);
k_ref k_local(k_frame *f, size_t local);

/* What the `default` of a body's switch returns: an IllegalStateException. */
k_result k_impossible_label(void);

/*
 * The first statement of a body that suspends once, whose parameters are `f` and `in`. It is the
 * switch that a compiler would emit around the call: the rest of the body runs with the call's
 * outcome in `in`, at once or after a resume. Expressions before the call, parted by commas, run
 * first.
 */
#define K_SUSPEND_ONCE(...)                                                                        \
    do {                                                                                           \
        if (f->label == 0) {                                                                       \
            if (k_is_thrown(in))                                                                   \
                return in;                                                                         \
            f->label = 1;                                                                          \
            in = (__VA_ARGS__);                                                                    \
            if (k_is_suspended(in))                                                                \
                return in;                                                                         \
        } else if (f->label != 1) {                                                                \
            return k_impossible_label();                                                           \
        }                                                                                          \
    } while (0)

/* Calls a named suspend function, which gets a frame of its own, with f->n or argument 0 set. */
K_CHECKED k_result k_call(k_body *body, int n, k_ref caller);
K_CHECKED k_result k_call_with(k_body *body, k_ref argument, k_ref caller);

/* The frame behind a continuation, or NULL if it is none that a case made. */
k_frame *k_frame_of(k_ref continuation);
/* How many of the case's frames have not been destroyed. Needs `destructors`. */
int k_live_frames(void);

/* A suspend function that needs no frame: it returns at once, or passes `caller` on. */
typedef k_result k_frameless(const k_ref *arguments, k_ref caller);

typedef struct k_function_spec {
    k_body *body;
    k_frameless *frameless; /* in place of a body; not for KCTS_STATE_MACHINE */
    kcts_function_kind kind;
    size_t arity;
    bool restricted;
    int n;      /* each frame's f->n */
    void *data; /* each frame's f->data */
} k_function_spec;

/* A function value: k_function(body) is `suspend { ... }`; other fields follow by name. */
#define k_function(...) k_function_new(&(k_function_spec){.body = __VA_ARGS__})
k_ref k_function_new(const k_function_spec *spec);
/* Calls a suspend function with any kind of frame, as the spec describes it. */
K_CHECKED k_result k_invoke(const k_function_spec *spec, const k_ref *arguments, k_ref caller);

#endif
