#include "check_all.h"
#include "invariants.h"

#include <stdlib.h>
#include <string.h>

enum {
    SEEDS = 10,
    LOGS_A_SEED = 300,
    LONGEST = 50
};

/* Each event is three characters, for thread, kind and detail, and a space. */
static struct log log_of(const char *text) {
    struct log log = {0};
    for (size_t i = 0; i < strlen(text); i += 4) {
        char thread[] = {text[i], 0}, kind[] = {text[i + 1], 0}, detail[] = {text[i + 2], 0};
        log_add(&log, &(struct event){thread, kind, detail, false});
    }
    return log;
}

static const struct {
    const char *expected, *actual, *kind;
    size_t index;
} differences[] = {
    {"", "", "none", 0},
    {"ma1 mb1", "ma1 mb1", "none", 2},
    {"ma1 mb1 mc1", "ma1 mc1 mb1", "order", 1},
    {"ma1 ma2", "ma2 ma1", "order", 0},
    {"ma1 tb1", "ma1 mb1", "thread", 1},
    {"ma1 mb1", "ma1 mb2", "value", 1},
    {"ma1 ma2", "ma2 ma2", "value", 0},
    {"ma1", "ta2", "value", 0},
    {"ma1 mb1 mc1", "ma1 mc1", "missing", 1},
    {"ma1 ma2", "ma2", "missing", 0},
    {"ma1", "", "missing", 0},
    {"ma1", "mb1", "missing", 0},
    {"ma1 mb1", "ma1 ma1 mb1", "extra", 1},
    {"", "ma1", "extra", 0},
};

START_TEST(the_first_difference_is_named) {
    struct log expected = log_of(differences[_i].expected);
    struct log actual = log_of(differences[_i].actual);
    struct difference difference = log_difference(&expected, &actual);
    ck_assert_str_eq(difference_name(difference.kind), differences[_i].kind);
    ck_assert_uint_eq(difference.index, differences[_i].index);
    log_free(&expected);
    log_free(&actual);
}
END_TEST

static struct log random_log(uint64_t *state) {
    static char *const words[] = {"a", "b", "c"};
    struct log log = {0};
    for (size_t count = random_below(state, 1 + random_below(state, LONGEST)); count > 0; count--) {
        struct event event = {.thread = words[random_below(state, 2)]};
        event.kind = words[random_below(state, 3)];
        event.detail = words[random_below(state, 2)];
        log_add(&log, &event);
    }
    return log;
}

START_TEST(any_two_logs_align) {
    uint64_t state = (uint64_t)_i;
    for (int i = 0; i < LOGS_A_SEED; i++) {
        struct log expected = random_log(&state);
        struct log actual = random_log(&state);
        check_alignment(&expected, &actual);
        log_free(&expected);
        log_free(&actual);
    }
}
END_TEST

static size_t differing_rows(const struct log *expected, const struct log *actual) {
    size_t count = 0;
    struct row *rows = log_align(expected, actual, &count);
    size_t differing = 0;
    for (size_t i = 0; i < count; i++)
        differing +=
            !rows[i].expected || !rows[i].actual || !event_equal(rows[i].expected, rows[i].actual);
    free(rows);
    return differing;
}

/* The log, with one edit at `at` that should be reported as this kind. */
static struct log edited(const struct log *log, size_t at, enum difference_kind kind) {
    struct log result = {0};
    for (size_t i = 0; i < log->count; i++) {
        struct event event = log->events[i];
        if (i == at && kind == DIFFERENCE_THREAD)
            event.thread = "other";
        if (i == at && kind == DIFFERENCE_VALUE)
            event.detail = "other";
        if (i == at && kind == DIFFERENCE_EXTRA)
            log_add(&result, &event);
        if (i != at || kind != DIFFERENCE_MISSING)
            log_add(&result, &event);
    }
    return result;
}

START_TEST(one_edit_is_one_row_of_its_kind) {
    static const enum difference_kind kinds[] = {DIFFERENCE_THREAD, DIFFERENCE_VALUE,
                                                 DIFFERENCE_MISSING, DIFFERENCE_EXTRA};
    uint64_t state = (uint64_t)_i;
    for (int i = 0; i < LOGS_A_SEED; i++) {
        struct log expected = random_log(&state);
        for (size_t k = 0; expected.count > 0 && k < COUNT_OF(kinds); k++) {
            struct log actual = edited(&expected, random_below(&state, expected.count), kinds[k]);
            ck_assert_int_eq(log_difference(&expected, &actual).kind, kinds[k]);
            ck_assert_uint_eq(differing_rows(&expected, &actual), 1);
            log_free(&actual);
        }
        log_free(&expected);
    }
}
END_TEST

TCase *log_tests(void) {
    TCase *group = tcase_create("log");
    tcase_add_loop_test(group, the_first_difference_is_named, 0, (int)COUNT_OF(differences));
    tcase_add_loop_test(group, any_two_logs_align, 0, SEEDS);
    tcase_add_loop_test(group, one_edit_is_one_row_of_its_kind, 0, SEEDS);
    return group;
}
