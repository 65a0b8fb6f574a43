/* The allocator. Small objects are cut from slabs, one size to a slab, and so carry no overhead of
 * malloc's. A thread takes the lock only to get or return a batch of spare blocks. */
#include "memory.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/queue.h>

/* A memory checker must see each object come and go. For Valgrind, define this yourself. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define KONT_PLAIN_MALLOC
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define KONT_PLAIN_MALLOC
#endif
#endif

enum {
    SLAB_BLOCKS = 256,
    MAX_SPARE_BYTES = 1 << 20, /* of each size, in each thread */
#ifdef KONT_PLAIN_MALLOC
    USE_SLABS = false,
#else
    USE_SLABS = true,
#endif
};

typedef struct slab {
    LIST_ENTRY(slab) link; /* in `slabs_with_room`, while `free` is not empty */
    kont__object *free;
    size_t in_use; /* blocks that are not in `free` */
    uint64_t blocks[];
} slab;

bool (*kont__allocation_fails)(void);
atomic_size_t kont__malloc_count;
_Thread_local kont__spare_blocks kont__spares[KONT__SIZES];

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* guards every slab, and these lists */
static LIST_HEAD(slab_list, slab) slabs_with_room[KONT__SIZES];

static pthread_key_t exit_key; /* its destructor returns a thread's spares */
static bool has_exit_key;
static _Thread_local bool exit_is_watched;

static void *counted_malloc(size_t size) {
    void *memory = malloc(size);
    kont__malloc_count += memory != NULL;
    return memory;
}

static void counted_free(void *memory) {
    kont__malloc_count--;
    free(memory);
}

static slab *slab_of(kont__object *block) {
    size_t offset = (size_t)block->slab_index * block->words * KONT__WORD;
    return (void *)((char *)block - offset - sizeof(slab));
}

static slab *slab_new(size_t words) {
    slab *self = counted_malloc(sizeof *self + SLAB_BLOCKS * words * KONT__WORD);
    if (KONT__OOM(!self)) {
        return NULL;
    }
    *self = (slab){0};
    for (size_t i = SLAB_BLOCKS; i-- > 0;) {
        kont__object *block = (void *)&self->blocks[i * words];
        block->words = (uint8_t)words;
        block->slab_index = (uint8_t)i;
        block->next = self->free;
        self->free = block;
    }
    LIST_INSERT_HEAD(&slabs_with_room[words], self, link);
    return self;
}

/* Returns up to `count` spare blocks to their slabs, and empty slabs to malloc. */
static void give_back(kont__spare_blocks *spare, size_t count) {
    pthread_mutex_lock(&lock);
    for (; count > 0 && spare->first; count--) {
        kont__object *block = kont__take_spare(spare);
        slab *home = slab_of(block);
        if (!home->free) {
            LIST_INSERT_HEAD(&slabs_with_room[block->words], home, link);
        }
        block->next = home->free;
        home->free = block;
        if (--home->in_use == 0) {
            LIST_REMOVE(home, link);
            counted_free(home);
        }
    }
    pthread_mutex_unlock(&lock);
}

static void at_thread_exit(void *unused) {
    (void)unused;
    for (size_t words = 1; words < KONT__SIZES; words++) {
        give_back(&kont__spares[words], SIZE_MAX);
        kont__spares[words].room = 0;
    }
    exit_is_watched = false;
}

void kont__flush_spare_blocks(void) {
    at_thread_exit(NULL);
}

/* A thread may keep spares only once its exit is sure to return them. Returns whether it is. */
static bool watch_exit(void) {
    if (exit_is_watched) {
        return true;
    }
    pthread_mutex_lock(&lock);
    if (!has_exit_key) {
        has_exit_key = pthread_key_create(&exit_key, at_thread_exit) == 0;
    }
    exit_is_watched = has_exit_key && pthread_setspecific(exit_key, kont__spares) == 0;
    pthread_mutex_unlock(&lock);
    for (size_t words = 1; exit_is_watched && words < KONT__SIZES; words++) {
        kont__spares[words].room = MAX_SPARE_BYTES / (words * KONT__WORD);
    }
    return exit_is_watched;
}

/* Takes all the free blocks of one slab. */
static bool refill(kont__spare_blocks *spare, size_t words) {
    if (KONT__OOM(!watch_exit())) {
        return false;
    }
    pthread_mutex_lock(&lock);
    slab *from = LIST_FIRST(&slabs_with_room[words]);
    if (KONT__OOM(!from && !(from = slab_new(words)))) {
        pthread_mutex_unlock(&lock);
        return false;
    }
    LIST_REMOVE(from, link);
    spare->first = from->free;
    spare->room -= SLAB_BLOCKS - from->in_use;
    from->free = NULL;
    from->in_use = SLAB_BLOCKS;
    pthread_mutex_unlock(&lock);
    return true;
}

kont__object *kont__allocate_slowly(size_t words) {
    if (KONT__OOM(kont__allocation_fails && kont__allocation_fails())) {
        return NULL;
    }
    if (USE_SLABS && words < KONT__SIZES) {
        kont__spare_blocks *spare = &kont__spares[words];
        return KONT__OOM(!spare->first && !refill(spare, words)) ? NULL : kont__take_spare(spare);
    }
    kont__object *block = counted_malloc(words * KONT__WORD);
    if (KONT__OOM(!block)) {
        return NULL;
    }
    block->words = 0;
    return block;
}

void kont__free_slowly(kont__object *object) {
    if (object->words == 0) {
        counted_free(object);
        return;
    }
    kont__spare_blocks *spare = &kont__spares[object->words];
    bool may_keep = watch_exit();
    if (spare->room == 0) {
        give_back(spare, SLAB_BLOCKS);
    }
    kont__put_spare(spare, object);
    if (KONT__OOM(!may_keep)) {
        give_back(spare, 1);
    }
}
