#include "base/text.h"
#include "check_all.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *raw, *clean;
} cleanings[] = {
    {"plain\ttab", "plain\ttab"},
    {"\xc3\xa9 \xf0\x9f\x99\x82", "\xc3\xa9 \xf0\x9f\x99\x82"},
    {"\033[31m\x7f", "\\x1b[31m\\x7f"},
    {"\xc2\x9b", "\\xc2\\x9b"},                   /* A control character beyond ASCII. */
    {"\xc3", "\\xc3"},                            /* Cut short. */
    {"\xc0\xaf", "\\xc0\\xaf"},                   /* Overlong. */
    {"\xed\xa0\x80", "\\xed\\xa0\\x80"},          /* A surrogate. */
    {"\xef\xbf\xbf", "\\xef\\xbf\\xbf"},          /* XML forbids U+FFFF. */
    {"\xf4\x90\x80\x80", "\\xf4\\x90\\x80\\x80"}, /* Past U+10FFFF. */
};

START_TEST(cleaning_escapes_exactly_what_cannot_be_shown) {
    char *text = text_clean(cleanings[_i].raw, strlen(cleanings[_i].raw));
    ck_assert_str_eq(text, cleanings[_i].clean);
    free(text);
}
END_TEST

START_TEST(shortening_splits_no_character) {
    char *text = text_shorten("a\xc3\xa9z", 2);
    ck_assert_str_eq(text, "a...");
    free(text);
}
END_TEST

START_TEST(an_excerpt_keeps_both_ends_and_accounts_for_every_line) {
    enum {
        LINES = 10000
    };
    struct excerpt excerpt = {0};
    for (int i = 0; i < LINES; i++) {
        char *line = format("line %d", i);
        excerpt_add(&excerpt, line);
        free(line);
    }
    char *text = excerpt_text(&excerpt);
    size_t shown = 0;
    for (const char *c = text; *c; c++)
        shown += *c == '\n';
    ck_assert_uint_eq(shown - 1 + excerpt.omitted, LINES);
    ck_assert_int_eq(strncmp(text, "line 0\nline 1\n", 14), 0);
    ck_assert_str_eq(text + strlen(text) - 10, "line 9999\n");
    ck_assert_uint_lt(strlen(text), 11000);
    free(text);
    excerpt_free(&excerpt);
}
END_TEST

TCase *text_tests(void) {
    TCase *group = tcase_create("text");
    tcase_add_loop_test(group, cleaning_escapes_exactly_what_cannot_be_shown, 0,
                        (int)COUNT_OF(cleanings));
    tcase_add_test(group, shortening_splits_no_character);
    tcase_add_test(group, an_excerpt_keeps_both_ends_and_accounts_for_every_line);
    return group;
}
