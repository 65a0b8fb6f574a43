/*
 * A small tree of jobs, which are numbered as they are made. A coroutine's body waits, whatever
 * happens to its job, until `finish`, `fail` or `stop` ends it. The callers of `join` and `await`
 * are no part of the tree. A producer's channel is that of channel.c, and holds one element.
 */
#include "model.h"

#define EACH_NODE(each)                                                                            \
    for (struct node * (each) = world->nodes + 1; (each) <= world->nodes + world->node_count;      \
         (each)++)

enum way {
    JOIN,
    AWAIT,
    ON_JOIN,
    ON_AWAIT
};

static const struct waiting waiting;

static struct node *node_of(const call *self) {
    return &world->nodes[self->arguments[0]];
}

static struct node *parent_of(const struct node *self) {
    return self->parent ? &world->nodes[self->parent] : NULL;
}

static bool has_body(const struct node *self) {
    return self->kind >= LAUNCH;
}

static bool is_failure(atom cause) {
    return cause && cause != CANCELLATION;
}

static int children_of(const struct node *self) {
    int count = 0;
    EACH_NODE(each) {
        count += parent_of(each) == self && each->stage != COMPLETE;
    }
    return count;
}

/* The job meets an exception. The first failure wins, even over an earlier cancellation. */
static void meet(struct node *self, const char *rule, atom exception) {
    if (self->stage == COMPLETE || is_failure(self->cause) || self->cause == exception)
        return;
    self->rule = self->cause ? "JOB-21" : rule;
    self->owes_failure = is_failure(exception);
    self->failed_late = self->cause && self->parent && !may("JOB-23");
    self->first_cause = self->cause ? self->cause : exception;
    self->cause = exception;
    if (self->stage == LAZY || !has_body(self))
        self->stage = WAITING_FOR_CHILDREN;
}

/* Whether a failure that comes up to this job is then no longer its child's to report. */
static bool takes_failures(const struct node *self) {
    if (!self || self->kind == SUPERVISOR)
        return false;
    bool is_stopped = false;
    for (; self && (self->kind == PLAIN_JOB || self->kind == SUPERVISOR); self = parent_of(self))
        is_stopped |= self->kind == SUPERVISOR;
    return self && !(is_stopped && may("JOB-59"));
}

static void tell_outcome(call *self) {
    const struct node *node = node_of(self);
    atom result = node->cause ? node->cause : node->value;
    switch (self->operation->how[0]) {
    case JOIN:
        give(self, "JOB-32", UNIT);
        break;
    case AWAIT:
        give(self, "JOB-36", result);
        break;
    case ON_JOIN:
        give(self, "SELECT-7", UNIT);
        break;
    default:
        give(self, node->cause ? "SELECT-11" : "SELECT-8", result);
    }
}

static void complete(struct node *self) {
    bool is_lost = is_failure(self->cause) && !takes_failures(parent_of(self));
    if (self->kind == PRODUCE) {
        if (is_lost && world->channels->is_closed)
            say("PRODUCE-4", EXCEPTION_HANDLER, self->cause);
        rely_on(self->cause ? "PRODUCE-2" : "PRODUCE-1");
        close_channel(world->channels, self->cause);
    } else if (self->kind == LAUNCH && is_lost) {
        say(self->parent && parent_of(self)->kind == PLAIN_JOB ? "JOB-41" : "JOB-39",
            EXCEPTION_HANDLER, self->cause);
    }
    self->stage = COMPLETE;
    EACH_CALL(each) {
        if (each->is_listening && node_of(each) == self)
            say("JOB-26", each->number, self->cause ? self->cause : IS_NULL);
        if (each->status == WAITING && each->operation->waiting == &waiting &&
            node_of(each) == self)
            tell_outcome(each);
    }
}

/* Cancellation goes down, failure goes up, and a job completes after its children. */
static bool advance(struct node *self) {
    struct node *parent = parent_of(self);
    bool is_done = self->stage == WAITING_FOR_CHILDREN && children_of(self) == 0;
    if (parent && parent->cause && !self->cause && self->stage != COMPLETE) {
        meet(self, "JOB-15", CANCELLATION);
    } else if (self->owes_failure && (is_done || !self->failed_late)) {
        self->owes_failure = false;
        if (parent && parent->kind == SUPERVISOR)
            parent->rule = "JOB-24";
        else if (parent)
            meet(parent, "JOB-18", self->cause);
    } else if (is_done) {
        complete(self);
        if (parent && self->cause == CANCELLATION && !parent->cause)
            parent->rule = "JOB-19";
        else if (parent && parent->stage == WAITING_FOR_CHILDREN)
            parent->rule = "JOB-10";
    } else {
        return false;
    }
    return true;
}

/* Of two failures that race, either may reach a job first. */
static bool advance_all(void) {
    bool any = false, backwards = is_racing() && either();
    for (int i = 0; i < world->node_count && !is_interrupted(); i++) {
        if (advance(&world->nodes[backwards ? world->node_count - i : i + 1])) {
            any = true;
            i = -1;
        }
    }
    return any;
}

bool settle_jobs(void) {
    bool any = false;
    EACH_NODE(each) {
        if (each->stage == AWAITING_CLOSE && (each->cause || world->channels->is_closed)) {
            say("PRODUCE-6", each->made_by, CLEANED_UP);
            each->stage = WAITING_FOR_CHILDREN;
            any = true;
        }
        if (each->stage != DISPATCHED)
            continue;
        any = true;
        each->has_begun = !each->cause;
        each->stage = each->cause ? WAITING_FOR_CHILDREN : WORKING;
        if (each->has_begun)
            say(each->rule, each->made_by, BEGAN);
        else
            rely_on("BUILDER-3");
    }
    return (world->node_count > 0 && advance_all()) || any;
}

static bool start(struct node *self, const char *rule) {
    if (self->stage != LAZY)
        return false;
    rely_on(self->rule = rule);
    self->stage = DISPATCHED;
    return true;
}

/* The operations. The first argument is a job, or 0 for no parent. */

static void make(call *self) {
    struct node *node = &world->nodes[++world->node_count], *parent = node_of(self);
    bool is_lazy = self->operation->how[1];
    *node = (struct node){(enum kind)self->operation->how[0], .parent = self->arguments[0],
                          .made_by = self->number, .rule = is_lazy ? "BUILDER-2" : "JOB-1"};
    node->stage = is_lazy ? LAZY : has_body(node) ? DISPATCHED : WORKING;
    if (node->stage == DISPATCHED)
        node->rule = "BUILDER-1";
    if (node->kind == PRODUCE)
        world->channels->capacity = 1;
    if (node->parent && parent->stage == LAZY && !may("JOB-13"))
        start(parent, "JOB-7");
    if (node->parent && (parent->cause || (parent->stage == COMPLETE && !may("JOB-12"))))
        meet(node, "JOB-11", CANCELLATION);
    if (node->parent && parent->stage == COMPLETE)
        node->parent = 0;
    give(self, node->rule, UNIT);
    advance_all();
}

static void finish(call *self) {
    struct node *node = node_of(self);
    atom thrown = thrown_by(self, (enum ending)self->operation->how[0]);
    bool fails = thrown != NOTHING, is_working = node->stage == WORKING;
    bool is_completing = node->stage == WAITING_FOR_CHILDREN && !node->cause;
    bool ends = is_working || (fails && is_completing && may("JOB-52"));
    if (is_working) {
        node->stage = WAITING_FOR_CHILDREN;
        node->value = NUMBER(self->number);
        node->rule = children_of(node) ? "JOB-10" : has_body(node) ? "JOB-6" : "JOB-2";
    }
    if (ends && fails)
        meet(node, has_body(node) ? "JOB-6" : "JOB-3", thrown);
    if (has_body(node))
        give(self, "JOB-6", UNIT);
    else
        give(self, !ends ? "JOB-5" : fails ? "JOB-3" : "JOB-2", truth(ends));
    advance_all();
}

static const char *way_to_end(const call *self) {
    const struct node *node = node_of(self);
    if (self->operation->how[0] == STOPS)
        return has_body(node) ? "body@.resumeWithException(CancellationException())"
                              : "job@.completeExceptionally(CancellationException())";
    if (self->operation->how[0] == FAILS)
        return has_body(node) ? "body@.resumeWithException(error#)"
                              : "job@.completeExceptionally(error#)";
    return has_body(node)           ? "body@.resume(#)"
           : node->kind == DEFERRED ? "job@.complete(#)"
                                    : "job@.complete()";
}

/* `cancel` of the producer's job, or of its channel. */
static void cancel(call *self) {
    struct node *node = node_of(self);
    bool of_channel = self->operation->how[0];
    if (node->kind == PRODUCE && (of_channel || !may("PRODUCE-8")) &&
        (!node->cause || may("PRODUCE-9")))
        cancel_channel(world->channels);
    const char *rule = of_channel ? "PRODUCE-7" : node->stage == LAZY ? "JOB-8" : "JOB-4";
    meet(node, rule, CANCELLATION);
    give(self, rule, UNIT);
    advance_all();
}

static void await_close(call *self) {
    node_of(self)->stage = AWAITING_CLOSE;
    give(self, "PRODUCE-6", UNIT);
}

static void await_close_outside(call *self) {
    if (may("PRODUCE-15"))
        say("PRODUCE-6", self->number, CLEANED_UP);
    give(self, "PRODUCE-6", ILLEGAL_STATE);
}

static void start_it(call *self) {
    give(self, "JOB-7", truth(start(node_of(self), "JOB-7")));
}

static void wait_for_it(call *self) {
    static const char *const starting[] = {"JOB-34", "JOB-34", "SELECT-7", "SELECT-8"};
    static const char *const ending[] = {"JOB-32", "JOB-36", "SELECT-7", "SELECT-8"};
    enum way way = (enum way)self->operation->how[0];
    bool may_stay_new = self->is_cancelled && way <= AWAIT && node_of(self)->stage == LAZY;
    if (!may_stay_new || !may("JOB-57"))
        start(node_of(self), starting[way]);
    if (node_of(self)->stage != COMPLETE)
        wait_by(self, ending[way]);
    else if (self->is_cancelled && (way == JOIN || (way == AWAIT && may("JOB-38"))))
        give(self, "JOB-33", CANCELLATION);
    else
        tell_outcome(self);
}

static void stop_waiting(call *self) {
    static const char *const rules[] = {"JOB-33", "JOB-37", "SELECT-10", "SELECT-10"};
    const struct node *node = node_of(self);
    atom cause = node->stage == COMPLETE ? node->cause : node->first_cause;
    self->rule = rules[self->operation->how[0]];
    self->outcome.parts[0] = CANCELLATION;
    if (self->operation->how[0] == AWAIT && is_failure(cause) && !may("JOB-38"))
        self->outcome.parts[0] = cause;
}

static void go_on(call *self) {
    if (is_overtaken(self))
        stop_waiting(self);
    end_as_decided(self);
}

static const struct waiting waiting = {"JOB-33", stop_waiting, go_on};

/* The call stays in the list as the handler. */
static void invoke_on_completion(call *self) {
    const struct node *node = node_of(self);
    if (node->stage == COMPLETE)
        say("JOB-27", self->number, node->cause ? node->cause : IS_NULL);
    rely_on(self->rule = "JOB-26");
    self->status = ENDED;
    self->is_listening = node->stage != COMPLETE;
}

static void dispose(call *self) {
    world->calls[self->target].is_listening = false;
    give(self, "JOB-28", UNIT);
}

static void state(call *self) {
    const struct node *node = node_of(self);
    atom complete = node->cause ? CANCELLED_JOB : COMPLETED_JOB;
    atom unfinished = node->cause ? CANCELLING_JOB : node->stage == LAZY ? NEW_JOB : ACTIVE_JOB;
    give(self, node->rule, node->stage == COMPLETE ? complete : unfinished);
}

static void children(call *self) {
    give(self, "JOB-9", NUMBER(children_of(node_of(self))));
}

/* What each operation needs. A producer's job is known only once its body has begun. */

static bool exists(call *self) {
    return self->arguments[0] <= world->node_count &&
           (node_of(self)->kind != PRODUCE || node_of(self)->has_begun);
}

static bool has_room(call *self) {
    self->target = (int16_t)(world->node_count + 1);
    self->claim = -1;
    return world->node_count < MOST_NODES && exists(self);
}

static bool can_end(call *self) {
    if (!exists(self) || !has_body(node_of(self)))
        return exists(self);
    self->claim = self->arguments[0];
    return node_of(self)->stage == WORKING;
}

static bool has_result(call *self) {
    return exists(self) && (node_of(self)->kind == DEFERRED || node_of(self)->kind == ASYNC);
}

static bool find_producer(call *self) {
    EACH_NODE(each) {
        if (each->kind == PRODUCE)
            self->arguments[0] = (int16_t)(each - world->nodes);
    }
    return true;
}

bool is_producing(call *self) {
    return find_producer(self) && exists(self);
}

static bool is_producer_held(call *self) {
    return is_producing(self) && node_of(self)->stage == WORKING;
}

/* The newest handler, whether it has run or not. */
static bool find_handler(call *self) {
    EACH_CALL(each) {
        if (each->operation->run == invoke_on_completion)
            self->target = each->number;
    }
    return self->target;
}

#define ON_A_JOB(name, kotlin, run, waiting, applies, ...)                                         \
    { name, kotlin, run, waiting, {__VA_ARGS__}, applies, .role = STANDS_ALONE }
#define MAKE(name, kotlin, ...)                                                                    \
    ON_A_JOB(name, "val job$ = " kotlin, make, NULL, has_room, __VA_ARGS__)

const struct operation job_model[] = {
    MAKE("job", "Job([job@])", PLAIN_JOB),
    MAKE("supervisor", "SupervisorJob([job@])", SUPERVISOR),
    MAKE("deferred", "CompletableDeferred<Int>([job@])", DEFERRED),
    MAKE("launch", "scopeOf([job@]).launch { suspendCoroutine { body$ = it } }", LAUNCH),
    MAKE("async", "scopeOf([job@]).async { suspendCoroutine { body$ = it } }", ASYNC),
    MAKE("lazy-launch", "scopeOf([job@]).launch(start = LAZY) { suspendCoroutine { body$ = it } }",
         LAUNCH, true),
    MAKE("lazy-async", "scopeOf([job@]).async(start = LAZY) { suspendCoroutine { body$ = it } }",
         ASYNC, true),
    {"produce",
     "val channel = scopeOf([job@]).produce(capacity = 1) { suspendCoroutine { body$ = it } } // job$",
     make, .how = {PRODUCE}, has_room, MAKES_THE_OBJECT},
    {"finish", "&", finish, NULL, {RETURNS}, can_end, STANDS_ALONE, .detail = way_to_end},
    {"fail", "&", finish, NULL, {FAILS}, can_end, STANDS_ALONE, .detail = way_to_end},
    {"stop", "&", finish, NULL, {STOPS}, can_end, STANDS_ALONE, .detail = way_to_end},
    ON_A_JOB("cancel-job", "job@.cancel()", cancel, NULL, exists, false),
    ON_A_JOB("start", "job@.start()", start_it, NULL, exists, 0),
    ON_A_JOB("join", "job@.join()", wait_for_it, &waiting, exists, JOIN),
    ON_A_JOB("await", "job@.await()", wait_for_it, &waiting, has_result, AWAIT),
    ON_A_JOB("on-join", "select { job@.onJoin { } }", wait_for_it, &waiting, exists, ON_JOIN),
    ON_A_JOB("on-await", "select { job@.onAwait { it } }", wait_for_it, &waiting, has_result,
             ON_AWAIT),
    ON_A_JOB("on-completion", "val handle# = job@.invokeOnCompletion { }", invoke_on_completion,
             NULL, exists, 0),
    ON_A_JOB("dispose", "handle$.dispose()", dispose, NULL, find_handler, 0),
    ON_A_JOB("job-state", "stateOf(job@)", state, NULL, exists, 0),
    ON_A_JOB("children", "job@.children.count()", children, NULL, exists, 0),
    {"await-close", "body@.resume(Unit) // and it calls awaitClose { }", await_close,
     .applies = is_producer_held},
    {"await-close-outside", "producerScope.awaitClose { }", await_close_outside, &waiting,
     .applies = is_producing},
    {"cancel-producer", "channel.cancel()", cancel, .how = {true}, find_producer},
    {0},
};
