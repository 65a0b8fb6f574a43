/* The rows of the corpus. */
#ifndef CASE_TABLE_H
#define CASE_TABLE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct k_case {
    const char *id;
    const char *spec; /* requirement ids, separated by spaces */
    void (*scenario)(void);
    int parameter;
    /* One event a line: thread, kind, detail. A race's allowed logs are parted by lines of `or`. */
    const char *expected;
} k_case;

typedef struct k_table {
    const k_case *cases;
    size_t count;
    const char *needs; /* capabilities, separated by spaces */
    const char *file;
    bool races;
    const struct k_table *next;
} k_table;

/* Adds a file's array of rows to the corpus. */
#define K_CASES(cases, needs) K__TABLE(cases, needs, false)
/* The same for races, whose scenarios call k_race, or k_end_round after each round. */
#define K_RACES(cases, needs) K__TABLE(cases, needs, true)

/* The parameter of the row that is running. */
int k_parameter(void);

void k__register(k_table *table);

#define K__TABLE(cases, needs, races)                                                              \
    static k_table k__table_of_file;                                                               \
    __attribute__((constructor)) static void k__register_file(void) {                              \
        k__register(&k__table_of_file);                                                            \
    }                                                                                              \
    static k_table k__table_of_file = {                                                            \
        cases, sizeof(cases) / sizeof(k_case), needs, __FILE__, races, NULL}

#endif
