/* Calls that wait, and their cancellation. Each suspend call has a coroutine of its own. */
#include "model.h"

bool is_exception(atom what) {
    return (what >= CANCELLATION && what < WORD_COUNT) || what >= ERROR(0);
}

void end_as_decided(call *self) {
    for (size_t i = 0; i < 3 && self->outcome.parts[i]; i++)
        say(self->rule, self->number, self->outcome.parts[i]);
    *self = (call){.operation = self->operation, .number = self->number};
}

void give_outcome(call *self, const char *rule, struct outcome outcome) {
    self->rule = rule;
    self->outcome = outcome;
    if (self->status == WAITING)
        self->status = SERVED;
    else
        end_as_decided(self);
}

void look(call *self, const char *rule, atom what) {
    rely_on(rule);
    world->aftermath = world->last_aftermath;
    give(self, world->aftermath ? world->aftermath : rule, what);
}

void make_if(call *self, const char *rule, bool is_sound) {
    world->has_object = is_sound;
    give(self, rule, is_sound ? UNIT : ILLEGAL_ARGUMENT);
}

void wait_by(call *self, const char *rule) {
    rely_on(rule);
    self->rule = rule;
    self->status = WAITING;
    self->ticket = ++world->tickets;
}

call *older(call *first, call *second) {
    return first && first->ticket < second->ticket ? first : second;
}

/* In a race, a call may be served before it has suspended, and then it never looks at its job. */
bool is_overtaken(const call *self) {
    return self->status == SERVED && self->is_cancelled && !(self->began_in_this_race && either());
}

bool is_interrupted(void) {
    return is_racing() && is_hurried() && either();
}

void dismiss_the_cancelled(void) {
    EACH_CALL(each) {
        if (each->status != WAITING || !each->is_cancelled || is_interrupted())
            continue;
        const struct waiting *waiting = each->operation->waiting;
        give(each, waiting->cancellable, CANCELLATION);
        each->status = DISMISSED;
        world->aftermath = waiting->cancellable;
        if (waiting->leave)
            waiting->leave(each);
    }
}

static bool settle_calls(void) {
    bool any = false;
    dismiss_the_cancelled();
    EACH_CALL(each) {
        if (each->status == SERVED || each->status == DISMISSED) {
            each->operation->waiting->go_on(each);
            any = true;
        }
    }
    return any;
}

void settle(void) {
    while (settle_calls() || settle_channels() || settle_subscribers() || settle_jobs())
        continue;
}

enum place {
    FIRST,
    SECOND, /* of three or more */
    LAST    /* of two or more */
};

static bool choose(call *self, bool (*fits)(const call *)) {
    int count = 0, place = self->operation->how[0];
    EACH_CALL(each) {
        if (fits(each) && (count++ == place || place == LAST))
            self->target = each->number;
    }
    return count > (place == SECOND ? 2 : place == LAST);
}

static bool can_be_cancelled(const call *other) {
    return other->status != ENDED && !other->is_cancelled;
}

static bool is_held(const call *other) {
    return other->status == HELD;
}

static bool choose_open(call *self) {
    return choose(self, can_be_cancelled);
}

static bool choose_held(call *self) {
    bool found = choose(self, is_held);
    self->claim = self->target;
    return found;
}

static void cancel(call *self) {
    world->calls[self->target].is_cancelled = true;
    give(self, "JOB-4", UNIT);
}

static void let_go(call *self) {
    call *held = &world->calls[self->target];
    held->thrown_in = thrown_by(self, (enum ending)self->operation->how[1]);
    held->status = RUNNING;
    held->operation->waiting->go_on(held);
    give(self, NULL, UNIT);
}

#define ON_A_CALL(name, kotlin, run, applies, ...)                                                 \
    { name, kotlin, run, NULL, {__VA_ARGS__}, applies, .role = STANDS_ALONE }

const struct operation call_model[] = {
    ON_A_CALL("cancel-first", "call$.cancel()", cancel, choose_open, FIRST),
    ON_A_CALL("cancel-second", "call$.cancel()", cancel, choose_open, SECOND),
    ON_A_CALL("cancel-last", "call$.cancel()", cancel, choose_open, LAST),
    ON_A_CALL("let-go-first", "held$.resume(Unit)", let_go, choose_held, FIRST),
    ON_A_CALL("let-go-last", "held$.resume(Unit)", let_go, choose_held, LAST),
    ON_A_CALL("throw-in-first", "held$.resumeWithException(error#)", let_go, choose_held, FIRST,
              FAILS),
    ON_A_CALL("throw-in-last", "held$.resumeWithException(error#)", let_go, choose_held, LAST,
              FAILS),
    ON_A_CALL("stop-in-first", "held$.resumeWithException(CancellationException())", let_go,
              choose_held, FIRST, STOPS),
    {0},
};
