/* What case/common.h declares. It uses nothing that a case could not. */
#include <case.h>

k_result k_ignore(k_ref argument) {
    (void)argument;
    return k_return_unit();
}

k_result k_always(k_ref argument) {
    (void)argument;
    return k_return(k_bool(true));
}

k_result k_never(k_ref argument) {
    (void)argument;
    return k_return(k_bool(false));
}

k_result k_throws(void *name, const k_ref *arguments) {
    (void)arguments;
    return k_throw(k_error(name));
}

const kcts_lambda *k_thrower(const char *name) {
    return k_lambda_with(k_throws, (void *)name);
}

k_ref k_refusing_dispatcher(void) {
    return k_dispatcher(k_always, k_throws, "refused");
}

typedef struct hesitation {
    int refusals;
    k_ref queue;
} hesitation;

static k_result hesitate(void *data, const k_ref *arguments) {
    hesitation *self = data;
    return self->refusals-- > 0 ? k_throws("refused", arguments)
                                : k_dispatch(self->queue, arguments[0], arguments[1]);
}

k_ref k_hesitant_dispatcher(int refusals) {
    hesitation *self = k_allocate(sizeof *self);
    *self = (hesitation){refusals, k_queue_dispatcher("queue")};
    return k_dispatcher(k_always, hesitate, self);
}

k_ref k_cancellation(const char *name) {
    return k_exception(KCTS_CANCELLATION, name, NULL);
}

k_result k_parks(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_suspend_unintercepted_or_return(k_park, f->self));
    return in;
}

static k_result agrees(void *data, const k_ref *arguments) {
    (void)data;
    (void)arguments;
    return k_return(k_bool(true));
}

k_ref k_liar(void) {
    return k_named("liar", K_GET(equality, object_new(k_lambda_with(agrees, NULL))));
}

k_ref k_touchy(void) {
    return k_named("touchy", K_GET(equality, object_new(k_thrower("compared"))));
}
