/*
 * Channel, and select on channels. There are two channels of one kind, `channel` and `other`, and
 * an operation has a clause on one of them or on both. Those that wait are served oldest first.
 */
#include "model.h"

#include <limits.h>
#include <string.h>

enum {
    BUFFERED = -2,
    CONFLATED = -1,
    UNLIMITED = INT_MAX
};

enum clause {
    SEND = 1,
    RECEIVE,
    RECEIVE_CATCHING,
    HAS_NEXT,
    CONSUME,
    TIMEOUT /* in place of a clause on `other` */
};

static const struct waiting alone, in_select, consuming;

static bool is_select(const call *self) {
    return self->operation->waiting == &in_select;
}

static bool is_try(const call *self) {
    return !self->operation->waiting;
}

static int index_of(const struct channel *channel) {
    return (int)(channel - world->channels);
}

static enum clause clause_on(const call *self, const struct channel *channel) {
    const struct waiting *waiting = self->operation->waiting;
    bool is_ours = !waiting || waiting == &alone || waiting == &in_select || waiting == &consuming;
    return (enum clause)(is_ours ? self->operation->how[index_of(channel)] : 0);
}

static call *first_waiter(const struct channel *channel, bool sender) {
    call *first = NULL;
    EACH_CALL(each) {
        enum clause clause = each->status == WAITING ? clause_on(each, channel) : TIMEOUT;
        if (clause && clause != TIMEOUT && (clause == SEND) == sender)
            first = older(first, each);
    }
    return first;
}

static bool has_elements(const struct channel *channel) {
    return channel->count > 0 || (first_waiter(channel, true) && !channel->is_cancelled);
}

static atom take_at(struct channel *channel, int index) {
    atom element = channel->buffer[index];
    memmove(channel->buffer + index, channel->buffer + index + 1,
            (size_t)(--channel->count - index) * sizeof element);
    channel->buffer[channel->count] = NOTHING;
    return element;
}

/* Returns whether onUndeliveredElement throws. */
static bool report(const char *rule, atom element) {
    if (world->callback != NO_CALLBACK)
        say(rule, UNDELIVERED, element);
    return world->callback == THROWING_CALLBACK;
}

/* The callback's exception goes to the caller, or else to the caller's exception handler. Returns
 * what the caller is left with. */
static atom report_for(const char *rule, atom element, bool to_caller, atom otherwise) {
    if (!report(rule, element))
        return otherwise;
    if (to_caller != may("CHANNEL-39"))
        return OTHER_EXCEPTION;
    say("CHANNEL-26", EXCEPTION_HANDLER, OTHER_EXCEPTION);
    return otherwise;
}

static bool was_other_tried(const call *self, int chosen, bool fails) {
    return self->status == WAITING || (chosen == 1 && !(fails && may("SELECT-17")));
}

/* The call's clause on this channel has its outcome. */
static void decide(call *self, struct channel *channel, const char *rule, atom first, atom second) {
    int chosen = index_of(channel);
    self->target = (int16_t)chosen;
    if (!is_select(self)) {
        give(self, rule, first, second);
        return;
    }
    if (self->operation->how[!chosen] == SEND &&
        (was_other_tried(self, chosen, is_exception(first)) || may("SELECT-13")))
        first = report_for("SELECT-5", NUMBER(self->number), false, first);
    if (is_exception(first))
        give(self, "SELECT-11", first);
    else
        give(self,
             clause_on(self, channel) == TIMEOUT ? rule
             : self->status == WAITING           ? "SELECT-2"
                                                 : "SELECT-3",
             chosen ? SECOND_CLAUSE : FIRST_CLAUSE, first, second);
}

/* Receiving. */

static void hand_over(call *receiver, struct channel *channel, const char *rule, atom element) {
    remove_for_good("CHANNEL-6", element);
    receiver->element = element;
    if (clause_on(receiver, channel) == HAS_NEXT)
        world->next = element;
    decide(receiver, channel, rule, clause_on(receiver, channel) == HAS_NEXT ? IS_TRUE : element,
           NOTHING);
}

static void tell_the_end(call *receiver, struct channel *channel, const char *rule) {
    atom cause = channel->cause;
    switch (clause_on(receiver, channel)) {
    case RECEIVE_CATCHING:
        decide(receiver, channel, is_try(receiver) ? "CHANNEL-14" : "CHANNEL-17", CLOSED, cause);
        break;
    case HAS_NEXT:
        world->next = receiver->is_cancelled && cause ? NOTHING : CLOSED;
        decide(receiver, channel, "CHANNEL-31", cause ? cause : IS_FALSE, NOTHING);
        break;
    case CONSUME:
        decide(receiver, channel, "CHANNEL-34", cause ? cause : UNIT, NOTHING);
        break;
    default:
        decide(receiver, channel, rule, cause ? cause : CLOSED_RECEIVE, NOTHING);
    }
}

static void discard(atom element) {
    remove_for_good("CHANNEL-21", element);
    report("CHANNEL-28", element);
}

/* The element is reported by `cancel`, or else by the sender's own call. */
static void turn_away(call *sender, struct channel *channel, bool reports_itself) {
    atom thrown = channel->cause ? channel->cause : channel->is_closed ? CLOSED_SEND : CANCELLATION;
    if (thrown != CANCELLATION && may("CHANNEL-36"))
        thrown = CANCELLATION;
    remove_for_good("CHANNEL-21", sender->element);
    if (reports_itself)
        thrown = report_for("CHANNEL-28", sender->element, false, thrown);
    else
        report("CHANNEL-28", sender->element);
    decide(sender, channel, "CHANNEL-21", thrown, NOTHING);
}

static bool admit_sender(struct channel *channel) {
    call *sender = channel->count < channel->capacity ? first_waiter(channel, true) : NULL;
    if (sender) {
        channel->buffer[channel->count++] = sender->element;
        decide(sender, channel, "CHANNEL-2", UNIT, NOTHING);
    }
    return sender;
}

/* Serves the waiters that can be served, one at a time. */
static bool pass_on(struct channel *channel) {
    bool any = false;
    for (call *waiter; !(channel->is_closed && is_interrupted()); any = true) {
        if (channel->count > 0 && (waiter = first_waiter(channel, false))) {
            hand_over(waiter, channel, "CHANNEL-2", take_at(channel, 0));
        } else if (channel->is_closed && (waiter = first_waiter(channel, false))) {
            tell_the_end(waiter, channel, channel->is_cancelled ? "CHANNEL-21" : "CHANNEL-16");
        } else if (channel->is_cancelled && (waiter = first_waiter(channel, true))) {
            turn_away(waiter, channel, false);
        } else if (!admit_sender(channel)) {
            break;
        }
    }
    return any;
}

bool settle_channels(void) {
    return pass_on(&world->channels[0]) || pass_on(&world->channels[1]);
}

/* The next element, if there is one. */
static atom take(struct channel *channel) {
    pass_on(channel);
    if (channel->count > 0) {
        atom element = take_at(channel, 0);
        if (!is_interrupted())
            admit_sender(channel);
        return element;
    }
    call *sender = first_waiter(channel, true);
    if (!sender)
        return NOTHING;
    decide(sender, channel, channel->is_closed ? "CHANNEL-18" : "CHANNEL-1", UNIT, NOTHING);
    return sender->element;
}

static bool try_receiving(call *self, struct channel *channel) {
    atom element = take(channel);
    const char *rule = channel->is_closed ? "CHANNEL-16" : "CHANNEL-6";
    if (element)
        hand_over(self, channel, self->is_cancelled ? "CHANNEL-12" : rule, element);
    else if (channel->is_closed)
        tell_the_end(self, channel, "CHANNEL-16");
    return element || channel->is_closed;
}

/* Sending. */

static void refuse(call *self, struct channel *channel) {
    atom thrown = channel->cause ? channel->cause : CLOSED_SEND;
    remove_for_good("CHANNEL-9", self->element);
    if (is_try(self)) {
        give(self, "CHANNEL-14", CLOSED, channel->cause);
        return;
    }
    bool looks_at_job = channel->overflow == SUSPEND && !is_select(self);
    bool is_cancelled = self->is_cancelled && looks_at_job != may("CHANNEL-27");
    thrown = report_for("CHANNEL-22", self->element, !is_select(self), thrown);
    decide(self, channel, thrown == OTHER_EXCEPTION ? "CHANNEL-26" : "CHANNEL-9",
           is_cancelled ? CANCELLATION : thrown, NOTHING);
}

static void drop_one(call *self, struct channel *channel) {
    atom dropped = self->element, outcome = UNIT;
    if (channel->overflow == DROP_OLDEST) {
        dropped = take_at(channel, 0);
        channel->buffer[channel->count++] = self->element;
    }
    remove_for_good("CHANNEL-7", dropped);
    if (channel->overflow == DROP_OLDEST || !(is_try(self) || is_select(self)) || may("CHANNEL-37"))
        outcome = report_for("CHANNEL-25", dropped, true, UNIT);
    decide(self, channel, outcome == UNIT ? "CHANNEL-7" : "CHANNEL-26", outcome, NOTHING);
}

static bool try_sending(call *self, struct channel *channel) {
    if (!channel->is_closed)
        admit_sender(channel); /* A receive that races with this has made room. */
    call *receiver = channel->count == 0 ? first_waiter(channel, false) : NULL;
    const char *rule = self->is_cancelled               ? "CHANNEL-12"
                       : channel->capacity == 0         ? "CHANNEL-1"
                       : channel->capacity == UNLIMITED ? "CHANNEL-3"
                                                        : "CHANNEL-2";
    if (channel->is_closed) {
        refuse(self, channel);
    } else if (receiver && !(channel->capacity > 0 && is_hurried() && may("CHANNEL-38"))) {
        hand_over(receiver, channel, "CHANNEL-13", self->element);
        decide(self, channel, rule, UNIT, NOTHING);
    } else if (channel->count < channel->capacity) {
        channel->buffer[channel->count++] = self->element;
        decide(self, channel, rule, UNIT, NOTHING);
    } else if (channel->overflow != SUSPEND) {
        drop_one(self, channel);
    } else {
        return false;
    }
    return true;
}

static bool try_clause(call *self, struct channel *channel) {
    enum clause clause = clause_on(self, channel);
    if (clause != TIMEOUT)
        return clause &&
               (clause == SEND ? try_sending(self, channel) : try_receiving(self, channel));
    rely_on("SELECT-9");
    bool is_due = self->arguments[0] == 0;
    if (is_due)
        decide(self, channel, "SELECT-9", UNIT, NOTHING);
    return is_due;
}

static bool would_fail(const call *self, const struct channel *channel) {
    enum clause clause = clause_on(self, channel);
    return channel->is_closed && (clause == SEND || (clause == RECEIVE && !has_elements(channel)));
}

static void perform_unbiased(call *self);

/* Each operation that sends or receives: the first clause that can go on does so. */
static void perform(call *self) {
    if (!self->element && (self->operation->how[0] == SEND || self->operation->how[1] == SEND))
        self->element = NUMBER(self->number);
    size_t first =
        self->operation->run == perform_unbiased
            ? either()
            : is_select(self) && would_fail(self, &world->channels[1]) && may("SELECT-17");
    if (try_clause(self, &world->channels[first]) || try_clause(self, &world->channels[!first]))
        return;
    if (is_try(self)) {
        remove_for_good("CHANNEL-14", self->element);
        give(self, "CHANNEL-14", FAILED);
    } else {
        wait_by(self, is_select(self)             ? "SELECT-2"
                      : world->channels->capacity ? "CHANNEL-2"
                                                  : "CHANNEL-1");
    }
}

static void perform_unbiased(call *self) {
    rely_on("SELECT-15");
    perform(self);
}

static void pass_time(call *self) {
    EACH_CALL(each) {
        if (each->status == WAITING && clause_on(each, &world->channels[1]) == TIMEOUT)
            decide(each, &world->channels[1], "SELECT-9", UNIT, NOTHING);
    }
    give(self, "SELECT-9", UNIT);
}

static void send_null(call *self) {
    self->element = IS_NULL;
    perform(self);
}

/* Cancelled calls. */

static void withdraw(call *self) {
    for (size_t i = 0; i < 2; i++) {
        if (self->operation->how[i] == SEND) {
            remove_for_good("CHANNEL-10", self->element);
            self->outcome.parts[0] = report_for("CHANNEL-23", self->element, false, CANCELLATION);
        }
    }
}

/* What becomes of the element of a call that was served, and then cancelled. */
static atom forfeit(call *self) {
    struct channel *channel = &world->channels[self->target];
    if (clause_on(self, channel) == TIMEOUT)
        return CANCELLATION;
    if (clause_on(self, channel) != SEND && self->element)
        return report_for("CHANNEL-24", self->element, false, CANCELLATION);
    for (int i = 0; i < channel->count; i++)
        if (channel->buffer[i] == self->element && may("CHANNEL-38"))
            return report_for("CHANNEL-23", take_at(channel, i), false, CANCELLATION);
    return CANCELLATION;
}

static void go_on(call *self) {
    bool throws = is_exception(self->outcome.parts[0]);
    if (self->is_cancelled && self->operation->how[0] == HAS_NEXT)
        world->next = NOTHING; /* It throws, and so the program takes a new iterator. */
    if (is_overtaken(self) && (!throws || is_select(self) != may("CHANNEL-40")))
        give(self, is_select(self) ? "SELECT-10" : "CHANNEL-11",
             throws ? CANCELLATION : forfeit(self));
    else
        end_as_decided(self);
}

static const struct waiting alone = {"CHANNEL-10", withdraw, go_on},
                            in_select = {"SELECT-10", withdraw, go_on};

/* Closing. */

atom close_channel(struct channel *self, atom cause) {
    if (!self->is_closed) {
        self->is_closed = true;
        self->cause = cause;
    }
    pass_on(self);
    EACH_CALL(each) {
        if (each->status == WAITING && clause_on(each, self) == SEND)
            rely_on(each->rule = "CHANNEL-18");
    }
    if (index_of(self) != 0 || world->close_handler != HANDLER_WAITS)
        return NOTHING;
    say("CHANNEL-29", CLOSE_HANDLER, cause ? cause : IS_NULL);
    world->close_handler = HANDLER_RAN;
    return world->handlers_exception;
}

atom cancel_channel(struct channel *self) {
    while (self->count > 0)
        discard(take_at(self, 0));
    self->is_cancelled = true;
    world->aftermath = "CHANNEL-21";
    return close_channel(self, CANCELLATION);
}

static struct channel *channel_of(const call *self) {
    return &world->channels[self->operation->how[0]];
}

static void close_it(call *self) {
    bool was_open = !channel_of(self)->is_closed;
    atom cause = self->operation->how[1] ? ERROR(self->number) : NOTHING;
    atom thrown = close_channel(channel_of(self), cause);
    give(self, thrown ? "CHANNEL-29" : "CHANNEL-19", thrown ? thrown : truth(was_open));
}

static void cancel_it(call *self) {
    struct channel *channel = channel_of(self);
    bool throws = world->callback == THROWING_CALLBACK && has_elements(channel);
    if (throws && first_waiter(channel, true) && may("CHANNEL-39")) {
        for (call *sender; (sender = first_waiter(channel, true));)
            turn_away(sender, channel, true);
        throws = has_elements(channel);
    }
    atom thrown = cancel_channel(channel);
    if (thrown)
        give(self, "CHANNEL-29", thrown);
    else
        give(self, throws ? "CHANNEL-26" : "CHANNEL-21", throws ? OTHER_EXCEPTION : UNIT);
}

static void invoke_on_close(call *self) {
    const struct channel *channel = world->channels;
    if (world->close_handler != NO_HANDLER) {
        give(self, "CHANNEL-30", ILLEGAL_STATE);
        return;
    }
    atom thrown = NOTHING;
    if (self->operation->how[0])
        thrown = world->handlers_exception = ERROR(self->number);
    world->close_handler = channel->is_closed ? HANDLER_RAN : HANDLER_WAITS;
    if (channel->is_closed)
        say("CHANNEL-30", CLOSE_HANDLER, channel->cause ? channel->cause : IS_NULL);
    give(self, "CHANNEL-30", channel->is_closed && thrown ? thrown : UNIT);
}

static void is_empty(call *self) {
    look(self, "CHANNEL-15", truth(!world->channels->is_closed && !has_elements(world->channels)));
}

static void is_closed_for_send(call *self) {
    look(self, "CHANNEL-20", truth(world->channels->is_closed));
}

static void is_closed_for_receive(call *self) {
    look(self, "CHANNEL-20", truth(world->channels->is_closed && !has_elements(world->channels)));
}

/* Iteration. One call at a time may use the iterator. Nothing is promised of one that has thrown in
 * `next` or in a cancelled call, so the program replaces it. */

static bool iterator_is_free(call *self) {
    self->claim = -1;
    EACH_CALL(each) {
        if (each->status != ENDED && each->operation->waiting == &alone &&
            each->operation->how[0] == HAS_NEXT)
            return false;
    }
    return true;
}

static void has_next(call *self) {
    if (world->next && world->next != CLOSED)
        give(self, "CHANNEL-32", IS_TRUE);
    else
        perform(self);
}

static void next(call *self) {
    atom held = world->next, cause = world->channels->cause;
    world->next = NOTHING;
    if (held == CLOSED)
        give(self, "CHANNEL-31", cause ? cause : CLOSED_RECEIVE);
    else
        give(self, held ? "CHANNEL-32" : "CHANNEL-33", held ? held : ILLEGAL_STATE);
}

/* With an argument, its action throws. */
static void consume_each(call *self) {
    struct channel *channel = world->channels;
    atom end = self->status == DISMISSED ? CANCELLATION : NOTHING;
    if (is_overtaken(self) && (!is_exception(self->outcome.parts[0]) || may("CHANNEL-40")))
        end = forfeit(self);
    self->status = RUNNING;
    while (!end && (self->element || (self->element = take(channel)))) {
        say("CHANNEL-34", self->number, self->element);
        self->element = NOTHING;
        if (self->arguments[0])
            end = ERROR(self->number);
    }
    if (!end && !channel->is_closed) {
        wait_by(self, "CHANNEL-34");
        return;
    }
    end = end ? end : channel->cause ? channel->cause : UNIT;
    atom thrown = cancel_channel(channel);
    give(self, "CHANNEL-34", thrown ? thrown : end);
}

static const char *action_of(const call *self) {
    return self->arguments[0] ? "throw error# " : "";
}

static const struct waiting consuming = {"CHANNEL-34", NULL, consume_each};

/* The second argument asks for a callback that throws, or for none. */
static const char *callback_of(const call *self) {
    static const char *const texts[] = {" { /* undelivered */ }", " { throw RuntimeException() }",
                                        ""};
    return texts[self->arguments[1]];
}

static void make(call *self) {
    enum overflow overflow = (enum overflow)self->operation->how[0];
    int capacity = self->operation->how[1] ? self->operation->how[1] : self->arguments[0];
    bool is_sound = capacity >= BUFFERED && (capacity != CONFLATED || overflow == SUSPEND);
    overflow = capacity == CONFLATED ? DROP_OLDEST : capacity == UNLIMITED ? SUSPEND : overflow;
    if (capacity <= 0 && overflow != SUSPEND)
        capacity = 1;
    if (capacity == BUFFERED)
        capacity = 64;
    world->channels[0] = world->channels[1] = (struct channel){capacity, .overflow = overflow};
    world->callback = self->arguments[1] == 1   ? THROWING_CALLBACK
                      : self->arguments[1] == 2 ? NO_CALLBACK
                                                : CALLBACK;
    make_if(self, "CHANNEL-5", is_sound);
}

#define MAKE(name, arguments, ...)                                                                 \
    {                                                                                              \
        name, "val channel = Channel<Int?>(" arguments ")&", make,                                 \
            .how = {__VA_ARGS__}, .detail = callback_of, .role = MAKES_THE_OBJECT                  \
    }
#define SELECT(name, clauses, ...)                                                                 \
    { name, "select { " clauses " }", perform, &in_select, {__VA_ARGS__}, .gives_elements = true }

const struct operation channel_model[] = {
    MAKE("channel", "@", SUSPEND),
    MAKE("unlimited", "UNLIMITED", SUSPEND, UNLIMITED),
    MAKE("unlimited-dropping", "UNLIMITED, DROP_LATEST", DROP_LATEST, UNLIMITED),
    MAKE("buffered", "BUFFERED", SUSPEND, BUFFERED),
    MAKE("conflated", "CONFLATED", SUSPEND, CONFLATED),
    MAKE("drop-oldest", "@, DROP_OLDEST", DROP_OLDEST),
    MAKE("drop-latest", "@, DROP_LATEST", DROP_LATEST),
    {"send", "channel.send(#)", perform, &alone, .how = {SEND}},
    {"try-send", "channel.trySend(#)", perform, .how = {SEND}},
    {"try-send-null", "channel.trySend(null)", send_null, .how = {SEND}},
    {"receive", "channel.receive()", perform, &alone, {RECEIVE}, .gives_elements = true},
    {"receive-catching",
     "channel.receiveCatching()",
     perform,
     &alone,
     {RECEIVE_CATCHING},
     .gives_elements = true},
    {"try-receive", "channel.tryReceive()", perform, .how = {RECEIVE_CATCHING},
     .gives_elements = true},
    {"close", "channel.close()", close_it, .how = {0}},
    {"close-with-cause", "channel.close(error#)", close_it, .how = {0, true}},
    {"cancel", "channel.cancel()", cancel_it, .how = {0}},
    {"invoke-on-close", "channel.invokeOnClose { }", .run = invoke_on_close},
    {"invoke-on-close-throwing", "channel.invokeOnClose { throw error# }", invoke_on_close,
     .how = {true}},
    {"is-empty", "channel.isEmpty", .run = is_empty},
    {"is-closed-for-send", "channel.isClosedForSend", .run = is_closed_for_send},
    {"is-closed-for-receive", "channel.isClosedForReceive", .run = is_closed_for_receive},
    {"has-next",
     "iterator.hasNext()",
     has_next,
     &alone,
     {HAS_NEXT},
     iterator_is_free,
     .gives_elements = true},
    {"next", "iterator.next()", next, .applies = iterator_is_free, .gives_elements = true},
    {"consume-each",
     "channel.consumeEach { &}",
     consume_each,
     &consuming,
     {CONSUME},
     .gives_elements = true,
     .detail = action_of},
    {"send-inside", "producerScope.trySend(#)", perform, .how = {SEND}, is_producing},
    {"close-inside", "producerScope.close()", close_it, .applies = is_producing},
    {"try-send-other", "other.trySend(#)", perform, .how = {0, SEND}},
    {"try-receive-other", "other.tryReceive()", perform, .how = {0, RECEIVE_CATCHING},
     .gives_elements = true},
    {"close-other", "other.close()", close_it, .how = {1}},
    {"cancel-other", "other.cancel()", cancel_it, .how = {1}},
    SELECT("on-send", "channel.onSend(#) { }", SEND),
    SELECT("on-receive", "channel.onReceive { it }", RECEIVE),
    SELECT("on-receive-catching", "channel.onReceiveCatching { it }", RECEIVE_CATCHING),
    SELECT("send-or-send", "channel.onSend(#) { }; other.onSend(#) { }", SEND, SEND),
    SELECT("send-or-receive", "channel.onSend(#) { }; other.onReceive { it }", SEND, RECEIVE),
    SELECT("receive-or-send", "channel.onReceive { it }; other.onSend(#) { }", RECEIVE, SEND),
    SELECT("receive-or-receive", "channel.onReceiveCatching { it }; other.onReceive { it }",
           RECEIVE_CATCHING, RECEIVE),
    SELECT("send-or-timeout", "channel.onSend(#) { }; onTimeout(@) { }", SEND, TIMEOUT),
    SELECT("receive-or-timeout", "channel.onReceive { it }; onTimeout(@) { }", RECEIVE, TIMEOUT),
    {"pass-time", "advanceTimeBy(1)", .run = pass_time},
    {"receive-either",
     "selectUnbiased { channel.onReceive { it }; other.onReceive { it } }",
     perform_unbiased,
     &in_select,
     {RECEIVE, RECEIVE},
     .gives_elements = true},
    {0},
};
