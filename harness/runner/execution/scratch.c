#include "scratch.h"

#include "../base/util.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>

enum {
    OPEN_FOLDERS = 4
};

char *scratch_make(void) {
    const char *chosen = getenv("TMPDIR");
    const char *parent = chosen && *chosen ? chosen : "/tmp";
    char *name = format("%s/kcts-XXXXXX", parent);
    char *path = mkdtemp(name) ? realpath(name, NULL) : NULL;
    if (!path)
        die("cannot make a folder in %s: %s", parent, strerror(errno));
    free(name);
    return path;
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *place) {
    (void)info, (void)type, (void)place;
    remove(path);
    return 0;
}

void scratch_remove(char *path) {
    if (path)
        nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
    free(path);
}
