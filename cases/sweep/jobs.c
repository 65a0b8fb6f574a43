/* Small trees of jobs. An argument is the number of a job: the parent, where one is made. */
#include "operations.h"

static void tree(void) {
    k_sweep(&job_operations);
}

static void clauses(void) {
    k_sweep(&job_operations, &job_clause_operations);
}

static void producer(void) {
    k_sweep(&job_operations, &producer_operations, &channel_operations);
}

#define NEEDS "context dispatchers jobs deferred builders"
#define KINDS                                                                                      \
    "ROOT = job supervisor deferred launch async lazy-launch lazy-async\n"                         \
    "CHILD = job:1 supervisor:1 deferred:1 launch:1 async:1 lazy-launch:1 lazy-async:1\n"

static const k_case cases[] = {
    {"sweep/job/one", "", NEEDS, tree, NULL,
     KINDS "ALL = finish:1 fail:1 stop:1 cancel-job:1 start:1 join:1 await:1 cancelled-join:1 "
           "cancelled-await:1 cancel-first on-completion:1 dispose\n"
           "END = finish:1 fail:1 cancel-job:1 cancel-first\n"
           "WAITER = join:1 await:1\n"
           "MANY = join:1 await:1 on-completion:1 cancel-first cancel-second cancel-last dispose\n"
           "then job-state:1 finish:1 await:1 job-state:1\n"
           "ROOT ALL*3\n"
           "ROOT WAITER END + END\n"
           "ROOT MANY~10\n"},
    {"sweep/job/parent-and-child", "", NEEDS, tree, NULL,
     KINDS "END = finish:1 fail:1 cancel-job:1 finish:2 fail:2 stop:2 cancel-job:2\n"
           "ALL = END stop:1 start:2 join:1 await:1 await:2 on-completion:1 cancel-first\n"
           "ROAM = END ALL\n"
           "LATE = finish:1 fail:1 cancel-job:1\n"
           "then job-state:1 job-state:2 children:1 finish:2 finish:1 await:1 job-state:1\n"
           "ROOT CHILD END*2\n"
           "ROOT LATE CHILD END*1\n"
           "ROOT CHILD ROAM?600\n"},
    {"sweep/job/three-and-four", "", NEEDS, tree, NULL,
     "ROOT = job supervisor async\n"
     "MIDDLE = job:1 supervisor:1 launch:1\n"
     "LEAF = launch:1 deferred:1 launch:2 deferred:2\n"
     "END = finish:1 cancel-job:1 finish:2 fail:2 cancel-job:2 finish:3 fail:3\n"
     "MORE = launch:1 async:2 lazy-launch:2 job:3 launch:3\n"
     "ROAM = END fail:1 stop:2 stop:3 cancel-job:3 finish:4 fail:4 fail:4 MORE join:1 join:2 on-completion:2\n"
     "then job-state:1 job-state:2 job-state:3 children:1 finish:3 finish:2 finish:1 await:1 "
     "job-state:1\n"
     "ROOT MIDDLE LEAF END*2\n"
     "ROOT MIDDLE LEAF ROAM?600\n"},
    {"sweep/job/relays", "", NEEDS, tree, NULL,
     "ROOT = job supervisor deferred launch async\n"
     "UPPER = job:1 supervisor:1 deferred:1 launch:1\n"
     "LOWER = job:2 supervisor:2 deferred:2 async:2\n"
     "then job-state:1 job-state:2 job-state:3 finish:3 finish:2 finish:1 job-state:1\n"
     "ROOT UPPER LOWER launch:3 fail:4\n"},
    {"sweep/job/clauses", "", NEEDS " select", clauses, NULL,
     "ROOT = job deferred launch async lazy-launch lazy-async\n"
     "END = finish:1 fail:1 cancel-job:1 cancel-first\n"
     "WAITER = on-join:1 on-await:1\n"
     "ALL = END WAITER cancelled-on-join:1 cancelled-on-await:1 launch:1\n"
     "then job-state:1 finish:1 finish:2 on-await:1\n"
     "ROOT ALL*3\n"
     "ROOT WAITER END + END\n"},
    /* The job of a producer that has finished is not cancelled. Only in Kotlin is that job the same
     * object as the channel, which this would empty. */
    {"sweep/job/producer", "", "context dispatchers jobs builders channels produce", producer, NULL,
     "ROOT = job supervisor launch\n"
     "USE = fail:1 launch:1 send-inside close-inside cancel-producer receive\n"
     "ALONE = USE finish:1 stop:1 await-close await-close-outside\n"
     "CANCELLED = USE cancel-job:1\n"
     "CHILD = finish:2 fail:2 cancel-job:1 fail:1 send-inside close-inside cancel-producer "
     "receive await-close\n"
     "then job-state:1 job-state:2 is-closed-for-receive finish:2 finish:1 try-receive "
     "try-receive\n"
     "produce ALONE*3\n"
     "produce CANCELLED*3\n"
     "ROOT produce:1 CHILD*3\n"
     "ROOT cancel-job:1 produce:1 CHILD*1\n"},
};
K_SWEEPS(cases);
