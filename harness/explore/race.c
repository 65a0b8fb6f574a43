/* Takes the place of the host's race.c: each round of a race runs under another schedule. */
#include "explore.h"

#include <sched.h>
#include <string.h>

typedef struct rival {
    int thread;
    void (*action)(void); /* NULL while it has nothing to do; if it is woken so, it ends */
} rival;

static rival rivals[RIVALS];
static void (*the_round)(void);
static bool started, joined;

static void serve(rival *self) {
    self->thread = explore_self;
    while (explore_wait(self, NEVER, "is done", NULL) && self->action) {
        self->action();
        self->action = NULL;
        explore_order(self);
        if (!rivals[0].action && !rivals[1].action)
            explore_wake(rivals + RIVALS, 1);
    }
}

static void serve_first(void) {
    serve(&rivals[0]);
}

static void serve_second(void) {
    serve(&rivals[1]);
}

void k_start_rivals(void (*first)(void), void (*second)(void)) {
    if (started)
        host_abandon("rival", "started-twice");
    started = true;
    rivals[0].action = first;
    rivals[1].action = second;
    explore_begin_sharing();
    for (rival *each = rivals; each < rivals + RIVALS && each->action; each++) {
        explore_hand_over(each->thread);
        explore_wake(each, 1);
    }
    explore_offer("starts the race", NULL);
}

void k_start_rival(void (*action)(void)) {
    k_start_rivals(action, NULL);
}

void k_join_rival(void) {
    if (!started || joined)
        host_abandon("rival", "never-started");
    while (rivals[0].action || rivals[1].action)
        explore_wait(rivals + RIVALS, NEVER, "waits for its rivals", NULL);
    joined = true;
    for (size_t i = 0; i < RIVALS; i++)
        explore_order(&rivals[i]);
    if (!explore_runtime_has_threads())
        explore_end_sharing();
}

void host_step(const void *shared) {
    explore_step(SYNCHRONIZES | WRITES, shared, 1, CALLER);
}

void host_step_to_log(void) {
    static const char log;
    explore_step(SYNCHRONIZES | WRITES, &log, 1, CALLER);
    explore_count_event();
}

static void run_round(bool is_new) {
    started = joined = false;
    explore_forget_accesses();
    if (explore_runtime_has_threads())
        explore_begin_sharing();
    explore_begin_turns();
    explore_hold_memory();
    explore_begin_round();
    the_round();
    if (started && !joined)
        host_abandon("rival", "never-joined");
    explore_settle();
    k_end_round();
    explore_settle();
    explore_end_round();
    explore_end_sharing();
    explore_release_memory();
    explore_report_round(is_new);
}

/* A switch between cores takes ten times as long. */
static void keep_to_one_core(void) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
}

static k_thread *threads[RIVALS];
static const char *extent = "exhausted";

void host_begin_races(void) {
    if (threads[0])
        explore_refuse("kcts-explorer runs one race in a process");
    explore_configure();
    keep_to_one_core();
    threads[0] = k_spawn("thread1", serve_first);
    threads[1] = k_spawn("thread2", serve_second);
    explore_settle();
    host_hold_output();
}

void host_race(void (*each_round)(void), long rounds) {
    (void)rounds;
    the_round = each_round;
    host_offer_output();
    const char *reached = explore_search(run_round);
    if (strcmp(reached, "exhausted") != 0)
        extent = reached;
    explore_report_counts();
}

void host_end_races(void) {
    const char *unfit = host_unfit_module(); /* The runtime may have loaded more since. */
    if (unfit)
        explore_refuse("%s", unfit);
    host_offer_output();
    explore_report_end(extent);
    host_release_output();
    for (size_t i = 0; i < RIVALS; i++) {
        explore_wake(&rivals[i], 1);
        k_join_thread(threads[i]);
    }
}

void k_race(void (*each_round)(void)) {
    host_begin_races();
    host_race(each_round, 0);
    host_end_races();
}
