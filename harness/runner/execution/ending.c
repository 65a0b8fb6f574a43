#include "ending.h"

#include "../judging/self_tests.h"
#include "machine.h"
#include "refusal.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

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

void ending_judge(struct batch *batch) {
    const struct process *process = batch->process;
    struct session *session = &batch->session;
    enum verdict verdict = process->timed_out ? VERDICT_TIMEOUT : VERDICT_CRASH;
    char *fate = process_fate(process);
    const struct run *run = batch->schedule->run;
    char *who = run->options.implementation.mode == MODE_DRIVER
                    ? format("driver %s", run->hello.name)
                    : copy("process");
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
                            format("The case never began: the %s %s.", who, fate));
    } else if (session_open_case(session)) {
        attempt_abort(session->current, verdict,
                      format("The case never ended: the %s %s.", who, fate));
    } else if (!process_succeeded(process) && session->count > 1) {
        open_inquiry(batch, fate);
    } else if (!process_succeeded(process)) {
        attempt_abort(session->current, verdict,
                      format("The case ended, but then the process %s.", fate));
        session->current->at_exit = true;
    }
    free(who);
    free(fate);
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

bool ending_blames_the_machine(const struct batch *batch) {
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

void ending_queue_exit_check(const struct batch *batch) {
    const struct session *session = &batch->session;
    const struct implementation *implementation = &batch->schedule->run->options.implementation;
    bool was_cut_short = session_open_case(session) != NULL;
    for (size_t i = 0; i < session->count; i++)
        was_cut_short |= session->attempts[i].entry != NULL;
    /* A driver is slow to start, and nothing checks its exit unless it is wrapped. */
    if (!was_cut_short || (implementation->mode == MODE_DRIVER && !implementation->wrap))
        return;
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
