/* A suspend function with one suspension point.
 *
 *     suspend fun greet() {
 *         println("Before")
 *         delay(1000)
 *         println("After")
 *     }
 *     fun main() = runBlocking { greet() }
 */
#include <kont.h>
#include <stdio.h>

#ifndef MILLIS
#define MILLIS 1000
#endif

typedef struct greet_locals {
    int label;
} greet_locals;

static kont_result greet_run(kont_continuation *frame, void *locals, kont_result result) {
    greet_locals *self = locals;
    switch (self->label) {
    case 0:
        puts("Before");
        self->label = 1;
        result = kont_delay(MILLIS, frame);
        if (kont_is_suspended(result)) {
            return result; /* The frame is no longer ours to touch. */
        }
        /* fall through */
    default:
        if (kont_is_failure(result)) {
            return result;
        }
        puts("After");
        return kont_success(kont_unit());
    }
}

static kont_result greet(kont_continuation *caller) {
    static const kont_frame_class type = {greet_run, NULL};
    return kont_frame_call(kont_frame_new(&type, sizeof(greet_locals), caller));
}

/* { greet() } is a tail call, and needs no frame of its own. */
static kont_result main_block(kont_value data, const kont_value *args, kont_continuation *caller) {
    (void)data;
    (void)args;
    return greet(caller);
}

int main(void) {
    static const kont_function_class type = {.arity = 1, .invoke = main_block};
    kont_function *block = kont_function_new(&type, kont_null());
    kont_result result =
        block ? kont_run_blocking(kont_empty_context(), block) : kont_failure(kont_out_of_memory());
    kont_release(block);

    if (kont_is_failure(result)) {
        fprintf(stderr, "%s\n", kont_exception_message(kont_result_exception(result)));
    }
    kont_result_release(result);
    kont_shutdown();
    return kont_is_failure(result);
}
