#include "cores.h"

#include <sched.h>

static cpu_set_t allowed;
static bool is_narrowed;

static size_t users_of(const struct schedule *schedule, size_t core) {
    size_t users = 0;
    for (const struct batch *each = schedule->running; each; each = each->next)
        users += each->core == core;
    return users;
}

void cores_choose_one(struct batch *batch) {
    int own = sched_getcpu();
    if (own < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    /* The system has put this process where there is room, so a tie goes to its core. */
    size_t best = (size_t)own;
    for (size_t core = 0; core < CPU_SETSIZE; core++)
        if (CPU_ISSET(core, &allowed) &&
            users_of(batch->schedule, core) < users_of(batch->schedule, best))
            best = core;
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(best, &one);
    batch->core = best;
    is_narrowed = sched_setaffinity(0, sizeof one, &one) == 0;
}

void cores_restore(void) {
    if (is_narrowed)
        sched_setaffinity(0, sizeof allowed, &allowed);
    is_narrowed = false;
}
