/* The laws of flow operators. spec/models/operators.c is the table that these plans draw on. */
#include "pipeline.h"

#define NEEDS "context dispatchers jobs builders flows"
#define WITH_CHANNELS NEEDS " channels channel-flows"
#define WITH_ALL WITH_CHANNELS " merged-flows cancellable delay timed-flows"

#define SEQUENTIAL "transform map filter on-each cancellable on-start on-flow-completion in-flow "
#define STOPPING "take take-while "
#define HANDLING "catch retry retry-when "
#define BUFFERING                                                                                  \
    "buffer buffer-of:0 buffer-drop-latest conflate flow-on-element flow-on-dispatcher "           \
    "in-channel-flow in-callback-flow "
#define MERGING                                                                                    \
    "merge merge-second flat-map-concat flat-map-merge:1 flat-map-merge:2 in-flat-map-concat "     \
    "in-flat-map-merge:2 transform-latest in-transform-latest zip zip-second combine "             \
    "combine-second "
#define TIMED "debounce sample timeout "

#define THEN(more) "then end-partners is-over " more "cancel-collector count-running\n"

/* Each way of ending, before the first value, after some, and with one under way. */
#define ENDINGS                                                                                    \
    "VALUE = upstream-emits\n"                                                                     \
    "END = upstream-ends upstream-fails\n"                                                         \
    "ANY = END cancel-collector\n"                                                                 \
    "THROW = throw-at:2 throw-at:0\n"                                                              \
    "WAIT = wait-at:2 wait-at:0\n"                                                                 \
    "CANCEL = cancel-at:2 cancel-at:0\n"                                                           \
    "upstream ALL BY VALUE*2 ANY\n"                                                                \
    "upstream ALL BY VALUE*1 THROW upstream-emits END\n"                                           \
    "upstream ALL BY WAIT upstream-emits ANY\n"                                                    \
    "upstream ALL BY CANCEL upstream-emits\n"                                                      \
    "upstream ALL cancel-at-start BY\n" /* The upstream never waits. */                            \
    "upstream ALL END BY\n"                                                                        \
    "upstream ALL upstream-bursts BY\n"                                                            \
    "upstream ALL THROW upstream-bursts BY\n"                                                      \
    "upstream PLAIN upstream-bursts END by-collect\n" /* It fails while it is being stopped. */    \
    "fragile-upstream PLAIN BY VALUE*1 cancel-collector\n"                                         \
    "fragile-upstream PLAIN BY THROW upstream-emits\n"                                             \
    "fragile-upstream PLAIN by-first upstream-emits*2\n" /* The same flow is collected again. */   \
    "upstream ALL by-collect VALUE*2 END cancel-collector by-collect upstream-emits*2 END\n"

/* Two operators side by side, which a runtime may fuse. */
#define PAIRS(first, second)                                                                       \
    "upstream " first " " second                                                                   \
    " by-collect upstream-emits ANY\n"                                                             \
    "upstream " first " " second                                                                   \
    " by-collect THROW upstream-emits\n"                                                           \
    "upstream " first " " second                                                                   \
    " by-collect wait-at:0 upstream-emits ANY\n"                                                   \
    "upstream " first " " second " upstream-bursts by-first\n"
#define PAIR_SETS                                                                                  \
    "ANY = upstream-ends upstream-fails cancel-collector\n"                                        \
    "THROW = throw-at:3 throw-at:0\n"

static const k_case cases[] = {
    {"sweep/law/sequential", "", NEEDS, sweep_pipelines, K_WITH(0),
     "PLAIN = " SEQUENTIAL "\n"
     "ALL = PLAIN " STOPPING HANDLING "\n"
     "BY = by-collect by-first by-launch-in\n" THEN("") ENDINGS},
    {"sweep/law/buffering", "", WITH_CHANNELS, sweep_pipelines, K_WITH(0),
     "PLAIN = " BUFFERING "\n"
     "ALL = PLAIN\n"
     "BY = by-collect by-first by-produce-in\n" THEN("") ENDINGS},
    {"sweep/law/merging", "", NEEDS " merged-flows", sweep_pipelines, K_WITH(0),
     "PLAIN = " MERGING "\n"
     "ALL = PLAIN\n"
     "BY = by-collect by-first by-collect-latest\n" THEN("") ENDINGS},
    {"sweep/law/timed", "", NEEDS " cancellable delay timed-flows", sweep_pipelines,
     K_WITH(HAS_A_CLOCK),
     "PLAIN = " TIMED "\n"
     "ALL = PLAIN\n"
     "BY = by-collect by-first\n" THEN("count-timers ") ENDINGS},
    {"sweep/law/sequential-pairs", "", NEEDS, sweep_pipelines, K_WITH(0),
     "ALL = " SEQUENTIAL STOPPING HANDLING "\n" PAIR_SETS THEN("") PAIRS("ALL", "ALL")},
    {"sweep/law/concurrent-pairs", "", WITH_ALL, sweep_pipelines, K_WITH(HAS_A_CLOCK),
     "ALL = " BUFFERING MERGING TIMED "\n"
     "OTHER = map on-flow-completion take catch retry in-flow\n" PAIR_SETS THEN("count-timers ")
         PAIRS("ALL", "ALL") PAIRS("ALL", "OTHER") PAIRS("OTHER", "ALL")},
    {"sweep/law/suppression", "", NEEDS " exceptions", sweep_pipelines, K_WITH(0),
     "ALL = " SEQUENTIAL STOPPING HANDLING "\n"
     "CALLING = transform map filter on-each take-while\n"
     "HANDLER = on-flow-completion " HANDLING "\n"
     "THROW = throw-at:3 throw-at:0\n" THEN(
         "has-suppressed ") "fragile-upstream HANDLER CALLING by-collect THROW upstream-emits\n"
                            "fragile-upstream ALL HANDLER by-collect throw-at:0 upstream-emits\n"
                            "fragile-upstream HANDLER by-first upstream-emits*2\n"
                            "fragile-upstream ALL HANDLER by-first upstream-emits*2\n"
                            "upstream ALL on-flow-completion by-collect throw-at:3 upstream-fails\n"
                            "upstream on-flow-completion ALL by-collect throw-at:2 upstream-fails\n"},
    {"sweep/law/context", "", WITH_ALL " interception", sweep_pipelines,
     K_WITH(HAS_A_CLOCK | HAS_INTERCEPTION),
     "ALL = " SEQUENTIAL STOPPING HANDLING BUFFERING MERGING "\n"
     "TIMED = " TIMED "\n"
     "ON = flow-on-element flow-on-dispatcher\n"
     "FUSING = ON buffer buffer-of:0 buffer-drop-latest conflate in-channel-flow in-callback-flow "
     "merge flat-map-merge:2 transform-latest\n"
     "BY = by-collect by-first by-launch-in by-produce-in by-collect-latest\n"
     "then upstream-emits upstream-fails element-at:1 element-at:2 element-at:3 element-at:0 "
     "dispatcher-at:1 dispatcher-at:2 dispatcher-at:3 dispatcher-at:0\n"
     "upstream ALL ON by-collect\n"
     "upstream ON ALL by-collect\n"
     "upstream TIMED ON by-collect\n"
     "upstream ON TIMED by-collect\n"
     "upstream FUSING FUSING ON by-collect\n"
     "upstream ON FUSING FUSING by-collect\n"
     "upstream FUSING ON FUSING by-collect\n"
     "upstream FUSING FUSING in-flow by-collect\n"
     "upstream FUSING ON BY\n"},
};
K_SWEEPS(cases);
