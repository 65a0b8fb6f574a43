/* What each kind of handle must be, as far as `inspect` can tell. */
#include "calls.h"

enum rule {
    NOT_NULL, /* What no case logs may be any value. A frame crosses too often to be inspected. */
    IS_UNIT,
    IS_BOX,
    IS_BOOLEAN,
    IS_EXCEPTION,
    IS_CANCELLATION,
    IS_OBJECT,
    OR_NULL = 8,
    ANYTHING = NOT_NULL | OR_NULL
};

#define RULE(kind, rule, due, label) [kind] = {rule, due},
static const struct {
    int rule;
    const char *due;
} kinds[] = {HOST_HANDLE_KINDS(RULE)};

static const char *const types[] = {[KCTS_OTHER] = "an object",
                                    [KCTS_UNIT] = "Unit",
                                    [KCTS_BOX] = "a box",
                                    [KCTS_EXCEPTION] = "an exception",
                                    [KCTS_FRAME] = "a frame"};

static bool obeys(int rule, kcts_type type, int64_t word) {
    switch (rule) {
    case IS_UNIT:
        return type == KCTS_UNIT;
    case IS_BOX:
        return type == KCTS_BOX;
    case IS_BOOLEAN:
        return type == KCTS_BOX && (word == 0 || word == 1);
    case IS_EXCEPTION:
        return type == KCTS_EXCEPTION;
    case IS_CANCELLATION:
        return type == KCTS_EXCEPTION &&
               (word == KCTS_CANCELLATION || word == KCTS_TIMEOUT_CANCELLATION);
    default:
        return type == KCTS_OTHER || type == KCTS_FRAME;
    }
}

host_flaw host_check_handle(host_kind kind, k_ref handle) {
    int rule = kinds[kind].rule & ~OR_NULL;
    host_flaw flaw = {NULL, kinds[kind].due};
    if (!handle && !(kinds[kind].rule & OR_NULL))
        flaw.found = "null";
    if (handle && rule != NOT_NULL) {
        int64_t word = 0;
        kcts_type type = host_core->inspect(handle, &word);
        if (!obeys(rule, type, word))
            flaw.found = types[type];
    }
    return flaw;
}

host_flaw host_check_result(host_kind kind, k_result result) {
    switch (result.outcome) {
    case KCTS_VALUE:
        return host_check_handle(kind, result.handle);
    case KCTS_THROWN:
        return host_check_handle(EXCEPTION, result.handle);
    case KCTS_SUSPENDED:
        return (host_flaw){host_may_suspend(kind) ? NULL : "COROUTINE_SUSPENDED", kinds[kind].due};
    default:
        return (host_flaw){"an invalid outcome", "a kcts_outcome"};
    }
}
