/* The census: a list of the live objects, and a mark on those that have been freed. */
#include "census.h"
#include "../platform/checker.h"
#include "../platform/lock.h"
#include "memory.h"

#include <kont/debug.h>
#include <stdlib.h>

enum {
    QUARANTINE_BYTES = 16 << 20
};

/* The address of a block, negated, so that a leak checker does not take it for a reference. */
typedef uintptr_t hidden_block;

/* The end of each block. */
typedef struct census_links {
    hidden_block older;
    hidden_block younger;
} census_links;

/* Its `ends.younger` is its oldest block, and its `ends.older` its youngest. */
typedef struct census_list {
    census_links ends;
    size_t count;
    size_t bytes;
} census_list;

bool kont__takes_census;
static bool checker_quarantines;

static kont__mutex census_lock = KONT__MUTEX_INITIALIZER; /* guards these two */
static census_list living;
static census_list quarantine; /* freed, but kept from malloc so that their marks last */

static kont__block *reveal(hidden_block hidden) {
    return (kont__block *)-hidden;
}

static census_links *links_of(census_list *list, kont__block *block) {
    return block ? (census_links *)((char *)block->object + block->length) - 1 : &list->ends;
}

static void enlist(census_list *list, kont__block *block) {
    *links_of(list, block) = (census_links){.older = list->ends.older};
    links_of(list, reveal(list->ends.older))->younger = -(uintptr_t)block;
    list->ends.older = -(uintptr_t)block;
    list->count++;
    list->bytes += block->length;
}

static void delist(census_list *list, kont__block *block) {
    census_links links = *links_of(list, block);
    links_of(list, reveal(links.older))->younger = links.younger;
    links_of(list, reveal(links.younger))->older = links.older;
    list->count--;
    list->bytes -= block->length;
}

kont__block *kont__census_allocate(size_t size) {
    kont__block *block = calloc(1, sizeof *block + size + sizeof(census_links));
    if (KONT__OOM(!block)) {
        return NULL;
    }
    block->length = size + sizeof(census_links);
    kont__mutex_lock(&census_lock);
    enlist(&living, block);
    kont__mutex_unlock(&census_lock);
    return block;
}

void kont__census_free(kont__block *block) {
    kont__mutex_lock(&census_lock);
    delist(&living, block);
    volatile kont__object *mark = (void *)block->object; /* It is meant to be read after `free`. */
    mark->type = KONT__FREED;
    atomic_store_explicit(&mark->count, KONT__UNUSUAL, memory_order_relaxed);
    enlist(&quarantine, block);
    while (quarantine.bytes > (checker_quarantines ? 0 : QUARANTINE_BYTES)) {
        kont__block *oldest = reveal(quarantine.ends.younger);
        delist(&quarantine, oldest);
        free(oldest);
    }
    kont__mutex_unlock(&census_lock);
}

size_t kont__census_hold(void) {
    kont__mutex_lock(&census_lock);
    return living.count;
}

void kont__census_resume(void) {
    kont__mutex_unlock(&census_lock);
}

kont__object *kont__census_next(kont__object *object) {
    kont__block *next = reveal(links_of(&living, object ? kont__block_of(object) : NULL)->younger);
    return next ? (void *)next->object : NULL;
}

void kont__reject(const char *function, const void *object, const char *mistake) {
    if (kont__is_among(object, KONT__FREED, KONT__FREED)) {
        kont__reject_freed(function, object);
    }
    kont__stop(function, mistake);
}

void kont__reject_freed(const char *function, const void *object) {
    kont__print_error(function, "an object is used after its last release");
    kont__show_to_checker(object); /* which can say where that was */
    kont__stop(function, "it was released once too often, or kept without a retain");
}

void kont_debug_enable(void) {
    if (!kont__takes_census) {
        kont__flush_spare_blocks();
        KONT__CHECK(kont__malloc_count == 0, "objects exist already");
        checker_quarantines = kont__has_memory_checker();
        kont__takes_census = true;
    }
}

size_t kont_debug_live_objects(void) {
    KONT__CHECK_CENSUS();
    size_t count = kont__census_hold();
    kont__census_resume();
    return count;
}

/* Slabs would hide every object from a checker. */
KONT__AT_LOAD static void look_for_checker(void) {
    if (KONT__USES_SLABS && kont__has_memory_checker()) {
        kont_debug_enable();
    }
}
