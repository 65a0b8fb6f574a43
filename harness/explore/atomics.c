/*
 * What a compiler calls in place of an atomic operation: a hook, or a function of libatomic. One
 * thread runs at a time, so any access is atomic. The last parameters, which are memory orders, are
 * left out.
 */
#include "explore.h"

#include <string.h>

#define BOTH(define, bits, bytes, name, ...)                                                       \
    define(bits, __tsan_atomic##bits##_##name, __VA_ARGS__)                                        \
        define(bits, __atomic_##name##_##bytes, __VA_ARGS__)
#define UPDATE(bits, name, result)                                                                 \
    REPLACE(word##bits, name, word##bits *address, word##bits value) {                             \
        explore_hooked(SYNCHRONIZES | WRITES, address, sizeof value, CALLER);                      \
        word##bits old = *address;                                                                 \
        *address = (word##bits)(result);                                                           \
        if (*address != old)                                                                       \
            explore_progress();                                                                    \
        return old;                                                                                \
    }
#define LOAD(bits, name)                                                                           \
    REPLACE(word##bits, name, const word##bits *address) {                                         \
        explore_hooked(SYNCHRONIZES, address, sizeof *address, CALLER);                            \
        return *address;                                                                           \
    }
#define SWAP(bits, name, type)                                                                     \
    REPLACE(type, name, word##bits *address, word##bits *expected, word##bits value) {             \
        return swap(sizeof value, address, expected, &value, CALLER);                              \
    }
#define ATOMICS(bits, bytes)                                                                       \
    HOOK(word##bits, atomic##bits##_compare_exchange_val, word##bits *address,                     \
         word##bits expected, word##bits value) {                                                  \
        swap(sizeof value, address, &expected, &value, CALLER);                                    \
        return expected;                                                                           \
    }                                                                                              \
    LOAD(bits, __tsan_atomic##bits##_load)                                                         \
    LOAD(bits, __atomic_load_##bytes)                                                              \
    SWAP(bits, __tsan_atomic##bits##_compare_exchange_strong, int)                                 \
    SWAP(bits, __tsan_atomic##bits##_compare_exchange_weak, int)                                   \
    SWAP(bits, __atomic_compare_exchange_##bytes, bool)                                            \
    BOTH(UPDATE, bits, bytes, store, value)                                                        \
    BOTH(UPDATE, bits, bytes, exchange, value)                                                     \
    BOTH(UPDATE, bits, bytes, fetch_add, old + value)                                              \
    BOTH(UPDATE, bits, bytes, fetch_sub, old - value)                                              \
    BOTH(UPDATE, bits, bytes, fetch_and, (old & value))                                            \
    BOTH(UPDATE, bits, bytes, fetch_or, old | value)                                               \
    BOTH(UPDATE, bits, bytes, fetch_xor, old ^ value)                                              \
    BOTH(UPDATE, bits, bytes, fetch_nand, ~(old & value))

static void put(size_t size, void *address, const void *value) {
    if (memcmp(address, value, size) != 0)
        explore_progress();
    memmove(address, value, size);
}

static bool swap(size_t size, void *address, void *expected, const void *value, void *pc) {
    explore_hooked(SYNCHRONIZES | WRITES, address, size, pc);
    bool is_expected = memcmp(address, expected, size) == 0;
    if (is_expected)
        put(size, address, value);
    else
        memmove(expected, address, size);
    return is_expected;
}

typedef uint8_t word8;
typedef uint16_t word16;
typedef uint32_t word32;
typedef uint64_t word64;
__extension__ typedef unsigned __int128 word128;
ATOMICS(8, 1)
ATOMICS(16, 2)
ATOMICS(32, 4)
ATOMICS(64, 8)
ATOMICS(128, 16)

/* These four are for objects of any size. */
REPLACE(void, __atomic_load, size_t size, const void *address, void *result) {
    explore_hooked(SYNCHRONIZES, address, size, CALLER);
    memmove(result, address, size);
}

REPLACE(void, __atomic_store, size_t size, void *address, const void *value) {
    explore_hooked(SYNCHRONIZES | WRITES, address, size, CALLER);
    put(size, address, value);
}

/* The value and the result may be one object. */
REPLACE(void, __atomic_exchange, size_t size, char *address, const char *value, char *result) {
    explore_hooked(SYNCHRONIZES | WRITES, address, size, CALLER);
    for (size_t i = 0; i < size; i++) {
        char old = address[i];
        put(1, &address[i], &value[i]);
        result[i] = old;
    }
}

REPLACE(bool, __atomic_compare_exchange, size_t size, void *address, void *expected,
        const void *value) {
    return swap(size, address, expected, value, CALLER);
}

/* libc++ has weak_ptr::lock in its shared object, and the rest of the counting in its headers. */
typedef struct shared_count {
    const void *methods;
    long other_owners; /* -1 once the object is gone */
} shared_count;

REPLACE(shared_count *, _ZNSt3__119__shared_weak_count4lockEv, shared_count *count) {
    explore_hooked(SYNCHRONIZES | WRITES, &count->other_owners, sizeof(long), CALLER);
    if (count->other_owners == -1)
        return NULL;
    count->other_owners++;
    explore_progress();
    return count;
}
