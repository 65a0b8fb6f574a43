#include "sequence.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_STRANGE_WORDS = 32,
    STRANGE_WORD_SIZE = 48,
    MOST_UNABRIDGED = 6, /* sightings of one step */
    MOST_SHOWN = 12
};

#define WORD_TEXT(name, text) text,
static const char *const words[] = {"nothing", WORDS(WORD_TEXT)};
static const char *const listeners[] = {"undelivered", "close-handler", "exception-handler",
                                        "dispatcher"};
static const char cancelled[] = "cancelled-", error[] = "error";

/* Words that no model says. The last stands for all that found no room. */
static char strange_words[MOST_STRANGE_WORDS + 1][STRANGE_WORD_SIZE] = {[MOST_STRANGE_WORDS] =
                                                                            "something-else"};

struct move move_of(const plan_word *word) {
    static const struct operation *const models[] = {
        call_model,       channel_model, lock_model,     shared_flow_model,
        state_flow_model, job_model,     pipeline_model, operator_model};
    struct move move = {word, NULL, strncmp(word->name, cancelled, strlen(cancelled)) == 0};
    const char *name = word->name + (move.is_cancelled ? strlen(cancelled) : 0);
    for (size_t i = 0; i < COUNT_OF(models); i++)
        for (const struct operation *each = models[i]; each->name; each++)
            if (strcmp(each->name, name) == 0 && (each->waiting || !move.is_cancelled))
                move.operation = each;
    return move;
}

struct step step_at(const struct plan *source, size_t index, struct move *moves) {
    char joint = source->moves[index].joint;
    struct step step = {.move_count = joint == PLAN_SETTLES ? 1 : 2, .joint = joint};
    for (size_t i = 0; i < step.move_count; i++) {
        uint8_t word = source->moves[index + i].word;
        if (!moves[word].word)
            moves[word] = move_of(&source->words[word]);
        if (!moves[word].operation)
            die("a sweep's plan has the unknown operation '%s'", source->words[word].text);
        step.moves[i] = moves[word];
    }
    return step;
}

static bool is_text(const char *text, size_t length, const char *word) {
    return *text == *word && strncmp(text, word, length) == 0 && !word[length];
}

/* From 0 to 999, or else -1. */
static int number_in(const char *text, size_t length) {
    int number = length > 0 && length <= 3 ? 0 : -1;
    for (size_t i = 0; i < length && number >= 0; i++)
        number = text[i] >= '0' && text[i] <= '9' ? 10 * number + text[i] - '0' : -1;
    return number;
}

static atom strange_atom(const char *text, size_t length) {
    size_t i = 0;
    length =
        strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-") < length
            ? STRANGE_WORD_SIZE
            : length;
    if (length >= STRANGE_WORD_SIZE)
        return WORD_COUNT + MOST_STRANGE_WORDS;
    while (i < MOST_STRANGE_WORDS && *strange_words[i] && !is_text(text, length, strange_words[i]))
        i++;
    if (i < MOST_STRANGE_WORDS)
        memcpy(strange_words[i], text, length);
    return (atom)(WORD_COUNT + i);
}

static atom atom_in(const char *text, size_t length) {
    size_t prefix = strlen(error);
    if (number_in(text, length) >= 0)
        return NUMBER(number_in(text, length));
    for (int word = UNIT; word < WORD_COUNT; word++)
        if (is_text(text, length, words[word]))
            return (atom)word;
    bool is_error = length > prefix && strncmp(text, error, prefix) == 0;
    int number = is_error ? number_in(text + prefix, length - prefix) : -1;
    return number >= 0 ? ERROR(number) : strange_atom(text, length);
}

bool sighting_read(struct sighting *sighting, const char *text, size_t length) {
    size_t name = strcspn(text, "=");
    int who = number_in(text, name);
    if (who > MOST_CALLS || name + 1 >= length)
        return false;
    for (int i = 0; who < 0 && i < (int)COUNT_OF(listeners); i++)
        who = is_text(text, name, listeners[i]) ? UNDELIVERED + i : who;
    *sighting =
        (struct sighting){(int16_t)who, atom_in(text + name + 1, length - name - 1), 0, NULL};
    return who > 0;
}

static int by_observer(const void *first, const void *second) {
    const struct sighting *a = first, *b = second;
    if (a->who != b->who)
        return a->who - b->who;
    return a->who == UNDELIVERED || a->who == EXCEPTION_HANDLER ? a->what - b->what
                                                                : a->order - b->order;
}

void sightings_sort(struct sighting *sightings, size_t count) {
    bool is_sorted = true;
    for (size_t i = 0; i < count; i++) {
        sightings[i].order = (int16_t)i;
        is_sorted &= i == 0 || by_observer(&sightings[i - 1], &sightings[i]) <= 0;
    }
    if (!is_sorted)
        qsort(sightings, count, sizeof *sightings, by_observer);
}

const char *atom_kind(atom what) {
    if (what >= NUMBER(0))
        return what >= ERROR(0) ? error : "value";
    return what < WORD_COUNT ? words[what] : strange_words[what - WORD_COUNT];
}

static void print_atom(FILE *out, atom what) {
    if (what >= ERROR(0))
        fprintf(out, "%s%d", error, what - ERROR(0));
    else if (what >= NUMBER(0))
        fprintf(out, "%d", what - NUMBER(0));
    else
        fputs(atom_kind(what), out);
}

struct sightings sightings_of(const struct sequence *sequence, size_t step) {
    return (struct sightings){sequence->sightings + sequence->steps[step].first_sighting,
                              sequence->steps[step].sighting_count};
}

static size_t count_like(struct sightings list, const struct sighting *one) {
    size_t count = 0;
    for (size_t i = 0; i < list.count; i++)
        count += list.items[i].who == one->who && list.items[i].what == one->what;
    return count;
}

static bool are_alike_but_for_order(struct sightings list, struct sightings others) {
    bool alike = list.count == others.count;
    for (size_t i = 0; alike && i < list.count; i++)
        alike = count_like(list, &list.items[i]) == count_like(others, &list.items[i]);
    return alike;
}

char *sightings_text(struct sightings list, struct sightings others, const struct step *step,
                     int number) {
    bool is_single = step->move_count == 1, suspends = step->moves[0].operation->waiting;
    bool abridges = list.count > MOST_UNABRIDGED && !are_alike_but_for_order(list, others);
    bool waits = is_single && suspends;
    /* That a plain call gives Unit is not worth telling, unless the others do not have it. */
    bool hides_nothing =
        others.items && !count_like(others, &(struct sighting){(int16_t)number, UNIT, 0, NULL});
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    size_t shown = 0, hidden = 0;
    int last = 0;
    for (const struct sighting *each = list.items; each < list.items + list.count; each++) {
        bool is_own = is_single && each->who == number;
        waits &= !is_own;
        if (is_own && !suspends && each->what == UNIT && last != number && !hides_nothing)
            continue;
        if (shown == MOST_SHOWN ||
            (abridges && count_like(list, each) == count_like(others, each))) {
            hidden++;
            continue;
        }
        fputs(shown++ == 0 ? "" : each->who == last ? " " : "; ", out);
        if (each->who != last && each->who >= UNDELIVERED)
            fprintf(out, "%s: ", listeners[each->who - UNDELIVERED]);
        else if (each->who != last)
            fprintf(out, is_own && !suspends ? "gives " : "call%d: ", each->who);
        print_atom(out, each->what);
        last = each->who;
    }
    if (waits)
        fprintf(out, "%scall%d waits", shown++ ? "; " : "", number);
    if (hidden)
        fprintf(out, "%s%zu other outcomes", shown++ ? "; and " : "only ", hidden);
    if (shown == 0)
        fputs(words[NOTHING], out);
    return buffer_close(&buffer);
}
