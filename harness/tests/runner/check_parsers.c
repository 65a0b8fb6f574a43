#include "check_all.h"
#include "invariants.h"

#include <stdlib.h>
#include <string.h>

enum {
    SEEDS = 10,
    INPUTS_A_SEED = 300
};

static const char *const transcript[] = {
    "kcts: hello protocol=1 name=n version=1 runs=machines capabilities=core",
    "kcts: begin a/one",
    "kcts: event main enter",
    "kcts: end a/one",
    "kcts: begin b/race",
    "kcts: event main won 2",
    "kcts: round",
    "kcts: end b/race",
    "kcts: begin a/two",
    "kcts: event main enter",
    "kcts: event t1 done value \"a b\"",
    "kcts: end a/two"};

static size_t passes_of(struct buffer *buffer) {
    char *bytes = buffer_close(buffer);
    size_t passes = check_output(bytes, buffer->size);
    free(bytes);
    return passes;
}

static void print_noise(FILE *out, uint64_t *state) {
    size_t longest = random_below(state, 100) == 0 ? 2 * LINE_LIMIT : 40;
    for (size_t size = random_below(state, longest); size > 0; size--)
        fputc((int)random_below(state, 256), out);
}

START_TEST(noise_blanks_and_line_ends_change_no_verdict) {
    static const char *const endings[] = {"\n", "\r\n", " \t\r\n", "\n\n"};
    uint64_t state = (uint64_t)_i;
    for (int i = 0; i < INPUTS_A_SEED; i++) {
        struct buffer buffer;
        FILE *out = buffer_open(&buffer);
        for (size_t line = 0; line < COUNT_OF(transcript); line++) {
            print_noise(out, &state);
            fprintf(out, "\n%s%s", transcript[line],
                    endings[random_below(&state, COUNT_OF(endings))]);
        }
        ck_assert_uint_eq(passes_of(&buffer), 3);
    }
}
END_TEST

START_TEST(losing_or_doubling_any_line_costs_a_pass) {
    for (int times = 0; times <= 2; times += 2) {
        struct buffer buffer;
        FILE *out = buffer_open(&buffer);
        for (int line = 0; line < (int)COUNT_OF(transcript); line++)
            for (int i = 0; i < (line == _i ? times : 1); i++)
                fprintf(out, "%s\n", transcript[line]);
        bool second_hello = _i == 0 && times == 2;
        ck_assert_int_eq(passes_of(&buffer) == 3, second_hello);
    }
}
END_TEST

START_TEST(output_cut_anywhere_costs_a_pass) {
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    for (size_t line = 0; line < COUNT_OF(transcript); line++)
        fprintf(out, "%s%s", line ? "\n" : "", transcript[line]);
    char *bytes = buffer_close(&buffer);
    for (size_t size = 0; size <= buffer.size; size++)
        ck_assert_int_eq(check_output(bytes, size) == 3, size == buffer.size);
    free(bytes);
}
END_TEST

START_TEST(no_length_of_noise_hides_an_extra_event) {
    for (int length = _i * LINE_LIMIT - 40; length < _i * LINE_LIMIT + 20; length++) {
        struct buffer buffer;
        FILE *out = buffer_open(&buffer);
        fprintf(out, "%s\n%s\n%s\n", transcript[0], transcript[1], transcript[2]);
        fprintf(out, "%0*dkcts: event main extra\n%s\n", length, 0, transcript[3]);
        ck_assert_uint_eq(passes_of(&buffer), 0);
    }
}
END_TEST

START_TEST(scrambled_output_keeps_the_invariants) {
    uint64_t state = (uint64_t)_i;
    size_t passes = 0;
    for (int i = 0; i < INPUTS_A_SEED; i++) {
        struct buffer buffer;
        FILE *out = buffer_open(&buffer);
        for (size_t line = 0; line < COUNT_OF(transcript); line++) {
            size_t damage = random_below(&state, 12);
            fputs(transcript[damage == 0 ? random_below(&state, COUNT_OF(transcript)) : line], out);
            if (damage == 1)
                print_noise(out, &state);
            if (damage != 2)
                fputc('\n', out);
        }
        passes += passes_of(&buffer);
    }
    ck_assert_uint_gt(passes, 0);
    ck_assert_uint_lt(passes, (size_t)3 * INPUTS_A_SEED);
}
END_TEST

static const char sweep[] =
    "channel:0 1=unit cancel 2=unit . "
    "channel:0 1=unit send cancel undelivered=2 3=unit 2=CancellationException . "
    "channel:0 1=unit cancel-first - . "
    "channel:0 1=unit send send cancel undelivered=3 undelivered=2 "
    "4=unit 2=CancellationException 3=CancellationException . "
    "channel:0 1=unit send cancel-first undelivered=2 3=unit 2=CancellationException cancel "
    "4=unit . "
    "channel:0 1=unit cancel-first - . "
    "channel:1 1=unit send|receive 2=unit 3=2 cancel 4=unit . "
    "channel:1 1=unit send|receive 2=unit 3=2 cancel 4=unit . "
    "channel:1 1=unit send|receive 2=unit 3=2 cancel 4=unit . "
    "next ";
static const char *const strays[] = {"", "-", ".", "next", "send", "9=unit", "2=7", "=", "\xff"};

START_TEST(losing_or_changing_any_word_of_a_sweep_costs_its_pass) {
    ck_assert(check_sweep(sweep, strlen(sweep)));
    for (const char *word = sweep; *word; word = strchr(word, ' ') + 1) {
        const char *rest = strchr(word, ' ') + !*strays[_i];
        char *bytes = format("%.*s%s%s", (int)(word - sweep), sweep, strays[_i], rest);
        ck_assert_msg(check_sweep(bytes, strlen(bytes)) == !strcmp(bytes, sweep), "%s", bytes);
        free(bytes);
    }
}
END_TEST

START_TEST(random_known_failures_keep_the_invariants) {
    static const char *const pieces[] = {
        "a/one",    "a/two",    "b/race",        "a", "a/*", "*",  "gone", "\n", "\n", "\n",
        "\r\n",     " ",        " # x",          "#", "[",   "\\", "\xff", "\r", "\t", "/",
        " flaky\n", " crash\n", "\n# Cause: x\n"};
    uint64_t state = (uint64_t)_i;
    size_t sound = 0;
    for (int i = 0; i < INPUTS_A_SEED; i++) {
        struct buffer buffer;
        FILE *out = buffer_open(&buffer);
        for (size_t count = random_below(&state, 14); count > 0; count--)
            fputs(pieces[random_below(&state, COUNT_OF(pieces))], out);
        char *bytes = buffer_close(&buffer);
        sound += check_known_file(bytes, buffer.size);
        free(bytes);
    }
    ck_assert_uint_gt(sound, 0);
    ck_assert_uint_lt(sound, INPUTS_A_SEED);
}
END_TEST

TCase *parser_tests(void) {
    TCase *group = tcase_create("parsers");
    tcase_add_loop_test(group, noise_blanks_and_line_ends_change_no_verdict, 0, SEEDS);
    tcase_add_loop_test(group, losing_or_doubling_any_line_costs_a_pass, 0,
                        (int)COUNT_OF(transcript));
    tcase_add_test(group, output_cut_anywhere_costs_a_pass);
    tcase_add_loop_test(group, no_length_of_noise_hides_an_extra_event, 1, 3);
    tcase_add_loop_test(group, scrambled_output_keeps_the_invariants, 0, SEEDS);
    tcase_add_loop_test(group, losing_or_changing_any_word_of_a_sweep_costs_its_pass, 0,
                        (int)COUNT_OF(strays));
    tcase_add_loop_test(group, random_known_failures_keep_the_invariants, 0, SEEDS);
    return group;
}
