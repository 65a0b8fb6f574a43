/* A job or a channel ends on another thread, between two looks that one call takes at it. */
#include <case.h>

static k_ref job, exception;

static void fail_job(void) {
    (void)k_complete_exceptionally(job, exception);
}

static k_result rethrow(k_result result) {
    return result;
}

static void join_against_failure_round(void) {
    k_ref parent = k_job(NULL);
    job = k_job(parent);
    exception = k_error("error");
    k_ref scope = k_scope_of(parent);
    k_ref joins = k_function_of(K_IN_SCOPE, k_steps(s_log_ending("join", k_steps(s_join(job)))));
    k_ref caller = k_continuation(scope, rethrow);
    k_start_rival(fail_job);
    k_result started = k_start_unintercepted_or_return(joins, k_unit(), caller);
    k_join_rival();
    if (k_is_thrown(started))
        k_log_result("start", started);
    k_run_all();
}

static void join_against_failure(void) {
    k_race(join_against_failure_round);
}

static bool has_run;

static k_result holds(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(has_run = true, k_suspend_unintercepted_or_return(k_park, f->self));
    return in;
}

/* The parameter says whether the job has a handler while it is new. */
static void start_against_cancel_round(void) {
    has_run = false;
    job = k_async(k_unconfined(), KCTS_START_LAZY, k_scope_block(holds));
    if (k_parameter())
        (void)k_invoke_on_completion(job, k_lambda(k_ignore));
    k_start_rival_steps(k_steps(s_cancel(job)));
    (void)k_start(job);
    k_join_rival();
    k_log_bool("ran", has_run);
    k_log_job_state("job", job);
    if (has_run)
        k_resume_with_exception(k_unpark(), k_error("error"));
    (void)k_invoke_on_completion(job, k_lambda_of(K_IT, k_steps(s_log_cause("cause", k_it))));
}

static void start_against_cancel(void) {
    k_race(start_against_cancel_round);
}

/* Both channels get one cause, or are cancelled if the parameter says so. */
static void select_against_closes_round(void) {
    k_ref first = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_ref second = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_ref cause = k_error("error");
    k_start_rival_steps(k_parameter() ? k_steps(s_cancel_channel(first), s_cancel_channel(second))
                                      : k_steps(s_close(first, cause), s_close(second, cause)));
    k_calls("select",
            k_steps(s_select(k_steps(s_on_receive(first, k_steps(s_value(k_it))),
                                     s_on_send(second, k_int(1), k_steps(s_value(k_it)))))));
    k_join_rival();
    k_run_all();
}

static void select_against_closes(void) {
    k_race(select_against_closes_round);
}

static const char runs_to_its_end_or_never[] =
    "main  ran    false\n"
    "main  job    completed,cancelled\n"
    "main  cause  cancelled\n"
    "or\n"
    "main  ran    true\n"
    "main  job    cancelled\n"
    "main  cause  error\n";

#define SELECTS "context threads dispatchers jobs builders channels select"

static const k_case cases[] = {
    {"race/endings/join-against-the-childs-failure", "RACE-31", "context threads dispatchers jobs",
     join_against_failure, NULL, "main  join  cancelled\n"},
    {"race/endings/start-against-cancel", "RACE-32", "threads dispatchers jobs builders",
     start_against_cancel, K_WITH(false), runs_to_its_end_or_never},
    {"race/endings/start-against-cancel-with-a-handler", "RACE-32",
     "threads dispatchers jobs builders", start_against_cancel, K_WITH(true),
     runs_to_its_end_or_never},
    {"race/endings/select-against-two-closes", "RACE-22 JOB-40", SELECTS, select_against_closes,
     K_WITH(false), "main  select  thrown error\n"},
    {"race/endings/select-against-two-cancels", "RACE-22 JOB-40", SELECTS, select_against_closes,
     K_WITH(true), "main  select  cancelled\n"},
};
K_RACES(cases);
