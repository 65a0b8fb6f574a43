/* Runs the rounds of a race on main and on one thread that lasts for all of them. */
#include "host.h"

#include <sched.h>
#include <stdatomic.h>

/* Times are in nanoseconds. */
enum {
    ROUNDS = 500,
    PATIENCE = 10000000, /* no round begins once main has waited this long for the rival */
    SPIN = 50000,        /* a longer wait offers the core, which the other thread may need */
    LEAST_SPREAD = 200,
    MOST_SPREAD = 100000
};

/* The threads take turns to move a round through these. Each move publishes the state below. */
typedef enum stage {
    IDLE,
    POSTED, /* by main */
    READY,  /* by the rival, which thus has a core */
    RUNNING,
    DONE /* by the rival */
} stage;

typedef struct racer {
    int64_t handicap; /* how long it holds back in this round */
    int64_t began;
    int64_t took; /* in the last round */
} racer;

static _Atomic stage current;
static void (*rival_action)(void); /* NULL ends the thread */
static racer own, rival;
static int own_core; /* where main was when the race began */

/* Only main uses these. */
static int round_number, starts;
static int64_t waited;

/* Returns how long it took. */
static int64_t await_stage(stage wanted) {
    int64_t since = host_now();
    while (current != wanted)
        if (host_now() - since > SPIN)
            sched_yield();
    return host_now() - since;
}

/* Up to the other's whole time, so that any step of one can meet any step of the other. */
static int64_t handicap_against(const racer *other) {
    static uint64_t random;
    random = (random ? random : (uint64_t)host_now()) * 6364136223846793005U + 1;
    int64_t spread = LEAST_SPREAD + (other->took < MOST_SPREAD ? other->took : MOST_SPREAD);
    return (int64_t)(random >> 32) % spread;
}

static void set_off(racer *self) {
    int64_t due = host_now() + self->handicap;
    do
        self->began = host_now();
    while (self->began < due);
}

/* A busy system would leave both threads on one core. If there is no other, this fails. */
static void leave_core(int core) {
    cpu_set_t allowed;
    if (core >= 0 && sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        CPU_CLR((size_t)core, &allowed);
        sched_setaffinity(0, sizeof allowed, &allowed);
    }
}

static void run_rival(void) {
    leave_core(own_core);
    for (await_stage(POSTED); rival_action; await_stage(POSTED)) {
        current = READY;
        await_stage(RUNNING);
        set_off(&rival);
        rival_action();
        rival.took = host_now() - rival.began;
        current = DONE;
    }
}

void k_start_rival(void (*action)(void)) {
    if (starts++ > 0)
        host_abandon("rival", "started-twice");
    own.handicap = handicap_against(&rival);
    rival.handicap = handicap_against(&own);
    rival_action = action;
    current = POSTED;
    waited += await_stage(READY);
    current = RUNNING;
    if (round_number == 1) /* Where the two share a core, main is first in all the others. */
        await_stage(DONE);
    set_off(&own);
}

void k_join_rival(void) {
    if (current == IDLE)
        host_abandon("rival", "never-started");
    own.took = host_now() - own.began;
    waited += await_stage(DONE);
    current = IDLE;
}

void k_race(void (*each_round)(void)) {
    current = IDLE;
    own_core = sched_getcpu();
    k_thread *thread = k_spawn("thread1", run_rival);
    host_hold_output();
    waited = 0;
    for (round_number = 0; round_number < ROUNDS && waited < PATIENCE; round_number++) {
        starts = 0;
        each_round();
        if (current != IDLE)
            host_abandon("rival", "never-joined");
        k_end_round();
        if (round_number == 0) /* It waited for the thread to start, and for code to load. */
            waited = 0;
    }
    rival_action = NULL;
    current = POSTED;
    k_join_thread(thread);
    host_release_output();
}
