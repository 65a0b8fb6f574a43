/* Builders on dispatchers that need no dispatch, where no task looks at the job for them. */
#include "shared.h"

/* Each row's first parameter. */
enum {
    UNCONFINED,
    IN_A_LOOP, /* Unconfined, from within an unconfined coroutine */
    IMMEDIATE  /* a dispatcher of the case's own that says it needs no dispatch */
};

static k_result run_at_once(void *data, const k_ref *arguments) {
    (void)data;
    return k_run(arguments[1]);
}

static k_ref dispatcher(void) {
    return k_parameter() == IMMEDIATE ? k_dispatcher(k_never, run_at_once, NULL) : k_unconfined();
}

static k_result acts(k_frame *f, k_result in) {
    void (*const *action)(void) = f->data;
    (*action)();
    return in;
}

static void act(void (*action)(void)) {
    if (k_parameter() == IN_A_LOOP)
        (void)k_launch(k_unconfined(), KCTS_START_DEFAULT, k_scope_block(acts, .data = &action));
    else
        action();
}

static void launch_in_parent(void) {
    k_ref context = k_plus(builder_cancelled_job(), dispatcher());
    kcts_start start = (kcts_start)k_parameters()[1];
    (void)k_named("job", k_launch(context, start, builder_block("block", builder_returns)));
}

static void in_cancelled_parent(void) {
    act(launch_in_parent);
    k_log_job_state("job", k_lookup("job"));
}

static void launch_and_cancel(void) {
    k_ref block = builder_block("block", builder_returns);
    builder_stop(k_named("job", k_launch(k_unconfined(), KCTS_START_DEFAULT, block)));
    k_log("cancelled");
}

static void cancelled_in_the_loop(void) {
    act(launch_and_cancel);
    k_log_job_state("job", k_lookup("job"));
}

static void back_to_cancelled_caller(void) {
    k_ref added = k_plus(k_non_cancellable(), k_queue_dispatcher("other"));
    builder_with(added, k_plus(builder_cancelled_job(), dispatcher()), builder_returns);
    act(k_run_all);
}

static void there_and_back(void) {
    builder_with(dispatcher(), k_queue_dispatcher("queue"), builder_holds);
    k_resume(k_unpark(), k_int(1));
    k_log("resumed");
    k_run_all();
}

static const char never_runs[] = "main  job  completed,cancelled\n";

static const char runs_anyway[] =
    "main  block  value \"value\"\n"
    "main  job    completed,cancelled\n";

static const char loses_the_value[] =
    "main  block  value \"value\"\n"
    "main  scope  thrown stop  ~BUILDER-40 any-cancellation\n";

static const k_case cases[] = {
    {"builder/unconfined/default-in-cancelled-parent", "BUILDER-3",
     "context dispatchers jobs builders", in_cancelled_parent,
     K_WITH(UNCONFINED, KCTS_START_DEFAULT), never_runs},
    {"builder/unconfined/default-in-cancelled-parent-in-a-loop", "BUILDER-3",
     "context dispatchers jobs builders", in_cancelled_parent,
     K_WITH(IN_A_LOOP, KCTS_START_DEFAULT), never_runs},
    {"builder/immediate/default-in-cancelled-parent", "BUILDER-3",
     "context dispatchers jobs builders", in_cancelled_parent,
     K_WITH(IMMEDIATE, KCTS_START_DEFAULT), never_runs},
    {"builder/unconfined/atomic-in-cancelled-parent", "BUILDER-4",
     "context dispatchers jobs builders", in_cancelled_parent,
     K_WITH(UNCONFINED, KCTS_START_ATOMIC), runs_anyway},
    {"builder/unconfined/atomic-in-cancelled-parent-in-a-loop", "BUILDER-4",
     "context dispatchers jobs builders", in_cancelled_parent, K_WITH(IN_A_LOOP, KCTS_START_ATOMIC),
     runs_anyway},
    {"builder/unconfined/default-cancelled-in-the-loop", "BUILDER-3", "dispatchers jobs builders",
     cancelled_in_the_loop, K_WITH(IN_A_LOOP),
     "main  cancelled\n"
     "main  job    completed,cancelled\n"
     "or ~DISPATCH-12\n"
     "main  block  value \"value\"\n"
     "main  cancelled\n"
     "main  job    completed\n"},
    {"builder/unconfined/value-is-lost-on-the-way-back", "BUILDER-23 BUILDER-31",
     "context dispatchers jobs builders", back_to_cancelled_caller, K_WITH(UNCONFINED),
     loses_the_value},
    {"builder/unconfined/value-is-lost-on-the-way-back-in-a-loop", "BUILDER-23 BUILDER-31",
     "context dispatchers jobs builders", back_to_cancelled_caller, K_WITH(IN_A_LOOP),
     loses_the_value},
    {"builder/unconfined/with-context-comes-back-as-a-task", "BUILDER-29", "dispatchers builders",
     there_and_back, K_WITH(UNCONFINED),
     "main  holding\n"
     "main  block  value 1\n"
     "main  resumed\n"
     "main  scope  value 1\n"},
};
K_CASES(cases);
