/* From each small state, each pair of operations is made at once on two threads. */
#include "operations.h"

static void channel(void) {
    k_sweep(&channel_operations);
}

static void selects(void) {
    k_sweep(&channel_operations, &select_operations);
}

static void mutex(void) {
    k_sweep(&mutex_operations);
}

static void semaphore(void) {
    k_sweep(&semaphore_operations);
}

static void shared(void) {
    k_sweep(&shared_flow_operations, &subscriber_operations);
}

static void state(void) {
    k_sweep(&state_flow_operations, &subscriber_operations);
}

static void tree(void) {
    k_sweep(&job_operations);
}

#define NEEDS "threads dispatchers jobs builders "
#define FLOWS NEEDS "lists flows shared-flows state-flows"
#define ON_A_CHANNEL                                                                               \
    "rounds 10\n"                                                                                  \
    "ACT = send receive try-send try-receive close cancel cancel-first cancelled-send "            \
    "cancelled-receive\n"                                                                          \
    "then is-empty try-receive try-send cancel\n"

static const k_case cases[] = {
    {"sweep/race/rendezvous", "", NEEDS "channels", channel, NULL,
     ON_A_CHANNEL "STATE = send receive\n"
                  "CLOSING = close close-with-cause cancel invoke-on-close\n"
                  "EACH = ACT CLOSING\n"
                  "channel:0 EACH\n"
                  "channel:0 STATE*1 ACT | ACT\n"
                  "channel:0 send*2 ACT | ACT\n"
                  "channel:0 receive*2 ACT | ACT\n"
                  "channel:0 send close ACT | ACT\n"
                  "channel:0 CLOSING | CLOSING\n"},
    {"sweep/race/buffered", "", NEEDS "channels", channel, NULL,
     ON_A_CHANNEL "STATE = send receive\n"
                  "OTHER = send try-send close cancel-first cancelled-send\n"
                  "KEEPING = OTHER receive try-receive cancelled-receive\n"
                  "channel:1 ACT\n"
                  "channel:1 STATE*1 KEEPING | KEEPING\n"
                  "channel:1 ACT | cancel\n"
                  "channel:1 STATE ACT | cancel\n"
                  "channel:1 send*2 KEEPING | KEEPING\n"
                  "channel:1 send*2 OTHER | cancel\n"
                  "channel:2 send close ACT | ACT\n"
                  "unlimited send ACT | ACT\n"},
    {"sweep/race/looks", "", NEEDS "channels", channel, NULL,
     "rounds 10\n"
     "KIND = channel:0 channel:1\n"
     "STATE = send receive close\n"
     "ACT = send receive close\n"
     "LOOK = is-empty is-closed-for-send is-closed-for-receive\n"
     "EACH = ACT LOOK\n"
     "then try-receive cancel\n"
     "KIND EACH\n"
     "KIND STATE*1 ACT | LOOK\n"
     "channel:1 send*2 ACT | LOOK\n"
     "channel:1 send*2 close ACT | LOOK\n"},
    /* Kotlin/JVM fails this one now and then, so it stands apart: its excuse hides no other. */
    {"sweep/race/freed-slot-against-cancel", "", NEEDS "channels", channel, NULL,
     ON_A_CHANNEL "rounds 300\n"
                  "TAKING = receive try-receive cancelled-receive\n"
                  "channel:1 ACT\n"
                  "channel:1 send*2 TAKING | cancel\n"},
    {"sweep/race/dropping", "", NEEDS "channels", channel, NULL,
     "rounds 10\n"
     "KIND = conflated drop-latest:1\n"
     "STATE = send receive\n"
     "ACT = send receive try-receive close cancel cancel-first\n"
     "then is-empty try-receive try-send cancel\n"
     "KIND ACT\n"
     "KIND STATE*1 ACT | ACT\n"},
    {"sweep/race/select", "", NEEDS "channels select", selects, NULL,
     "rounds 10\n"
     "STATE = send-or-receive receive-or-receive\n"
     "ACT = on-send on-receive send receive try-send-other close cancel-first\n"
     "EACH = STATE ACT\n"
     "then try-receive try-receive-other cancel cancel-other\n"
     "channel:0 EACH\n"
     "channel:0 STATE*1 ACT | ACT\n"
     "channel:0 STATE | ACT\n"
     "channel:1 send*2 ACT | ACT\n"},
    {"sweep/race/mutex", "", NEEDS "mutex", mutex, NULL,
     "rounds 20\n"
     "STATE = lock:1\n"
     "ACT = lock lock:2 try-lock unlock cancelled-lock cancel-first is-locked\n"
     "then is-locked holds-lock:2 unlock try-lock\n"
     "mutex ACT\n"
     "mutex ACT | ACT\n"
     "locked-mutex STATE*2 ACT | ACT\n"},
    {"sweep/race/semaphore", "", NEEDS "semaphore", semaphore, NULL,
     "rounds 20\n"
     "STATE = acquire\n"
     "ACT = acquire try-acquire release cancelled-acquire cancel-first\n"
     "then available-permits release available-permits\n"
     "semaphore:2:1 ACT\n"
     "semaphore:3:2 STATE*3 ACT | ACT\n"},
    {"sweep/race/shared", "", FLOWS, shared, NULL,
     "rounds 10\n"
     "KIND = shared:1 shared-drop-oldest:1\n"
     "STATE = collect emit\n"
     "ACT = emit try-emit collect let-go-first throw-in-first cancel-last reset-replay-cache\n"
     "UNBUFFERED = emit collect let-go-first throw-in-first\n"
     "then replay-cache count let-go-first try-emit\n"
     "KIND ACT\n"
     "KIND STATE*1 ACT | ACT\n"
     "KIND collect-slowly emit*3 ACT | ACT\n"
     "shared collect-slowly emit*2 UNBUFFERED | UNBUFFERED\n"},
    {"sweep/race/state", "", FLOWS, state, NULL,
     "rounds 20\n"
     "STATE = watch watch-slowly\n"
     "ACT = set:1 set:2 compare-and-set:1:0 update watch let-go-first cancel-first\n"
     "then value state-cache count let-go-first update\n"
     "state:1 ACT\n"
     "state:1 STATE*1 ACT | ACT\n"},
    {"sweep/race/jobs", "", "context deferred " NEEDS, tree, NULL,
     "rounds 10\n"
     "ROOT = deferred lazy-async\n"
     "CHILD = deferred:1 launch:1\n"
     "ONE = finish:1 fail:1 cancel-job:1 start:1 await:1 on-completion:1\n"
     "TWO = finish:1 fail:1 cancel-job:1 finish:2 fail:2 cancel-job:2\n"
     "then job-state:1 job-state:2 children:1 finish:2 finish:1 await:1\n"
     "deferred ONE\n"
     "ROOT ONE | ONE\n"
     "async CHILD TWO | TWO\n"},
};
K_SWEEPS(cases);
