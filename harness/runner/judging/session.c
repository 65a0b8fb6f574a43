#include "session.h"

#include "swept.h"

#include <stdlib.h>
#include <string.h>

enum {
    QUOTE_LIMIT = 200,
    TRACE_DOUBLINGS = 4
};

void session_ask(struct session *session, const struct test_case *test) {
    session->attempts = grow(session->attempts, session->count, sizeof *session->attempts);
    session->attempts[session->count++] =
        (struct attempt){.test = test, .trace.doublings = TRACE_DOUBLINGS};
}

struct attempt *session_open_case(const struct session *session) {
    return session->current && session->current->state == ATTEMPT_OPEN ? session->current : NULL;
}

static void keep_first(char **slot, char *text) {
    if (*slot)
        free(text);
    else
        *slot = text;
}

static void report_progress(const struct session *session) {
    if (session->on_progress)
        session->on_progress(session->data, session->current);
}

static void make_current(struct session *session, struct attempt *attempt) {
    if (session->current) {
        attempt->after = session->current->test;
    } else {
        attempt->diagnostics = session->preamble;
        session->preamble = (struct excerpt){0};
    }
    session->current = attempt;
    session->passing_over = false;
}

void session_blame_first(struct session *session, enum verdict verdict, char *fault) {
    make_current(session, &session->attempts[0]);
    attempt_abort(session->current, verdict, fault);
}

static void abandon_open_case(struct session *session, enum verdict verdict, const char *why) {
    if (session_open_case(session)) {
        attempt_abort(session->current, verdict, format("The case never ended: %s.", why));
        report_progress(session);
    }
}

/* A log file may join the output of several processes, each with its hello. */
static void on_hello(struct session *session, const char *fields) {
    struct hello hello = {0};
    session->refusal = hello_parse(&hello, fields, &session->catalog->capabilities);
    if (session->refusal)
        return;
    session->refusal = hello_conflict(&session->hello, &hello);
    hello_merge(&session->hello, &hello);
    hello_free(&hello);
    abandon_open_case(session, VERDICT_CRASH, "the program started again");
}

static struct attempt *find(const struct session *session, const char *id) {
    for (size_t i = 0; i < session->count; i++)
        if (strcmp(session->attempts[i].test->id, id) == 0)
            return &session->attempts[i];
    return NULL;
}

static void on_case(struct session *session, const char *id, bool present) {
    char *shown = text_shorten(id, QUOTE_LIMIT);
    abandon_open_case(session, VERDICT_FAIL, "another began in the middle of it");
    struct attempt *attempt = find(session, id);
    session->passing_over = true;
    if (!session->hello.name) {
        session->refusal = format("it reported the case %s before any `kcts: hello` line", shown);
    } else if (!attempt) {
        bool exists = catalog_case(session->catalog, id) || catalog_self_test(session->catalog, id);
        session->strayed |= exists;
        if (!exists || !session->allow_unasked)
            keep_first(&session->problem,
                       format("The implementation reported the case %s, which %s.", shown,
                              exists ? "was not asked for" : "this corpus does not have"));
    } else if (attempt->state != ATTEMPT_PENDING) {
        attempt_fault(attempt, copy("The case was reported twice."));
    } else {
        make_current(session, attempt);
        if (present)
            attempt_begin(attempt);
        else
            attempt_abort(attempt, VERDICT_UNSUPPORTED, copy("the program lacks this case"));
        report_progress(session);
    }
    free(shown);
}

static void trace_protocol(const struct session *session, const struct line *line) {
    if (session->tracing) {
        const char *prefix = strstr(line->text, "kcts:");
        char *text = format("*%s", prefix + strlen("kcts:"));
        excerpt_add(&session->current->trace, text);
        free(text);
    }
}

/* Any line that belongs inside a case. Between cases, it counts against the last one. */
static void on_content(struct session *session, const struct message *message,
                       const struct line *line) {
    struct attempt *attempt = session->current;
    if (attempt && message->kind == MESSAGE_SWEEP) {
        trace_protocol(session, line);
        if (swept_hear(attempt, message->argument))
            report_progress(session);
        return;
    }
    char *shown = text_shorten(line->text, QUOTE_LIMIT);
    if (!attempt) {
        keep_first(&session->problem, format("A line came before any case began: %s", shown));
    } else if (message->kind == MESSAGE_EVENT) {
        attempt_event(attempt, &message->event);
        trace_protocol(session, line);
    } else if (message->kind == MESSAGE_ROUND) {
        attempt_round(attempt);
        trace_protocol(session, line);
        if (session->exploring && attempt->state == ATTEMPT_CLOSED) {
            session->passing_over = true;
            report_progress(session);
        }
    } else if (message->kind == MESSAGE_CONTESTED) {
        attempt_contested(attempt, strtoul(message->argument, NULL, 10));
    } else if (message->kind == MESSAGE_MALFORMED || message->kind == MESSAGE_EXPLORE ||
               message->kind == MESSAGE_LEAKED) {
        attempt_fault(attempt, format("A line breaks the protocol: `%s`.", shown));
    } else if (attempt->state == ATTEMPT_OPEN && message->kind != MESSAGE_END) {
        if (message->kind == MESSAGE_UNSUPPORTED)
            attempt_lack(attempt, message->entry, message->argument);
        else
            attempt_invalid(attempt, message->entry, message->argument);
        session->passing_over = true; /* The case's other threads may still be running. */
        report_progress(session);
    } else if (attempt->state == ATTEMPT_OPEN && !strcmp(message->argument, attempt->test->id)) {
        attempt_end(attempt);
        if (session->exploring && !attempt->exploration.extent)
            attempt_fault(attempt, copy("The race ended before its search did."));
        report_progress(session);
    } else {
        attempt_fault(attempt, format("A line ends a case that is not running: `%s`.", shown));
    }
    free(shown);
}

void session_diagnostic(void *data, const struct line *line) {
    struct session *session = data;
    if (session->current || session->hello.name || *line->text)
        excerpt_add(session->current ? &session->current->diagnostics : &session->preamble,
                    line->text);
}

static bool is_remark(const struct message *message) {
    return message->kind == MESSAGE_EXCEPTION || message->kind == MESSAGE_STOPPED ||
           message->kind == MESSAGE_STACK || message->kind == MESSAGE_TRACE;
}

/* A line that changes no verdict. */
static void on_remark(struct session *session, const struct message *message,
                      const struct line *line) {
    struct attempt *attempt = session->current;
    session->traced |= message->kind == MESSAGE_TRACE;
    if (session->passing_over)
        return;
    if (!attempt) {
        session_diagnostic(session, line);
    } else if (message->kind == MESSAGE_STOPPED) {
        evidence_stop(&attempt->evidence, message->entry);
    } else if (message->kind == MESSAGE_STACK) {
        evidence_frame(&attempt->evidence, message->argument);
    } else if (message->kind == MESSAGE_EXCEPTION &&
               (attempt->tally.forbidden_count == 0 || is_linkage_error(message->argument))) {
        bool could_pass = session_open_case(session) && !evidence_linkage_error(&attempt->evidence);
        evidence_exception(&attempt->evidence, message->name, message->entry, message->argument);
        if (could_pass && evidence_linkage_error(&attempt->evidence))
            report_progress(session);                /* It is not worth a long wait any more. */
    } else if (message->kind == MESSAGE_EXCEPTION) { /* Of a later round than the one shown. */
        attempt->evidence.frames = FRAMES_UNWANTED;
    } else if (session->tracing) {
        excerpt_add(&attempt->trace, message->argument);
    }
}

static void on_explore(struct session *session, const struct message *message,
                       const struct line *line) {
    struct attempt *attempt = session_open_case(session);
    if (session->passing_over || strcmp(message->name, "checked") == 0)
        return;
    if (strcmp(message->name, "refused") == 0) {
        session->refusal = copy(message->argument);
    } else if (attempt && strcmp(message->name, "fault") == 0) {
        attempt_abort(attempt, VERDICT_FAIL, copy(message->argument));
        session->passing_over = true;
        report_progress(session);
    } else if (!attempt ||
               !exploration_hear(&attempt->exploration, message->name, message->argument)) {
        on_content(session, message, line);
    } else if (strcmp(message->name, "alive") == 0) {
        report_progress(session);
    }
}

/* Output without a line end may hide a case's begin or end. That fails the case, and no other. */
static void on_other_output(struct session *session, const struct line *line) {
    const char *hidden = strstr(line->text, "kcts: begin ");
    hidden = hidden ? hidden : strstr(line->text, "kcts: end ");
    struct message message = message_parse(&(struct line){.text = hidden ? hidden : ""});
    bool begins = message.kind == MESSAGE_BEGIN;
    struct attempt *attempt =
        begins || message.kind == MESSAGE_END ? find(session, message.argument) : NULL;
    if (attempt && session->hello.name &&
        attempt->state == (begins ? ATTEMPT_PENDING : ATTEMPT_OPEN)) {
        char *shown = text_shorten(line->text, QUOTE_LIMIT);
        attempt_fault(attempt,
                      format("Output without a line end broke the protocol: `%s`.", shown));
        free(shown);
        if (begins)
            on_case(session, message.argument, true);
        else
            on_content(session, &message, line);
    } else if (begins && !attempt && session->allow_unasked &&
               catalog_case(session->catalog, message.argument)) {
        on_case(session, message.argument, true);
    } else {
        session_diagnostic(session, line);
    }
    message_free(&message);
}

void session_line(void *data, const struct line *line) {
    struct session *session = data;
    struct message message = message_parse(line);
    if (session->refusal)
        session_diagnostic(session, line);
    else if (message.kind == MESSAGE_DIAGNOSTIC)
        on_other_output(session, line);
    else if (message.kind == MESSAGE_HELLO)
        on_hello(session, message.argument);
    else if (message.kind == MESSAGE_BEGIN || message.kind == MESSAGE_UNKNOWN)
        on_case(session, message.argument, message.kind == MESSAGE_BEGIN);
    else if (message.kind == MESSAGE_EXPLORE && session->exploring)
        on_explore(session, &message, line);
    else if (is_remark(&message))
        on_remark(session, &message, line);
    else if (!session->passing_over)
        on_content(session, &message, line);
    message_free(&message);
}

void session_last_words(void *data, const struct line *line) {
    const struct session *session = data;
    struct message message = message_parse(line);
    if (session->exploring && message.kind != MESSAGE_DIAGNOSTIC)
        session_line(data, line); /* The schedule comes last, and then its events. */
    else if (message.kind == MESSAGE_SWEEP && session_open_case(session))
        swept_hear(session->current, message.argument); /* It says where it stopped. */
    else if (is_remark(&message))
        on_remark(data, &message, line);
    else
        session_diagnostic(data, line);
    message_free(&message);
}

void session_free(struct session *session) {
    for (size_t i = 0; i < session->count; i++)
        attempt_free(&session->attempts[i]);
    free(session->attempts);
    hello_free(&session->hello);
    free(session->refusal);
    free(session->problem);
    excerpt_free(&session->preamble);
}
