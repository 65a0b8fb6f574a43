/* One program that is refused, crashes or hangs takes its batch with it. The culprit is looked for
 * where the output points, and else by halving. Only a program that fails alone is said to crash or
 * hang. */
#include "judge.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    RARE_CULPRITS = 2
};

typedef struct hunt {
    kotlin_judge *judge;
    const kotlin_recipe *recipes;
    kotlin_verdict *verdicts;
    size_t *waiting; /* Indices of the programs without a verdict, in the order to try them. */
    size_t count;
    size_t suspects; /* So many at the front failed together. */
    bool pointed_at; /* The output pointed at the first of them. */
    char *failure;   /* Their output, unless it was a refusal. */
    bool differed;
} hunt;

/* Where culprits are common, a batch is kept small enough to pass about half the time. */
static size_t batch_size(const hunt *self) {
    const kotlin_judge *judge = self->judge;
    size_t size = JUDGE_BATCH;
    if (self->suspects)
        size = self->pointed_at ? 1 : self->suspects / 2;
    else if (judge->culprits > RARE_CULPRITS)
        size = judge->judged * 2 / (judge->culprits * 3);
    size = size < JUDGE_BATCH ? size : JUDGE_BATCH;
    return size < 1 ? 1 : size < self->count ? size : self->count;
}

static kotlin_verdict rejection(const kotlin_call *call, const char *diagnostic) {
    const char *label = diagnostic ? strstr(diagnostic, "error: ") : NULL;
    char *reason = label        ? copy(label + strlen("error: "))
                   : diagnostic ? copy(diagnostic)
                                : format("the compiler %s", call->fate);
    return (kotlin_verdict){RESULT_REJECTED, reason, .output = copy(call->output)};
}

/* The program of the batch in whose lines the diagnostic lies, or SIZE_MAX. */
static size_t owner_of(const char *diagnostic, const size_t *lines, size_t size) {
    size_t line = compiler_line_named(diagnostic);
    for (size_t i = 0; i < size; i++)
        if (lines[i] <= line && line < lines[i + 1])
            return i;
    return SIZE_MAX;
}

/* The compiler's word is enough for a rejection. Returns whether it gave any. */
static bool reject_by_line(const kotlin_call *call, const size_t *lines, size_t size,
                           kotlin_verdict *verdicts) {
    bool any = false;
    for (size_t e = 0; e < call->errors.count; e++) {
        const char *diagnostic = call->errors.items[e];
        size_t owner = strstr(diagnostic, "error: ") ? owner_of(diagnostic, lines, size) : SIZE_MAX;
        if (owner != SIZE_MAX && verdicts[owner].result == RESULT_UNTRIED) {
            verdicts[owner] = rejection(call, diagnostic);
            any = true;
        }
    }
    return any;
}

/* Moves the verdicts that the batch gave to their places, and its other programs to the front.
 * Returns how many those are. */
static size_t settle(hunt *self, kotlin_verdict *verdicts, size_t size) {
    size_t kept = 0;
    for (size_t i = 0; i < size; i++) {
        if (verdicts[i].result == RESULT_UNTRIED)
            self->waiting[kept++] = self->waiting[i];
        else
            self->verdicts[self->waiting[i]] = verdicts[i];
        self->differed |= verdicts[i].result == RESULT_DIFFERED;
    }
    memmove(self->waiting + kept, self->waiting + size, (self->count - size) * sizeof(size_t));
    self->count -= size - kept;
    self->judge->judged += size - kept;
    return kept;
}

static void acquit(hunt *self, size_t count) {
    self->pointed_at = false;
    self->suspects -= self->suspects < count ? self->suspects : count;
    if (self->suspects == 0 && self->failure && !self->judge->unexplained)
        self->judge->unexplained = copy(self->failure);
}

static void end_hunt(hunt *self) {
    free(self->failure);
    self->failure = NULL;
    self->suspects = 0;
    self->pointed_at = false;
}

static void start_hunt(hunt *self, const kotlin_call *call, size_t suspects, size_t likeliest) {
    end_hunt(self);
    if (call->ending != ENDING_REFUSAL)
        self->failure = format("%sThe command %s.\n", call->output, call->fate);
    self->suspects = suspects;
    self->pointed_at = likeliest < suspects;
    if (self->pointed_at) {
        size_t index = self->waiting[likeliest];
        memmove(self->waiting + 1, self->waiting, likeliest * sizeof(size_t));
        self->waiting[0] = index;
    }
}

static void try_batch(hunt *self, size_t size) {
    kotlin_recipe *recipes = allocate(size, sizeof *recipes);
    kotlin_verdict *verdicts = allocate(size, sizeof *verdicts);
    size_t *lines = allocate(size + 1, sizeof *lines);
    for (size_t i = 0; i < size; i++)
        recipes[i] = self->recipes[self->waiting[i]];
    char *source = source_batch(recipes, size, lines);
    transcript heard = {.verdicts = verdicts, .count = size};
    kotlin_call call = compiler_call(&self->judge->compiler, source, size, transcript_hear, &heard);
    bool refused = call.ending == ENDING_REFUSAL;

    if (call.ending == ENDING_SUCCESS && heard.ended == size) {
        settle(self, verdicts, size);
        acquit(self, size);
    } else if (refused && reject_by_line(&call, lines, size, verdicts)) {
        settle(self, verdicts, size);
        end_hunt(self);
    } else if (size == 1) {
        if (refused)
            verdicts[0] = rejection(&call, call.errors.count ? call.errors.items[0] : NULL);
        else
            transcript_blame(&heard, &call);
        settle(self, verdicts, size);
        self->judge->culprits++;
        end_hunt(self);
    } else {
        /* If it failed after its last program, any of them may be the cause. */
        for (size_t i = heard.ended == size ? 0 : heard.ended; i < size; i++)
            kotlin_verdict_free(&verdicts[i]);
        size_t likeliest = heard.begun || heard.ended ? 0 : source_program_named(call.output);
        start_hunt(self, &call, settle(self, verdicts, size), likeliest);
    }
    kotlin_call_free(&call);
    transcript_free(&heard);
    free(source);
    free(lines);
    free(verdicts);
    free(recipes);
}

void judge_programs(kotlin_judge *self, const kotlin_recipe *recipes, size_t count,
                    kotlin_verdict *verdicts, bool until_difference) {
    hunt state = {self, recipes, verdicts, allocate(count, sizeof(size_t)), .count = count};
    for (size_t i = 0; i < count; i++)
        state.waiting[i] = i;
    while (state.count > 0 && !(until_difference && state.differed))
        try_batch(&state, batch_size(&state));
    free(state.failure);
    free(state.waiting);
}
