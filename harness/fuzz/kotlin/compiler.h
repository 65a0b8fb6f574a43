/* Hands one Kotlin file to the user's commands. */
#ifndef KCTS_FUZZ_KOTLIN_COMPILER_H
#define KCTS_FUZZ_KOTLIN_COMPILER_H

#include "../../runner/base/util.h"

typedef struct kotlin_compiler {
    const char *compile; /* or NULL, if `each` compiles too */
    const char *each;
    double timeout; /* For one program to run. */
} kotlin_compiler;

enum kotlin_ending {
    ENDING_SUCCESS,
    ENDING_REFUSAL, /* The compiler exited with an error. */
    ENDING_CRASH,
    ENDING_HANG
};

typedef struct kotlin_call {
    enum kotlin_ending ending;
    bool compiling;        /* It ended before the program was started. */
    char *fate;            /* Such as "exited with status 1". */
    char *output;          /* An excerpt of the last command's, without the program's events. */
    struct strings errors; /* The lines of that which speak of an error or an exception. */
} kotlin_call;

/* Hears the lines that generated code prints. Returns true if a new program has begun. */
typedef bool kotlin_listener(void *data, const char *line);

/* `programs` is how many the source holds. Dies if a command cannot be run, if the machine fails
 * it, or on a signal. */
kotlin_call compiler_call(const kotlin_compiler *compiler, const char *source, size_t programs,
                          kotlin_listener *listener, void *data);
void kotlin_call_free(kotlin_call *call);

/* The line of the source that a diagnostic names, or 0. */
size_t compiler_line_named(const char *diagnostic);

#endif
