/* kcts-host ADAPTER.so [ID...] */
#include "host.h"

#include "../fuzz/interpreter.h"
#include "../plan/plan.h"

#include <string.h>

static bool run_program(const char *id) {
    const char *rest;
    if (fuzz_parse(id + strlen(FUZZ_ID_PREFIX), &fuzz_world.program, &rest))
        return false;
    static k_case row = {.scenario = fuzz_run};
    row.id = id;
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
    if (strncmp(id, FUZZ_ID_PREFIX, strlen(FUZZ_ID_PREFIX)) == 0)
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
    for (int i = 2; i < argc; i++)
        if (!run(argv[i]))
            printf("kcts: unknown %s\n", argv[i]);
    host_close_adapter();
    return 0;
}
