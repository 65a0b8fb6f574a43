/* A generator.
 *
 *     val fibonacci = iterator {
 *         var a = 0; var b = 1
 *         while (true) { yield(a); b += a; a = b - a }
 *     }
 *     repeat(8) { println(fibonacci.next()) }
 */
#include <kont.h>
#include <stdio.h>

typedef struct fibonacci {
    int label;
    kont_sequence_scope *scope; /* the receiver; it is also the completion, so it outlives us */
    intptr_t a, b;
} fibonacci;

static kont_result fibonacci_run(kont_continuation *frame, void *locals, kont_result result) {
    fibonacci *self = locals;
    while (!kont_is_failure(result)) {
        switch (self->label) {
        case 0:
            self->a = 0;
            self->b = 1;
            break;
        default: /* after the yield */
            self->b += self->a;
            self->a = self->b - self->a;
        }
        self->label = 1;
        result = kont_sequence_yield(self->scope, kont_int(self->a), frame);
        if (kont_is_suspended(result)) {
            break;
        }
    }
    return result;
}

static kont_result fibonacci_call(kont_value data, const kont_value *args,
                                  kont_continuation *caller) {
    (void)data;
    static const kont_frame_class type = {fibonacci_run, NULL};
    kont_continuation *frame = kont_frame_new(&type, sizeof(fibonacci), caller);
    if (frame) {
        fibonacci *self = kont_frame_locals(frame, &type);
        self->scope = kont_as_object(args[0]);
    }
    return kont_frame_call(frame);
}

int main(void) {
    static const kont_function_class type = {.arity = 1, .invoke = fibonacci_call};
    kont_function *block = kont_function_new(&type, kont_null());
    kont_iterator *numbers = NULL;
    kont_exception *thrown = block ? kont_sequence_iterator(block, &numbers) : kont_out_of_memory();
    for (int i = 0; i < 8 && !thrown; i++) {
        kont_result next = kont_iterator_next(numbers);
        thrown = kont_result_exception(next);
        if (!thrown) {
            printf("%ld\n", (long)kont_as_int(kont_result_value(next)));
        }
    }
    kont_release(numbers); /* The block never ends; this frees it where it waits. */
    kont_release(block);

    int status = thrown != NULL;
    if (thrown) {
        fprintf(stderr, "%s\n", kont_exception_message(thrown));
        kont_release(thrown);
    }
    kont_shutdown();
    return status;
}
