/* The hooks that -fsanitize=thread calls for plain accesses, and in place of atomic ones. */
#include "explore.h"

#include <string.h>

/* The symbol is __tsan_NAME. */
#define HOOK(type, name, ...)                                                                      \
    type hook_##name(__VA_ARGS__) __asm__("__tsan_" #name);                                        \
    type hook_##name(__VA_ARGS__)

static void step(int access, const volatile void *address, size_t size, void *pc) {
    if (explore_self < 0 && !explore_is_dying())
        explore_refuse("the runtime has a thread that neither pthread_create nor thrd_create made");
    explore_step(access, address, size, pc);
}

#define PLAIN(name, access, size)                                                                  \
    HOOK(void, name, void *address) {                                                              \
        step(access, address, size, CALLER);                                                       \
    }
#define PLAINS(size)                                                                               \
    PLAIN(read##size, READS, size)                                                                 \
    PLAIN(write##size, WRITES, size)                                                               \
    PLAIN(unaligned_read##size, READS, size)                                                       \
    PLAIN(unaligned_write##size, WRITES, size)
PLAINS(1)
PLAINS(2)
PLAINS(4)
PLAINS(8)
PLAINS(16)
PLAIN(vptr_read, READS, sizeof(void *))
PLAIN(vptr_update, WRITES, sizeof(void *))

HOOK(void, read_range, void *address, size_t size) {
    step(READS, address, size, CALLER);
}

HOOK(void, write_range, void *address, size_t size) {
    step(WRITES, address, size, CALLER);
}

#define COPY(name)                                                                                 \
    HOOK(void *, name, void *to, const void *from, size_t size) {                                  \
        if (size) {                                                                                \
            step(READS, from, size, CALLER);                                                       \
            step(WRITES, to, size, CALLER);                                                        \
        }                                                                                          \
        return memmove(to, from, size);                                                            \
    }
COPY(memcpy)
COPY(memmove)

HOOK(void *, memset, void *to, int byte, size_t size) {
    if (size)
        step(WRITES, to, size, CALLER);
    return memset(to, byte, size);
}

/* One thread runs at a time, so any access is atomic. The last parameters, which are memory orders,
 * are left out. */
#define UPDATE(bits, name, result)                                                                 \
    HOOK(word##bits, atomic##bits##_##name, word##bits *address, word##bits value) {               \
        step(SYNCHRONIZES | WRITES, address, sizeof value, CALLER);                                \
        word##bits old = *address;                                                                 \
        *address = (word##bits)(result);                                                           \
        if (*address != old)                                                                       \
            explore_progress();                                                                    \
        return old;                                                                                \
    }
#define SWAP(bits, name)                                                                           \
    HOOK(int, atomic##bits##_##name, word##bits *address, word##bits *expected,                    \
         word##bits value) {                                                                       \
        word##bits wanted = *expected;                                                             \
        word##bits old = swap##bits(address, wanted, value, CALLER);                               \
        if (old != wanted)                                                                         \
            *expected = old;                                                                       \
        return old == wanted;                                                                      \
    }
#define ATOMICS(bits)                                                                              \
    static word##bits swap##bits(word##bits *address, word##bits expected, word##bits value,       \
                                 void *pc) {                                                       \
        step(SYNCHRONIZES | WRITES, address, sizeof value, pc);                                    \
        word##bits old = *address;                                                                 \
        if (old == expected && old != value) {                                                     \
            *address = value;                                                                      \
            explore_progress();                                                                    \
        }                                                                                          \
        return old;                                                                                \
    }                                                                                              \
    HOOK(word##bits, atomic##bits##_load, const word##bits *address) {                             \
        step(SYNCHRONIZES, address, sizeof *address, CALLER);                                      \
        return *address;                                                                           \
    }                                                                                              \
    HOOK(word##bits, atomic##bits##_compare_exchange_val, word##bits *address,                     \
         word##bits expected, word##bits value) {                                                  \
        return swap##bits(address, expected, value, CALLER);                                       \
    }                                                                                              \
    SWAP(bits, compare_exchange_strong)                                                            \
    SWAP(bits, compare_exchange_weak)                                                              \
    UPDATE(bits, store, value)                                                                     \
    UPDATE(bits, exchange, value)                                                                  \
    UPDATE(bits, fetch_add, old + value)                                                           \
    UPDATE(bits, fetch_sub, old - value)                                                           \
    UPDATE(bits, fetch_and, (old & value))                                                         \
    UPDATE(bits, fetch_or, old | value)                                                            \
    UPDATE(bits, fetch_xor, old ^ value)                                                           \
    UPDATE(bits, fetch_nand, ~(old & value))

typedef uint8_t word8;
typedef uint16_t word16;
typedef uint32_t word32;
typedef uint64_t word64;
__extension__ typedef unsigned __int128 word128;
ATOMICS(8)
ATOMICS(16)
ATOMICS(32)
ATOMICS(64)
ATOMICS(128)

/* Every order here is sequentially consistent, so fences and annotations add nothing. */
#define IGNORED(name)                                                                              \
    HOOK(void, name, void) {                                                                       \
    }
IGNORED(init)
IGNORED(atomic_thread_fence)
IGNORED(atomic_signal_fence)
IGNORED(acquire)
IGNORED(release)
IGNORED(ignore_thread_begin)
IGNORED(ignore_thread_end)
IGNORED(mutex_create)
IGNORED(mutex_destroy)
IGNORED(mutex_pre_lock)
IGNORED(mutex_post_lock)
IGNORED(mutex_pre_unlock)
IGNORED(mutex_post_unlock)
IGNORED(mutex_pre_signal)
IGNORED(mutex_post_signal)
