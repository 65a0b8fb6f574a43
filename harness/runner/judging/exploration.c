#include "exploration.h"

#include "../base/text.h"
#include "evidence.h"

#include <stdlib.h>
#include <string.h>

enum {
    TURN_LIMIT = 100,
    NUMBER_DIGITS = 9
};

static void trail_free(struct trail *trail) {
    for (size_t i = 0; i < trail->count; i++) {
        free(trail->turns[i].name);
        free(trail->turns[i].entry);
        free(trail->turns[i].why);
        strings_free(&trail->turns[i].stack);
    }
    free(trail->turns);
    free(trail->text);
    *trail = (struct trail){0};
}

static bool read_number(const char *word, size_t *number) {
    size_t digits = word ? strspn(word, "0123456789") : 0;
    *number = digits ? strtoul(word, NULL, 10) : 0;
    return digits > 0 && digits <= NUMBER_DIGITS && !word[digits];
}

/* THREAD NAME EVENTS ENTRY WHY */
static bool add_turn(struct trail *trail, const char *fields) {
    char *storage = text_shorten(fields, EVIDENCE_TEXT_LIMIT);
    char *rest = storage;
    struct turn turn = {.omitted = trail->omitted};
    bool sound = read_number(strsep(&rest, " "), &turn.thread);
    const char *name = strsep(&rest, " ");
    sound &= read_number(strsep(&rest, " "), &turn.events);
    const char *entry = strsep(&rest, " ");
    sound = sound && rest && trail->text && trail->count < TURN_LIMIT;
    if (sound) {
        turn.name = copy(name);
        turn.entry = strcmp(entry, "-") == 0 ? NULL : copy(entry);
        turn.why = copy(rest);
        trail->turns = grow(trail->turns, trail->count, sizeof turn);
        trail->turns[trail->count++] = turn;
        trail->omitted = 0;
    }
    free(storage);
    return sound;
}

bool exploration_hear(struct exploration *exploration, const char *word, const char *rest) {
    struct trail *trail = &exploration->coming;
    exploration->began = true;
    if (strcmp(word, "schedule") == 0) {
        trail_free(trail);
        trail->text = copy(rest);
    } else if (strcmp(word, "turn") == 0) {
        return add_turn(trail, rest);
    } else if (strcmp(word, "omitted") == 0) {
        return read_number(rest, &trail->omitted);
    } else if (strcmp(word, "times") == 0) {
        return read_number(rest, &exploration->times);
    } else if (strcmp(word, "at") == 0 && trail->count > 0) {
        struct strings *stack = &trail->turns[trail->count - 1].stack;
        if (stack->count < FRAME_LIMIT)
            strings_take(stack, text_shorten(rest, EVIDENCE_TEXT_LIMIT));
    } else if (strcmp(word, "done") == 0 && !exploration->extent) {
        exploration->extent = text_shorten(rest, EVIDENCE_TEXT_LIMIT);
    } else {
        return strcmp(word, "alive") == 0;
    }
    return true;
}

void exploration_end_round(struct exploration *exploration, bool keep) {
    if (keep && exploration->coming.text) {
        trail_free(&exploration->kept);
        exploration->kept = exploration->coming;
        exploration->coming = (struct trail){0};
    }
    trail_free(&exploration->coming);
}

struct trail *exploration_trail(const struct exploration *exploration) {
    return (struct trail *)(exploration->coming.text ? &exploration->coming : &exploration->kept);
}

bool exploration_ended(const struct exploration *exploration, const char *extent) {
    return exploration->extent && strcmp(exploration->extent, extent) == 0;
}

bool exploration_is_exhausted(const struct exploration *exploration) {
    return exploration_ended(exploration, "exhausted");
}

void exploration_free(struct exploration *exploration) {
    free(exploration->extent);
    trail_free(&exploration->coming);
    trail_free(&exploration->kept);
    *exploration = (struct exploration){0};
}
