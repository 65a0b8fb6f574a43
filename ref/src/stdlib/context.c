/* CoroutineContext. A context is empty, one element, or a shorter context and one element more. */
#include "context.h"
#include "../objects/cycles.h"

kont_context kont__empty_context = {.object.type = KONT__EMPTY_CONTEXT};

kont_context *kont_empty_context(void) {
    return &kont__empty_context;
}

void *kont__element_new(kont__type type, size_t size, kont_value key, kont_value data) {
    kont__element *self = kont__new(type, size);
    if (KONT__OOM(!self)) {
        return NULL;
    }
    self->key = kont_value_retain(key);
    self->data = kont_value_retain(data);
    return self;
}

bool kont__is_runtime_key(kont_value key) {
    return kont_same(key, kont_interceptor_key()) || kont_same(key, kont_job_key()) ||
           kont_same(key, kont_exception_handler_key()) ||
           kont_same(key, kont_coroutine_name_key());
}

kont_context *kont_element_new(kont_value key, kont_value data) {
    KONT__CHECK(!kont__is_runtime_key(key), "`key` is one of the runtime's own keys");
    return kont__element_new(KONT__ELEMENT, sizeof(kont__element), key, data);
}

void kont__element_destroy(void *object) {
    kont__element *self = object;
    kont_value_release(self->key);
    kont_value_release(self->data);
}

/* A job has no room for its key. */
static kont_value key_of(const kont_context *element) {
    bool is_job = kont__type_of(element) == KONT__JOB;
    return is_job ? kont_job_key() : ((const kont__element *)element)->key;
}

kont_value kont_element_key(const kont_context *element) {
    KONT__CHECK_AMONG(element, KONT__ELEMENT, KONT__JOB, "an element");
    return key_of(element);
}

kont_value kont_element_data(const kont_context *element) {
    KONT__CHECK_AMONG(element, KONT__ELEMENT, KONT__EVENT_LOOP, "an element with data");
    return ((const kont__element *)element)->data;
}

/* The context without its last element. */
static kont_context *rest_of(kont_context *context) {
    return kont__type_of(context) == KONT__COMBINED_CONTEXT ? context->object.context
                                                            : &kont__empty_context;
}

/* Puts `element` after the elements of `rest`, which it takes. NULL, for no memory, passes on. */
static kont_context *append(kont_context *rest, kont_context *element) {
    if (rest == &kont__empty_context) {
        return kont_retain(element);
    }
    kont__combined_context *self =
        KONT__OOM(!rest) ? NULL : kont__new(KONT__COMBINED_CONTEXT, sizeof *self);
    if (KONT__OOM(!self)) {
        kont_release(rest);
        return NULL;
    }
    self->object.context = rest;
    self->last = kont_retain(element);
    return (kont_context *)self;
}

static void combined_context_destroy(void *object) {
    kont__combined_context *self = object;
    kont_release(self->last);
}

static bool ends_with(kont_context *context, kont_value key) {
    return context != &kont__empty_context && kont_same(key_of(kont__last_element(context)), key);
}

static kont_context *find_element(kont_context *context, kont_value key) {
    for (; context != &kont__empty_context; context = rest_of(context)) {
        if (ends_with(context, key)) {
            return kont__last_element(context);
        }
    }
    return NULL;
}

/* The key of the element that a subkey accepts, and otherwise `key` itself. [CONTEXT-11] */
static kont_value resolve_key(kont_context *context, kont_value key) {
    const kont__subkey *subkey = kont__as_subkey(key);
    kont_context *element = subkey ? find_element(context, subkey->topmost) : NULL;
    return element && subkey->accepts(subkey->data, element) ? subkey->topmost : key;
}

/* [CONTEXT-1] */
kont_context *kont_context_get(kont_context *context, kont_value key) {
    KONT__CHECK_CONTEXT(context);
    key = resolve_key(context, key);
    return find_element(context, key);
}

/* One step, since plus keeps the interceptor last. [CONTEXT-7] */
kont_context *kont__context_interceptor(kont_context *context) {
    return ends_with(context, kont_interceptor_key()) ? kont__last_element(context) : NULL;
}

/* What follows recurses once for each element, of which a context has a handful. */

static kont_context *remove_present(kont_context *context, kont_value key) {
    if (ends_with(context, key)) {
        return kont_retain(rest_of(context));
    }
    return append(remove_present(rest_of(context), key), kont__last_element(context));
}

static kont_context *minus_key(kont_context *context, kont_value key) {
    return find_element(context, key) ? remove_present(context, key) : kont_retain(context);
}

/* [CONTEXT-3, CONTEXT-9] */
kont_context *kont_context_minus_key(kont_context *context, kont_value key) {
    KONT__CHECK_CONTEXT(context);
    key = resolve_key(context, key);
    return minus_key(context, key);
}

/* The new element goes last, or just before the interceptor. [CONTEXT-6, CONTEXT-7] */
static kont_context *plus_element(kont_context *context, kont_context *element) {
    kont_value key = key_of(element);
    kont_context *interceptor = kont__context_interceptor(context);
    if (interceptor && !kont_same(key, kont_interceptor_key())) {
        return append(plus_element(rest_of(context), element), interceptor);
    }
    return append(minus_key(context, key), element);
}

/* [CONTEXT-2, CONTEXT-9] */
kont_context *kont__context_plus(kont_context *left, kont_context *right) {
    if (right == &kont__empty_context) {
        return kont_retain(left);
    }
    if (left == &kont__empty_context) {
        return kont_retain(right);
    }
    if (kont__type_of(right) != KONT__COMBINED_CONTEXT) {
        return plus_element(left, right);
    }
    kont_context *most = kont__context_plus(left, rest_of(right));
    if (KONT__OOM(!most)) {
        return NULL;
    }
    kont_context *all = plus_element(most, kont__last_element(right));
    kont_release(most);
    return all;
}

kont_context *kont_context_plus(kont_context *left, kont_context *right) {
    KONT__CHECK_CONTEXT(left);
    KONT__CHECK_CONTEXT(right);
    return kont__context_plus(left, right);
}

/* [CONTEXT-4, CONTEXT-6, CONTEXT-13] */
kont_result kont_context_fold(kont_context *context, kont_value initial, kont_fold_fn *operation,
                              void *data) {
    KONT__CHECK_CONTEXT(context);
    KONT__CHECK_GIVEN(operation);
    if (context == &kont__empty_context) {
        return kont_success(initial);
    }
    kont_result so_far = kont_context_fold(rest_of(context), initial, operation, data);
    if (kont_is_failure(so_far)) {
        return so_far;
    }
    return operation(data, kont_result_value(so_far), kont__last_element(context));
}

static bool contains_all(kont_context *context, kont_context *elements) {
    for (; elements != &kont__empty_context; elements = rest_of(elements)) {
        kont_context *element = kont__last_element(elements);
        if (find_element(context, key_of(element)) != element) {
            return false;
        }
    }
    return true;
}

/* [CONTEXT-8] */
bool kont_context_equals(kont_context *a, kont_context *b) {
    KONT__CHECK_CONTEXT(a);
    KONT__CHECK_CONTEXT(b);
    return contains_all(a, b) && contains_all(b, a);
}

static kont_value context_reference_at(void *object, size_t index) {
    return index > 1 ? kont__no_value()
                     : kont_object(index ? kont__last_element(object) : rest_of(object));
}

KONT__AT_LOAD static void define_contexts(void) {
    static const kont__cycle_class combined = {context_reference_at, NULL};
    kont__cycle_classes[KONT__COMBINED_CONTEXT] = &combined;
    kont__destroy_methods[KONT__COMBINED_CONTEXT] = combined_context_destroy;
    kont__destroy_methods[KONT__ELEMENT] = kont__element_destroy;
}
