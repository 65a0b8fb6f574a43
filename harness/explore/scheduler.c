/* Lets one thread run at a time, on virtual time, and asks the search which is next. */
#include "explore.h"

#include <errno.h>
#include <semaphore.h>

enum {
    LONGEST_ROUND = 2000000, /* steps; a longer one is a livelock */
    LONGEST_TURN = 20000,    /* steps; then the thread is made to yield */
    STUBBORN_YIELDS = 200,   /* in a turn */
    STUBBORN_TURNS = 8,      /* in a round */
    STEPS_OF_A_WAIT = 100,
    SETTLING_TURNS = 100,
    NANOS_OF_A_LOOK = 10000,
    NANOS_OF_A_YIELD = 100000
};

typedef struct thread {
    sem_t go;
    const volatile void *awaited;
    uint64_t ticket; /* Waits are numbered. */
    int64_t deadline;
    bool woken;
    thread_set after; /* Having yielded, it lets these run first. */
} thread;

_Thread_local int explore_self = -1;

static thread threads[MOST_THREADS];
static thread_set live, runnable;
static thread_set timed; /* Those that began to wait for a deadline in this round. */
static uint64_t tickets;
static int64_t now = (int64_t)1000000 * K_MILLISECOND;
static bool in_round, settling;
static position at;
static unsigned round_steps, turn_steps;
static uint64_t turn = 1;
static bool has_yielded;
static unsigned stubborn_turns, ignored_yields; /* left in this round; so far in this turn */

/* These two give -1 if there is none. */
static int first_of(thread_set set) {
    return set ? __builtin_ctzll(set) : -1;
}

static int next_of(thread_set set, int id) {
    return first_of(set & ~(only(id) - 1) & ~only(id));
}

static void make_runnable(int id, bool woken) {
    threads[id].woken = woken;
    runnable |= only(id);
    timed &= ~only(id);
}

static void advance_to(int64_t time) {
    now = time > now ? time : now;
    for (int id = first_of(live & ~runnable); id >= 0; id = next_of(live & ~runnable, id))
        if (threads[id].deadline <= now)
            make_runnable(id, false);
}

int64_t explore_now(void) {
    advance_to(now + NANOS_OF_A_LOOK);
    return now;
}

static thread_set ready(void) {
    thread_set set = 0;
    for (int id = first_of(runnable); id >= 0; id = next_of(runnable, id))
        if (!(threads[id].after & runnable))
            set |= only(id);
    return set;
}

static void await_turn(void) {
    int error = errno;
    while (REAL(sem_wait)(&threads[explore_self].go) != 0)
        continue;
    errno = error;
    explore_note_running();
}

static void switch_to(int next, const char *why, void *pc) {
    bool times_out = !(runnable & only(next));
    if (times_out)
        advance_to(threads[next].deadline);
    if (next == explore_self) {
        if (times_out)
            explore_end_turn("waits, and times out before any other thread runs", pc);
        return;
    }
    explore_end_turn(why, pc);
    explore_progress();
    turn_steps = ignored_yields = 0;
    turn++;
    for (int id = first_of(live); id >= 0; id = next_of(live, id))
        threads[id].after &= ~only(next);
    bool goes_on = live & only(explore_self);
    REAL(sem_post)(&threads[next].go);
    if (goes_on)
        await_turn();
}

static void count_steps(unsigned steps, void *pc) {
    round_steps += steps;
    if (in_round && round_steps > LONGEST_ROUND)
        explore_fail("Livelock: the threads go on running, and the round never ends.", "runs on",
                     pc);
}

static void await_first_deadline(const char *why, void *pc) {
    int64_t first = NEVER;
    for (int id = first_of(live); id >= 0; id = next_of(live, id))
        first = threads[id].deadline < first ? threads[id].deadline : first;
    if (first == NEVER)
        explore_fail("Deadlock: every thread waits, and none is left to wake it.", why, pc);
    advance_to(first);
}

/* A switch that is no preemption. Usually the threads go in turn. */
static void pass_on(bool prefers_self, const char *why, void *pc) {
    count_steps(STEPS_OF_A_WAIT, pc);
    if (!runnable)
        await_first_deadline(why, pc);
    thread_set able = ready();
    int next = prefers_self ? explore_self : next_of(able, explore_self);
    next = next < 0 ? __builtin_ctzll(able) : next;
    if (in_round && !settling) {
        at = (position){at.step + 1, 0};
        next = explore_choose(at, NULL, next, able & ~only(next), timed);
    }
    switch_to(next, why, pc);
}

void explore_offer(const char *why, void *pc) {
    pass_on(true, why, pc);
}

/*
 * A thread that spins for a while and then sleeps would never get to sleep, if it always made way.
 * So the first yield of a round is a choice: in a stubborn round, no other thread takes the offer
 * until it has been made many times.
 */
static bool is_stubborn(void) {
    if (!in_round || settling || runnable == only(explore_self) || turn_steps > LONGEST_TURN)
        return false;
    if (!has_yielded) {
        has_yielded = true;
        at = (position){at.step + 1, 0};
        if (explore_choose(at, NULL, -1, only(explore_self), 0) == explore_self)
            stubborn_turns = STUBBORN_TURNS;
    }
    if (ignored_yields == STUBBORN_YIELDS || (ignored_yields == 0 && stubborn_turns == 0))
        return false;
    stubborn_turns -= ignored_yields++ == 0;
    return true;
}

/* A switch in one pass of a stubborn loop stands for those in all the others. */
static bool is_repeated(site *here) {
    if (!ignored_yields)
        return false;
    bool was_here = here->spun_in == turn;
    here->spun_in = turn;
    return was_here;
}

void explore_yield(const char *why, void *pc) {
    if (explore_self < 0)
        return;
    explore_progress();
    if (is_stubborn())
        return;
    advance_to(now + NANOS_OF_A_YIELD);
    threads[explore_self].after = runnable & ~only(explore_self);
    turn_steps = 0;
    pass_on(false, why, pc);
}

bool explore_wait(const volatile void *address, int64_t deadline, const char *why, void *pc) {
    if (explore_self < 0 || deadline <= now) {
        explore_yield(why, pc);
        return false;
    }
    thread *self = &threads[explore_self];
    self->awaited = address;
    self->deadline = deadline;
    self->ticket = tickets++;
    runnable &= ~only(explore_self);
    timed |= deadline == NEVER ? 0 : only(explore_self);
    pass_on(false, why, pc);
    return self->woken;
}

int explore_wake(const volatile void *address, int most) {
    int count = 0;
    for (; explore_self >= 0 && count < most; count++) {
        thread *oldest = NULL;
        for (int id = first_of(live & ~runnable); id >= 0; id = next_of(live & ~runnable, id))
            if (threads[id].awaited == address && (!oldest || threads[id].ticket < oldest->ticket))
                oldest = &threads[id];
        if (!oldest)
            break;
        make_runnable((int)(oldest - threads), true);
    }
    return count;
}

static const char *preemption(int access) {
    if (access & SYNCHRONIZES)
        return "is preempted";
    return access & WRITES ? "is preempted before a plain write"
                           : "is preempted before a plain read";
}

void explore_step(int access, const volatile void *address, size_t size, void *pc) {
    if (explore_self < 0)
        return;
    const void *target = (const void *)address;
    uint64_t hash = explore_hash_at(pc);
    if (++turn_steps > LONGEST_TURN || explore_is_spinning(hash, target, access))
        explore_yield("spins", pc);
    if (!in_round)
        return;
    count_steps(1, pc);
    at = access & SYNCHRONIZES ? (position){at.step + 1, 0} : (position){at.step, at.plain + 1};
    if (explore_is_sharing()) {
        site *here = explore_site(hash);
        thread_set others = (ready() | timed) & ~only(explore_self);
        if (others && !settling && !is_repeated(here))
            switch_to(explore_choose(at, here, explore_self, 0, others), preemption(access), pc);
        explore_access(here, access, target, size);
    }
    if (!(access & MAY_BE_FREED) && explore_is_freed(target))
        explore_fail("The runtime uses memory that it has freed.", "uses freed memory", pc);
}

int explore_add_thread(void) {
    if (!~live)
        explore_refuse("more than %d threads are alive at once", MOST_THREADS);
    int id = __builtin_ctzll(~live);
    threads[id] = (thread){.deadline = NEVER};
    sem_init(&threads[id].go, 0, 0);
    live |= only(id);
    runnable |= only(id);
    return id;
}

void explore_enter_thread(int id) {
    explore_self = id;
    await_turn();
}

void explore_drop_thread(int id) {
    live &= ~only(id);
    runnable &= live;
}

void explore_leave_thread(void) {
    explore_drop_thread(explore_self);
    pass_on(false, "ends", NULL);
    explore_self = -1;
}

bool explore_runtime_has_threads(void) {
    return __builtin_popcountll(live) > 1 + RIVALS;
}

void explore_settle(void) {
    settling = true;
    for (int i = 0; i < SETTLING_TURNS && runnable != only(explore_self); i++)
        explore_yield("lets the others finish", NULL);
    settling = false;
}

void explore_begin_round(void) {
    in_round = true;
    at = (position){0, 0};
    round_steps = turn_steps = stubborn_turns = ignored_yields = 0;
    has_yielded = false;
    turn++;
    timed = 0;
}

void explore_end_round(void) {
    in_round = false;
}

/* Before the adapter loads, whose constructors may start threads. */
__attribute__((constructor)) static void adopt_main(void) {
    explore_self = explore_add_thread();
    explore_note_running();
}
