#include "manner.h"

#include "../sweeps/search.h"

#include "swept.h"

#include <stdlib.h>
#include <string.h>

enum {
    EVENT_LIMIT = 120,
    ADDRESS_DIGITS = 5, /* So many hexadecimal digits after @ are an identity hash. */
    NUMBER_DIGITS = 9   /* So many decimal ones are an address or a time. */
};

/* The length of the part, at the start of the text, that may differ in the next run. */
static size_t unstable_length(const char *text, char before) {
    size_t hexadecimal = strspn(text, "0123456789abcdefABCDEF");
    if (before == '@' && hexadecimal >= ADDRESS_DIGITS)
        return hexadecimal;
    if (strncmp(text, "0x", 2) == 0)
        return 2 + strspn(text + 2, "0123456789abcdefABCDEF");
    size_t decimal = strspn(text, "0123456789");
    return decimal >= NUMBER_DIGITS ? decimal : 0;
}

/* Masks addresses, and escapes what would start a comment. */
static char *stabilize(const char *text) {
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    for (char before = ' '; *text; before = text[-1]) {
        size_t masked = unstable_length(text, before);
        if (*text == '#' && before == ' ')
            fputc('\\', out);
        fputc(masked ? '_' : *text, out);
        text += masked ? masked : 1;
    }
    return buffer_close(&buffer);
}

/* An exception's message is left out, as it may hold a path or a library's wording. */
static char *describe_event(const struct event *event, const struct evidence *evidence) {
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    fprintf(out, "%s %s %s", event->thread, event->kind, event->detail);
    for (size_t i = 0; i < evidence->exception_count; i++) {
        const struct exception *exception = &evidence->exceptions[i];
        const char *entry = exception->site.entry;
        size_t length = strcspn(exception->text, " ");
        length -= length > 0 && exception->text[length - 1] == ':';
        if (exception_is_in(exception, event))
            fprintf(out, " (%.*s%s%s)", (int)length, exception->text, entry ? " from " : "",
                    entry ? entry : "");
    }
    char *whole = buffer_close(&buffer);
    char *stable = stabilize(text_squeeze(whole));
    char *text = text_shorten(stable, EVENT_LIMIT);
    free(whole);
    free(stable);
    return text;
}

static void print_place(FILE *out, const struct attempt *attempt) {
    const struct log *actual = &attempt->actual;
    struct difference difference = log_difference(attempt_expected(attempt), actual);
    bool crashed = attempt->verdict == VERDICT_CRASH;
    const char *entry = crashed          ? attempt->evidence.stop.entry
                        : attempt->fault ? attempt->entry
                                         : NULL;
    if (!attempt->began)
        fputs(" before it begins", out);
    else if (attempt->at_exit)
        fputs(" at exit", out);
    else if (!crashed && attempt->fault && !entry)
        fputs(" by a breach of the protocol", out);
    else
        fprintf(out, " at step %zu", difference.index + 1);
    if (entry)
        fprintf(out, " in %.*s", (int)strcspn(entry, "#"), entry);
    if (difference.index < actual->count) {
        char *event = describe_event(&actual->events[difference.index], &attempt->evidence);
        fprintf(out, ": %s", event);
        free(event);
    }
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Every fault is named, so that a listed one excuses no other. Those that the rounds of a race show
 * vary, so they are named as one. */
static void print_faults(FILE *out, const struct attempt *attempt) {
    const struct sweep *sweep = &attempt->swept->sweep;
    struct strings names = {0};
    for (size_t i = 0; i < sweep->fault_count; i++) {
        const struct fault *fault = &sweep->faults[i];
        if (swept_counts(attempt, fault) && (fault->is_steady || attempt->exploration.began))
            strings_include(&names, fault->name);
        else if (strcmp(fault->rule, RULE_OF_RACES) == 0)
            strings_include(&names, RULE_OF_RACES);
    }
    if (names.count > 1)
        qsort(names.items, names.count, sizeof *names.items, by_text);
    char *list = strings_join(&names, ", ");
    fprintf(out, " at %s", list);
    if (sweep->more_faults.count)
        fprintf(out, ", and %zu more", sweep->more_faults.count);
    if (attempt->at_exit || attempt->swept->is_cut_short)
        fputs(attempt->at_exit ? ", and at exit" : ", and breaks off", out);
    free(list);
    strings_free(&names);
}

char *manner_of(const struct attempt *attempt) {
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    fputs(verdict_name(attempt->verdict), out);
    /* How far a race or a hang gets depends on the machine. */
    if (swept_is_steady(attempt) || (swept_first_fault(attempt) && attempt->exploration.began))
        print_faults(out, attempt);
    else if (!attempt->test->race &&
             (attempt->verdict == VERDICT_FAIL || attempt->verdict == VERDICT_CRASH))
        print_place(out, attempt);
    return buffer_close(&buffer);
}

/* A set of verdicts has a bit for each. */
enum {
    PASSES = 1U << VERDICT_PASS,
    FLAKY = PASSES | 1U << VERDICT_FAIL
};

static bool starts_with_word(const char *text, const char *word) {
    size_t length = strcspn(text, " ");
    return length == strlen(word) && strncmp(text, word, length) == 0;
}

/* The verdict that the manner starts with, as a set. */
static unsigned first_verdict(const char *manner) {
    for (enum verdict verdict = VERDICT_PASS; verdict <= VERDICT_REJECTED; verdict++)
        if (starts_with_word(manner, verdict_name(verdict)))
            return 1U << verdict;
    return 0;
}

/* What a manner allows that is only a list of `flaky` and the verdicts of failures; else none. */
static unsigned verdicts_in(const char *manner) {
    unsigned set = 0;
    for (; *manner; manner += strspn(manner, " ")) {
        unsigned word = starts_with_word(manner, MANNER_FLAKY) ? FLAKY : first_verdict(manner);
        if (word == 0 || word == PASSES)
            return 0;
        set |= word;
        manner += strcspn(manner, " ");
    }
    return set;
}

char *manner_covering(const struct strings *manners, bool may_pass, const char *also) {
    unsigned set = verdicts_in(also) | (may_pass ? PASSES : 0);
    if (manners->count == 1 && set == 0)
        return copy(manners->items[0]);
    for (size_t i = 0; i < manners->count; i++)
        set |= first_verdict(manners->items[i]);
    struct strings words = {0};
    if (set & PASSES) {
        strings_include(&words, MANNER_FLAKY);
        set &= ~(unsigned)FLAKY;
    }
    for (enum verdict verdict = VERDICT_FAIL; verdict <= VERDICT_REJECTED; verdict++)
        if (set & 1U << verdict)
            strings_include(&words, verdict_name(verdict));
    char *manner = strings_join(&words, " ");
    strings_free(&words);
    return manner;
}

bool manner_covers(const char *listed, const char *seen) {
    if (!*listed)
        return strcmp(seen, MANNER_PASS) != 0;
    return strcmp(listed, seen) == 0 || (verdicts_in(listed) & first_verdict(seen));
}

bool manner_varies(const char *manner) {
    unsigned set = verdicts_in(manner);
    return (set & (set - 1)) != 0;
}

bool manner_is_sound(const char *manner) {
    return !*manner || verdicts_in(manner) ||
           (first_verdict(manner) &
            (1U << VERDICT_FAIL | 1U << VERDICT_CRASH | 1U << VERDICT_TIMEOUT));
}
