/* --log: judges output that was recorded elsewhere. */
#include "../judging/self_tests.h"
#include "../judging/session.h"
#include "../output/terminal.h"
#include "execute.h"
#include "implementation.h"
#include "process.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LOG_SIZE_LIMIT = 1 << 30,
    READ_SIZE = 65536
};

static const char cut_short[] = "The case never ended: the log stops in the middle of it.";

static void read_log(const struct implementation *implementation, struct session *session) {
    const char *path = implementation->target;
    int fd = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_NONBLOCK);
    struct stat info;
    if (fd < 0 || fstat(fd, &info) != 0)
        implementation_refuse(implementation, strerror(errno), "");
    struct lines lines = {.handler = session_line, .data = session};
    char bytes[READ_SIZE];
    for (off_t total = 0; !session->refusal && process_await_input(fd);) {
        if (info.st_size > LOG_SIZE_LIMIT || total > LOG_SIZE_LIMIT)
            implementation_refuse(implementation, "a log may have at most 1 GiB", "");
        ssize_t size = read(fd, bytes, sizeof bytes);
        if (size < 0)
            implementation_refuse(implementation, strerror(errno), "");
        if (size == 0) {
            lines_finish(&lines);
            break;
        }
        lines_feed(&lines, bytes, (size_t)size);
        total += size;
    }
    close(fd);
}

/* A log need not hold the self-tests, but one that it holds must pass. */
static void judge_self_tests(struct run *run, struct session *session) {
    for (size_t i = run->count; i < session->count && !run->stopped; i++) {
        struct attempt *attempt = &session->attempts[i];
        if (!attempt->began || !run_needs_self_test(run, attempt->test))
            continue;
        if (attempt->state == ATTEMPT_OPEN)
            attempt_abort(attempt, VERDICT_CRASH, copy(cut_short));
        result_record(run_add_self_test(run, attempt->test), attempt);
    }
    for (size_t i = 0; i < run->count; i++)
        run_withhold(run, &run->results[i]);
    run_stop_for_self_test(run);
}

/* Whether a case began that the hello rules out, which shows that it has lost its end. */
static bool belies_hello(const struct run *run, const struct session *session) {
    for (size_t i = 0; i < run->count; i++) {
        const struct attempt *attempt = &session->attempts[i];
        for (size_t j = 0; attempt->began && j < attempt->test->needs.count; j++) {
            const char *need = attempt->test->needs.items[j];
            if (!strings_have(&run->hello.capabilities, need) &&
                !hello_predates(&run->hello, catalog_since(&run->catalog, need)))
                return true;
        }
    }
    return false;
}

/* Closes an attempt that the log does not. */
static void judge_unfinished(const struct run *run, struct attempt *attempt) {
    const struct hello *hello = &run->hello;
    bool absent = attempt->state == ATTEMPT_PENDING;
    if (absent && hello_predates(hello, attempt->test->since))
        attempt_abort(attempt, VERDICT_UNSUPPORTED, copy("is newer than the log's program"));
    else if (absent && attempt->test->is_main)
        attempt_abort(attempt, VERDICT_UNSUPPORTED, copy("needs a program of its own"));
    else if (absent && !run->stopped)
        attempt_abort(attempt, VERDICT_CRASH,
                      format("The case never began: the log does not hold it%s.",
                             hello->cut ? ", and its hello is cut short"
                                        : ". Select only the cases that were run"));
    else if (!run->stopped)
        attempt_abort(attempt, VERDICT_CRASH, copy(cut_short));
}

void run_replay(struct run *run) {
    const struct implementation *implementation = &run->options.implementation;
    struct session session = {
        .catalog = &run->catalog, .allow_unasked = true, .tracing = run->options.trace};
    for (size_t i = 0; i < run->count; i++)
        session_ask(&session, run->results[i].attempt.test);
    for (size_t i = 0; i < run->catalog.self_test_count; i++)
        session_ask(&session, &run->catalog.self_tests[i]);
    read_log(implementation, &session);
    if (process_interruption())
        run_stop(run, format("it was stopped by a signal (%s)", strsignal(process_interruption())),
                 true);
    if (session.refusal)
        implementation_refuse(implementation, session.refusal, "");
    if (!session.hello.name)
        implementation_refuse(implementation,
                              "no line starts with `kcts: hello`; a log must be UTF-8, with LF or "
                              "CRLF line ends, and nothing added before each line",
                              "");
    if (session.problem && !session.current && !session.strayed)
        implementation_refuse(implementation,
                              "none of its cases can be read; nothing may be added after each line",
                              session.problem);
    hello_merge(&run->hello, &session.hello);
    run->hello.cut |= belies_hello(run, &session);
    run->traced = session.traced;
    if (session.problem)
        run_add_problem(run, copy(session.problem));

    for (size_t i = 0; i < run->count; i++) {
        struct attempt *attempt = &session.attempts[i];
        if (!attempt->began && run_rule_out(run, &run->results[i], &run->hello))
            continue;
        if (attempt->state != ATTEMPT_CLOSED)
            judge_unfinished(run, attempt);
        attempt->seconds = 0;
        if (attempt->state == ATTEMPT_CLOSED)
            result_record(&run->results[i], attempt);
    }
    judge_self_tests(run, &session);
    session_free(&session);
    run_drop_compiler_cases(run);
    terminal_progress_end(run, &(struct progress){0});
}
