#include "implementation.h"

#include "../base/text.h"
#include "../judging/catalog.h"
#include "jvm.h"
#include "process.h"
#include "scratch.h"
#include "shell.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_hosted(const struct implementation *implementation) {
    return implementation->mode == MODE_REFERENCE || implementation->mode == MODE_ADAPTER;
}

static char *shell_script(const struct implementation *implementation) {
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    if (implementation->wrap)
        fprintf(out, "%s ", implementation->wrap);
    fprintf(out, "%s \"$@\"", is_hosted(implementation) ? "" : implementation->target);
    return buffer_close(&buffer);
}

static char *adapter_path(const struct implementation *implementation) {
    if (implementation->mode == MODE_REFERENCE)
        return home_path(implementation->exploring.on ? "adapters/libkont-explore.so"
                                                      : "adapters/libkont.so");
    /* If it has gone since the greeting, as in a rebuild, the host says so. */
    char *path = realpath(implementation->target, NULL);
    return path ? path : copy(implementation->target);
}

static char *twin_path(const struct implementation *implementation, const char *id) {
    char *name = platform_twin(&implementation->platform, id);
    char *path = home_path(name);
    free(name);
    return path;
}

void implementation_check_twin(const struct implementation *implementation, const char *id) {
    char *path = twin_path(implementation, id);
    if (access(path, R_OK) != 0)
        die("cannot read the twin %s: %s", path, strerror(errno));
    free(path);
}

struct strings implementation_command(const struct implementation *implementation,
                                      const struct strings *ids) {
    bool hosted = is_hosted(implementation);
    struct strings argv = {0};
    if (implementation->wrap) /* A checker wants a clean exit, and may be slow at it. */
        setenv("KCTS_WRAPPED", "1", 1);
    if (implementation->mode == MODE_DRIVER) {
        const char *wrap = implementation->wrap;
        strings_take(&argv, home_path("kcts-bridge"));
        strings_take(&argv, wrap ? format("%s %s", wrap, implementation->target)
                                 : copy(implementation->target));
    } else if (!hosted || implementation->wrap) {
        strings_take(&argv, copy("/bin/sh"));
        strings_take(&argv, copy("-c"));
        strings_take(&argv, shell_script(implementation));
        strings_take(&argv, copy("sh"));
    }
    if (hosted) {
        strings_take(&argv,
                     home_path(implementation->exploring.on ? "kcts-explorer" : "kcts-host"));
        strings_take(&argv, adapter_path(implementation));
    }
    if (implementation->mode == MODE_JVM)
        jvm_add_arguments(&argv, implementation);
    for (size_t i = 0; i < ids->count; i++)
        strings_take(&argv, copy(ids->items[i]));
    return argv;
}

static void make_workplace(const struct implementation *implementation, const char *id,
                           struct workplace *workplace) {
    workplace->output = scratch_make();
    if (!implementation->platform.threads.path) {
        workplace->file = twin_path(implementation, id);
        return;
    }
    workplace->sources = scratch_make();
    workplace->file = format("%s/%s.kt", workplace->sources, basename(id));
    char *text = platform_twin_text(&implementation->platform, id);
    file_replace(workplace->file, text);
    free(text);
}

struct strings implementation_file_command(const struct implementation *implementation,
                                           const char *id, bool compile,
                                           struct workplace *workplace) {
    if (!workplace->file)
        make_workplace(implementation, id, workplace);
    /* Through one pipe, a compiler's lines keep their order. */
    return shell_file_command(compile ? "exec 2>&1;" : implementation->wrap,
                              compile ? implementation->compile : implementation->target,
                              workplace->file, workplace->output);
}

void workplace_remove(struct workplace *workplace) {
    free(workplace->file);
    scratch_remove(workplace->output);
    scratch_remove(workplace->sources);
}

void implementation_refuse(const struct implementation *implementation, const char *cause,
                           const char *output) {
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    if (implementation->mode == MODE_REFERENCE) {
        fputs("the reference", out);
    } else {
        fprintf(out, "%s ", mode_option(implementation->mode));
        print_quoted(out, implementation->target);
    }
    fprintf(out, ": %s\n", cause);
    print_indented(out, "  | ", output);
    die("cannot judge %s", text_trim(buffer_close(&buffer)));
}

struct greeting {
    const struct strings *known;
    struct hello *hello;
    struct process *process;
    char *error;
    struct excerpt output;
};

static void keep_line(void *data, const struct line *line) {
    struct greeting *greeting = data;
    excerpt_add(&greeting->output, line->text);
}

static void hear_line(void *data, const struct line *line) {
    struct greeting *greeting = data;
    struct message message = message_parse(line);
    if (message.kind == MESSAGE_HELLO && !greeting->hello->name && !greeting->error)
        greeting->error = hello_parse(greeting->hello, message.argument, greeting->known);
    greeting->process->heard_all |= message.kind == MESSAGE_HELLO;
    if (message.kind == MESSAGE_EXPLORE && strcmp(message.name, "checked") == 0)
        setenv("KCTS_CHECKED_CODE", message.argument, 1); /* Each race is spared that. */
    else
        keep_line(greeting, line);
    message_free(&message);
}

void implementation_greet(const struct implementation *implementation, double timeout,
                          const struct strings *known_capabilities, struct hello *hello) {
    if (implementation->mode == MODE_ADAPTER && access(implementation->target, F_OK) != 0)
        implementation_refuse(implementation, strerror(errno), "");
    struct greeting greeting = {.known = known_capabilities, .hello = hello};
    struct process process = {.timeout = timeout,
                              .out.lines = {.handler = hear_line, .data = &greeting},
                              .err.lines = {.handler = keep_line, .data = &greeting}};
    greeting.process = &process;
    struct strings argv = implementation_command(implementation, &(struct strings){0});
    process_start(&process, &argv);
    strings_free(&argv);
    while (!process_wait())
        continue;
    if (process_interruption())
        die("interrupted before any case ran");
    if (!greeting.error && !hello->name && implementation->mode == MODE_DRIVER)
        greeting.error =
            process.timed_out
                ? format("it wrote no whole line to the file $KCTS_TO_BRIDGE in %g s", timeout)
                : copy("it gave no hello that the bridge can use");
    if (!greeting.error && !hello->name)
        greeting.error = format("it printed no `kcts: hello` line, and %s", process_fate(&process));
    if (!greeting.error && !process_succeeded(&process))
        greeting.error = format("given no cases it must print its hello and exit 0, but it %s",
                                process_fate(&process));
    if (greeting.error)
        implementation_refuse(implementation, greeting.error, excerpt_text(&greeting.output));
    excerpt_free(&greeting.output);
}
