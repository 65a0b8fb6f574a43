#include "symptom.h"

#include "../judging/log.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* A crash there is its caller's. */
static const char *const system_modules[] = {"(libc.so", "(libstdc++.so", "(libc++",
                                             "(libgcc_s.so"};

const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static const char *entry_in(const json_t *object) {
    return json_string_value(json_object_get(object, "entry"));
}

/* The event of `log` at the first difference, or null. */
static const json_t *differing(const json_t *failure, const char *log) {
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
    const char *name = last_word(differing(failure, "actual"));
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
    symptom->mark = without_numbers(symptom->what);
    if (!strstr(symptom->what, ": ") && symptom->entry) { /* A class alone says too little. */
        free(symptom->mark);
        symptom->mark = format("%s %s", symptom->what, symptom->entry);
    }
    return true;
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
    if (differing(failure, "actual") || !(site || entry_in(stopped)))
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

static bool find_invalid(const json_t *failure, struct symptom *symptom) {
    static const char start[] = "The entry ";
    const char *message = text_at(failure, "message");
    if (!entry_in(failure) || strncmp(message, start, strlen(start)) != 0)
        return false;
    symptom->kind = SYMPTOM_INVALID;
    symptom->entry = entry_in(failure);
    symptom->what = copy(message);
    symptom->mark = copy(message);
    return true;
}

/* The event's kind, and its outcome if it has one. */
static char *sort_of(const json_t *event) {
    static const char *const outcomes[] = {"value", "thrown", "suspended"};
    for (size_t i = 0; i < COUNT_OF(outcomes); i++)
        if (strncmp(text_at(event, "detail"), outcomes[i], strlen(outcomes[i])) == 0)
            return format("%s %s", text_at(event, "kind"), outcomes[i]);
    return copy(text_at(event, "kind"));
}

static int unnumbered(const char *detail) {
    return (int)strcspn(detail, "#");
}

static void describe_log(const json_t *failure, struct symptom *symptom) {
    const json_t *expected = differing(failure, "expected");
    const json_t *actual = differing(failure, "actual");
    const char *kind = text_at(json_object_get(failure, "difference"), "kind");
    const char *verdict = actual ? "" : text_at(failure, "failure");
    const char *wanted = text_at(expected, "detail"), *got = text_at(actual, "detail");
    symptom->instead = actual ? sort_of(actual) : format("(%s)", verdict);
    char *sort = sort_of(expected);
    if (strcmp(kind, "value") == 0)
        symptom->mark = format("%.*s\n%.*s", unnumbered(wanted), wanted, unnumbered(got), got);
    else if (strcmp(kind, "thread") == 0)
        symptom->mark = format("on %s\n%s", text_at(expected, "thread"), text_at(actual, "thread"));
    else
        symptom->mark = format("at %s\n%s", sort, symptom->instead);
    free(sort);
    symptom->cut_short =
        actual ? kind_gives_up(text_at(actual, "kind")) : strcmp(verdict, "fail") != 0;
}

struct symptom symptom_of(const json_t *failure) {
    struct symptom symptom = {0};
    if (find_departure(failure, &symptom))
        return symptom;
    if (find_exception(failure, &symptom) || find_invalid(failure, &symptom) ||
        find_stop(failure, &symptom))
        symptom.cut_short = true;
    else
        describe_log(failure, &symptom);
    return symptom;
}

void symptom_free(struct symptom *symptom) {
    free(symptom->what);
    free(symptom->mark);
    free(symptom->instead);
}
