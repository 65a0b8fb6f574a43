/* The workloads that contend on a pool of threads. jvm/Pool.kt has their source. */
#include "bench.h"

#include <stdatomic.h>

enum {
    BUFFER = 64,
    PAIRS = 4, /* of a sender and a receiver */
    CONTENDERS = 100
};

static kont_channel *channel;
static atomic_long received;

/* { repeat(count) { channel.send(1) } } */
KONT_ROUTINE(sender, .arity = 1, .locals = sizeof(int)) {
    int *sent = kont_call_locals(call);
    KONT_BEGIN;
    for (; *sent < kont_as_int(call->data); ++*sent) {
        KONT_AWAIT(kont_channel_send(channel, kont_int(1), call->frame));
    }
    KONT_END;
}

typedef struct receiver_locals {
    int count;
    long sum;
} receiver_locals;

/* { var sum = 0; repeat(count) { sum += channel.receive() }; received.addAndGet(sum) } */
KONT_ROUTINE(receiver, .arity = 1, .locals = sizeof(receiver_locals)) {
    receiver_locals *self = kont_call_locals(call);
    KONT_BEGIN;
    for (; self->count < kont_as_int(call->data); self->count++) {
        KONT_AWAIT(kont_channel_receive(channel, call->frame));
        self->sum += kont_as_int(kont_result_value(result));
    }
    received += self->sum;
    KONT_END;
}

/* { repeat(PAIRS) { launch(sender); launch(receiver) } } */
KONT_ROUTINE(exchange, .arity = 1) {
    int each = (int)kont_as_int(call->data) / PAIRS;
    for (int i = 0; i < PAIRS; i++) {
        launch_routine(call, KONT_START_DEFAULT, &sender, each);
        launch_routine(call, KONT_START_DEFAULT, &receiver, each);
    }
    return kont_success(kont_unit());
}

void contended_channel(int size) {
    must(kont_channel_new(BUFFER, KONT_SUSPEND, (kont_on_undelivered){0}, &channel));
    received = 0;
    run_routine(pool, &exchange, size);
    tally += received;
    kont_release(channel);
}

static kont_mutex *tally_lock;

/* { repeat(count) { mutex.lock(); tally++; mutex.unlock() } } */
KONT_ROUTINE(contender, .arity = 1, .locals = sizeof(int)) {
    int *turns = kont_call_locals(call);
    KONT_BEGIN;
    for (; *turns < kont_as_int(call->data); ++*turns) {
        KONT_AWAIT(kont_mutex_lock(tally_lock, kont_null(), call->frame));
        tally++;
        must(kont_mutex_unlock(tally_lock, kont_null()));
    }
    KONT_END;
}

/* { repeat(CONTENDERS) { launch(UNDISPATCHED, contender) }; mutex.unlock() } */
KONT_ROUTINE(contest, .arity = 1) {
    int each = (int)kont_as_int(call->data) / CONTENDERS;
    for (int i = 0; i < CONTENDERS; i++) {
        launch_routine(call, KONT_START_UNDISPATCHED, &contender, each);
    }
    return kont_unit_or(kont_mutex_unlock(tally_lock, kont_null()));
}

/* All wait before the first may lock. Otherwise each could finish before the next has begun. */
void contended_mutex(int size) {
    tally_lock = made(kont_mutex_new(true));
    run_routine(pool, &contest, size);
    kont_release(tally_lock);
}
