#include "manner.h"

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

char *manner_of(const struct attempt *attempt) {
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    fputs(verdict_name(attempt->verdict), out);
    /* How far a race or a hang gets depends on the machine. */
    if (!attempt->test->race &&
        (attempt->verdict == VERDICT_FAIL || attempt->verdict == VERDICT_CRASH))
        print_place(out, attempt);
    return buffer_close(&buffer);
}

static bool has_verdict(const char *manner, const char *verdict) {
    size_t length = strcspn(manner, " ");
    return length == strlen(verdict) && strncmp(manner, verdict, length) == 0;
}

char *manner_covering(const struct strings *manners) {
    const char *first = manners->items[0];
    char *common = must(strndup(first, manners->count == 1 ? strlen(first) : strcspn(first, " ")));
    for (size_t i = 1; i < manners->count; i++) {
        if (!has_verdict(manners->items[i], common)) {
            free(common);
            return copy(MANNER_FLAKY);
        }
    }
    return common;
}

bool manner_covers(const char *listed, const char *seen) {
    if (strcmp(listed, MANNER_FLAKY) == 0)
        return true;
    if (!*listed)
        return strcmp(seen, MANNER_PASS) != 0;
    return strcmp(listed, seen) == 0 || has_verdict(seen, listed);
}

bool manner_is_sound(const char *manner) {
    return !*manner || strcmp(manner, MANNER_FLAKY) == 0 ||
           strcmp(manner, verdict_name(VERDICT_TIMEOUT)) == 0 ||
           strcmp(manner, verdict_name(VERDICT_REJECTED)) == 0 ||
           has_verdict(manner, verdict_name(VERDICT_FAIL)) ||
           has_verdict(manner, verdict_name(VERDICT_CRASH));
}
