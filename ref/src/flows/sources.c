/* flow { } and flowOf. */
#include "../stdlib/snapshot.h"
#include "flow.h"

typedef struct block_flow {
    kont_flow flow;
    kont_function *block;
    KONT__OWNS_THE_ABOVE;
} block_flow;

KONT_ROUTINE(collect_block, .arity = 0) {
    block_flow *self = kont__self(call);
    return kont__call_with_checked(self->block, self->flow.downstream, call->frame);
}

kont_flow *kont_flow_new(kont_function *block) {
    return KONT__NEW_FLOW(block_flow, &collect_block, .block = KONT__GIVEN_FUNCTION(block, 1));
}

typedef struct listed_flow {
    kont_flow flow;
    kont__snapshot *values;
    KONT__OWNS_THE_ABOVE;
    size_t next;
} listed_flow;

/* It never looks at the job. [FLOW-11] */
KONT_ROUTINE(collect_listed, .arity = 0) {
    listed_flow *self = kont__self(call);
    KONT_BEGIN;
    while (self->next < self->values->count) {
        KONT_AWAIT(
            kont_emit(self->flow.downstream, self->values->items[self->next++], call->frame));
    }
    KONT_END;
}

kont_flow *kont_flow_of(const kont_value *values, size_t count) {
    KONT__CHECK(values || count == 0, "`values` is NULL");
    kont__snapshot *list = kont__snapshot_new(count);
    for (size_t i = 0; i < count && !KONT__OOM(!list); i++) {
        kont__snapshot_add(list, kont_value_retain(values[i]));
    }
    return KONT__NEW_FLOW(listed_flow, &collect_listed, .values = kont__given(list));
}
