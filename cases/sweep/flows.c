/* Shared flows, whose arguments are the replay and the extra capacity; and state flows. */
#include "operations.h"

static void shared(void) {
    k_sweep(&shared_flow_operations, &subscriber_operations);
}

static void state(void) {
    k_sweep(&state_flow_operations, &subscriber_operations);
}

#define NEEDS "dispatchers jobs builders lists flows shared-flows state-flows"
#define SETS                                                                                       \
    "FEW = emit collect collect-slowly let-go-first\n"                                             \
    "BASIC = FEW cancel-first cancel-last throw-in-first reset-replay-cache\n"                     \
    "ALL = BASIC try-emit try-emit-null let-go-last cancel-second cancelled-emit "                 \
    "cancelled-collect collect-own collect-count stop-in-first\n"                                  \
    "ROAM = ALL FEW emit emit let-go-first let-go-last replay-cache\n"                             \
    "OPEN = emit emit try-emit let-go-first let-go-last cancel-last cancel-second collect "        \
    "collect-slowly\n"
#define ENDING "then replay-cache count let-go-first try-emit collect throw-in-first\n"
#define WALKS                                                                                      \
    "KIND ROAM?400\n"                                                                              \
    "KIND collect-slowly OPEN~20\n"

static const k_case cases[] = {
    /* No emitter is cancelled here, so that Kotlin's own fault in that excuses no other. */
    {"sweep/shared/unbuffered", "", NEEDS, shared, NULL,
     "FEW = emit collect collect-slowly let-go-first\n"
     "ALL = FEW let-go-last throw-in-first throw-in-last try-emit reset-replay-cache "
     "cancelled-collect collect-own collect-count stop-in-first\n"
     "ROAM = ALL FEW emit emit\n" ENDING "shared ALL*3\n"
     "shared FEW*5\n"
     "shared collect cancel-first ALL*2\n"
     "shared collect-slowly emit emit cancel-first ALL*2\n"
     "shared ROAM?400\n"
     "shared FEW~20\n"},
    {"sweep/shared/unbuffered-with-cancelled-emitters", "", NEEDS, shared, NULL,
     "ALL = emit cancelled-emit collect let-go-first throw-in-first cancel-first cancel-second "
     "cancel-last\n" ENDING "shared collect ALL*3\n"
     "shared collect-slowly emit ALL*4\n"},
    {"sweep/shared/replay", "", NEEDS, shared, NULL,
     "KIND = shared:1 shared:2 shared:1:1 shared:2:1 shared:9 shared:3:30\n" SETS ENDING
     "KIND ALL*2\n"
     "shared:1 BASIC*4\n"
     "shared:1 collect-slowly emit*2 BASIC*3\n"
     "shared:1:1 collect-slowly emit*3 BASIC*3\n"
     "shared:2 collect-slowly emit*2 FEW*4\n" WALKS},
    {"sweep/shared/extra-buffer", "", NEEDS, shared, NULL,
     "KIND = shared:0:1 shared:0:2 shared:0:3 shared:0:16\n" SETS ENDING "KIND ALL*2\n"
     "shared:0:1 collect-slowly emit*2 BASIC*3\n"
     "shared:0:1 FEW*5\n"
     "shared:0:2 collect-slowly emit*3 BASIC*3\n" WALKS},
    {"sweep/shared/dropping", "", NEEDS, shared, NULL,
     "SMALL = shared-drop-oldest:1 shared-drop-oldest:0:1 shared-drop-oldest:1:1 "
     "shared-drop-latest:1 shared-drop-latest:0:1 shared-drop-latest:1:1\n"
     "KIND = SMALL shared-drop-oldest:2:7 shared-drop-latest:2:7\n" SETS ENDING "SMALL ALL*2\n"
     "SMALL collect-slowly emit*2 BASIC*3\n"
     "REFUSED = shared-drop-oldest shared-drop-latest shared-drop-oldest:-1:2 shared-drop-latest:2:-1\n"
     "REFUSED\n" WALKS},
    /* The buffer grows after its start has moved: with values, or with emitters that wait. */
    {"sweep/shared/growing", "", NEEDS, shared, NULL,
     "KIND = shared:1 shared:70 shared:0:70 shared:5:28 shared-drop-oldest:3:64 "
     "shared-drop-latest:33:33\n"
     "MIDWAY = collect collect-slowly reset-replay-cache cancel-last replay-cache\n" ENDING
     "KIND MIDWAY\n"
     "KIND collect-slowly emit/let-go-first*3 emit*5 MIDWAY emit*70 let-go-first*80\n"
     "KIND emit*7 collect-slowly emit*12 let-go-first*9 MIDWAY emit*70 let-go-first*90\n"
     "KIND collect-slowly emit*30 let-go-first*21 MIDWAY emit*70 cancel-first let-go-first\n"},
    /* Many emitters wait, the subscribers leave, and the flow must be as good as new. */
    {"sweep/shared/after-a-jam", "", NEEDS, shared, NULL,
     "KIND = shared shared:1 shared:2 shared:0:1 shared:0:2 shared:1:1\n"
     "LEAVE = throw-in-first stop-in-first\n"
     "ACT = collect collect-slowly emit try-emit reset-replay-cache\n" ENDING
     "KIND collect-slowly emit*5 LEAVE ACT*2\n"
     "KIND collect-slowly emit*12 LEAVE ACT*3\n"
     "KIND collect-slowly*2 emit*7 LEAVE LEAVE ACT*2\n"
     "KIND collect-slowly emit*7 collect-slowly LEAVE ACT*2\n"},
    {"sweep/shared/before-the-subscriber-runs", "", NEEDS, shared, NULL,
     "KIND = shared:1 shared:0:1 shared-drop-oldest:1 shared-drop-latest:0:1\n"
     "BEFORE = collect collect-slowly emit\n"
     "FIRST = try-emit let-go-first cancel-first\n"
     "SECOND = try-emit emit cancel-first cancel-last collect reset-replay-cache\n"
     "EACH = BEFORE SECOND\n" ENDING "KIND EACH\n"
     "KIND BEFORE*2 FIRST + SECOND\n"
     "KIND collect-slowly emit*3 BEFORE*1 FIRST + SECOND\n"},
    {"sweep/state/value", "", NEEDS, state, NULL,
     "KIND = state:0 state:1\n"
     "FEW = set:1 set:2 watch watch-slowly let-go-first cancel-first\n"
     "ALL = FEW set:0 emit-state:2 cancelled-emit-state:2 try-emit-state:1 compare-and-set:1:2 "
     "compare-and-set:0:1 compare-and-set:1:1 update reset-state cancelled-watch throw-in-first "
     "collect-count stop-in-first\n"
     "OPEN = FEW update update cancel-second let-go-last\n"
     "then value state-cache count let-go-first update watch\n"
     "KIND ALL*2\n"
     "state:1 watch-slowly ALL*2\n"
     "state:1 FEW*4\n"
     "KIND ALL?300\n"
     "KIND OPEN~20\n"},
    {"sweep/state/before-the-subscriber-runs", "", NEEDS, state, NULL,
     "BEFORE = watch watch-slowly set:2\n"
     "ACT = set:1 set:2 update cancel-first let-go-first watch\n"
     "EACH = BEFORE ACT\n"
     "then value state-cache count let-go-first update\n"
     "state:1 EACH\n"
     "state:1 BEFORE*2 ACT + ACT\n"},
};
K_SWEEPS(cases);
