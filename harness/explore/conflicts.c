/*
 * A switch before a step matters only if the step conflicts with another thread's: both touch the
 * same bytes, and one writes. Two plain accesses must also be a data race, which vector clocks
 * tell; else the steps that order them conflict, and a switch there does the same.
 */
#include "explore.h"

#include <stdlib.h>
#include <string.h>

enum {
    SITES = 1 << 20,
    CELLS = 1 << 18,
    POOL_SIZE = 1 << 26,
    WORD = 8,
    LARGEST_WATCHED = 4096 /* bytes of one access, or of one freed block */
};

typedef struct record {
    struct record *next;
    site *at;
    uint32_t time;
    uint8_t thread, access, bytes;
} record;

typedef struct vector_clock {
    uint32_t of[MOST_THREADS];
} vector_clock;

/* What is known of a word of memory or, under another key, of the atomic at an address. */
typedef struct cell {
    uintptr_t key;
    unsigned round, era; /* It is empty in another round, and has no records in another era. */
    bool freed;
    record *records;
    vector_clock *clock;
} cell;

unsigned explore_sites_found;
bool explore_plain_accesses = true;

static site sites[SITES];
static host_list found_sites;
static cell cells[CELLS];
static size_t site_count, cell_count;
static unsigned this_round = 1, era;
static bool sharing, any_freed;
static vector_clock clocks[MOST_THREADS];
static int width = 1; /* of the clocks: no thread with a higher number has run */
static max_align_t pool[POOL_SIZE / sizeof(max_align_t)];
static size_t pool_used;

static void *take(size_t size) {
    void *taken = &pool[pool_used];
    pool_used += (size + sizeof *pool - 1) / sizeof *pool;
    if (pool_used * sizeof *pool > POOL_SIZE)
        explore_refuse("a round makes too many different accesses");
    return memset(taken, 0, size);
}

site *explore_site(uint64_t hash) {
    size_t i = hash % SITES;
    while (sites[i].hash && sites[i].hash != hash)
        i = (i + 1) % SITES;
    if (!sites[i].hash && ++site_count > SITES / 2)
        explore_refuse("a race reaches more than %d places in the runtime", SITES / 2);
    sites[i].hash = hash;
    return &sites[i];
}

/* Neighbouring words get neighbouring cells, which spares the cache. */
static cell *find(uintptr_t key) {
    size_t i = (key + (key >> 6) * 0x9e3779b1U) % CELLS;
    while (cells[i].round == this_round && cells[i].key != key)
        i = (i + 1) % CELLS;
    return &cells[i];
}

static cell *cell_of(uintptr_t key) {
    cell *found = find(key);
    if (found->round != this_round) {
        if (++cell_count > CELLS / 2)
            explore_refuse("a round touches more than %d words of memory", CELLS / 2);
        *found = (cell){.key = key, .round = this_round, .era = era};
    } else if (found->era != era) {
        *found = (cell){.key = key, .round = this_round, .era = era, .freed = found->freed};
    }
    return found;
}

static void join(vector_clock *into, const vector_clock *from) {
    for (int i = 0; i < width; i++)
        into->of[i] = from->of[i] > into->of[i] ? from->of[i] : into->of[i];
}

static void synchronize(const void *address, bool releases) {
    cell *atomic = cell_of(~(uintptr_t)address);
    vector_clock *own = &clocks[explore_self];
    if (atomic->clock)
        join(own, atomic->clock);
    if (releases) {
        atomic->clock = atomic->clock ? atomic->clock : take(sizeof *own);
        join(atomic->clock, own);
        own->of[explore_self]++;
    }
}

void explore_order(const volatile void *address) {
    if (sharing && explore_self >= 0)
        synchronize((const void *)address, true);
}

void explore_hand_over(int thread) {
    width = thread < width ? width : thread + 1;
    join(&clocks[thread], &clocks[explore_self]);
    clocks[thread].of[thread]++;
    clocks[explore_self].of[explore_self]++;
}

static void mark(site *at) {
    if (at && !at->found) {
        at->found = ++explore_sites_found;
        host_push(&found_sites, at);
    }
}

void explore_forget_conflicts(void) {
    for (site *each; (each = host_shift(&found_sites));)
        each->found = 0;
    explore_sites_found = 0;
}

static bool conflicts(const record *earlier, int access, unsigned bytes) {
    if (earlier->thread == explore_self || !(earlier->bytes & bytes) ||
        !((earlier->access | access) & WRITES))
        return false;
    return (earlier->access & access & SYNCHRONIZES) ||
           earlier->time > clocks[explore_self].of[earlier->thread];
}

static void touch(cell *word, site *at, int access, unsigned bytes) {
    record *own = NULL;
    for (record *each = word->records; each; each = each->next) {
        if (conflicts(each, access, bytes)) {
            mark(each->at);
            mark(at);
        } else if (each->at == at && each->thread == explore_self && each->bytes == bytes) {
            own = each;
        }
    }
    if (!own) {
        own = take(sizeof *own);
        *own =
            (record){word->records, at, 0, (uint8_t)explore_self, (uint8_t)access, (uint8_t)bytes};
        word->records = own;
    }
    own->time = clocks[explore_self].of[explore_self];
}

static uintptr_t end_of(const void *address, size_t size) {
    return (uintptr_t)address + (size < LARGEST_WATCHED ? size : LARGEST_WATCHED);
}

void explore_access(site *at, int access, const void *address, size_t size) {
    if (!(access & SYNCHRONIZES) && !explore_plain_accesses)
        return;
    uintptr_t end = end_of(address, size);
    for (uintptr_t byte = (uintptr_t)address; byte < end; byte += WORD - byte % WORD) {
        uintptr_t count = end - byte < WORD ? end - byte : WORD;
        touch(cell_of(byte / WORD), at, access, ((1U << count) - 1) << byte % WORD & UINT8_MAX);
    }
    if (access & SYNCHRONIZES)
        synchronize(address, access & WRITES);
}

bool explore_note_free(const void *block, size_t size) {
    if (explore_is_freed(block))
        return false;
    any_freed = true;
    for (uintptr_t byte = (uintptr_t)block; byte < end_of(block, size); byte += WORD) {
        cell *word = cell_of(byte / WORD);
        word->freed = true;
        for (const record *each = word->records; each; each = each->next)
            if (conflicts(each, WRITES, UINT8_MAX))
                mark(each->at);
    }
    return true;
}

bool explore_is_freed(const void *address) {
    const cell *word = any_freed ? find((uintptr_t)address / WORD) : NULL;
    return word && word->round == this_round && word->freed;
}

void explore_begin_sharing(void) {
    sharing = true;
}

void explore_end_sharing(void) {
    sharing = false;
    era++;
}

bool explore_is_sharing(void) {
    return sharing;
}

void explore_forget_accesses(void) {
    this_round++;
    cell_count = pool_used = 0;
    sharing = any_freed = false;
    memset(clocks, 0, (size_t)width * sizeof *clocks);
    for (int i = 0; i < width; i++)
        clocks[i].of[i] = 1;
}
