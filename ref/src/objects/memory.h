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
    KONT__SIZES = 32 /* an object of this many words or more comes straight from malloc */
};

typedef struct kont__spare_blocks {
    kont__object *first;
    size_t room; /* for more; 0 until the thread's exit is sure to return them */
} kont__spare_blocks;

/* By their size in words. Those of size 0, which stands for malloc's, never have room. */
extern _Thread_local kont__spare_blocks kont__spares[KONT__SIZES];

/* For tests: while set, it is asked before each allocation, and makes it fail by returning true. */
extern bool (*kont__allocation_fails)(void);

/* For tests: how many pieces of memory the library holds from malloc. */
extern atomic_size_t kont__malloc_count;

/* What kont__new and kont__free do when the spare blocks cannot serve. */
__attribute__((cold)) kont__object *kont__allocate_slowly(size_t words);
__attribute__((cold)) void kont__free_slowly(kont__object *object);

/* Gives back this thread's spare blocks, as its exit would. */
void kont__flush_spare_blocks(void);

static inline kont__object *kont__take_spare(kont__spare_blocks *spare) {
    kont__object *block = spare->first;
    spare->first = block->next;
    spare->room++;
    return block;
}

static inline void kont__put_spare(kont__spare_blocks *spare, kont__object *block) {
    block->next = spare->first;
    spare->first = block;
    spare->room--;
}

/* memset, as a call or as a string instruction, takes longer to start than these stores take. */
static inline void kont__zero(void *memory, size_t words) {
    typedef volatile uint64_t __attribute__((may_alias)) word;
#pragma GCC unroll 16
    for (size_t i = 0; i < words; i++) {
        ((word *)memory)[i] = 0;
    }
}

/* The one allocator. Gives an object with one reference, or NULL. All after its first word is left
 * for the caller to fill in. */
static inline void *kont__allocate(kont__type type, size_t words) {
    bool has_spare = words < KONT__SIZES && kont__spares[words].first && !kont__allocation_fails;
    kont__object *object = __builtin_expect(has_spare, true)
                               ? kont__take_spare(&kont__spares[words])
                               : kont__allocate_slowly(words);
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

/* kont__zero for a size that is no constant, where an unrolled loop is slow to enter. */
static inline void kont__zero_bytes(void *memory, size_t bytes) {
    for (size_t i = 0; i < bytes; i += KONT__WORD) {
        kont__zero((char *)memory + i, 1);
    }
}

/* kont__allocate, zeroed. */
static inline void *kont__new(kont__type type, size_t size) {
    uint64_t *object = kont__allocate(type, kont__words(size));
    if (KONT__OOM(!object)) {
        return NULL;
    }
    kont__zero(object + 1, kont__words(size) - 1);
    return object;
}

/* The same for a `header`, which the caller fills in, and then as many zeroed bytes as a user asks
 * for. Those are aligned to 16, unless they fit in a word: the header is an odd number of words,
 * and an object of an even number starts one word past a multiple of 16. */
static inline void *kont__new_with(kont__type type, size_t header, size_t bytes) {
    size_t words = kont__words(header) + (kont__words(bytes) | (bytes > KONT__WORD));
    uint64_t *object = KONT__OOM(bytes > PTRDIFF_MAX) ? NULL : kont__allocate(type, words);
    if (KONT__OOM(!object)) {
        return NULL;
    }
    kont__zero_bytes(object + kont__words(header), bytes);
    return object;
}

/* Gives back the memory of an object, and releases nothing. */
static inline void kont__free(kont__object *object) {
    kont__spare_blocks *spare = &kont__spares[object->words];
    if (__builtin_expect(spare->room > 0, true)) {
        kont__put_spare(spare, object);
    } else {
        kont__free_slowly(object);
    }
}

#endif
