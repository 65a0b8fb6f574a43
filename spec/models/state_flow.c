/* MutableStateFlow, of null, 1 and 2. Its subscribers are counted as those of a shared flow. */
#include "model.h"

#define VALUE (world->flow.values[0])

static atom value_of(int argument) {
    return argument ? NUMBER(argument) : IS_NULL;
}

bool has_news(const call *subscriber) {
    return subscriber->last_taken != VALUE;
}

static void take(call *subscriber) {
    subscriber->element = subscriber->last_taken = VALUE;
}

static void collect(call *self) {
    const char *rule = self->last_taken ? "STATE-2" : "STATE-1";
    bool is_dismissed = self->status == DISMISSED;
    self->status = RUNNING;
    while (!self->thrown_in && !self->is_cancelled && (self->element || has_news(self))) {
        if (dawdles()) {
            self->status = SERVED;
            return;
        }
        if (!self->element)
            take(self);
        say(rule, self->number, self->element);
        self->element = NOTHING;
        if (self->operation->how[0]) {
            self->status = HELD;
            return;
        }
    }
    if (self->thrown_in || is_dismissed || self->is_cancelled) {
        unsubscribe(self);
        give(self, self->thrown_in ? "SHARED-11" : "SHARED-16",
             self->thrown_in ? self->thrown_in : CANCELLATION);
    } else {
        wait_by(self, "STATE-3");
    }
}

static void subscribe(call *self) {
    if (stops_at_once(self))
        return;
    count_subscriber(self, true);
    collect(self);
}

static void change(atom value) {
    VALUE = value;
    if (!is_hurried() || !world->flow.subscribers || !may("SHARED-17"))
        return;
    EACH_CALL(each) {
        if (each->status == WAITING && each->is_listening && has_news(each)) {
            each->status = SERVED;
            take(each);
        }
    }
}

static void set(call *self) {
    if (stops_at_once(self))
        return;
    change(value_of(self->arguments[0]));
    give(self, "STATE-1", (atom)self->operation->how[0]);
}

static void compare_and_set(call *self) {
    bool matches = VALUE == value_of(self->arguments[0]);
    if (matches)
        change(value_of(self->arguments[1]));
    give(self, "STATE-4", truth(matches));
}

static void update(call *self) {
    change(VALUE == IS_NULL ? NUMBER(1) : VALUE == NUMBER(1) ? NUMBER(2) : IS_NULL);
    give(self, "STATE-5", UNIT);
}

static void value(call *self) {
    give(self, "STATE-1", VALUE, (atom)self->operation->how[0]);
}

static void reset(call *self) {
    give(self, "STATE-6", OTHER_EXCEPTION);
}

static void make(call *self) {
    world->flow.is_state = true;
    VALUE = value_of(self->arguments[0]);
    give(self, "STATE-1", UNIT);
}

static const struct waiting collecting = {"SHARED-16", may_leave_at_once, collect},
                            never_waiting = {"STATE-2", NULL, end_as_decided};

const struct operation state_flow_model[] = {
    {"state", "val flow = MutableStateFlow<Int?>([@])", make, .role = MAKES_THE_OBJECT},
    {"set", "flow.value = [@]", set, .how = {UNIT}},
    {"emit-state", "flow.emit([@])", set, &never_waiting, .how = {UNIT}},
    {"try-emit-state", "flow.tryEmit([@])", set, .how = {IS_TRUE}},
    {"compare-and-set", "flow.compareAndSet([@], [%])", .run = compare_and_set},
    {"update", "flow.update { if (it == 2) null else (it ?: 0) + 1 }", .run = update},
    {"value", "flow.value", .run = value},
    {"state-cache", "flow.replayCache", value, .how = {UNIT}},
    {"reset-state", "flow.resetReplayCache()", .run = reset},
    {"watch", "flow.collect { }", subscribe, .waiting = &collecting},
    {"watch-slowly", "flow.collect { suspendCoroutine { held# = it } }", subscribe, &collecting,
     .how = {true}},
    {0},
};
