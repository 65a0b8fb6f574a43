#include "orphans.h"

#include "../base/util.h"

#include <dirent.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    GENERATION_LIMIT = 100
};

/* Children from before exec, such as the `tee` of `kcts run > >(tee log)`. */
static struct strings inherited;

static bool is_child(const char *pid) {
    char *path = format("/proc/%s/stat", pid);
    FILE *file = fopen(path, "re");
    free(path);
    if (!file)
        return false;
    char record[256]; /* "PID (NAME) STATE PARENT ..." */
    record[fread(record, 1, sizeof record - 1, file)] = '\0';
    fclose(file);
    const char *name_end = strrchr(record, ')');
    return name_end && strlen(name_end) > 4 && strtol(name_end + 4, NULL, 10) == getpid();
}

static struct strings new_children(void) {
    struct strings children = {0};
    siginfo_t info;
    bool any = waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) == 0;
    DIR *table = any ? opendir("/proc") : NULL;
    if (!table)
        return children;
    for (const struct dirent *entry = readdir(table); entry; entry = readdir(table)) {
        const char *pid = entry->d_name;
        if (*pid >= '1' && *pid <= '9' && !strings_have(&inherited, pid) && is_child(pid))
            strings_take(&children, copy(pid));
    }
    closedir(table);
    return children;
}

void orphans_adopt(void) {
    inherited = new_children();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void orphans_kill(void) {
    /* Each death hands the next generation over. */
    size_t found = 1;
    for (int generation = 0; found > 0 && generation < GENERATION_LIMIT; generation++) {
        struct strings children = new_children();
        found = children.count;
        for (size_t i = 0; i < found; i++) {
            pid_t pid = (pid_t)strtol(children.items[i], NULL, 10);
            if (kill(pid, SIGKILL) == 0)
                waitpid(pid, NULL, 0);
        }
        strings_free(&children);
    }
}
