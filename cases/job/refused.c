/* Jobs on a dispatcher that throws. */
#include "shared.h"

static void refused_inside_join(void) {
    k_ref job = refused_job();
    start_join(job, NULL);
    watch("cause", job);
}

static void refused_inside_attach(void) {
    k_ref job = refused_job();
    k_log_outcome("attach", K_TRY(jobs, job_new(job)));
    watch("cause", job);
    k_log_outcome("attach", K_TRY(jobs, supervisor_new(refused_job())));
    k_log_outcome("attach", K_TRY(deferred, deferred_new(refused_job())));
}

static k_result yields_later(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        f->label = 1;
        in = k_suspend_unintercepted_or_return(k_park, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        if (k_is_thrown(in))
            return in;
        f->label = 2;
        in = k_yield(f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 2:
        return in;
    default:
        return k_impossible_label();
    }
}

static void reported_unwrapped(void) {
    k_ref context = k_plus(k_refusing_dispatcher(), k_logging_handler("reported"));
    k_ref job = k_launch(context, KCTS_START_UNDISPATCHED, k_scope_block(yields_later));
    k_resume(k_unpark(), k_unit());
    k_log_job_state("job", job);
}

static const k_case cases[] = {
    {"job/new/dispatcher-throws-inside-join", "JOB-34 DISPATCH-7", "dispatchers jobs builders",
     refused_inside_join, NULL,
     "main  join   thrown refused\n"
     "main  cause  refused\n"},
    {"job/new/dispatcher-throws-inside-attach", "JOB-13 DISPATCH-7",
     "dispatchers jobs deferred builders", refused_inside_attach, NULL,
     "main  attach  thrown refused\n"
     "main  cause   refused\n"
     "main  attach  thrown refused\n"
     "main  attach  thrown refused\n"},
    {"job/report/dispatchers-exception", "JOB-42 DISPATCH-6", "context dispatchers jobs builders",
     reported_unwrapped, NULL,
     "main  reported  refused\n"
     "main  job       completed,cancelled\n"},
};
K_CASES(cases);
