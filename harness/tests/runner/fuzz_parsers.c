/* The libFuzzer target of `make fuzz-parsers`. */
#include "invariants.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static bool ready;
    if (!ready)
        text_setup();
    ready = true;
    check_output((const char *)data, size);
    check_sweep((const char *)data, size);
    check_known_file((const char *)data, size);
    return 0;
}
