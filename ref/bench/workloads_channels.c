/* The workloads of channels, select, Mutex and flows. jvm/Channels.kt has their source. */
#include "bench.h"

enum {
    BUFFER = 64,
    CONTENDERS = 4
};

static kont_channel *channels[2];

/* { repeat(count) { channel.send(1) } } */
static inline kont_result send_each(kont_channel *channel, kont_continuation *frame, locals *self,
                                    kont_result result) {
    while (!leaves(result) && self->captured-- > 0) {
        result = kont_channel_send(channel, kont_int(1), frame);
    }
    return result;
}

static kont_result left_sender_run(kont_continuation *frame, void *self, kont_result result) {
    return send_each(channels[0], frame, self, result);
}
LAMBDA(left_sender, 1);

static kont_result right_sender_run(kont_continuation *frame, void *self, kont_result result) {
    return send_each(channels[1], frame, self, result);
}
LAMBDA(right_sender, 1);

static kont_result receive(kont_continuation *caller) {
    return kont_channel_receive(channels[0], caller);
}

/* { launch(sender); repeat(size) { tally += channel.receive() } } */
static kont_result receiver_run(kont_continuation *frame, void *data, kont_result result) {
    locals *self = data;
    if (self->label == 0) {
        kont_release(launch(frame, &left_sender, self->captured));
    }
    return await_each(receive, frame, self, result);
}
LAMBDA(receiver, 1);

static kont_result select_either(kont_continuation *caller) {
    kont_clause clauses[] = {{.kind = KONT_ON_RECEIVE, .source = channels[0]},
                             {.kind = KONT_ON_RECEIVE, .source = channels[1]}};
    return kont_select(clauses, 2, NULL, caller);
}

/* { launch(a sender for each channel); repeat(size) { tally += select { ... } } } */
static kont_result selector_run(kont_continuation *frame, void *data, kont_result result) {
    locals *self = data;
    if (self->label == 0) {
        kont_release(launch(frame, &left_sender, self->captured / 2));
        kont_release(launch(frame, &right_sender, self->captured / 2));
    }
    return await_each(select_either, frame, self, result);
}
LAMBDA(selector, 1);

static void transfer(int capacity, const lambda_class *consumer, int size) {
    for (int i = 0; i < 2; i++) {
        must(kont_channel_new(capacity, KONT_SUSPEND, (kont_on_undelivered){0}, &channels[i]));
    }
    run_blocking(consumer, size);
    kont_release(channels[0]);
    kont_release(channels[1]);
}

void rendezvous(int size) {
    transfer(KONT_RENDEZVOUS, &receiver, size);
}

void buffered(int size) {
    transfer(BUFFER, &receiver, size);
}

void select_of_two(int size) {
    transfer(KONT_RENDEZVOUS, &selector, size);
}

static kont_mutex *contended;

/* { repeat(count) { mutex.lock(); yield(); tally++; mutex.unlock() } } */
static kont_result contender_run(kont_continuation *frame, void *data, kont_result result) {
    locals *self = data;
    while (!leaves(result)) {
        if (self->label == 1) {
            self->label = 2;
            result = kont_yield(frame);
            continue;
        }
        if (self->label == 2) {
            tally++;
            must(kont_mutex_unlock(contended, kont_null()));
        }
        if (self->captured-- == 0) {
            break;
        }
        self->label = 1;
        result = kont_mutex_lock(contended, kont_null(), frame);
    }
    return result;
}
LAMBDA(contender, 1);

/* { repeat(CONTENDERS) { launch(contender) } } */
static kont_result contest_run(kont_continuation *frame, void *data, kont_result result) {
    locals *self = data;
    for (int i = 0; i < CONTENDERS; i++) {
        kont_release(launch(frame, &contender, self->captured / CONTENDERS));
    }
    return result;
}
LAMBDA(contest, 1);

void mutex(int size) {
    contended = made(kont_mutex_new(false));
    run_blocking(&contest, size);
    kont_release(contended);
}
