/* Mutex and Semaphore. A mutex has one permit, and may have an owner, which is a number. */
#include "model.h"

static void grant(call *self, const char *rule);

static call *first_waiter(void) {
    call *first = NULL;
    EACH_CALL(each) {
        if (each->status == WAITING)
            first = older(first, each);
    }
    return first;
}

/* Returns what `unlock` or `release` gives. The rule is that by which a waiter gets the permit. */
static atom put_back(int owner, const char *rule) {
    if (world->permits.available == world->permits.total ||
        (owner && owner != world->permits.owner))
        return ILLEGAL_STATE;
    world->permits.available++;
    world->permits.owner = 0;
    if (first_waiter())
        grant(first_waiter(), rule);
    return UNIT;
}

static void hold_or_end(call *self) {
    if (self->operation->how[0]) {
        say(self->rule, self->number, BEGAN);
        self->status = HELD;
    } else {
        end_as_decided(self);
    }
}

static void grant(call *self, const char *rule) {
    world->permits.available--;
    world->permits.owner = self->arguments[0];
    self->rule = rule;
    self->outcome.parts[0] = self->operation->waiting ? UNIT : IS_TRUE;
    if (self->status == WAITING) {
        self->status = SERVED;
        world->aftermath = world->aftermath ? world->aftermath : "SYNC-3";
    } else {
        hold_or_end(self);
    }
}

static void acquire(call *self) {
    const char *rule = self->operation->how[1] ? "SYNC-1" : "SYNC-9";
    if (world->permits.available > 0)
        grant(self, self->is_cancelled ? "SYNC-4" : rule);
    else if (self->arguments[0] && self->arguments[0] == world->permits.owner)
        give(self, "SYNC-6", ILLEGAL_STATE);
    else if (self->operation->waiting)
        wait_by(self, rule);
    else
        give(self, world->aftermath ? "SYNC-3" : rule, IS_FALSE);
}

static void go_on(call *self) {
    if (self->status == RUNNING) { /* The action of withLock or withPermit has ended. */
        atom released = put_back(self->arguments[0], world->aftermath = "SYNC-8");
        bool rethrows = self->thrown_in && (released == UNIT || may("SYNC-13"));
        give(self, "SYNC-8", rethrows ? self->thrown_in : released);
    } else if (is_overtaken(self)) {
        put_back(0, world->aftermath = "SYNC-5");
        give(self, "SYNC-5", CANCELLATION);
    } else if (self->status == SERVED) {
        hold_or_end(self);
    } else {
        end_as_decided(self);
    }
}

static void release(call *self) {
    atom outcome = put_back(self->arguments[0], "SYNC-2");
    give(self,
         self->operation->how[1] ? "SYNC-7"
         : outcome == UNIT       ? "SYNC-9"
                                 : "SYNC-10",
         outcome);
}

static void is_locked(call *self) {
    look(self, "SYNC-1", truth(world->permits.available == 0));
}

static void holds_lock(call *self) {
    look(self, "SYNC-7", truth(world->permits.owner == self->arguments[0]));
}

static void available_permits(call *self) {
    look(self, "SYNC-9", NUMBER(world->permits.available));
}

static void make(call *self) {
    const int *how = self->operation->how;
    world->permits.total = how[1] ? 1 : self->arguments[0];
    world->permits.available = world->permits.total - (how[1] ? how[0] : self->arguments[1]);
    give(self, how[1] ? "SYNC-1" : "SYNC-9", UNIT);
}

static const struct waiting waiting = {"SYNC-4", NULL, go_on};

/* `how` says whether it has an action, or starts locked; and whether it is of a mutex. */
const struct operation lock_model[] = {
    {"mutex", "val mutex = Mutex()", make, .how = {false, true}, .role = MAKES_THE_OBJECT},
    {"locked-mutex", "val mutex = Mutex(true)", make, .how = {true, true},
     .role = MAKES_THE_OBJECT},
    {"lock", "mutex.lock([owner@])", acquire, &waiting, .how = {false, true}},
    {"try-lock", "mutex.tryLock([owner@])", acquire, .how = {false, true}},
    {"with-lock", "mutex.withLock([owner@]) { suspendCoroutine { held# = it } }", acquire, &waiting,
     .how = {true, true}},
    {"unlock", "mutex.unlock([owner@])", release, .how = {false, true}},
    {"is-locked", "mutex.isLocked", .run = is_locked},
    {"holds-lock", "mutex.holdsLock([owner@])", .run = holds_lock},
    {"semaphore", "val semaphore = Semaphore(@, %)", make, .role = MAKES_THE_OBJECT},
    {"acquire", "semaphore.acquire()", acquire, .waiting = &waiting},
    {"try-acquire", "semaphore.tryAcquire()", .run = acquire},
    {"with-permit", "semaphore.withPermit { suspendCoroutine { held# = it } }", acquire, &waiting,
     .how = {true}},
    {"release", "semaphore.release()", .run = release},
    {"available-permits", "semaphore.availablePermits", .run = available_permits},
    {0},
};
