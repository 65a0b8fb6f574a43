/* Loads an adapter, checks its tables, and hands them to the cases that declare them. */
#include "host.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define NAME(name, id, type) name,
const char *const host_capability_names[] = {K_CAPABILITIES(NAME)};

static const char *path;
static const kcts_adapter *adapter;
static const kcts_capability *offered[K__CAPABILITY_COUNT];
static _Atomic bool permitted[K__CAPABILITY_COUNT];

void host_refuse(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "kcts-host: %s: ", path);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(2);
}

static void check_word(const char *field, const char *text) {
    if (!text || !*text || strpbrk(text, " \t\r\n"))
        host_refuse("the adapter's %s must be one word", field);
}

/* A table may be shorter than today's, or longer. */
static void accept_table(k__capability index, const kcts_capability *capability) {
    if (!capability->table)
        host_refuse("capability %s has no table", capability->name);
    size_t size = ((const kcts_promise *)capability->table)->size;
    if (size < sizeof(kcts_promise))
        host_refuse("the table of %s gives its size as %zu bytes; set it to the table's sizeof",
                    capability->name, size);
    host_copy_table(index, capability->table, size);
    offered[index] = capability;
}

static void require_entry(bool is_present, const char *name) {
    if (!is_present)
        host_refuse("lacks core.%s, without which no case can run", name);
}

/* One that a later release defines is passed over. */
static void accept_capability(const kcts_capability *capability) {
    for (size_t i = 0; i < K__CAPABILITY_COUNT; i++) {
        if (strcmp(capability->name, host_capability_names[i]) == 0) {
            accept_table((k__capability)i, capability);
            return;
        }
    }
    fprintf(stderr, "kcts-host: %s: ignoring unknown capability %s\n", path, capability->name);
}

/* Of the list of capabilities, by which the runner can tell that the hello is whole. */
static size_t list_length(void) {
    size_t length = 0;
    for (size_t i = 0; i < K__CAPABILITY_COUNT; i++)
        length += offered[i] ? strlen(offered[i]->name) + (length > 0) : 0;
    return length;
}

static void print_capabilities(const char *prefix, bool only_emulated) {
    for (size_t i = 0; i < K__CAPABILITY_COUNT; i++) {
        if (offered[i] && (offered[i]->emulated || !only_emulated)) {
            printf("%s%s", prefix, offered[i]->name);
            prefix = ",";
        }
    }
}

void host_open_adapter(const char *file) {
    path = file;
    adapter = host_from.load(path);
    if (!adapter)
        host_refuse("kcts_adapter_open returned NULL");
    if (adapter->abi_version != KCTS_ABI_VERSION)
        host_refuse("is built for ABI version %d, and this kcts has version %d",
                    adapter->abi_version, KCTS_ABI_VERSION);
    size_t least = offsetof(kcts_adapter, release); /* its size in 1.0 */
    if (adapter->size < least)
        host_refuse("the adapter gives its size as %zu bytes, and needs %zu", adapter->size, least);
    int release = adapter->size >= least + sizeof release ? adapter->release : 0;
    if (release != 0 && release < 100)
        host_refuse("the adapter gives its release as %d, which is not KCTS_RELEASE", release);
    check_word("name", adapter->name);
    check_word("version", adapter->version);
    for (const kcts_capability *each = adapter->capabilities; each && each->name; each++)
        accept_capability(each);
    if (!offered[k__capability_core])
        host_refuse("lacks the capability core");
    require_entry(host_unchecked.core.retain != NULL, "retain");
    require_entry(host_unchecked.core.release != NULL, "release");
    require_entry(host_unchecked.core.same != NULL, "same");
    require_entry(host_unchecked.core.inspect != NULL, "inspect");

    printf("kcts: hello protocol=1 name=%s version=%s runs=machines", adapter->name,
           adapter->version);
    if (release)
        printf(" release=%d.%d", release / 100, release % 100);
    if (host_from.print_hello)
        host_from.print_hello();
    printf(" length=%zu", list_length());
    print_capabilities(" emulated=", true);
    print_capabilities(" capabilities=", false);
    putchar('\n');
}

void host_close_adapter(void) {
    if (adapter->close)
        adapter->close();
}

bool host_permit(const char *needs) {
    bool supported = true;
    for (size_t i = 0; i < K__CAPABILITY_COUNT; i++) {
        bool needed = i == k__capability_core || host_lists(needs, host_capability_names[i]);
        permitted[i] = needed;
        supported = supported && (offered[i] || !needed);
    }
    return supported || host_from.begin_case; /* The bridge supplies what a case only leans on. */
}

bool host_permits(k__capability capability) {
    return permitted[capability];
}

const void *k__table(k__capability capability) {
    /* Another runtime may lead a case to entries that Kotlin/JVM does not, so those are open. */
    bool is_promise = capability == k__capability_threads || capability == k__capability_timers ||
                      capability == k__capability_destructors;
    if (is_promise && !permitted[capability])
        host_abandon("undeclared-capability", host_capability_names[capability]);
    return host_checked_table(capability);
}
