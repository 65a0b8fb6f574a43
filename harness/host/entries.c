/* The tables that cases call: each entry is the adapter's, wrapped in the checks of calls.c. */
#include "shapes.h"

#include <string.h>

host_entries host_unchecked;

#define NAME_OF(capability, entry, ...)                                                            \
    static char name_of_##capability##_##entry[] = #capability "." #entry;
HOST_ENTRIES(NAME_OF)

#define SIGNATURE_SHAPE(capability, entry, kinds, ...)                                             \
    {name_of_##capability##_##entry, NULL, LIST kinds},
#define SIGNATURE(...) HOST_WITH_SHAPE(SIGNATURE_SHAPE, __VA_ARGS__)
const host_signature host_signatures[] = {HOST_ENTRIES(SIGNATURE)};

#define WRAP_SHAPE(capability, entry, kinds, parameters, names, addresses)                         \
    static k_result capability##_##entry parameters {                                              \
        host_lambda block;                                                                         \
        host_call call = {                                                                         \
            &host_signatures[ENTRY_##capability##_##entry], {LIST addresses}, NULL, &block};       \
        host_begin_entry(&call, host_unchecked.capability.entry != NULL);                          \
        return host_end_entry(&call, host_unchecked.capability.entry names);                       \
    }
#define WRAP(...) HOST_WITH_SHAPE(WRAP_SHAPE, __VA_ARGS__)
HOST_ENTRIES(WRAP)

/* The checks are made with these four, so they have checks of their own. */

static k_ref retain(k_ref object) {
    const char *outer = host_run_entry("core.retain");
    k_ref retained = host_unchecked.core.retain(object);
    host_run_entry(outer);
    if (!retained)
        host_end_invalid("core.retain", "returned null where a handle is due");
    if (host_tracing)
        host_trace_retain(object, retained);
    return retained;
}

static void release(k_ref object) {
    if (host_tracing)
        host_trace_release(object);
    const char *outer = host_run_entry("core.release");
    host_unchecked.core.release(object);
    host_run_entry(outer);
}

static bool same(k_ref a, k_ref b) {
    const char *outer = host_run_entry("core.same");
    bool are_same = host_unchecked.core.same(a, b);
    host_run_entry(outer);
    return are_same;
}

static kcts_type inspect(k_ref object, int64_t *word) {
    const char *outer = host_run_entry("core.inspect");
    kcts_type type = host_unchecked.core.inspect(object, word);
    host_run_entry(outer);
    if ((unsigned)type > KCTS_FRAME)
        host_end_invalid("core.inspect", "returned a number that is no kcts_type");
    if (type == KCTS_EXCEPTION && (*word < KCTS_THROWABLE || *word > KCTS_CLOSED_RECEIVE))
        host_end_invalid("core.inspect", "stored a number that is no kcts_exception_kind");
    return type;
}

static size_t live_objects(void) {
    const char *outer = host_run_entry("destructors.live_objects");
    size_t count = host_unchecked.destructors.live_objects();
    host_run_entry(outer);
    return count;
}

#define MEMBER(capability, entry, ...) .capability.entry = capability##_##entry,
static const host_entries checked = {.core.retain = retain,
                                     .core.release = release,
                                     .core.same = same,
                                     .core.inspect = inspect,
                                     .destructors.live_objects = live_objects,
                                     HOST_ENTRIES(MEMBER)};

const kcts_core *const host_core = &checked.core;
const kcts_destructors *const host_destructors = &checked.destructors;

#define NAME(capability, entry, ...) name_of_##capability##_##entry,
static char *const names[] = {HOST_ENTRIES(NAME)};

_Static_assert(sizeof checked ==
                   K__CAPABILITY_COUNT * sizeof(size_t) + 5 * sizeof(void (*)(void)) + sizeof names,
               "entries.h must list every entry of every table");

#define PLACE(name, id, type) {offsetof(host_entries, id), sizeof(type)},
static const struct { size_t offset, size; } places[] = {K_CAPABILITIES(PLACE)};

/* In C, a capability's name has underscores for its hyphens. */
__attribute__((constructor)) static void spell_names(void) {
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        for (char *at = names[i]; *at != '.'; at++)
            if (*at == '_')
                *at = '-';
}

void host_copy_table(k__capability capability, const void *table, size_t size) {
    size = size < places[capability].size ? size : places[capability].size;
    memcpy((char *)&host_unchecked + places[capability].offset, table,
           size - size % sizeof(void (*)(void)));
}

const void *host_checked_table(k__capability capability) {
    return (const char *)&checked + places[capability].offset;
}
