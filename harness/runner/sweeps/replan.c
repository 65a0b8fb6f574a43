#include "replan.h"

#include "../base/text.h"
#include "search.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    SHRINKING_SIZE = 24000, /* bytes of plan for one fault; an argument may have 128 KiB */
    SHRUNK_AT_ONCE = 4
};

static const char separators[] = ",;";

static char *as_one_word(char *text) {
    for (char *at = text; *at; at++)
        if (*at == ' ')
            *at = ',';
    return text;
}

char *plan_deeper(const char *text, size_t depth) {
    size_t factor = 1;
    for (size_t i = 0; i < depth; i++)
        factor *= 10;
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    for (bool is_rounds = false; *text;) {
        size_t length = strcspn(text, separators), name = strcspn(text, ",;*?~");
        if (is_rounds)
            fprintf(out, "%zu", strtoul(text, NULL, 10) * factor);
        else if (isupper((unsigned char)*text) && name < length)
            fprintf(out, "%.*s%zu", (int)name + 1, text,
                    text[name] == '*' ? strtoul(text + name + 1, NULL, 10) + depth
                                      : strtoul(text + name + 1, NULL, 10) * factor);
        else
            fwrite(text, 1, length, out);
        is_rounds = strncmp(text, "rounds,", strlen("rounds,")) == 0;
        size_t gap = strspn(text + length, separators);
        fwrite(text + length, 1, gap, out);
        text += length + gap;
    }
    return buffer_close(&buffer);
}

static const char *uncancelled(const char *token) {
    static const char cancelled[] = "cancelled-";
    return token + (strncmp(token, cancelled, strlen(cancelled)) == 0 ? strlen(cancelled) : 0);
}

/* A name with arguments stands for just those. */
static bool names(const char *token, const char *name) {
    token = uncancelled(token);
    name = uncancelled(name);
    return strcspn(token, strchr(name, ':') ? ",;*" : ",;:*") == strlen(name) &&
           strncmp(token, name, strlen(name)) == 0;
}

/* Whether the operation makes the line's object, or is in its pair. */
static bool rests_on(const char *line, const char *name) {
    const char *end = line + strcspn(line, ";");
    for (const char *at = line; at < end; at += strcspn(at, separators) + 1) {
        const char *after = at + strcspn(at, separators);
        if (names(at, name) &&
            (at == line || strchr("+|", at[-2]) || (after < end && strchr("+|", after[1]))))
            return true;
    }
    return false;
}

char *plan_without(const char *text, const char *name) {
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    for (bool starts_line = true; *text;) {
        bool drops_line = starts_line && rests_on(text, name);
        size_t length = strcspn(text, drops_line ? ";" : separators);
        size_t gap = strspn(text + length, separators);
        size_t dropped = drops_line || names(text, name) ? length : 0;
        fwrite(text + dropped, 1, length + gap - dropped, out);
        starts_line = memchr(text + length, ';', gap) != NULL;
        text += length + gap;
    }
    return buffer_close(&buffer);
}

char *plan_without_callbacks(const char *text) {
    static const char *const makers[] = {"channel",    "unlimited", "unlimited-dropping",
                                         "buffered",   "conflated", "drop-oldest",
                                         "drop-latest"};
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    while (*text) {
        size_t length = strcspn(text, separators), colons = 0;
        bool makes_one = false;
        for (size_t i = 0; i < COUNT_OF(makers); i++)
            makes_one |= names(text, makers[i]);
        for (size_t i = 0; i < length; i++)
            colons += text[i] == ':';
        fwrite(text, 1, length, out);
        if (makes_one && colons < 2)
            fputs(colons ? ":2" : ":0:2", out);
        size_t gap = strspn(text + length, separators);
        fwrite(text + length, 1, gap, out);
        text += length + gap;
    }
    return buffer_close(&buffer);
}

bool plan_has_sequences(const char *text) {
    struct plan *parsed = allocate(1, sizeof *parsed);
    plan_open(parsed, text);
    bool has_any = plan_next(parsed, PLAN_WHOLE);
    free(parsed);
    return has_any;
}

static struct strings words_of(const char *text) {
    struct strings words = {0};
    for (; *text; text += strspn(text, separators)) {
        char *word = must(strndup(text, strcspn(text, ",;*")));
        plan_word parsed = {.arguments = {0}};
        snprintf(parsed.name, sizeof parsed.name, "%.*s", (int)strcspn(word, ":"), word);
        if (move_of(&parsed).operation)
            strings_include(&words, word);
        free(word);
        text += strcspn(text, separators);
    }
    return words;
}

char *plan_of_sequence(const char *text, const char *sequence) {
    char *line = text_replace(text_clean(sequence, strlen(sequence)), "+", " + ");
    line = as_one_word(text_squeeze(text_replace(line, "|", " | ")));
    struct plan *parsed = allocate(1, sizeof *parsed);
    plan_open(parsed, line);
    if (strpbrk(line, ";=") || !plan_next(parsed, PLAN_WHOLE))
        die("--sequence needs operations as a failure prints them: %s",
            parsed->error ? parsed->error : "this is no sequence");
    struct strings known = words_of(text);
    for (size_t i = 0; i < parsed->word_count; i++)
        if (!strings_have(&known, parsed->words[i].text))
            die("--sequence: this sweep has no operation '%s'; it has %s", parsed->words[i].text,
                strings_join(&known, " "));
    if (!search_can_begin_with(move_of(parsed->words)) || parsed->moves->joint != PLAN_SETTLES)
        die("--sequence must start by making the object, in a step of its own");
    size_t races = 0;
    for (size_t i = 0; i < parsed->move_count; i++)
        races += parsed->moves[i].joint == PLAN_RACES;
    if (races > (strchr(text, PLAN_RACES) != NULL))
        die("--sequence: %s", strchr(text, PLAN_RACES)
                                  ? "it may have only one race"
                                  : "a race, with |, needs a sweep in sweep/race/");
    strings_free(&known);
    free(parsed);
    return line;
}

/* Each part lacks one stretch of the steps between the first and the last. */
static void print_parts(FILE *out, const struct strings *steps) {
    char *kept[PLAN_MOST_MOVES];
    struct strings parts = {0};
    size_t size = 0, last = steps->count - 1;
    for (size_t gap = last - 1; gap > 0 && gap < last; gap = gap * 2 / 3) {
        for (size_t from = 1; from + gap <= last && size < SHRINKING_SIZE; from += (gap + 1) / 2) {
            memcpy(kept, steps->items, from * sizeof *kept);
            memcpy(kept + from, steps->items + from + gap, (last + 1 - from - gap) * sizeof *kept);
            char *part = as_one_word(steps_text(kept, steps->count - gap));
            if (!strings_have(&parts, part))
                size += (size_t)fprintf(out, "%s;", part);
            strings_include(&parts, part);
            free(part);
        }
    }
    strings_free(&parts);
}

/* Only the first fault of each rule is shown in full. */
static bool is_first_of_its_rule(const struct sweep *sweep, const struct fault *fault) {
    const struct fault *first = sweep->faults;
    while (strcmp(first->rule, fault->rule) != 0)
        first++;
    return first == fault;
}

char *plan_to_shrink(struct sweep *sweep) {
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    size_t taken = 0;
    for (struct fault *each = sweep->faults; each < sweep->faults + sweep->fault_count; each++) {
        if (each->may_shrink && is_first_of_its_rule(sweep, each) && taken++ < SHRUNK_AT_ONCE) {
            print_parts(out, &each->story.steps);
            each->may_shrink = false;
        }
    }
    char *text = buffer_close(&buffer);
    if (*text)
        return text;
    free(text);
    return NULL;
}
