/* select, with clauses on two channels of one kind. */
#include "operations.h"

static void selects(void) {
    k_sweep(&channel_operations, &select_operations);
}

#define NEEDS "dispatchers jobs builders channels select"
#define SETS                                                                                       \
    "ONE = on-send on-receive on-receive-catching cancelled-on-send cancelled-on-receive\n"        \
    "TWO = send-or-send send-or-receive receive-or-send receive-or-receive\n"                      \
    "PLAIN = try-send try-receive close close-with-cause cancel cancel-first\n"                    \
    "OTHER = try-send-other try-receive-other close-other\n"                                       \
    "ALL = ONE TWO PLAIN OTHER send receive cancelled-send-or-receive\n"                           \
    "MOST = on-send on-receive TWO try-send try-receive close cancel cancel-first OTHER\n"         \
    "OPEN = on-send on-receive TWO send receive try-send-other try-receive-other cancel-second\n"  \
    "then try-receive try-send try-receive-other cancel cancel-other\n"

static const k_case cases[] = {
    {"sweep/select/rendezvous", "", NEEDS, selects, NULL,
     SETS "channel:0 ALL*2\n"
          "channel:0 MOST*3\n"
          "channel:0 ALL?200\n"
          "channel:0 OPEN?200\n"
          "channel:0 OPEN~20\n"
          "channel:0 on-receive*70 cancel-second*66 on-send*5\n"
          "channel:0 on-send*70 cancel-second*66 on-receive*5\n"
          "channel:0 close on-send*40 on-receive\n"},
    {"sweep/select/buffered", "", NEEDS, selects, NULL,
     SETS "KIND = channel:1 channel:2 unlimited\n"
          "KIND ALL*2\n"
          "channel:1 try-send try-send-other ALL*2\n"
          "channel:1 MOST*3\n"
          "unlimited try-send*70 close ONE cancel\n"
          "KIND ALL?200\n"
          "KIND OPEN?200\n"
          "KIND OPEN~20\n"},
    {"sweep/select/dropping", "", NEEDS, selects, NULL,
     SETS "KIND = conflated drop-latest:1\n"
          "KIND ALL*2\n"
          "KIND OPEN?200\n"},
    {"sweep/select/timeouts", "", "delay " NEEDS, selects, NULL,
     "KIND = channel:0 channel:1\n"
     "TIMED = send-or-timeout:1 receive-or-timeout:1\n"
     "ACT = pass-time try-send try-receive close cancel-first\n"
     "ALL = TIMED ACT send-or-timeout receive-or-timeout cancelled-receive-or-timeout\n"
     "then try-receive pass-time try-send cancel\n"
     "KIND ALL*3\n"
     "KIND TIMED ACT + ACT\n"},
    {"sweep/select/unbiased", "", NEEDS, selects, NULL,
     "ALL = receive-either try-send try-send-other close cancel-first\n"
     "then try-receive try-receive-other cancel\n"
     "channel:1 ALL*4\n"
     "ACT = try-send try-send-other close-other cancel cancel-first\n"
     "channel:1 ACT*2 cancelled-receive-either\n"
     "channel:0 receive-either ACT + ACT\n"},
    {"sweep/select/before-it-runs", "", NEEDS, selects, NULL,
     SETS "KIND = channel:0 channel:1\n"
          "WAITER = on-send on-receive on-receive-catching TWO\n"
          "ACT = try-send try-receive close cancel cancel-first OTHER\n"
          "KIND ALL\n"
          "KIND WAITER ACT + ACT\n"
          "channel:0 WAITER TWO ACT + cancel-first\n"
          "channel:1 try-send try-send-other WAITER ACT + ACT\n"},
    /* Whatever asks about a channel, or uses it without select, while clauses wait there. */
    {"sweep/select/seen-from-outside", "", NEEDS, selects, NULL,
     "KIND = channel:0 channel:1\n"
     "WAITER = on-send on-receive on-receive-catching send-or-receive receive-or-send\n"
     "CHANGE = send receive try-send-other close close-with-cause cancel cancel-first\n"
     "LOOK = is-empty is-closed-for-receive is-closed-for-send invoke-on-close has-next "
     "receive-catching consume-each\n"
     "EACH = WAITER CHANGE LOOK\n"
     "then is-empty is-closed-for-receive close is-closed-for-receive try-receive is-empty "
     "is-closed-for-receive cancel\n"
     "KIND EACH\n"
     "KIND WAITER LOOK\n"
     "channel:0 WAITER CHANGE LOOK\n"
     "channel:0 WAITER WAITER CHANGE\n"
     "channel:1 try-send WAITER CHANGE LOOK\n"},
    /* One step decides several selects, and the next finds their other clauses still queued. A
     * select also serves a waiter that is cancelled before it runs. */
    {"sweep/select/several-before-they-run", "", NEEDS, selects, NULL,
     "KIND = channel:0 channel:1\n"
     "RECEIVER = receive receive-catching has-next on-receive on-receive-catching\n"
     "SENDER = send on-send\n"
     "GIVE = try-send SENDER close close-with-cause cancel\n"
     "TAKE = try-receive receive on-receive close cancel\n"
     "EACH = RECEIVER GIVE TAKE\n"
     "then try-receive try-send cancel\n"
     "KIND EACH\n"
     "KIND receive-or-receive*3 RECEIVER close-other + GIVE\n"
     "KIND RECEIVER receive-or-receive*3 RECEIVER close-other + GIVE\n"
     "KIND try-send send-or-receive*3 SENDER close-other + TAKE\n"
     "channel:0 receive-or-receive*40 receive close-other + GIVE\n"
     "channel:0 send-or-receive*40 send close-other + TAKE\n"
     "KIND RECEIVER SENDER + cancel-first\n"
     "KIND try-send SENDER RECEIVER + cancel-first\n"},
    {"sweep/select/throwing-callback", "", "context " NEEDS, selects, NULL,
     "KIND = channel:0:1 channel:1:1\n"
     "RECEIVER = on-receive on-receive-catching receive-catching has-next\n"
     "ALL = on-send send-or-receive try-send try-send-other close cancel cancel-first\n"
     "EACH = RECEIVER ALL\n"
     "then try-receive cancel\n"
     "KIND EACH\n"
     "KIND ALL*3\n"
     "KIND RECEIVER try-send + cancel-first\n"},
};
K_SWEEPS(cases);
