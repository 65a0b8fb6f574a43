#include "headroom.h"

#include "../base/util.h"

#include <pthread.h>
#include <stdlib.h>

static void *wait_at(void *gate) {
    pthread_rwlock_rdlock(gate);
    pthread_rwlock_unlock(gate);
    return NULL;
}

size_t headroom_threads(size_t wanted) {
    pthread_rwlock_t gate = PTHREAD_RWLOCK_INITIALIZER;
    pthread_t *threads = allocate(wanted, sizeof *threads);
    pthread_rwlock_wrlock(&gate);
    size_t count = 0;
    while (count < wanted && pthread_create(&threads[count], NULL, wait_at, &gate) == 0)
        count++;
    pthread_rwlock_unlock(&gate);
    for (size_t i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
    free(threads);
    return count;
}
