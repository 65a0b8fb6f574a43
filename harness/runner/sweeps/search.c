#include "search.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_BRANCHES = 64,
    MOST_CHOICES = 64, /* in one step; later ones go Kotlin/JVM's way */
    MOST_ASKED = 4,    /* of those, about one rule */
    MOST_PLAYS = 4096  /* of one step from one state */
};

/* A state that fits all that has been seen. */
struct branch {
    const char *departures[MOST_DEPARTURES + 1];
    size_t departure_count;
    struct world world; /* last, as only the calls that it has are copied */
};

struct world *world;

/* For each element, the rules by which it has gone and by which it was reported, or null. */
struct fates {
    const char *gone[MOST_CALLS + 1], *reported[MOST_CALLS + 1];
};

/* What the models' questions are answered from, while one step is played. */
static struct {
    struct branch *branch;
    bool is_loose, is_racing, is_hurried;
    bool answers[MOST_CHOICES];
    size_t asked, answered;
    const char *questions[MOST_CHOICES]; /* the rule that each was about, or null */
    struct sighting said[MOST_SIGHTINGS];
    size_t said_count;
    const char *last_rule;
    struct fates fates;
    struct rule_set *rules;
} play;

void rely_on(const char *rule) {
    play.last_rule = rule ? rule : play.last_rule;
    if (!rule || !play.rules)
        return;
    size_t slot = (uintptr_t)rule % RULE_SLOTS;
    while (play.rules->slots[slot] && play.rules->slots[slot] != rule)
        slot = (slot + 1) % RULE_SLOTS;
    play.rules->slots[slot] = rule;
}

void rule_set_list(const struct rule_set *rules, struct strings *list) {
    for (size_t i = 0; i < RULE_SLOTS; i++)
        if (rules->slots[i])
            strings_include(list, rules->slots[i]);
}

static bool is_element(atom what) {
    return what > NUMBER(0) && what <= NUMBER(MOST_CALLS);
}

void say(const char *rule, int who, atom what) {
    rely_on(rule);
    if (who == UNDELIVERED && is_element(what))
        play.fates.reported[what - NUMBER(0)] = rule;
    if (play.said_count < MOST_SIGHTINGS)
        play.said[play.said_count++] = (struct sighting){(int16_t)who, what, 0, rule};
}

void remove_for_good(const char *rule, atom element) {
    rely_on(rule);
    if (is_element(element))
        play.fates.gone[element - NUMBER(0)] = rule;
}

bool either(void) {
    if (play.asked == play.answered && play.asked < MOST_CHOICES)
        play.answers[play.answered++] = false;
    if (play.asked == play.answered)
        return false;
    play.questions[play.asked] = NULL;
    return play.answers[play.asked++];
}

/* A step may ask about one rule for each of many waiters. To try every mixture would take too long,
 * so after the first few the last answer holds for the rest. */
static bool answer_on(const char *rule) {
    size_t times = 0, last = 0, place = play.asked;
    for (size_t i = 0; i < play.asked; i++) {
        if (play.questions[i] && strcmp(play.questions[i], rule) == 0) {
            times++;
            last = i;
        }
    }
    if (times == MOST_ASKED)
        return play.answers[last];
    bool answer = either();
    if (play.asked > place)
        play.questions[place] = rule;
    return answer;
}

bool may(const char *rule) {
    const char *last_rule = play.last_rule;
    rely_on(rule);
    play.last_rule = last_rule;
    if (!play.is_loose || !answer_on(rule))
        return false;
    struct branch *branch = play.branch;
    for (size_t i = 0; i < branch->departure_count; i++)
        if (strcmp(branch->departures[i], rule) == 0)
            return true;
    if (branch->departure_count < MOST_DEPARTURES)
        branch->departures[branch->departure_count++] = rule;
    return true;
}

bool is_racing(void) {
    return play.is_racing;
}

bool is_hurried(void) {
    return play.is_hurried;
}

/* Sets the answers for the next play of a step. Returns false once all have been given. */
static bool answer_otherwise(void) {
    while (play.answered > 0 && play.answers[play.answered - 1])
        play.answered--;
    if (play.answered > 0)
        play.answers[play.answered - 1] = true;
    return play.answered > 0;
}

static size_t size_of(const struct world *state) {
    return offsetof(struct world, calls) + (size_t)(state->call_count + 1) * sizeof(call);
}

static void copy_branch(struct branch *to, const struct branch *from) {
    memcpy(to, from, offsetof(struct branch, world) + size_of(&from->world));
}

/* Makes the step's calls, and returns whether each has something to act on. */
static bool prepare(const struct step *step, call calls[2]) {
    bool applies = true;
    memset(calls, 0, 2 * sizeof *calls);
    for (size_t i = 0; i < step->move_count; i++) {
        const struct move *move = &step->moves[i];
        const struct operation *operation = calls[i].operation = move->operation;
        calls[i].number = (int16_t)(world->call_count + 1 + (int)i);
        calls[i].arguments[0] = (int16_t)move->word->arguments[0];
        calls[i].arguments[1] = (int16_t)move->word->arguments[1];
        calls[i].is_cancelled = move->is_cancelled;
        applies &= operation->role == STANDS_ALONE ||
                   world->has_object == (operation->role == USES_THE_OBJECT);
        applies = applies && (!operation->applies || operation->applies(&calls[i]));
    }
    return applies && (!calls[0].claim || calls[0].claim != calls[1].claim);
}

static void run_step(const struct step *step, const call calls[2]) {
    call *first = &world->calls[world->call_count + 1];
    memcpy(first, calls, step->move_count * sizeof *calls);
    world->call_count += (int)step->move_count;
    world->last_aftermath = world->aftermath;
    world->aftermath = NULL;
    play.said_count = play.asked = 0;
    play.is_racing = step->joint == PLAN_RACES;
    rely_on(play.is_racing ? RULE_OF_RACES : NULL);
    size_t swapped = play.is_racing && either();
    for (size_t i = 0; i < step->move_count; i++) {
        call *each = first + (i ^ swapped);
        play.is_hurried = i + 1 < step->move_count;
        each->status = RUNNING;
        each->began_in_this_race = play.is_racing && each->is_cancelled;
        world->has_object |= each->operation->role == MAKES_THE_OBJECT;
        each->operation->run(each);
        dismiss_the_cancelled();
    }
    settle();
    for (size_t i = 0; i < step->move_count; i++)
        first[i].began_in_this_race = false;
    sightings_sort(play.said, play.said_count);
}

/* How what a model said differs from what was seen. */
struct difference {
    size_t size;
    const char *rule;
    atom came;
    int weight; /* of the evidence for that rule */
};

static void suspect(struct difference *difference, int weight, const char *rule, atom came) {
    difference->size++;
    if (rule && weight > difference->weight)
        *difference = (struct difference){difference->size, rule, came, weight};
}

static const char *rule_against(const struct sighting *extra) {
    if (extra->who <= world->call_count)
        return world->calls[extra->who].rule;
    if (world->pipeline.last)
        return "LAW-4";
    return extra->who == UNDELIVERED         ? "CHANNEL-22"
           : extra->who == CLOSE_HANDLER     ? "CHANNEL-29"
           : extra->who == EXCEPTION_HANDLER ? (world->node_count ? "JOB-40" : "CHANNEL-26")
                                             : NULL;
}

/* An element that turns up although it is gone is the best evidence; then what the step's own call
 * gave; then what a call gave in place of something else. */
static void weigh(struct difference *difference, const struct sighting *due,
                  const struct sighting *seen, int first_of_step, const struct fates *fates) {
    int who = due ? due->who : seen->who;
    bool is_call = who <= world->call_count;
    const char *const *past = who == UNDELIVERED ? fates->reported : fates->gone;
    const char *fate = seen && is_element(seen->what) ? past[seen->what - NUMBER(0)] : NULL;
    const char *rule = due ? due->rule : rule_against(seen);
    atom came = seen ? seen->what : NOTHING;
    if (fate && (is_call ? world->calls[who].operation->gives_elements : who == UNDELIVERED))
        suspect(difference, is_call ? 4 : 1, fate, came);
    else
        suspect(difference, is_call && who >= first_of_step ? 3 : is_call ? 2 : 1, rule, came);
}

static struct difference compare(const struct sighting *seen, size_t count, int first_of_step,
                                 const struct fates *fates) {
    struct difference difference = {.rule = play.last_rule};
    const struct sighting *due = play.said, *due_end = due + play.said_count, *end = seen + count;
    while (due < due_end || seen < end) {
        int order = due == due_end ? 1 : seen == end ? -1 : due->who - seen->who;
        if (order == 0 && due->who == UNDELIVERED)
            order = due->what - seen->what;
        if (order != 0 || due->what != seen->what)
            weigh(&difference, order <= 0 ? due : NULL, order >= 0 ? seen : NULL, first_of_step,
                  fates);
        due += order <= 0;
        seen += order >= 0;
    }
    return difference;
}

static bool is_as_said(struct sightings seen) {
    bool is_same = seen.count == play.said_count;
    for (size_t i = 0; is_same && i < seen.count; i++)
        is_same = seen.items[i].who == play.said[i].who && seen.items[i].what == play.said[i].what;
    return is_same;
}

/* The states before a step, and those after it. */
static struct frontier {
    struct branch branches[MOST_BRANCHES + 1];
    size_t count;
} frontiers[2];

/* Keeps the branch that was just played, which is in the first free place. */
static void keep(struct frontier *after) {
    const struct branch *played = &after->branches[after->count];
    for (struct branch *each = after->branches; each < played; each++) {
        if (memcmp(&each->world, &played->world, size_of(&played->world)) == 0) {
            if (played->departure_count < each->departure_count)
                copy_branch(each, played);
            return;
        }
    }
    after->count += after->count < MOST_BRANCHES;
}

struct pursuit {
    const struct sequence *sequence;
    size_t doomed_step;      /* is wrong whatever was seen; or SIZE_MAX */
    size_t examined_step;    /* the one for which `nearest` and `account` are wanted; or SIZE_MAX */
    struct account *account; /* or null */
    struct difference nearest;
    struct frontier *before;
};

static void examine(struct pursuit *pursuit, const struct step *step, const struct fates *fates) {
    int first = world->call_count + 1 - (int)step->move_count;
    struct sightings seen = sightings_of(pursuit->sequence, pursuit->examined_step);
    struct difference difference = compare(seen.items, seen.count, first, fates);
    /* What the calls gave shows the order of a race, so the order that agrees with it is nearer. */
    const struct difference *nearest = &pursuit->nearest;
    if (!nearest->rule || difference.size < nearest->size ||
        (play.is_racing && difference.size == nearest->size && difference.weight < nearest->weight))
        pursuit->nearest = difference;
    if (pursuit->account && pursuit->account->allowed.count < MOST_ALLOWED) {
        struct sightings said = {play.said, play.said_count};
        char *text = sightings_text(said, seen, step, first);
        if (!pursuit->account->came)
            pursuit->account->came = sightings_text(seen, said, step, first);
        strings_include(&pursuit->account->allowed, text);
        free(text);
    }
}

/* Plays the step in every way from every state, and keeps those that fit. */
static void branch_out(struct pursuit *pursuit, size_t index, const call calls[2]) {
    const struct step *step = &pursuit->sequence->steps[index];
    struct frontier *before = pursuit->before, *after = &frontiers[before == frontiers];
    static struct fates fates;
    if (index == pursuit->examined_step)
        fates = play.fates;
    after->count = 0;
    for (size_t i = 0; i < before->count; i++) {
        size_t plays = play.answered = 0;
        do {
            play.branch = &after->branches[after->count];
            copy_branch(play.branch, &before->branches[i]);
            world = &play.branch->world;
            run_step(step, calls);
            if (index == pursuit->examined_step)
                examine(pursuit, step, &fates);
            if (index != pursuit->doomed_step && is_as_said(sightings_of(pursuit->sequence, index)))
                keep(after);
        } while (answer_otherwise() && ++plays < MOST_PLAYS);
    }
    pursuit->before = after;
}

static struct branch *first_branch(void) {
    frontiers[0].count = 1;
    memset(frontiers[0].branches, 0, offsetof(struct branch, world.calls) + sizeof(call));
    return frontiers[0].branches;
}

/* Its kind is RULING_EXACT if the sequence fits, with or without departures. */
static struct ruling pursue(struct pursuit *pursuit, bool is_loose) {
    const struct sequence *sequence = pursuit->sequence;
    play.is_loose = is_loose;
    pursuit->before = frontiers;
    first_branch();
    if (pursuit->examined_step != SIZE_MAX)
        memset(&play.fates, 0, sizeof play.fates);
    for (size_t i = 0; i < sequence->step_count; i++) {
        call calls[2];
        world = &pursuit->before->branches[0].world;
        if (sequence->steps[i].is_refused)
            continue;
        if (prepare(&sequence->steps[i], calls) == sequence->steps[i].is_skipped)
            return (struct ruling){RULING_MISPLAYED, .step = i};
        for (size_t j = 0; pursuit->account && j < sequence->steps[i].move_count; j++) {
            pursuit->account->calls[i][j] = calls[j];
            if (calls[j].operation->detail && !sequence->steps[i].is_skipped)
                pursuit->account->details[i][j] = calls[j].operation->detail(&calls[j]);
        }
        if (!sequence->steps[i].is_skipped)
            branch_out(pursuit, i, calls);
        if (pursuit->before->count == 0)
            return (struct ruling){RULING_WRONG, .step = i};
    }
    const struct branch *best = pursuit->before->branches;
    for (size_t i = 1; i < pursuit->before->count; i++)
        if (pursuit->before->branches[i].departure_count < best->departure_count)
            best = &pursuit->before->branches[i];
    struct ruling ruling = {RULING_EXACT, .step = SIZE_MAX};
    memcpy(ruling.departures, best->departures, sizeof ruling.departures);
    return ruling;
}

struct ruling search_judge(struct sequence *sequence, bool broke_off, struct rule_set *rules) {
    for (const struct step *each = sequence->steps; each < sequence->steps + sequence->step_count;
         each++)
        sightings_sort(sequence->sightings + each->first_sighting, each->sighting_count);
    struct pursuit pursuit = {sequence, broke_off ? sequence->step_count - 1 : SIZE_MAX,
                              .examined_step = SIZE_MAX};
    play.rules = rules;
    struct ruling exact = pursue(&pursuit, false);
    play.rules = NULL;
    if (exact.kind == RULING_EXACT)
        return exact;
    struct ruling ruling = pursue(&pursuit, true);
    if (ruling.kind == RULING_MISPLAYED)
        return ruling;
    bool departs = ruling.kind == RULING_EXACT;
    ruling.kind = departs ? RULING_DEPARTS : RULING_WRONG;
    ruling.step = pursuit.examined_step = departs ? exact.step : ruling.step;
    pursue(&pursuit, !departs);
    ruling.rule = departs ? ruling.departures[0] : pursuit.nearest.rule;
    ruling.came = pursuit.nearest.came;
    ruling.weight = pursuit.nearest.weight;
    return ruling;
}

void search_account(const struct sequence *sequence, const struct ruling *ruling,
                    struct account *account) {
    struct pursuit pursuit = {sequence, ruling->step, ruling->step, .account = account};
    pursue(&pursuit, ruling->kind == RULING_WRONG);
}

bool search_can_begin_with(struct move move) {
    call calls[2];
    struct step step = {{move, move}, .move_count = 1};
    world = &first_branch()->world;
    return prepare(&step, calls);
}

/* Returns where the sequence was cut. */
static size_t play_alone(const struct plan *source, struct move *moves) {
    play.branch = first_branch();
    world = &play.branch->world;
    struct step step;
    for (size_t i = 0; i < source->move_count; i += step.move_count) {
        call calls[2];
        step = step_at(source, i, moves);
        play.answered = 0;
        if (prepare(&step, calls))
            run_step(&step, calls);
        else if (source->moves[i + step.move_count - 1].is_vital)
            return i + step.move_count - 1;
    }
    return PLAN_WHOLE;
}

void rule_set_of_plan(struct rule_set *rules, const char *plan_text) {
    static struct plan source;
    struct move moves[PLAN_MOST_WORDS] = {0};
    plan_open(&source, plan_text);
    play.is_loose = false;
    play.rules = rules;
    for (size_t cut = PLAN_WHOLE; plan_next(&source, cut);)
        cut = play_alone(&source, moves);
    play.rules = NULL;
    if (source.error)
        die("a sweep's plan cannot be read: %s", source.error);
}
