#include "batch.h"

#include "../judging/self_tests.h"
#include "machine.h"
#include "refusal.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

enum {
    FALSE_START_LIMIT = 3,
    RETRY_LIMIT = 2,
    FIRST_TRY_HASTE = 40, /* Where cases hang. Few take longer, and those are only postponed. */
    RECHECK_HASTE = 10    /* A second run cannot change the verdict, so it earns no second wait. */
};

struct batch **batch_link(struct batch **list, const struct batch *batch) {
    while (*list != batch)
        list = &(*list)->next;
    return list;
}

static void queue_first(struct batch *batch) {
    batch->next = batch->schedule->waiting;
    batch->schedule->waiting = batch;
}

struct batch *batch_queue(struct schedule *schedule, enum purpose purpose) {
    struct batch *batch = allocate(1, sizeof *batch);
    batch->schedule = schedule;
    batch->purpose = purpose;
    batch->session.catalog = &schedule->run->catalog;
    batch->session.tracing = schedule->run->options.trace;
    batch->session.exploring = schedule->run->options.implementation.exploring.on;
    batch->to_compile = schedule->run->options.implementation.compile != NULL;
    struct batch **link = &schedule->waiting;
    while (*link && (purpose == PURPOSE_POSTPONED ||
                     (purpose == PURPOSE_JUDGE && (*link)->purpose != PURPOSE_POSTPONED)))
        link = &(*link)->next;
    batch->next = *link;
    *link = batch;
    return batch;
}

void batch_add(struct batch *batch, struct result *result) {
    batch->results = grow(batch->results, batch->session.count, sizeof(struct result *));
    batch->results[batch->session.count] = result;
    session_ask(&batch->session, result->attempt.test);
    result->queued++;
}

void batch_free(struct batch *batch) {
    struct inquiry *inquiry = batch->inquiry;
    if (inquiry && --inquiry->remaining == 0) {
        if (!inquiry->solved)
            run_add_problem(batch->schedule->run, copy(inquiry->problem));
        free(inquiry->problem);
        free(inquiry);
    }
    for (size_t i = 0; i < batch->session.count; i++)
        batch->results[i]->queued--;
    session_free(&batch->session);
    workplace_remove(&batch->workplace);
    free(batch->results);
    free(batch->process);
    free(batch);
}

static void open_inquiry(struct batch *batch, const char *fate) {
    const struct session *session = &batch->session;
    struct inquiry *inquiry = allocate(1, sizeof *inquiry);
    for (size_t i = session->count; i-- > 0;) {
        if (session->attempts[i].state == ATTEMPT_CLOSED) {
            struct batch *alone = batch_queue(batch->schedule, PURPOSE_INQUIRY);
            batch_add(alone, batch->results[i]);
            alone->inquiry = inquiry;
            inquiry->remaining++;
        }
    }
    char *output = excerpt_text(&session->current->diagnostics);
    inquiry->problem = format(
        "A process %s after it had ended %zu cases, the last being %s. None was seen to do that "
        "alone.%s%s",
        fate, inquiry->remaining, session->current->test->id, *output ? "\n" : "", output);
    free(output);
}

bool batch_compiled(struct batch *batch) {
    if (!batch->to_compile || !process_succeeded(batch->process))
        return false;
    batch->to_compile = false;
    free(batch->process);
    batch->process = NULL;
    excerpt_free(&batch->session.preamble);
    queue_first(batch);
    return true;
}

static void reject(struct batch *batch) {
    session_blame_first(&batch->session, VERDICT_REJECTED,
                        refusal_reason(batch->process, &batch->session.preamble));
}

/* Of a compiler that did not accept the file. */
static void judge_compiler(struct batch *batch) {
    const struct process *process = batch->process;
    if (process->timed_out) {
        session_blame_first(&batch->session, VERDICT_TIMEOUT,
                            format("The compiler timed out after %g s.", process->timeout));
    } else if (refusal_is_the_shells(process)) {
        char *reason = refusal_reason(process, &batch->session.preamble);
        run_stop(batch->schedule->run, format("--compile cannot be run: %s", reason), true);
        free(reason);
    } else if (process_signal(process)) {
        char *fate = process_fate(process);
        session_blame_first(&batch->session, VERDICT_CRASH, format("The compiler %s.", fate));
        free(fate);
    } else {
        reject(batch);
    }
}

/* Without --compile, a file that does not compile is a crash, unless the support is why. */
static bool failed_on_the_support(const struct batch *batch) {
    const struct run *run = batch->schedule->run;
    const struct implementation *implementation = &run->options.implementation;
    const struct process *process = batch->process;
    return implementation->mode == MODE_EACH && !implementation->compile &&
           !batch->session.hello.name && !process->timed_out && !process_succeeded(process) &&
           !refusal_is_the_shells(process) &&
           (batch->session.attempts[0].test->serves || run_failed_self_test(run));
}

/* Finds whom to blame for the way that the process ended. */
static void judge_ending(struct batch *batch) {
    const struct process *process = batch->process;
    struct session *session = &batch->session;
    enum verdict verdict = process->timed_out ? VERDICT_TIMEOUT : VERDICT_CRASH;
    char *fate = process_fate(process);
    if (session->current)
        batch->schedule->false_starts = 0;
    else if (process->timed_out)
        batch->schedule->false_starts++;

    if (batch->to_compile) {
        judge_compiler(batch);
    } else if (failed_on_the_support(batch)) {
        reject(batch);
    } else if (!session->current) {
        session_blame_first(session, verdict,
                            format("The case never began: the process %s.", fate));
    } else if (session_open_case(session)) {
        attempt_abort(session->current, verdict,
                      format("The case never ended: the process %s.", fate));
    } else if (!process_succeeded(process) && session->count > 1) {
        open_inquiry(batch, fate);
    } else if (!process_succeeded(process)) {
        attempt_abort(session->current, verdict,
                      format("The case ended, but then the process %s.", fate));
        session->current->at_exit = true;
    }
    free(fate);
}

double batch_timeout(struct batch *batch) {
    const struct run *run = batch->schedule->run;
    const struct attempt *open = session_open_case(&batch->session);
    batch->hasty = open && batch->purpose == PURPOSE_JUDGE && !run_known(run, open->test) &&
                   patience_postpones(&batch->schedule->patience);
    if (batch->hasty)
        return run->options.timeout / FIRST_TRY_HASTE;
    bool hung_before =
        batch->purpose == PURPOSE_RECHECK && batch->results[0]->attempt.verdict == VERDICT_TIMEOUT;
    return hung_before && open ? run->options.timeout / RECHECK_HASTE : run->options.timeout;
}

bool batch_is_luxury(const struct batch *batch) {
    return batch->purpose == PURPOSE_EXIT ||
           (batch->purpose == PURPOSE_RECHECK && result_failed(batch->results[0]));
}

/* The failure alone has only its own diagnostics, so it is the one to show, unless it is milder or
 * comes of the shorter wait. */
static void record_recheck(struct result *result, struct attempt *alone) {
    const struct attempt *first = &result->attempt;
    bool milder =
        !attempt_broke(alone) && (attempt_broke(first) || (first->threw && !alone->threw));
    bool hung_again = first->verdict == VERDICT_TIMEOUT && alone->verdict == VERDICT_TIMEOUT;
    if (alone->verdict == VERDICT_PASS)
        result->attempt.order_dependent |= result_failed(result) && !result->retries;
    else if (verdict_is_failure(alone->verdict) && !milder && !hung_again)
        attempt_free(&result->attempt);
    result_record(result, alone);
}

/* A race that fails may well pass next time, so a second run would tell nothing. */
static bool deserves_recheck(const struct batch *batch, const struct attempt *attempt) {
    const struct run *run = batch->schedule->run;
    return verdict_is_failure(attempt->verdict) && batch->session.count > 1 &&
           !attempt->test->race && !run_known(run, attempt->test) && !run->stopped;
}

/* A known failure that passes only now and then is still that failure, and a race may get its
 * contest next time. A new failure counts whatever follows, but the file needs to know whether it
 * is flaky. */
static bool deserves_retry(const struct batch *batch, const struct result *result) {
    const struct run *run = batch->schedule->run;
    const struct known_line *line = run_known(run, result->attempt.test);
    if (result->retries == RETRY_LIMIT || run->options.implementation.mode == MODE_EACH ||
        run->stopped)
        return false;
    if (result_is_inconclusive(result))
        return result->contested > 0;
    if (line)
        return *line->manner && run_belies_known(run, result);
    return run->options.known_failures && batch->session.count == 1 && result_failed(result) &&
           run_objects_to(run, &result->attempt) && !result_is_flaky(result);
}

void withdraw_early_passes(struct run *run) {
    for (size_t i = 0; i < run->count && run->options.implementation.mode != MODE_EACH; i++) {
        struct result *result = &run->results[i];
        if (result->runs <= RETRY_LIMIT && run_verdict(run, result) == VERDICT_UNEXPECTED_PASS &&
            *run_known(run, result->attempt.test)->manner)
            result_clear(result);
    }
}

static void record(struct batch *batch, struct result *result, struct attempt *attempt) {
    const struct run *run = batch->schedule->run;
    if (batch->inquiry && attempt->at_exit) {
        batch->inquiry->solved = true;
        attempt_free(&result->attempt);
    }
    /* In a batch, the case seemed to end well only because the exit was not its own. */
    if (attempt->at_exit && batch->purpose != PURPOSE_JUDGE && !run->options.isolate)
        strings_free(&result->manners);
    if (run->options.implementation.mode == MODE_EACH && !attempt->began &&
        run_rule_out(run, result, &batch->session.hello))
        return;
    if (!result_failed(result) && deserves_recheck(batch, attempt))
        batch_add(batch_queue(batch->schedule, PURPOSE_RECHECK), result);
    if (batch->purpose == PURPOSE_RECHECK)
        record_recheck(result, attempt);
    else
        result_record(result, attempt);
    run_withhold(run, result);
    if (result_judged(result) && deserves_retry(batch, result)) {
        result->retries++;
        batch_add(batch_queue(batch->schedule, PURPOSE_RECHECK), result);
    }
}

/* Whether the host was refused a thread of its own, with no earlier case that could have used them
 * up. That catches a limit which only the child has, as under --wrap. */
static bool lacked_a_thread(const struct batch *batch) {
    const struct attempt *open = session_open_case(&batch->session);
    int status = batch->process->status;
    if (!open || open->after || !WIFEXITED(status) || WEXITSTATUS(status) != STATUS_CANNOT_JUDGE)
        return false;
    char *output = excerpt_text(&open->diagnostics);
    bool lacked = strstr(output, "kcts-host: cannot start a thread") != NULL;
    free(output);
    return lacked;
}

/* Stops the run if the machine ended the process, which then says nothing of its cases. */
static bool blames_the_machine(const struct batch *batch) {
    const struct session *session = &batch->session;
    const struct attempt *last = session->current;
    char *failure = lacked_a_thread(batch)
                        ? copy("could not start a thread; raise its limit on processes or memory")
                        : machine_failure(batch->process,
                                          last ? &last->diagnostics : &session->preamble, !last);
    if (!failure)
        return false;
    run_stop(batch->schedule->run,
             format("on %s, the %s %s", (last ? last : &session->attempts[0])->test->id,
                    batch->to_compile ? "compiler" : "process", failure),
             true);
    if (batch->purpose == PURPOSE_RECHECK) /* Its first failure may have had the same cause. */
        result_clear(batch->results[0]);
    free(failure);
    return true;
}

static bool is_news(const struct run *run, const struct attempt *attempt) {
    return verdict_is_failure(attempt->verdict) && attempt->verdict != VERDICT_REJECTED &&
           !run_known(run, attempt->test);
}

static void charge(struct batch *batch, double seconds) {
    double processes = 1;
    for (const struct batch *other = batch->schedule->running; other; other = other->next)
        processes += other != batch;
    batch->schedule->patience.lost += seconds / processes;
}

void batch_count_case(struct batch *batch, const struct attempt *attempt) {
    const struct run *run = batch->schedule->run;
    batch->counted += attempt->seconds;
    if (is_news(run, attempt)) {
        charge(batch, attempt->seconds);
        batch->schedule->patience.failing |= run_objects_to(run, attempt);
    }
}

/* Charges the rest of the process's time, if it was started or ended for a failure. */
static void count_lost_time(struct batch *batch, bool postponed) {
    struct schedule *schedule = batch->schedule;
    bool wasted = postponed || batch->purpose == PURPOSE_INQUIRY;
    for (size_t i = 0; i < batch->session.count; i++) {
        const struct attempt *attempt = &batch->session.attempts[i];
        bool news = is_news(schedule->run, attempt);
        wasted |= news;
        schedule->patience.hung |= news && attempt->verdict == VERDICT_TIMEOUT;
    }
    if (wasted)
        charge(batch, now() - batch->started - batch->counted);
}

/* A leak report, or any other check at exit, needs a process that gets there. */
static void queue_exit_check(const struct batch *batch) {
    const struct session *session = &batch->session;
    struct batch *again = NULL;
    for (size_t i = 0; batch->purpose == PURPOSE_JUDGE && i < session->count; i++) {
        const struct attempt *attempt = &session->attempts[i];
        /* Any other failure runs again alone. */
        bool listed = attempt->verdict == VERDICT_FAIL && !attempt->fault && !attempt->entry &&
                      run_known(batch->schedule->run, attempt->test);
        if (attempt->state == ATTEMPT_CLOSED && (attempt->verdict == VERDICT_PASS || listed)) {
            again = again ? again : batch_queue(batch->schedule, PURPOSE_EXIT);
            batch_add(again, batch->results[i]);
        }
    }
}

/* Records the cases that ended, and queues the others. */
static void settle(struct batch *batch, bool cancelled) {
    struct session *session = &batch->session;
    struct batch *rest = NULL;
    for (size_t i = 0; i < session->count; i++) {
        enum attempt_state state = session->attempts[i].state;
        if (state == ATTEMPT_CLOSED) {
            record(batch, batch->results[i], &session->attempts[i]);
        } else if (state == ATTEMPT_OPEN && !cancelled) {
            batch_add(batch_queue(batch->schedule, PURPOSE_POSTPONED), batch->results[i]);
        } else if (!cancelled) {
            rest = rest ? rest : batch_queue(batch->schedule, PURPOSE_JUDGE);
            batch_add(rest, batch->results[i]);
        }
    }
}

void batch_conclude(struct batch *batch) {
    struct run *run = batch->schedule->run;
    struct session *session = &batch->session;
    const struct process *process = batch->process;
    if (!session->refusal)
        session->refusal = hello_conflict(&run->hello, &session->hello);
    if (!session->refusal && session->strayed && run->options.implementation.mode == MODE_EACH)
        session->refusal = copy(
            "it ran the program of another twin. If the command leaves a file, "
            "put it in $KCTS_OUT, or use --jobs 1");
    if (session->refusal) {
        run_stop(run, format("a process's output cannot be judged: %s", session->refusal), true);
        return;
    }
    hello_merge(&run->hello, &session->hello);
    run->traced |= session->traced;
    if (session->problem)
        run_add_problem(run, copy(session->problem));
    bool cancelled = blames_the_machine(batch) || (process->stopping && !process->timed_out);
    bool postponed = batch->hasty && process->timed_out;
    if (!cancelled && (session_open_case(session) || (session->current && session->current->entry)))
        queue_exit_check(batch);
    if (!cancelled && !postponed)
        judge_ending(batch);
    count_lost_time(batch, postponed);
    settle(batch, cancelled);
    /* With --each, a false start is a compiler that hangs on one file, and the next may do. */
    if (batch->schedule->false_starts >= FALSE_START_LIMIT && batch->schedule->waiting &&
        run->options.implementation.mode != MODE_EACH)
        run_stop(
            run,
            format("%d processes in a row timed out before their first case", FALSE_START_LIMIT),
            true);
}
