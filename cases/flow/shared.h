/* Operators that pass their values on as they are, for the rules that hold for each of them. */
#ifndef CASES_FLOW_SHARED_H
#define CASES_FLOW_SHARED_H

#include <case.h>

enum {
    TRANSFORM = 1,
    MAP,
    FILTER,
    ON_EACH,
    TAKE,
    TAKE_WHILE,
    ON_START,
    ON_COMPLETION,
    CATCH,
    RETRY,
    RETRY_WHEN,

    BUFFER,
    RENDEZVOUS,
    ON_ELEMENT,
    ON_DISPATCHER,
    CHANNEL_FLOW,
    CALLBACK_FLOW,
    CONFLATE,

    MERGE,
    CONCAT,
    FLAT_MAP_MERGE,
    LATEST,
    ZIP,
    ZIP_SECOND,
    COMBINE,

    TIMEOUT,
    DEBOUNCE,

    CANCELLABLE,
    DROP_OLDEST,
    OUTER_CONCAT,
    OUTER_MERGE,
    OUTER_LATEST,
    COLLECT_LATEST,
    COMBINE_SECOND,
    SAMPLE
};

enum {
    MANY = 150,
    PERIOD = 10,
    MINUTE = 60000
};

/* X(name) for each operator of a group, in that order. The last of a group may drop values. */
/* clang-format off */
#define SEQUENTIAL(X) X("transform") X("map") X("filter") X("on-each") X("take") X("take-while") \
    X("on-start") X("on-completion") X("catch") X("retry") X("retry-when")
#define LOSSLESS_BUFFERING(X) X("buffer") X("rendezvous") X("on-element") X("on-dispatcher") \
    X("channel-flow") X("callback-flow")
#define BUFFERING(X) LOSSLESS_BUFFERING(X) X("conflate")
#define LOSSLESS_MERGING(X) X("merge") X("concat") X("flat-map-merge") X("latest") X("zip") \
    X("zip-second")
#define MERGING(X) LOSSLESS_MERGING(X) X("combine")
#define TIMED(X) X("timeout") X("debounce")
#define FURTHER(X) X("cancellable") X("drop-oldest") X("outer-concat") X("outer-merge") \
    X("outer-latest") X("collect-latest") X("combine-second")
#define ALL_BUT_SAMPLE(X) SEQUENTIAL(X) BUFFERING(X) MERGING(X) TIMED(X) FURTHER(X)
#define EVERY_OPERATOR(X) ALL_BUT_SAMPLE(X) X("sample")
/* clang-format on */

extern const char *const operator_names[];

k_ref through_operator(int which, k_ref up);

/* Runs the queue, lets one PERIOD pass, and runs the queue again. */
void pass_a_period(void);

#endif
