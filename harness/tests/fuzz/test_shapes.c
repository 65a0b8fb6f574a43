/* The tables of generated Kotlin, and what is drawn from them. Real Kotlin checks their syntax. */
#include "../../fuzz/kotlin/draw.h"
#include "../../fuzz/kotlin/source.h"

#include <check.h>
#include <stdlib.h>
#include <string.h>

enum {
    SEEDS = 3000
};

static const struct strings nothing;

START_TEST(every_type_and_shape_is_drawn) {
    struct strings drawn = {0};
    for (size_t seed = 1; seed <= SEEDS; seed++) {
        kotlin_recipe recipe = kotlin_draw(seed, &nothing);
        struct strings words = recipe_words(&recipe);
        for (size_t i = 0; i < words.count; i++)
            strings_include(&drawn, words.items[i]);
        strings_free(&words);
    }
    struct strings vocabulary = kotlin_vocabulary();
    for (size_t i = 0; i < vocabulary.count; i++)
        ck_assert_msg(strings_have(&drawn, vocabulary.items[i]), "no %s", vocabulary.items[i]);
    ck_assert_uint_eq(drawn.count, vocabulary.count); /* So no name stands twice. */
    strings_free(&vocabulary);
    strings_free(&drawn);
}
END_TEST

START_TEST(simpler_types_come_to_an_end) {
    for (const kotlin_type *first = kotlin_types; first->name; first++) {
        const kotlin_type *type = first;
        for (int steps = 0; type->simpler; steps++) {
            type = kotlin_type_named(type->simpler);
            ck_assert_msg(type && steps < 10, "from %s", first->name);
        }
    }
}
END_TEST

static void check_source(const kotlin_recipe *recipe, kotlin_way way) {
    char *source = source_single(recipe, way);
    bool suspends = strstr(source, "suspend") || strstr(source, "Coroutine");
    ck_assert_msg(source_count_lines(source) <= 15 && !strpbrk(source, "%#") &&
                      suspends == (way.manner != MANNER_PLAIN),
                  "%s", source);
    free(source);
}

START_TEST(a_program_is_short_and_its_text_reads_back) {
    for (size_t seed = 1; seed <= SEEDS / 4; seed++) {
        kotlin_recipe recipe = kotlin_draw(seed, &nothing);
        for (enum kotlin_manner manner = MANNER_PLAIN; manner <= MANNER_SUSPENDING; manner++)
            check_source(&recipe, (kotlin_way){manner, (unsigned)seed % 2});
        char *text = recipe_text(&recipe);
        kotlin_recipe read = recipe_parse(text, "the text");
        ck_assert_msg(recipe_equal(&read, &recipe), "%s", text);
        free(text);
    }
}
END_TEST

START_TEST(a_return_leaves_its_own_callee) {
    kotlin_recipe recipe = recipe_parse(
        "type:long point:later statement:return callee:lambda "
        "block:after-a-note start:reference",
        "the text");
    char *source = source_single(&recipe, (kotlin_way){MANNER_AT_ONCE, 0});
    ck_assert_ptr_nonnull(strstr(source,
                                 "\nsuspend fun f4(): Long { note(3); return f2(l2@{ "
                                 "return@l2 later<Long>(5000000000L) }) }\n"));
    free(source);
}
END_TEST

int main(void) {
    TCase *tests = tcase_create("shapes");
    tcase_set_timeout(tests, 0);
    tcase_add_test(tests, every_type_and_shape_is_drawn);
    tcase_add_test(tests, simpler_types_come_to_an_end);
    tcase_add_test(tests, a_program_is_short_and_its_text_reads_back);
    tcase_add_test(tests, a_return_leaves_its_own_callee);
    Suite *suite = suite_create("generated Kotlin");
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed != 0;
}
