/*
 * kcts-recorder ADAPTER.so: prints a line for each case, with its id and a 0 or a 1 for each edge
 * between two basic blocks of the adapter's library, which is compiled to call `on_block`.
 * It leaves out a case whose path depends on a scheduler or a clock, and one that does not end.
 */
#include "../host/host.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SLOT_BITS = 16,
    SLOTS = 1 << SLOT_BITS,
    MOST_EDGES = SLOTS / 2,
    MOST_BLOCKS = 1000000, /* that one case runs: this ends the deep cases, and an endless loop */
    PATIENCE = 30          /* seconds, which only a deadlock takes */
};

typedef struct edge {
    const void *from, *to;
    size_t number; /* in the order of their first use, so addresses do not show */
} edge;

/* Each case runs in a process of its own, and they all share this. */
static struct record {
    edge slots[SLOTS];
    size_t edge_count;
    char taken[MOST_EDGES];
    bool ended;
} * record;

static edge *slot_of(const void *from, const void *to) {
    size_t at = ((uintptr_t)from * SLOTS + (uintptr_t)to) * 0x9E3779B97F4A7C15U >> (64 - SLOT_BITS);
    while (record->slots[at].to && (record->slots[at].from != from || record->slots[at].to != to))
        at = (at + 1) % SLOTS;
    return &record->slots[at];
}

static bool recording;

void on_block(void) __asm__("__sanitizer_cov_trace_pc");
void on_block(void) {
    static const void *from;
    static size_t blocks;
    if (!recording)
        return;
    if (++blocks > MOST_BLOCKS || record->edge_count == MOST_EDGES)
        _exit(0);
    const void *to = __builtin_return_address(0);
    edge *slot = slot_of(from, to);
    if (!slot->to)
        *slot = (edge){from, to, record->edge_count++};
    record->taken[slot->number] = '1';
    from = to;
}

/* Returns false after a deadlock, which the next case is likely to meet too. */
static bool record_case(const k_case *row) {
    memset(record->taken, '0', sizeof record->taken);
    record->ended = false;
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        int nowhere = open("/dev/null", O_WRONLY);
        dup2(nowhere, STDOUT_FILENO);
        dup2(nowhere, STDERR_FILENO);
        alarm(PATIENCE);
        recording = true;
        record->ended = host_run_case(row->needs, row);
        _exit(0);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        host_give_up("cannot run a case", errno);
    if (record->ended)
        printf("%s %.*s\n", row->id, (int)record->edge_count, record->taken);
    return !WIFSIGNALED(status) || WTERMSIG(status) != SIGALRM;
}

static void record_corpus(void) {
    for (const k_table *table = host_tables(); table; table = table->next)
        for (const k_case *row = table->cases; row < table->cases + table->count; row++)
            if (!host_lists(row->needs, "threads") && !host_lists(row->needs, "timers") &&
                !record_case(row))
                return;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: kcts-recorder ADAPTER.so\n", stderr);
        return 2;
    }
    record = mmap(NULL, sizeof *record, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (record == MAP_FAILED)
        host_give_up("cannot share memory", errno);
    host_name_thread("main");
    host_open_adapter(argv[1]);
    record_corpus();
    _exit(fflush(stdout) != 0); /* A build with --coverage is to count nothing of this. */
}
