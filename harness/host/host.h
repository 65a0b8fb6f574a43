/* What the host's files share. The host runs C cases on an adapter and prints the protocol. */
#ifndef HOST_H
#define HOST_H

#include <case.h>

#include <stdio.h>

/* corpus.c */
const k_table *host_tables(void);
/* Whether a list of words, separated by spaces, holds this one. */
bool host_lists(const char *list, const char *word);

/* load.c, or else harness/bridge/. Only the bridge has more than `load`. */
typedef struct host_source {
    const kcts_adapter *(*load)(const char *path);
    void (*print_hello)(void); /* its own fields */
    void (*begin_case)(const char *id);
    void (*end_sequence)(void);
    void (*end_case)(void);
    /* Ends the calls that a refusal has left open. */
    void (*unwind)(bool ends_the_case);
    /* A task for when the queue has none, or NULL. */
    k_ref (*spare_task)(void);
    /* Moves the port's clock on. Returns false if it goes by the host's. */
    bool (*advance)(int64_t milliseconds);
} host_source;
extern const host_source host_from;

/* adapter.c */
/* Exits with status 2, and says why the adapter cannot be used. */
__attribute__((format(printf, 1, 2))) _Noreturn void host_refuse(const char *format, ...);
extern const char *const host_capability_names[K__CAPABILITY_COUNT];
/* Prints the hello. Exits with status 2 and the cause if the adapter cannot be used. */
void host_open_adapter(const char *path);
void host_close_adapter(void);
/* Lets the case use these capabilities and no others. Returns whether the adapter has them. */
bool host_permit(const char *needs);
bool host_permits(k__capability capability);

/* entries.c */
#define HOST_TABLE(name, id, type) type id;
typedef struct host_entries {
    K_CAPABILITIES(HOST_TABLE)
} host_entries;
/* The adapter's own entries. One that it lacks is NULL. */
extern host_entries host_unchecked;
void host_copy_table(k__capability capability, const void *table, size_t size);
/* A table in which every entry is set, and checked. */
const void *host_checked_table(k__capability capability);
extern const kcts_core *const host_core;
/* Call its entry only if the adapter has it. */
extern const kcts_destructors *const host_destructors;

/* calls.c, of which calls.h has the rest */
/* The innermost entry on this thread, as CAPABILITY.ENTRY, or NULL. */
const char *host_running_entry(void);
/* Sets that, and returns what it was. */
const char *host_run_entry(const char *entry);

/* state.c: the running case. Its lock guards all that a case's threads share in the host. */
void host_lock(void);
void host_unlock(void);
/* Returns false if the adapter lacks what the case needs. */
bool host_run_case(const char *needs, const k_case *row);
/* Whether the process has gone on after an unsupported case, whose jobs may never have ended. */
bool host_has_left_a_case(void);
/* Of a sweep: its row's, or the one that was asked for. */
const char *host_plan(void);
/* Ends a sweep's sequence or a program's run, as k_end_round does a round. */
void host_end_sequence(void);
/* Logs why the case cannot go on, ends it, and exits. */
_Noreturn void host_abandon(const char *kind, const char *detail);
/* The same for an entry that broke the ABI. */
_Noreturn void host_end_invalid(const char *entry, const char *text);
/* Ends the case at an entry that is absent, or that has refused what the text names. The process
 * goes on with the next case, unless the runtime may still be at work on this one. */
_Noreturn void host_end_unsupported(const char *entry, const char *refused);
/* For want of something that is no fault of the runtime: exits with 2, and leaves the case open. */
_Noreturn void host_give_up(const char *what, int error);
/* Adds 1 as a callback begins and -1 as it ends. A case does not end under one. */
void host_count_callbacks(int change);
/* Changes when a case or a round ends. */
unsigned host_generation(void);

/* race.c, or else harness/explore/ */
/* k_race in three parts, between which a sweep has many races. Once the threads have failed to
 * get a core each, `host_race` runs no more rounds. */
void host_begin_races(void);
void host_race(void (*each_round)(void), long rounds);
void host_end_races(void);
/* In race.c, the rest do nothing. */
/* Come just before this thread uses something that the case's threads share, or logs an event. */
void host_step(const void *shared);
void host_step_to_log(void);
/* Why the loaded code cannot be run here, or NULL. */
const char *host_unfit_module(void);
/* What to add to this error of dlopen's, which may be nothing. */
const char *host_advice_on_loading(const char *error);
/* The process is about to end in the middle of a case. */
void host_last_words(void);

/* memory.c */
void *host_must(void *allocated);
/* A copy in memory from k_allocate. */
void *host_persist(const void *value, size_t size);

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
bool host_is_holding_output(void);
/* Prints what has been kept, and goes on keeping. */
void host_offer_output(void);
/* What has been kept so far, which is then forgotten. It is valid until the next line. */
const char *host_take_output(void);
/* Prints a case's `begin` or `end`. */
void host_print_bound(bool begins, const char *id);
/* Prints another line that ends the case. */
void host_print_ending(const char *line);
/* Prints `kcts: ` and the text as one line, but only inside a case. */
__attribute__((format(printf, 1, 2))) void host_remark(const char *format, ...);
/*
 * For the last lines of the process, also in a signal handler. The first prints what was held,
 * stops every other thread at its next line, and returns whether a case is open. Then use the
 * second.
 */
bool host_seize_output(void);
void host_write(const char *text, size_t size);

/* sweep_lines.c: for host_seize_output, the part of a sequence that has been played. */
void host_write_open_line(void);

/* sweep.c: for a sweep that ends early in a process that goes on. The first prints what it has
 * played, and the second ends the sequence that it was in. */
void host_break_off_sweep(void);
void host_clear_up_sweep(void);

/* For an entry that is absent or refuses. Returns unless the sweep can just skip its step. */
void host_tell_sweep_of_lack(const char *entry, bool can_skip);

/* stop.c */
/* Call it on the main thread, once the runtime has installed its own signal handlers. */
void host_watch_process(void);
/* Runs all that a thread of the case does. */
void host_watch_thread(void (*action)(void));
/* Gives this thread a second stack, unless it has one, on which to report an overflow. */
void host_watch_stack(void);

/* trace.c, of which calls.h has the rest */
void host_begin_trace(void);

/* exceptions.c */
/* Remembers the running entry, if this exception has not crossed the ABI before. */
void host_saw_exception(k_ref exception);
/*
 * These two are for the host's own use, whatever the case needs. An entry that is absent or faulty
 * gives NULL or false, and does not end the case.
 */
k_ref host_ask_cause(k_ref exception);
bool host_ask_message(k_ref exception, char *text, size_t size);
/* Prints its `exception` line. Hold the host's lock. */
void host_explain_exception(k_ref exception, const char *name, const char *kind);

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
extern const char *const host_kind_names[KCTS_CLOSED_RECEIVE + 1];
host_text host_describe(k_ref value);
host_text host_describe_result(k_result result);
/* The text of what k_string made. */
const char *host_as_string(k_ref value);
/* The Int that k_int boxed as this word, or -1. */
int host_int_in(int64_t word);
kcts_type host_inspect(k_ref value, int64_t *word);

/* names.c */
bool host_is_named(k_ref object);
host_text host_name_of(k_ref object, const char *series, bool is_exception);
/* Its name so far, which may be empty. */
host_text host_known_name(k_ref object);

/* threads.c */
const char *host_thread_name(void);
void host_name_thread(const char *name);

/* Each forgets its file's part of the case that has ended. */
void host_reset_clock(void);
void host_silence_clock(void);
int64_t host_clock_now(void);
/* For a sweep: a silent clock's dispatcher that outlasts its sequences, each of which uses the
 * timers of the last again. */
k_ref host_lasting_clock(void);
void host_recycle_timers(void);
void host_release_lasting_clock(void);

/* endings.c */
void host_reset_thread_local(void);
void host_reset_events(void);
void host_reset_exceptions(void);
void host_reset_frames(void);
void host_reset_names(void);
void host_reset_queue(void);
void host_reset_signals(void);

/* queue.c */
const kcts_dispatcher *host_queue_callbacks(const char *name);
bool host_is_queue(const kcts_dispatcher *dispatcher);
/* The oldest, or NULL. */
k_ref host_take_task(void);
/* callbacks.c */
const kcts_dispatcher *host_dispatcher_callbacks(k_block *is_dispatch_needed, k_closure *dispatch,
                                                 void *data);
bool host_always_dispatches(const kcts_dispatcher *callbacks);
k_closure *host_dispatch_of(const kcts_dispatcher *callbacks);

#endif
