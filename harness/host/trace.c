/*
 * Prints the calls across the ABI, if KCTS_TRACE is 1. It keeps no object alive, as that could hide
 * a fault. So it knows a frame by its machine, and any other object for as long as the host holds a
 * handle to it.
 */
#include "calls.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_LINES = 2000, /* of a case */
    MOST_LABELS = 4 * MOST_LINES,
    MOST_INDENT = 40,
    LINE_SIZE = 1500
};

typedef struct label {
    const void *key; /* a handle that the host holds, or a machine */
    const char *noun;
    int number;
    bool is_machine;
} label;

typedef struct line {
    char text[LINE_SIZE];
} line;

_Atomic bool host_tracing;
static _Atomic int traces; /* begun so far */

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* guards the rest; after the host's */
static label labels[MOST_LABELS];
static size_t count;
static int lines, numbered;

void host_begin_trace(void) {
    const char *setting = getenv("KCTS_TRACE");
    pthread_mutex_lock(&lock);
    count = 0;
    lines = numbered = 0;
    pthread_mutex_unlock(&lock);
    traces++;
    host_tracing = setting && strcmp(setting, "1") == 0;
}

/* Of this thread's calls. A trace that reaches its limit misses their returns. */
static int *depth(void) {
    static _Thread_local int calls, trace;
    if (trace != traces)
        calls = 0;
    trace = traces;
    return &calls;
}

/* The next three run under the lock. */

static label *find(const void *key, bool is_machine) {
    for (size_t i = count; i-- > 0;)
        if (labels[i].key == key && labels[i].is_machine == is_machine)
            return &labels[i];
    return NULL;
}

static label *find_same(k_ref object) {
    for (size_t i = count; i-- > 0;)
        if (!labels[i].is_machine && host_core->same((k_ref)labels[i].key, object))
            return &labels[i];
    return NULL;
}

static void add(label added) {
    if (count < MOST_LABELS)
        labels[count++] = added;
}

static label forget(const void *key, bool is_machine) {
    pthread_mutex_lock(&lock);
    label *found = find(key, is_machine);
    label gone = found ? *found : (label){0};
    if (found)
        *found = labels[--count];
    pthread_mutex_unlock(&lock);
    return gone;
}

void host_trace_release(k_ref object) {
    forget(object, false);
}

void host_trace_retain(k_ref object, k_ref retained) {
    pthread_mutex_lock(&lock);
    const label *known = find(object, false);
    if (known)
        add((label){retained, known->noun, known->number, false});
    pthread_mutex_unlock(&lock);
}

/* `arrives` says that the host comes to hold this handle. */
static label label_of(label wanted, bool arrives) {
    pthread_mutex_lock(&lock);
    const label *known = find(wanted.key, wanted.is_machine);
    if (!known && !wanted.is_machine)
        known = find_same((k_ref)wanted.key);
    wanted.noun = known ? known->noun : wanted.noun;
    wanted.number = known ? known->number : ++numbered;
    if (wanted.is_machine ? !known : arrives)
        add(wanted);
    pthread_mutex_unlock(&lock);
    return wanted;
}

__attribute__((format(printf, 2, 3))) static void append(line *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = strlen(out->text);
    vsnprintf(out->text + length, sizeof out->text - length, format, arguments);
    va_end(arguments);
}

static void append_handle(line *out, host_kind kind, k_ref handle, bool arrives) {
#define NOUN(kind, rule, due, noun) [kind] = (noun),
    static const char *const nouns[] = {HOST_HANDLE_KINDS(NOUN)};
    int64_t word;
    kcts_type type = host_inspect(handle, &word);
    if (!handle || type == KCTS_UNIT || type == KCTS_BOX) {
        append(out, "%s", host_describe(handle).text);
        return;
    }
    label shown = {handle, type == KCTS_EXCEPTION ? host_kind_names[word] : nouns[kind], 0, false};
    if (type == KCTS_FRAME)
        shown = (label){(const void *)word, "frame", 0, true};
    shown = label_of(shown, arrives);
    host_text name = host_known_name(handle);
    append(out, "%s@%d", *name.text ? name.text : shown.noun, shown.number);
}

static void append_argument(line *out, host_kind kind, const void *at, bool arrives) {
    static const char *const starts[] = {"DEFAULT", "LAZY", "ATOMIC", "UNDISPATCHED"};
    static const char *const policies[] = {"SUSPEND", "DROP_OLDEST", "DROP_LATEST"};
    const k_result *result = at;
    if (host_is_handle(kind)) {
        append_handle(out, kind, *(const k_ref *)at, arrives);
    } else if (kind == RESULT && (k_is_value(*result) || k_is_thrown(*result))) {
        append(out, k_is_value(*result) ? "value " : "thrown ");
        append_handle(out, VALUE, result->handle, arrives);
    } else if (kind == RESULT) {
        append(out, k_is_suspended(*result) ? "suspended" : "invalid");
    } else if (kind == NUMBER) {
        append(out, "%" PRId64, *(const int64_t *)at);
    } else if (kind == INDEX) {
        append(out, "%zu", *(const size_t *)at);
    } else if (kind == TEXT && *(const char *const *)at) {
        append(out, "\"%s\"", *(const char *const *)at);
    } else if (kind == EXCEPTION_KIND) {
        append(out, "%s", host_kind_names[*(const kcts_exception_kind *)at]);
    } else if (kind == START) {
        append(out, "%s", starts[*(const kcts_start *)at]);
    } else if (kind == OVERFLOW) {
        append(out, "%s", policies[*(const kcts_overflow *)at]);
    } else if (kind == FLAG) {
        append(out, *(const bool *)at ? "true" : "false");
    } else {
        const void *pointer;
        memcpy(&pointer, at, sizeof pointer);
        append(out, pointer ? "{...}" : "null");
    }
}

static void print(const line *out) {
    pthread_mutex_lock(&lock);
    int indent = 2 * (*depth() < MOST_INDENT ? *depth() : MOST_INDENT);
    if (++lines <= MOST_LINES)
        host_remark("trace %-7s %*s%s", host_thread_name(), indent, "", out->text);
    if (lines == MOST_LINES) {
        host_remark("trace The trace ends here, at its limit of %d lines.", MOST_LINES);
        host_tracing = false;
    }
    pthread_mutex_unlock(&lock);
}

void host_trace_line(const char *arrow, const char *text, size_t size) {
    line out;
    snprintf(out.text, sizeof out.text, "%s %.*s", arrow, (int)size, text);
    print(&out);
}

static bool is_noise(const host_call *call) {
    return call->signature->result == THE_UNIT || call->signature->result == BOX;
}

void host_trace_call(const host_call *call, bool is_callback) {
    if (is_noise(call))
        return;
    const host_signature *signature = call->signature;
    line out = {""};
    append(&out, "%s %s(", is_callback ? "<-" : "->", signature->name);
    for (size_t i = 0; signature->parameters[i]; i++) {
        append(&out, "%s", i ? ", " : "");
        append_argument(&out, signature->parameters[i], call->arguments[i], is_callback);
    }
    append(&out, ")");
    print(&out);
    ++*depth();
}

void host_trace_return(const host_call *call, bool is_callback, k_result result) {
    if (is_noise(call))
        return;
    host_kind kind = call->signature->result;
    line out = {"   "};
    if (k_is_value(result) && kind == IGNORED) {
        append(&out, "returned");
    } else if (k_is_value(result) || k_is_thrown(result)) {
        append(&out, k_is_value(result) ? "returned " : "threw ");
        append_handle(&out, kind, result.handle, !is_callback);
    } else {
        append(&out, k_is_suspended(result) ? "suspended" : "returned an invalid outcome");
    }
    --*depth();
    print(&out);
    const host_kind *kinds = call->signature->parameters;
    for (size_t i = 0; is_callback && kinds[i]; i++) {
        if (host_is_handle(kinds[i]))
            host_trace_release(*(k_ref *)call->arguments[i]);
        else if (kinds[i] == RESULT)
            host_trace_release(((k_result *)call->arguments[i])->handle);
    }
}

void host_trace_destroy(const kcts_machine *machine) {
    label gone = forget(machine, true);
    line out = {""};
    append(&out, "<- machine.destroy(frame@%d)", gone.number);
    if (gone.key)
        print(&out);
}
