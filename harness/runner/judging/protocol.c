#include "protocol.h"

#include "../base/text.h"

#include <stdlib.h>
#include <string.h>

static const char blanks[] = " \t";
static const char first_release[] = "1.0";

/* Cuts the first word off `*rest`. It is empty if there is none. */
static char *next_word(char **rest) {
    char *word = *rest;
    char *end = word + strcspn(word, blanks);
    *rest = end + strspn(end, blanks);
    *end = '\0';
    return word;
}

static bool is_number(const char *text) {
    return *text && !text[strspn(text, "0123456789")];
}

/* The lines that end in free text, which no stray byte or length spoils. */
static enum message_kind parse_report(struct message *message, const char *verb, char *rest) {
    static const struct {
        const char *verb;
        enum message_kind kind;
        bool name, entry;
    } reports[] = {{"sweep", MESSAGE_SWEEP, false, false},
                   {"unsupported", MESSAGE_UNSUPPORTED, false, true},
                   {"invalid", MESSAGE_INVALID, false, true},
                   {"exception", MESSAGE_EXCEPTION, true, true},
                   {"stopped", MESSAGE_STOPPED, false, true},
                   {"stack", MESSAGE_STACK, false, false},
                   {"trace", MESSAGE_TRACE, false, false},
                   {"explore", MESSAGE_EXPLORE, true, false}};
    for (size_t i = 0; i < COUNT_OF(reports); i++) {
        if (strcmp(verb, reports[i].verb) != 0)
            continue;
        if (reports[i].name)
            message->name = next_word(&rest);
        if (reports[i].entry)
            message->entry = next_word(&rest);
        message->argument = rest;
        if (reports[i].kind == MESSAGE_UNSUPPORTED && !strchr(message->entry, '.'))
            return MESSAGE_MALFORMED;
        return reports[i].entry && !*message->entry ? MESSAGE_MALFORMED : reports[i].kind;
    }
    return MESSAGE_DIAGNOSTIC;
}

static enum message_kind parse_verb(struct message *message, char *rest, bool garbled) {
    const char *verb = next_word(&rest);
    if (strcmp(verb, "event") == 0) {
        message->event.thread = next_word(&rest);
        message->event.kind = next_word(&rest);
        message->event.detail = rest;
        message->event.garbled = garbled;
        return *message->event.kind ? MESSAGE_EVENT : MESSAGE_MALFORMED;
    }
    enum message_kind report = parse_report(message, verb, rest);
    if (report != MESSAGE_DIAGNOSTIC)
        return report;
    message->argument = rest;
    if (strcmp(verb, "hello") == 0)
        return MESSAGE_HELLO;
    if (garbled || strpbrk(rest, blanks))
        return MESSAGE_MALFORMED;
    if (!*rest)
        return strcmp(verb, "round") == 0 ? MESSAGE_ROUND : MESSAGE_MALFORMED;
    if (strcmp(verb, "begin") == 0)
        return MESSAGE_BEGIN;
    if (strcmp(verb, "contested") == 0)
        return is_number(rest) ? MESSAGE_CONTESTED : MESSAGE_MALFORMED;
    if (strcmp(verb, "leaked") == 0)
        return is_number(rest) ? MESSAGE_LEAKED : MESSAGE_MALFORMED;
    if (strcmp(verb, "end") == 0)
        return MESSAGE_END;
    rest[strcspn(rest, "@")] = '\0'; /* A program without sweeps echoes the plan with the id. */
    return strcmp(verb, "unknown") == 0 ? MESSAGE_UNKNOWN : MESSAGE_MALFORMED;
}

struct message message_parse(const struct line *line) {
    struct message message = {.kind = MESSAGE_DIAGNOSTIC, .storage = copy(line->text)};
    char *rest = text_trim(message.storage);
    if (strcmp(next_word(&rest), "kcts:") == 0)
        message.kind = parse_verb(&message, rest, line->garbled);
    else if (strstr(line->text, "kcts: event "))
        message.kind = MESSAGE_MALFORMED; /* Unfinished output must not hide an extra event. */
    return message;
}

void message_free(struct message *message) {
    free(message->storage);
}

enum field {
    PROTOCOL,
    NAME,
    VERSION,
    RUNS,
    CAPABILITIES,
    EMULATED,
    RELEASE,
    LENGTH,
    LIBRARIES,
    WITHOUT,
    FIELD_COUNT
};

static const char *const field_names[FIELD_COUNT] = {
    "protocol", "name",    "version", "runs",      "capabilities",
    "emulated", "release", "length",  "libraries", "without"};

static char *split_fields(char *rest, const char *values[FIELD_COUNT]) {
    if (strstr(rest, "\\x0d")) /* A carriage return, as text_clean leaves it. */
        return copy("its lines end in CR alone; use LF or CRLF");
    const char *stray = NULL;
    while (*rest) {
        char *value = next_word(&rest);
        const char *key = strsep(&value, "=");
        if (!value && !stray)
            stray = key;
        for (size_t i = 0; value && i < FIELD_COUNT; i++)
            if (strcmp(key, field_names[i]) == 0)
                values[i] = value;
    }
    if (strcmp(values[PROTOCOL], "1") != 0 && *values[PROTOCOL])
        return format("it speaks protocol %s, and this runner speaks 1", values[PROTOCOL]);
    if (stray)
        return format("its hello has '%s' where key=value belongs", stray);
    for (size_t i = 0; i <= CAPABILITIES; i++)
        if (!values[i] || (!*values[i] && i != CAPABILITIES))
            return format("its hello lacks %s=", field_names[i]);
    if (strcmp(values[RUNS], "machines") != 0 && strcmp(values[RUNS], "twins") != 0)
        return format("its hello has runs=%s, not machines or twins", values[RUNS]);
    return NULL;
}

static void include_known(struct strings *list, const char *items, const struct strings *known) {
    struct strings named = {0};
    strings_include_all(&named, items);
    for (size_t i = 0; i < known->count; i++)
        if (strings_have(&named, known->items[i]))
            strings_include(list, known->items[i]);
    strings_free(&named);
}

/* A driver of 1.0 was free to use the key for anything. */
static bool is_release(const char *text) {
    return text[strspn(text, "0123456789.")] == '\0' && strverscmp(text, first_release) > 0;
}

/* Without a length, only a line that ends inside the name of a capability shows it. */
static bool is_cut(const char *list, const char *length, const char *fields,
                   const struct strings *known) {
    if (is_number(length))
        return strlen(list) < strtoul(length, NULL, 10);
    const char *comma = strrchr(list, ',');
    const char *last = comma ? comma + 1 : list;
    const char *space = strrchr(fields, ' ');
    bool ends_line = space && strncmp(space, " capabilities=", strlen(" capabilities=")) == 0;
    size_t stem = strspn(last, "abcdefghijklmnopqrstuvwxyz-"); /* An ellipsis may follow. */
    bool begun = false;
    for (size_t i = 0; i < known->count; i++)
        begun |= strncmp(known->items[i], last, stem) == 0;
    return ends_line && *list && begun && !strings_have(known, last);
}

char *hello_parse(struct hello *hello, const char *fields, const struct strings *known) {
    const char *values[FIELD_COUNT] = {"", "", "", "", NULL, "", "", "", "", ""};
    char *storage = copy(fields);
    char *error = split_fields(storage, values);
    if (!error) {
        hello->name = copy(values[NAME]);
        hello->version = copy(values[VERSION]);
        if (is_release(values[RELEASE]))
            hello->release = copy(values[RELEASE]);
        strings_include_all(&hello->libraries, values[LIBRARIES]);
        strings_include_all(&hello->without, values[WITHOUT]);
        hello->twins = strcmp(values[RUNS], "twins") == 0;
        hello->cut =
            values[CAPABILITIES] && is_cut(values[CAPABILITIES], values[LENGTH], fields, known);
        include_known(&hello->capabilities, values[CAPABILITIES], known);
        include_known(&hello->emulated, values[EMULATED], &hello->capabilities);
    }
    free(storage);
    return error;
}

char *hello_conflict(const struct hello *a, const struct hello *b) {
    if (!a->name || !b->name ||
        (!strcmp(a->name, b->name) && !strcmp(a->version, b->version) && a->twins == b->twins))
        return NULL;
    return format("it has the hellos of two implementations, %s %s and %s %s", a->name, a->version,
                  b->name, b->version);
}

bool hello_predates(const struct hello *hello, const char *release) {
    return release && strverscmp(hello->release ? hello->release : first_release, release) < 0;
}

void hello_merge(struct hello *into, const struct hello *from) {
    if (!into->name && from->name) {
        into->name = copy(from->name);
        into->version = copy(from->version);
        into->release = from->release ? copy(from->release) : NULL;
        into->twins = from->twins;
    }
    into->cut |= from->cut;
    for (size_t i = 0; i < from->libraries.count; i++)
        strings_include(&into->libraries, from->libraries.items[i]);
    for (size_t i = 0; i < from->without.count; i++)
        strings_include(&into->without, from->without.items[i]);
    for (size_t i = 0; i < from->capabilities.count; i++)
        strings_include(&into->capabilities, from->capabilities.items[i]);
    for (size_t i = 0; i < from->emulated.count; i++)
        strings_include(&into->emulated, from->emulated.items[i]);
}

void hello_free(struct hello *hello) {
    free(hello->name);
    free(hello->version);
    free(hello->release);
    strings_free(&hello->capabilities);
    strings_free(&hello->emulated);
    strings_free(&hello->libraries);
    strings_free(&hello->without);
    *hello = (struct hello){0};
}
