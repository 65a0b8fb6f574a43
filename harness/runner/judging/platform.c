#include "platform.h"

#include "../base/text.h"

#include <stdlib.h>
#include <string.h>

void platform_name(struct platform *platform, const char *list) {
    strings_include_all(&platform->named, list);
    if (platform->named.count == 0)
        die("--capabilities needs a list such as core,context");
}

struct strings platform_capabilities(const struct platform *platform,
                                     const struct catalog *catalog) {
    const struct strings *named = &platform->named;
    struct strings possible = {0};
    for (size_t i = 0; i < catalog->capabilities.count; i++)
        if (strcmp(catalog->capabilities.items[i], "destructors") != 0)
            strings_include(&possible, catalog->capabilities.items[i]);
    for (size_t i = 0; i < named->count; i++)
        if (!strings_have(&possible, named->items[i]))
            die("--capabilities: twins have no capability '%s'; choose from %s", named->items[i],
                strings_join(&possible, ", "));
    if (platform->no_threads && strings_have(named, "threads"))
        die("--capabilities names threads, which --no-threads denies");
    if (platform->no_threads && platform->threads.path)
        die("--threads supplies the threads that --no-threads denies");

    struct strings chosen = {0};
    strings_include(&chosen, "core");
    for (size_t i = 0; i < possible.count; i++) {
        const char *name = possible.items[i];
        if (strcmp(name, "threads") == 0 ? !platform->no_threads
                                         : named->count == 0 || strings_have(named, name))
            strings_include(&chosen, name);
    }
    strings_free(&possible);
    return chosen;
}

char *platform_twin(const struct platform *platform, const char *id) {
    return format("kotlin/%s/%s.kt", platform->no_threads ? "cases-no-threads" : "cases", id);
}

char *platform_twin_text(const struct platform *platform, const char *id) {
    char *text = home_read(platform_twin(platform, id));
    if (platform->threads.path)
        text = own_threads_insert(&platform->threads, text);
    char *hello = format("hello(\"%s\", \"%s\", ", platform->name ? platform->name : "kotlin",
                         platform->version ? platform->version : "unknown");
    text = text_replace(text, "hello(\"kotlin\", \"unknown\", ", hello);
    free(hello);
    return text;
}

void platform_free(struct platform *platform) {
    strings_free(&platform->named);
    own_threads_free(&platform->threads);
}
