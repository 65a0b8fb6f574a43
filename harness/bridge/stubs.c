/* A C function for each row of entries.h, which forwards its call. */
#include "bridge.h"

#include <string.h>

host_entries forwarded;

#define STUB_SHAPE(capability, entry, kinds, parameters, names, addresses)                         \
    static k_result capability##_##entry parameters {                                              \
        return bridge_forward(ENTRY_##capability##_##entry, (void *[]){LIST addresses});           \
    }
#define STUB(...) HOST_WITH_SHAPE(STUB_SHAPE, __VA_ARGS__)
HOST_ENTRIES(STUB)

#define MEMBER(capability, entry, ...) .capability.entry = capability##_##entry,
static const host_entries stubs = {HOST_ENTRIES(MEMBER)};

#define PLACE(capability, entry, ...) offsetof(host_entries, capability.entry),
static const size_t places[] = {HOST_ENTRIES(PLACE)};

void bridge_fill_forwarded(void) {
    for (size_t entry = 0; entry < HOST_ENTRY_COUNT; entry++)
        if (port.has[entry])
            memcpy((char *)&forwarded + places[entry], (const char *)&stubs + places[entry],
                   sizeof(void (*)(void)));
}
