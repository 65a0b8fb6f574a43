/* A collector: the routine that an operator runs for each value. It has one argument and at most
 * one await, and keeps nothing in its call. So what follows that await needs no frame, and unless
 * the await suspends, it runs as a tail call of the collector's own caller. */
#ifndef KONT__COLLECTOR_H
#define KONT__COLLECTOR_H

#include "../stdlib/routine.h"

typedef struct kont__collector {
    kont_function_class type;
    kont_routine routine;
} kont__collector;

/* Defines one, as KONT_ROUTINE would. The compiler makes one function of its call and its body. */
#define KONT__COLLECTOR(collector)                                                                 \
    static inline kont_result collector##_body(kont_call *call, kont_result result);               \
    __attribute__((flatten)) static kont_result collector##_invoke(                                \
        kont_value function, const kont_value *args, kont_continuation *caller) {                  \
        return kont__call_collector(collector##_body, kont_as_pointer(function), args, caller);    \
    }                                                                                              \
    static const kont__collector collector = {{1, collector##_invoke, NULL},                       \
                                              {#collector, collector##_body, .arity = 1}};         \
    static inline kont_result collector##_body(kont_call *call,                                    \
                                               __attribute__((unused)) kont_result result)

__attribute__((always_inline)) static inline kont_result
kont__call_collector(kont_result (*body)(kont_call *, kont_result), kont__routine_function *self,
                     const kont_value *args, kont_continuation *caller) {
    kont__frame *frame = kont__take_spare_frame(self, caller);
    if (!frame) {
        return kont__invoke_routine_anew(self, args, caller);
    }
    kont_call *call = (kont_call *)frame->locals;
    kont_value value = call->args[0] = kont_value_retain(args[0]);
    kont_result awaited = kont__begin_body(body, call);
    if (kont_is_suspended(awaited)) {
        return awaited;
    }
    bool goes_on = kont__goes_on(call, awaited);
    kont_call rest = {
        caller, self->data, {value}, .routine = self->routine, .label = call->next_label};
    kont__put_spare_frame(self, frame, 1);
    if (!goes_on) {
        return awaited;
    }
    kont_result result = body(&rest, awaited);
    kont_result_release(awaited);
    return result;
}

#endif
