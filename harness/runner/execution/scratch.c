#include "scratch.h"

#include "../base/util.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum {
    OPEN_FOLDERS = 4
};

static const char *scratch_parent(void) {
    const char *chosen = getenv("TMPDIR");
    return chosen && *chosen ? chosen : "/tmp";
}

bool scratch_is_full(void) {
    struct statvfs disk;
    if (statvfs(scratch_parent(), &disk) != 0)
        return false;
    bool privileged = geteuid() == 0; /* Root may use the reserve. */
    /* A file system that does not count blocks or files gives 0 for all. */
    return (disk.f_blocks && (privileged ? disk.f_bfree : disk.f_bavail) == 0) ||
           (disk.f_files && disk.f_favail == 0);
}

char *scratch_make(void) {
    const char *parent = scratch_parent();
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
