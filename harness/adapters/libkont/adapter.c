/* The adapter for libkont. It sees only the library's public headers. */
#include "bridge.h"

static const kcts_promise promise = {sizeof promise};

static const kcts_capability capabilities[] = {
    {"core", &core_table, false},
    {"threads", &promise, false},
    {"destructors", &promise, false},
    {"exceptions", &exceptions_table, false},
    {"start-with-parameter", &start_with_parameter_table, false},
    {"create", &create_table, false},
    {"safe", &safe_table, false},
    {"context", &context_table, false},
    {"interception", &interception_table, false},
    {"probes", &probes_table, false},
    {"sequences", &sequences_table, false},
    {NULL, NULL, false},
};

static void close_adapter(void) {
    forget_exceptions();
}

const kcts_adapter *kcts_adapter_open(void) {
    static const kcts_adapter adapter = {
        .size = sizeof adapter,
        .abi_version = KCTS_ABI_VERSION,
        .name = "libkont",
        .version = LIBKONT_VERSION,
        .capabilities = capabilities,
        .close = close_adapter,
    };
    return &adapter;
}
