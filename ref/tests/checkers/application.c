/* An application that makes the mistake that its argument names, or none. */
#include <kont.h>
#include <kont/debug.h>
#include <kont/routine.h>
#include <string.h>

void *kept_to_the_end;

static kont_exception *forget(void *data, kont_continuation *continuation) {
    (void)data;
    (void)continuation;
    return NULL;
}

KONT_ROUTINE(waits, .arity = 1) {
    return kont_suspend_cancellable_coroutine(call->frame, forget, NULL);
}

static void launch_and_forget(bool cancels) {
    kont_function *block = kont_routine_new(&waits, kont_null());
    kont_job *job;
    kont_release(kont_launch(kont_dispatchers_unconfined(), KONT_START_DEFAULT, block, &job));
    kont_release(cancels ? kont_job_cancel(job, NULL) : NULL);
    kont_release(job);
    kont_release(block);
}

static void none(void) {
    launch_and_forget(true);
    kept_to_the_end = kont_box_new(24, NULL);
}

static void leak(void) {
    kont_box_data(kont_box_new(24, NULL));
}

static void uncancelled_job(void) {
    launch_and_forget(false);
}

static void double_release(void) {
    void *box = kont_box_new(24, NULL);
    kont_release(box);
    kont_release(box);
}

static kont_exception *keep_unretained(void *place, kont_continuation *continuation) {
    *(kont_continuation **)place = continuation;
    return NULL;
}

KONT_ROUTINE(waits_for_callback, .arity = 1) {
    return kont_suspend_coroutine(call->frame, keep_unretained, kont_as_pointer(call->data));
}

static void missing_retain(void) {
    kont_continuation *callback = NULL;
    kont_function *block = kont_routine_new(&waits_for_callback, kont_pointer((void *)&callback));
    kont_job *job;
    kont_release(kont_launch(kont_dispatchers_unconfined(), KONT_START_DEFAULT, block, &job));
    kont_release(kont_resume_with(callback, kont_success(kont_unit())));
}

/* So that no stale pointer makes a leak look reachable. */
static void wipe_stack(void) {
    volatile char stack[16384];
    for (size_t i = 0; i < sizeof stack; i++) {
        stack[i] = 0;
    }
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*make)(void);
    } mistakes[] = {{"none", none},
                    {"leak", leak},
                    {"uncancelled_job", uncancelled_job},
                    {"double_release", double_release},
                    {"missing_retain", missing_retain}};
    bool counts = argc > 2;
    if (counts) {
        kont_debug_enable();
    }
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        if (strcmp(argv[1], mistakes[i].name) == 0) {
            mistakes[i].make();
        }
    }
    wipe_stack();
    if (counts) {
        kont_shutdown();
        printf("%zu live\n", kont_debug_live_objects());
    }
    return 0;
}
