/* A set of records, each of which begins with the address by which it is found. NULL is empty. */
#ifndef KONT__ADDRESS_SET_H
#define KONT__ADDRESS_SET_H

#include <search.h>
#include <stdbool.h>
#include <stdint.h>

typedef void *kont__address_set;

static inline int kont__compare_records(const void *a, const void *b) {
    uintptr_t left = (uintptr_t) * (void *const *)a;
    uintptr_t right = (uintptr_t) * (void *const *)b;
    return (left > right) - (left < right);
}

/* The record of `address`, or NULL. */
static inline void *kont__find_record(kont__address_set *self, void *address) {
    void **found = (void **)tfind((void *)&address, self, kont__compare_records);
    return found ? *found : NULL;
}

/* Returns false without memory. */
static inline bool kont__add_record(kont__address_set *self, void *record) {
    return tsearch(record, self, kont__compare_records) != NULL;
}

static inline void kont__remove_record(kont__address_set *self, void *record) {
    tdelete(record, self, kont__compare_records);
}

#endif
