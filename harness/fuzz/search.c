#include "search.h"

#include "difference.h"
#include "generate.h"

#include <stdlib.h>
#include <string.h>

/* A batch's programs are arguments of one process, and must fit in a megabyte. What follows a new
 * difference is run in vain, so batches start small. */
enum {
    BATCH = 1000,
    FIRST_BATCH = 64,
    BATCH_GROWTH = 4
};

bool fuzz_search_without(fuzz_search *self, enum fuzz_side lacking, const char *need) {
    const char *name = self->pair.hellos[lacking].name;
    fuzz_text gone = fuzz_do_without(&self->menu, need);
    if (fuzz_opening(&self->menu) == FUZZ_CODE_COUNT)
        die("%s lacks %s, so none of start, launch, async and job is left", name, need);
    if (*gone.text)
        printf("Left out, as %s lacks %s:%s\n", name, need, gone.text);
    return *gone.text;
}

/* An operation's events have kinds such as `3:delay` and `3:launch:body`. */
static void note_use(fuzz_search *self, const struct event *event) {
    const char *colon = strchr(event->kind, ':');
    if (!colon || strstr(event->detail, FUZZ_SKIPPED))
        return;
    size_t length = strcspn(colon + 1, ":");
    for (int code = 0; code < FUZZ_CODE_COUNT; code++) {
        const char *word = fuzz_forms[code].word;
        self->used[code] |= strncmp(word, colon + 1, length) == 0 && !word[length];
    }
}

/* What follows the first difference was not compared. */
static void note_uses(fuzz_search *self, const fuzz_trial *trial) {
    const struct log *standard = &trial->traces[FUZZ_STANDARD].log;
    const struct log *tested = &trial->traces[FUZZ_TESTED].log;
    for (size_t i = 0; i < standard->count; i++) {
        note_use(self, &standard->events[i]);
        if (i == tested->count || !event_equal(&standard->events[i], &tested->events[i]))
            break;
    }
}

/* Counts the program in the group of this difference, if there is one yet. */
static bool is_known(fuzz_search *self, const char *difference) {
    for (size_t i = 0; i < self->group_count; i++) {
        if (strcmp(self->groups[i].difference, difference) == 0) {
            self->groups[i].programs++;
            self->differed++;
            return true;
        }
    }
    return false;
}

/* Counts the trial, unless it shows something new. */
static bool is_news(const fuzz_trial *trial, void *data) {
    fuzz_search *self = data;
    enum fuzz_side lacking = fuzz_lacking(trial);
    if (lacking != FUZZ_SIDES) {
        self->refused += trial->traces[lacking].was_refused;
        return !trial->traces[lacking].was_refused;
    }
    note_uses(self, trial);
    char *difference = fuzz_difference(&self->pair, trial);
    bool news = difference && !is_known(self, difference);
    self->agreed += !difference;
    free(difference);
    return news;
}

typedef struct quarry {
    const fuzz_pair *pair;
    const char *difference; /* or NULL for any */
} quarry;

static bool is_quarry(const fuzz_trial *trial, void *data) {
    const quarry *wanted = data;
    char *difference = fuzz_difference(wanted->pair, trial);
    bool fits = difference && (!wanted->difference || strcmp(difference, wanted->difference) == 0);
    free(difference);
    return fits;
}

/* A step counts only if it holds in a process of its own, as the replay will run it. */
static void shrink(const fuzz_search *self, quarry *wanted, fuzz_program *program,
                   fuzz_trial *trial) {
    fuzz_program *simpler = allocate(FUZZ_MAX_REDUCTIONS, sizeof *simpler);
    fuzz_trial in_batch = {0};
    size_t count = fuzz_reduce(program, &self->menu, simpler);
    for (size_t next = 0; next < count;) {
        next += fuzz_try(&self->pair, simpler + next, count - next, is_quarry, wanted, &in_batch);
        if (next < count &&
            fuzz_try(&self->pair, simpler + next, 1, is_quarry, wanted, trial) == 0) {
            *program = simpler[next];
            count = fuzz_reduce(program, &self->menu, simpler);
            next = 0;
        } else {
            next++;
        }
    }
    fuzz_trial_free(&in_batch);
    free(simpler);
}

static void report(fuzz_search *self, size_t seed, fuzz_program program, fuzz_trial *trial) {
    quarry wanted = {&self->pair, NULL};
    bool alone = fuzz_try(&self->pair, &program, 1, is_quarry, &wanted, trial) == 0;
    char *difference = alone ? fuzz_difference(&self->pair, trial)
                             : copy("the logs differ, but not when the program runs alone");
    if (is_known(self, difference)) {
        free(difference);
        return;
    }
    self->groups = grow(self->groups, self->group_count, sizeof *self->groups);
    self->groups[self->group_count++] = (fuzz_group){difference, seed, 1};
    self->differed++;
    if (alone) {
        /* Left free, shrinking would turn a rare difference into a common one. */
        wanted.difference = self->keep_going ? difference : NULL;
        int length = program.length;
        shrink(self, &wanted, &program, trial);
        printf("Seed %zu differs. Shrunk from %d operations to %d:\n\n", seed, length,
               program.length);
    } else {
        printf("Seed %zu differs, but not when it runs alone:\n\n", seed);
    }
    fuzz_print_trial(&self->pair, &program, trial);
    putchar('\n');
}

static void show_progress(const fuzz_search *self, bool shown) {
    if (is_terminal(stdout))
        printf(shown ? "\r%zu programs" : "\r\033[K", self->agreed + self->differed);
    fflush(stdout);
}

void fuzz_search_run(fuzz_search *self) {
    fuzz_program *batch = allocate(BATCH, sizeof *batch);
    fuzz_trial trial = {0};
    size_t size = FIRST_BATCH;
    for (size_t done; (done = self->agreed + self->differed + self->refused) < self->programs;) {
        if (self->differed && !self->keep_going)
            break;
        size_t count = self->programs - done < size ? self->programs - done : size;
        for (size_t i = 0; i < count; i++)
            batch[i] = fuzz_generate(self->seed + done + i, &self->menu);
        show_progress(self, true);
        size_t index = fuzz_try(&self->pair, batch, count, is_news, self, &trial);
        show_progress(self, false);
        size = index < count ? FIRST_BATCH : size * BATCH_GROWTH;
        size = size < BATCH ? size : BATCH;
        if (index == count)
            continue;
        /* A program that calls an absent entry is not counted: its seed is used again. */
        enum fuzz_side lacking = fuzz_lacking(&trial);
        if (lacking == FUZZ_SIDES)
            report(self, self->seed + done + index, batch[index], &trial);
        else if (!fuzz_search_without(self, lacking, trial.traces[lacking].absent))
            die("%s lacks %s, which the programs cannot do without",
                self->pair.hellos[lacking].name, trial.traces[lacking].absent);
    }
    fuzz_trial_free(&trial);
    free(batch);
}

void fuzz_search_free(fuzz_search *self) {
    for (int which = 0; which < FUZZ_SIDES; which++)
        hello_free(&self->pair.hellos[which]);
    for (size_t i = 0; i < self->group_count; i++)
        free(self->groups[i].difference);
    free(self->groups);
}
