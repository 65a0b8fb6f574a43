/* Standard output, which a race holds back: a runner that read along would take a racer's core. */
#include "host.h"

#include <pthread.h>
#include <stdlib.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* guards the rest */
static FILE *held;
static char *text;
static size_t size;

void host_print(const char *line) {
    pthread_mutex_lock(&lock);
    bool holding = held != NULL;
    if (holding)
        fputs(line, held);
    pthread_mutex_unlock(&lock);
    if (!holding)
        fputs(line, stdout);
}

void host_hold_output(void) {
    pthread_mutex_lock(&lock);
    held = host_must(open_memstream(&text, &size));
    pthread_mutex_unlock(&lock);
}

void host_release_output(void) {
    pthread_mutex_lock(&lock);
    if (held) {
        fclose(held);
        held = NULL;
        fputs(host_must(text), stdout);
        free(text);
    }
    pthread_mutex_unlock(&lock);
}
