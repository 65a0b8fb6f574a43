#include "generate.h"

#include "random.h"
#include "theme.h"

#include <stdlib.h>

static int pick_argument(uint64_t *state, const fuzz_choice *choices, unsigned left_out) {
    int count = 1;
    while (choices[count].word)
        count++;
    /* The first choice is picked a little more often than the others. */
    for (;;) {
        int picked = fuzz_below(state, count + 1) % count;
        if (!(left_out >> picked & 1))
            return picked;
    }
}

static fuzz_operation pick_operation(uint64_t *state, const int *weights, int total,
                                     const fuzz_menu *menu) {
    fuzz_operation operation = {0};
    for (int left = fuzz_below(state, total); left >= weights[operation.code]; operation.code++)
        left -= weights[operation.code];
    const fuzz_form *form = &fuzz_forms[operation.code];
    for (int a = 0; a < FUZZ_MAX_ARGUMENTS && form->arguments[a]; a++)
        operation.arguments[a] =
            pick_argument(state, form->arguments[a], menu->choices[operation.code][a]);
    return operation;
}

/* The depth of the operation that follows: in the last one's body, beside it, or further out. */
static int pick_depth(uint64_t *state, const fuzz_program *program) {
    if (program->length == 0)
        return 0;
    const fuzz_operation *last = &program->operations[program->length - 1];
    const fuzz_form *form = &fuzz_forms[last->code];
    bool lives_by_its_body = form->family == FUZZ_OF_CORE
                                 ? form->body & FUZZ_COROUTINE
                                 : form->body & (FUZZ_IN_EMITTER | FUZZ_CLAUSE);
    if (form->body && fuzz_below(state, 10) < (lives_by_its_body ? 9 : 3))
        return last->depth + 1;
    int depth = last->depth;
    while (depth > 0 && fuzz_below(state, 10) < 4)
        depth--;
    return depth;
}

/* Outside the core, most coroutines should simply get to run, on a queue. */
static void simplify(uint64_t *state, fuzz_operation *operation, const fuzz_menu *menu) {
    bool builds = operation->code == FUZZ_LAUNCH || operation->code == FUZZ_ASYNC;
    for (int a = 0; a < (builds ? FUZZ_MAX_ARGUMENTS : operation->code == FUZZ_PRODUCE); a++)
        if (fuzz_below(state, 3) > 0)
            operation->arguments[a] = __builtin_ctz(~menu->choices[operation->code][a]);
}

fuzz_program fuzz_generate(uint64_t seed, const fuzz_menu *menu) {
    fuzz_theme theme = fuzz_pick_theme(&seed, menu);
    int shortest = theme.is_core ? 4 : FUZZ_MAX_OPERATIONS / 2;
    fuzz_gap gap = {.length = shortest + fuzz_below(&seed, FUZZ_MAX_OPERATIONS + 1 - shortest)};
    unsigned places[FUZZ_MAX_OPERATIONS + 1] = {FUZZ_TOP | FUZZ_UNSHIELDED}; /* by depth */
    fuzz_program program = {0};
    for (; gap.position < gap.length; gap.position++) {
        int weights[FUZZ_CODE_COUNT], total = 0, depth = pick_depth(&seed, &program) + 1;
        while (!total) {
            gap.place = places[--depth];
            total = fuzz_weigh(&theme, &gap, weights);
        }
        fuzz_operation *added = &program.operations[program.length++];
        *added = pick_operation(&seed, weights, total, menu);
        added->depth = depth;
        if (!theme.is_core)
            simplify(&seed, added, menu);
        places[depth + 1] = fuzz_place_in(added, gap.place);
        gap.made |= fuzz_forms[added->code].makes;
    }
    return program;
}

/* Removes the operations from `first` up to `end`. What is left of the first one's body moves out.
 */
static fuzz_program without(const fuzz_program *program, int first, int end) {
    fuzz_program result = {0};
    for (int i = 0; i < program->length; i++) {
        if (i >= first && i < end)
            continue;
        fuzz_operation *kept = &result.operations[result.length++];
        *kept = program->operations[i];
        kept->depth -= i >= end && i < fuzz_end_of(program, first);
    }
    return result;
}

static int by_length(const void *a, const void *b) {
    return ((const fuzz_program *)a)->length - ((const fuzz_program *)b)->length;
}

size_t fuzz_reduce(const fuzz_program *program, const fuzz_menu *menu,
                   fuzz_program simpler[FUZZ_MAX_REDUCTIONS]) {
    size_t count = 0;
    for (int i = 0; i < program->length; i++) {
        int end = fuzz_end_of(program, i);
        simpler[count++] = without(program, i, i + 1);
        if (end > i + 1)
            simpler[count++] = without(program, i, end);
        if (end < program->length)
            simpler[count++] = without(program, i, program->length);
        for (int a = 0; a < FUZZ_MAX_ARGUMENTS; a++) {
            int simplest = __builtin_ctz(~menu->choices[program->operations[i].code][a]);
            if (program->operations[i].arguments[a] > simplest) {
                simpler[count] = *program;
                simpler[count++].operations[i].arguments[a] = simplest;
            }
        }
    }

    size_t valid = 0;
    for (size_t i = 0; i < count; i++)
        if (simpler[i].length > 0 && fuzz_is_valid(&simpler[i]))
            simpler[valid++] = simpler[i];
    qsort(simpler, valid, sizeof *simpler, by_length);
    return valid;
}
