/* Names the runtime and lists what it can do. The template is both C11 and C++20. */
#include "tables.h"

static const kcts_capability capabilities[] = {
    {"core", &core_table, false},
    {NULL, NULL, false},
};

static const kcts_adapter adapter = {
    .size = sizeof adapter,
    .abi_version = KCTS_ABI_VERSION,
    .name = "my-runtime",
    .version = "0.1",
    .capabilities = capabilities,
    .close = NULL,
    .release = KCTS_RELEASE,
};

const kcts_adapter *kcts_adapter_open(void) {
    return &adapter;
}
