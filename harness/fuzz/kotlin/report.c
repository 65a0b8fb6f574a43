#include "report.h"

#include "../../runner/base/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    SHOWN_LINES = 30,
    SHOWN_BYTES = 200
};

typedef struct single_run {
    kotlin_call call;
    char *log;
} single_run;

static bool hear(void *log, const char *line) {
    kotlin_log_add(log, line);
    return false;
}

static single_run run_single(const kotlin_compiler *compiler, const kotlin_recipe *recipe,
                             kotlin_way way) {
    char *source = source_single(recipe, way);
    struct strings log = {0};
    single_run run = {.call = compiler_call(compiler, source, 1, hear, &log)};
    run.log = kotlin_log_text(&log);
    strings_free(&log);
    free(source);
    return run;
}

static void single_run_free(single_run *run) {
    kotlin_call_free(&run->call);
    free(run->log);
}

static void print_lines(const char *prefix, const char *text) {
    for (size_t shown = 0; *text && shown < SHOWN_LINES; shown++) {
        size_t length = strcspn(text, "\n");
        char *line = format("%.*s", (int)length, text);
        char *cut = text_shorten(line, SHOWN_BYTES);
        printf("%s%s\n", prefix, cut);
        free(cut);
        free(line);
        text += length + (text[length] == '\n');
    }
    if (*text)
        printf("%s(%zu more lines)\n", prefix, source_count_lines(text));
}

static void print_log(const char *heading, const char *log) {
    printf("  %s:%s\n", heading, *log ? "" : " nothing");
    print_lines("    ", log);
}

static void print_run(const single_run *run) {
    print_log("It prints", run->log);
    if (run->call.ending != ENDING_SUCCESS) {
        printf("  The command %s.\n", run->call.fate);
        print_lines("  | ", run->call.output);
    }
}

void report_source(const kotlin_recipe *recipe, kotlin_way way) {
    char *source = source_single(recipe, way);
    print_indented(stdout, "    ", source);
    putchar('\n');
    free(source);
}

static void print_replay(const kotlin_compiler *compiler, const kotlin_recipe *recipe) {
    fputs("  replay: kcts fuzz", stdout);
    if (compiler->compile) {
        fputs(" --compile ", stdout);
        print_quoted(stdout, compiler->compile);
    }
    fputs(" --each ", stdout);
    print_quoted(stdout, compiler->each);
    char *text = recipe_text(recipe);
    printf(" --replay '%s'\n\n", text);
    free(text);
}

static bool has_failed(const single_run *run) {
    return run->call.ending == ENDING_CRASH || run->call.ending == ENDING_HANG;
}

static void print_only_in_a_batch(const kotlin_verdict *verdict) {
    puts("  This program alone does not show the difference. It takes a batch, as in the replay.");
    print_log("There it prints", verdict->got);
    print_lines("  | ", verdict->output ? verdict->output : "");
}

static void report_plain(const kotlin_recipe *recipe, const kotlin_verdict *verdict,
                         const single_run *run) {
    report_source(recipe, (kotlin_way){MANNER_PLAIN, verdict->way.failing});
    if (has_failed(run) || kotlin_log_is_wrong(run->log))
        print_run(run);
    else
        print_only_in_a_batch(verdict);
    puts("  The twin without `suspend` goes wrong, so this may be no fault of coroutines.");
}

static void report_suspending(const kotlin_compiler *compiler, const kotlin_recipe *recipe,
                              const kotlin_verdict *verdict, const char *expected) {
    single_run run = run_single(compiler, recipe, verdict->way);
    report_source(recipe, verdict->way);
    if (expected)
        print_log("Without `suspend` it prints", expected);
    bool differs = run.call.ending == ENDING_SUCCESS && expected && strcmp(run.log, expected) != 0;
    if (has_failed(&run) || differs)
        print_run(&run);
    else
        print_only_in_a_batch(verdict);
    if (differs && verdict->way.manner == MANNER_AT_ONCE && !kotlin_log_is_wrong(run.log))
        puts("  Either twin may be the wrong one. The replay shows both.");
    single_run_free(&run);
}

void report_difference(const kotlin_compiler *compiler, const kotlin_recipe *recipe,
                       const kotlin_verdict *verdict) {
    if (verdict->expected) {
        report_suspending(compiler, recipe, verdict, verdict->expected);
    } else {
        single_run plain =
            run_single(compiler, recipe, (kotlin_way){MANNER_PLAIN, verdict->way.failing});
        if (verdict->way.manner == MANNER_PLAIN || has_failed(&plain))
            report_plain(recipe, verdict, &plain);
        else
            report_suspending(compiler, recipe, verdict,
                              plain.call.ending == ENDING_SUCCESS ? plain.log : NULL);
        single_run_free(&plain);
    }
    print_replay(compiler, recipe);
    fflush(stdout);
}
