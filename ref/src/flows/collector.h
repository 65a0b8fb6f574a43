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

/* Defines one, as KONT_ROUTINE would. Its body is compiled into its call twice: for what comes up
 * to the await, and for the rest. */
#define KONT__COLLECTOR(collector)                                                                 \
    __attribute__((always_inline)) static inline kont_result collector##_body(kont_call *call,     \
                                                                              kont_result result); \
    static kont_result collector##_invoke(kont_value function, const kont_value *args,             \
                                          kont_continuation *caller) {                             \
        kont__routine_function *self = kont_as_pointer(function);                                  \
        kont__frame *frame = kont__take_spare_frame(self, caller);                                 \
        if (!frame) {                                                                              \
            return kont__invoke_routine_anew(self, args, caller);                                  \
        }                                                                                          \
        kont_result awaited =                                                                      \
            collector##_body(kont__begin_call(frame, args, 1), kont_success(kont_unit()));         \
        kont_call rest;                                                                            \
        if (kont_is_suspended(awaited) || !kont__move_off_frame(self, frame, awaited, &rest)) {    \
            return awaited;                                                                        \
        }                                                                                          \
        kont_result result = collector##_body(&rest, awaited);                                     \
        kont_result_release(awaited);                                                              \
        return result;                                                                             \
    }                                                                                              \
    static const kont__collector collector = {{1, collector##_invoke, NULL},                       \
                                              {#collector, collector##_body, .arity = 1}};         \
    static inline kont_result collector##_body(kont_call *call,                                    \
                                               __attribute__((unused)) kont_result result)

/* Gives the frame back. If the body has more to do, it returns true, and stores a call that borrows
 * all from the caller. */
__attribute__((always_inline)) static inline bool kont__move_off_frame(kont__routine_function *self,
                                                                       kont__frame *frame,
                                                                       kont_result awaited,
                                                                       kont_call *rest) {
    const kont_call *call = (kont_call *)frame->locals;
    if (!kont__goes_on(call, awaited)) {
        kont__put_spare_frame(self, frame, 1);
        return false;
    }
    *rest = (kont_call){frame->completion,
                        call->data,
                        {call->args[0]},
                        .routine = call->routine,
                        .label = call->next_label};
    kont__put_spare_frame(self, frame, 1);
    return true;
}

#endif
