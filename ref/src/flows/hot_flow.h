/* A shared or a state flow, as a flow: a handle to a kont__shared. */
#ifndef KONT__HOT_FLOW_H
#define KONT__HOT_FLOW_H

#include "flow.h"
#include "shared.h"

/* subscription.c */

/* Makes one. Takes `shared`, and passes NULL on. */
kont_flow *kont__hot_flow_new(kont__shared *shared);

/* Another handle to the same. It takes `companion`, an object that is to live as long as that
 * handle and its subscribers do. */
kont_flow *kont__hot_flow_with(kont_flow *flow, void *companion);

/* What is behind `flow` if that is a hot flow, and otherwise NULL. */
kont__shared *kont__shared_in(kont_flow *flow);

#define KONT__CHECK_SHARED(argument)                                                               \
    KONT__CHECK_OBJECT_IN(__func__, argument, kont__shared_in(argument),                           \
                          "`" #argument "` is not a shared flow")

#endif
