#include "difference.h"

#include "../runner/output/compare.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum fuzz_side fuzz_lacking(const fuzz_trial *trial) {
    const struct log *standard = &trial->traces[FUZZ_STANDARD].log;
    const struct log *tested = &trial->traces[FUZZ_TESTED].log;
    enum fuzz_side which = FUZZ_STANDARD;
    while (which < FUZZ_SIDES && !trial->traces[which].absent)
        which++;
    /* A refusal does not undo a difference that came before it. */
    bool differs = which < FUZZ_SIDES && trial->traces[which].was_refused &&
                   log_difference(standard, tested).index < standard->count &&
                   log_difference(standard, tested).index < tested->count;
    return differs ? FUZZ_SIDES : which;
}

/* Numbers depend on where an operation stands in its program. */
static void print_without_numbers(FILE *out, const char *text) {
    for (; *text; text++) {
        if (!isdigit((unsigned char)*text))
            fputc(*text, out);
        else if (!isdigit((unsigned char)text[1]))
            fputc('N', out);
    }
}

/* Gives the detail and the thread only where they differ from the rival's, which may be NULL. */
static void print_event(FILE *out, const struct event *event, const struct event *rival) {
    fputc('`', out);
    print_without_numbers(out, event->kind);
    if (rival && strcmp(event->detail, rival->detail) != 0) {
        fputc(' ', out);
        print_without_numbers(out, event->detail);
    }
    fputc('`', out);
    if (rival && strcmp(event->thread, rival->thread) != 0) {
        fputs(" on ", out);
        print_without_numbers(out, event->thread);
    }
}

static bool is_to_come(const struct log *log, size_t index, const char *kind) {
    for (; index < log->count; index++)
        if (strcmp(log->events[index].kind, kind) == 0)
            return true;
    return false;
}

/* What happens to follow an omitted or an added event says nothing of the cause. */
static void print_events(FILE *out, const struct log *standard, const struct log *tested,
                         size_t index) {
    if (index < tested->count && !is_to_come(standard, index, tested->events[index].kind)) {
        fputs("adds ", out);
        print_event(out, &tested->events[index], NULL);
    } else if (index < tested->count &&
               strcmp(tested->events[index].kind, standard->events[index].kind) == 0) {
        fputs("logs ", out);
        print_event(out, &tested->events[index], &standard->events[index]);
        fputs(" for ", out);
        print_event(out, &standard->events[index], &tested->events[index]);
    } else {
        fputs("omits or puts off ", out);
        print_event(out, &standard->events[index], NULL);
    }
}

static char *leak_in(const fuzz_pair *pair, const fuzz_trial *trial) {
    for (int which = FUZZ_SIDES - 1; which >= 0; which--)
        if (trial->traces[which].leaked)
            return format("%s leaks", pair->hellos[which].name);
    return NULL;
}

char *fuzz_difference(const fuzz_pair *pair, const fuzz_trial *trial) {
    if (fuzz_lacking(trial) != FUZZ_SIDES)
        return NULL;
    const struct log *standard = &trial->traces[FUZZ_STANDARD].log;
    const struct log *tested = &trial->traces[FUZZ_TESTED].log;
    bool equal = log_equal(standard, tested);
    size_t index = equal ? tested->count : log_difference(standard, tested).index;
    for (int which = FUZZ_SIDES - 1; which >= 0; which--) {
        const fuzz_trace *trace = &trial->traces[which];
        if (trace->fate && index == trace->log.count)
            return format("%s %s", pair->hellos[which].name, trace->fate);
    }
    if (equal)
        return leak_in(pair, trial);
    struct buffer line;
    FILE *out = buffer_open(&line);
    fprintf(out, "%s ", pair->hellos[FUZZ_TESTED].name);
    print_events(out, standard, tested, index);
    return buffer_close(&line);
}

static void print_replay(const fuzz_pair *pair, const fuzz_program *program) {
    const char *options[] = {"--against", mode_option(pair->sides[FUZZ_TESTED].mode)};
    fputs("  replay: kcts fuzz", stdout);
    for (int which = FUZZ_SIDES - 1; which >= 0; which--) {
        if (pair->sides[which].target) {
            printf(" %s ", options[which]);
            print_quoted(stdout, pair->sides[which].target);
        }
    }
    if (pair->allow_leaks)
        fputs(" --allow-leaks", stdout);
    fputs(" --replay ", stdout);
    print_quoted(stdout, fuzz_format(program).text);
    putchar('\n');
}

void fuzz_print_trial(const fuzz_pair *pair, const fuzz_program *program, const fuzz_trial *trial) {
    const fuzz_trace *standard = &trial->traces[FUZZ_STANDARD];
    const fuzz_trace *tested = &trial->traces[FUZZ_TESTED];
    fuzz_print(stdout, program);
    printf("\n  expected is what %s did, and actual what %s did.\n\n",
           pair->hellos[FUZZ_STANDARD].name, pair->hellos[FUZZ_TESTED].name);
    print_comparison(stdout, style_of(stdout), &standard->log, &tested->log, tested->fate != NULL);
    putchar('\n');
    for (int which = 0; which < FUZZ_SIDES; which++) {
        const fuzz_trace *trace = &trial->traces[which];
        if (trace->fate)
            printf("  The process of %s %s.\n", pair->hellos[which].name, trace->fate);
        if (trace->leaked)
            printf("  Each run of the program leaks %zu object%s of %s.\n", trace->leaked,
                   trace->leaked == 1 ? "" : "s", pair->hellos[which].name);
        char *output = excerpt_text(&trace->diagnostics);
        if (*output) {
            printf("  Other output of %s:\n", pair->hellos[which].name);
            print_indented(stdout, "  | ", output);
        }
        free(output);
    }
    print_replay(pair, program);
}
