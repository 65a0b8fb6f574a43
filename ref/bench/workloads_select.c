/* The workload of one wide select. */
#include "bench.h"

#include <stdlib.h>

static kont_clause *clauses;

/* { channels[index].send(1) } */
KONT_ROUTINE(sender, .arity = 1) {
    return kont_channel_send(clauses[kont_as_int(call->data)].source, kont_int(1), call->frame);
}

/* { launch(a sender to the last channel); tally += 1 + select { the index of any channel } } */
KONT_ROUTINE(selector, .arity = 1, .locals = sizeof(size_t)) {
    size_t *chosen = kont_call_locals(call);
    int count = (int)kont_as_int(call->data);
    KONT_BEGIN;
    launch_routine(call, KONT_START_DEFAULT, &sender, count - 1);
    KONT_AWAIT(kont_select(clauses, (size_t)count, chosen, call->frame));
    tally += 1 + (long)*chosen;
    KONT_END;
}

void select_clauses(int size) {
    clauses = made(calloc((size_t)size, sizeof *clauses));
    for (int i = 0; i < size; i++) {
        kont_channel *channel;
        must(kont_channel_new(KONT_RENDEZVOUS, KONT_SUSPEND, (kont_on_undelivered){0}, &channel));
        clauses[i] = (kont_clause){.kind = KONT_ON_RECEIVE, .source = channel};
    }
    run_routine(kont_empty_context(), &selector, size);
    for (int i = 0; i < size; i++) {
        kont_release(clauses[i].source);
    }
    free(clauses);
}
