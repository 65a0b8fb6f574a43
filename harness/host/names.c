/* The names by which objects appear in the log. */
#include "host.h"

#include <stdlib.h>
#include <string.h>

typedef struct name {
    struct name *older;
    k_ref object;
    host_text text;
} name;

/* Under the host's lock. */
static name *newest;
static int exceptions_numbered, objects_numbered;

static name *add(k_ref object) {
    name *added = host_must(malloc(sizeof *added));
    *added = (name){.older = newest, .object = object};
    return newest = added;
}

k_ref k_named(const char *text, k_ref object) {
    if (!object)
        host_abandon("null-instead-of", text);
    object = k_keep(object);
    host_lock();
    snprintf(add(object)->text.text, HOST_DETAIL_SIZE, "%s", text);
    host_unlock();
    return object;
}

k_ref k_lookup(const char *text) {
    host_lock();
    const name *found = newest;
    while (found && strcmp(found->text.text, text) != 0)
        found = found->older;
    k_ref object = found ? found->object : NULL;
    host_unlock();
    if (!object)
        host_abandon("never-reached", text);
    return object;
}

static name *find(k_ref object) {
    name *found = newest;
    while (found && !host_core->same(found->object, object))
        found = found->older;
    return found;
}

bool host_is_named(k_ref object) {
    host_lock();
    bool named = find(object) != NULL;
    host_unlock();
    return named;
}

host_text host_known_name(k_ref object) {
    host_lock();
    const name *found = find(object);
    host_text text = found ? found->text : (host_text){""};
    host_unlock();
    return text;
}

host_text host_name_of(k_ref object, const char *series, bool is_exception) {
    object = k_keep(object);
    host_lock();
    name *found = find(object);
    if (!found) {
        found = add(object);
        int number = is_exception ? ++exceptions_numbered : ++objects_numbered;
        snprintf(found->text.text, HOST_DETAIL_SIZE, "%s#%d", series, number);
        if (is_exception)
            host_explain_exception(object, found->text.text, series);
    }
    host_text text = found->text;
    host_unlock();
    return text;
}

void host_reset_names(void) {
    host_lock();
    while (newest) {
        name *older = newest->older;
        free(newest);
        newest = older;
    }
    exceptions_numbered = objects_numbered = 0;
    host_unlock();
}
