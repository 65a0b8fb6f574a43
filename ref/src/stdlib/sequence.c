/* The generators behind `iterator { }` and `sequence { }`: Kotlin's SequenceBuilderIterator. */
#include "../objects/exception.h"
#include "continuation.h"
#include "function.h"
#include "iterator.h"

typedef enum generator_state {
    NOT_READY,      /* the block must run to find the next element */
    MANY_NOT_READY, /* `nested` must be asked first */
    READY,          /* the next element is `value` */
    MANY_READY,     /* the next element is in `nested` */
    EXHAUSTED,
    FAILED /* also while the block runs, so that it stays so if the block throws */
} generator_state;

/* The block's receiver, and its completion. */
struct kont_sequence_scope {
    kont__object object;
    generator_state state;
    kont_value value;
    kont_iterator *nested;
    kont_continuation *next_step;
};

static void sequence_scope_destroy(void *object) {
    kont_sequence_scope *self = object;
    kont_value_release(self->value);
    kont_release(self->nested);
}

/* The block has ended. Its exception goes back to the resumer: the consumer. [SEQUENCE-7] */
static kont_exception *sequence_scope_resume_with(kont_continuation *continuation,
                                                  kont_result result) {
    kont_sequence_scope *self = (kont_sequence_scope *)continuation;
    kont_exception *thrown = kont_result_exception(result);
    if (!thrown) {
        kont_result_release(result);
        self->state = EXHAUSTED;
    }
    kont_release(self);
    return thrown;
}

static kont_exception *generator_has_next(kont_value data, bool *has_next) {
    kont_sequence_scope *self = kont_as_object(data);
    /* What `nested` throws goes past the block, and changes nothing. [SEQUENCE-6, SEQUENCE-9] */
    if (self->state == MANY_NOT_READY) {
        kont_exception *thrown = kont_iterator_has_next(self->nested, has_next);
        if (thrown) {
            return thrown;
        }
        self->state = *has_next ? MANY_READY : NOT_READY;
    }
    /* [SEQUENCE-1, SEQUENCE-8] */
    if (self->state == NOT_READY) {
        kont_continuation *step = self->next_step;
        kont_release(self->nested);
        self->nested = NULL;
        self->next_step = NULL;
        self->state = FAILED;
        kont_exception *thrown = kont_resume_with(step, kont_success(kont_unit()));
        if (thrown) {
            return thrown;
        }
    }
    *has_next = self->state != EXHAUSTED;
    return self->state == FAILED ? kont__illegal_state("Iterator has failed.") : NULL;
}

/* [SEQUENCE-2, SEQUENCE-3, LIFETIME-9] */
static kont_result generator_next(kont_value data) {
    kont_sequence_scope *self = kont_as_object(data);
    bool has_next;
    kont_exception *thrown = generator_has_next(data, &has_next);
    if (thrown) {
        return kont_failure(thrown);
    }
    if (!has_next) {
        return kont_failure(kont_exception_new(KONT_NO_SUCH_ELEMENT_EXCEPTION, NULL, NULL));
    }
    if (self->state == MANY_READY) {
        self->state = MANY_NOT_READY;
        return kont_iterator_next(self->nested);
    }
    kont_value value = self->value;
    self->value = kont_null();
    self->state = NOT_READY;
    return kont_success(value);
}

static const kont_iterator_class generator_class = {generator_has_next, generator_next};

/* The scope and its frame own each other. Nobody can resume the frame now, so part them.
 * [LIFETIME-8] */
static void generator_destroy(void *object) {
    kont_iterator *self = object;
    kont_sequence_scope *scope = kont_as_object(self->data);
    kont_release(scope->next_step);
    kont_release(scope);
}

/* [SEQUENCE-4] */
kont_exception *kont_sequence_iterator(kont_function *block, kont_iterator **iterator) {
    KONT__CHECK_BLOCK(block);
    KONT__CHECK_GIVEN(iterator);
    kont_sequence_scope *scope = kont__new(KONT__SEQUENCE_SCOPE, sizeof *scope);
    kont_value receiver = kont_object(scope);
    *iterator =
        KONT__OOM(!scope) ? NULL : kont__iterator_new(KONT__GENERATOR, &generator_class, receiver);
    if (KONT__OOM(!*iterator)) {
        kont_release(scope);
        return kont_out_of_memory();
    }
    scope->object.context = kont_empty_context();
    kont_exception *thrown = kont_create_coroutine_unintercepted(
        block, &receiver, (kont_continuation *)scope, &scope->next_step);
    if (KONT__OOM(thrown)) {
        kont_release(*iterator);
        *iterator = NULL;
    }
    return thrown;
}

static kont_result wait_for_next(void *data, kont_continuation *caller) {
    kont_sequence_scope *scope = data;
    scope->next_step = caller;
    return kont_suspended();
}

kont_result kont_sequence_yield(kont_sequence_scope *scope, kont_value value,
                                kont_continuation *caller) {
    KONT__CHECK_TYPE(scope, KONT__SEQUENCE_SCOPE, "the receiver of a generator");
    KONT__CHECK_GIVEN(caller);
    scope->value = kont_value_retain(value);
    scope->state = READY;
    return kont_suspend_unintercepted_or_return(caller, wait_for_next, scope);
}

/* [SEQUENCE-5, SEQUENCE-9] */
kont_result kont_sequence_yield_all(kont_sequence_scope *scope, kont_iterator *iterator,
                                    kont_continuation *caller) {
    KONT__CHECK_TYPE(scope, KONT__SEQUENCE_SCOPE, "the receiver of a generator");
    KONT__CHECK_GIVEN(iterator);
    KONT__CHECK_GIVEN(caller);
    bool has_next;
    kont_exception *thrown = kont_iterator_has_next(iterator, &has_next);
    if (thrown) {
        return kont_failure(thrown);
    }
    if (!has_next) {
        return kont_success(kont_unit());
    }
    scope->nested = kont_retain(iterator);
    scope->state = MANY_READY;
    return kont_suspend_unintercepted_or_return(caller, wait_for_next, scope);
}

kont_result kont_sequence_yield_all_sequence(kont_sequence_scope *scope, kont_function *block,
                                             kont_continuation *caller) {
    KONT__CHECK_GIVEN(scope);
    KONT__CHECK_GIVEN(block);
    KONT__CHECK_GIVEN(caller);
    kont_iterator *iterator;
    kont_exception *thrown = kont_sequence_iterator(block, &iterator);
    if (KONT__OOM(thrown)) {
        return kont_failure(thrown);
    }
    kont_result outcome = kont_sequence_yield_all(scope, iterator, caller);
    kont_release(iterator);
    return outcome;
}

KONT__AT_LOAD static void define_generator(void) {
    kont__destroy_methods[KONT__GENERATOR] = generator_destroy;
    kont__destroy_methods[KONT__SEQUENCE_SCOPE] = sequence_scope_destroy;
    kont__resume_methods[KONT__SEQUENCE_SCOPE] = sequence_scope_resume_with;
}
