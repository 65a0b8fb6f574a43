/* What libkont's tests share. */
#ifndef KONT_TESTS_SUPPORT_H
#define KONT_TESTS_SUPPORT_H

#include <check.h>
#include <kont.h>
#include <kont/routine.h>
#include <stdatomic.h>

/* Unlike Check's assertions, this is cheap, and safe on any thread. */
#define REQUIRE(condition) ((condition) ? (void)0 : give_up(__FILE__, __LINE__, #condition))
_Noreturn void give_up(const char *file, int line, const char *condition);

/* A block, written as steps. Each gets the outcome of the call that the one before returned, which
 * may have suspended. A failure ends the block, unless it `catches`. */
typedef struct script {
    int step; /* from 0 */
    bool catches;
    bool done;
    void *data;
    kont_continuation *frame;
    kont_context *context;
    void *held; /* released with the frame */
} script;

typedef kont_result script_fn(script *self, kont_result result);

/* NULL without memory. */
kont_function *block_new(script_fn *steps, void *data);

/* Ends a script with this outcome. */
kont_result finish(script *self, kont_result result);

/* A continuation in the empty context that nobody may resume. */
kont_continuation *idle_caller(void);

/* Unit, or what was thrown. */
kont_result unit_unless(kont_exception *thrown);

kont_result run_blocking(script_fn *steps, void *data);
kont_result scope(script *self, script_fn *steps, void *data);

/* runBlocking, with a routine as its block. */
kont_result run_routine(const kont_routine *routine, kont_value data);

/* `job` may be NULL. */
kont_exception *launch(kont_context *context, kont_coroutine_start start, script_fn *steps,
                       void *data, kont_job **job);

/* Calls `run` on a thread whose stack has 256 KiB. */
void on_small_stack(void (*run)(int argument), int argument);

/* The schedule_resume_after_delay of a clock that a test uses only for time-outs. */
kont_exception *never_delays(kont_context *self, int64_t millis, kont_continuation *other);

/* A repeatable generator of numbers. */
uint32_t next_random(uint64_t *state);

/* Shuts the runtime down, and asserts that it holds no memory. */
void assert_nothing_left(void);

/* A test case whose tests each end with that. */
TCase *case_new(const char *name);

TCase *allocation_tests(void);
TCase *api_tests(void);
TCase *debug_tests(void);
TCase *internal_tests(void);
TCase *burst_tests(void);
TCase *hook_tests(void);
TCase *lock_tests(void);
TCase *passing_on_tests(void);
TCase *ownership_tests(void);
TCase *refusal_tests(void);
TCase *refused_task_tests(void);
TCase *detour_tests(void);
TCase *platform_tests(void);
TCase *loop_tests(void);
TCase *long_queue_tests(void);
TCase *misuse_tests(void);
TCase *queue_tests(void);
TCase *throwing_tests(void);
TCase *tour_tests(void);
TCase *race_tests(void);
TCase *resource_tests(void);
TCase *routine_tests(void);
TCase *waiter_tests(void);
TCase *scale_tests(void);
TCase *shutdown_tests(void);
TCase *channel_result_tests(void);
TCase *spare_frame_tests(void);
TCase *exception_cycle_tests(void);
TCase *exception_graph_tests(void);
TCase *job_cycle_tests(void);
TCase *jobless_sharing_tests(void);
TCase *wait_scale_tests(void);
TCase *long_wait_scale_tests(void);

#endif
