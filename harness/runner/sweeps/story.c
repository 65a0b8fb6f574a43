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

static void print_template(FILE *out, const char *text, const call *of, const char *detail) {
    for (; *text; text++) {
        const char *sign = *text == '[' ? text + strcspn(text, "@%") : NULL;
        if (sign && of->arguments[*sign == '%'] == 0) {
            fputs("null", out);
            text = sign + 1;
        } else if (*text == '#' || *text == '$') {
            fprintf(out, "%d", *text == '#' ? of->number : of->target);
        } else if (*text == '@' || *text == '%') {
            fprintf(out, "%d", of->arguments[*text == '%']);
        } else if (*text == '&') {
            print_template(out, detail, of, "");
        } else if (*text != '[' && *text != ']') {
            fputc(*text, out);
        }
    }
}

/* Takes the code. */
static void add_line(struct story *story, const char *indent, char *code, const char *comment) {
    int width = *comment ? COMMENT_COLUMN - (int)strlen(indent) : 0;
    strings_take(&story->kotlin,
                 format("%s%-*s%s%s", indent, width, code, *comment ? " // " : "", comment));
    free(code);
}

static char *code_of(const call *of, const char *detail) {
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    if (of->operation->waiting)
        fprintf(out, "val call%d = launch { %s", of->number, of->is_cancelled ? "cancel(); " : "");
    print_template(out, of->operation->kotlin, of, detail);
    fputs(of->operation->waiting ? " }" : "", out);
    return buffer_close(&buffer);
}

static void add_step(struct story *story, const struct step *step, const call calls[2],
                     const char *const details[2], const char *indent, const char *comment) {
    for (size_t i = 0; i < step->move_count; i++) {
        char *code = code_of(&calls[i], details[i]);
        char *said = step->move_count == 1 ? copy(comment)
                     : i == 1              ? format("call%d%s%s", calls[i].number, *comment ? ". " : "",
                                                    comment)
                                           : format("call%d, and %s:", calls[i].number,
                                       step->joint == PLAN_RACES ? "at once on another thread"
                                                                              : "before any coroutine runs");
        add_line(story, indent, code, said);
        free(said);
    }
}

/* `played` has the index in the sequence of each step of the story. */
static void write_kotlin(struct story *story, const struct sequence *sequence,
                         const struct account *account, const size_t *played) {
    size_t last = story->steps.count - 1;
    for (size_t i = 0; i <= last;) {
        struct run_of_steps run = run_at(story->steps.items + i, last - i);
        if (run.times > 1) {
            int first = account->calls[played[i]][0].number;
            char *calls = format("calls %d to %d", first, first - 1 + (int)(run.period * run.times));
            add_line(story, "", format("repeat(%zu) {", run.times), calls);
            free(calls);
        }
        for (size_t j = i; j < i + run.period; j++) {
            const char *seen = story->seen.items[j];
            bool is_told = j < last && run.times == 1 && strcmp(seen, "unit") != 0;
            add_step(story, &sequence->steps[played[j]], account->calls[played[j]],
                     account->details[played[j]], run.times > 1 ? "    " : "",
                     !is_told ? "" : strcmp(seen, "nothing") == 0 ? "waits" : seen);
        }
        if (run.times > 1)
            add_line(story, "", copy("}"), "");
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
        if (step->is_skipped)
            continue;
        played[story.steps.count] = i;
        const char *first = step->moves[0].word->text;
        strings_take(&story.steps, step->move_count == 1 ? copy(first)
                                                         : format("%s %c %s", first, step->joint,
                                                                  step->moves[1].word->text));
        bool is_plain = step->move_count == 1 && !step->moves[0].operation->waiting;
        strings_take(&story.seen,
                     sightings_text(sequence->sightings + step->first_sighting, step->sighting_count,
                                    is_plain ? account->calls[i][0].number : 0));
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
