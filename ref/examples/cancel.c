/* A parent that cancels its children, which run on a pool.
 *
 *     runBlocking {
 *         val parent = Job(coroutineContext.job)
 *         repeat(3) {
 *             launch(parent + Dispatchers.Default, CoroutineStart.ATOMIC) {
 *                 try { delay(60_000) } finally { println("A child cleans up") }
 *             }
 *         }
 *         parent.cancel()
 *     }
 *     println("All are done")
 */
#include <kont.h>
#include <stdio.h>

static kont_result child_run(kont_continuation *frame, void *locals, kont_result result) {
    int *label = locals;
    if (*label == 0) {
        *label = 1;
        result = kont_delay(60000, frame);
        if (kont_is_suspended(result)) {
            return result;
        }
    }
    puts("A child cleans up"); /* finally: for a value and for a failure, but not on suspension */
    return result;
}

static kont_result child(kont_value data, const kont_value *args, kont_continuation *caller) {
    (void)data;
    (void)args;
    static const kont_frame_class type = {child_run, NULL};
    return kont_frame_call(kont_frame_new(&type, sizeof(int), caller));
}

static kont_exception *launch_children(kont_job *parent) {
    static const kont_function_class type = {.arity = 1, .invoke = child};
    kont_function *block = kont_function_new(&type, kont_null());
    kont_context *context =
        kont_context_plus(kont_job_as_context(parent), kont_dispatchers_default());
    kont_exception *thrown = block && context ? NULL : kont_out_of_memory();
    for (int i = 0; i < 3 && block && context && !thrown; i++) {
        kont_job *job;
        thrown = kont_launch(context, KONT_START_ATOMIC, block, &job);
        kont_release(job); /* Its parent has it. */
    }
    kont_release(context);
    kont_release(block);
    return thrown;
}

/* It never suspends, so it needs no frame. runBlocking waits for the jobs below it. */
static kont_result main_block(kont_value data, const kont_value *args, kont_continuation *caller) {
    (void)data;
    (void)caller;
    kont_job *parent;
    kont_exception *thrown = kont_job_new(kont_context_job(kont_as_object(args[0])), &parent);
    if (!thrown) {
        thrown = launch_children(parent);
    }
    if (!thrown) {
        thrown = kont_job_cancel(parent, NULL);
    }
    kont_release(parent);
    return thrown ? kont_failure(thrown) : kont_success(kont_unit());
}

int main(void) {
    static const kont_function_class type = {.arity = 1, .invoke = main_block};
    kont_function *block = kont_function_new(&type, kont_null());
    kont_result result =
        block ? kont_run_blocking(kont_empty_context(), block) : kont_failure(kont_out_of_memory());
    kont_release(block);

    if (kont_is_failure(result)) {
        fprintf(stderr, "%s\n", kont_exception_message(kont_result_exception(result)));
    } else {
        puts("All are done");
    }
    kont_result_release(result);
    kont_shutdown();
    return kont_is_failure(result);
}
