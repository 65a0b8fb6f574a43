/*
 * kcts-explorer is kcts-host with a scheduler in place of libtsan. It lets one thread run at a
 * time, so only that thread touches the state of these files. See docs/exploring.md.
 */
#ifndef EXPLORE_H
#define EXPLORE_H

#include "../host/host.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/types.h>

#define CALLER __builtin_return_address(0)
/* Defines the C library's function NAME, under a name in C that clashes with no declaration. */
#define REPLACE(type, name, ...)                                                                   \
    type explored_##name(__VA_ARGS__) __asm__(#name);                                              \
    type explored_##name(__VA_ARGS__)
/* The same for ThreadSanitizer's __tsan_NAME. */
#define HOOK(type, name, ...) REPLACE(type, __tsan_##name, __VA_ARGS__)
/* Deadlines that are no time. */
#define NEVER INT64_MAX
#define AT_ONCE 0
#define INVALID (-1)

enum {
    MOST_THREADS = 64,
    RIVALS = 2,      /* threads that a race may have beside main */
    CALL_DEPTH = 256 /* of the calls that are remembered, innermost first */
};

typedef uint64_t thread_set;

static inline thread_set only(int thread) {
    return (thread_set)1 << thread;
}

/* A step is an access to memory, or to a lock or the like, and has some of these flags. */
enum {
    READS = 0,
    WRITES = 1,
    SYNCHRONIZES = 2,
    MAY_BE_FREED = 4 /* It only names the address, as a futex's wake does. */
};

/* A round's steps that synchronize are numbered, and so are the plain ones after each. */
typedef struct position {
    uint32_t step, plain;
} position;

/* An instruction, with the calls that led to it. */
typedef struct site {
    uint64_t hash;
    unsigned found;   /* 0, or how many sites were known to conflict once this one was */
    uint64_t spun_in; /* the last turn in which a stubborn thread came here */
} site;

/* calls.c: the instrumented functions that each thread is in. */
typedef struct call_stack {
    unsigned depth;
    struct {
        void *caller;
        uint64_t hash;
    } calls[CALL_DEPTH];
} call_stack;
extern _Thread_local call_stack explore_calls;
uint64_t explore_hash_at(const void *pc);
/* Fills `frames`, innermost first, and returns how many there are. */
size_t explore_backtrace(const call_stack *stack, void *pc, void **frames, size_t room);

/* accesses.c: a step of instrumented code, whose thread must be under the scheduler. */
void explore_hooked(int access, const volatile void *address, size_t size, void *pc);

/* spin.c: notices a thread that waits in a loop without yielding. */
bool explore_is_spinning(uint64_t hash, const void *address, int access);
/* This thread has changed something, or has made way. */
void explore_progress(void);
void explore_set_stack_top(const void *top);

/* scheduler.c */
/* This thread's number, or -1 once the scheduler has let go of it. */
extern _Thread_local int explore_self;
/* Comes just before the access. Other threads may run in it. */
void explore_step(int access, const volatile void *address, size_t size, void *pc);
/* Waits to be woken, or for the deadline, and returns whether it was woken. */
bool explore_wait(const volatile void *address, int64_t deadline, const char *why, void *pc);
/* Wakes those that have waited longest, and returns how many. */
int explore_wake(const volatile void *address, int most);
/* Goes on once every other thread that can run has done so, or in a stubborn round at once. */
void explore_yield(const char *why, void *pc);
/* Lets any thread go on, which counts as no preemption. */
void explore_offer(const char *why, void *pc);
/* Nanoseconds of virtual time, of which each look takes a little. */
int64_t explore_now(void);
/* The number of a thread that is about to start, and its first and last acts. */
int explore_add_thread(void);
void explore_enter_thread(int thread);
void explore_leave_thread(void);
/* The thread did not start after all. */
void explore_drop_thread(int thread);
bool explore_runtime_has_threads(void);
/* Lets the other threads run until they all wait, or for a while. */
void explore_settle(void);
void explore_begin_round(void);
void explore_end_round(void);

/* conflicts.c: finds the sites before which a switch can make a difference. */
extern unsigned explore_sites_found;
extern bool explore_plain_accesses;
/* For a new search, in which other steps will conflict. */
void explore_forget_conflicts(void);
site *explore_site(uint64_t hash);
void explore_access(site *at, int access, const void *address, size_t size);
/* What any thread did before it called this happens before what follows a later call. */
void explore_order(const volatile void *address);
/* What this thread has done happens before all that the other does. */
void explore_hand_over(int thread);
/* Accesses are compared only from the first to the second. */
void explore_begin_sharing(void);
void explore_end_sharing(void);
bool explore_is_sharing(void);
void explore_forget_accesses(void);
/* Notes that a block is freed, and returns false if it was already. */
bool explore_note_free(const void *block, size_t size);
bool explore_is_freed(const void *address);

/* heap.c: from the first to the second, no block is really freed. */
void explore_hold_memory(void);
void explore_release_memory(void);

/* search.c */
/* Reads what the runner asks for from the environment. */
void explore_configure(void);
/* Runs each schedule, and returns the word for how far it got. */
const char *explore_search(void (*run)(bool is_new));
/* `usual` goes on unless the schedule says otherwise. To choose one of `costly` is a preemption,
 * which is tried only if the site is NULL or has a conflict. */
int explore_choose(position now, const site *at, int usual, thread_set gratis, thread_set costly);
/* The switches made so far, as --schedule takes them. */
const char *explore_schedule_text(void);

/* report.c: the lines `kcts: explore ...`. */
void explore_begin_turns(void);
/* This thread stops running, for this reason. */
void explore_end_turn(const char *why, void *pc);
void explore_count_event(void);
void explore_note_running(void);
/* Takes the output of a round that has ended, and prints it if no earlier one had its events. */
void explore_report_round(bool counts);
/* Ends a search: says how often each log came again, and forgets them. */
void explore_report_counts(void);
void explore_report_end(const char *extent);
/* Whether the last lines of the process are being printed. */
bool explore_is_dying(void);
/* The runtime is at fault, or cannot be explored. */
_Noreturn void explore_fail(const char *fault, const char *why, void *pc);
__attribute__((format(printf, 1, 2))) _Noreturn void explore_refuse(const char *format, ...);

/* locks.c */
/* Whoever waits for a robust mutex tries it again, as this thread ends and may hold it. */
void explore_abandon_locks(void);

/* threads.c */
/* Stands for which threads are alive, as something that they share. */
extern const char explore_lives;
bool explore_is_alive(pid_t thread);

/* modules.c: whether the name matches one of the globs, which end with NULL. */
bool explore_is_among(const char *name, const char *const *patterns);

/* instructions.c: whether the module's code synchronizes by itself, or cannot be read. */
bool explore_has_bare_instruction(const char *path, char *complaint, size_t size);

/* system.c */
/* Whether the code is the explorer's or the host's, which says through host_step where the order of
 * its threads matters. */
bool explore_is_hosts(const void *pc);
typedef void any_function(void);
/* The C library's own function, which one of ours hides. */
any_function *explore_real(any_function **cache, const char *name);
#define REAL(name)                                                                                 \
    (__extension__({                                                                               \
        static any_function *cache;                                                                \
        (__typeof__(&(name)))explore_real(&cache, #name);                                          \
    }))
/* The virtual time of an absolute deadline, which may be NULL. All clocks show the same. */
int64_t explore_deadline(const struct timespec *time);
/* Whether the functions that take a clock with their deadline accept this one. */
bool explore_can_wait_on(clockid_t clock);
/* The C library never waits until then, but says if the caller may not wait at all. */
#define LONG_AGO (&(const struct timespec){.tv_sec = -1})

#endif
