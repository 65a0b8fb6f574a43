#include "traits.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* A run with fewer passes, such as one of --only-failed, says little of which traits are
     * common. It is filled up with passes that have each trait as often as the corpus has. */
    LEAST_PASSES = 100
};

/* Traits get numbers as they come: first those of the file, and then those with a name. */
struct census {
    const json_t *file; /* Its cases. */
    json_t *places;     /* Of each case in the file. */
    size_t in_file;     /* How many traits it has. */
    json_t *numbers;    /* Of the traits with a name. */
    size_t count;
};

struct list {
    size_t *numbers;
    size_t count;
};

static struct census census_open(const json_t *file) {
    struct census census = {.file = json_object_get(file, "cases"),
                            .places = must(json_object()),
                            .numbers = must(json_object())};
    for (size_t i = 0; i < json_array_size(census.file); i++)
        count_up(census.places, text_at(json_array_get(census.file, i), "id"), (json_int_t)i);
    census.in_file = census.count = 4 * strlen(text_at(json_array_get(census.file, 0), "traits"));
    return census;
}

/* Past the end, if the file lacks the case. */
static size_t place_of(const struct census *census, const json_t *test) {
    const json_t *place = json_object_get(census->places, text_at(test, "id"));
    return place ? (size_t)json_integer_value(place) : json_array_size(census->file);
}

static void add(struct list *list, size_t number) {
    list->numbers = grow(list->numbers, list->count, sizeof number);
    list->numbers[list->count++] = number;
}

/* Takes the name. */
static void add_named(struct list *list, struct census *census, char *name) {
    if (!json_object_get(census->numbers, name))
        count_up(census->numbers, name, (json_int_t)census->count++);
    add(list, (size_t)json_integer_value(json_object_get(census->numbers, name)));
    free(name);
}

/* `test` is a case of the results or of the catalog. The caller frees the numbers. */
static struct list traits_of(struct census *census, const json_t *test) {
    struct list list = {0};
    const char *digits = text_at(json_array_get(census->file, place_of(census, test)), "traits");
    for (size_t at = 0; at < census->in_file && digits[at / 4]; at++) {
        char digit = digits[at / 4];
        if ((unsigned)(digit < 'a' ? digit - '0' : digit - 'a' + 10) >> at % 4 & 1)
            add(&list, at);
    }
    static const char *const keys[][2] = {
        {"spec", "rule"}, {"observed", "rule"}, {"needs", "need"}};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const json_t *names = json_object_get(test, keys[i][0]);
        for (size_t j = 0; j < json_array_size(names); j++)
            add_named(&list, census, format("%s %s", keys[i][1], text_in(names, j)));
    }
    const char *id = text_at(test, "id");
    add_named(&list, census, copy("folder"));
    for (const char *end = strchr(id, '/'); end; end = strchr(end + 1, '/'))
        add_named(&list, census, format("folder %.*s", (int)(end - id), id));
    return list;
}

/* Counts the case for each of the first `count` traits that it has. */
static void tally(size_t *counts, size_t count, struct census *census, const json_t *test) {
    struct list list = traits_of(census, test);
    for (size_t i = 0; i < list.count; i++)
        if (list.numbers[i] < count)
            counts[list.numbers[i]]++;
    free(list.numbers);
}

/* Adds to the counts, and returns how many cases passed, with those that fill the run up. */
static size_t count_passes(size_t *passes, size_t count, struct census *census, const json_t *cases,
                           const struct catalog *catalog) {
    size_t passed = 0;
    for (size_t i = 0; i < json_array_size(cases); i++) {
        if (case_passed(json_array_get(cases, i))) {
            tally(passes, count, census, json_array_get(cases, i));
            passed++;
        }
    }
    const json_t *corpus = json_object_get(catalog->json, "cases");
    if (passed >= LEAST_PASSES || json_array_size(corpus) == 0)
        return passed;
    size_t *usual = allocate(count, sizeof *usual);
    for (size_t i = 0; i < json_array_size(corpus); i++)
        tally(usual, count, census, json_array_get(corpus, i));
    for (size_t i = 0; i < count; i++)
        passes[i] += usual[i] * (LEAST_PASSES - passed) / json_array_size(corpus);
    free(usual);
    return LEAST_PASSES;
}

struct counted {
    size_t number, passes;
};

static int by_passes(const void *left, const void *right) {
    const struct counted *a = left, *b = right;
    if (a->passes != b->passes)
        return a->passes < b->passes ? -1 : 1;
    return a->number < b->number ? -1 : a->number > b->number;
}

/* Sorts the counts, and returns where each went. The caller frees that. */
static size_t *sort_passes(size_t *passes, size_t count) {
    struct counted *sorted = allocate(count, sizeof *sorted);
    for (size_t i = 0; i < count; i++)
        sorted[i] = (struct counted){i, passes[i]};
    qsort(sorted, count, sizeof *sorted, by_passes);
    size_t *moved = allocate(count, sizeof *moved);
    for (size_t i = 0; i < count; i++) {
        moved[sorted[i].number] = i;
        passes[i] = sorted[i].passes;
    }
    free(sorted);
    return moved;
}

json_t *traits_file(void) {
    char *path = home_path("traits.json");
    json_t *file = json_load_file(path, 0, NULL);
    free(path);
    return file;
}

struct traits traits_of_run(struct failure *failures, size_t count, const json_t *cases,
                            const json_t *file, const struct catalog *catalog) {
    struct census census = census_open(file);
    struct list *lists = allocate(count, sizeof *lists);
    for (size_t i = 0; i < count; i++)
        lists[i] = traits_of(&census, failures[i].result);
    struct traits traits = {.count = census.count,
                            .words = census.count / TRAITS_A_WORD + 1,
                            .passes = allocate(census.count, sizeof(size_t))};
    traits.passed = count_passes(traits.passes, traits.count, &census, cases, catalog);
    size_t *moved = sort_passes(traits.passes, traits.count);
    for (size_t i = 0; i < count; i++) {
        struct failure *failure = &failures[i];
        failure->intricacy = place_of(&census, failure->result);
        const json_t *entry = json_array_get(census.file, failure->intricacy);
        failure->inferred = json_is_true(json_object_get(entry, "inferred"));
        failure->traits = allocate(traits.words, sizeof *failure->traits);
        for (size_t j = 0; j < lists[i].count; j++) {
            size_t trait = moved[lists[i].numbers[j]];
            failure->traits[trait / TRAITS_A_WORD] |= (uint64_t)1 << trait % TRAITS_A_WORD;
        }
        free(lists[i].numbers);
    }
    free(moved);
    free(lists);
    json_decref(census.places);
    json_decref(census.numbers);
    return traits;
}
