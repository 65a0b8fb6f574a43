/* awaitAll and joinAll on long lists, and on jobs in each state. The twins use a Collection. */
#include <case.h>

enum {
    MANY = 70
};

static k_refs many_deferreds(void) {
    k_ref *items = k_allocate(MANY * sizeof *items);
    for (int i = 0; i < MANY; i++)
        items[i] = k_deferred(NULL);
    return (k_refs){items, MANY};
}

static k_result count_in_place(void *counter, const k_ref *arguments) {
    int *in_place = counter;
    *in_place += k_same(arguments[0], k_int(*in_place));
    return k_return_unit();
}

static k_result awaits_all(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(K_TRY(job_helpers, await_all(f->data, MANY, f->self)));
    int *in_place = k_allocate(sizeof *in_place);
    K_DO(lists, for_each(k_must(in), k_lambda_with(count_in_place, in_place)));
    k_log_int("in-place", *in_place);
    return k_return_unit();
}

/* The parameter is the one that completes last. The others do from the end. */
static void waits_for_many(void) {
    k_refs all = many_deferreds();
    k_ref block = k_scope_block(awaits_all, .data = (void *)all.items);
    (void)k_launch(k_scope_of(NULL), KCTS_START_UNDISPATCHED, block);
    k_ref joiner = k_launch(k_scope_of(NULL), KCTS_START_UNDISPATCHED,
                            k_function_of(K_IN_SCOPE, k_steps(s_join_all(all))));
    for (int i = MANY - 1; i >= 0; i--) {
        if (i != k_parameter())
            k_complete_with(all.items[i], k_return(k_int(i)));
    }
    k_run_all();
    k_log_job_state("joiner", joiner);
    k_complete_with(all.items[k_parameter()], k_return(k_int(k_parameter())));
    k_run_all();
    k_log_job_state("joiner", joiner);
}

static void last_of_many_ends_it(void) {
    k_refs all = many_deferreds();
    k_calls("all", k_steps(s_await_all("value", all)));
    k_complete_with(all.items[0], k_return(k_int(0)));
    k_cancel(all.items[MANY - 1], NULL);
    k_run_all();
    k_log_job_state("other", all.items[1]);
    for (int i = 0; i < MANY; i++)
        k_cancel(all.items[i], NULL);
    k_run_all();
}

static void all_are_complete(void) {
    k_ref nothing = k_deferred(NULL), holder = k_deferred(NULL), failed = k_deferred(NULL);
    k_complete_with(nothing, k_return(NULL));
    k_complete_with(holder, k_return(k_error("held")));
    k_complete_with(failed, k_throw(k_error("error")));
    k_calls("all", k_steps(s_await_all("value", k_list(nothing, holder))));
    k_run_all();
    k_calls("all", k_steps(s_await_all("value", k_list(nothing, failed, holder))));
    k_run_all();
}

static void child_replaces_a_value(void) {
    k_ref deferred = k_deferred(NULL), child = k_job(deferred);
    k_complete_with(deferred, k_return(k_int(1)));
    k_calls("all", k_steps(s_await_all("value", k_list(deferred))));
    k_run_all();
    k_complete_exceptionally(child, k_error("error"));
    k_run_all();
}

static k_ref lazy(const char *name) {
    return k_launch(k_scope_of(NULL), KCTS_START_LAZY,
                    k_function_of(K_IN_SCOPE, k_steps(s_log(name))));
}

static void starts_lazy_jobs_in_turn(void) {
    k_ref gate = k_deferred(NULL);
    k_calls("all", k_steps(s_join_all(k_list(lazy("first"), gate, lazy("last")))));
    k_run_all();
    k_log("idle");
    k_complete_with(gate, k_throw(k_error("error")));
    k_run_all();
}

static void join_all_checks_its_caller(void) {
    k_ref job = k_job(NULL);
    k_ref caller = k_calls("woken", k_steps(s_join_all(k_list(job))));
    k_complete(job);
    k_cancel(caller, NULL);
    k_run_all();
    k_calls("late", k_steps(s_cancel_self(), s_join_all(k_list(job, job))));
    k_run_all();
    k_calls("none", k_steps(s_cancel_self(), s_join_all(k_empty_list())));
    k_run_all();
}

static const k_case cases[] = {
    {"await/lists/first-of-many-ends-last", "AWAIT-1 AWAIT-5",
     "context dispatchers jobs deferred builders lists job-helpers", waits_for_many, K_WITH(0),
     "main  joiner    active\n"
     "main  in-place  70\n"
     "main  joiner    completed\n"},
    {"await/lists/last-of-many-ends-last", "AWAIT-1 AWAIT-5",
     "context dispatchers jobs deferred builders lists job-helpers", waits_for_many,
     K_WITH(MANY - 1),
     "main  joiner    active\n"
     "main  in-place  70\n"
     "main  joiner    completed\n"},
    {"await/lists/last-of-many-is-cancelled", "AWAIT-2",
     "context dispatchers jobs deferred builders job-helpers", last_of_many_ends_it, NULL,
     "main  all    cancelled\n"
     "main  other  active\n"},
    {"await/lists/all-are-complete", "AWAIT-1 AWAIT-2",
     "context dispatchers jobs deferred builders lists job-helpers", all_are_complete, NULL,
     "main  value  null\n"
     "main  value  held\n"
     "main  all    value unit\n"
     "main  all    thrown error\n"},
    {"await/lists/child-replaces-a-value", "AWAIT-1 AWAIT-2",
     "context dispatchers jobs deferred builders job-helpers", child_replaces_a_value, NULL,
     "main  all  thrown error\n"},
    {"await/lists/join-all-starts-lazy-jobs-in-turn", "AWAIT-5",
     "context dispatchers jobs deferred builders job-helpers", starts_lazy_jobs_in_turn, NULL,
     "main  first\n"
     "main  idle\n"
     "main  last\n"
     "main  all    value unit\n"},
    {"await/lists/join-all-checks-its-caller-as-join-does", "AWAIT-5",
     "context dispatchers jobs builders job-helpers", join_all_checks_its_caller, NULL,
     "main  woken  cancelled\n"
     "main  late   cancelled\n"
     "main  none   value unit\n"},
};
K_CASES(cases);
