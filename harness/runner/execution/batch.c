#include "batch.h"

#include "../judging/self_tests.h"
#include "../judging/swept.h"
#include "ending.h"

#include <stdlib.h>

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

double batch_timeout(struct batch *batch) {
    const struct run *run = batch->schedule->run;
    const struct attempt *open = session_open_case(&batch->session);
    bool is_lost = open && evidence_linkage_error(&open->evidence);
    batch->hasty = open && !is_lost && batch->purpose == PURPOSE_JUDGE &&
                   !run_known(run, open->test) && patience_postpones(&batch->schedule->patience);
    if (batch->hasty)
        return run->options.timeout / FIRST_TRY_HASTE;
    bool hung_before =
        batch->purpose == PURPOSE_RECHECK && batch->results[0]->attempt.verdict == VERDICT_TIMEOUT;
    return is_lost || (hung_before && open) ? run->options.timeout / RECHECK_HASTE
                                            : run->options.timeout;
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

/* A race that fails may well pass next time, so a second run would tell nothing. Nor would that of
 * a sweep, which makes a new object for each sequence, or of code that cannot be linked. */
static bool deserves_recheck(const struct batch *batch, const struct attempt *attempt) {
    const struct run *run = batch->schedule->run;
    return verdict_is_failure(attempt->verdict) && batch->session.count > 1 &&
           !attempt->test->race && !attempt->test->plan && !run_known(run, attempt->test) &&
           !run->stopped && !evidence_linkage_error(&attempt->evidence);
}

/* A known failure that passes only now and then is still that failure. A new failure counts
 * whatever follows, but the file needs to know whether it is flaky. */
static bool deserves_retry(const struct batch *batch, const struct result *result) {
    const struct run *run = batch->schedule->run;
    const struct known_line *line = run_known(run, result->attempt.test);
    if (result->retries == RETRY_LIMIT || run->options.implementation.mode == MODE_EACH ||
        run->stopped)
        return false;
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
    swept_conclude(attempt);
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

/* A machine is often busy only for a moment. */
static bool may_get_a_contest(const struct run *run, const struct result *result) {
    return result_is_inconclusive(result) && result->attempt.counts_them &&
           result->retries < RETRY_LIMIT && run->options.implementation.mode != MODE_EACH;
}

/* Queues the case again, with all that a sweep has learnt. */
static void carry_over(struct batch *next, struct result *result, struct attempt *attempt) {
    batch_add(next, result);
    if (attempt->swept && attempt->state == ATTEMPT_PENDING) {
        next->session.attempts[next->session.count - 1] = *attempt;
        *attempt = (struct attempt){.test = attempt->test};
    }
}

/* Whether it is a sweep that has more to play. Its attempt is then pending again. */
static bool continue_sweep(const struct batch *batch, struct attempt *attempt) {
    struct schedule *schedule = batch->schedule;
    const struct run *run = schedule->run;
    bool is_costly = attempt->verdict == VERDICT_TIMEOUT && patience_postpones(&schedule->patience);
    bool may_shrink = !run->options.fail_fast && !run_known(run, attempt->test);
    return !run->stopped && run->options.implementation.mode != MODE_EACH && !batch->inquiry &&
           !is_costly && !evidence_linkage_error(&attempt->evidence) &&
           !run_requires(run, attempt) && swept_goes_on(attempt, may_shrink);
}

/* --require does not let a sweep go on without a step, any more than without an operation. */
static void demand_refused_steps(const struct run *run, struct attempt *attempt) {
    const struct strings *refusing = &attempt->swept->sweep.refusing;
    for (size_t i = 0; i < refusing->count && attempt->verdict == VERDICT_PASS; i++) {
        struct attempt refused = {
            .test = attempt->test, .verdict = VERDICT_UNSUPPORTED, .entry = refusing->items[i]};
        if (run_requires(run, &refused))
            attempt_lack(attempt, refused.entry, "some calls");
    }
}

/* Records the cases that ended, and queues the others. */
static void settle(struct batch *batch, bool cancelled) {
    struct session *session = &batch->session;
    struct batch *rest = NULL, *continued = NULL;
    /* A driver is slow to start, and goes on after a refusal, so its sweeps stay together. */
    bool shares = batch->schedule->run->options.implementation.mode == MODE_DRIVER;
    for (size_t i = 0; i < session->count; i++) {
        struct attempt *attempt = &session->attempts[i];
        enum attempt_state state = attempt->state;
        struct result *result = batch->results[i];
        if (state == ATTEMPT_CLOSED && attempt->swept)
            demand_refused_steps(batch->schedule->run, attempt);
        if (state == ATTEMPT_CLOSED && continue_sweep(batch, attempt)) {
            if (!continued || !shares)
                continued = batch_queue(batch->schedule, batch->purpose);
            carry_over(continued, result, attempt);
            continue;
        }
        if (state == ATTEMPT_CLOSED)
            record(batch, result, attempt);
        bool again = state == ATTEMPT_CLOSED && may_get_a_contest(batch->schedule->run, result);
        result->retries += again;
        if (state == ATTEMPT_OPEN && !cancelled) {
            batch_add(batch_queue(batch->schedule, PURPOSE_POSTPONED), result);
        } else if ((state == ATTEMPT_PENDING || again) && !cancelled) {
            rest = rest ? rest : batch_queue(batch->schedule, PURPOSE_JUDGE);
            carry_over(rest, result, attempt);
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
    bool cancelled = ending_blames_the_machine(batch) || (process->stopping && !process->timed_out);
    bool postponed = batch->hasty && process->timed_out;
    if (!cancelled)
        ending_queue_exit_check(batch);
    if (!cancelled && !postponed)
        ending_judge(batch);
    patience_count_process(batch, postponed);
    settle(batch, cancelled);
    /* With --each, a false start is a compiler that hangs on one file, and the next may do. */
    if (batch->schedule->false_starts >= FALSE_START_LIMIT && batch->schedule->waiting &&
        run->options.implementation.mode != MODE_EACH)
        run_stop(
            run,
            format("%d processes in a row timed out before their first case", FALSE_START_LIMIT),
            true);
}
