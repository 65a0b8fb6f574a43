#include "listing.h"

#include "../../runner/base/text.h"

#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define REJECTED "rejected: "

enum {
    SIZE_LIMIT = 1 << 20
};

/* Cuts the comment off a squeezed line, and returns it; or NULL. */
static char *cut_comment(char *line) {
    char *mark = strchr(line, '#');
    if (!mark)
        return NULL;
    *mark = '\0';
    return text_trim(mark + 1);
}

static bool strip_parentheses(char **word) {
    size_t length = strlen(*word);
    if (length < 2 || **word != '(' || (*word)[length - 1] != ')')
        return false;
    (*word)[length - 1] = '\0';
    ++*word;
    return true;
}

/* `loose` has an element for the type, and one for each step. */
static kotlin_recipe pattern_of(const kotlin_recipe *example, const bool *loose) {
    kotlin_recipe pattern = {.type = loose[0] ? kotlin_types : example->type};
    for (size_t i = 0; i < example->length; i++) {
        kotlin_step step = example->steps[i];
        if (!loose[i + 1])
            pattern.steps[pattern.length++] = step;
        else if (step.kind == KIND_POINT || step.kind == KIND_START)
            pattern.steps[pattern.length++] = (kotlin_step){step.kind, kotlin_table(step.kind)};
    }
    return pattern;
}

/* The program ends with its start, and the rest of the text is the manner. */
static kotlin_listed parse_listed(char *text, const char *where) {
    struct strings words = {0};
    bool loose[RECIPE_LIMIT + 1] = {0};
    for (bool last = false; text && !last && words.count < COUNT_OF(loose);) {
        char *word = strsep(&text, " ");
        loose[words.count] = strip_parentheses(&word);
        last = strncmp(word, "start:", strlen("start:")) == 0;
        strings_take(&words, copy(word));
    }
    char *program = strings_join(&words, " ");
    kotlin_listed listed = {.example = recipe_parse(program, where)};
    free(program);
    strings_free(&words);
    if (!text)
        die("%s: after the program, say how it fails, as in `prints something else`", where);
    listed.manner = copy(text);
    listed.pattern = pattern_of(&listed.example, loose);
    kotlin_recipe plainest = recipe_plainest();
    if (recipe_equal(&listed.pattern, &plainest))
        die("%s: the line names no shape or type of its own, so it would fit every program", where);
    return listed;
}

static void add_listed(kotlin_listing *self, size_t line, char *text, const char *reason) {
    char *where = format("%s:%zu", self->path, line);
    kotlin_listed listed = parse_listed(text, where);
    free(where);
    listed.line = line;
    listed.reason = copy(reason);
    self->items = grow(self->items, self->count, sizeof *self->items);
    self->items[self->count++] = listed;
}

kotlin_listing listing_load(const char *path) {
    kotlin_listing self = {.path = path};
    size_t size = 0;
    char *bytes = file_read(path, "a known-failures file", SIZE_LIMIT, &size);
    if (strlen(bytes) != size)
        die("%s: it holds a NUL byte; save the file as UTF-8", path);
    size_t mark = strlen(BYTE_ORDER_MARK);
    char *rest = bytes + (strncmp(bytes, BYTE_ORDER_MARK, mark) == 0 ? mark : 0);
    char *heading = copy("");
    bool in_heading = false;
    for (size_t number = 1; rest; number++) {
        char *raw = text_trim(strsep(&rest, "\n"));
        if (strchr(raw, '\r'))
            die("%s:%zu: a line ends in CR alone; use LF or CRLF", path, number);
        raw = text_squeeze(raw);
        char *line = text_clean(raw, strlen(raw));
        const char *comment = cut_comment(line);
        char *text = text_trim(line);
        if (*text) {
            add_listed(&self, number, text, comment && *comment ? comment : heading);
        } else {
            char *longer = comment ? format("%s %s", in_heading ? heading : "", comment) : copy("");
            free(heading);
            heading = copy(text_trim(longer));
            free(longer);
        }
        in_heading = comment && !*text;
        free(line);
    }
    free(heading);
    free(bytes);
    return self;
}

void listing_free(kotlin_listing *self) {
    for (size_t i = 0; i < self->count; i++) {
        free(self->items[i].manner);
        free(self->items[i].reason);
    }
    free(self->items);
}

/* A compiler's reason may hold names and places that vary, so a line gives some words of it. */
bool listed_covers(const kotlin_listed *self, const kotlin_recipe *recipe,
                   const kotlin_verdict *verdict) {
    if (!recipe_has(recipe, &self->pattern))
        return false;
    if (verdict->result == RESULT_REJECTED)
        return strncmp(self->manner, REJECTED, strlen(REJECTED)) == 0 &&
               strstr(verdict->symptom, self->manner + strlen(REJECTED));
    return verdict->result == RESULT_DIFFERED && strcmp(self->manner, verdict->symptom) == 0;
}

char *listed_manner_of(const kotlin_verdict *verdict) {
    return format("%s%s", verdict->result == RESULT_REJECTED ? REJECTED : "", verdict->symptom);
}
