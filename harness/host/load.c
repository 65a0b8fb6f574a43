/* Finds the adapter in a shared object. */
#include "host.h"

#include <dlfcn.h>
#include <string.h>

static void check_modules(void) {
    const char *unfit = host_unfit_module();
    if (unfit)
        host_refuse("cannot be explored: %s", unfit);
}

static const kcts_adapter *load(const char *path) {
    void *library = dlopen(path, RTLD_NOW);
    const char *error = library ? NULL : dlerror();
    if (error)
        host_refuse("does not load: %s%s", error, host_advice_on_loading(error));
    check_modules();
    void *symbol = dlsym(library, "kcts_adapter_open");
    if (!symbol)
        host_refuse("is no adapter: it does not export kcts_adapter_open");
    const kcts_adapter *(*open_adapter)(void);
    memcpy(&open_adapter, &symbol, sizeof open_adapter);
    const kcts_adapter *adapter = open_adapter();
    check_modules(); /* It may have loaded more. */
    return adapter;
}

const host_source host_from = {.load = load};
