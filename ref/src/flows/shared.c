/* The buffer of a shared flow: emitting into it, and taking from it. */
#include "shared.h"
#include "../stdlib/snapshot.h"

kont__shared *kont__shared_new(int64_t replay, int64_t capacity, kont_overflow overflow) {
    kont__shared *self = kont__new(KONT__SHARED_FLOW, sizeof *self);
    if (KONT__OOM(!self)) {
        return NULL;
    }
    self->flow.type = &kont__shared_class;
    self->replay = replay;
    self->capacity = capacity;
    self->overflow = overflow;
    self->slowest = INT64_MAX;
    kont__queue_init(&self->emitters);
    return self;
}

kont__shared *kont__shared_with_value(int64_t capacity, kont_value initial) {
    kont__shared *self = kont__shared_new(1, capacity, KONT_DROP_OLDEST);
    if (KONT__OOM(!self || !kont__deque_reserve(&self->values))) {
        kont_release(self);
        return NULL;
    }
    kont__deque_push(&self->values, initial);
    return self;
}

/* [SHARED-12] */
kont_exception *kont_shared_flow_new(int replay, int extra_capacity, kont_overflow overflow,
                                     kont_flow **flow) {
    KONT__CHECK((unsigned)overflow <= KONT_DROP_LATEST, "`overflow` is not a kont_overflow");
    int64_t capacity = (int64_t)replay + extra_capacity;
    *flow = NULL;
    if (replay < 0 || extra_capacity < 0 || (capacity == 0 && overflow != KONT_SUSPEND)) {
        return kont__illegal_argument("No shared flow has this buffer with this policy");
    }
    *flow = (kont_flow *)kont__shared_new(replay, capacity, overflow);
    return KONT__OOM(!*flow) ? kont_out_of_memory() : NULL;
}

static void shared_destroy(void *object) {
    kont__shared *self = object;
    kont__deque_destroy(&self->values);
    kont__deque_destroy(&self->seats);
    kont_release(self->subscription_count);
}

/* The functions from here to kont__shared_settle run under the lock. */

static int64_t later_of(int64_t a, int64_t b) {
    return a > b ? a : b;
}

/* [SHARED-3] */
int64_t kont__shared_replay_start(const kont__shared *self) {
    return later_of(self->reset_at, kont__shared_end(self) - self->replay);
}

static int64_t oldest_position(const kont__shared *self) {
    return later_of(self->first, kont__shared_end(self) - self->capacity);
}

/* One that has fallen further behind than the buffer goes has lost those values. [SHARED-6] */
static int64_t position_of(const kont__shared *self, const kont__subscriber *subscriber) {
    return later_of(subscriber->next, oldest_position(self));
}

/* INT64_MAX if there is none. */
static int64_t slowest_position(const kont__shared *self) {
    return later_of(self->slowest, oldest_position(self));
}

void kont__shared_note_position(kont__shared *self, int64_t next) {
    if (next < self->slowest) {
        self->slowest = next;
        self->at_slowest = 0;
    }
    self->at_slowest += next == self->slowest;
}

/* Only the last of the slowest has to look at the others. */
void kont__shared_forget_position(kont__shared *self, int64_t next) {
    if (next != self->slowest || --self->at_slowest > 0) {
        return;
    }
    self->slowest = INT64_MAX;
    for (size_t i = 0; i < self->seats.count; i++) {
        const kont__subscriber *each = kont_as_object(*kont__deque_at(&self->seats, i));
        if (each) {
            kont__shared_note_position(self, each->next);
        }
    }
}

/* [SHARED-2, SHARED-4, SHARED-5] */
static bool is_full(const kont__shared *self) {
    return kont__shared_end(self) - slowest_position(self) >= self->capacity;
}

/* Where a subscriber's next value is, or NULL if there is none yet.
 * [SHARED-17, SHARED-18, SHARED-20] */
static const kont_value *next_value(kont__shared *self, const kont__subscriber *subscriber) {
    int64_t position = position_of(self, subscriber);
    if (position < kont__shared_end(self)) {
        return kont__deque_at(&self->values, (size_t)(position - self->first));
    }
    kont__waiter *emitter = kont__queue_first(&self->emitters);
    return emitter && self->capacity == 0 && position == kont__shared_end(self) ? &emitter->argument
                                                                                : NULL;
}

static bool has_memory(kont__shared *self) {
    return self->capacity == 0 || !KONT__OOM(!kont__deque_reserve(&self->values));
}

static void append_value(kont__shared *self, kont_value value) {
    if (self->capacity > 0) {
        kont__deque_push(&self->values, value);
    } else {
        self->first++;
    }
}

/* An emitter that loses its claim was cancelled. Without a buffer, some subscribers may have had
 * its value, so its number is used up all the same. [SHARED-8, SHARED-9, RACE-28] */
static void admit_emitters(kont__shared *self, kont__link *claimed) {
    for (kont__waiter *emitter; (emitter = kont__queue_first(&self->emitters)) && !is_full(self);) {
        bool fits = has_memory(self);
        kont_result outcome = kont_unit_or(KONT__OOM(!fits) ? kont_out_of_memory() : NULL);
        bool won = kont__waiter_claim(emitter, outcome, KONT__NO_HANDLER);
        if (won) {
            kont__link_before(claimed, &emitter->link);
        }
        if (self->capacity == 0 || (won && fits)) {
            append_value(self, emitter->argument);
        }
    }
}

/* Only a new value, or a new offer, can be for one that waits. [SHARED-1, SHARED-15] */
static void wake_subscribers(kont__shared *self, kont__link *claimed) {
    int64_t on_offer = self->capacity == 0 && kont__queue_first(&self->emitters);
    if (self->announced == kont__shared_end(self) + on_offer) {
        return;
    }
    self->announced = kont__shared_end(self) + on_offer;
    for (size_t i = 0; i < self->seats.count; i++) {
        kont__subscriber *each = kont_as_object(*kont__deque_at(&self->seats, i));
        kont__waiter *waiter =
            each && next_value(self, each)
                ? kont__claim_first(&each->waiting, kont_success(kont_object(each)),
                                    KONT__NO_HANDLER)
                : NULL;
        if (waiter) {
            kont__link_before(claimed, &waiter->link);
        }
    }
}

/* Releases the lock. No value may be freed under it. [LIFETIME-21] */
static void drop_old_values(kont__shared *self) {
    while (self->values.count > 0 && self->first < kont__shared_replay_start(self) &&
           self->first < slowest_position(self)) {
        kont_value old = kont__deque_take_first(&self->values);
        self->first++;
        kont__unlock(&self->lock);
        kont_value_release(old);
        kont__lock(&self->lock);
    }
    kont__unlock(&self->lock);
}

kont_exception *kont__shared_settle(kont__shared *self) {
    kont__link claimed;
    kont__queue_init(&claimed);
    admit_emitters(self, &claimed);
    wake_subscribers(self, &claimed);
    drop_old_values(self);
    kont_exception *thrown = NULL;
    for (kont__link *link = claimed.next, *next; link != &claimed; link = next) {
        next = link->next;
        *link = (kont__link){NULL, NULL};
        thrown = kont__first_thrown(thrown, kont__waiter_deliver((kont__waiter *)link));
    }
    return thrown;
}

/* Takes `result`, which what the waiters threw replaces, unless the caller is one itself. */
static kont_result settled(kont__shared *self, kont_result result) {
    kont_exception *thrown = kont__shared_settle(self);
    if (KONT__MISUSE(thrown && kont_is_suspended(result))) {
        kont__uncaught(thrown);
    } else if (thrown) {
        kont_result_release(result);
        result = kont_failure(thrown);
    }
    return result;
}

/* [SHARED-7, RACE-27] */
static kont_result attempt_emit(kont__waiter *emitter, bool queues) {
    kont__shared *self = emitter->source;
    kont_result result = kont_success(kont_unit());
    kont__lock(&self->lock);
    if (self->overflow != KONT_DROP_OLDEST && is_full(self)) {
        if (self->overflow == KONT_SUSPEND) {
            result = kont__must_wait(&self->emitters, emitter, queues);
        }
    } else if (KONT__OOM(!has_memory(self))) {
        result = kont_failure(kont_out_of_memory());
    } else {
        append_value(self, emitter->argument);
    }
    return settled(self, result);
}

static kont_result attempt_take(kont__waiter *waiter, bool queues) {
    kont__shared *self = waiter->source;
    kont__subscriber *subscriber = kont_as_object(waiter->argument);
    kont__lock(&self->lock);
    const kont_value *value = next_value(self, subscriber);
    if (!value) {
        kont_result marker = kont__must_wait(&subscriber->waiting, waiter, queues);
        kont__unlock(&self->lock);
        return marker;
    }
    int64_t before = subscriber->next;
    subscriber->next = position_of(self, subscriber) + 1;
    kont__shared_forget_position(self, before);
    return settled(self, kont_success(kont_value_retain(*value)));
}

/* An offer that is withdrawn makes way for the next. A waiter that was claimed is in no queue. */
static void stop_waiting(kont__waiter *waiter, kont_context *context) {
    (void)context;
    kont__shared *self = waiter->source;
    kont__lock(&self->lock);
    self->first += self->capacity == 0 && waiter == kont__queue_first(&self->emitters);
    kont__waiter_remove(waiter);
    kont__uncaught(kont__shared_settle(self));
}

/* A caller that is already cancelled does not queue. [SHARED-19] */
static kont_result perform_unless_cancelled(const kont__operation *operation, void *source,
                                            kont_value argument, kont_continuation *caller) {
    kont__waiter request = {.operation = operation, .source = source, .argument = argument};
    kont_result result = operation->attempt(&request, false);
    if (!kont_is_suspended(result)) {
        return result;
    }
    kont_exception *cancellation = kont_ensure_active(caller->object.context);
    return cancellation ? kont_failure(cancellation) : kont__wait(&request, caller);
}

kont_result kont__shared_take(kont__shared *self, kont__subscriber *subscriber,
                              kont_continuation *caller) {
    static const kont__operation taking = {attempt_take, stop_waiting};
    return perform_unless_cancelled(&taking, self, kont_object(subscriber), caller);
}

kont_result kont_shared_flow_emit(kont_flow *flow, kont_value value, kont_continuation *caller) {
    static const kont__operation emitting = {attempt_emit, stop_waiting};
    KONT__CHECK_SHARED(flow);
    return ((kont__shared *)flow)->is_state
               ? kont_unit_or(kont_state_flow_set(flow, value))
               : perform_unless_cancelled(&emitting, flow, value, caller);
}

kont_exception *kont_shared_flow_try_emit(kont_flow *flow, kont_value value, bool *emitted) {
    KONT__CHECK_SHARED(flow);
    kont_result result =
        ((kont__shared *)flow)->is_state
            ? kont_unit_or(kont_state_flow_set(flow, value))
            : attempt_emit(&(kont__waiter){.source = flow, .argument = value}, false);
    *emitted = !kont_is_suspended(result) &&
               !KONT__OOM(kont_result_exception(result) == kont_out_of_memory());
    return kont_result_exception(result);
}

/* [RACE-29] */
kont_exception *kont__shared_replace(kont__shared *self, kont_value seen, kont_value value,
                                     bool *replaced) {
    kont__lock(&self->lock);
    *replaced = kont_same(*kont__deque_at(&self->values, self->values.count - 1), seen);
    kont_value dropped = kont_null();
    if (KONT__OOM(*replaced && !has_memory(self))) {
        dropped = kont__deque_take_first(&self->values);
        self->first++;
    }
    if (*replaced) {
        append_value(self, value);
    }
    kont_exception *thrown = kont__shared_settle(self);
    kont_value_release(dropped);
    return thrown;
}

kont_iterator *kont_shared_flow_replay_cache(kont_flow *flow) {
    KONT__CHECK_SHARED(flow);
    kont__shared *self = (kont__shared *)flow;
    kont__lock(&self->lock);
    size_t start = (size_t)(kont__shared_replay_start(self) - self->first);
    kont__snapshot *cache = kont__snapshot_new(self->values.count - start);
    for (size_t i = start; i < self->values.count && !KONT__OOM(!cache); i++) {
        kont__snapshot_add(cache, kont_value_retain(*kont__deque_at(&self->values, i)));
    }
    kont__unlock(&self->lock);
    return kont__snapshot_iterator(cache);
}

/* [SHARED-10, STATE-6] */
kont_exception *kont_shared_flow_reset_replay_cache(kont_flow *flow) {
    KONT__CHECK_SHARED(flow);
    kont__shared *self = (kont__shared *)flow;
    if (self->is_state) {
        return kont_exception_new(KONT_UNSUPPORTED_OPERATION_EXCEPTION,
                                  "A state flow always has a value", NULL);
    }
    kont__lock(&self->lock);
    self->reset_at = kont__shared_end(self);
    return kont__shared_settle(self);
}

KONT__AT_LOAD static void define_shared_flow(void) {
    kont__destroy_methods[KONT__SHARED_FLOW] = shared_destroy;
}
