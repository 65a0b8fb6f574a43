/* The capabilities of adapter_channels.h. */
#include "bridge.h"

static kont_exception *run_consumer(kont_value data, kont_value value) {
    const kcts_lambda *consumer = unboxed(data);
    return thrown_by(consumer->call(consumer, (kcts_handle[]){handle_of(value)}));
}

/* A SelectBuilder. Each clause owns what it holds. */
typedef struct select_builder {
    size_t count, capacity;
    kont_clause *clauses;
} select_builder;

static void select_builder_destroy(void *data) {
    select_builder *self = data;
    for (size_t i = 0; i < self->count; i++) {
        const kont_clause *each = &self->clauses[i];
        kont_release(each->source);
        kont_value_release(each->element);
        kont_release(each->block);
    }
    free(self->clauses);
}

static kcts_result add_clause(kcts_handle builder, kont_clause clause) {
    select_builder *self = kont_box_data(builder);
    if (self->count == self->capacity) {
        kont_clause *grown = realloc(self->clauses, (2 * self->count + 4) * sizeof clause);
        if (!grown) {
            return give_unit(kont_out_of_memory());
        }
        self->clauses = grown;
        self->capacity = 2 * self->count + 4;
    }
    kont_retain(clause.source);
    kont_value_retain(clause.element);
    kont_retain(clause.block);
    self->clauses[self->count++] = clause;
    return give(kont_unit());
}

static kcts_result select_with(kont_result (*choose)(const kont_clause *, size_t, size_t *,
                                                     kont_continuation *),
                               const kcts_lambda *clauses, kcts_handle caller) {
    void *box = kont_box_new(sizeof(select_builder), select_builder_destroy);
    kont_exception *thrown =
        box ? thrown_by(clauses->call(clauses, (kcts_handle[]){as_handle(box)}))
            : kont_out_of_memory();
    if (thrown) {
        return done_with(kont_object(box), give_unit(thrown));
    }
    const select_builder *builder = kont_box_data(box);
    return done_with(kont_object(box),
                     settle(caller, choose(builder->clauses, builder->count, NULL, lend(caller))));
}

static kcts_result channels_channel_new(int64_t capacity, kcts_overflow overflow,
                                        const kcts_lambda *on_undelivered) {
    kont_on_undelivered handler = {on_undelivered ? run_consumer : NULL, boxed(on_undelivered)};
    kont_channel *made;
    kont_exception *thrown = kont_channel_new((int)capacity, policy(overflow), handler, &made);
    return done_with(handler.data, give_unless(thrown, kont_object(made)));
}

static kcts_result channels_send(kcts_handle channel, kcts_handle element, kcts_handle caller) {
    return settle(caller, kont_channel_send(object_of(channel), value_of(element), lend(caller)));
}

static kcts_result channels_receive(kcts_handle channel, kcts_handle caller) {
    return settle(caller, kont_channel_receive(object_of(channel), lend(caller)));
}

static kcts_result channels_try_send(kcts_handle channel, kcts_handle element) {
    return from_kont(kont_channel_try_send(object_of(channel), value_of(element)));
}

static kcts_result channels_try_receive(kcts_handle channel) {
    return from_kont(kont_channel_try_receive(object_of(channel)));
}

static kcts_result channels_receive_catching(kcts_handle channel, kcts_handle caller) {
    return settle(caller, kont_channel_receive_catching(object_of(channel), lend(caller)));
}

static kcts_result channels_close(kcts_handle channel, kcts_handle cause) {
    bool answer;
    kont_exception *thrown = kont_channel_close(object_of(channel), object_of(cause), &answer);
    return give_unless(thrown, kont_int(answer));
}

static kcts_result channels_cancel(kcts_handle channel, kcts_handle cause) {
    return give_unit(kont_channel_cancel(object_of(channel), object_of(cause)));
}

static kcts_result channels_invoke_on_close(kcts_handle channel, const kcts_lambda *handler) {
    kont_handler own = handler_of(handler);
    return done_with(own.data, give_unit(kont_channel_invoke_on_close(object_of(channel), own)));
}

static kcts_result channels_is_closed_for_send(kcts_handle channel) {
    return give_bool(kont_channel_is_closed_for_send(object_of(channel)));
}

static kcts_result channels_is_closed_for_receive(kcts_handle channel) {
    return give_bool(kont_channel_is_closed_for_receive(object_of(channel)));
}

static kcts_result channels_is_empty(kcts_handle channel) {
    return give_bool(kont_channel_is_empty(object_of(channel)));
}

static kcts_result channels_iterator(kcts_handle channel) {
    return give_new(kont_channel_iterator_new(object_of(channel)));
}

static kcts_result channels_has_next(kcts_handle iterator, kcts_handle caller) {
    return settle(caller, kont_channel_has_next(object_of(iterator), lend(caller)));
}

static kcts_result channels_next(kcts_handle iterator) {
    return from_kont(kont_channel_next(object_of(iterator)));
}

static kcts_result channels_consume_each(kcts_handle channel, kcts_handle action,
                                         kcts_handle caller) {
    return settle(caller,
                  kont_channel_consume_each(object_of(channel), object_of(action), lend(caller)));
}

static kcts_result channels_result_is_success(kcts_handle result) {
    return give_bool(kont_channel_result_is_success(value_of(result)));
}

static kcts_result channels_result_is_closed(kcts_handle result) {
    return give_bool(kont_channel_result_is_closed(value_of(result)));
}

static kcts_result channels_result_value(kcts_handle result) {
    return give(kont_value_retain(kont_channel_result_value(value_of(result))));
}

static kcts_result channels_result_exception(kcts_handle result) {
    return give_borrowed(kont_channel_result_exception(value_of(result)));
}

const kcts_channels channels_table = {
    .size = sizeof channels_table,
    .channel_new = channels_channel_new,
    .send = channels_send,
    .receive = channels_receive,
    .try_send = channels_try_send,
    .try_receive = channels_try_receive,
    .receive_catching = channels_receive_catching,
    .close = channels_close,
    .cancel = channels_cancel,
    .invoke_on_close = channels_invoke_on_close,
    .is_closed_for_send = channels_is_closed_for_send,
    .is_closed_for_receive = channels_is_closed_for_receive,
    .is_empty = channels_is_empty,
    .iterator = channels_iterator,
    .has_next = channels_has_next,
    .next = channels_next,
    .consume_each = channels_consume_each,
    .result_is_success = channels_result_is_success,
    .result_is_closed = channels_result_is_closed,
    .result_value = channels_result_value,
    .result_exception = channels_result_exception,
};

static kcts_result produce_produce(kcts_handle context, int64_t capacity, kcts_handle block) {
    kont_channel *made;
    kont_exception *thrown =
        kont_produce(context_of(context), (int)capacity, object_of(block), &made);
    return give_unless(thrown, kont_object(made));
}

static kcts_result produce_await_close(kcts_handle scope, const kcts_lambda *cleanup,
                                       kcts_handle caller) {
    kont_handler own = handler_of(cleanup);
    return done_with(own.data,
                     settle(caller, kont_channel_await_close(object_of(scope), own, lend(caller))));
}

const kcts_produce produce_table = {
    .size = sizeof produce_table,
    .produce = produce_produce,
    .await_close = produce_await_close,
};

static kcts_result select_select(const kcts_lambda *clauses, kcts_handle caller) {
    return select_with(kont_select, clauses, caller);
}

static kcts_result select_select_unbiased(const kcts_lambda *clauses, kcts_handle caller) {
    return select_with(kont_select_unbiased, clauses, caller);
}

static kcts_result select_on_send(kcts_handle builder, kcts_handle channel, kcts_handle element,
                                  kcts_handle block) {
    return add_clause(builder, (kont_clause){KONT_ON_SEND, channel, .element = value_of(element),
                                             .block = object_of(block)});
}

static kcts_result select_on_receive(kcts_handle builder, kcts_handle channel, kcts_handle block) {
    return add_clause(builder, (kont_clause){KONT_ON_RECEIVE, channel, .block = object_of(block)});
}

static kcts_result select_on_receive_catching(kcts_handle builder, kcts_handle channel,
                                              kcts_handle block) {
    return add_clause(builder,
                      (kont_clause){KONT_ON_RECEIVE_CATCHING, channel, .block = object_of(block)});
}

static kcts_result select_on_join(kcts_handle builder, kcts_handle job, kcts_handle block) {
    return add_clause(builder, (kont_clause){KONT_ON_JOIN, job, .block = object_of(block)});
}

static kcts_result select_on_await(kcts_handle builder, kcts_handle deferred, kcts_handle block) {
    return add_clause(builder, (kont_clause){KONT_ON_AWAIT, deferred, .block = object_of(block)});
}

static kcts_result select_on_timeout(kcts_handle builder, int64_t milliseconds, kcts_handle block) {
    return add_clause(
        builder, (kont_clause){KONT_ON_TIMEOUT, .millis = milliseconds, .block = object_of(block)});
}

const kcts_select select_table = {
    .size = sizeof select_table,
    .select = select_select,
    .select_unbiased = select_select_unbiased,
    .on_send = select_on_send,
    .on_receive = select_on_receive,
    .on_receive_catching = select_on_receive_catching,
    .on_join = select_on_join,
    .on_await = select_on_await,
    .on_timeout = select_on_timeout,
};

static kcts_result mutex_mutex_new(bool locked) {
    return give_new(kont_mutex_new(locked));
}

static kcts_result mutex_lock(kcts_handle mutex, kcts_handle owner, kcts_handle caller) {
    return settle(caller, kont_mutex_lock(object_of(mutex), value_of(owner), lend(caller)));
}

static kcts_result mutex_try_lock(kcts_handle mutex, kcts_handle owner) {
    bool answer;
    kont_exception *thrown = kont_mutex_try_lock(object_of(mutex), value_of(owner), &answer);
    return give_unless(thrown, kont_int(answer));
}

static kcts_result mutex_unlock(kcts_handle mutex, kcts_handle owner) {
    return give_unit(kont_mutex_unlock(object_of(mutex), value_of(owner)));
}

static kcts_result mutex_is_locked(kcts_handle mutex) {
    return give_bool(kont_mutex_is_locked(object_of(mutex)));
}

static kcts_result mutex_holds_lock(kcts_handle mutex, kcts_handle owner) {
    return give_bool(kont_mutex_holds_lock(object_of(mutex), value_of(owner)));
}

static kcts_result mutex_with_lock(kcts_handle mutex, kcts_handle owner, kcts_handle action,
                                   kcts_handle caller) {
    return settle(caller, kont_mutex_with_lock(object_of(mutex), value_of(owner), object_of(action),
                                               lend(caller)));
}

const kcts_mutex mutex_table = {
    .size = sizeof mutex_table,
    .mutex_new = mutex_mutex_new,
    .lock = mutex_lock,
    .try_lock = mutex_try_lock,
    .unlock = mutex_unlock,
    .is_locked = mutex_is_locked,
    .holds_lock = mutex_holds_lock,
    .with_lock = mutex_with_lock,
};

static kcts_result semaphore_semaphore_new(int64_t permits, int64_t acquired) {
    kont_semaphore *made;
    kont_exception *thrown = kont_semaphore_new((int)permits, (int)acquired, &made);
    return give_unless(thrown, kont_object(made));
}

static kcts_result semaphore_acquire(kcts_handle semaphore, kcts_handle caller) {
    return settle(caller, kont_semaphore_acquire(object_of(semaphore), lend(caller)));
}

static kcts_result semaphore_try_acquire(kcts_handle semaphore) {
    return give_bool(kont_semaphore_try_acquire(object_of(semaphore)));
}

static kcts_result semaphore_release(kcts_handle semaphore) {
    return give_unit(kont_semaphore_release(object_of(semaphore)));
}

static kcts_result semaphore_available_permits(kcts_handle semaphore) {
    return give(kont_int(kont_semaphore_available_permits(object_of(semaphore))));
}

static kcts_result semaphore_with_permit(kcts_handle semaphore, kcts_handle action,
                                         kcts_handle caller) {
    return settle(
        caller, kont_semaphore_with_permit(object_of(semaphore), object_of(action), lend(caller)));
}

const kcts_semaphore semaphore_table = {
    .size = sizeof semaphore_table,
    .semaphore_new = semaphore_semaphore_new,
    .acquire = semaphore_acquire,
    .try_acquire = semaphore_try_acquire,
    .release = semaphore_release,
    .available_permits = semaphore_available_permits,
    .with_permit = semaphore_with_permit,
};
