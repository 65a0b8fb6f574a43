/* Deals the cases into batches, and keeps --jobs processes busy with them. */
#include "../judging/hooks.h"
#include "../judging/self_tests.h"
#include "../judging/swept.h"
#include "../output/terminal.h"
#include "batch.h"
#include "cores.h"
#include "execute.h"
#include "headroom.h"
#include "implementation.h"

#include <stdlib.h>
#include <string.h>

/* Starting a JVM costs as much as hundreds of cases, so batches are few. The limit keeps a
 * command line far below the system's. */
enum {
    BATCH_WORTH_A_PROCESS = 16,
    BATCH_LIMIT = 500
};

/* A failure that is excused may be a worse one next time, and an update repeats all failures to
 * find those that are flaky; but a hang only once. */
static bool wants_another_run(const struct run *run, const struct result *result, bool races) {
    if (result->attempt.test->race != races)
        return false;
    if (!result_judged(result) || result->attempt.verdict == VERDICT_PASS)
        return true;
    return (run->options.update_known_failures || run_outcome(run, result) != OUTCOME_FAILED) &&
           result_failed(result) && !result_rejected(result) &&
           (!strings_have(&result->manners, verdict_name(VERDICT_TIMEOUT)) ||
            result->runs + result->queued < 2);
}

static size_t divide_up(size_t amount, size_t by) {
    return (amount + by - 1) / by;
}

/* Queues each race, or each other case, that is to run again. */
static void deal_some(struct schedule *schedule, bool races) {
    struct run *run = schedule->run;
    size_t cases = 0, sweeps = 0;
    for (size_t i = 0; i < run->count; i++) {
        bool wanted = wants_another_run(run, &run->results[i], races);
        cases += wanted;
        sweeps += wanted && run->results[i].attempt.test->plan;
    }
    if (cases == 0)
        return;
    size_t hands = races ? 1 : divide_up(cases - sweeps, BATCH_WORTH_A_PROCESS) + sweeps;
    if (hands > schedule->jobs)
        hands = schedule->jobs;
    if (hands < divide_up(cases, BATCH_LIMIT))
        hands = divide_up(cases, BATCH_LIMIT);
    if (run->options.isolate || run->options.implementation.mode == MODE_EACH)
        hands = cases;

    /* In turn, since slow cases are neighbours. */
    struct batch **batches = allocate(hands, sizeof(struct batch *));
    for (size_t i = 0; i < hands; i++)
        batches[i] = batch_queue(schedule, PURPOSE_JUDGE);
    for (size_t i = 0, hand = 0; i < run->count; i++) {
        if (wants_another_run(run, &run->results[i], races)) {
            batch_add(batches[hand], &run->results[i]);
            hand = hand + 1 < hands ? hand + 1 : 0;
        }
    }
    free(batches);
}

/* Returns whether there was anything to queue. */
static bool deal(struct schedule *schedule) {
    deal_some(schedule, false);
    deal_some(schedule, true);
    return schedule->waiting != NULL;
}

static bool holds_races(const struct batch *batch) {
    return batch->session.attempts[0].test->race;
}

/* A race shows little unless its threads have a core each, so its process runs alone.
 * One that is explored needs one core only. */
static bool must_wait(const struct schedule *schedule) {
    const struct batch *running = schedule->running;
    return running && !running->session.exploring &&
           (holds_races(running) || holds_races(schedule->waiting));
}

static void stop_at_failure(struct run *run) {
    run_stop(run, copy("--fail-fast stopped it at the first failure"), false);
}

static void on_progress(void *data, const struct attempt *attempt) {
    struct batch *batch = data;
    struct run *run = batch->schedule->run;
    batch->process->timeout = batch_timeout(batch);
    process_extend(batch->process);
    batch->closed += attempt->state == ATTEMPT_CLOSED;
    if (attempt->state == ATTEMPT_CLOSED)
        patience_count_case(batch, attempt);
    batch->process->heard_all = batch->closed == batch->session.count || attempt->entry;
    if (batch->session.exploring && attempt->wrong) /* The search has found what it was for. */
        process_stop(batch->process);
    /* Whether a case that is alone in its process has failed is settled when that exits. */
    if (run->options.fail_fast && batch->session.count > 1 && attempt->state == ATTEMPT_CLOSED &&
        run_objects_to(run, attempt) && !run_known(run, attempt->test))
        stop_at_failure(run);
}

static struct strings command_of(struct batch *batch) {
    const struct implementation *implementation = &batch->schedule->run->options.implementation;
    const struct session *session = &batch->session;
    if (implementation->mode == MODE_EACH)
        return implementation_file_command(implementation, session->attempts[0].test->id,
                                           batch->to_compile, &batch->workplace);
    struct strings ids = {0};
    for (size_t i = 0; i < session->count; i++)
        strings_take(&ids, attempt_request(&session->attempts[i]));
    struct strings argv = implementation_command(implementation, &ids);
    strings_free(&ids);
    return argv;
}

/* Returns null, or else why the process could not start, which the caller frees. */
static char *start(struct schedule *schedule, struct batch *batch) {
    struct session *session = &batch->session;
    session->on_progress = on_progress;
    session->data = batch;
    batch->started = batch->started > 0 ? batch->started : now();
    struct process *process = batch->process = allocate(1, sizeof *process);
    process->timeout = batch_timeout(batch);
    process->out.lines.handler = batch->to_compile ? session_diagnostic : session_line;
    process->last_words = batch->to_compile ? NULL : session_last_words;
    process->heard_all = batch->to_compile;
    process->err.lines.handler = session_diagnostic;
    process->out.lines.data = process->err.lines.data = session;

    struct strings argv = command_of(batch);
    if (schedule->run->options.implementation.mode == MODE_DRIVER && !holds_races(batch))
        batch->core = cores_choose_one(schedule->running);
    char *error = process_try_start(process, &argv);
    cores_restore();
    strings_free(&argv);
    if (error) {
        free(process);
        batch->process = NULL;
        return error;
    }
    *batch_link(&schedule->waiting, batch) = batch->next;
    batch->next = NULL;
    *batch_link(&schedule->running, NULL) = batch;
    return NULL;
}

/* Whether the run fails already. A known failure that passes may still fail when repeated. */
static bool has_failure(const struct run *run, bool last_round) {
    for (size_t i = 0; i < run->count; i++) {
        const struct result *result = &run->results[i];
        bool retrying = result->queued && run_known(run, result->attempt.test);
        if (result_judged(result) && !retrying && run_outcome(run, result) == OUTCOME_FAILED &&
            (result->attempt.verdict != VERDICT_PASS || (last_round && !result->queued)))
            return true;
    }
    return run->problems.count > 0;
}

static void conclude(struct schedule *schedule, const struct process *process) {
    struct batch *batch = schedule->running;
    while (batch->process != process)
        batch = batch->next;
    *batch_link(&schedule->running, batch) = batch->next;
    if (batch_compiled(batch))
        return;
    batch_conclude(batch);
    batch_free(batch);
}

static void show_progress(const struct schedule *schedule, struct progress *progress) {
    progress->in_flight = 0;
    for (const struct batch *batch = schedule->running; batch; batch = batch->next) {
        const struct attempt *open = session_open_case(&batch->session);
        progress->current = open ? open->test->id : progress->current;
        for (size_t i = 0; i < batch->session.count; i++)
            progress->in_flight += batch->session.attempts[i].state == ATTEMPT_CLOSED &&
                                   !result_judged(batch->results[i]);
    }
    terminal_progress(schedule->run, progress);
}

static void drive(struct schedule *schedule) {
    struct run *run = schedule->run;
    struct progress progress = {0};
    size_t active = 0;
    for (;;) {
        while (!run->stopped && active < schedule->jobs) {
            if (!schedule->waiting) {
                if (progress.round == run->options.repeat || !deal(schedule))
                    break;
                progress.round++;
            }
            if (must_wait(schedule))
                break;
            char *error = start(schedule, schedule->waiting);
            if (!error)
                active++;
            else if (active > 0)
                schedule->jobs = active;
            else
                run_stop(run, text_clean(error, strlen(error)), true);
            free(error);
        }
        if (active == 0)
            break;
        show_progress(schedule, &progress);
        const struct process *ended = process_wait();
        if (process_interruption())
            run_stop(run,
                     format("it was stopped by a signal (%s)", strsignal(process_interruption())),
                     true);
        if (ended) {
            conclude(schedule, ended);
            active--;
            if (schedule->patience.lost > 0 && !schedule->patience.failing)
                schedule->patience.failing = has_failure(run, false);
            bool last_round = progress.round == run->options.repeat;
            bool more = active > 0 || schedule->waiting || !last_round;
            if (run->options.fail_fast && more && has_failure(run, last_round))
                stop_at_failure(run);
        }
        patience_economize(schedule);
        if (run->stopped)
            process_stop_all();
    }
    terminal_progress_end(run, &progress);
}

static size_t jobs_with_room(const struct run *run) {
    size_t jobs = run->options.jobs < run->count ? run->options.jobs : run->count;
    size_t room = jobs > 1 ? headroom_threads(jobs * THREADS_A_PROCESS) / THREADS_A_PROCESS : 1;
    return room > 0 ? room : 1;
}

/* A runtime that is refused a thread fails in any number of ways, and none is its fault. */
static void check_room(struct run *run) {
    bool failures = run->problems.count > 0;
    for (size_t i = 0; i < run->count; i++)
        failures |= result_failed(&run->results[i]);
    size_t room = failures ? headroom_threads(THREADS_A_PROCESS) : THREADS_A_PROCESS;
    if (room < THREADS_A_PROCESS)
        run_stop(run,
                 format("this machine has room for %zu more threads, and cases may need %d, so the "
                        "failures prove nothing; raise `ulimit -u`, `ulimit -v` or the "
                        "container's limit on processes",
                        room, THREADS_A_PROCESS),
                 true);
}

static void rule_out(struct run *run, struct result *results, size_t count,
                     const struct hello *hello) {
    const struct implementation *implementation = &run->options.implementation;
    for (size_t i = 0; i < count; i++)
        if (!run_rule_out(run, &results[i], hello) && implementation->mode == MODE_EACH)
            implementation_check_twin(implementation, results[i].attempt.test->id);
}

static void execute(struct run *run) {
    struct schedule schedule = {.run = run,
                                .jobs = jobs_with_room(run),
                                .patience = {.limit = run->options.patience, .started = now()}};
    drive(&schedule);
    check_room(run);
    if (run->stopped)
        withdraw_early_passes(run);
    for (struct batch *batch = schedule.waiting, *next; batch; batch = next) {
        next = batch->next;
        batch_free(batch);
    }
}

/* They are a run of their own, which shares the catalog and prints nothing. */
static void execute_self_tests(struct run *run, const struct hello *hello) {
    const struct catalog *catalog = &run->catalog;
    if (!hello->twins || hello_predates(hello, "1.1"))
        return;
    for (size_t i = 0; i < catalog->self_test_count; i++)
        if (run_needs_self_test(run, &catalog->self_tests[i]))
            run_add_self_test(run, &catalog->self_tests[i]);
    rule_out(run, run->self_tests, run->self_test_count, hello);
    struct run trial = {.options = {.implementation = run->options.implementation,
                                    .jobs = run->options.jobs,
                                    .timeout = run->options.timeout,
                                    .repeat = 1,
                                    .quiet = true},
                        .catalog = *catalog,
                        .results = run->self_tests,
                        .count = run->self_test_count};
    execute(&trial);
    if (trial.stopped)
        run_stop(run, trial.stopped, true);
    for (size_t i = 0; i < trial.problems.count; i++)
        run_add_problem(run, copy(trial.problems.items[i]));
    strings_free(&trial.problems);
    hello_free(&trial.hello);
    /* If it only does not compile, the cases are still tried, to record which do not either. */
    const struct result *failed = run_failed_self_test(run);
    if (failed && !result_rejected(failed))
        run_stop_for_self_test(run);
}

/* With --each, the options stand in for a hello. */
static struct hello claimed_hello(const struct run *run) {
    const struct platform *platform = &run->options.implementation.platform;
    return (struct hello){.name = copy(platform->name ? platform->name : "kotlin"),
                          .version = copy(platform->version ? platform->version : "unknown"),
                          .release = copy(run->catalog.version),
                          .twins = true,
                          .capabilities = platform_capabilities(platform, &run->catalog)};
}

/* A twin's hello has only its own capabilities, and one that never runs has none. */
static void complete_hello(struct run *run, const struct hello *claimed) {
    const struct implementation *implementation = &run->options.implementation;
    if (implementation->compile || run_failed_self_test(run))
        hello_merge(&run->hello, claimed);
    if (run->hello.name && (implementation->platform.name || implementation->platform.version)) {
        free(run->hello.name);
        free(run->hello.version);
        run->hello.name = copy(claimed->name);
        run->hello.version = copy(claimed->version);
    }
}

void run_schedule(struct run *run) {
    const struct options *options = &run->options;
    bool each = options->implementation.mode == MODE_EACH;
    struct hello claimed = each ? claimed_hello(run) : (struct hello){0};
    if (!each)
        implementation_greet(&options->implementation, options->timeout, &run->catalog.capabilities,
                             &run->hello);
    if (options->trace && run->hello.twins)
        implementation_refuse(&options->implementation,
                              "--trace shows calls across the adapter ABI, and twins make none",
                              "");
    const struct hello *hello = each ? &claimed : &run->hello;
    if (options->implementation.mode == MODE_DRIVER && strings_have(&hello->without, "delay-hooks"))
        for (size_t i = 0; i < run->catalog.case_count; i++)
            hooks_leave_out(&run->catalog.cases[i]);
    rule_out(run, run->results, run->count, hello);
    run_drop_compiler_cases(run);
    execute_self_tests(run, hello);
    execute(run);
    if (each)
        complete_hello(run, &claimed);
    hello_free(&claimed);
}
