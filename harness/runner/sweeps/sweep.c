#include "sweep.h"

#include "../base/text.h"
#include "search.h"

#include <stdlib.h>
#include <string.h>

enum {
    QUOTE_LIMIT = 60,
    MOST_REMEMBERED = 16,
    MOST_ROUNDS = 1000000000
};

struct reader {
    struct plan plan;
    struct move moves[PLAN_MOST_WORDS];
    bool is_over;
    size_t next_move, cut;
    size_t rounds;                   /* of the present sequence */
    uint64_t hash;                   /* of what has been seen in it */
    uint64_t exact[MOST_REMEMBERED]; /* Those of its rounds that need not be judged again. */
    size_t exact_count, sound_orders;
    struct sequence sequence;
};

static void begin_round(struct reader *reader) {
    reader->sequence.step_count = reader->sequence.sighting_count = reader->next_move = 0;
    reader->hash = 0;
}

static void advance(struct reader *reader) {
    reader->is_over = !plan_next(&reader->plan, reader->cut);
    reader->cut = PLAN_WHOLE;
    reader->rounds = reader->exact_count = reader->sound_orders = 0;
}

void sweep_open(struct sweep *sweep) {
    struct reader *reader = sweep->reader = allocate(1, sizeof *reader);
    plan_open(&reader->plan, sweep->plan);
    advance(reader);
}

static size_t length_of(const struct sequence *sequence, size_t last) {
    size_t length = 0;
    for (size_t i = 0; i <= last; i++)
        length += sequence->steps[i].is_skipped ? 0 : sequence->steps[i].move_count;
    return length;
}

static const char *subject_of(const struct sequence *sequence, size_t last) {
    const char *subject = NULL;
    size_t count = 0;
    for (const struct step *each = sequence->steps; each < sequence->steps + last; each++)
        if (each->moves[0].operation->is_subject && count++ == 0)
            subject = each->moves[0].word->name;
    return count == 1 ? subject : NULL;
}

static char *name_of(const struct sequence *sequence, size_t last, const char *rule,
                     const char *came) {
    const struct step *step = &sequence->steps[last];
    const char *first = step->moves[0].word->name, *subject = subject_of(sequence, last);
    if (subject)
        return format("%s %s/%s %s", rule, subject, first, came);
    return step->move_count == 1
               ? format("%s %s %s", rule, first, came)
               : format("%s %s%c%s %s", rule, first, step->joint, step->moves[1].word->name, came);
}

static struct fault *find_fault(struct sweep *sweep, const char *name, bool may_add) {
    for (size_t i = 0; i < sweep->fault_count; i++)
        if (strcmp(sweep->faults[i].name, name) == 0)
            return &sweep->faults[i];
    if (!may_add)
        return NULL;
    sweep->faults = grow(sweep->faults, sweep->fault_count, sizeof *sweep->faults);
    sweep->faults[sweep->fault_count] = (struct fault){copy(name), .length = SIZE_MAX};
    return &sweep->faults[sweep->fault_count++];
}

/* Departures have a limit of their own, so that they never crowd out a broken contract. */
static bool has_room(const struct sweep *sweep, bool only_departs) {
    size_t count = 0;
    for (size_t i = 0; i < sweep->fault_count; i++)
        count += sweep->faults[i].only_departs == only_departs;
    return count < FAULT_LIMIT;
}

/* `way` says how the process ended, or is null. */
static struct fault *note(struct sweep *sweep, const struct ruling *ruling, const char *way,
                          size_t times) {
    const struct reader *reader = sweep->reader;
    bool departs = ruling->kind == RULING_DEPARTS;
    for (size_t i = 0; departs && !sweep->is_shrinking && ruling->departures[i]; i++)
        strings_include(&sweep->departures, ruling->departures[i]);
    char *name =
        name_of(&reader->sequence, ruling->step, ruling->rule, way ? way : atom_kind(ruling->came));
    bool may_add = !sweep->is_shrinking && (way || has_room(sweep, departs));
    struct fault *fault = find_fault(sweep, name, may_add);
    bool is_steady = !sweep_is_racing(sweep);
    if (!fault && is_steady && !sweep->is_shrinking && !departs)
        strings_include(&sweep->more_faults, name);
    free(name);
    if (!fault)
        return NULL;
    fault->is_steady |= is_steady;
    fault->count += sweep->is_shrinking ? 0 : times;
    size_t length = length_of(&reader->sequence, ruling->step);
    if (length < fault->length) {
        story_free(&fault->story);
        fault->story = story_of(&reader->sequence, ruling);
        fault->rule = ruling->rule;
        fault->only_departs = departs;
        fault->length = length;
        fault->weight = ruling->weight;
        fault->may_shrink = !way && (reader->plan.is_walk || sweep->is_shrinking);
        sweep->newest = fault;
    }
    return fault;
}

static bool is_known_to_be_exact(const struct reader *reader) {
    for (size_t i = 0; i < reader->exact_count; i++)
        if (reader->exact[i] == reader->hash)
            return true;
    return false;
}

/* Whether the step is a race or follows one, and the sequence went right in each order. */
static bool is_down_to_timing(const struct reader *reader, size_t step) {
    for (size_t i = 0; i <= step && reader->sound_orders == PLAN_ORDERS; i++)
        if (reader->sequence.steps[i].joint == PLAN_RACES)
            return true;
    return false;
}

/* Whether it makes a suspend call, or collects a law's flow. */
static bool has_a_call(const struct sequence *sequence) {
    for (size_t i = 0; i < sequence->step_count; i++) {
        const struct step *step = &sequence->steps[i];
        for (size_t j = 0; !step->is_skipped && j < step->move_count; j++)
            if (step->moves[j].operation->waiting ||
                strncmp(step->moves[j].operation->name, "by-", 3) == 0)
                return true;
    }
    return false;
}

static char *end_sequence(struct sweep *sweep, size_t times) {
    struct reader *reader = sweep->reader;
    if (reader->cut == PLAN_WHOLE && reader->next_move < reader->plan.move_count)
        return copy("a sequence ends too soon");
    struct ruling ruling = {RULING_EXACT, .step = 0};
    if (!is_known_to_be_exact(reader)) {
        ruling = search_judge(&reader->sequence, false, &sweep->rules);
        if (ruling.kind == RULING_EXACT && reader->exact_count < MOST_REMEMBERED)
            reader->exact[reader->exact_count++] = reader->hash;
    }
    if (ruling.kind == RULING_MISPLAYED) {
        const struct step *step = &reader->sequence.steps[ruling.step];
        return format("`%s` was %s", step->moves[0].word->text,
                      step->is_skipped ? "skipped, although it had something to act on"
                                       : "played, although it had nothing to act on");
    }
    if (ruling.kind == RULING_WRONG && is_down_to_timing(reader, ruling.step))
        ruling.rule = RULE_OF_RACES;
    if (ruling.kind != RULING_EXACT)
        note(sweep, &ruling, NULL, times);
    reader->sound_orders += reader->rounds < PLAN_ORDERS && ruling.kind != RULING_WRONG;
    bool counts = reader->cut == PLAN_WHOLE && !sweep->is_shrinking;
    sweep->sequences += counts ? times : 0;
    sweep->has_called = sweep->has_called || (counts && has_a_call(&reader->sequence));
    sweep->races += counts && reader->plan.has_race && reader->rounds == 0;
    begin_round(reader);
    if (!reader->plan.has_race)
        advance(reader);
    else if (++reader->rounds == MOST_ROUNDS)
        return copy("a race has no end");
    return NULL;
}

static bool starts_with(const char **text, const char *word) {
    size_t length = strlen(word);
    bool starts = strncmp(*text, word, length) == 0;
    *text += starts ? length : 0;
    return starts;
}

static bool begin_step(struct reader *reader, const char *token, size_t length) {
    if (reader->next_move == reader->plan.move_count ||
        (reader->cut != PLAN_WHOLE && reader->next_move > reader->cut))
        return false;
    struct step step = step_at(&reader->plan, reader->next_move, reader->moves);
    const char *at = token;
    if (!starts_with(&at, step.moves[0].word->text) ||
        (step.move_count == 2 &&
         (*at++ != step.joint || !starts_with(&at, step.moves[1].word->text))) ||
        at != token + length)
        return false;
    step.first_sighting = reader->sequence.sighting_count;
    reader->sequence.steps[reader->sequence.step_count++] = step;
    reader->next_move += step.move_count;
    return true;
}

static bool skip_step(struct reader *reader, struct step *step) {
    if (!step || step->is_skipped || step->sighting_count > 0)
        return false;
    step->is_skipped = true;
    if (reader->plan.moves[reader->next_move - 1].is_vital)
        reader->cut = reader->next_move - 1;
    return true;
}

static bool add_sighting(struct reader *reader, struct step *step, const char *token,
                         size_t length) {
    struct sequence *sequence = &reader->sequence;
    if (!step || step->is_skipped || sequence->sighting_count == MOST_SIGHTINGS ||
        !sighting_read(&sequence->sightings[sequence->sighting_count], token, length))
        return false;
    sequence->sighting_count++;
    step->sighting_count++;
    return true;
}

static bool hear_token(struct sweep *sweep, const char *token, size_t length) {
    struct reader *reader = sweep->reader;
    struct sequence *sequence = &reader->sequence;
    struct step *step = sequence->step_count ? &sequence->steps[sequence->step_count - 1] : NULL;
    for (size_t i = 0; reader->plan.has_race && i <= length; i++)
        reader->hash = (reader->hash ^ (i < length ? (uint8_t)token[i] : ' ')) * 0x100000001b3U;
    if (length == 1 && *token == '-')
        return skip_step(reader, step);
    if (length == 1 && *token == '!' && step)
        return step->stops_early = true;
    if (*token == '?' && length > 1 && skip_step(reader, step)) {
        char *entry = must(strndup(token + 1, length - 1));
        strings_include(&sweep->refusing, entry);
        free(entry);
        return step->is_refused = true;
    }
    if (memchr(token, '=', length))
        return add_sighting(reader, step, token, length);
    bool may_end = reader->rounds >= (reader->cut == PLAN_WHOLE ? PLAN_ORDERS : 1);
    if (step || !may_end || length != strlen("next") || !starts_with(&token, "next"))
        return begin_step(reader, token, length);
    sweep->is_unraced |= reader->cut == PLAN_WHOLE && reader->rounds == PLAN_ORDERS;
    begin_round(reader);
    advance(reader);
    return true;
}

char *sweep_hear(struct sweep *sweep, const char *text, size_t times) {
    struct reader *reader = sweep->reader;
    char *breach = NULL;
    for (size_t length; !breach && *text; text += length + strspn(text + length, " \t")) {
        length = strcspn(text, " \t");
        if (!reader->is_over && length == 1 && *text == '.') {
            breach = end_sequence(sweep, times);
        } else if (reader->is_over || !hear_token(sweep, text, length)) {
            char *rest = text_shorten(text, QUOTE_LIMIT);
            breach = format("its plan does not lead to `%s`", rest);
            free(rest);
        }
    }
    if (breach) { /* What follows cannot be placed. */
        begin_round(reader);
        reader->is_over = true;
    }
    return breach;
}

bool sweep_is_over(const struct sweep *sweep) {
    return sweep->reader->is_over;
}

bool sweep_is_racing(const struct sweep *sweep) {
    return sweep->reader->plan.has_race && sweep->reader->rounds >= PLAN_ORDERS;
}

char *sweep_present_sequence(const struct sweep *sweep) {
    const struct plan *source = &sweep->reader->plan;
    if (sweep->reader->is_over)
        return NULL;
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    for (const plan_move *each = source->moves; each < source->moves + source->move_count; each++) {
        fprintf(out, "%s,", source->words[each->word].text);
        if (each->joint != PLAN_SETTLES)
            fprintf(out, "%c,", each->joint);
    }
    return buffer_close(&buffer);
}

struct place sweep_place(const struct sweep *sweep) {
    const struct sequence *sequence = &sweep->reader->sequence;
    struct place place = {0};
    const struct operation *last = NULL;
    for (size_t i = 0; i < sequence->step_count; i++) {
        const struct step *step = &sequence->steps[i];
        if (step->is_skipped)
            continue;
        const char *call_before = last && last->waiting ? last->name : place.call;
        const struct move *move = &step->moves[step->stops_early ? 0 : step->move_count - 1];
        last = move->operation;
        place = (struct place){last->name, move->word->text, call_before};
    }
    return place;
}

struct fault *sweep_break_off(struct sweep *sweep, const char *way, const char *breakdown) {
    struct sequence *sequence = &sweep->reader->sequence;
    while (sequence->steps[sequence->step_count - 1].is_skipped)
        sequence->step_count--;
    struct ruling ruling = search_judge(sequence, true, NULL);
    if (ruling.kind != RULING_WRONG)
        return NULL;
    if (is_down_to_timing(sweep->reader, ruling.step))
        ruling.rule = RULE_OF_RACES;
    if (ruling.step + 1 < sequence->step_count) /* It had gone wrong before. */
        note(sweep, &ruling, NULL, 1);
    struct fault *fault = note(sweep, &ruling, way, 1);
    if (fault && !fault->breakdown)
        fault->breakdown = copy(breakdown);
    return fault;
}

static int by_gravity(const void *first, const void *second) {
    const struct fault *a = first, *b = second;
    if (a->only_departs != b->only_departs)
        return a->only_departs - b->only_departs;
    if (a->length != b->length)
        return a->length < b->length ? -1 : 1;
    if (a->weight != b->weight)
        return b->weight - a->weight;
    if (a->count != b->count)
        return a->count < b->count ? 1 : -1;
    int longer = (int)strlen(a->name) - (int)strlen(b->name); /* as with a cancelled caller */
    return longer ? longer : strcmp(a->name, b->name);
}

void sweep_close(struct sweep *sweep) {
    free(sweep->reader);
    sweep->reader = NULL;
    sweep->newest = NULL;
    if (sweep->fault_count > 1)
        qsort(sweep->faults, sweep->fault_count, sizeof *sweep->faults, by_gravity);
}

void sweep_free(struct sweep *sweep) {
    strings_free(&sweep->refusing);
    for (size_t i = 0; i < sweep->fault_count; i++) {
        free(sweep->faults[i].name);
        free(sweep->faults[i].schedule);
        free(sweep->faults[i].breakdown);
        story_free(&sweep->faults[i].story);
    }
    free(sweep->faults);
    free(sweep->reader);
    free(sweep->plan);
    strings_free(&sweep->more_faults);
    strings_free(&sweep->departures);
    *sweep = (struct sweep){0};
}
