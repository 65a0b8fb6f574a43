/* The allocator. Small objects are cut from slabs, one size to a slab, and so carry no overhead of
 * malloc's. A thread takes the lock only to get or return a batch of spare blocks.
 *
 * One spare block keeps a whole slab alive. So a thread may keep as many as it has lately needed,
 * but hardly any once it has needed more than MAX_SPARE_BYTES: that is a burst. */
#include "memory.h"
#include "../platform/lock.h"
#include "../platform/thread.h"
#include "census.h"

#include <stdlib.h>

enum {
    SLAB_BLOCKS = 256,
    FEW_SPARES = 64,
    MAX_SPARE_BYTES = 1 << 20, /* of each size, in each thread */
    TRIM_FROM_SLABS = 4096,    /* a heap of fewer slabs is left as malloc likes it */
};

typedef struct slab {
    struct slab *next;  /* in `slabs_with_room`, while `free` is not empty */
    struct slab **link; /* what points to it there */
    kont__object *free;
    size_t in_use;                 /* blocks that are not in `free` */
    _Alignas(16) uint64_t padding; /* for kont__new_with */
    uint64_t blocks[];
} slab;

bool (*kont__allocation_fails)(void);
atomic_size_t kont__malloc_count;
_Thread_local kont__spare_blocks kont__spares;

static kont__mutex slabs_lock = KONT__MUTEX_INITIALIZER; /* guards every slab, and these five */
static slab *slabs_with_room[KONT__SIZES];
static size_t slab_count;
static size_t trim_below;         /* the count at which the heap has shrunk enough to be trimmed */
static kont__exit_hook exit_hook; /* returns a thread's spares */
static bool has_exit_hook;

static _Thread_local bool exit_is_watched;
static _Thread_local size_t blocks_taken[KONT__SIZES]; /* since it last gave any back */

static slab *slab_of(kont__object *block) {
    size_t offset = (size_t)block->slab_index * block->words * KONT__WORD;
    return (void *)((char *)block - offset - offsetof(slab, blocks));
}

static void list_slab(slab *self, size_t words) {
    self->link = &slabs_with_room[words];
    self->next = *self->link;
    *self->link = self;
    if (self->next) {
        self->next->link = &self->next;
    }
}

static void unlist_slab(slab *self) {
    *self->link = self->next;
    if (self->next) {
        self->next->link = self->link;
    }
}

__attribute__((hot)) static slab *slab_new(size_t words) {
    slab *self = malloc(offsetof(slab, blocks) + SLAB_BLOCKS * words * KONT__WORD);
    if (KONT__OOM(!self)) {
        return NULL;
    }
    kont__malloc_count++;
    *self = (slab){0};
    for (size_t i = SLAB_BLOCKS; i-- > 0;) {
        kont__object *block = (void *)&self->blocks[i * words];
        block->words = (uint8_t)words;
        block->slab_index = (uint8_t)i;
        block->next = self->free;
        self->free = block;
    }
    list_slab(self, words);
    if (++slab_count >= TRIM_FROM_SLABS && slab_count > 2 * trim_below) {
        trim_below = slab_count / 2;
    }
    return self;
}

/* Returns this thread's spare blocks of one size to their slabs, and empty slabs to malloc. */
__attribute__((hot)) static void give_back(size_t words) {
    kont__mutex_lock(&slabs_lock);
    for (kont__object *block = kont__spares.first[words], *next; block; block = next) {
        next = block->next;
        slab *home = slab_of(block);
        if (!home->free) {
            list_slab(home, words);
        }
        block->next = home->free;
        home->free = block;
        if (--home->in_use == 0) {
            unlist_slab(home);
            free(home);
            kont__malloc_count--;
            slab_count--;
        }
    }
    bool trims = slab_count < trim_below;
    trim_below = trims ? slab_count * 3 / 4 : trim_below;
    kont__mutex_unlock(&slabs_lock);
    kont__spares.first[words] = NULL;
    kont__spares.room[words] = exit_is_watched ? FEW_SPARES : 0;
    blocks_taken[words] = 0;
    if (trims) {
        kont__trim_heap();
    }
}

static void at_thread_exit(void *unused) {
    (void)unused;
    exit_is_watched = false;
    for (size_t words = 1; words < KONT__SIZES; words++) {
        give_back(words);
    }
}

void kont__flush_spare_blocks(void) {
    at_thread_exit(NULL);
}

/* A thread may keep spares only once its exit is sure to return them. Returns whether it is. */
static bool watch_exit(void) {
    if (exit_is_watched) {
        return true;
    }
    kont__mutex_lock(&slabs_lock);
    has_exit_hook = has_exit_hook || kont__exit_hook_init(&exit_hook, at_thread_exit);
    exit_is_watched = has_exit_hook && kont__exit_hook_arm(&exit_hook);
    kont__mutex_unlock(&slabs_lock);
    return exit_is_watched;
}

/* Takes all the free blocks of one slab. */
static bool refill(size_t words) {
    if (KONT__OOM(!watch_exit())) {
        return false;
    }
    kont__mutex_lock(&slabs_lock);
    slab *from = slabs_with_room[words];
    if (KONT__OOM(!from && !(from = slab_new(words)))) {
        kont__mutex_unlock(&slabs_lock);
        return false;
    }
    unlist_slab(from);
    bool in_burst = blocks_taken[words] * words * KONT__WORD > MAX_SPARE_BYTES;
    kont__spares.first[words] = from->free;
    kont__spares.room[words] = in_burst ? 0 : (ptrdiff_t)blocks_taken[words] + FEW_SPARES;
    blocks_taken[words] += SLAB_BLOCKS - from->in_use;
    from->free = NULL;
    from->in_use = SLAB_BLOCKS;
    kont__mutex_unlock(&slabs_lock);
    return true;
}

static kont__object *allocate_alone(size_t size) {
    kont__block *block =
        kont__takes_census ? kont__census_allocate(size) : malloc(sizeof *block + size);
    if (KONT__OOM(!block)) {
        return NULL;
    }
    kont__malloc_count++;
    kont__object *object = (void *)block->object;
    if (!kont__takes_census) {
        block->length = size;
        object->words = 0;
    }
    return object;
}

static void free_alone(kont__object *object) {
    kont__malloc_count--;
    if (kont__takes_census) {
        kont__census_free(kont__block_of(object));
    } else {
        free(kont__block_of(object));
    }
}

kont__object *kont__allocate_slowly(size_t words) {
    if (KONT__OOM(kont__allocation_fails && kont__allocation_fails())) {
        return NULL;
    }
    if (KONT__USES_SLABS && words < KONT__SIZES && !kont__takes_census && !kont__allocation_fails) {
        return KONT__OOM(!refill(words)) ? NULL : kont__take_spare(words);
    }
    return allocate_alone(words * KONT__WORD);
}

void kont__free_slowly(kont__object *object) {
    if (object->words == 0) {
        free_alone(object);
        return;
    }
    watch_exit();
    kont__put_spare(object->words, object);
    give_back(object->words);
}
