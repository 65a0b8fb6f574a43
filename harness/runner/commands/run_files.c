#include "run_files.h"

#include "../output/formats.h"

#include <stdlib.h>
#include <string.h>

static bool replaces_baseline(const struct options *options) {
    return options->json && options->baseline && file_is_same(options->json, options->baseline);
}

static void check_baseline_is_renewed(const struct run *run) {
    size_t lost = 0;
    for (size_t i = 0; i < run->catalog.case_count; i++)
        lost += run->pasts[i].state != PAST_ABSENT;
    for (size_t i = 0; i < run->count; i++)
        lost -= run->pasts[run->results[i].attempt.test - run->catalog.cases].state != PAST_ABSENT;
    if (lost)
        die("--json %s would lose %zu case%s of the baseline that this run leaves out; name "
            "another file",
            run->options.json, lost, lost == 1 ? "" : "s");
}

void run_files_check(const struct run *run) {
    const struct options *options = &run->options;
    const struct implementation *judged = &options->implementation;
    const char *paths[] = {options->json, options->junit, options->known_failures,
                           judged->mode == MODE_LOG ? judged->target : NULL};
    for (size_t i = 0; i < 2; i++) {
        if (!paths[i])
            continue;
        file_check_writable(paths[i]);
        for (size_t j = i + 1; j < COUNT_OF(paths); j++)
            if (paths[j] && file_is_same(paths[i], paths[j]))
                die("%s is named twice, and the results would replace it", paths[i]);
    }
    if (options->junit && options->baseline && file_is_same(options->junit, options->baseline))
        die("%s is named twice, and the results would replace it", options->junit);
    if (replaces_baseline(options))
        check_baseline_is_renewed(run);
}

static bool write_file(const char *path, void (*print)(FILE *, const struct run *),
                       const struct run *run) {
    if (!path)
        return true;
    struct buffer buffer;
    print(buffer_open(&buffer), run);
    char *text = buffer_close(&buffer);
    bool written = file_try_replace(path, text);
    free(text);
    return written;
}

bool run_files_write(const struct run *run) {
    const struct options *options = &run->options;
    on_death(NULL, NULL);
    bool spared = run->stopped && replaces_baseline(options);
    if (spared)
        fprintf(stderr, "kcts: the baseline %s is unchanged, as the run is incomplete\n",
                options->json);
    bool written = spared || write_file(options->json, print_json, run);
    return write_file(options->junit, print_junit, run) && written;
}

static void write_last_words(void *data, const char *message) {
    struct run *run = data;
    run_stop(run, text_clean(message, strcspn(message, "\n")), true);
    if (run->options.tap)
        print_tap(stdout, run);
    run_files_write(run);
    fflush(stdout);
}

void run_files_claim(struct run *run) {
    const struct options *options = &run->options;
    struct run unfinished = *run;
    unfinished.stopped = "it has not ended, or was killed";
    unfinished.abandoned = true;
    if (options->json && file_is_kept(options->json) && !replaces_baseline(options))
        write_file(options->json, print_json, &unfinished);
    if (options->junit && file_is_kept(options->junit))
        write_file(options->junit, print_junit, &unfinished);
    on_death(write_last_words, run);
}
