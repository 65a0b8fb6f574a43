/* kcts-host ADAPTER.so [ID...] */
#include "host.h"

#include "../fuzz/interpreter.h"
#include "../plan/plan.h"

#include <string.h>
#include <unistd.h>

enum {
    LEAK_RERUNS = 3
};

static bool counts_objects;

static bool is_program(const char *id) {
    return strncmp(id, FUZZ_ID_PREFIX, strlen(FUZZ_ID_PREFIX)) == 0;
}

/* How many more objects exist after a run of the program, once its handles are released. */
static ptrdiff_t growth_in_a_run(void) {
    size_t before = host_destructors->live_objects();
    fuzz_run();
    host_end_sequence();
    return (ptrdiff_t)(host_destructors->live_objects() - before);
}

static ptrdiff_t growth_in_a_silent_run(void) {
    host_hold_output();
    ptrdiff_t growth = growth_in_a_run();
    (void)host_take_output();
    host_release_output();
    return growth;
}

/* What a runtime makes once and keeps changes the count in one run. A leak adds to it in each. */
static void run_and_count(void) {
    ptrdiff_t growth = growth_in_a_run();
    if (growth == 0)
        return;
    for (int i = 0; i < LEAK_RERUNS; i++)
        if ((growth = growth_in_a_silent_run()) <= 0)
            return;
    host_remark("leaked %td", growth);
}

static bool run_program(const char *id) {
    const char *rest;
    if (fuzz_parse(id + strlen(FUZZ_ID_PREFIX), &fuzz_world.program, &rest))
        return false;
    static k_case row;
    row = (k_case){.id = id, .scenario = counts_objects ? run_and_count : fuzz_run};
    return host_run_case(fuzz_needs(&fuzz_world.program).text, &row);
}

/* A sweep's id may have a plan after it, which replaces that of its row. */
static bool run_row(const k_case *row, const char *request) {
    static k_case replanned;
    const char *mark = strchr(request, PLAN_MARK);
    replanned = *row;
    replanned.expected = mark ? mark + 1 : row->expected;
    return host_run_case(row->needs, mark ? &replanned : row);
}

static bool run(const char *id) {
    if (is_program(id))
        return run_program(id);
    for (const k_table *table = host_tables(); table; table = table->next) {
        size_t length = table->sweeps ? (size_t)(strchrnul(id, PLAN_MARK) - id) : strlen(id);
        for (const k_case *row = table->cases; row < table->cases + table->count; row++)
            if (strncmp(row->id, id, length) == 0 && !row->id[length])
                return run_row(row, id);
    }
    return false;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs("usage: kcts-host ADAPTER.so [CASE-ID...]\n", stderr);
        return 2;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    host_name_thread("main");
    host_open_adapter(argv[1]);
    host_watch_process();
    /* The first count must come before any other entry, so a process with a case has none. */
    counts_objects = host_unchecked.destructors.live_objects != NULL;
    for (int i = 2; i < argc; i++)
        counts_objects &= is_program(argv[i]);
    for (int i = 2; i < argc; i++)
        if (!run(argv[i]))
            printf("kcts: unknown %s\n", argv[i]);
    if (host_has_left_a_case() && !host_from.unwind) /* `close` may object to what is left. */
        _exit(fflush(stdout) != 0);
    host_close_adapter();
    return 0;
}
