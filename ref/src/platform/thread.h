/* The system's threads. */
#ifndef KONT__THREAD_H
#define KONT__THREAD_H

#include <pthread.h>

typedef pthread_t kont__thread;

/* True if the thread has started. */
#define kont__thread_start(thread, life, data) (pthread_create(thread, NULL, life, data) == 0)
#define kont__thread_join(thread) pthread_join(thread, NULL)

/* An address that no other living thread has. */
extern _Thread_local char kont__thread_mark;

typedef pthread_once_t kont__once;

#define KONT__ONCE_INITIALIZER PTHREAD_ONCE_INIT
#define kont__call_once(once, function) pthread_once(once, function)

/* A function that runs as a thread exits, if that thread has armed it. Each call gives whether it
 * worked. */
typedef pthread_key_t kont__exit_hook;

#define kont__exit_hook_init(hook, function) (pthread_key_create(hook, function) == 0)
#define kont__exit_hook_arm(hook) (pthread_setspecific(*(hook), hook) == 0)

#endif
