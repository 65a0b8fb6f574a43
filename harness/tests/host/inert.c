/* An adapter that offers every capability, and whose entries all do nothing and return $KCTS_INERT.
 */
#include <case/values.h>

#include <stdlib.h>
#include <string.h>

static kcts_result answer;

static kcts_result nothing(void) {
    return answer;
}

static kcts_handle retain(kcts_handle object) {
    return object;
}

static void release(kcts_handle object) {
    (void)object;
}

static bool same(kcts_handle a, kcts_handle b) {
    return a == b;
}

static kcts_type inspect(kcts_handle object, int64_t *word) {
    (void)object;
    *word = 0;
    return KCTS_UNIT;
}

static union {
    kcts_core core;
    struct {
        size_t size;
        kcts_result (*entries[64])(void);
    } any;
} tables[2];

const kcts_adapter *kcts_adapter_open(void) {
    const char *mode = getenv("KCTS_INERT");
    if (mode && strcmp(mode, "null") == 0)
        answer = (kcts_result){KCTS_VALUE, NULL};
    if (mode && strcmp(mode, "unit") == 0)
        answer = (kcts_result){KCTS_VALUE, (kcts_handle)&answer};

    tables[0].any.size = sizeof tables[0];
    for (size_t i = 0; i < 64; i++)
        tables[0].any.entries[i] = nothing;
    tables[1] = tables[0];
    kcts_core *core = &tables[1].core;
    core->retain = retain;
    core->release = release;
    core->same = same;
    core->inspect = inspect;

#define OFFER(name, id, type) {name, &tables[k__capability_##id == k__capability_core], false},
    static const kcts_capability capabilities[] = {K_CAPABILITIES(OFFER){0}};
    static const kcts_adapter adapter = {
        sizeof adapter, KCTS_ABI_VERSION, "inert", "1", capabilities, NULL, KCTS_RELEASE};
    return &adapter;
}
