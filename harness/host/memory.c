/* The host's own memory. */
#include "host.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct block {
    struct block *next;
    max_align_t payload[];
} block;

/* Never freed, and reachable from here, so that a leak checker reports only the runtime's leaks. */
static block *_Atomic blocks;

void *host_must(void *allocated) {
    if (!allocated)
        host_give_up("cannot allocate", ENOMEM);
    return allocated;
}

void *k_allocate(size_t size) {
    block *added = host_must(calloc(1, sizeof(block) + size));
    added->next = atomic_exchange(&blocks, added);
    return added->payload;
}

void *host_persist(const void *value, size_t size) {
    return memcpy(k_allocate(size), value, size);
}

void host_push(host_list *list, void *item) {
    if (list->end == list->capacity && list->first > list->end / 2) {
        list->end -= list->first;
        memmove(list->items, list->items + list->first, list->end * sizeof *list->items);
        list->first = 0;
    }
    if (list->end == list->capacity) {
        list->capacity = list->capacity ? 2 * list->capacity : 64;
        list->items = host_must(realloc(list->items, list->capacity * sizeof *list->items));
    }
    list->items[list->end++] = item;
}

void *host_shift(host_list *list) {
    if (list->first == list->end)
        return NULL;
    void *item = list->items[list->first++];
    if (list->first == list->end)
        list->first = list->end = 0;
    return item;
}
