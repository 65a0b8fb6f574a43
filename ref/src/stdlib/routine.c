/* Routines: their frames, and their function values. */
#include "routine.h"

/* Enters a body again for the outcome of each of its calls. */
__attribute__((noinline)) static kont_result routine_run(kont_continuation *frame, void *locals,
                                                         kont_result result) {
    (void)frame;
    kont_call *call = locals;
    while (!kont_is_suspended(result) && kont__goes_on(call, result)) {
        call->label = call->next_label;
        call->next_label = KONT__RETURNED;
        kont_result outcome = call->routine->body(call, result);
        kont_result_release(result);
        result = outcome;
    }
    return result;
}

static inline void release_all_but_data(kont_call *call) {
    if (call->routine->destroy) {
        call->routine->destroy(kont_call_locals(call));
    }
#pragma GCC unroll 3
    for (size_t i = 0; i < KONT_ROUTINE_SLOTS; i++) {
        kont_value_release(call->held[i]);
        kont_value_release(call->args[i]);
    }
}

static void routine_destroy(void *locals) {
    kont_call *call = locals;
    release_all_but_data(call);
    kont_value_release(call->data);
}

const kont_frame_class kont__routine_class = {routine_run, routine_destroy};

static inline kont__frame *routine_frame(const kont_routine *routine, kont_value data,
                                         const kont_value *args, kont_continuation *completion) {
    kont__frame *frame =
        kont__new_with(KONT__FRAME, sizeof *frame + sizeof(kont_call), routine->locals);
    if (KONT__OOM(!frame)) {
        return NULL;
    }
    kont__frame_init(frame, &kont__routine_class, completion);
    kont_call *call = (kont_call *)frame->locals;
    kont__zero(call, kont__words(sizeof *call));
    call->frame = (kont_continuation *)frame;
    call->routine = routine;
    call->data = kont_value_retain(data);
    kont__begin_call(frame, args, routine->arity);
    return frame;
}

/* Runs a call until it ends or suspends. Many have no await. */
static inline kont_result begin_routine(kont__frame *frame) {
    kont_call *call = (kont_call *)frame->locals;
    kont_result result = call->routine->body(call, kont_success(kont_unit()));
    return kont_is_suspended(result) || call->next_label == KONT__RETURNED
               ? result
               : routine_run(call->frame, call, result);
}

kont_result kont_routine_call(const kont_routine *routine, kont_value data, const kont_value *args,
                              kont_continuation *caller) {
    KONT__CHECK_GIVEN(routine);
    KONT__CHECK_GIVEN(caller);
    KONT__CHECK(routine->arity <= KONT_ROUTINE_SLOTS, "`routine` has too many parameters");
    KONT__CHECK(args || routine->arity == 0, "`args` is NULL");
    kont__frame *frame = routine_frame(routine, data, args, caller);
    if (KONT__OOM(!frame)) {
        return kont_failure(kont_out_of_memory());
    }
    kont_result result = begin_routine(frame);
    if (!kont_is_suspended(result)) {
        kont__frame_leave(frame);
    }
    return result;
}

__attribute__((noinline)) kont_result kont__invoke_routine_anew(kont__routine_function *self,
                                                                const kont_value *args,
                                                                kont_continuation *caller) {
    kont__frame *frame = routine_frame(self->routine, self->data, args, caller);
    if (KONT__OOM(!frame)) {
        return kont_failure(kont_out_of_memory());
    }
    kont_result result = begin_routine(frame);
    if (!kont_is_suspended(result)) {
        kont__end_routine(self, frame);
    }
    return result;
}

static bool is_or_becomes_home(kont__routine_function *self) {
    const char *home = atomic_load_explicit(&self->home, memory_order_relaxed);
    return home ? home == &kont__thread_mark
                : atomic_compare_exchange_strong(&self->home, &home, &kont__thread_mark);
}

/* Takes a frame that owns nothing but its data. */
static void free_spare(kont__frame *frame) {
    kont_value_release(((kont_call *)frame->locals)->data);
    kont__free(&frame->object);
}

__attribute__((noinline)) void kont__end_routine(kont__routine_function *self, kont__frame *frame) {
    kont_call *call = (kont_call *)frame->locals;
    if (frame->wrapper || !kont__is_sole_owner(&frame->object) ||
        !kont_same(call->data, self->data) || !is_or_becomes_home(self)) {
        kont__frame_leave(frame);
        return;
    }
    release_all_but_data(call);
    if (atomic_load_explicit(&self->spare, memory_order_relaxed)) {
        free_spare(frame);
        return;
    }
    kont__zero(call->args, KONT_ROUTINE_SLOTS);
    kont__zero(call->held, KONT_ROUTINE_SLOTS);
    kont__zero_odd_words(kont_call_locals(call), kont__odd_words(self->routine->locals));
    frame->object.interception = KONT__FINISHED;
    atomic_store_explicit(&self->spare, frame, memory_order_release);
}

/* Whether the body may have kept anything in its call, besides the arguments. */
static inline bool has_kept_anything(const kont__routine_function *self, const kont_call *call,
                                     size_t arity) {
    uintptr_t bits = (call->data.bits ^ self->data.bits) | call->routine->locals |
                     (uintptr_t)call->routine->destroy;
#pragma GCC unroll 3
    for (size_t i = 0; i < KONT_ROUTINE_SLOTS; i++) {
        bits |= call->held[i].bits | (i < arity ? 0 : call->args[i].bits);
    }
    return bits != 0;
}

__attribute__((always_inline)) static inline kont_result
invoke_routine(kont__routine_function *self, size_t arity, const kont_value *args,
               kont_continuation *caller) {
    kont__frame *frame = kont__take_spare_frame(self, caller);
    if (!frame) {
        return kont__invoke_routine_anew(self, args, caller);
    }
    kont_call *call = kont__begin_call(frame, args, arity);

    kont_result result = begin_routine(frame);
    if (kont_is_suspended(result)) {
        return result;
    }
    if (has_kept_anything(self, call, arity)) {
        kont__end_routine(self, frame);
    } else {
        kont__put_spare_frame(self, frame, arity);
    }
    return result;
}

kont_function *kont__routine_new(const kont_function_class *type, const kont_routine *routine,
                                 kont_value data) {
    kont__routine_function *self = kont__new(KONT__ROUTINE_FUNCTION, sizeof *self);
    if (KONT__OOM(!self)) {
        return NULL;
    }
    self->function.type = type;
    self->function.data = kont_pointer(self);
    self->routine = routine;
    self->data = kont_value_retain(data);
    return &self->function;
}

static void routine_function_destroy(void *object) {
    kont__routine_function *self = object;
    kont__frame *spare = atomic_load_explicit(&self->spare, memory_order_acquire);
    if (spare) {
        free_spare(spare);
    }
    kont_value_release(self->data);
}

static kont_exception *routine_create(kont_value function, const kont_value *args,
                                      kont_continuation *completion, kont_continuation **frame) {
    kont__routine_function *self = kont_as_pointer(function);
    kont__frame *made = routine_frame(self->routine, self->data, args, completion);
    if (!KONT__OOM(!made)) {
        ((kont_call *)made->locals)->next_label = 0; /* A resume begins it. */
    }
    *frame = (kont_continuation *)made;

    return NULL;
}

#define DEFINE_INVOKE(arity)                                                                       \
    static kont_result invoke_with_##arity(kont_value function, const kont_value *args,            \
                                           kont_continuation *caller) {                            \
        return invoke_routine(kont_as_pointer(function), arity, args, caller);                     \
    }

DEFINE_INVOKE(0)
DEFINE_INVOKE(1)
DEFINE_INVOKE(2)
DEFINE_INVOKE(3)

kont_function *kont_routine_new(const kont_routine *routine, kont_value data) {
    KONT__CHECK_GIVEN(routine);
    KONT__CHECK(routine->arity <= KONT_ROUTINE_SLOTS, "`routine` has too many parameters");
    static const kont_function_class by_arity[] = {{0, invoke_with_0, routine_create},
                                                   {1, invoke_with_1, routine_create},
                                                   {2, invoke_with_2, routine_create},
                                                   {3, invoke_with_3, routine_create}};
    return kont__routine_new(&by_arity[routine->arity], routine, data);
}

kont_result kont__with_routine(kont__scoping_fn *scoping, const kont_routine *block,
                               kont_value data, kont_continuation *caller) {
    kont_function *function = kont_routine_new(block, data);
    if (KONT__OOM(!function)) {
        return kont_failure(kont_out_of_memory());
    }
    kont_result result = scoping(function, caller);
    kont_release(function);
    return result;
}

KONT__AT_LOAD static void define_routine_function(void) {
    kont__destroy_methods[KONT__ROUTINE_FUNCTION] = routine_function_destroy;
}
