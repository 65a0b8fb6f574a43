/* Runs the rounds of a race on main and on one or two threads that last for all of them. */
#include "host.h"

#include <sched.h>
#include <stdatomic.h>
#include <string.h>

/* Times are in nanoseconds. */
enum {
    ROUNDS = 500,
    PATIENCE = 10000000, /* no round begins once main has waited this long for the rival */
    PATIENCE_WITH_TWO = 10 * PATIENCE, /* rivals, which may have one core between them */
    ALLOWANCE = 200000, /* what a round of a sweep may wait on average, as it must play them all */
    SPIN = 50000,       /* a longer wait offers the core, which the other thread may need */
    PROMPT = 20000,     /* a rival that sets off later than this after main is no contest */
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

typedef struct rival {
    _Atomic stage current;
    void (*action)(void); /* NULL ends the thread */
    racer racer;
    bool contests;    /* in this round it set off with main, on another core */
    k_thread *thread; /* NULL until the race needs it */
} rival;

static rival rivals[2];
static racer own;
static int own_core;        /* where main was when the race began */
static int64_t signal_time; /* when main gave the signal for this round, */
static int signal_core;     /* and where */

/* Only main uses these. */
static int round_number, starts, contested;
static size_t racing; /* rivals, from their start until they are joined */
static int64_t waited;

/* Returns how long it took. */
static int64_t await_stage(const rival *of, stage wanted) {
    int64_t since = host_now();
    while (of->current != wanted)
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

static void run_rival(rival *self) {
    leave_core(own_core);
    for (await_stage(self, POSTED); self->action; await_stage(self, POSTED)) {
        self->current = READY;
        await_stage(self, RUNNING);
        self->contests = host_now() - signal_time < PROMPT && sched_getcpu() != signal_core;
        set_off(&self->racer);
        self->action();
        self->racer.took = host_now() - self->racer.began;
        self->current = DONE;
    }
}

static void run_first(void) {
    run_rival(&rivals[0]);
}

static void run_second(void) {
    run_rival(&rivals[1]);
}

void k_start_rivals(void (*first)(void), void (*second)(void)) {
    if (starts++ > 0)
        host_abandon("rival", "started-twice");
    if (second && !rivals[1].thread)
        rivals[1].thread = k_spawn("thread2", run_second);
    racing = second ? 2 : 1;
    own.handicap = handicap_against(&rivals[0].racer);
    for (size_t i = 0; i < racing; i++) {
        rivals[i].racer.handicap = handicap_against(&own);
        rivals[i].action = i == 0 ? first : second;
        rivals[i].current = POSTED;
    }
    for (size_t i = 0; i < racing; i++)
        waited += await_stage(&rivals[i], READY);
    signal_core = sched_getcpu();
    signal_time = host_now();
    for (size_t i = 0; i < racing; i++)
        rivals[i].current = RUNNING;
    /* Where they share a core, main is first in all the other rounds. */
    for (size_t i = 0; round_number == 1 && i < racing; i++)
        await_stage(&rivals[i], DONE);
    set_off(&own);
}

void k_start_rival(void (*action)(void)) {
    k_start_rivals(action, NULL);
}

void k_join_rival(void) {
    if (!racing)
        host_abandon("rival", "never-started");
    own.took = host_now() - own.began;
    bool contest = false;
    for (; racing > 0; racing--) {
        waited += await_stage(&rivals[racing - 1], DONE);
        contest |= rivals[racing - 1].contests;
        rivals[racing - 1].current = IDLE;
    }
    contested += contest;
}

static void dismiss(rival *idle) {
    idle->action = NULL;
    idle->current = POSTED;
    k_join_thread(idle->thread);
    idle->current = IDLE;
    idle->thread = NULL;
}

void host_begin_races(void) {
    own_core = sched_getcpu();
    rivals[0].thread = k_spawn("thread1", run_first);
    host_hold_output();
    waited = contested = round_number = 0;
}

/* Stops once main has waited too long. Each round adds `allowance` to that limit. */
static void run_rounds(void (*each_round)(void), long rounds, int64_t allowance) {
    for (long i = 0; i < rounds; i++) {
        if (waited >= (rivals[1].thread || allowance ? PATIENCE_WITH_TWO : PATIENCE))
            return;
        starts = 0;
        each_round();
        if (racing)
            host_abandon("rival", "never-joined");
        k_end_round();
        /* In the first, it waited for the thread to start, and for code to load. */
        waited = round_number++ == 0 || waited < allowance ? 0 : waited - allowance;
    }
}

void host_race(void (*each_round)(void), long rounds) {
    run_rounds(each_round, rounds, ALLOWANCE);
}

void host_end_races(void) {
    host_remark("contested %d", contested);
    dismiss(&rivals[0]);
    if (rivals[1].thread)
        dismiss(&rivals[1]);
    host_release_output();
}

void k_race(void (*each_round)(void)) {
    host_begin_races();
    run_rounds(each_round, ROUNDS, 0);
    host_end_races();
}

/* The system schedules these threads, on any runtime. */

void host_step(const void *shared) {
    (void)shared;
}

void host_step_to_log(void) {
}

const char *host_unfit_module(void) {
    return NULL;
}

const char *host_advice_on_loading(const char *error) {
    bool is_hook = strstr(error, ": __tsan_") || strstr(error, ": __sanitizer_") ||
                   strstr(error, ": Annotate");
    return is_hook ? "; if it was compiled for --explore, give that" : "";
}

void host_last_words(void) {
}
