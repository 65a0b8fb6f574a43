#include "shared.h"

#include <stdio.h>
#include <string.h>

enum value {
    FAILED,
    CLOSED,
    CLOSED_WITH_CAUSE,
    SUCCESS_OF_FAILED,
    UNIT,
    ERROR,
    STOP,
    JOB,
    CARRIER,
    NULL_VALUE
};

static const char *const names[] = {[UNIT] = "unit", [ERROR] = "error",     [STOP] = "stop",
                                    [JOB] = "job",   [CARRIER] = "carrier", [NULL_VALUE] = "null"};
static k_ref values[NULL_VALUE + 1];
static int tried;
static char notes[200];

static k_ref closed_result(k_ref cause) {
    k_ref channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_must(k_try_close(channel, cause));
    return k_try_receive(channel);
}

static void make_values(void) {
    k_ref channel = k_channel(1, KCTS_SUSPEND);
    values[UNIT] = k_unit();
    values[ERROR] = k_error("error");
    values[STOP] = k_exception(KCTS_CANCELLATION, "stop", NULL);
    values[JOB] = k_job(NULL);
    values[FAILED] = k_try_receive(channel);
    values[CLOSED] = closed_result(NULL);
    values[CLOSED_WITH_CAUSE] = closed_result(values[ERROR]);
    k_try_send(channel, values[FAILED]);
    values[SUCCESS_OF_FAILED] = k_try_receive(channel);
}

static void try_up_to(int last, const char *kind, void (*trial)(void)) {
    make_values();
    notes[0] = '\0';
    for (tried = 0; tried <= last; tried++) {
        trial();
        k_run_all();
    }
    k_complete(values[JOB]);
    k_log_name(kind, *notes ? notes + 1 : "nothing");
}

void try_each_value(const char *kind, void (*trial)(void)) {
    try_up_to(NULL_VALUE, kind, trial);
}

void try_each_but_null(const char *kind, void (*trial)(void)) {
    try_up_to(CARRIER, kind, trial);
}

k_ref tried_value(k_ref carrier) {
    values[CARRIER] = carrier;
    return values[tried];
}

static void append(const char *text) {
    size_t length = strlen(notes);
    snprintf(notes + length, sizeof notes - length, "%s", text);
}

static const char *name_of(k_ref value) {
    for (int i = UNIT; i <= NULL_VALUE; i++)
        if (k_same(value, values[i]))
            return names[i];
    return NULL;
}

static void append_description(k_ref value) {
    if (name_of(value)) {
        append(name_of(value));
    } else if (K_ASK(channels, result_is_success(value))) {
        append("success(");
        append_description(K_GET(channels, result_value(value)));
        append(")");
    } else if (!K_ASK(channels, result_is_closed(value))) {
        append("failed");
    } else {
        k_ref cause = K_GET(channels, result_exception(value));
        append(!cause                         ? "closed"
               : k_same(cause, values[ERROR]) ? "closed(error)"
                                              : "closed(other)");
    }
}

void note(k_ref value) {
    append(",");
    append_description(value);
}

void note_held(k_ref result) {
    if (K_ASK(channels, result_is_success(result)))
        note(K_GET(channels, result_value(result)));
    else
        append(",no-success");
}

static k_result notes_it(k_frame *f, k_result in) {
    note(k_argument(f, 0));
    return in;
}

static k_result notes_what_it_holds(k_frame *f, k_result in) {
    note_held(k_argument(f, 0));
    return in;
}

k_ref noting(void) {
    return k_function(notes_it, .arity = 1);
}

k_ref noting_held(void) {
    return k_function(notes_what_it_holds, .arity = 1);
}
