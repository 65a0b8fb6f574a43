#include "watchdog.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

/* Nothing is ever written to the lifeline: it ends when its other end's owner does. */
_Noreturn static void watch(int lifeline, const volatile pid_t *groups, size_t count) {
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fd != lifeline)
            close(fd);
    char byte;
    while (read(lifeline, &byte, 1) < 0 && errno == EINTR)
        continue;
    for (size_t i = 0; i < count; i++)
        if (groups[i] > 0)
            kill(-groups[i], SIGKILL);
    _exit(0);
}

volatile pid_t *watchdog_start(size_t count) {
    size_t size = count * sizeof(pid_t);
    pid_t *groups = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    int ends[2];
    if (groups == MAP_FAILED || pipe2(ends, O_CLOEXEC) != 0)
        return NULL;
    pid_t pid = fork();
    if (pid < 0)
        return NULL;
    if (pid == 0) {
        close(ends[1]);
        watch(ends[0], groups, count);
    }
    setpgid(pid, pid); /* Out of reach of a signal to this program's group. */
    close(ends[0]);
    return groups;
}
