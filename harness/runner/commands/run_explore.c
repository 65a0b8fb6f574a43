#include "run_explore.h"

#include <regex.h>
#include <stdlib.h>

enum {
    DEFAULT_PREEMPTIONS = 2,
    DEFAULT_SCHEDULES = 200000
};

#define SWITCH "[0-9]{1,9}(\\.[0-9]{1,9})?:([1-5]?[0-9]|6[0-3])"

static void check_schedule(const char *text) {
    regex_t syntax;
    int error =
        regcomp(&syntax, "^(none|" SWITCH "(," SWITCH "){0,63})$", REG_EXTENDED | REG_NOSUB);
    must(error ? NULL : &syntax);
    if (regexec(&syntax, text, 0, NULL, 0) != 0)
        die("--schedule needs the text that a failure printed, such as 12:1,31.4:0, not '%s'",
            text);
    regfree(&syntax);
}

void explore_complete_options(struct options *options) {
    struct exploring *exploring = &options->implementation.exploring;
    enum mode mode = options->implementation.mode;
    bool bounded = exploring->preemptions || exploring->max_schedules || exploring->sync_only;
    exploring->on |= exploring->schedule != NULL;
    if (!exploring->on && bounded)
        die("--preemptions, --max-schedules and --sync-only go with --explore");
    if (!exploring->on)
        return;
    if (mode != MODE_REFERENCE && mode != MODE_ADAPTER)
        die("--explore needs a C or C++ runtime behind --adapter, so it excludes %s",
            mode_option(mode));
    if (exploring->schedule)
        check_schedule(exploring->schedule);
    if (exploring->schedule && options->update_known_failures)
        die("--update-known-failures needs a whole search, so it excludes --schedule");
    exploring->preemptions = exploring->preemptions ? exploring->preemptions : DEFAULT_PREEMPTIONS;
    exploring->max_schedules =
        exploring->max_schedules ? exploring->max_schedules : DEFAULT_SCHEDULES;
    options->selection.only_races = true;
    options->isolate = true; /* A schedule must not depend on the races before it. */
}

static void set_number(const char *name, size_t number) {
    char *text = format("%zu", number);
    setenv(name, text, 1);
    free(text);
}

void explore_prepare(const struct exploring *exploring, size_t count) {
    if (!exploring->on)
        return;
    if (exploring->schedule && count != 1)
        die("--schedule is of one race, and %zu are selected; name the one", count);
    set_number("KCTS_PREEMPTIONS", exploring->preemptions);
    set_number("KCTS_MAX_SCHEDULES", exploring->max_schedules);
    set_number("KCTS_SYNC_ONLY", exploring->sync_only);
    if (exploring->schedule)
        setenv("KCTS_SCHEDULE", exploring->schedule, 1);
    else
        unsetenv("KCTS_SCHEDULE");
}
