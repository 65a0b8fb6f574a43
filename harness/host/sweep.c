/* Plays each sequence of a sweep's plan. */
#include "sweep.h"

#include "../plan/plan.h"

#include <errno.h>
#include <setjmp.h>
#include <string.h>

enum {
    SEQUENCES_IN_A_WRITE = 100 /* The runner takes each write as a sign of life. */
};

static const char cancelled[] = "cancelled-";

static struct plan the_plan;
static const k_operations *const *tables;
static const k_operation *operations[PLAN_MOST_WORDS]; /* for each word of the plan */
static size_t cut;
static k_move *rivals_move;
static _Thread_local jmp_buf *after_a_refusal;
static _Thread_local bool is_in_first_move; /* of a pair */
static enum {
    IN_ORDER,
    REVERSED,
    AT_ONCE
} racing;

static bool is_cancelled(const plan_word *word) {
    return strncmp(word->name, cancelled, strlen(cancelled)) == 0;
}

static const k_operation *find_in(const k_operations *table, const char *name) {
    const k_operation *each = table->rows;
    while (each->name && strcmp(each->name, name) != 0)
        each++;
    return each->name ? each : NULL;
}

static const k_operation *operation_of(uint8_t index) {
    const plan_word *word = &the_plan.words[index];
    const char *name = word->name + (is_cancelled(word) ? strlen(cancelled) : 0);
    const k_operation **found = &operations[index];
    if (!*found)
        *found = find_in(&host_call_operations, name);
    for (const k_operations *const *each = tables; !*found && *each; each++)
        *found = find_in(*each, name);
    if (!*found)
        host_give_up(word->text, ENOSYS);
    return *found;
}

static bool consider(const plan_move *move, int ahead) {
    const plan_word *word = &the_plan.words[move->word];
    return host_consider(operation_of(move->word), word->arguments, is_cancelled(word), ahead);
}

static void make_rivals_move(void) {
    host_make(rivals_move);
}

static void make_one_of(k_move *move, const k_move *first) {
    is_in_first_move = move == first;
    host_make(move);
    is_in_first_move = false;
}

static void play_pair(const plan_move *pair) {
    is_in_first_move = true;
    k_move *first = host_admit();
    is_in_first_move = false;
    k_move *second = host_admit();
    if (pair->joint == PLAN_RACES && racing == AT_ONCE) {
        rivals_move = second;
        k_start_rival(make_rivals_move);
        make_one_of(first, first);
        k_join_rival();
    } else {
        bool is_reversed = pair->joint == PLAN_RACES && racing == REVERSED;
        make_one_of(is_reversed ? second : first, first);
        make_one_of(is_reversed ? first : second, first);
    }
}

void host_pass_the_point_of_refusal(void) {
    after_a_refusal = NULL;
}

void host_tell_sweep_of_lack(const char *entry, bool can_skip) {
    if (is_in_first_move)
        host_say("!");
    is_in_first_move = false;
    if (!after_a_refusal || !can_skip)
        return;
    char word[PLAN_WORD_SIZE * 2];
    snprintf(word, sizeof word, "?%s", entry);
    host_say(word);
    jmp_buf *target = after_a_refusal;
    after_a_refusal = NULL;
    if (host_from.unwind)
        host_from.unwind(false);
    host_run_entry(NULL);
    longjmp(*target, 1);
}

/* A runtime may refuse a plain call in one state only, as Rust must an unlock with no guard. */
static bool play_alone(void) {
    k_move *move = host_admit();
    jmp_buf here;
    if (setjmp(here)) {
        host_withdraw();
        return false;
    }
    after_a_refusal = !move->operation->flags && !move->operation->applies ? &here : NULL;
    host_make(move);
    after_a_refusal = NULL;
    return true;
}

/* Returns whether it had something to act on, and was not refused. */
static bool play_step(const plan_move *step) {
    const char *first = the_plan.words[step->word].text;
    bool is_pair = step->joint != PLAN_SETTLES;
    char both[2 * PLAN_WORD_SIZE];
    if (is_pair)
        snprintf(both, sizeof both, "%s%c%s", first, step->joint,
                 the_plan.words[step[1].word].text);
    host_say(is_pair ? both : first);
    if (!consider(step, 0) || (is_pair && !consider(step + 1, 1))) {
        host_say("-");
        return false;
    }
    if (is_pair)
        play_pair(step);
    else if (!play_alone())
        return false;
    host_settle();
    return true;
}

static void play_sequence(void) {
    cut = PLAN_WHOLE;
    for (size_t i = 0; i < the_plan.move_count && cut == PLAN_WHOLE; i++) {
        const plan_move *step = &the_plan.moves[i];
        i += step->joint != PLAN_SETTLES;
        if (!play_step(step) && the_plan.moves[i].is_vital)
            cut = i;
    }
    host_stop_listening();
    host_end_moves(tables);
    host_say(".");
    host_end_line();
}

static void play_race(void) {
    for (racing = IN_ORDER; racing != AT_ONCE; racing++) {
        play_sequence();
        host_end_sequence();
    }
    if (cut == PLAN_WHOLE)
        host_race(play_sequence, the_plan.rounds);
    host_say("next");
    host_end_line();
}

void host_break_off_sweep(void) {
    after_a_refusal = NULL;
    host_end_line();
    host_release_output();
    host_stop_listening();
}

void host_clear_up_sweep(void) {
    host_end_moves(tables);
    host_end_line();
    host_end_sweep();
}

void k__sweep(const k_operations *const *given) {
    tables = given;
    memset(operations, 0, sizeof operations);
    plan_open(&the_plan, host_plan());
    bool races = host_permits(k__capability_threads);
    if (races)
        host_begin_races();
    host_hold_output();
    cut = PLAN_WHOLE;
    for (size_t count = 1; plan_next(&the_plan, cut); count++) {
        if (the_plan.has_race) {
            play_race();
        } else {
            play_sequence();
            host_end_sequence();
        }
        if (count % SEQUENCES_IN_A_WRITE == 0 || the_plan.has_race)
            host_offer_output();
    }
    if (the_plan.error)
        host_give_up(the_plan.error, EINVAL);
    if (races)
        host_end_races();
    host_release_output();
    host_end_sweep();
}
