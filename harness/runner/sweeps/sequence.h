/* One sequence as it was played: its steps, and what was seen in each. */
#ifndef KCTS_RUNNER_SEQUENCE_H
#define KCTS_RUNNER_SEQUENCE_H

#include "../../../spec/models/model.h"
#include "../../plan/plan.h"
#include "../base/util.h"

enum {
    MOST_SIGHTINGS = 32768
};

/* A word of a plan, as the models know it. */
struct move {
    const plan_word *word;
    const struct operation *operation;
    bool is_cancelled; /* Its caller is, from the start. */
};

struct sighting {
    int16_t who;
    atom what;
    int16_t order;    /* among those of its step */
    const char *rule; /* only of what a model says */
};

/* One move or a pair, and all that follows until the coroutines wait. */
struct step {
    struct move moves[2];
    size_t move_count;
    char joint;
    bool is_skipped;  /* It had nothing to act on. */
    bool is_refused;  /* Or it had, and the runtime would not take it. */
    bool stops_early; /* The process has ended in the first move of its pair. */
    size_t first_sighting, sighting_count;
};

struct sequence {
    struct step steps[PLAN_MOST_MOVES];
    size_t step_count;
    struct sighting sightings[MOST_SIGHTINGS];
    size_t sighting_count;
};

/* Its operation is null if no model has one of that name. */
struct move move_of(const plan_word *word);
/* Makes the step that starts at this move of the plan's present sequence. `moves` has a place for
 * each word of the plan, and is filled as they come. */
struct step step_at(const struct plan *source, size_t index, struct move *moves);

/* Reads `WHO=WHAT`, and returns whether it is well formed. */
bool sighting_read(struct sighting *sighting, const char *text, size_t length);
/* By who saw them, and then in their order, except where that means nothing. */
void sightings_sort(struct sighting *sightings, size_t count);
/* The word for an atom's kind, such as `value` for any number. */
const char *atom_kind(atom what);

struct sightings {
    const struct sighting *items;
    size_t count;
};

struct sightings sightings_of(const struct sequence *sequence, size_t step);
/* As in "call2: 1; gives true; undelivered: 3", of a step whose first call has this number. Of a
 * long list it leaves out what `others` has too. The caller frees the text. */
char *sightings_text(struct sightings list, struct sightings others, const struct step *step,
                     int number);

#endif
