/* Values on the wire, and the entries that only read what has come with one. */
#include "bridge.h"

#include <string.h>

static const char *const exception_words[] = {
    [KCTS_THROWABLE] = "other",
    [KCTS_ILLEGAL_ARGUMENT] = "illegal-argument",
    [KCTS_ILLEGAL_STATE] = "illegal-state",
    [KCTS_NO_SUCH_ELEMENT] = "no-such-element",
    [KCTS_CANCELLATION] = "cancellation",
    [KCTS_TIMEOUT_CANCELLATION] = "timeout",
    [KCTS_CLOSED_SEND] = "closed-send",
    [KCTS_CLOSED_RECEIVE] = "closed-receive",
};

const char *bridge_exception_word(kcts_exception_kind kind) {
    return exception_words[kind];
}

static json_t *pair_of(const char *key, json_t *value) {
    json_t *pair = json_object();
    json_object_set_new_nocheck(pair, key, value);
    return host_must(pair);
}

json_t *bridge_encode(k_ref value) {
    if (!value)
        return json_null();
    switch (value->sort) {
    case SORT_UNIT:
        return json_string("unit");
    case SORT_BOX:
        return value->word == 0 || value->word == 1 ? json_boolean(value->word)
                                                    : json_integer(value->word);
    case SORT_REMOTE:
        return pair_of("ref", json_integer(value->word));
    case SORT_LATCH:
        return bridge_encode(bridge_job_of(value));
    case SORT_CALLABLE:
        return pair_of("function", json_integer(value->word));
    default:
        bridge_cannot("an object that only the bridge has");
    }
}

static kcts_exception_kind kind_of(json_t *word) {
    const char *text = json_string_value(word);
    for (int kind = 0; text && kind <= KCTS_CLOSED_RECEIVE; kind++)
        if (strcmp(text, exception_words[kind]) == 0)
            return (kcts_exception_kind)kind;
    bridge_blame("gave an unknown kind of \"exception\"");
}

static k_ref decode_remote(json_t *value, json_t *number) {
    if (!json_is_integer(number))
        bridge_blame("gave a \"ref\" that is no integer");
    k_ref remote = bridge_remote(json_integer_value(number));
    json_t *kind = json_object_get(value, "exception");
    if (kind && !remote->remote.is_exception) {
        remote->remote.kind = kind_of(kind);
        remote->json = json_incref(value);
        remote->remote.is_exception = true;
    }
    return remote;
}

static bool is_channel_result(json_t *value) {
    return json_object_size(value) == 1 &&
           (json_object_get(value, "success") || json_object_get(value, "failed") ||
            json_object_get(value, "closed"));
}

k_ref bridge_decode(json_t *value) {
    if (json_is_null(value))
        return NULL;
    if (json_is_boolean(value) || json_is_integer(value))
        return bridge_box(json_is_true(value) + json_integer_value(value));
    if (json_is_string(value) && strcmp(json_string_value(value), "unit") == 0)
        return bridge_unit();
    if (json_object_get(value, "ref"))
        return decode_remote(value, json_object_get(value, "ref"));
    if (!json_is_array(value) && !is_channel_result(value))
        bridge_blame("gave something that is no value");
    k_ref data = bridge_new(SORT_DATA);
    data->json = json_incref(value);
    return data;
}

json_t *bridge_encode_result(k_result result) {
    if (k_is_suspended(result))
        return pair_of("suspended", json_true());
    return pair_of(k_is_value(result) ? "value" : "thrown", bridge_encode(result.handle));
}

/* An entry's kind of result tells where that belongs in a context. */
static k_ref with_part(k_ref value, host_kind kind) {
    if (value && value->sort == SORT_REMOTE && (kind == DISPATCHER || kind == ELEMENT)) {
        value->part = kind == DISPATCHER ? PART_DISPATCHER : PART_HANDLER;
        value->has_dispatcher = kind == DISPATCHER;
    }
    return value;
}

k_result bridge_decode_result(json_t *message, host_kind kind) {
    json_t *value = json_object_get(message, "value"), *thrown = json_object_get(message, "thrown");
    if (!value && !thrown && kind == OUTCOME && json_is_true(json_object_get(message, "suspended")))
        return k_suspended();
    bool is_bare = json_object_size(message) == (json_object_get(message, "resume") != NULL);
    if (!thrown && (value || is_bare) && (kind == IGNORED || kind == FINISH))
        return k_return(bridge_unit());
    if (!value == !thrown)
        bridge_blame("must give either \"value\", which for Unit is \"unit\", or \"thrown\"");
    k_result result = {value ? KCTS_VALUE : KCTS_THROWN,
                       with_part(bridge_decode(value ? value : thrown), value ? kind : VALUE)};
    host_flaw flaw = host_check_result(kind, result);
    if (flaw.found)
        bridge_blame("%s %s where %s is due", value ? "gave" : "threw", flaw.found, flaw.due);
    return result;
}

static k_result copy_text(k_ref exception, const char *key, char *text, size_t size) {
    const char *given = json_string_value(json_object_get(exception->json, key));
    snprintf(text, size, "%s", given ? given : "");
    return k_return(NULL);
}

static k_result message(k_ref exception, char *text, size_t size) {
    return copy_text(exception, "message", text, size);
}

static k_result class_name(k_ref exception, char *text, size_t size) {
    return copy_text(exception, "class", text, size);
}

static json_t *field_of(k_ref result, const char *key) {
    if (!result || result->sort != SORT_DATA || !is_channel_result(result->json))
        bridge_blame("gave something else where a ChannelResult is due");
    return json_object_get(result->json, key);
}

static k_result result_is_success(k_ref result) {
    return bridge_give(k_return(bridge_box(field_of(result, "success") != NULL)));
}

static k_result result_is_closed(k_ref result) {
    return bridge_give(k_return(bridge_box(field_of(result, "closed") != NULL)));
}

static k_result give_field(json_t *field) {
    return bridge_give(k_return(field ? bridge_decode(field) : NULL));
}

static k_result result_value(k_ref result) {
    return give_field(field_of(result, "success"));
}

static k_result result_exception(k_ref result) {
    return give_field(field_of(result, "closed"));
}

static k_result for_each(k_ref list, const kcts_lambda *action) {
    if (list->sort != SORT_DATA || !json_is_array(list->json))
        bridge_blame("gave something else where a list is due");
    k_result last = k_return(NULL);
    for (size_t i = 0; k_is_value(last) && i < json_array_size(list->json); i++) {
        k_ref item = bridge_decode(json_array_get(list->json, i));
        last = bridge_take(action->call(action, &item));
    }
    return bridge_give(last);
}

void bridge_fill_data(host_entries *tables) {
    tables->exceptions.message = message;
    tables->exceptions.class_name = class_name;
    tables->channels.result_is_success = result_is_success;
    tables->channels.result_is_closed = result_is_closed;
    tables->channels.result_value = result_value;
    tables->channels.result_exception = result_exception;
    tables->lists.for_each = for_each;
}
