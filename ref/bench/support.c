#include "bench.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    POOL_THREADS = 8
};

long tally;
kont_context *other_thread;
kont_context *pool;

void fail(const char *message) {
    fprintf(stderr, "bench: %s\n", message ? message : "an exception was thrown");
    exit(1);
}

kont_exception *tally_value(kont_value data, kont_result result) {
    (void)data;
    must(kont_result_exception(result));
    tally += kont_as_int(kont_result_value(result));
    return NULL;
}

void run_blocking(const lambda_class *type, int captured) {
    kont_function *block = lambda_new(type, captured);
    must(kont_result_exception(kont_run_blocking(kont_empty_context(), block)));
    kont_release(block);
}

kont_job *launch(kont_continuation *frame, const lambda_class *type, int captured) {
    kont_function *block = lambda_new(type, captured);
    kont_job *job;
    must(kont_launch(kont_continuation_context(frame), KONT_START_DEFAULT, block, &job));
    kont_release(block);
    return job;
}

void run_routine(kont_context *context, const kont_routine *routine, int data) {
    kont_function *block = made(kont_routine_new(routine, kont_int(data)));
    must(kont_result_exception(kont_run_blocking(context, block)));
    kont_release(block);
}

void launch_routine(const kont_call *call, kont_coroutine_start how, const kont_routine *routine,
                    int data) {
    kont_function *block = made(kont_routine_new(routine, kont_int(data)));
    kont_job *job;
    must(kont_launch(kont_call_context(call), how, block, &job));
    kont_release(job);
    kont_release(block);
}

void set_up(void) {
    other_thread = made(kont_single_thread_context_new());
    must(kont_fixed_thread_pool_new(POOL_THREADS, &pool));
    with_context(1);
}

void tear_down(void) {
    kont_dispatcher_close(other_thread);
    kont_release(other_thread);
    kont_dispatcher_close(pool);
    kont_release(pool);
    kont_shutdown();
}
