/* The values that cases pass through a runtime, and how they read in the log. */
#include "host.h"

#include <inttypes.h>
#include <stdatomic.h>

/* A box's word is a tag in its low bits and a payload above. The ABI fixes the booleans. */
enum tag {
    TAG_FALSE,
    TAG_TRUE,
    TAG_INT,
    TAG_STRING,
    TAG_COUNT
};

const char *const host_kind_names[] = {
    [KCTS_THROWABLE] = "Throwable",
    [KCTS_ILLEGAL_ARGUMENT] = "IllegalArgumentException",
    [KCTS_ILLEGAL_STATE] = "IllegalStateException",
    [KCTS_NO_SUCH_ELEMENT] = "NoSuchElementException",
    [KCTS_CANCELLATION] = "CancellationException",
    [KCTS_TIMEOUT_CANCELLATION] = "TimeoutCancellationException",
    [KCTS_CLOSED_SEND] = "ClosedSendChannelException",
    [KCTS_CLOSED_RECEIVE] = "ClosedReceiveChannelException",
};

k_result k_return(k_ref value) {
    return (k_result){KCTS_VALUE, value};
}

k_result k_return_unit(void) {
    return k_return(k_unit());
}

k_result k_throw(k_ref exception) {
    return (k_result){KCTS_THROWN, exception};
}

k_result k_suspended(void) {
    return (k_result){KCTS_SUSPENDED, NULL};
}

k_ref k_unit(void) {
    return K_GET(core, unit());
}

static k_ref box(enum tag tag, int64_t payload) {
    return K_GET(core, box(payload * TAG_COUNT + tag));
}

k_ref k_bool(bool flag) {
    return box(flag ? TAG_TRUE : TAG_FALSE, 0);
}

k_ref k_int(int number) {
    return box(TAG_INT, (uint32_t)number);
}

/* The texts that have been boxed. A runtime's own box may hold any word, and is no address. */
typedef struct boxed_text {
    const char *text;
    const struct boxed_text *older;
} boxed_text;
static const boxed_text *_Atomic newest_text;

static bool was_boxed(const char *text) {
    const boxed_text *each = newest_text;
    while (each && each->text != text)
        each = each->older;
    return each != NULL;
}

k_ref k_string(const char *static_text) {
    if (!was_boxed(static_text)) {
        boxed_text *added = k_allocate(sizeof *added);
        *added = (boxed_text){static_text, newest_text};
        while (!atomic_compare_exchange_weak(&newest_text, &added->older, added)) {
        }
    }
    return box(TAG_STRING, (intptr_t)static_text);
}

kcts_type host_inspect(k_ref value, int64_t *word) {
    *word = 0;
    return value ? host_core->inspect(value, word) : KCTS_OTHER;
}

static int int_of(int64_t word) {
    return (int)(uint32_t)(word / TAG_COUNT);
}

int host_int_in(int64_t word) {
    return word % TAG_COUNT == TAG_INT ? int_of(word) : -1;
}

bool k_as_bool(k_ref value) {
    int64_t word;
    if (host_inspect(value, &word) != KCTS_BOX || (word != TAG_FALSE && word != TAG_TRUE))
        host_abandon("not-a-boolean", host_describe(value).text);
    return word == TAG_TRUE;
}

int k_as_int(k_ref value) {
    int64_t word;
    if (host_inspect(value, &word) != KCTS_BOX || word % TAG_COUNT != TAG_INT)
        host_abandon("not-an-integer", host_describe(value).text);
    return int_of(word);
}

const char *host_as_string(k_ref value) {
    int64_t word;
    if (host_inspect(value, &word) != KCTS_BOX || word % TAG_COUNT != TAG_STRING ||
        !was_boxed((const char *)(word / TAG_COUNT)))
        host_abandon("not-a-string", host_describe(value).text);
    return (const char *)(word / TAG_COUNT);
}

bool k_same(k_ref a, k_ref b) {
    if (!a || !b)
        return a == b;
    int64_t a_word, b_word;
    kcts_type type = host_inspect(a, &a_word);
    if (type != host_inspect(b, &b_word))
        return false;
    return type == KCTS_UNIT || (type == KCTS_BOX ? a_word == b_word : host_core->same(a, b));
}

k_ref k_exception(kcts_exception_kind kind, const char *name, k_ref cause) {
    return k_named(name, K_GET(core, exception_new(kind, name, cause)));
}

k_ref k_error(const char *name) {
    return k_exception(KCTS_THROWABLE, name, NULL);
}

bool k_is_cancellation(k_ref exception) {
    int64_t kind;
    return host_inspect(exception, &kind) == KCTS_EXCEPTION &&
           (kind == KCTS_CANCELLATION || kind == KCTS_TIMEOUT_CANCELLATION);
}

bool k_is_closed_send(k_ref exception) {
    int64_t kind;
    return host_inspect(exception, &kind) == KCTS_EXCEPTION && kind == KCTS_CLOSED_SEND;
}

static host_text describe_box(int64_t word) {
    host_text detail;
    if (word == TAG_FALSE || word == TAG_TRUE)
        snprintf(detail.text, sizeof detail.text, "%s", word == TAG_TRUE ? "true" : "false");
    else if (word % TAG_COUNT == TAG_INT)
        snprintf(detail.text, sizeof detail.text, "%d", int_of(word));
    else if (word % TAG_COUNT == TAG_STRING && was_boxed((const char *)(word / TAG_COUNT)))
        snprintf(detail.text, sizeof detail.text, "\"%s\"", (const char *)(word / TAG_COUNT));
    else
        snprintf(detail.text, sizeof detail.text, "corrupt-box-%" PRId64, word);
    return detail;
}

static host_text describe_exception(k_ref exception, const char *kind) {
    k_ref original = k_original(exception);
    host_text detail;
    snprintf(detail.text, sizeof detail.text, "%s%.200s", original == exception ? "" : "copy-of-",
             host_name_of(original, kind, true).text);
    return detail;
}

host_text host_describe(k_ref value) {
    int64_t word;
    switch (host_inspect(value, &word)) {
    case KCTS_UNIT:
        return (host_text){"unit"};
    case KCTS_BOX:
        return describe_box(word);
    case KCTS_EXCEPTION:
        return describe_exception(value, host_kind_names[word]);
    default:
        return value ? host_name_of(value, "object", false) : (host_text){"null"};
    }
}

host_text host_describe_result(k_result result) {
    if (k_is_suspended(result))
        return (host_text){"suspended"};
    host_text detail;
    snprintf(detail.text, sizeof detail.text, "%s %.200s", k_is_value(result) ? "value" : "thrown",
             host_describe(result.handle).text);
    return detail;
}
