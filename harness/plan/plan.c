#include "plan.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TOKEN_SIZE = 3 * PLAN_WORD_SIZE,
    SHORT_WALK = 12, /* moves */
    LONG_WALK = 8,   /* runs */
    LONGEST_WALK = 260
};

static const char blanks[] = " ,\t\r", line_ends[] = ";\n", separators[] = " ,\t\r;\n";
/* Each is just past a size at which a runtime may change its ways. */
static const int run_lengths[] = {1, 1, 1, 2, 3, 9, 17, 33, 65, 5, 8, 16, 32, 64};

static void fail(struct plan *self, const char *error) {
    self->error = self->error ? self->error : error;
}

/* Returns false at the end of the line. */
static bool read_token(struct plan *self, const char **at, char token[TOKEN_SIZE]) {
    *at += strspn(*at, blanks);
    size_t length = strcspn(*at, separators);
    if (length >= TOKEN_SIZE)
        fail(self, "a word is too long");
    snprintf(token, TOKEN_SIZE, "%.*s", (int)length, *at);
    *at += length;
    return length > 0 && !self->error;
}

static uint8_t word_of(struct plan *self, const char *text) {
    size_t i = 0;
    while (i < self->word_count && strcmp(self->words[i].text, text) != 0)
        i++;
    if (i == PLAN_MOST_WORDS || strlen(text) >= PLAN_WORD_SIZE) {
        fail(self, i == PLAN_MOST_WORDS ? "it has too many different words" : "a word is too long");
        return 0;
    }
    if (i == self->word_count) {
        plan_word *word = &self->words[self->word_count++];
        snprintf(word->text, sizeof word->text, "%s", text);
        snprintf(word->name, sizeof word->name, "%.*s", (int)strcspn(text, ":"), text);
        for (size_t n = 0; n < 2 && (text = strchr(text, ':')); n++)
            word->arguments[n] = atoi(++text);
    }
    return (uint8_t)i;
}

static const plan_set *set_of(struct plan *self, const char *name) {
    for (size_t i = self->set_count; i-- > 0;)
        if (strcmp(self->sets[i].name, name) == 0)
            return &self->sets[i];
    fail(self, "it names a set that it does not define");
    return NULL;
}

static void include(struct plan *self, plan_set *set, uint8_t word) {
    if (set->count == PLAN_MOST_WORDS)
        fail(self, "a set is too large");
    else
        set->words[set->count++] = word;
}

static void read_set(struct plan *self, plan_set *set, const char *at) {
    set->count = 0;
    for (char token[TOKEN_SIZE]; read_token(self, &at, token);) {
        const plan_set *other = isupper((unsigned char)*token) ? set_of(self, token) : NULL;
        for (size_t i = 0; other && i < other->count; i++)
            include(self, set, other->words[i]);
        if (!other)
            include(self, set, word_of(self, token));
    }
}

static size_t draw(struct plan *self, size_t bound) {
    self->random = self->random * 1103515245U + 12345U;
    return (self->random >> 16) % bound;
}

static void add_slot(struct plan *self, const plan_set *set, size_t choice) {
    if (self->move_count == PLAN_MOST_MOVES)
        fail(self, "a sequence may have at most 300 operations");
    else
        self->slots[self->move_count++] = (plan_slot){set, choice, PLAN_SETTLES};
}

static size_t draw_word(struct plan *self, const plan_set *set) {
    return set->words[draw(self, set->count)];
}

/* Each run repeats one operation, or two in turn. */
static void add_long_walk(struct plan *self, const plan_set *set) {
    for (int run = 0; run < LONG_WALK; run++) {
        size_t first = draw_word(self, set), second = draw_word(self, set);
        bool has_second = draw(self, 3) == 0;
        int length = run_lengths[draw(self, sizeof run_lengths / sizeof *run_lengths)];
        for (int i = 0; i < length && self->move_count < LONGEST_WALK; i++) {
            add_slot(self, NULL, first);
            if (has_second)
                add_slot(self, NULL, second);
        }
    }
}

static void add_from_set(struct plan *self, const plan_set *set, char sign, long count) {
    self->is_void |= set->count == 0 && !sign;
    if (sign)
        self->passes = sign == '*' ? count + 1 : count;
    long slots = sign == '*' ? self->pass : sign == '?' ? SHORT_WALK : sign == '~' ? 0 : 1;
    for (long i = 0; set->count > 0 && i < slots && !self->error; i++)
        add_slot(self, self->is_walk ? NULL : set, self->is_walk ? draw_word(self, set) : 0);
    if (sign == '~' && set->count > 0)
        add_long_walk(self, set);
}

/* `send/receive*3` is those two, three times over. */
static void add_words(struct plan *self, char *words, long count) {
    size_t first = self->move_count;
    for (char *word; (word = strsep(&words, "/"));)
        add_slot(self, NULL, word_of(self, word));
    size_t group = self->move_count - first;
    for (size_t i = 0; i / group + 1 < (size_t)count && !self->error; i++)
        add_slot(self, NULL, self->slots[first + i].choice);
}

static void add_token(struct plan *self, char *token) {
    char *suffix = token + strcspn(token, "*?~");
    char sign = *suffix;
    char *end = suffix;
    long count = sign ? strtol(suffix + 1, &end, 10) : 1;
    *suffix = '\0';
    if (count < 1 || *end) {
        fail(self, "a count must be a positive number");
    } else if (sign && sign != '*' && !isupper((unsigned char)*token)) {
        fail(self, "only a set can have ? or ~");
    } else if (strcmp(token, "+") == 0 || strcmp(token, "|") == 0) {
        plan_slot *last = self->slots + self->move_count - 1;
        if (self->move_count == 0 || last->joint != PLAN_SETTLES ||
            (last > self->slots && last[-1].joint != PLAN_SETTLES))
            fail(self, "+ and | join just two operations");
        else
            last->joint = *token;
    } else if (!isupper((unsigned char)*token)) {
        add_words(self, token, count);
    } else if (set_of(self, token)) {
        add_from_set(self, set_of(self, token), sign, count);
    }
}

static void lay_out_line(struct plan *self) {
    const char *at = self->line;
    self->move_count = 0;
    self->is_void = false;
    for (char token[TOKEN_SIZE]; !self->is_void && read_token(self, &at, token);)
        add_token(self, token);
    if (self->is_void) {
        self->move_count = 0;
        return;
    }
    if (self->move_count > 0 && self->slots[self->move_count - 1].joint != PLAN_SETTLES)
        fail(self, "+ and | join just two operations");
    for (size_t i = 0; i < self->ending.count; i++)
        add_slot(self, NULL, self->ending.words[i]);
}

/* Reads up to the next line that has sequences. */
static bool find_line(struct plan *self) {
    while (*self->rest && !self->error) {
        const char *at = self->line = self->rest;
        size_t length = strcspn(at, line_ends);
        self->rest += length + (at[length] != '\0');
        char first[TOKEN_SIZE], second[TOKEN_SIZE];
        if (!read_token(self, &at, first))
            continue;
        const char *after_first = at;
        read_token(self, &at, second);
        if (strcmp(first, "then") == 0) {
            read_set(self, &self->ending, after_first);
        } else if (strcmp(first, "rounds") == 0) {
            self->rounds = atol(second);
        } else if (strcmp(second, "=") != 0) {
            self->is_walk = strcspn(self->line, "?~") < length;
            self->random = (uint32_t)length;
            self->pass = 0;
            self->passes = 1;
            return true;
        } else if (self->set_count == PLAN_MOST_SETS) {
            fail(self, "it has too many sets");
        } else {
            plan_set *set = &self->sets[self->set_count];
            snprintf(set->name, sizeof set->name, "%.*s", PLAN_WORD_SIZE - 1, first);
            read_set(self, set, at);
            self->set_count++;
        }
    }
    return false;
}

/* Counts on, as an odometer does, from this slot leftwards. A race of two from one set has no
 * order, so its second never starts below its first. */
static bool count_on(struct plan *self, size_t from) {
    plan_slot *slots = self->slots;
    size_t i = from + 1;
    while (i > 0 && (!slots[i - 1].set || slots[i - 1].choice + 1 == slots[i - 1].set->count))
        i--;
    if (i == 0)
        return false;
    slots[i - 1].choice++;
    for (; i < self->move_count; i++) {
        bool mirrors = slots[i - 1].joint == PLAN_RACES && slots[i - 1].set == slots[i].set;
        if (slots[i].set)
            slots[i].choice = mirrors ? slots[i - 1].choice : 0;
    }
    return true;
}

void plan_open(struct plan *self, const char *text) {
    memset(self, 0, sizeof *self);
    self->rest = text;
    self->rounds = PLAN_USUAL_ROUNDS;
}

bool plan_next(struct plan *self, size_t cut) {
    if (self->move_count == 0 || !count_on(self, cut == PLAN_WHOLE ? self->move_count - 1 : cut)) {
        do {
            if (++self->pass >= self->passes && !find_line(self))
                return false;
            lay_out_line(self);
        } while (self->move_count == 0);
    }
    self->has_race = false;
    for (size_t i = 0; i < self->move_count; i++) {
        const plan_slot *slot = &self->slots[i];
        size_t word = slot->set ? slot->set->words[slot->choice] : slot->choice;
        self->moves[i] = (plan_move){(uint8_t)word, slot->joint, slot->set != NULL};
        self->has_race |= slot->joint == PLAN_RACES;
    }
    return !self->error;
}
