/* The case's threads and signals. A thread that the host did not name is the runtime's. */
#include "host.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

struct k_thread {
    pthread_t thread;
    const char *name;
    void (*action)(void);
    bool joined;
};

static _Thread_local const char *thread_name = "runtime";

static pthread_mutex_t signals_lock = PTHREAD_MUTEX_INITIALIZER; /* guards `given` */
static pthread_cond_t signalled = PTHREAD_COND_INITIALIZER;
static host_list given;

const char *host_thread_name(void) {
    return thread_name;
}

void host_name_thread(const char *name) {
    thread_name = name;
}

static void *run_thread(void *argument) {
    const k_thread *thread = argument;
    host_name_thread(thread->name);
    host_watch_thread(thread->action);
    return NULL;
}

k_thread *k_spawn(const char *name, void (*action)(void)) {
    (void)k__table(k__capability_threads);
    k_thread *thread = k_allocate(sizeof *thread);
    thread->name = name;
    thread->action = action;
    int error = pthread_create(&thread->thread, NULL, run_thread, thread);
    if (error)
        host_give_up("cannot start a thread", error);
    return thread;
}

void k_join_thread(k_thread *thread) {
    /* The runtime may not have run the block that was to spawn it. */
    if (!thread || thread->joined)
        host_abandon("never-reached", "thread");
    pthread_join(thread->thread, NULL);
    thread->joined = true;
}

void k_on_thread(const char *name, void (*action)(void)) {
    k_join_thread(k_spawn(name, action));
}

void k_signal(const char *name) {
    (void)k__table(k__capability_threads);
    host_step(&given);
    pthread_mutex_lock(&signals_lock);
    host_push(&given, (void *)name);
    pthread_cond_broadcast(&signalled);
    pthread_mutex_unlock(&signals_lock);
}

static bool is_given(const char *name) {
    for (size_t i = 0; i < given.end; i++)
        if (strcmp(given.items[i], name) == 0)
            return true;
    return false;
}

void k_await_signal(const char *name) {
    host_step(&given);
    pthread_mutex_lock(&signals_lock);
    while (!is_given(name))
        pthread_cond_wait(&signalled, &signals_lock);
    pthread_mutex_unlock(&signals_lock);
}

void host_reset_signals(void) {
    pthread_mutex_lock(&signals_lock);
    given.end = 0;
    pthread_mutex_unlock(&signals_lock);
}

int k_thread_id(void) {
    static atomic_int last;
    static _Thread_local int id;
    if (!id)
        id = ++last;
    return id;
}

int k_processors(void) {
    return (int)sysconf(_SC_NPROCESSORS_CONF);
}
