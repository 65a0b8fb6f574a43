/* The rows of the corpus. */
#ifndef CASE_TABLE_H
#define CASE_TABLE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct k_case {
    const char *id;
    const char *spec;  /* requirement ids, separated by spaces */
    const char *needs; /* capabilities, separated by spaces; `core` goes without saying */
    void (*scenario)(void);
    const int *parameters; /* NULL, or K_WITH(...) */
    /* One event a line: thread, kind, detail, marks. docs/cases.md has the format. A sweep has its
     * plan here, and takes its requirements from the models. */
    const char *expected;
} k_case;

typedef struct k_table {
    const k_case *cases;
    size_t count;
    const char *file;
    bool races, sweeps;
    const struct k_table *next;
} k_table;

/* Adds a file's array of rows to the corpus. */
#define K_CASES(cases) K__TABLE(cases, false, false)
/* The same for races, whose scenarios call k_race, or k_end_round after each round. */
#define K_RACES(cases) K__TABLE(cases, true, false)
/* The same for sweeps, whose scenarios call k_sweep. Those that need `threads` are races. */
#define K_SWEEPS(cases) K__TABLE(cases, false, true)

/* A row's parameters. A zero follows them, so the steps of a script count from 1. */
#define K_WITH(...) ((const int[]){__VA_ARGS__, 0})
/* The parameters of the row that is running, and the first of them. */
const int *k_parameters(void);
int k_parameter(void);

void k__register(k_table *table);

#define K__TABLE(cases, races, sweeps)                                                             \
    static k_table k__table_of_file;                                                               \
    __attribute__((constructor)) static void k__register_file(void) {                              \
        k__register(&k__table_of_file);                                                            \
    }                                                                                              \
    static k_table k__table_of_file = {                                                            \
        cases, sizeof(cases) / sizeof(k_case), __FILE__, races, sweeps, NULL}

#endif
