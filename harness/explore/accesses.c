/* The hooks that -fsanitize=thread calls for plain accesses, and the copies that hide some. */
#include "explore.h"

#include <string.h>

void explore_hooked(int access, const volatile void *address, size_t size, void *pc) {
    if (explore_self < 0 && !explore_is_dying())
        explore_refuse("the runtime has a thread that neither pthread_create nor thrd_create made");
    explore_step(access, address, size, pc);
}

#define PLAIN(name, access, size)                                                                  \
    HOOK(void, name, void *address) {                                                              \
        explore_hooked(access, address, size, CALLER);                                             \
    }
#define PLAINS_OF(prefix, size)                                                                    \
    PLAIN(prefix##read##size, READS, size)                                                         \
    PLAIN(prefix##write##size, WRITES, size)                                                       \
    PLAIN(prefix##read_write##size, WRITES, size)                                                  \
    PLAIN(prefix##volatile_read##size, READS, size)                                                \
    PLAIN(prefix##volatile_write##size, WRITES, size)
#define PLAINS(size)                                                                               \
    PLAINS_OF(, size)                                                                              \
    PLAINS_OF(unaligned_, size)                                                                    \
    PLAIN(read##size##_pc, READS, size)                                                            \
    PLAIN(write##size##_pc, WRITES, size)
PLAINS(1)
PLAINS(2)
PLAINS(4)
PLAINS(8)
PLAINS(16)
PLAIN(vptr_read, READS, sizeof(void *))
PLAIN(vptr_update, WRITES, sizeof(void *))
/* A library says by these that it uses an object as a whole. */
PLAIN(external_read, READS, 1)
PLAIN(external_write, WRITES, 1)

#define RANGE(name, access)                                                                        \
    HOOK(void, name, void *address, size_t size) {                                                 \
        explore_hooked(access, address, size, CALLER);                                             \
    }
RANGE(read_range, READS)
RANGE(read_range_pc, READS)
RANGE(write_range, WRITES)
RANGE(write_range_pc, WRITES)

#define UNALIGNED(bits)                                                                            \
    REPLACE(uint##bits##_t, __sanitizer_unaligned_load##bits, const void *address) {               \
        uint##bits##_t value;                                                                      \
        explore_hooked(READS, address, sizeof value, CALLER);                                      \
        memcpy(&value, address, sizeof value);                                                     \
        return value;                                                                              \
    }                                                                                              \
    REPLACE(void, __sanitizer_unaligned_store##bits, void *address, uint##bits##_t value) {        \
        explore_hooked(WRITES, address, sizeof value, CALLER);                                     \
        memcpy(address, &value, sizeof value);                                                     \
    }
UNALIGNED(16)
UNALIGNED(32)
UNALIGNED(64)

/* Compilers leave it to these functions to tell of their accesses, even to copy a struct. */
static void in_bulk(int access, const void *address, size_t size, void *pc) {
    if (size && !explore_is_hosts(pc))
        explore_step(access, address, size, pc);
}

#define COPY(name)                                                                                 \
    REPLACE(void *, name, void *to, const void *from, size_t size) {                               \
        in_bulk(READS, from, size, CALLER);                                                        \
        in_bulk(WRITES, to, size, CALLER);                                                         \
        return REAL(memmove)(to, from, size);                                                      \
    }
COPY(memcpy)
COPY(memmove)
COPY(__tsan_memcpy)
COPY(__tsan_memmove)

#define FILL(name)                                                                                 \
    REPLACE(void *, name, void *to, int byte, size_t size) {                                       \
        in_bulk(WRITES, to, size, CALLER);                                                         \
        return REAL(memset)(to, byte, size);                                                       \
    }
FILL(memset)
FILL(__tsan_memset)

#define COMPARE(name)                                                                              \
    REPLACE(int, name, const void *left, const void *right, size_t size) {                         \
        in_bulk(READS, left, size, CALLER);                                                        \
        in_bulk(READS, right, size, CALLER);                                                       \
        return REAL(memcmp)(left, right, size);                                                    \
    }
COMPARE(memcmp)
COMPARE(bcmp)
