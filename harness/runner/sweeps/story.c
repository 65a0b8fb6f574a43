#include "story.h"

#include "search.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAST_RUN = 4, /* steps that are worth a `repeat` */
    COMMENT_COLUMN = 48
};

/* How many times the `period` steps at the start come in a row. A pair is in no run. */
static size_t repeats(char *const *steps, size_t count, size_t period) {
    size_t length = 0;
    while (length < count && !strchr(steps[length], ' ') &&
           strcmp(steps[length], steps[length % period]) == 0)
        length++;
    return length / period;
}

struct run_of_steps {
    size_t period, times;
};

static struct run_of_steps run_at(char *const *steps, size_t count) {
    for (size_t period = 1; period <= 2; period++)
        if (period * repeats(steps, count, period) >= LEAST_RUN)
            return (struct run_of_steps){period, repeats(steps, count, period)};
    return (struct run_of_steps){1, 1};
}

char *steps_text(char *const *steps, size_t count) {
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    for (size_t i = 0; i < count;) {
        struct run_of_steps run = run_at(steps + i, count - i);
        fprintf(out, "%s%s", i ? " " : "", steps[i]);
        if (run.period == 2)
            fprintf(out, "/%s", steps[i + 1]);
        if (run.times > 1)
            fprintf(out, "*%zu", run.times);
        i += run.period * run.times;
    }
    return buffer_close(&buffer);
}

/* `period` is that of the run which the call stands for, or 0. */
static void print_template(FILE *out, const char *text, const call *of, const char *detail,
                           size_t period) {
    for (; *text; text++) {
        const char *sign = *text == '[' ? text + strcspn(text, "@%") : NULL;
        if (sign && of->arguments[*sign == '%'] == 0) {
            fputs("null", out);
            text = sign + 1;
        } else if (*text == '#' && period && text[-1] == '(') {
            fprintf(out, "%d + %sit", of->number, period == 2 ? "2 * " : "");
        } else if (*text == '#' || *text == '$') {
            fprintf(out, "%d", *text == '#' ? of->number : of->target);
        } else if (*text == '@' || *text == '%') {
            fprintf(out, "%d", of->arguments[*text == '%']);
        } else if (*text == '&' && detail) {
            print_template(out, detail, of, "", period);
        } else if (*text != '[' && *text != ']') {
            fputc(*text, out);
        }
    }
}

/* Takes the code. */
static void add_line(struct story *story, char *code, const char *comment) {
    strings_take(&story->kotlin,
                 *comment ? format("%-*s // %s", COMMENT_COLUMN, code, comment) : copy(code));
    free(code);
}

static char *code_of(const struct account *account, size_t step, size_t move, size_t period) {
    const call *of = &account->calls[step][move];
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    fputs(period ? "    " : "", out);
    if (of->operation->waiting && !period)
        fprintf(out, "val call%d = ", of->number);
    if (of->operation->waiting)
        fprintf(out, "launch { %s", of->is_cancelled ? "cancel(); " : "");
    print_template(out, of->operation->kotlin, of, account->details[step][move], period);
    fputs(of->operation->waiting ? " }" : "", out);
    return buffer_close(&buffer);
}

static void add_pair(struct story *story, const struct account *account, size_t step, char joint,
                     const char *seen) {
    int first = account->calls[step][0].number;
    char *before =
        format("call%d, and %s:", first,
               joint == PLAN_RACES ? "at once on another thread" : "before anything runs");
    char *after = format("call%d%s%s", first + 1, *seen ? ". " : "", seen);
    add_line(story, code_of(account, step, 0, 0), before);
    add_line(story, code_of(account, step, 1, 0), after);
    free(before);
    free(after);
}

/* A call that acts on another names only its first target, so the plan's word follows it. */
static void add_run(struct story *story, const struct account *account, const size_t *played,
                    size_t at, struct run_of_steps run) {
    int first = account->calls[played[at]][0].number;
    char *calls = format("calls %d to %d", first, first - 1 + (int)(run.period * run.times));
    add_line(story, format("repeat(%zu) {", run.times), calls);
    free(calls);
    for (size_t i = at; i < at + run.period; i++)
        add_line(story, code_of(account, played[i], 0, run.period),
                 account->calls[played[i]][0].target ? story->steps.items[i] : "");
    add_line(story, copy("}"), "");
}

/* `played` has the index in the sequence of each step of the story. */
static void write_kotlin(struct story *story, const struct sequence *sequence,
                         const struct account *account, const size_t *played) {
    size_t last = story->steps.count - 1;
    for (size_t i = 0; i <= last;) {
        struct run_of_steps run = run_at(story->steps.items + i, last - i);
        const struct step *step = &sequence->steps[played[i]];
        const char *seen = story->seen.items[i];
        seen = i == last || strcmp(seen, atom_kind(NOTHING)) == 0 ? "" : seen;
        if (run.times > 1)
            add_run(story, account, played, i, run);
        else if (step->move_count == 2)
            add_pair(story, account, played[i], step->joint, seen);
        else
            add_line(story, code_of(account, played[i], 0, 0), seen);
        i += run.period * run.times;
    }
}

struct story story_of(const struct sequence *sequence, const struct ruling *ruling) {
    struct account *account = allocate(1, sizeof *account);
    search_account(sequence, ruling, account);
    struct story story = {.allowed = account->allowed};
    size_t played[PLAN_MOST_MOVES] = {0};
    for (size_t i = 0; i <= ruling->step; i++) {
        const struct step *step = &sequence->steps[i];
        if (i != ruling->step && step->is_skipped)
            continue;
        played[story.steps.count] = i;
        const char *first = step->moves[0].word->text;
        strings_take(&story.steps, step->move_count == 1 ? copy(first)
                                                         : format("%s %c %s", first, step->joint,
                                                                  step->moves[1].word->text));
        strings_take(&story.seen, i == ruling->step ? account->came
                                                    : sightings_text(sightings_of(sequence, i),
                                                                     (struct sightings){0}, step,
                                                                     account->calls[i][0].number));
    }
    write_kotlin(&story, sequence, account, played);
    free(account);
    return story;
}

void story_free(struct story *story) {
    strings_free(&story->steps);
    strings_free(&story->seen);
    strings_free(&story->kotlin);
    strings_free(&story->allowed);
}
