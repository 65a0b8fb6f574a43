/* Tours of channels, select and locks. Each element that is sent must be received or reported as
 * undelivered, exactly once, and each permit must come back. */
#include "tours.h"

static kont_channel *channel;
static kont_channel *second_channel;
static kont_channel_iterator *iterator;
static kont_job *child;
static kont_job *deferred;
static kont_mutex *mutex;
static kont_semaphore *semaphore;

typedef struct parcel {
    intptr_t number;
    int arrivals;
} parcel;

static void parcel_destroy(void *data) {
    REQUIRE(((parcel *)data)->arrivals == 1);
}

static kont_exception *arrive(kont_value sign, kont_value element) {
    parcel *self = kont_box_data(kont_as_object(element));
    self->arrivals++;
    note(kont_as_int(sign) * self->number);
    return NULL;
}

static kont_result accept(kont_value sign, const kont_value *args, kont_continuation *caller) {
    (void)caller;
    return kont_unit_or(arrive(sign, args[0]));
}

static void receive(kont_result result) {
    arrive(kont_int(1), kont_result_value(result));
}

static kont_result send(kont_call *call, intptr_t number) {
    spare_allocations();
    void *box = kont_box_new(sizeof(parcel), parcel_destroy);
    fail_allocations();
    ((parcel *)kont_box_data(box))->number = number;
    kont_result result = kont_channel_send(channel, kont_object(box), call->frame);
    kont_release(box);
    return result;
}

static void cancel_channel(void) {
    REQUIRE(!channel || !kont_channel_cancel(channel, NULL));
}

/* An element that is not delivered is noted as a negative number. */
static kont_exception *open_channel(int capacity, kont_overflow overflow) {
    at_end(cancel_channel);
    keep((void *)&channel);
    return kont_channel_new(capacity, overflow, (kont_on_undelivered){arrive, kont_int(-1)},
                            &channel);
}

static kont_exception *close_channel(kont_exception *cause) {
    bool closed;
    return kont_channel_close(channel, cause, &closed);
}

KONT_ROUTINE(sends_three, .arity = 0) {
    KONT_BEGIN;
    KONT_AWAIT(send(call, 1));
    KONT_AWAIT(send(call, 2));
    KONT_AWAIT(send(call, 3));
    KONT_RETURN(kont_unit_or(close_channel(NULL)));
}

KONT_ROUTINE(sends_one, .arity = 0) {
    return send(call, 9);
}

KONT_ROUTINE(receives_one, .arity = 0) {
    KONT_BEGIN;
    KONT_AWAIT(kont_channel_receive(channel, call->frame));
    receive(result);
    KONT_END;
}

KONT_ROUTINE(rendezvous, .arity = 0) {
    KONT_BEGIN;
    DO(open_channel(KONT_RENDEZVOUS, KONT_SUSPEND));
    DO(spawn(call, &sends_three, NULL));
    KONT_AWAIT(kont_channel_receive(channel, call->frame));
    receive(result);
    KONT_AWAIT(kont_channel_receive_catching(channel, call->frame));
    receive(result);
    MAKE(iterator, kont_channel_iterator_new(channel));
    KONT_AWAIT(kont_channel_has_next(iterator, call->frame));
    KONT_AWAIT(kont_channel_next(iterator));
    receive(result);
    KONT_AWAIT(kont_channel_has_next(iterator, call->frame));
    note(kont_as_int(kont_result_value(result)));
    KONT_TRY(kont_channel_next(iterator));
    KONT_AWAIT(note_failure(result));
    KONT_TRY(send(call, 4));
    KONT_RETURN(note_failure(result));
}

KONT_ROUTINE(buffered, .arity = 0) {
    static const kont_function_class accepting = {1, accept, NULL};
    static kont_function *action;
    KONT_BEGIN;
    DO(open_channel(2, KONT_SUSPEND));
    DO(spawn(call, &sends_three, NULL));
    MAKE(action, kont_function_new(&accepting, kont_int(1)));
    KONT_TRY(kont_channel_consume_each(channel, action, call->frame));
    REQUIRE(kont_channel_is_closed_for_receive(channel));
    KONT_RETURN(kont_result_retain(result));
}

KONT_ROUTINE(dropping, .arity = 0) {
    KONT_BEGIN;
    DO(open_channel(2, KONT_DROP_OLDEST));
    DO(spawn(call, &sends_three, NULL));
    KONT_TRY(send(call, 4));
    KONT_RETURN(note_failure(result));
}

KONT_ROUTINE(cancelled_waiters, .arity = 0) {
    KONT_BEGIN;
    DO(open_channel(KONT_RENDEZVOUS, KONT_SUSPEND));
    DO(spawn(call, &receives_one, &child));
    KONT_AWAIT(send(call, 1));
    KONT_AWAIT(kont_job_cancel_and_join(child, call->frame));
    DO(spawn(call, &sends_one, &deferred));
    KONT_AWAIT(kont_job_cancel_and_join(deferred, call->frame));
    DO(spawn(call, &sends_three, NULL));
    KONT_RETURN(kont_unit_or(kont_channel_cancel(channel, NULL)));
}

KONT_ROUTINE(without_waiting, .arity = 0) {
    static kont_exception *cause;
    KONT_BEGIN;
    keep((void *)&channel);
    DO(kont_channel_new(KONT_UNLIMITED, KONT_SUSPEND, (kont_on_undelivered){0}, &channel));
    KONT_AWAIT(kont_channel_try_send(channel, kont_int(5)));
    note(kont_channel_result_is_success(kont_result_value(result)));
    MAKE(cause, kont_exception_new(KONT_RUNTIME_EXCEPTION, NULL, NULL));
    DO(lacks_memory(cause) ? cause : close_channel(cause));
    KONT_AWAIT(kont_channel_try_send(channel, kont_int(6)));
    note(kont_channel_result_exception(kont_result_value(result)) == cause);
    KONT_AWAIT(kont_channel_try_receive(channel));
    note(kont_as_int(kont_result_value(result)));
    KONT_AWAIT(kont_channel_try_receive(channel));
    note(kont_channel_result_is_closed(kont_result_value(result)));
    KONT_END;
}

static int registrations;

static kont_exception *unregister(kont_value data, kont_exception *cause) {
    (void)data;
    (void)cause;
    registrations--;
    return NULL;
}

static void require_no_registration(void) {
    REQUIRE(registrations == 0);
}

KONT_ROUTINE(listens, .arity = 1) {
    KONT_BEGIN;
    KONT_AWAIT(kont_channel_send(kont_as_object(call->args[0]), kont_int(7), call->frame));
    registrations++;
    KONT_RETURN(kont_channel_await_close(kont_as_object(call->args[0]),
                                         (kont_handler){.run = unregister}, call->frame));
}

KONT_ROUTINE(producing, .arity = 0) {
    KONT_BEGIN;
    at_end(require_no_registration);
    keep((void *)&channel);
    DO(kont_produce(kont_call_context(call), 1, function_of(&listens), &channel));
    KONT_AWAIT(kont_channel_receive(channel, call->frame));
    note(kont_as_int(kont_result_value(result)));
    KONT_RETURN(kont_unit_or(kont_channel_cancel(channel, NULL)));
}

KONT_ROUTINE(gives_eight, .arity = 0) {
    return kont_success(kont_int(8));
}

KONT_ROUTINE(producing_on_default, .arity = 0) {
    static kont_context *name;
    KONT_BEGIN;
    keep((void *)&channel);
    MAKE(name, kont_coroutine_name_new("producer"));
    DO(kont_produce(name, 0, function_of(&gives_eight), &channel));
    KONT_TRY(kont_channel_receive(channel, call->frame));
    KONT_RETURN(note_failure(result));
}

static kont_result select_among(kont_call *call, int64_t millis, bool is_biased) {
    kont_clause clauses[] = {{.kind = KONT_ON_SEND, .source = second_channel},
                             {.kind = KONT_ON_JOIN, .source = child},
                             {.kind = KONT_ON_TIMEOUT, .millis = millis},
                             {.kind = KONT_ON_RECEIVE, .source = channel}};
    return (is_biased ? kont_select : kont_select_unbiased)(clauses, 4, kont_call_locals(call),
                                                            call->frame);
}

KONT_ROUTINE(yields_then_sends, .arity = 0) {
    KONT_BEGIN;
    KONT_AWAIT(kont_yield(call->frame));
    KONT_AWAIT(send(call, 9));
    KONT_RETURN(kont_await_cancellation(call->frame));
}

KONT_ROUTINE(selecting, .locals = sizeof(size_t)) {
    const size_t *chosen = kont_call_locals(call);
    KONT_BEGIN;
    DO(open_channel(KONT_RENDEZVOUS, KONT_SUSPEND));
    keep((void *)&second_channel);
    DO(kont_channel_new(0, KONT_SUSPEND, (kont_on_undelivered){0}, &second_channel));
    DO(spawn(call, &yields_then_sends, &child));
    DO(kont_ensure_active(kont_call_context(call))); /* or the child has already failed */
    KONT_AWAIT(select_among(call, 3600000, true));
    REQUIRE(*chosen == 3);
    receive(result);
    KONT_AWAIT(select_among(call, 1, false));
    note((intptr_t)*chosen);
    DO(kont_job_cancel(child, NULL));
    KONT_AWAIT(select_among(call, 3600000, false));
    note((intptr_t)*chosen);
    keep((void *)&deferred);
    DO(kont_async(kont_call_context(call), KONT_START_LAZY, function_of(&gives_eight), &deferred));
    KONT_RETURN(kont_select(&(kont_clause){KONT_ON_AWAIT, deferred, .block = noting()}, 1, NULL,
                            call->frame));
}

static void require_all_permits(void) {
    REQUIRE(!mutex || !kont_mutex_is_locked(mutex));
    REQUIRE(!semaphore || kont_semaphore_available_permits(semaphore) == 1);
}

KONT_ROUTINE(critical_section, .arity = 0) {
    KONT_BEGIN;
    note(1);
    KONT_AWAIT(kont_yield(call->frame));
    note(2);
    KONT_END;
}

KONT_ROUTINE(with_lock, .arity = 0) {
    return kont_mutex_with_lock(mutex, kont_null(), function_of(&critical_section), call->frame);
}

KONT_ROUTINE(with_permit, .arity = 0) {
    return kont_semaphore_with_permit(semaphore, function_of(&with_lock), call->frame);
}

KONT_ROUTINE(locking, .arity = 0) {
    KONT_BEGIN;
    at_end(require_all_permits);
    MAKE(mutex, kont_mutex_new(false));
    keep((void *)&semaphore);
    DO(kont_semaphore_new(1, 0, &semaphore));
    DO(spawn(call, &with_lock, NULL));
    DO(spawn(call, &with_permit, &child));
    DO(spawn(call, &with_permit, NULL));
    KONT_AWAIT(kont_yield(call->frame)); /* The lock is now on its way to the child. */
    KONT_RETURN(kont_job_cancel_and_join(child, call->frame));
}

const tour channel_tours[] = {{&rendezvous, "1 2 3 0 -14 -4 -13"},
                              {&buffered, "1 2 3"},
                              {&dropping, "-1 -4 -13 -3 -2"},
                              {&cancelled_waiters, "-1 -9 -1"},
                              {&without_waiting, "1 1 5 1"},
                              {&producing, "7"},
                              {&producing_on_default, "-14"},
                              {&selecting, "9 2 1 8"},
                              {&locking, "1 2 1 2"},
                              {0}};
