/* Recognises the copies that kotlinx.coroutines may make of an exception, as in its debug mode. */
#include "host.h"

#include <string.h>

enum {
    MOST_COPIES = 100 /* so that a cycle of causes ends */
};

/* The exception's cause, if that has the same class and message. */
static k_ref copied_from(k_ref exception) {
    int64_t kind, causes_kind;
    if (host_inspect(exception, &kind) != KCTS_EXCEPTION || host_is_named(exception))
        return NULL;
    k_ref cause = host_ask_cause(exception);
    host_text message, causes_message;
    bool alike = host_inspect(cause, &causes_kind) == KCTS_EXCEPTION && kind == causes_kind &&
                 host_ask_message(exception, message.text, sizeof message.text) &&
                 host_ask_message(cause, causes_message.text, sizeof causes_message.text) &&
                 strcmp(message.text, causes_message.text) == 0;
    return alike ? cause : NULL;
}

k_ref k_original(k_ref exception) {
    k_ref original = exception;
    for (int i = 0; i < MOST_COPIES; i++) {
        k_ref cause = copied_from(original);
        if (!cause)
            break;
        original = cause;
    }
    /* The runtime's own wrappers, which are of no particular kind, may nest with one message. */
    int64_t kind;
    bool is_wrapper = original != exception && host_inspect(original, &kind) == KCTS_EXCEPTION &&
                      kind == KCTS_THROWABLE && !host_is_named(original);
    return is_wrapper ? exception : original;
}
