#include "symptom.h"

#include "../judging/evidence.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* A crash there is its caller's. */
static const char *const system_modules[] = {"(libc.so", "(libstdc++.so", "(libc++",
                                             "(libgcc_s.so"};

static const char *entry_in(const json_t *object) {
    return json_string_value(json_object_get(object, "entry"));
}

const json_t *event_at_difference(const json_t *failure, const char *log) {
    const json_t *index = json_object_get(json_object_get(failure, "difference"), "index");
    return index ? json_array_get(json_object_get(failure, log), (size_t)json_integer_value(index))
                 : NULL;
}

/* Without the words that hold a digit: numbers, addresses and identity hashes. */
static char *without_numbers(const char *text) {
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    while (*text) {
        size_t length = 0;
        bool numeric = false;
        for (; isalnum((unsigned char)text[length]); length++)
            numeric |= isdigit((unsigned char)text[length]) != 0;
        length += length == 0;
        fwrite(text, 1, numeric ? 0 : length, out);
        text += length;
    }
    return buffer_close(&buffer);
}

static const char *last_word(const json_t *event) {
    const char *detail = text_at(event, "detail");
    const char *space = strrchr(detail, ' ');
    return space ? space + 1 : detail;
}

static bool expects(const json_t *failure, const char *name) {
    const json_t *expected = json_object_get(failure, "expected");
    for (size_t i = 0; i < json_array_size(expected); i++)
        if (strcmp(last_word(json_array_get(expected, i)), name) == 0)
            return true;
    return false;
}

/* A cancellation is left out: it says that something was cancelled, and nothing of why. */
static bool find_exception(const json_t *failure, struct symptom *symptom) {
    static const char overflow[] = "StackOverflowError";
    const char *name = last_word(event_at_difference(failure, "actual"));
    if (!strchr(name, '#') || strstr(name, "CancellationException") || expects(failure, name))
        return false;
    const json_t *exceptions = json_object_get(failure, "exceptions");
    for (size_t i = 0; i < json_array_size(exceptions) && !symptom->what; i++) {
        const json_t *exception = json_array_get(exceptions, i);
        if (strcmp(text_at(exception, "name"), name) == 0) {
            symptom->what = copy(text_at(exception, "text"));
            symptom->entry = entry_in(exception);
        }
    }
    if (!symptom->what && strncmp(name, "Throwable#", strlen("Throwable#")) == 0)
        symptom->what = copy("Throwable"); /* The implementation did not describe it. */
    if (!symptom->what)
        return false;
    symptom->kind = SYMPTOM_EXCEPTION;
    if (strncmp(symptom->what, overflow, strlen(overflow)) == 0)
        symptom->what[strlen(overflow)] = '\0'; /* Its message says only where the stack ran out. */
    symptom->mark = without_numbers(symptom->what);
    if (!strstr(symptom->what, ": ") && symptom->entry) { /* A class alone says too little. */
        free(symptom->mark);
        symptom->mark = format("%s %s", symptom->what, symptom->entry);
    }
    return true;
}

/* One fault of a tool spoils many classes, so their names and those of their members are left out.
 * Takes the message apart. */
static char *without_names(char *message) {
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    message[strcspn(message, "'")] = '\0'; /* A signature follows. */
    for (const char *word; (word = strsep(&message, " "));)
        if (!strpbrk(word, "$./0123456789"))
            fprintf(out, "%s ", word);
    return buffer_close(&buffer);
}

/* The JVM kit says whose code it is. Of another program, the innermost frame does. */
static bool find_unlinked(const json_t *failure, struct symptom *symptom) {
    const json_t *exceptions = json_object_get(failure, "exceptions");
    for (size_t i = 0; i < json_array_size(exceptions); i++) {
        const json_t *exception = json_array_get(exceptions, i);
        const char *text = text_at(exception, "text");
        const char *frame = text_in(json_object_get(exception, "stack"), 0);
        if (!is_linkage_error(text))
            continue;
        const char *whose = strstr(text, "; in ");
        char *message = must(strndup(text, whose ? (size_t)(whose - text) : strlen(text)));
        symptom->kind = SYMPTOM_UNLINKED;
        symptom->what = whose || !*frame ? copy(text) : format("%s; in %s", text, frame);
        symptom->mark = without_names(message);
        free(message);
        return true;
    }
    return false;
}

static const char *crash_site(const json_t *stopped) {
    const json_t *stack = json_object_get(stopped, "stack");
    for (size_t i = 0; i < json_array_size(stack); i++) {
        const char *frame = json_string_value(json_array_get(stack, i));
        for (size_t j = 0; frame && j < COUNT_OF(system_modules); j++)
            frame = strstr(frame, system_modules[j]) ? NULL : frame;
        if (frame)
            return frame;
    }
    return NULL;
}

/* Where a hang is caught varies, so only its entry counts. */
static bool find_stop(const json_t *failure, struct symptom *symptom) {
    const json_t *stopped = json_object_get(failure, "stopped");
    bool crashed = strcmp(text_at(failure, "failure"), "crash") == 0;
    const char *site = crashed ? crash_site(stopped) : NULL;
    if (event_at_difference(failure, "actual") || !(site || entry_in(stopped)))
        return false;
    symptom->kind = crashed ? SYMPTOM_CRASH : SYMPTOM_HANG;
    symptom->entry = entry_in(stopped);
    symptom->what = copy(site ? site : "");
    symptom->mark = copy(site ? site : symptom->entry);
    return true;
}

static bool find_departure(const json_t *failure, struct symptom *symptom) {
    const json_t *departs = json_object_get(failure, "departs");
    struct strings rules = {0};
    for (size_t i = 0; i < json_array_size(departs); i++)
        if (json_is_string(json_array_get(departs, i)))
            strings_include(&rules, json_string_value(json_array_get(departs, i)));
    if (rules.count == 0)
        return false;
    symptom->kind = SYMPTOM_DEPARTURE;
    symptom->what = strings_join(&rules, ", ");
    symptom->mark = copy(symptom->what);
    strings_free(&rules);
    return true;
}

/* The host or the runner caught it doing what no log allows. */
static bool find_invalid(const json_t *failure, struct symptom *symptom) {
    const char *message = text_at(failure, "message");
    if (strcmp(text_at(failure, "failure"), "fail") != 0 || names_a_step(message) ||
        size_at(json_object_get(failure, "sweep"), "faults") > 0)
        return false;
    symptom->kind = SYMPTOM_INVALID;
    symptom->entry = entry_in(failure);
    symptom->what = copy(message);
    symptom->mark = without_numbers(message);
    return true;
}

/* The manner of a race or a time-out does not say so, and release 1.0 had no manners. */
static bool find_no_beginning(const json_t *failure, struct symptom *symptom) {
    static const char start[] = "The case never began";
    const char *message = text_at(failure, "message");
    if (strncmp(message, start, strlen(start)) != 0 &&
        !strstr(text_at(failure, "manner"), " before it begins"))
        return false;
    symptom->kind = SYMPTOM_NEVER_BEGAN;
    symptom->what = copy(message);
    symptom->mark = without_numbers(message);
    return true;
}

static bool log_is_cut_short(const json_t *failure) {
    const json_t *actual = event_at_difference(failure, "actual");
    return actual ? kind_gives_up(text_at(actual, "kind"))
                  : strcmp(text_at(failure, "failure"), "fail") != 0;
}

struct symptom symptom_of(const json_t *failure) {
    struct symptom symptom = {0};
    if (!find_departure(failure, &symptom))
        symptom.cut_short = find_no_beginning(failure, &symptom) ||
                            find_unlinked(failure, &symptom) || find_exception(failure, &symptom) ||
                            find_invalid(failure, &symptom) || find_stop(failure, &symptom) ||
                            log_is_cut_short(failure);
    return symptom;
}

void symptom_free(struct symptom *symptom) {
    free(symptom->what);
    free(symptom->mark);
}

bool symptoms_agree(const struct symptom *a, const struct symptom *b) {
    return a->mark && b->mark && a->kind == b->kind && strcmp(a->mark, b->mark) == 0;
}
