/*
 * MutableSharedFlow. It remembers every value, and each subscriber has a position among them.
 * The positions past the end are the values of the waiting emitters. Without a buffer, the first of
 * those is on offer.
 * A slow subscriber holds each value until it is let go.
 */
#include "model.h"

enum {
    FAST,
    SLOW,
    EMITS_ON_SUBSCRIPTION
};

static const struct waiting emitting, collecting, counting;

static bool is_emitter(const call *other) {
    return other->status == WAITING && other->operation->waiting == &emitting;
}

/* The first of those that wait behind this one, which may be NULL. */
static call *emitter_after(const call *previous) {
    call *first = NULL;
    EACH_CALL(each) {
        if (is_emitter(each) && (!previous || each->ticket > previous->ticket))
            first = older(first, each);
    }
    return first;
}

static int emitters_before(int ticket) {
    int count = 0;
    EACH_CALL(each) {
        count += is_emitter(each) && each->ticket < ticket;
    }
    return count;
}

static int values_on_offer(void) {
    if (world->flow.queueing == ALL_ON_OFFER)
        return emitters_before(INT16_MAX);
    return world->flow.capacity == 0 && emitter_after(NULL);
}

static bool is_subscriber(const call *other) {
    return other->is_listening && other->operation->waiting != &counting;
}

static bool is_full(void) {
    EACH_CALL(each) {
        if (is_subscriber(each) && world->flow.end - each->position >= world->flow.capacity)
            return true;
    }
    return false;
}

/* A subscriber that is further behind than the buffer goes loses the oldest. */
static void append(atom value) {
    world->flow.values[world->flow.end++] = value;
    int oldest = world->flow.end - world->flow.capacity;
    if (world->flow.replay_start < world->flow.end - world->flow.replay)
        world->flow.replay_start++;
    EACH_CALL(each) {
        if (is_subscriber(each) && each->position < oldest)
            remove_for_good("SHARED-6", world->flow.values[each->position++]);
    }
}

static void admit_emitters(const char *rule) {
    for (call *emitter; (emitter = emitter_after(NULL)) && !is_full();) {
        append(emitter->element);
        give(emitter, rule, UNIT);
    }
}

static atom next_value(const call *subscriber) {
    if (subscriber->position < world->flow.end)
        return world->flow.values[subscriber->position];
    if (subscriber->position >= world->flow.end + values_on_offer())
        return NOTHING;
    const call *emitter = emitter_after(NULL);
    for (int position = world->flow.end; position < subscriber->position; position++)
        emitter = emitter_after(emitter);
    return emitter->element;
}

static void take(call *subscriber) {
    subscriber->element = next_value(subscriber);
    subscriber->position++;
    admit_emitters(world->flow.capacity ? "SHARED-5" : "SHARED-4");
}

void count_subscriber(call *self, bool arrives) {
    self->is_listening = arrives;
    world->flow.subscribers += arrives ? 1 : -1;
    EACH_CALL(each) {
        if (each->status == WAITING && each->operation->waiting == &counting)
            say("SHARED-11", each->number, NUMBER(world->flow.subscribers));
    }
}

/* Whether another operation comes before a subscriber gets a value that is ready. */
bool dawdles(void) {
    return is_interrupted() || (is_hurried() && !is_racing() && may("SHARED-24"));
}

void unsubscribe(call *self) {
    if (self->is_listening)
        count_subscriber(self, false);
    admit_emitters("SHARED-9");
}

/* A subscriber is cancelled while it waits for a value. */
void may_leave_at_once(call *self) {
    if (is_hurried() && may("SHARED-23"))
        unsubscribe(self);
}

static void collect(call *self) {
    const char *rule = self->position < self->target ? "SHARED-3" : "SHARED-1";
    bool is_dismissed = self->status == DISMISSED;
    self->status = RUNNING;
    while (!self->thrown_in && !self->is_cancelled && (self->element || next_value(self))) {
        if (dawdles()) {
            self->status = SERVED;
            return;
        }
        if (!self->element)
            take(self);
        say(rule, self->number, self->element);
        self->element = NOTHING;
        if (self->operation->how[0] == SLOW) {
            self->status = HELD;
            return;
        }
    }
    if (self->thrown_in || is_dismissed || self->is_cancelled) {
        unsubscribe(self);
        give(self, self->thrown_in ? "SHARED-11" : "SHARED-16",
             self->thrown_in ? self->thrown_in : CANCELLATION);
    } else {
        wait_by(self, "SHARED-1");
    }
}

bool settle_subscribers(void) {
    bool any = false;
    EACH_CALL(each) {
        if (each->status == WAITING && is_subscriber(each) &&
            (world->flow.is_state ? has_news(each) : next_value(each))) {
            each->status = SERVED;
            any = true;
        }
    }
    return any;
}

/* Returns the rule by which the value was taken, or NULL if it must wait. */
static const char *try_emitting(atom value) {
    if (!is_full()) {
        append(value);
        return world->flow.subscribers ? "SHARED-5" : "SHARED-2";
    }
    if (world->flow.overflow == DROP_OLDEST)
        append(value);
    if (world->flow.overflow == DROP_LATEST)
        remove_for_good("SHARED-6", value);
    return world->flow.overflow == SUSPEND ? NULL : "SHARED-6";
}

static void serve_early(void) {
    if (!is_hurried() || !world->flow.subscribers || !may("SHARED-17"))
        return;
    EACH_CALL(each) {
        if (each->status == WAITING && is_subscriber(each) && next_value(each)) {
            each->status = SERVED;
            take(each);
        }
    }
}

/* Whether the call has ended, as it looked at its job before all else. */
bool stops_at_once(call *self) {
    bool stops = self->is_cancelled && may("SHARED-19");
    if (stops)
        give(self, "SHARED-19", CANCELLATION);
    return stops;
}

/* A runtime keeps to one way of queueing, and a value that is on offer stays so. */
static void queue_up(call *self) {
    if (!world->flow.queueing)
        world->flow.queueing = may("SHARED-15")   ? NEWEST_FIRST
                               : may("SHARED-20") ? ALL_ON_OFFER
                                                  : OLDEST_FIRST;
    if (world->flow.queueing == NEWEST_FIRST && values_on_offer())
        emitter_after(NULL)->ticket = INT16_MIN;
    wait_by(self, world->flow.capacity ? "SHARED-5" : "SHARED-4");
    if (world->flow.queueing == NEWEST_FIRST)
        self->ticket = (int16_t)-self->ticket;
}

static void emit(call *self) {
    self->element = self->operation->how[0] ? IS_NULL : NUMBER(self->number);
    if (stops_at_once(self))
        return;
    const char *rule = try_emitting(self->element);
    if (rule) {
        give(self, rule, self->operation->waiting ? UNIT : IS_TRUE);
    } else if (self->operation->waiting) {
        queue_up(self);
    } else {
        remove_for_good("SHARED-7", self->element);
        give(self, "SHARED-7", IS_FALSE);
    }
    serve_early();
}

/* Some subscribers may have had the value that is withdrawn. */
static void withdraw(call *self) {
    int position = world->flow.end + emitters_before(self->ticket);
    EACH_CALL(each) {
        if (is_subscriber(each) && each->position > position)
            each->position--;
    }
    remove_for_good("SHARED-8", self->element);
}

static void end_emitting(call *self) {
    if (is_overtaken(self) && !may("SHARED-19"))
        give(self, "SHARED-8", CANCELLATION);
    else
        end_as_decided(self);
}

static void subscribe(call *self) {
    if (stops_at_once(self))
        return;
    int missed =
        !world->flow.replay && values_on_offer() && may("SHARED-18") ? values_on_offer() : 0;
    self->position = (int16_t)(world->flow.replay_start + missed);
    self->target = (int16_t)world->flow.end;
    count_subscriber(self, true);
    if (self->operation->how[0] == EMITS_ON_SUBSCRIPTION)
        say("SHARED-14", self->number, truth(try_emitting(NUMBER(self->number))));
    collect(self);
}

static void replay_cache(call *self) {
    for (int i = world->flow.replay_start; i < world->flow.end; i++)
        say("SHARED-3", self->number, world->flow.values[i]);
    give(self, "SHARED-3", UNIT);
}

static void reset_replay_cache(call *self) {
    while (world->flow.replay_start < world->flow.end)
        remove_for_good("SHARED-10", world->flow.values[world->flow.replay_start++]);
    give(self, "SHARED-10", UNIT);
}

static void subscription_count(call *self) {
    give(self, "SHARED-11", NUMBER(world->flow.subscribers));
}

static void collect_count(call *self) {
    if (!self->is_cancelled)
        say("SHARED-11", self->number, NUMBER(world->flow.subscribers));
    wait_by(self, "SHARED-11");
}

static void make(call *self) {
    world->flow.replay = self->arguments[0];
    world->flow.capacity = self->arguments[0] + self->arguments[1];
    world->flow.overflow = (enum overflow)self->operation->how[0];
    make_if(self, "SHARED-12",
            self->arguments[0] >= 0 && self->arguments[1] >= 0 &&
                (world->flow.capacity > 0 || world->flow.overflow == SUSPEND));
}

static const struct waiting emitting = {"SHARED-8", withdraw, end_emitting},
                            collecting = {"SHARED-16", may_leave_at_once, collect},
                            counting = {"SHARED-16", NULL, end_as_decided};

#define MAKE(name, policy)                                                                         \
    {                                                                                              \
        name, "val flow = MutableSharedFlow<Int?>(@, %, " #policy ")", make,                       \
            .how = {policy}, .role = MAKES_THE_OBJECT                                              \
    }
#define COLLECT(name, kotlin, way)                                                                 \
    { name, kotlin, subscribe, &collecting, {way}, .gives_elements = true }

const struct operation shared_flow_model[] = {
    MAKE("shared", SUSPEND),
    MAKE("shared-drop-oldest", DROP_OLDEST),
    MAKE("shared-drop-latest", DROP_LATEST),
    {"emit", "flow.emit(#)", emit, .waiting = &emitting},
    {"try-emit", "flow.tryEmit(#)", .run = emit},
    {"try-emit-null", "flow.tryEmit(null)", emit, .how = {true}},
    COLLECT("collect", "flow.collect { }", FAST),
    COLLECT("collect-slowly", "flow.collect { suspendCoroutine { held# = it } }", SLOW),
    COLLECT("collect-own", "flow.onSubscription { flow.tryEmit(#) }.collect { }",
            EMITS_ON_SUBSCRIPTION),
    {"replay-cache", "flow.replayCache", replay_cache, .gives_elements = true},
    {"reset-replay-cache", "flow.resetReplayCache()", .run = reset_replay_cache},
    {"count", "flow.subscriptionCount.value", .run = subscription_count},
    {"collect-count", "flow.subscriptionCount.collect { }", collect_count, .waiting = &counting},
    {0},
};
