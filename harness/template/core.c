/*
 * Capability `core`. Replace each unwritten() with a call into your runtime. Arguments are
 * borrowed, and a returned handle belongs to its receiver; kcts/adapter.h has the whole contract.
 * Any entry after the first four may be NULL in the table: the cases that call it are then skipped.
 */
#include "tables.h"

#include <stdio.h>
#include <stdlib.h>

__attribute__((noreturn)) static void unwritten(const char *entry) {
    fprintf(stderr, "core.%s is not written yet\n", entry);
    abort();
}

/* Count a reference, or make a root for the collector. */
static kcts_handle retain(kcts_handle object) {
    unwritten(__func__);
}

static void release(kcts_handle object) {
    unwritten(__func__);
}

/* a === b */
static bool same(kcts_handle a, kcts_handle b) {
    unwritten(__func__);
}

/* Also store a box's word, an exception's kind, or the address of a frame's machine. */
static kcts_type inspect(kcts_handle object, int64_t *word) {
    unwritten(__func__);
}

static kcts_result unit(void) {
    unwritten(__func__);
}

/* Any value that gives the word back to inspect. */
static kcts_result box(int64_t word) {
    unwritten(__func__);
}

/* Return the exception as KCTS_VALUE. */
static kcts_result exception_new(kcts_exception_kind kind, const char *message, kcts_handle cause) {
    unwritten(__func__);
}

/* Continuation(context) { resumer->resume_with(resumer, it) } */
static kcts_result continuation_new(kcts_handle context, const kcts_resumer *resumer) {
    unwritten(__func__);
}

/* continuation.resumeWith(result) */
static kcts_result resume_with(kcts_handle continuation, kcts_result result) {
    unwritten(__func__);
}

/* A frame with machine->slots handles, whose invokeSuspend calls machine->invoke_suspend. */
static kcts_result frame_new(kcts_machine *machine, kcts_handle completion) {
    unwritten(__func__);
}

static kcts_result frame_get(kcts_handle frame, size_t slot) {
    unwritten(__func__);
}

static kcts_result frame_set(kcts_handle frame, size_t slot, kcts_handle value) {
    unwritten(__func__);
}

/* A suspend function value of function->kind, which calls function->invoke. */
static kcts_result function_new(const kcts_function *function) {
    unwritten(__func__);
}

/* function.startCoroutineUninterceptedOrReturn(receiver, completion) */
static kcts_result start_unintercepted_or_return(kcts_handle function, kcts_handle receiver,
                                                 kcts_handle completion) {
    unwritten(__func__);
}

/* suspendCoroutineUninterceptedOrReturn { block(it) }, in the frame `caller` */
static kcts_result suspend_unintercepted_or_return(const kcts_lambda *block, kcts_handle caller) {
    unwritten(__func__);
}

const kcts_core core_table = {
    .size = sizeof core_table,
    .retain = retain,
    .release = release,
    .same = same,
    .inspect = inspect,
    .unit = unit,
    .box = box,
    .exception_new = exception_new,
    .continuation_new = continuation_new,
    .resume_with = resume_with,
    .frame_new = frame_new,
    .frame_get = frame_get,
    .frame_set = frame_set,
    .function_new = function_new,
    .start_unintercepted_or_return = start_unintercepted_or_return,
    .suspend_unintercepted_or_return = suspend_unintercepted_or_return,
};
