/* Threads that meet in the kernel would do so unseen, or wait there and keep all the others from
 * running. A runtime may well import these and never call them in a race. */
#include "explore.h"

#include <signal.h>

static _Noreturn void refuse(const char *function) {
    explore_refuse(
        "the runtime calls %s, which the explorer does not control; in this build, let "
        "its threads meet through a condition, a semaphore or a futex",
        function);
}

#define REFUSED(name)                                                                              \
    REPLACE(void, name, void) {                                                                    \
        refuse(#name);                                                                             \
    }
REFUSED(pipe)
REFUSED(pipe2)
REFUSED(socketpair)
REFUSED(eventfd)
REFUSED(signalfd)
REFUSED(timerfd_create)
REFUSED(timer_create)
REFUSED(setitimer)
REFUSED(semop)
REFUSED(semtimedop)
REFUSED(msgrcv)
REFUSED(mq_open)
REFUSED(flock)
REFUSED(lockf)
REFUSED(sigsuspend)
REFUSED(pthread_sigqueue)
REFUSED(clone)

/* Signal 0 only asks whether the thread exists. */
REPLACE(int, pthread_kill, pthread_t thread, int number) {
    if (number != 0 && !pthread_equal(thread, pthread_self()))
        refuse("pthread_kill");
    return REAL(pthread_kill)(thread, number);
}
