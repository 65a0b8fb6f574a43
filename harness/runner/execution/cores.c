#include "cores.h"

#include <sched.h>

static cpu_set_t allowed;
static bool is_narrowed;

static size_t users_of(const struct batch *running, size_t core) {
    size_t users = 0;
    for (const struct batch *each = running; each; each = each->next)
        users += each->core == core;
    return users;
}

size_t cores_choose_one(const struct batch *running) {
    int own = sched_getcpu();
    if (own < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return 0;
    /* The system has put this process where there is room, so a tie goes to its core. */
    size_t best = (size_t)own;
    for (size_t core = 0; core < CPU_SETSIZE; core++)
        if (CPU_ISSET(core, &allowed) && users_of(running, core) < users_of(running, best))
            best = core;
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(best, &one);
    is_narrowed = sched_setaffinity(0, sizeof one, &one) == 0;
    return best;
}

void cores_restore(void) {
    if (is_narrowed)
        sched_setaffinity(0, sizeof allowed, &allowed);
    is_narrowed = false;
}
