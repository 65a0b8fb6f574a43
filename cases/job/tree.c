/* Cancellation down a tree of jobs and failure up it, with and without a supervisor. */
#include "shared.h"

/* root > middle > (leaf, sibling), and root > uncle. Ends one, and logs what became of the rest. */
static void end_in_tree(bool supervised, const char *which) {
    k_ref root = k_named("root", k_job(NULL));
    k_ref middle = k_named("middle", supervised ? k_supervisor_job(root) : k_job(root));
    k_ref leaf = k_named("leaf", k_job(middle));
    k_ref sibling = k_job(middle);
    k_ref uncle = k_job(root);
    end_job(k_lookup(which));
    k_log_job_state("root", root);
    k_log_job_state("middle", middle);
    k_log_job_state("leaf", leaf);
    k_log_job_state("sibling", sibling);
    k_log_job_state("uncle", uncle);
    k_cancel(root, k_cancellation("clean-up"));
    watch("root-cause", root);
}

static void ends_root(void) {
    end_in_tree(false, "root");
}

static void ends_middle(void) {
    end_in_tree(false, "middle");
}

static void ends_leaf(void) {
    end_in_tree(false, "leaf");
}

static void ends_above_supervisor(void) {
    end_in_tree(true, "root");
}

static void ends_supervisor(void) {
    end_in_tree(true, "middle");
}

static void ends_below_supervisor(void) {
    end_in_tree(true, "leaf");
}

static void ends_child_of_completing(void) {
    k_ref parent = k_job(NULL);
    k_ref child = k_job(parent);
    (void)k_complete(parent);
    end_job(child);
    k_log_job_state("parent", parent);
    watch("cause", parent);
}

static void cancels_completing(void) {
    k_ref parent = k_job(NULL);
    k_ref child = k_job(parent);
    (void)k_complete(parent);
    k_cancel(parent, k_cancellation("stop"));
    k_log_job_state("child", child);
    watch("cause", parent);
}

static void fails_with_cancellation(void) {
    k_ref parent = k_job(NULL);
    k_ref child = k_job(parent);
    k_log_bool("fail", k_complete_exceptionally(child, k_cancellation("stop")));
    k_log_job_state("child", child);
    k_log_job_state("parent", parent);
    (void)k_complete(parent);
}

static void supervisor_waits(void) {
    k_ref supervisor = k_supervisor_job(NULL);
    k_ref child = k_job(supervisor);
    k_log_bool("complete", k_complete(supervisor));
    k_log_job_state("supervisor", supervisor);
    (void)k_complete_exceptionally(child, k_error("error"));
    k_log_job_state("supervisor", supervisor);
}

static void cancels_depth_first(void) {
    k_ref root = k_job(NULL);
    watch("root", root);
    k_ref a = k_job(root);
    watch("a", a);
    start_join(k_named("other", k_job(NULL)), root);
    watch("b", k_job(root));
    watch("a1", k_job(a));
    watch("a2", k_job(a));
    k_cancel(root, k_cancellation("stop"));
    (void)k_complete(k_lookup("other"));
}

static void cancels_children_before_parent(void) {
    k_ref root = k_job(NULL);
    watch("root", root);
    watch("uncle", k_job(root));
    k_ref middle = k_job(root);
    watch("middle", middle);
    watch("leaf", k_job(middle));
    (void)k_complete_exceptionally(middle, k_error("error"));
}

static k_result complete_second(k_ref cause) {
    (void)cause;
    k_log_bool("complete", k_complete(k_lookup("second")));
    return k_return_unit();
}

static void child_leaves_during_cancellation(void) {
    k_ref parent = k_job(NULL);
    (void)k_invoke_on_completion(k_job(parent), k_lambda(complete_second));
    watch("second", k_named("second", k_job(parent)));
    watch("third", k_job(parent));
    k_cancel(parent, k_cancellation("stop"));
    k_log_job_state("parent", parent);
}

static const k_case cases[] = {
    {"job/cancel/reaches-every-descendant", "JOB-15", "jobs", ends_root, K_WITH(CANCEL),
     "main  root        completed,cancelled\n"
     "main  middle      completed,cancelled\n"
     "main  leaf        completed,cancelled\n"
     "main  sibling     completed,cancelled\n"
     "main  uncle       completed,cancelled\n"
     "main  root-cause  stop\n"},
    {"job/cancel/spares-the-parent", "JOB-15 JOB-19", "jobs", ends_middle, K_WITH(CANCEL),
     "main  root        active\n"
     "main  middle      completed,cancelled\n"
     "main  leaf        completed,cancelled\n"
     "main  sibling     completed,cancelled\n"
     "main  uncle       active\n"
     "main  root-cause  clean-up\n"},
    {"job/failure/cancels-the-whole-tree", "JOB-18 JOB-15", "jobs", ends_leaf, K_WITH(FAIL),
     "main  root        completed,cancelled\n"
     "main  middle      completed,cancelled\n"
     "main  leaf        completed,cancelled\n"
     "main  sibling     completed,cancelled\n"
     "main  uncle       completed,cancelled\n"
     "main  root-cause  error\n"},
    {"job/supervisor/contains-a-failure", "JOB-24", "jobs", ends_below_supervisor, K_WITH(FAIL),
     "main  root        active\n"
     "main  middle      active\n"
     "main  leaf        completed,cancelled\n"
     "main  sibling     active\n"
     "main  uncle       active\n"
     "main  root-cause  clean-up\n"},
    {"job/supervisor/passes-cancellation-down", "JOB-25", "jobs", ends_above_supervisor,
     K_WITH(CANCEL),
     "main  root        completed,cancelled\n"
     "main  middle      completed,cancelled\n"
     "main  leaf        completed,cancelled\n"
     "main  sibling     completed,cancelled\n"
     "main  uncle       completed,cancelled\n"
     "main  root-cause  stop\n"},
    {"job/supervisor/own-failure-goes-up", "JOB-25", "jobs", ends_supervisor, K_WITH(FAIL),
     "main  root        completed,cancelled\n"
     "main  middle      completed,cancelled\n"
     "main  leaf        completed,cancelled\n"
     "main  sibling     completed,cancelled\n"
     "main  uncle       completed,cancelled\n"
     "main  root-cause  error\n"},
    {"job/supervisor/waits-for-a-failing-child", "JOB-24 JOB-25", "jobs", supervisor_waits, NULL,
     "main  complete    true\n"
     "main  supervisor  active\n"
     "main  supervisor  completed\n"},
    {"job/failure/reaches-completing-parent", "JOB-18", "jobs", ends_child_of_completing,
     K_WITH(FAIL),
     "main  parent  completed,cancelled\n"
     "main  cause   error\n"},
    {"job/cancel/lets-completing-parent-complete", "JOB-19 JOB-10", "jobs",
     ends_child_of_completing, K_WITH(CANCEL),
     "main  parent  completed\n"
     "main  cause   null\n"},
    {"job/cancel/while-completing", "JOB-4 JOB-15", "jobs", cancels_completing, NULL,
     "main  child  completed,cancelled\n"
     "main  cause  stop\n"},
    {"job/cancel/by-complete-exceptionally", "JOB-19", "jobs", fails_with_cancellation, NULL,
     "main  fail    true\n"
     "main  child   completed,cancelled\n"
     "main  parent  active\n"},
    {"job/cancel/goes-depth-first", "JOB-14 JOB-17", "jobs", cancels_depth_first, NULL,
     "main  join        suspended\n"
     "main  a1          stop\n"
     "main  a2          stop\n"
     "main  a           stop\n"
     "main  completion  thrown stop\n"
     "main  b           stop\n"
     "main  root        stop\n"},
    {"job/failure/goes-down-before-up", "JOB-14 JOB-17", "jobs", cancels_children_before_parent,
     NULL,
     "main  leaf    CancellationException#1\n"
     "main  uncle   CancellationException#2\n"
     "main  middle  error\n"
     "main  root    error\n"},
    {"job/cancel/child-leaves-meanwhile", "JOB-14", "jobs", child_leaves_during_cancellation, NULL,
     "main  second    null\n"
     "main  complete  true\n"
     "main  third     stop\n"
     "main  parent    completed,cancelled\n"},
};
K_CASES(cases);
