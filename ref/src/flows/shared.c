/* The buffer of a shared flow: emitting into it, and taking from it. */
#include "shared.h"
#include "../stdlib/routine.h"
#include "../stdlib/snapshot.h"

static bool add_crowd(kont__shared *self) {
    bool fits = kont__deque_reserve(&self->crowds);
    if (!KONT__OOM(!fits)) {
        kont__deque_push(&self->crowds, kont_int(0));
    }
    return fits;
}

kont__shared *kont__shared_new(int64_t replay, int64_t capacity, kont_overflow overflow) {
    kont__shared *self = kont__new(KONT__SHARED, sizeof *self);
    if (KONT__OOM(!self)) {
        return NULL;
    }
    self->replay = replay;
    self->capacity = capacity;
    self->overflow = overflow;
    kont__queue_init(&self->emitters);
    kont__seats_init(&self->seats);
    for (int i = 0; i < 2; i++) { /* at the end, and one past it */
        if (KONT__OOM(!add_crowd(self))) {
            kont_release(self);
            return NULL;
        }
    }
    return self;
}

kont__shared *kont__shared_with_value(int64_t capacity, kont_value initial) {
    kont__shared *self = kont__shared_new(1, capacity, KONT_DROP_OLDEST);
    if (KONT__OOM(!self || !kont__deque_reserve(&self->values) || !add_crowd(self))) {
        kont_release(self);
        return NULL;
    }
    kont__deque_push(&self->values, initial);
    return self;
}

/* A subscriber is left only if its coroutine was freed without being resumed. */
static void shared_destroy(void *object) {
    kont__shared *self = object;
    kont__deque_destroy(&self->values);
    kont__deque_destroy(&self->crowds);
    while (self->seats.taken_count > 0) {
        kont__seats_vacate(&self->seats, kont__subscriber_at(self->seats.taken.next));
    }
    kont_release(self->subscription_count);
}

/* The functions from here to kont__shared_settle run under the lock. */

static int64_t later_of(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static int64_t end_of(const kont__shared *self) {
    return self->first + (int64_t)self->values.count;
}

/* [SHARED-3] */
static int64_t replay_start(const kont__shared *self) {
    return later_of(self->reset_at, end_of(self) - self->replay);
}

static int64_t oldest_position(const kont__shared *self) {
    return later_of(self->first, end_of(self) - self->capacity);
}

/* One that has fallen further behind than the buffer goes has lost those values. [SHARED-6] */
static int64_t position_of(const kont__shared *self, const kont__subscriber *subscriber) {
    return later_of(subscriber->next, oldest_position(self));
}

/* Changes the number of subscribers at a position, and gives it. */
static intptr_t count_at(kont__shared *self, int64_t position, intptr_t change) {
    kont_value *crowd = kont__deque_at(&self->crowds, (size_t)later_of(position - self->first, 0));
    *crowd = kont_int(kont_as_int(*crowd) + change);
    return kont_as_int(*crowd);
}

static void move_subscriber(kont__shared *self, kont__subscriber *subscriber, int64_t next) {
    count_at(self, subscriber->next, -1);
    count_at(self, next, 1);
    subscriber->next = next;
}

void kont__shared_add(kont__shared *self, kont__subscriber *subscriber) {
    kont__seats_give(&self->seats, subscriber);
    kont__queue_init(&subscriber->waiting);
    subscriber->next = replay_start(self);
    count_at(self, subscriber->next, 1);
    self->slowest = subscriber->next < self->slowest ? subscriber->next : self->slowest;
}

void kont__shared_remove(kont__shared *self, kont__subscriber *subscriber) {
    count_at(self, subscriber->next, -1);
    kont__seats_vacate(&self->seats, subscriber);
}

static bool has_subscriber_up_to(kont__shared *self, int64_t position) {
    while (self->slowest <= position && count_at(self, self->slowest, 0) == 0) {
        self->slowest++;
    }
    return self->slowest <= position;
}

/* [SHARED-2, SHARED-4, SHARED-5] */
static bool is_full(kont__shared *self) {
    return has_subscriber_up_to(self, end_of(self) - self->capacity);
}

/* The first number is used up, and whoever was at it is at the next. */
static void pass_first(kont__shared *self) {
    intptr_t left_behind = kont_as_int(kont__deque_take_first(&self->crowds));
    count_at(self, ++self->first, left_behind);
    self->slowest = later_of(self->slowest, self->first);
}

/* Moves the oldest value out. */
static kont_value take_oldest(kont__shared *self) {
    pass_first(self);
    return kont__deque_take_first(&self->values);
}

/* Where a subscriber's next value is, or NULL if there is none yet.
 * [SHARED-17, SHARED-18, SHARED-20] */
static const kont_value *next_value(kont__shared *self, const kont__subscriber *subscriber) {
    int64_t position = position_of(self, subscriber);
    if (position < end_of(self)) {
        return kont__deque_at(&self->values, (size_t)(position - self->first));
    }
    kont__waiter *emitter = kont__queue_first(&self->emitters);
    return emitter && self->capacity == 0 && position == end_of(self) ? &emitter->argument : NULL;
}

static bool has_memory(kont__shared *self) {
    return self->capacity == 0 ||
           !KONT__OOM(!kont__deque_reserve(&self->values) || !kont__deque_reserve(&self->crowds));
}

static void append_value(kont__shared *self, kont_value value) {
    if (self->capacity > 0) {
        kont__deque_push(&self->values, value);
    } else {
        pass_first(self);
    }
    kont__deque_push(&self->crowds, kont_int(0));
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

static void wake_subscriber(kont__shared *self, kont__subscriber *subscriber, kont__link *claimed) {
    kont_result woken = kont_success(kont__no_value());
    kont__waiter *waiter = next_value(self, subscriber)
                               ? kont__claim_first(&subscriber->waiting, woken, KONT__NO_HANDLER)
                               : NULL;
    if (waiter) {
        kont__link_before(claimed, &waiter->link);
    }
    self->may_have_waiting_subscribers |= kont__queue_first(&subscriber->waiting) != NULL;
}

/* Only a new value, or a new offer, can be for one that waits. [SHARED-1, SHARED-15] */
static void wake_subscribers(kont__shared *self, kont__link *claimed) {
    int64_t on_offer = self->capacity == 0 && kont__queue_first(&self->emitters);
    bool has_news = self->announced != end_of(self) + on_offer;
    self->announced = end_of(self) + on_offer;
    if (has_news && self->may_have_waiting_subscribers) {
        self->may_have_waiting_subscribers = false;
        kont__link *seats = &self->seats.taken;
        for (kont__link *place = seats->next; place != seats; place = place->next) {
            wake_subscriber(self, kont__subscriber_at(place), claimed);
        }
    }
}

static bool needs_oldest_value(kont__shared *self) {
    return self->first >= replay_start(self) ||
           (self->first == oldest_position(self) && has_subscriber_up_to(self, self->first));
}

/* Releases the lock. No value may be freed under it. [LIFETIME-21] */
static void drop_old_values(kont__shared *self) {
    while (self->values.count > 0 && !needs_oldest_value(self)) {
        void *old = kont_as_object(take_oldest(self));
        if (old) {
            kont__unlock(&self->lock);
            kont_release(old);
            kont__lock(&self->lock);
        }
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
        self->may_have_waiting_subscribers |= queues;
        kont_result marker = kont__must_wait(&subscriber->waiting, waiter, queues);
        kont__unlock(&self->lock);
        return marker;
    }
    move_subscriber(self, subscriber, position_of(self, subscriber) + 1);
    return settled(self, kont_success(kont_value_retain(*value)));
}

/* An offer that is withdrawn makes way for the next. A waiter that was claimed is in no queue. */
static void stop_waiting(kont__waiter *waiter, kont_context *context) {
    (void)context;
    kont__shared *self = waiter->source;
    kont__lock(&self->lock);
    if (self->capacity == 0 && waiter == kont__queue_first(&self->emitters)) {
        append_value(self, waiter->argument); /* Only its number is used up. */
    }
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

kont_result kont__shared_emit(kont__shared *self, kont_value value, kont_continuation *caller) {
    static const kont__operation emitting = {attempt_emit, stop_waiting};
    return perform_unless_cancelled(&emitting, self, value, caller);
}

kont_result kont__shared_try_emit(kont__shared *self, kont_value value) {
    return attempt_emit(&(kont__waiter){.source = self, .argument = value}, false);
}

/* Under the lock. */
static kont_value newest_value(const kont__shared *self) {
    size_t count = self->values.count;
    return count > 0 ? *kont__deque_at(&self->values, count - 1) : kont__no_value();
}

kont_value kont__shared_newest(kont__shared *self) {
    kont__lock(&self->lock);
    kont_value value = kont_value_retain(newest_value(self));
    kont__unlock(&self->lock);
    return value;
}

/* [RACE-29] */
kont_exception *kont__shared_replace(kont__shared *self, kont_value seen, kont_value value,
                                     bool *replaced) {
    kont__lock(&self->lock);
    *replaced = kont_same(newest_value(self), seen);
    kont_value dropped = kont_null();
    if (KONT__OOM(*replaced && !has_memory(self))) {
        dropped = take_oldest(self);
    }
    if (*replaced) {
        append_value(self, value);
    }
    kont_exception *thrown = kont__shared_settle(self);
    kont_value_release(dropped);
    return thrown;
}

kont_iterator *kont__shared_replay_cache(kont__shared *self) {
    kont__lock(&self->lock);
    size_t start = (size_t)(replay_start(self) - self->first);
    kont__snapshot *cache = kont__snapshot_new(self->values.count - start);
    for (size_t i = start; i < self->values.count && !KONT__OOM(!cache); i++) {
        kont__snapshot_add(cache, kont_value_retain(*kont__deque_at(&self->values, i)));
    }
    kont__unlock(&self->lock);
    return kont__snapshot_iterator(cache);
}

/* [SHARED-10] */
kont_exception *kont__shared_reset(kont__shared *self) {
    kont__lock(&self->lock);
    self->reset_at = end_of(self);
    return kont__shared_settle(self);
}

KONT__AT_LOAD static void define_shared_flow(void) {
    kont__destroy_methods[KONT__SHARED] = shared_destroy;
}
