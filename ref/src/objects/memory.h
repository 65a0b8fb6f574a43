/* The allocator's common case: each thread keeps spare blocks of each size, and needs no lock to
 * take or return one. memory.c has the rest. */
#ifndef KONT__MEMORY_H
#define KONT__MEMORY_H

#include "layout.h"

#include <string.h>

/* A sanitizer that has instrumented the library must see each object come and go. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define KONT_PLAIN_MALLOC
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define KONT_PLAIN_MALLOC
#endif
#endif

enum {
#ifdef KONT_PLAIN_MALLOC
    KONT__USES_SLABS = false,
#else
    KONT__USES_SLABS = true,
#endif
    KONT__WORD = 8,
    KONT__SIZES = 64 /* an object of this many words or more comes straight from malloc */
};

/* A thread's, by their size in words. Those of size 0, which stands for malloc's, never have room.
 */
typedef struct kont__spare_blocks {
    kont__object *first[KONT__SIZES];
    ptrdiff_t room[KONT__SIZES]; /* for more; none until the thread's exit is sure to return them */
} kont__spare_blocks;

extern _Thread_local kont__spare_blocks kont__spares;

/* For tests: while set, no thread gets spare blocks. It is asked before each allocation that finds
 * none, and makes it fail by returning true. */
extern bool (*kont__allocation_fails)(void);

/* For tests: how many pieces of memory the library holds from malloc. */
extern atomic_size_t kont__malloc_count;

/* What kont__new and kont__free do when the spare blocks cannot serve. */
__attribute__((cold)) kont__object *kont__allocate_slowly(size_t words);
__attribute__((cold)) void kont__free_slowly(kont__object *object);

/* Gives back this thread's spare blocks, as its exit would. */
void kont__flush_spare_blocks(void);

static inline kont__object *kont__take_spare(size_t words) {
    kont__object *block = kont__spares.first[words];
    kont__spares.first[words] = block->next;
    kont__spares.room[words]++;
    return block;
}

static inline void kont__put_spare(size_t words, kont__object *block) {
    block->next = kont__spares.first[words];
    kont__spares.first[words] = block;
}

/* memset, as a call or as a string instruction, takes longer to start than a few stores take. */
__attribute__((always_inline)) static inline void kont__zero(void *memory, size_t words) {
    if (!__builtin_constant_p(words)) {
        memset(memory, 0, words * KONT__WORD);
        return;
    }
#pragma GCC unroll 16
    for (size_t i = 0; i < words; i += 4) {
        memset((uint64_t *)memory + i, 0, (words - i < 4 ? words - i : 4) * KONT__WORD);
    }
}

/* The one allocator. Gives an object with one reference, or NULL. All after its first word is left
 * for the caller to fill in. */
static inline void *kont__allocate(kont__type type, size_t words) {
    bool has_spare = words < KONT__SIZES && kont__spares.first[words];
    kont__object *object =
        __builtin_expect(has_spare, true) ? kont__take_spare(words) : kont__allocate_slowly(words);
    if (KONT__OOM(!object)) {
        return NULL;
    }
    atomic_init(&object->count, 1);
    object->type = (uint8_t)type;
    object->spare = 0;
    return object;
}

static inline size_t kont__words(size_t size) {
    return (size + KONT__WORD - 1) / KONT__WORD;
}

/* kont__allocate, zeroed. */
__attribute__((always_inline)) static inline void *kont__new(kont__type type, size_t size) {
    uint64_t *object = kont__allocate(type, kont__words(size));
    if (KONT__OOM(!object)) {
        return NULL;
    }
    kont__zero(object + 1, kont__words(size) - 1);
    return object;
}

/* The words for a user's bytes: an odd number, which kont__new_with needs. */
static inline size_t kont__odd_words(size_t bytes) {
    return kont__words(bytes) | 1;
}

/* kont__zero for those, which are mostly too few for a call of memset. */
static inline void kont__zero_odd_words(uint64_t *memory, size_t words) {
    kont__zero(memory, 1);
    for (volatile uint64_t *pair = memory + 1; pair < memory + words; pair += 2) {
        pair[0] = 0;
        pair[1] = 0;
    }
}

/* kont__allocate for a `header`, which the caller fills in, and then as many zeroed bytes as a user
 * asks for. Those are aligned to 16: the header is an odd number of words, and an object of an even
 * number starts one word past a multiple of 16. */
static inline void *kont__new_with(kont__type type, size_t header, size_t bytes) {
    size_t words = kont__odd_words(bytes);
    uint64_t *object =
        KONT__OOM(bytes > PTRDIFF_MAX) ? NULL : kont__allocate(type, kont__words(header) + words);
    if (KONT__OOM(!object)) {
        return NULL;
    }
    kont__zero_odd_words(object + kont__words(header), words);
    return object;
}

/* Gives back the memory of an object, and releases nothing. */
static inline void kont__free(kont__object *object) {
    size_t words = object->words;
    if (__builtin_expect(--kont__spares.room[words] >= 0, true)) {
        kont__put_spare(words, object);
    } else {
        kont__free_slowly(object);
    }
}

#endif
