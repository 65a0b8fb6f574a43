/* Channels of each capacity and policy. A second argument of 1 gives a channel a callback that
 * throws, and 2 gives it none. */
#include "operations.h"

static void channel(void) {
    k_sweep(&channel_operations);
}

#define NEEDS "dispatchers jobs builders channels"
#define SETS                                                                                       \
    "FEW = send receive try-receive close cancel-first cancel-last\n"                              \
    "BASIC = FEW try-send close-with-cause cancel cancelled-send cancelled-receive\n"              \
    "ALL = BASIC receive-catching cancelled-receive-catching try-send-null invoke-on-close\n"      \
    "OPEN = send send receive receive try-send try-receive cancel-first cancel-second "            \
    "cancel-last\n"                                                                                \
    "ROAM = OPEN OPEN ALL is-empty\n"
#define ENDING                                                                                     \
    "then is-empty is-closed-for-receive try-receive try-send cancel is-closed-for-send\n"
#define WALKS                                                                                      \
    "KIND ROAM?200\n"                                                                              \
    "KIND OPEN~40\n"                                                                               \
    "KIND OPEN~20 close receive*3\n"

static const k_case cases[] = {
    {"sweep/channel/rendezvous", "", NEEDS, channel, NULL,
     "KIND = channel:0\n" SETS ENDING "KIND ALL*3\n"
     "KIND FEW FEW BASIC BASIC\n"
     "channel:0:2 BASIC*2\n" WALKS},
    {"sweep/channel/buffer-of-one", "", NEEDS, channel, NULL,
     "KIND = channel:1\n" SETS ENDING "KIND ALL*3\n"
     "KIND FEW FEW BASIC BASIC\n"
     "channel:1:2 BASIC*2\n" WALKS},
    {"sweep/channel/larger-buffers", "", NEEDS, channel, NULL,
     "KIND = channel:2 channel:3 channel:8 channel:33 buffered\n" SETS ENDING "KIND ALL*2\n"
     "channel:2 try-send*2 BASIC*3\n"
     "buffered try-send*63 FEW*2\n"
     "channel:-3\n"
     "channel:-1000\n" WALKS},
    {"sweep/channel/unlimited", "", NEEDS, channel, NULL,
     "KIND = unlimited\n" SETS ENDING "KIND ALL*3\n"
     "unlimited:0:2 BASIC*2\n"
     "unlimited-dropping BASIC*2\n" WALKS},
    {"sweep/channel/drop-oldest", "", NEEDS, channel, NULL,
     "KIND = conflated conflated:0:2 drop-oldest:0 drop-oldest:2 drop-oldest:9\n" SETS ENDING
     "KIND ALL*2\n"
     "conflated ALL*3\n"
     "drop-oldest:-2 FEW*2\n"
     "drop-oldest:-1\n"
     "drop-oldest:-3\n"
     "drop-oldest:2 try-send BASIC*3\n" WALKS},
    {"sweep/channel/drop-latest", "", NEEDS, channel, NULL,
     "KIND = drop-latest:0 drop-latest:1:2 drop-latest:2 drop-latest:9\n" SETS ENDING "KIND ALL*2\n"
     "drop-latest:1 ALL*3\n"
     "drop-latest:-2 FEW*2\n"
     "drop-latest:-1\n"
     "drop-latest:-4\n"
     "drop-latest:2 try-send BASIC*3\n" WALKS},
    {"sweep/channel/iterators", "", NEEDS, channel, NULL,
     "KIND = channel:0 channel:1 unlimited conflated\n"
     "ALL = has-next next send close close-with-cause cancel cancel-first receive "
     "cancelled-has-next consume-each cancelled-consume-each\n"
     "FEW = has-next next send close cancel-first\n"
     "then next has-next next try-send is-closed-for-send cancel\n"
     "KIND ALL*3\n"
     "channel:1 FEW*4\n"
     "KIND consume-each try-send + cancel-first\n"
     "ROAM = FEW has-next next send send ALL\n"
     "KIND ROAM?200\n"},
    {"sweep/channel/throwing-callback", "", "context " NEEDS, channel, NULL,
     "KIND = channel:0:1 channel:1:1 conflated:0:1 drop-latest:1:1\n"
     "ALL = send receive close cancel cancel-first cancelled-send\n"
     "then try-receive send cancel try-receive\n"
     "KIND ALL*3\n"
     "KIND receive send + cancel-first\n"
     "KIND ALL?100\n"},
    {"sweep/channel/throwing-blocks", "", NEEDS, channel, NULL,
     "KIND = channel:0 channel:2\n"
     "USE = send receive close close-with-cause cancel\n"
     "HANDLED = USE invoke-on-close-throwing\n"
     "CONSUMED = USE consume-each:1\n"
     "then is-closed-for-send try-receive close\n"
     "KIND HANDLED*3\n"
     "KIND CONSUMED*3\n"},
    {"sweep/channel/before-the-waiter-runs", "", NEEDS, channel, NULL,
     "KIND = channel:0 channel:1 unlimited conflated drop-latest:1\n"
     "WAITER = receive receive-catching has-next send\n"
     "FIRST = try-send try-receive close close-with-cause cancel cancel-first\n"
     "SECOND = try-send try-receive send receive close cancel cancel-first cancel-last\n"
     "EACH = WAITER FIRST\n"
     "then has-next next try-receive cancel\n"
     "KIND EACH\n"
     "KIND WAITER*2 FIRST + SECOND\n"
     "channel:1 send*3 FIRST + SECOND\n"},
    /* A runtime may keep elements and waiters in pages, and free a page of cancelled waiters. */
    {"sweep/channel/long-queues", "", NEEDS, channel, NULL,
     "KIND = channel:0 channel:40\n"
     "ROOMY = unlimited drop-oldest:40 drop-latest:40 conflated\n"
     "ACT = is-empty send try-send try-receive close cancel\n"
     "END = close cancel\n" ENDING "KIND send*110 receive*110\n"
     "KIND receive*70 send*70\n"
     "KIND send*110 END receive*111\n"
     "KIND receive*70 END\n"
     "KIND send/receive*70 ACT\n"
     "KIND send*32 END receive*33\n"
     "KIND send*64 END receive*65\n"
     "FULL = channel:1 channel:31 channel:32 channel:40\n"
     "FULL send*32 close send receive*33\n"
     "FULL send*32 close send*40 receive-catching*33\n"
     "FULL send*31 close send*40 try-receive*32\n"
     "FULL send*64 cancel-last*32 close send*40 receive*33\n"
     "KIND send*110 cancel-first*66 ACT receive*45\n"
     "KIND send*110 cancel-second*66 ACT receive*45\n"
     "KIND send*110 cancel-last*66 ACT receive*45\n"
     "KIND send/cancel-first*110 ACT receive*41\n"
     "KIND receive*70 cancel-first*66 ACT send*45\n"
     "KIND receive*70 cancel-second*66 ACT send*45\n"
     "KIND receive*70 cancel-last*66 ACT send*45\n"
     "KIND receive/cancel-first*70 ACT send*42\n"
     "ROOMY send*110 ACT receive*45\n"
     "ROOMY send*70 close ACT cancel\n"
     "FULL send*70 close ACT cancel\n"
     "ROOMY receive*70 cancel-second*66 send*50\n"},
};
K_SWEEPS(cases);
