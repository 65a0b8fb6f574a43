/* A spin lock that another thread holds. */
#include "lock.h"

#include <sched.h>

void kont__wait_for_lock(kont__spin_lock *lock) {
    do {
        sched_yield();
    } while (!kont__try_lock(lock));
}
