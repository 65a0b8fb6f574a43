/* Turns a call of any entry into a message, by the kinds of its row in entries.h. */
#include "bridge.h"

static const char *const starts[] = {"default", "lazy", "atomic", "undispatched"};
static const char *const overflows[] = {"suspend", "drop-oldest", "drop-latest"};

static json_t *list_of(const k_ref *handles, size_t count) {
    json_t *list = bridge_new(SORT_DATA)->json = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, bridge_encode(handles[i]));
    return json_incref(list);
}

/* `at` is the address of the argument, and of those after it. */
static json_t *encode(host_kind kind, void *const *at) {
    switch (kind) {
    case CONTEXT_OR_NULL:
        return bridge_encode_context(*(k_ref *)*at);
    case VALUE:
        if (*(k_ref *)*at && (*(k_ref *)*at)->sort == SORT_CALLABLE)
            bridge_cannot("a function as a value");
        if (*(k_ref *)*at &&
            (*(k_ref *)*at)->sort == SORT_LATCH) /* It would come back as another. */
            bridge_cannot("a Job() as a value");
        return bridge_encode(*(k_ref *)*at);
    case RESULT:
        return bridge_encode_result(*(k_result *)*at);
    case NUMBER:
        return json_integer(*(int64_t *)*at);
    case INDEX:
        return json_integer((json_int_t) * (size_t *)*at);
    case FLAG:
        return json_boolean(*(bool *)*at);
    case TEXT:
        return json_string(*(const char **)*at);
    case EXCEPTION_KIND:
        return json_string(bridge_exception_word(*(kcts_exception_kind *)*at));
    case START:
        return json_string(starts[*(kcts_start *)*at]);
    case OVERFLOW:
        return json_string(overflows[*(kcts_overflow *)*at]);
    case HANDLES:
        return list_of(*(const k_ref **)at[0], *(size_t *)at[1]);
    case RESUMER:
        return bridge_resumer(*(const kcts_resumer **)*at);
    default:
        return host_is_lambda(kind) ? bridge_lambda(*(const kcts_lambda **)*at)
                                    : bridge_encode(*(k_ref *)*at);
    }
}

/* A select's clauses go as one list, which is made before it is awaited. */
static k_result gather_clauses(const kcts_lambda *clauses, json_t *arguments) {
    k_ref builder = bridge_new(SORT_DATA);
    builder->json = json_array();
    json_array_append(arguments, builder->json);
    return bridge_take(clauses->call(clauses, &builder));
}

k_result bridge_forward(int entry, void *const *at) {
    const host_signature *signature = &host_signatures[entry];
    /* It is an object so that it is freed if the case ends half way. */
    json_t *arguments = bridge_new(SORT_DATA)->json = json_array();
    k_ref caller = NULL, builder = NULL;
    for (const host_kind *kind = signature->parameters; *kind; kind++, at++) {
        if (*kind == FRAME) {
            caller = *(k_ref *)*at;
        } else if (*kind == BUILDER) {
            builder = *(k_ref *)*at;
        } else if (*kind == DISPATCH) {
            bridge_add_dispatcher(arguments, *(const kcts_dispatcher **)*at);
        } else if (*kind == CLOCK) {
            bridge_add_clock(arguments, *(const kcts_clock **)*at);
        } else if (*kind == CLAUSES) {
            k_result gathered = gather_clauses(*(const kcts_lambda **)*at, arguments);
            if (k_is_thrown(gathered))
                return bridge_give(gathered);
        } else if (kind == signature->parameters || kind[-1] != HANDLES) {
            json_array_append_new(arguments, encode(*kind, at));
        }
    }
    if (builder) {
        json_array_append_new(builder->json,
                              json_pack("{ss sO}", "clause", signature->name, "args", arguments));
        return k_return(NULL);
    }
    return caller ? bridge_await(entry, json_incref(arguments), caller, NULL)
                  : bridge_give(bridge_ask(entry, json_incref(arguments)));
}
