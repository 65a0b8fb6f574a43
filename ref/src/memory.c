/* The allocator. Small objects are cut from slabs, one size to a slab, and so carry no overhead of
 * malloc's. Each thread keeps spare blocks, and takes the lock only to get or return a batch. */
#include "object.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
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
    WORD = 8,
    SIZES = 32, /* an object of this many words or more comes straight from malloc */
    SLAB_BYTES = 16384,
    MAX_SPARE_BLOCKS = 2048, /* of each size, in each thread */
#ifdef KONT_PLAIN_MALLOC
    USE_SLABS = false,
#else
    USE_SLABS = true,
#endif
};

typedef struct slab {
    LIST_ENTRY(slab) link; /* in `slabs_with_room`, while `free` is not empty */
    kont__object *free;
    size_t words;  /* of each block */
    size_t in_use; /* blocks that are not in `free` */
} slab;

typedef struct spare_blocks {
    kont__object *first;
    size_t count;
} spare_blocks;

bool (*kont__allocation_fails)(void);
atomic_size_t kont__malloc_count;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* guards every slab, and these lists */
static LIST_HEAD(slab_list, slab) slabs_with_room[SIZES];

static _Thread_local spare_blocks spares[SIZES];
static pthread_key_t exit_key; /* its destructor returns a thread's spares */
static bool has_exit_key;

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
    return (void *)((char *)block - block->slab_offset);
}

static size_t blocks_in_slab(size_t words) {
    return (SLAB_BYTES - sizeof(slab)) / (words * WORD);
}

static slab *slab_new(size_t words) {
    slab *self = counted_malloc(SLAB_BYTES);
    if (KONT__OOM(!self)) {
        return NULL;
    }
    *self = (slab){.words = words};
    for (size_t i = blocks_in_slab(words); i-- > 0;) {
        size_t offset = sizeof *self + i * words * WORD;
        kont__object *block = (void *)((char *)self + offset);
        block->slab_offset = (uint16_t)offset;
        block->next = self->free;
        self->free = block;
    }
    LIST_INSERT_HEAD(&slabs_with_room[words], self, link);
    return self;
}

/* Returns spare blocks to their slabs, and empty slabs to malloc. */
__attribute__((noinline)) static void give_back(spare_blocks *spare) {
    pthread_mutex_lock(&lock);
    for (; spare->count > 0; spare->count--) {
        kont__object *block = spare->first;
        spare->first = block->next;
        slab *home = slab_of(block);
        if (!home->free) {
            LIST_INSERT_HEAD(&slabs_with_room[home->words], home, link);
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

static _Thread_local bool exit_is_watched;

static void at_thread_exit(void *unused) {
    (void)unused;
    for (size_t words = 0; words < SIZES; words++) {
        give_back(&spares[words]);
    }
    exit_is_watched = false;
}

void kont__flush_spare_blocks(void) {
    at_thread_exit(NULL);
}

/* A thread may keep spares only once its exit is sure to return them. */
__attribute__((noinline)) static bool watch_exit(void) {
    pthread_mutex_lock(&lock);
    if (!has_exit_key) {
        has_exit_key = pthread_key_create(&exit_key, at_thread_exit) == 0;
    }
    exit_is_watched = has_exit_key && pthread_setspecific(exit_key, spares) == 0;
    pthread_mutex_unlock(&lock);
    return exit_is_watched;
}

/* Takes all the free blocks of one slab. */
__attribute__((noinline)) static bool refill(spare_blocks *spare, size_t words) {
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
    *spare = (spare_blocks){from->free, blocks_in_slab(words) - from->in_use};
    from->free = NULL;
    from->in_use = blocks_in_slab(words);
    pthread_mutex_unlock(&lock);
    return true;
}

static inline kont__object *allocate(size_t words) {
    if (!USE_SLABS || words >= SIZES) {
        kont__object *block = counted_malloc(words * WORD);
        return KONT__OOM(!block) ? NULL : memset(block, 0, words * WORD);
    }
    spare_blocks *spare = &spares[words];
    if (KONT__OOM(!spare->first && !refill(spare, words))) {
        return NULL;
    }
    kont__object *block = spare->first;
    spare->first = block->next;
    spare->count--;
    memset((char *)block + WORD, 0, (words - 1) * WORD);
    return block;
}

void *kont__new(kont__type type, size_t size) {
    if (KONT__OOM(kont__allocation_fails && kont__allocation_fails())) {
        return NULL;
    }
    kont__object *object = allocate((size + WORD - 1) / WORD);
    if (KONT__OOM(!object)) {
        return NULL;
    }
    atomic_init(&object->count, 1);
    object->type = (uint8_t)type;
    object->state = 0;
    return object;
}

void kont__free(kont__object *object) {
    if (object->slab_offset == 0) {
        counted_free(object);
        return;
    }
    spare_blocks *spare = &spares[slab_of(object)->words];
    object->next = spare->first;
    spare->first = object;
    if (++spare->count > MAX_SPARE_BLOCKS || KONT__OOM(!exit_is_watched && !watch_exit())) {
        give_back(spare);
    }
}
