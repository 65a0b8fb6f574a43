/* Threads of the case's own, and signals to order them. All need the capability `threads`. */
#ifndef CASE_THREADS_H
#define CASE_THREADS_H

typedef struct k_thread k_thread;

/* Every thread is joined before its case ends. */
k_thread *k_spawn(const char *name, void (*action)(void));
void k_join_thread(k_thread *thread);
/* Both at once. */
void k_on_thread(const char *name, void (*action)(void));

/* A signal stays given until the case ends. */
void k_signal(const char *name);
void k_await_signal(const char *name);

/* Tells threads apart, those of the runtime too. */
int k_thread_id(void);

/* The cores of the machine. A runtime may find that it can use fewer. */
int k_processors(void);

#endif
