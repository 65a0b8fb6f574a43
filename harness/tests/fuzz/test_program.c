/* Seeded properties of the fuzzer's generator, parser and shrinker. */
#include "../../fuzz/program.h"

#include <check.h>
#include <string.h>

enum {
    SEEDS = 2000
};

static const char everything[] =
    "core exceptions create safe context interception cancellable on-cancellation dispatchers"
    " delay timeouts jobs deferred builders";

START_TEST(text_reads_back_as_the_same_program) {
    bool seen[FUZZ_CODE_COUNT] = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        fuzz_program program = fuzz_generate(seed, everything), parsed;
        const char *rest;
        ck_assert_pstr_eq(fuzz_parse(fuzz_format(&program).text, &parsed, &rest), NULL);
        ck_assert_mem_eq(&parsed, &program, sizeof program);
        for (int i = 0; i < program.length; i++)
            seen[program.operations[i].code] = true;
    }
    ck_assert_ptr_null(memchr(seen, false, sizeof seen));
}
END_TEST

START_TEST(programs_need_only_what_is_offered) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        fuzz_program program = fuzz_generate(seed, "core safe jobs");
        ck_assert(fuzz_offers("core safe", fuzz_needs(&program).text));
    }
}
END_TEST

static int size_of(const fuzz_program *program) {
    int size = 0;
    for (int i = 0; i < program->length; i++)
        for (int a = 0; a < FUZZ_MAX_ARGUMENTS; a++)
            size += 1 + program->operations[i].arguments[a];
    return size;
}

START_TEST(each_reduction_is_a_smaller_program) {
    static fuzz_program simpler[FUZZ_MAX_REDUCTIONS];
    for (uint64_t seed = 0; seed < SEEDS / 20; seed++) {
        fuzz_program program = fuzz_generate(seed, everything), parsed;
        size_t count = fuzz_reduce(&program, simpler);
        ck_assert_uint_gt(count, 0);
        for (size_t i = 0; i < count; i++) {
            const char *rest;
            ck_assert_pstr_eq(fuzz_parse(fuzz_format(&simpler[i]).text, &parsed, &rest), NULL);
            ck_assert_int_lt(size_of(&parsed), size_of(&program));
        }
    }
}
END_TEST

START_TEST(damaged_text_is_refused_or_valid) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        fuzz_program program = fuzz_generate(seed, everything);
        fuzz_text text = fuzz_format(&program);
        text.text[seed * 7 % strlen(text.text)] = "{};(), \0x"[seed % 9];
        const char *rest;
        ck_assert(fuzz_parse(text.text, &program, &rest) || fuzz_is_valid(&program));
        ck_assert(rest >= text.text && rest <= strchr(text.text, '\0'));
    }
}
END_TEST

static const struct {
    const char *text, *error;
} texts[] = {
    {" start ( create, lambda , first ) {\r\n yield }; run ", NULL},
    {"", "expected an operation"},
    {"runs", "expected an operation"},
    {"advance", "expected another argument"},
    {"advance(9)", "not a value of this argument"},
    {"advance(1,2)", "expected )"},
    {"yield", "this operation cannot stand here"},
    {"run{run}", "this operation cannot stand here"},
    {"run}", "expected ;"},
    {"start(create,lambda,first){yield", "expected ; or }"},
    {"run;run;run;run;run;run;run;run;run;run;run;run;run;run;run;run;run;run;run;run;run;run;run;"
     "run;run",
     "a program has at most 24 operations"},
};

START_TEST(errors_name_their_cause) {
    fuzz_program program;
    const char *rest;
    ck_assert_pstr_eq(fuzz_parse(texts[_i].text, &program, &rest), texts[_i].error);
}
END_TEST

int main(void) {
    TCase *tests = tcase_create("programs");
    tcase_set_timeout(tests, 120);
    tcase_add_test(tests, text_reads_back_as_the_same_program);
    tcase_add_test(tests, programs_need_only_what_is_offered);
    tcase_add_test(tests, each_reduction_is_a_smaller_program);
    tcase_add_test(tests, damaged_text_is_refused_or_valid);
    tcase_add_loop_test(tests, errors_name_their_cause, 0, sizeof texts / sizeof *texts);
    Suite *suite = suite_create("fuzz");
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed != 0;
}
