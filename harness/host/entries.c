/* The tables that cases call: each entry is the adapter's, wrapped in the checks of calls.c. */
#include "entries.h"
#include "calls.h"

#include <string.h>

host_entries host_unchecked;

#define HANDLE_TYPE(kind, ...) typedef k_ref type_of_##kind;
#define LAMBDA_TYPE(kind, ...) typedef const kcts_lambda *type_of_##kind;
#define PLAIN_TYPE(kind, type) typedef type type_of_##kind;
HOST_HANDLE_KINDS(HANDLE_TYPE)
HOST_LAMBDA_KINDS(LAMBDA_TYPE)
HOST_PLAIN_KINDS(PLAIN_TYPE)

/* BY_ARITY(PREFIX_, result, A, B) is PREFIX_2(result, A, B). */
#define SEVENTH(a, b, c, d, e, f, seventh, ...) seventh
#define BY_ARITY(prefix, ...)                                                                      \
    SEVENTH(__VA_ARGS__, prefix##5, prefix##4, prefix##3, prefix##2, prefix##1, prefix##0, 0)      \
    (__VA_ARGS__)

/* Each gives the kinds, the parameters, their names and their addresses. */
#define SHAPE_0(R) (R, {NONE}), (void), (), (NULL)
#define SHAPE_1(R, A) (R, {A}), (type_of_##A a), (a), (&a)
#define SHAPE_2(R, A, B) (R, {A, B}), (type_of_##A a, type_of_##B b), (a, b), (&a, &b)
#define SHAPE_3(R, A, B, C)                                                                        \
    (R, {A, B, C}), (type_of_##A a, type_of_##B b, type_of_##C c), (a, b, c), (&a, &b, &c)
#define SHAPE_4(R, A, B, C, D)                                                                     \
    (R, {A, B, C, D}), (type_of_##A a, type_of_##B b, type_of_##C c, type_of_##D d), (a, b, c, d), \
        (&a, &b, &c, &d)
#define SHAPE_5(R, A, B, C, D, E)                                                                  \
    (R, {A, B, C, D, E}),                                                                          \
        (type_of_##A a, type_of_##B b, type_of_##C c, type_of_##D d, type_of_##E e),               \
        (a, b, c, d, e), (&a, &b, &c, &d, &e)

#define LIST(...) __VA_ARGS__
#define APPLY(macro, ...) macro(__VA_ARGS__)
#define WRAP_SHAPE(capability, entry, kinds, parameters, names, addresses)                         \
    static char name_of_##capability##_##entry[] = #capability "." #entry;                         \
    static k_result capability##_##entry parameters {                                              \
        static const host_signature signature = {name_of_##capability##_##entry, NULL,             \
                                                 LIST kinds};                                      \
        host_lambda block;                                                                         \
        host_call call = {&signature, {LIST addresses}, NULL, &block};                             \
        host_begin_entry(&call, host_unchecked.capability.entry != NULL);                          \
        return host_end_entry(&call, host_unchecked.capability.entry names);                       \
    }
#define WRAP(capability, entry, ...)                                                               \
    APPLY(WRAP_SHAPE, capability, entry, BY_ARITY(SHAPE_, __VA_ARGS__))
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
