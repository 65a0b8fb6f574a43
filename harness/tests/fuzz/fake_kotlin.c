/*
 * A compiler and a launcher that understand no Kotlin, and have the faults they are told to have.
 *   fake-kotlin compile|run|both FILE
 * $FAULT_name is an extended regular expression, and a program whose text matches has that fault.
 * Each file that is compiled is added to $SOURCES, with a form feed after it.
 */
#include <regex.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PLAIN,
    AT_ONCE,
    SUSPENDING
};

enum {
    MOST_PROGRAMS = 500,
    MOST_BYTES = 1 << 21
};

#define FAULTS(X)                                                                                  \
    X(refuse_by_line)                                                                              \
    X(refuse)                                                                                      \
    X(compiler_crash)                                                                              \
    X(compiler_killed)                                                                             \
    X(full_disk)                                                                                   \
    X(verify)                                                                                      \
    X(misleading_verify)                                                                           \
    X(crash)                                                                                       \
    X(late_crash)                                                                                  \
    X(killed)                                                                                      \
    X(exit)                                                                                        \
    X(hang)                                                                                        \
    X(lost)                                                                                        \
    X(plain)                                                                                       \
    X(cast)                                                                                        \
    X(late_cast)                                                                                   \
    X(value)                                                                                       \
    X(swallow)                                                                                     \
    X(at_once)                                                                                     \
    X(batch_only)                                                                                  \
    X(crash_in_company)                                                                            \
    X(skip)                                                                                        \
    X(status)
#define MEMBER(name) bool name;

typedef struct program {
    const char *text;
    size_t line;
    FAULTS(MEMBER)
} program;

static char source[MOST_BYTES];
static program programs[MOST_PROGRAMS];
static size_t count;

static _Noreturn void fail(const char *message) {
    fflush(stdout);
    fprintf(stderr, "%s\n", message);
    exit(1);
}

static FILE *must_open(const char *variable, const char *suffix, const char *mode) {
    char path[4096];
    snprintf(path, sizeof path, "%s%s", getenv(variable), suffix);
    FILE *file = fopen(path, mode);
    if (!file)
        abort();
    return file;
}

static void read_source(FILE *file) {
    if (!file)
        abort();
    source[fread(source, 1, sizeof source - 1, file)] = '\0';
    fclose(file);
}

static void write_source(FILE *file, const char *end) {
    fprintf(file, "%s%s", source, end);
    fclose(file);
}

/* Cuts the source into the programs of a batch, or takes it as the only one. */
static void split(void) {
    char *end = strstr(source, "fun callPlain");
    size_t line = 1;
    for (char *at = source; end && (at = strchr(at, '\n')) < end; at++, line++) {
        if (strncmp(at, "\n// ", 4) == 0) {
            *at = '\0';
            programs[count++] = (program){.text = at + 4, .line = line + 2};
        }
    }
    if (end)
        *end = '\0';
    else
        programs[count++] = (program){.text = source, .line = 1};
}

static void plant(const char *variable, size_t member) {
    const char *pattern = getenv(variable);
    regex_t compiled;
    if (!pattern)
        return;
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB) != 0)
        abort();
    for (size_t i = 0; i < count; i++)
        *(bool *)((char *)&programs[i] + member) =
            regexec(&compiled, programs[i].text, 0, NULL, 0) == 0;
    regfree(&compiled);
}

#define PLANT(name) plant("FAULT_" #name, offsetof(program, name));

static void compile(const char *path) {
    bool named = false;
    puts("warning: a compiler may chatter");
    for (const program *each = programs; each < programs + count; each++) {
        if (each->refuse_by_line)
            fprintf(stderr, "%s:%zu:1: error: no support for f_%zus1\n", path, each->line,
                    each->line);
        named |= each->refuse_by_line;
    }
    if (named)
        exit(1);
    for (const program *each = programs; each < programs + count; each++) {
        if (each->refuse)
            fail("program.kt:1:1: error: not yet supported");
        if (each->full_disk)
            fail("error: cannot write: No space left on device");
        if (each->compiler_crash || each->compiler_killed)
            raise(each->compiler_crash ? SIGABRT : SIGKILL);
    }
}

static void hang_in_a_child(void) {
    pid_t child = fork();
    if (child == 0) {
        setsid();
        for (;;)
            pause();
    }
    FILE *file = must_open("SOURCES", ".pid", "w");
    fprintf(file, "%d", child);
    fclose(file);
    waitpid(child, NULL, 0);
}

static void run_way(const program *self, int manner, bool failing, bool batch) {
    bool suspends = manner == SUSPENDING;
    puts("note 1");
    if (suspends && (self->crash || (self->late_crash && failing) || self->killed)) {
        fflush(stdout);
        raise(self->killed ? SIGKILL : SIGABRT);
    }
    if (suspends && self->exit)
        exit(0);
    if (suspends && self->hang) {
        fflush(stdout);
        hang_in_a_child();
    }
    if (suspends && self->lost)
        return;
    if (manner == PLAIN && self->plain)
        puts("Failure(java.lang.NullPointerException)");
    else if (suspends && (self->cast || (self->late_cast && failing)))
        puts("Failure(java.lang.ClassCastException: of a name)");
    else if (suspends ? (failing ? self->swallow : self->value) || (batch && self->batch_only)
                      : manner == AT_ONCE && self->at_once)
        puts("Success(2)");
    else
        puts(failing ? "Failure(java.lang.Exception: boom)" : "Success(1)");
}

static void run_batch(void) {
    bool fails_at_exit = false;
    for (size_t i = 0; i < count; i++) {
        printf("kcts-fuzz begin %zu\n", i);
        if (i > 0 && programs[i].crash_in_company)
            fail("out of memory");
        for (int failing = 0; failing <= 1; failing++) {
            for (int manner = PLAIN; manner <= (programs[i].skip ? PLAIN : SUSPENDING); manner++) {
                printf("kcts-fuzz way %d %d\n", manner, failing);
                run_way(&programs[i], manner, failing, true);
            }
        }
        puts("kcts-fuzz end");
        fails_at_exit |= programs[i].status;
    }
    exit(fails_at_exit ? 3 : 0);
}

static void run(void) {
    for (size_t i = 0; i < count; i++) {
        if (programs[i].verify || programs[i].misleading_verify) {
            fprintf(stderr, "java.lang.VerifyError: Bad type\n  Location: ProgramKt.f_%zus1()\n",
                    programs[i].verify ? i : 0);
            exit(1);
        }
    }
    if (strstr(source, "kcts-fuzz"))
        run_batch();
    int manner = strstr(source, "park(") ? SUSPENDING : strstr(source, "suspend") ? AT_ONCE : PLAIN;
    run_way(programs, manner, strstr(source, "boom"), false);
}

int main(int argc, char **argv) {
    if (argc != 3)
        fail("Usage: fake-kotlin compile|run|both FILE");
    bool compiles = strcmp(argv[1], "run") != 0;
    read_source(compiles ? fopen(argv[2], "r") : must_open("KCTS_OUT", "/compiled", "r"));
    if (compiles) {
        write_source(must_open("SOURCES", "", "a"), "\f");
        write_source(must_open("KCTS_OUT", "/compiled", "w"), "");
    }
    split();
    FAULTS(PLANT)
    if (compiles)
        compile(argv[2]);
    if (strcmp(argv[1], "compile") != 0)
        run();
    return 0;
}
