/* Seeded properties of the fuzzer's generator, parser and shrinker. */
#include "../../fuzz/generate.h"

#include <check.h>
#include <string.h>

enum {
    SEEDS = 2000
};

static const fuzz_menu everything;

START_TEST(text_reads_back_as_the_same_program) {
    bool seen[FUZZ_CODE_COUNT] = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        fuzz_program program = fuzz_generate(seed, &everything), parsed;
        const char *rest;
        ck_assert_pstr_eq(fuzz_parse(fuzz_format(&program).text, &parsed, &rest), NULL);
        ck_assert_mem_eq(&parsed, &program, sizeof program);
        for (int i = 0; i < program.length; i++)
            seen[program.operations[i].code] = true;
    }
    ck_assert_ptr_null(memchr(seen, false, sizeof seen));
}
END_TEST

static void assert_lacks_what_is_left_out(const fuzz_program *program) {
    fuzz_text text = fuzz_format(program);
    ck_assert(!fuzz_mentions(fuzz_needs(program).text, "delay"));
    ck_assert_ptr_null(strstr(text.text, "start("));
    ck_assert_ptr_null(strstr(text.text, "suspend(raw"));
}

START_TEST(what_is_left_out_is_neither_generated_nor_reached_by_shrinking) {
    static fuzz_program simpler[FUZZ_MAX_REDUCTIONS];
    fuzz_menu menu = {0};
    ck_assert(fuzz_leave_out(&menu, "start") && fuzz_leave_out(&menu, "suspend:raw"));
    ck_assert_str_eq(fuzz_do_without(&menu, "delay").text,
                     " advance delay timeout on-timeout timed share-in:lingering");
    for (uint64_t seed = 0; seed < SEEDS / 20; seed++) {
        fuzz_program program = fuzz_generate(seed, &menu);
        assert_lacks_what_is_left_out(&program);
        size_t count = fuzz_reduce(&program, &menu, simpler);
        for (size_t i = 0; i < count; i++)
            assert_lacks_what_is_left_out(&simpler[i]);
    }
}
END_TEST

START_TEST(an_operation_goes_with_the_last_value_of_an_argument) {
    fuzz_menu menu = {0};
    ck_assert_str_eq(fuzz_do_without(&menu, "timeouts.with_timeout").text, " timeout:throws");
    ck_assert_str_eq(fuzz_do_without(&menu, "timeouts.with_timeout_or_null").text, " timeout");
    ck_assert_str_eq(fuzz_do_without(&menu, "timeouts").text, "");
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
        fuzz_program program = fuzz_generate(seed, &everything), parsed;
        size_t count = fuzz_reduce(&program, &everything, simpler);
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
        fuzz_program program = fuzz_generate(seed, &everything);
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
    {"flow{select{on-timeout(1){emit}}}", NULL},
    {"flow{select{emit}}", "this operation cannot stand here"},
    {"flow{launch-in{emit}}", "this operation cannot stand here"},
    {"start(create,lambda,first){send(0)}", "this operation cannot stand here"},
    {"flow{with-context(non-cancellable){send(0)}}", "this operation cannot stand here"},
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
    tcase_add_test(tests, what_is_left_out_is_neither_generated_nor_reached_by_shrinking);
    tcase_add_test(tests, an_operation_goes_with_the_last_value_of_an_argument);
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
