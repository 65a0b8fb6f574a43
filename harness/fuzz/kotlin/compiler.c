#include "compiler.h"

#include "../../runner/base/text.h"
#include "../../runner/execution/machine.h"
#include "../../runner/execution/scratch.h"
#include "../../runner/execution/shell.h"
#include "source.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>

#define FILE_NAME "program.kt"

enum {
    ERROR_LIMIT = 4096,
    /* To compile, a file gets this many timeouts, and one more for every few programs. */
    TIMEOUTS_TO_COMPILE = 12,
    PROGRAMS_A_TIMEOUT = 4,
    SHELL_CANNOT_EXECUTE = 126,
    SHELL_NOT_FOUND = 127
};

typedef struct step {
    struct process process;
    double timeout;
    kotlin_listener *listener; /* NULL while only compiling. */
    void *data;
    bool heard;
    struct excerpt output;
    struct strings errors;
    char *mishap; /* How the machine failed it, or NULL. */
} step;

static void keep_line(void *data, const struct line *line) {
    step *self = data;
    excerpt_add(&self->output, line->text);
    if (self->errors.count < ERROR_LIMIT &&
        (strcasestr(line->text, "error") || strcasestr(line->text, "exception")))
        strings_take(&self->errors, copy(line->text));
}

static void hear_line(void *data, const struct line *line) {
    step *self = data;
    if (!self->listener || !source_prints(line->text)) {
        keep_line(self, line);
        return;
    }
    if (self->listener(self->data, line->text) || !self->heard) {
        self->process.timeout = self->timeout;
        process_extend(&self->process);
    }
    self->heard = true;
}

/* Without --compile, a failure before the first line is taken for the compiler's. But a JVM that
 * will not load the class says why. */
static bool has_compiled(const step *self) {
    bool compiled = self->heard;
    for (size_t i = 0; i < self->errors.count; i++)
        compiled |= strstr(self->errors.items[i], "java.lang.VerifyError") ||
                    strstr(self->errors.items[i], "java.lang.ClassFormatError");
    return compiled;
}

static bool cannot_be_run(const step *self) {
    int code = WIFEXITED(self->process.status) ? WEXITSTATUS(self->process.status) : 0;
    return !self->heard && (code == SHELL_CANNOT_EXECUTE || code == SHELL_NOT_FOUND);
}

static void run_step(step *self, const char *command, const char *file, const char *folder) {
    self->process.out.lines = (struct lines){.handler = hear_line, .data = self};
    self->process.err.lines = (struct lines){.handler = keep_line, .data = self};
    struct strings argv = shell_file_command(NULL, command, file, folder);
    process_start(&self->process, &argv);
    strings_free(&argv);
    while (!process_wait())
        continue;
    self->mishap = machine_failure(&self->process, &self->output, !self->heard);
}

static kotlin_call conclude(const kotlin_compiler *compiler, step *last) {
    const char *option = last->listener ? "--each" : "--compile";
    bool compiling = compiler->compile ? !last->listener : !has_compiled(last);
    kotlin_call call = {ENDING_SUCCESS, compiling, process_fate(&last->process),
                        excerpt_text(&last->output), last->errors};
    excerpt_free(&last->output);
    if (process_interruption())
        die("interrupted");
    if (cannot_be_run(last))
        die("cannot run the command of %s: it %s\n%s", option, call.fate, text_trim(call.output));
    if (last->mishap)
        die("cannot compare: the command of %s %s\n%s", option, last->mishap,
            text_trim(call.output));
    if (process_succeeded(&last->process))
        return call;
    if (last->process.timed_out)
        call.ending = ENDING_HANG;
    else if (compiling && !process_signal(&last->process))
        call.ending = ENDING_REFUSAL;
    else
        call.ending = ENDING_CRASH;
    return call;
}

kotlin_call compiler_call(const kotlin_compiler *compiler, const char *source, size_t programs,
                          kotlin_listener *listener, void *data) {
    char *scratch = scratch_make();
    char *file = format("%s/" FILE_NAME, scratch);
    char *folder = format("%s/out", scratch);
    if (!file_try_replace(file, source) || mkdir(folder, S_IRWXU) != 0) {
        scratch_remove(scratch);
        die("cannot prepare a file for the compiler; check the room in $TMPDIR");
    }
    size_t timeouts = TIMEOUTS_TO_COMPILE + programs / PROGRAMS_A_TIMEOUT;
    step last = {.process.timeout = compiler->timeout * (double)timeouts};
    if (compiler->compile)
        run_step(&last, compiler->compile, file, folder);
    if (!compiler->compile || (process_succeeded(&last.process) && !process_interruption())) {
        double limit = compiler->compile ? compiler->timeout : last.process.timeout;
        excerpt_free(&last.output);
        strings_free(&last.errors);
        last = (step){{.timeout = limit}, compiler->timeout, listener, .data = data};
        run_step(&last, compiler->each, file, folder);
    }
    free(folder);
    free(file);
    scratch_remove(scratch);
    return conclude(compiler, &last);
}

void kotlin_call_free(kotlin_call *call) {
    free(call->fate);
    free(call->output);
    strings_free(&call->errors);
}

size_t compiler_line_named(const char *diagnostic) {
    const char *place = strstr(diagnostic, FILE_NAME ":");
    return place ? strtoul(place + strlen(FILE_NAME ":"), NULL, 10) : 0;
}
