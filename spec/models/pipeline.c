/* A cold flow with a few operators, and the laws that all of them keep. Stage 1 is the upstream,
 * each operator is a stage with the number of its call, and the collector comes after the last. */
#include "pipeline.h"

#define PIPE (world->pipeline)
#define COLLECTOR (PIPE.last + 1)

enum {
    BURST = 3,    /* values */
    STOPS_AT = 2, /* `take`, `takeWhile` and `first` stop at this value. */
};

static call *call_of(int stage) {
    return &world->calls[stage == COLLECTOR ? PIPE.collector : stage];
}

static enum stage_role role_of(int stage) {
    return (enum stage_role)call_of(stage)->operation->how[0];
}

static bool has(int stage, enum stage_trait trait) {
    return call_of(stage)->operation->how[1] & (int)trait;
}

static bool is_failure(atom what) {
    return what >= ERROR(0);
}

/* The stage's lambda is called. Returns what it was told to do there. */
static enum trap visit(int stage) {
    PIPE.has_run[stage] = true;
    enum trap trap = PIPE.trapped == stage || (!PIPE.trapped && stage == COLLECTOR) ? PIPE.trap : 0;
    PIPE.trap = trap ? NO_TRAP : PIPE.trap;
    return trap;
}

static atom thrown_at(int stage) {
    return visit(stage) == THROWS ? PIPE.trap_error : NOTHING;
}

/* `later`, if there is one, takes the place of `earlier`. */
static atom supersede(atom earlier, atom later, enum suppression how) {
    if (is_failure(earlier) && is_failure(later) && earlier != later)
        PIPE.suppression = how == MAY_SUPPRESS ? PIPE.suppression | how : how;
    return later ? later : earlier;
}

static atom complete(int stage, atom cause) {
    say("FLOW-28", stage, cause ? cause : IS_NULL);
    return supersede(cause, thrown_at(stage), SEEN_TO_SUPPRESS);
}

static void end_from(int stage, atom cause);

/* Collects the stages up to this one anew. */
static void start(int top) {
    for (int stage = top; stage > 1; stage--) {
        if (!has(stage, CALLS_FOR_A_VALUE))
            PIPE.values[stage] = 0;
        PIPE.has_retried[stage] = false;
        atom thrown = role_of(stage) == STARTS ? thrown_at(stage) : NOTHING;
        if (thrown) {
            end_from(stage + 1, thrown);
            return;
        }
    }
    PIPE.front = 1;
    PIPE.has_run[1] = true;
    say("LAW-1", 1, BEGAN);
}

static bool waits_for_partner(int stage) {
    bool is_hopeless = has(stage, NEEDS_A_VALUE) && !PIPE.values[stage];
    return has(stage, OUTLASTS) && !PIPE.partners_ended && !(is_hopeless && either());
}

/* All before the stage have ended, with this exception or normally. */
static void end_from(int stage, atom cause) {
    for (; stage < COLLECTOR; stage++) {
        bool handles = is_failure(cause) && !(PIPE.overtaker && stage > PIPE.overtaker);
        if (role_of(stage) == COMPLETES) {
            cause = complete(stage, cause);
        } else if (role_of(stage) == CATCHES && handles) {
            say("FLOW-21", stage, cause);
            atom thrown = thrown_at(stage);
            PIPE.suppression = thrown ? MAY_SUPPRESS : 0;
            cause = thrown;
        } else if (role_of(stage) == RETRIES && handles && !PIPE.has_retried[stage]) {
            atom thrown = thrown_at(stage);
            PIPE.has_retried[stage] = true;
            if (!thrown) {
                rely_on("FLOW-24");
                PIPE.suppression = 0;
                start(stage - 1);
                return;
            }
            PIPE.suppression = MAY_SUPPRESS;
            cause = thrown;
        } else if (!cause && waits_for_partner(stage)) {
            PIPE.front = stage;
            return;
        }
    }
    if (!cause && stage == COLLECTOR && role_of(COLLECTOR) == TAKES)
        say("FLOW-17", PIPE.collector, NO_SUCH_ELEMENT);
    else
        say(is_failure(cause) ? "LAW-4"
            : cause           ? "LAW-8"
                              : "LAW-7",
            PIPE.collector, cause ? cause : UNIT);
    PIPE.front = PIPE.parked = 0;
}

/* Ends the stages before `origin`, from which `cause` comes. Returns what they end with. Those
 * that run in a coroutine of their own are cancelled, and never see that exception. */
static atom stop_before(int origin, atom cause) {
    int cut = origin < COLLECTOR ? origin : COLLECTOR;
    while (cut > PIPE.front && !(has(cut, CONCURRENT) && either()))
        cut--;
    bool is_cut = cut > PIPE.front;
    atom thrown = is_cut ? CANCELLATION : cause;
    for (int stage = PIPE.front; stage <= origin; stage++) {
        if (is_cut && stage == cut) {
            bool yields = !is_failure(thrown) || (is_failure(cause) && either());
            thrown = yields ? supersede(thrown, cause, MAY_SUPPRESS)
                            : supersede(cause, thrown, MAY_SUPPRESS);
        }
        if (stage == origin || stage >= COLLECTOR)
            continue;
        if (stage == 1) {
            say("LAW-2", 1, thrown);
            thrown = supersede(thrown, has(1, FAILS_IN_FINALLY) ? ERROR(1) : NOTHING, MAY_SUPPRESS);
        } else if (role_of(stage) == COMPLETES) {
            thrown = complete(stage, thrown);
        } else if (role_of(stage) == CATCHES || role_of(stage) == RETRIES) {
            rely_on("FLOW-22");
            supersede(is_cut ? NOTHING : cause, thrown, MUST_SUPPRESS);
        }
    }
    PIPE.parked = 0;
    return thrown;
}

static void cancel_collection(void) {
    if (PIPE.front)
        end_from(COLLECTOR, stop_before(COLLECTOR + 1, CANCELLATION));
}

static void stop_at(int stage) {
    atom thrown = stop_before(stage, CANCELLATION);
    end_from(stage + 1, is_failure(thrown) ? thrown : NOTHING);
}

/* What the upstream does straight after a value. */
enum sequel {
    PAUSE,
    VALUE,
    END,
    FAILURE
};

/* The first stage up to this one in which a failure of the upstream may overtake a value, or 0. */
static int overtaker_before(int stage) {
    for (int each = 2; each <= stage && role_of(each) != CATCHES && role_of(each) != RETRIES;
         each++)
        if (has(each, CONCURRENT))
            return each;
    return 0;
}

static bool may_lose(int stage, enum sequel sequel) {
    if (sequel == VALUE || sequel == END)
        return has(stage, sequel == VALUE ? DROPS : DROPS_THE_LAST);
    return sequel == FAILURE && (overtaker_before(stage) || has(stage, DROPS));
}

/* Takes a value down from this stage. Returns whether the upstream goes on. */
static bool pass(int stage, atom value, enum sequel sequel) {
    int stopper = 0;
    bool is_cancelled = false;
    for (; stage <= COLLECTOR; stage++) {
        bool resumes = PIPE.parked == stage;
        PIPE.parked = 0;
        if ((is_cancelled || may_lose(stage, sequel)) && either())
            break;
        if (stage == COLLECTOR && !resumes)
            say("LAW-7", PIPE.collector, value);
        enum trap trap = has(stage, CALLS_FOR_A_VALUE) && !resumes ? visit(stage) : NO_TRAP;
        if (trap == THROWS) {
            rely_on("LAW-3");
            end_from(stage + 1, stop_before(stage, PIPE.trap_error));
            return false;
        }
        if (trap == WAITS) {
            PIPE.parked = stage;
            PIPE.parked_value = value;
            return true;
        }
        is_cancelled |= trap == CANCELS;
        bool stops = role_of(stage) == TAKES || role_of(stage) == REFUSES;
        if (++PIPE.values[stage] == STOPS_AT && stops) {
            stopper = stage;
            sequel = has(1, FAILS_IN_FINALLY) ? FAILURE : END;
            if (role_of(stage) == REFUSES)
                break;
        }
    }
    if (is_cancelled)
        cancel_collection();
    else if (stopper)
        stop_at(stopper);
    return !is_cancelled && !stopper;
}

static enum sequel next_order(void) {
    if (PIPE.obeyed == PIPE.order_count)
        return PAUSE;
    int order = world->calls[PIPE.orders[PIPE.obeyed]].operation->how[0];
    return order == FAILS ? FAILURE : order == RETURNS ? END : VALUE;
}

static void obey(void) {
    while (PIPE.front == 1 && !PIPE.parked && next_order() != PAUSE) {
        enum sequel what = next_order();
        const call *order = &world->calls[PIPE.orders[PIPE.obeyed++]];
        int count = order->operation->how[1] ? BURST : 1;
        if (what != VALUE)
            end_from(2, what == FAILURE ? ERROR(order->number) : NOTHING);
        while (what == VALUE && count-- &&
               pass(2, NUMBER(order->number), count ? VALUE : next_order()))
            continue;
    }
}

/* A call that is told more later, for which `rule` is to blame if none is due. */
static void stay(call *self, const char *rule) {
    self->status = ENDED;
    self->rule = rule;
}

void add_stage(call *self) {
    PIPE.last = self->number;
    say("FLOW-1", self->number, UNIT);
    enum stage_role role = role_of(self->number);
    stay(self, role == CATCHES ? "FLOW-22" : role == COMPLETES ? "FLOW-28" : "LAW-1");
}

bool can_add_stage(call *self) {
    return self->number == PIPE.last + 1 && self->number <= MOST_STAGES;
}

void begin_collection(call *self) {
    stay(self, "LAW-3");
    PIPE.collector = self->number;
    PIPE.is_open = true;
    for (int stage = 1; stage <= COLLECTOR; stage++)
        PIPE.values[stage] = 0;
    if (!PIPE.starts_cancelled) {
        start(PIPE.last);
        obey();
        return;
    }
    /* An operator may look at the job before it collects. */
    for (PIPE.front = COLLECTOR; PIPE.front > 1 && !either();)
        PIPE.front--;
    if (PIPE.front == 1)
        say("LAW-1", 1, BEGAN);
    cancel_collection();
}

bool can_collect(call *self) {
    (void)self;
    return !PIPE.is_open;
}

static void order(call *self) {
    PIPE.orders[PIPE.order_count++] = self->number;
    /* If the failure cancels a lambda that waits, `catch` and `retry` may take that for a failure
     * of their downstream. Kotlin/JVM does, and its documentation can be read both ways. */
    if (PIPE.parked && next_order() == FAILURE && overtaker_before(PIPE.parked) && either())
        PIPE.overtaker = overtaker_before(PIPE.parked);
    if (PIPE.parked && self->operation->how[0] != EMITS)
        pass(PIPE.parked, PIPE.parked_value, next_order());
    obey();
    PIPE.overtaker = 0;
    give(self, NULL, UNIT);
}

static bool can_order(call *self) {
    (void)self;
    return PIPE.order_count < MOST_ORDERS;
}

static void set_trap(call *self) {
    PIPE.trap = (enum trap)self->operation->how[0];
    PIPE.trapped = self->arguments[0];
    PIPE.trap_error = ERROR(self->number);
    give(self, NULL, UNIT);
}

static bool can_trap(call *self) {
    int stage = self->arguments[0];
    bool throws = self->operation->how[0] == THROWS;
    return stage == 0 || (stage > 1 && stage <= PIPE.last &&
                          has(stage, CALLS_FOR_A_VALUE | (throws ? CALLS_ONCE : 0)));
}

static void cancel_at_start(call *self) {
    PIPE.starts_cancelled = true;
    give(self, NULL, UNIT);
}

static void cancel_collector(call *self) {
    cancel_collection();
    PIPE.is_open = PIPE.starts_cancelled = PIPE.partners_ended = false;
    PIPE.order_count = PIPE.obeyed = 0;
    PIPE.trap = NO_TRAP;
    give(self, NULL, UNIT);
}

static bool is_open(call *self) {
    return !can_collect(self);
}

static void end_partners(call *self) {
    PIPE.partners_ended = true;
    if (PIPE.front > 1)
        end_from(PIPE.front, NOTHING);
    give(self, NULL, UNIT);
}

static void count_running(call *self) {
    give(self, "LAW-2", PIPE.collector && !PIPE.front ? NUMBER(0) : IS_NULL);
}

static void is_over(call *self) {
    give(self, "LAW-9", truth(!PIPE.front));
}

static void count_timers(call *self) {
    give(self, "LAW-9", PIPE.front ? IS_NULL : NUMBER(0));
}

static bool keeps_the_superseded(void) {
    if (PIPE.suppression & SEEN_TO_SUPPRESS)
        return !may("FLOW-38");
    return PIPE.suppression & MUST_SUPPRESS || (PIPE.suppression && either());
}

static void has_suppressed(call *self) {
    give(self, "LAW-5", truth(!PIPE.front && keeps_the_superseded()));
}

/* Gives the number of the flowOn, or 0 for the collector. */
static void context_of(call *self) {
    int stage = self->arguments[0] ? self->arguments[0] : COLLECTOR, giver = stage + 1;
    while (giver < COLLECTOR && (int)role_of(giver) != self->operation->how[0])
        giver++;
    give(self, "LAW-6", PIPE.has_run[stage] ? NUMBER(giver < COLLECTOR ? giver : 0) : IS_NULL);
}

static bool is_stage(call *self) {
    return self->arguments[0] >= 0 && self->arguments[0] <= PIPE.last && PIPE.collector;
}

const struct operation pipeline_model[] = {
    {"upstream", "var flow = upstream()", add_stage, .role = MAKES_THE_OBJECT},
    {"fragile-upstream",
     "var flow = upstream(whenStopped = { throw error1 })",
     add_stage,
     NULL,
     {PASSES, FAILS_IN_FINALLY},
     .role = MAKES_THE_OBJECT},
    {"upstream-emits", "upstream { emit(#) }", order, NULL, {EMITS}, .applies = can_order},
    {"upstream-bursts",
     "upstream { repeat(3) { emit(#) } }",
     order,
     NULL,
     {EMITS, true},
     .applies = can_order},
    {"upstream-ends", "upstream { end() }; goOn()", order, NULL, {RETURNS}, .applies = can_order},
    {"upstream-fails",
     "upstream { throw error# }; goOn()",
     order,
     NULL,
     {FAILS},
     .applies = can_order},
    {"throw-at", "atNextVisit(@) { throw error# }", set_trap, NULL, {THROWS}, .applies = can_trap},
    {"wait-at", "atNextVisit(@) { awaitGoOn() }", set_trap, NULL, {WAITS}, .applies = can_trap},
    {"cancel-at",
     "atNextVisit(@) { collector.cancel() }",
     set_trap,
     NULL,
     {CANCELS},
     .applies = can_trap},
    {"cancel-at-start", "beforeCollecting { collector.cancel() }", cancel_at_start,
     .applies = can_collect},
    {"cancel-collector", "collector.cancel()", cancel_collector, .applies = is_open},
    {"end-partners", "partners { end() }", end_partners, .applies = is_open},
    {"count-running", "flowsAndLambdasThatOutlivedCollect", .run = count_running},
    {"is-over", "collector.isCompleted", is_over, .applies = is_open},
    {"count-timers", "timersLeftAfterCollect", count_timers, .applies = is_open},
    {"has-suppressed", "theOtherError in thrown.suppressedExceptions", has_suppressed,
     .applies = is_open},
    {"element-at",
     "flowOnThatGaveTheElementAt(@)",
     context_of,
     NULL,
     {GIVES_AN_ELEMENT},
     .applies = is_stage},
    {"dispatcher-at",
     "flowOnThatGaveTheDispatcherAt(@)",
     context_of,
     NULL,
     {GIVES_A_DISPATCHER},
     .applies = is_stage},
    {0},
};
