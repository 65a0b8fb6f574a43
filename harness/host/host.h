/* What the host's files share. The host runs C cases on an adapter and prints the protocol. */
#ifndef HOST_H
#define HOST_H

#include <case.h>

#include <stdio.h>

/* corpus.c */
const k_table *host_tables(void);
/* Whether a list of words, separated by spaces, holds this one. */
bool host_lists(const char *list, const char *word);

/* adapter.c */
extern const char *const host_capability_names[K__CAPABILITY_COUNT];
extern const kcts_core *host_core;
/* Prints the hello. Exits with status 2 and the cause if the adapter cannot be used. */
void host_open_adapter(const char *path);
void host_close_adapter(void);
/* Lets the case use these capabilities and no others. Returns whether the adapter has them. */
bool host_permit(const char *needs);
/* The adapter's table, whatever the case needs; NULL if it has none. */
const void *host_offered(k__capability capability);

/* state.c: the running case. Its lock guards all that a case's threads share in the host. */
void host_lock(void);
void host_unlock(void);
/* Returns false if the adapter lacks what the case needs. */
bool host_run_case(const char *needs, const k_case *row);
/* Logs why the case cannot go on, ends it, and exits. */
_Noreturn void host_abandon(const char *kind, const char *detail);
/* Changes when a case or a round ends. */
unsigned host_generation(void);
/*
 * Brackets each callback from the runtime, so that a case does not end under one. host_leave
 * returns the result with a handle of the runtime's own.
 */
void host_enter(void);
k_result host_leave(k_result result);

/* memory.c */
void *host_must(void *allocated);

/* A growing queue of words. Zeroed, it is empty. */
typedef struct host_list {
    void **items;
    size_t first, end, capacity;
} host_list;
void host_push(host_list *list, void *item);
/* NULL if the list is empty. */
void *host_shift(host_list *list);

/* output.c */
void host_print(const char *line);
/* From the first to the second, lines are kept in memory. */
void host_hold_output(void);
void host_release_output(void);

/* time.c: nanoseconds on a monotonic clock. */
int64_t host_now(void);

/* events.c */
enum {
    HOST_DETAIL_SIZE = 256
};
void host_event(const char *kind, const char *detail);

/* values.c */
typedef struct host_text {
    char text[HOST_DETAIL_SIZE];
} host_text;
host_text host_describe(k_ref value);
host_text host_describe_result(k_result result);
kcts_type host_inspect(k_ref value, int64_t *word);

/* names.c */
bool host_is_named(k_ref object);
host_text host_name_of(k_ref object, const char *series, bool is_exception);

/* threads.c */
const char *host_thread_name(void);
void host_name_thread(const char *name);

/* Each forgets its file's part of the case that has ended. */
void host_reset_clock(void);
void host_reset_frames(void);
void host_reset_names(void);
void host_reset_queue(void);
void host_reset_signals(void);

/* queue.c */
const kcts_dispatcher *host_queue_callbacks(const char *name);
/* callbacks.c */
const kcts_dispatcher *host_dispatcher_callbacks(k_block *is_dispatch_needed, k_closure *dispatch,
                                                 void *data);

#endif
