/* Errors and memory, as the process sees them. */
#include "process.h"
#include "thread.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

_Thread_local char kont__thread_mark;

void kont__print_error(const char *subject, const char *text) {
    fprintf(stderr, "libkont: %s: %s\n", subject, text);
}

void kont__stop(const char *function, const char *mistake) {
    kont__print_error(function, mistake);
    abort();
}

void kont__trim_heap(void) {
#ifdef __GLIBC__ /* Unasked, it returns only the end of its heap. */
    malloc_trim(0);
#endif
}

unsigned kont__random(void) {
    static _Thread_local unsigned state;
    return (unsigned)rand_r(&state);
}
