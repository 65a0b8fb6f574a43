/* Who is a job's child, and how long the parent waits. */
#include "shared.h"

static void lists_unfinished_children(void) {
    k_ref parent = k_job(NULL);
    log_children(parent);
    k_ref child = k_named("child", k_job(parent));
    k_ref grandchild = k_job(child);
    (void)k_complete(child);
    log_children(parent);
    (void)k_complete(grandchild);
    log_children(parent);
    k_log_job_state("parent", parent);
    (void)k_complete(parent);
}

/* Handlers stand between the children, which leave from the middle, the end and the front. */
static void lists_in_order(void) {
    k_ref parent = k_job(NULL);
    k_ref a = k_named("a", k_job(parent));
    watch("parent-ended", parent);
    k_ref b = k_named("b", k_job(parent));
    (void)k_named("c", k_job(parent));
    k_ref d = k_named("d", k_job(parent));
    log_children(parent);
    (void)k_complete(b);
    (void)k_complete(d);
    (void)k_named("e", k_job(parent));
    (void)k_complete(a);
    log_children(parent);
    k_cancel(parent, k_cancellation("stop"));
}

/* The parameter is the index of the child that completes first. */
static void waits_for_every_child(void) {
    k_ref parent = k_job(NULL);
    k_ref children[3];
    for (int i = 0; i < 3; i++)
        children[i] = k_job(parent);
    (void)k_complete(parent);
    for (int i = 0; i < 3; i++) {
        (void)k_complete(children[(k_parameter() + i) % 3]);
        k_log_job_state("parent", parent);
    }
}

static void attaches_to_completing(void) {
    k_ref parent = k_job(NULL);
    k_ref first = k_job(parent);
    (void)k_complete(parent);
    k_ref late = k_job(parent);
    (void)k_complete(first);
    k_log_job_state("late", late);
    k_log_job_state("parent", parent);
    (void)k_complete(late);
    k_log_job_state("parent", parent);
}

static void attaches_to_finished(void) {
    k_ref parent = k_job(NULL);
    end_job(parent);
    k_ref child = k_job(parent);
    k_log_job_state("child", child);
    log_children(parent);
    k_log_job_state("parent", parent);
}

static const k_case cases[] = {
    {"job/children/lists-the-unfinished", "JOB-9", "jobs", lists_unfinished_children, NULL,
     "main  children  0\n"
     "main  child     child\n"
     "main  children  1\n"
     "main  children  0\n"
     "main  parent    active\n"},
    {"job/children/listed-in-order", "JOB-14", "jobs", lists_in_order, NULL,
     "main  child         a\n"
     "main  child         b\n"
     "main  child         c\n"
     "main  child         d\n"
     "main  children      4\n"
     "main  child         c\n"
     "main  child         e\n"
     "main  children      2\n"
     "main  parent-ended  stop\n"},
    {"job/children/awaited-oldest-first", "JOB-10", "jobs", waits_for_every_child, NULL,
     "main  parent  active\n"
     "main  parent  active\n"
     "main  parent  completed\n"},
    {"job/children/awaited-oldest-last", "JOB-10", "jobs", waits_for_every_child, K_WITH(1),
     "main  parent  active\n"
     "main  parent  active\n"
     "main  parent  completed\n"},
    {"job/attach/to-completing", "JOB-10", "jobs", attaches_to_completing, NULL,
     "main  late    active\n"
     "main  parent  active\n"
     "main  parent  completed\n"},
    {"job/attach/to-cancelled", "JOB-11", "jobs", attaches_to_finished, K_WITH(CANCEL),
     "main  child     completed,cancelled\n"
     "main  children  0\n"
     "main  parent    completed,cancelled\n"},
    {"job/attach/to-failed", "JOB-11", "jobs", attaches_to_finished, K_WITH(FAIL),
     "main  child     completed,cancelled\n"
     "main  children  0\n"
     "main  parent    completed,cancelled\n"},
    {"job/attach/to-completed", "JOB-12", "jobs", attaches_to_finished, K_WITH(COMPLETE),
     "main  child     completed,cancelled\n"
     "main  children  0\n"
     "main  parent    completed\n"},
};
K_CASES(cases);
