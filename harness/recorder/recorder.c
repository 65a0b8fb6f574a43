/*
 * kcts-recorder ADAPTER.so: prints a line for each case, with its id and a letter for each pair of
 * places in the adapter's library: `e` if it took the edge between two basic blocks, `n` if it
 * called one function while the other was on the stack, and otherwise `-`. The library is compiled
 * to call the hooks below.
 * It leaves out the sweeps, a case whose path depends on a scheduler or a clock, and one that does
 * not end.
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
    SLOT_BITS = 18,
    SLOTS = 1 << SLOT_BITS,
    MOST_PAIRS = SLOTS / 2,
    MOST_CALLERS = 64,     /* that count for a call, from the outermost on */
    MOST_BLOCKS = 5000000, /* that one case runs: this ends the deep cases, and an endless loop */
    PATIENCE = 30          /* seconds, which only a deadlock takes */
};

typedef struct pair {
    const void *from, *to;
    size_t number; /* in the order of their first use, so addresses do not show */
} pair;

/* Each case runs in a process of its own, and they all share this. */
static struct record {
    pair slots[SLOTS];
    size_t pair_count;
    char letters[MOST_PAIRS];
    bool ended;
} * record;

static pair *slot_of(const void *from, const void *to) {
    size_t at = ((uintptr_t)from * SLOTS + (uintptr_t)to) * 0x9E3779B97F4A7C15U >> (64 - SLOT_BITS);
    while (record->slots[at].to && (record->slots[at].from != from || record->slots[at].to != to))
        at = (at + 1) % SLOTS;
    return &record->slots[at];
}

static void note(const void *from, const void *to, char letter) {
    if (record->pair_count == MOST_PAIRS)
        _exit(0);
    pair *slot = slot_of(from, to);
    if (!slot->to)
        *slot = (pair){from, to, record->pair_count++};
    record->letters[slot->number] = letter;
}

static bool recording;
static size_t depth;

void on_block(void) __asm__("__sanitizer_cov_trace_pc");
void on_block(void) {
    static const void *from;
    static size_t blocks;
    if (!recording)
        return;
    if (++blocks > MOST_BLOCKS)
        _exit(0);
    const void *to = __builtin_return_address(0);
    note(from, to, 'e');
    from = to;
}

void on_call(const void *function) __asm__("__cyg_profile_func_enter");
void on_call(const void *function) {
    static const void *callers[MOST_CALLERS];
    if (!recording)
        return;
    for (size_t i = 0; i < depth && i < MOST_CALLERS; i++)
        note(callers[i], function, 'n');
    if (depth < MOST_CALLERS)
        callers[depth] = function;
    depth++;
}

void on_return(void) __asm__("__cyg_profile_func_exit");
void on_return(void) {
    if (recording)
        depth--;
}

/* Returns false after a deadlock, which the next case is likely to meet too. */
static bool record_case(const k_case *row) {
    memset(record->letters, '-', sizeof record->letters);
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
        printf("%s %.*s\n", row->id, (int)record->pair_count, record->letters);
    return !WIFSIGNALED(status) || WTERMSIG(status) != SIGALRM;
}

static void record_corpus(void) {
    for (const k_table *table = host_tables(); table; table = table->next)
        for (const k_case *row = table->cases; row < table->cases + table->count; row++)
            if (!table->sweeps && !host_lists(row->needs, "threads") &&
                !host_lists(row->needs, "timers") && !record_case(row))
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
