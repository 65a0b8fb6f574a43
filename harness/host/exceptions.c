/* Tells what an exception that the log only numbers is, and where it came from. */
#include "host.h"

#include <string.h>

enum {
    MOST_ORIGINS = 64, /* Each exception that crosses is compared with all of them. */
    CLASS_SIZE = 200,
    MESSAGE_SIZE = 800
};

typedef struct origin {
    k_ref exception;
    const char *entry;
} origin;

/* Under the host's lock. */
static origin origins[MOST_ORIGINS];
static size_t count;

static const origin *origin_of(k_ref exception) {
    for (size_t i = count; i-- > 0;)
        if (host_core->same(origins[i].exception, exception))
            return &origins[i];
    return NULL;
}

void host_saw_exception(k_ref exception) {
    host_lock();
    if (count < MOST_ORIGINS && !origin_of(exception))
        origins[count++] = (origin){host_core->retain(exception), host_running_entry()};
    host_unlock();
}

void host_reset_exceptions(void) {
    origin dropped[MOST_ORIGINS];
    host_lock();
    size_t left = count;
    memcpy(dropped, origins, left * sizeof *origins);
    count = 0;
    host_unlock();
    while (left > 0)
        host_core->release(dropped[--left].exception);
}

/* Drops any other outcome. */
static bool succeeded(k_result result) {
    if (k_is_thrown(result) && result.handle)
        host_core->release(result.handle);
    return k_is_value(result);
}

k_ref host_ask_cause(k_ref exception) {
    if (!host_unchecked.exceptions.cause)
        return NULL;
    const char *outer = host_run_entry("exceptions.cause");
    k_result cause = host_unchecked.exceptions.cause(exception);
    host_run_entry(outer);
    return succeeded(cause) ? k__adopt(cause).handle : NULL;
}

static bool ask_text(const char *name, k_result (*entry)(k_ref, char *, size_t), k_ref exception,
                     char *text, size_t size) {
    memset(text, 0, size);
    if (!entry)
        return false;
    const char *outer = host_run_entry(name);
    k_result result = entry(exception, text, size - 1);
    host_run_entry(outer);
    if (!succeeded(result)) {
        *text = '\0';
        return false;
    }
    k__discard(result);
    return true;
}

bool host_ask_message(k_ref exception, char *text, size_t size) {
    return ask_text("exceptions.message", host_unchecked.exceptions.message, exception, text, size);
}

void host_explain_exception(k_ref exception, const char *name, const char *kind) {
    char class_name[CLASS_SIZE], message[MESSAGE_SIZE];
    ask_text("exceptions.class_name", host_unchecked.exceptions.class_name, exception, class_name,
             sizeof class_name);
    host_ask_message(exception, message, sizeof message);
    const origin *known = origin_of(exception);
    const char *entry = known ? known->entry : count < MOST_ORIGINS ? host_running_entry() : NULL;
    host_remark("exception %s %s %s%s%s", name, entry ? entry : "-",
                *class_name ? class_name : kind, *message ? ": " : "", message);
}
