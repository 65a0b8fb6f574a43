#include "support.h"

#include "../src/objects/object.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

void give_up(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: not so: %s\n", file, line, condition);
    abort();
}

typedef struct code {
    script_fn *steps;
    void *data;
} code;

typedef struct script_locals {
    script script;
    script_fn *steps;
} script_locals;

static kont_result script_run(kont_continuation *frame, void *data, kont_result result) {
    script_locals *locals = data;
    script *self = &locals->script;
    self->frame = frame;
    while (!kont_is_suspended(result) && !self->done &&
           (self->catches || !kont_is_failure(result))) {
        self->step++;
        result = locals->steps(self, result);
    }
    return result;
}

static void script_destroy(void *data) {
    kont_release(((script_locals *)data)->script.held);
}

static kont_exception *script_create(kont_value box, const kont_value *args,
                                     kont_continuation *completion, kont_continuation **frame) {
    (void)args;
    static const kont_frame_class type = {script_run, script_destroy};
    const code *source = kont_box_data(kont_as_object(box));
    *frame = kont_frame_new(&type, sizeof(script_locals), completion);
    if (*frame) {
        *(script_locals *)kont_frame_locals(*frame, &type) = (script_locals){
            {.step = -1, .data = source->data, .context = kont_continuation_context(*frame)},
            source->steps};
    }
    return NULL;
}

static kont_result script_invoke(kont_value box, const kont_value *args,
                                 kont_continuation *caller) {
    kont_continuation *frame;
    script_create(box, args, caller, &frame);
    return kont_frame_call(frame);
}

kont_function *block_new(script_fn *steps, void *data) {
    static const kont_function_class type = {1, script_invoke, script_create};
    void *box = kont_box_new(sizeof(code), NULL);
    if (!box) {
        return NULL;
    }
    *(code *)kont_box_data(box) = (code){steps, data};
    kont_function *block = kont_function_new(&type, kont_object(box));
    kont_release(box);
    return block;
}

kont_result finish(script *self, kont_result result) {
    self->done = true;
    return result;
}

static kont_exception *refuse_resume(kont_value data, kont_result result) {
    (void)data;
    (void)result;
    give_up(__FILE__, __LINE__, "nobody resumes it");
}

kont_continuation *idle_caller(void) {
    return kont_continuation_new(kont_empty_context(), refuse_resume, kont_null());
}

kont_result unit_unless(kont_exception *thrown) {
    return thrown ? kont_failure(thrown) : kont_success(kont_unit());
}

kont_result run_blocking(script_fn *steps, void *data) {
    kont_function *block = block_new(steps, data);
    kont_result result =
        block ? kont_run_blocking(kont_empty_context(), block) : kont_failure(kont_out_of_memory());
    kont_release(block);
    return result;
}

kont_result run_routine(const kont_routine *routine, kont_value data) {
    kont_function *block = kont_routine_new(routine, data);
    kont_result result = kont_run_blocking(kont_empty_context(), block);
    kont_release(block);
    return result;
}

kont_result scope(script *self, script_fn *steps, void *data) {
    kont_function *block = block_new(steps, data);
    kont_result result =
        block ? kont_coroutine_scope(block, self->frame) : kont_failure(kont_out_of_memory());
    kont_release(block);
    return result;
}

kont_exception *launch(kont_context *context, kont_coroutine_start start, script_fn *steps,
                       void *data, kont_job **job) {
    kont_function *block = block_new(steps, data);
    kont_job *made = NULL;
    kont_exception *thrown =
        block ? kont_launch(context, start, block, &made) : kont_out_of_memory();
    kont_release(block);
    if (job) {
        *job = made;
    } else {
        kont_release(made);
    }
    return thrown;
}

typedef struct errand {
    void (*run)(int argument);
    int argument;
} errand;

static void *run_errand(void *data) {
    errand *self = data;
    self->run(self->argument);
    return NULL;
}

void on_small_stack(void (*run)(int argument), int argument) {
    pthread_attr_t attributes;
    pthread_t thread;
    errand task = {run, argument};
    ck_assert_int_eq(pthread_attr_init(&attributes), 0);
    ck_assert_int_eq(pthread_attr_setstacksize(&attributes, 256 << 10), 0);
    ck_assert_int_eq(pthread_create(&thread, &attributes, run_errand, &task), 0);
    ck_assert_int_eq(pthread_join(thread, NULL), 0);
    pthread_attr_destroy(&attributes);
}

kont_exception *never_delays(kont_context *self, int64_t millis, kont_continuation *other) {
    (void)self;
    (void)millis;
    (void)other;
    ck_abort_msg("nothing delays");
}

uint32_t next_random(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 33);
}

void assert_nothing_left(void) {
    kont_shutdown();
    ck_assert_uint_eq(kont__malloc_count, 0);
}

TCase *case_new(const char *name) {
    TCase *tests = tcase_create(name);
    tcase_add_checked_fixture(tests, NULL, assert_nothing_left);
    tcase_set_timeout(tests, 300); /* only to end a hang */
    return tests;
}
