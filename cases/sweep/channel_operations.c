#include "operations.h"

k_ref channels[2];
static k_ref iterator;
static const k_move *iterators_user; /* the last hasNext, unless that has answered */

enum callback {
    TELLS,
    THROWS,
    NO_CALLBACK
};

static k_result undelivered(void *data, const k_ref *arguments) {
    const k_move *made_by = data;
    k_tell_value(K_UNDELIVERED, arguments[0]);
    return made_by->b == THROWS ? k_throw(k_error("callback")) : k_return_unit();
}

static k_result make_with(k_move *move, int64_t capacity, kcts_overflow overflow) {
    const kcts_lambda *callback = move->b == NO_CALLBACK ? NULL : k_lambda_for(move, undelivered);
    k_result made = k_return(NULL);
    for (size_t i = 0; i < 2 && k_is_value(made); i++) {
        made = K_TRY(channels, channel_new(capacity, overflow, callback));
        channels[i] = made.handle;
    }
    iterator = NULL;
    iterators_user = NULL;
    return made;
}

static k_result make(k_move *move) {
    return make_with(move, move->a, KCTS_SUSPEND);
}

static k_result make_unlimited(k_move *move) {
    return make_with(move, KCTS_UNLIMITED, KCTS_SUSPEND);
}

static k_result make_unlimited_dropping(k_move *move) {
    return make_with(move, KCTS_UNLIMITED, KCTS_DROP_LATEST);
}

static k_result make_buffered(k_move *move) {
    return make_with(move, KCTS_BUFFERED, KCTS_SUSPEND);
}

static k_result make_conflated(k_move *move) {
    return make_with(move, KCTS_CONFLATED, KCTS_SUSPEND);
}

static k_result make_drop_oldest(k_move *move) {
    return make_with(move, move->a, KCTS_DROP_OLDEST);
}

static k_result make_drop_latest(k_move *move) {
    return make_with(move, move->a, KCTS_DROP_LATEST);
}

static void tell_failure(const k_move *move, k_ref result) {
    bool is_closed = K_ASK(channels, result_is_closed(result));
    k_tell(move->number, is_closed ? "closed" : "failed");
    k_ref cause = is_closed ? K_GET(channels, result_exception(result)) : NULL;
    if (cause && !k_is_closed_send(cause))
        k_tell_value(move->number, cause);
}

void tell_received(const k_move *move, k_ref result) {
    if (K_ASK(channels, result_is_success(result)))
        k_tell_value(move->number, K_GET(channels, result_value(result)));
    else
        tell_failure(move, result);
}

void tell_sent(const k_move *move, k_ref result) {
    if (K_ASK(channels, result_is_success(result)))
        k_tell(move->number, "unit");
    else
        tell_failure(move, result);
}

static k_result send(k_move *move) {
    return K_TRY(channels, send(channels[0], k_int(move->number), move->caller));
}

static k_result try_send(k_move *move) {
    return K_TRY(channels, try_send(channels[0], k_int(move->number)));
}

static k_result try_send_null(k_move *move) {
    (void)move;
    return K_TRY(channels, try_send(channels[0], NULL));
}

static k_result receive(k_move *move) {
    return K_TRY(channels, receive(channels[0], move->caller));
}

static k_result receive_catching(k_move *move) {
    return K_TRY(channels, receive_catching(channels[0], move->caller));
}

static k_result try_receive(k_move *move) {
    (void)move;
    return K_TRY(channels, try_receive(channels[0]));
}

static k_result close_normally(k_move *move) {
    (void)move;
    return k_try_close(channels[0], NULL);
}

static k_result close_with_cause(k_move *move) {
    return k_try_close(channels[0], k_error_of(move));
}

static k_result cancel(k_move *move) {
    (void)move;
    return k_cancel_channel(channels[0], NULL);
}

static k_result on_close(void *data, const k_ref *arguments) {
    (void)data;
    k_tell_value(K_CLOSE_HANDLER, arguments[0]);
    return k_return_unit();
}

static k_result invoke_on_close(k_move *move) {
    return K_TRY(channels, invoke_on_close(channels[0], k_lambda_for(move, on_close)));
}

static k_result throw_on_close(void *data, const k_ref *arguments) {
    k_tell_value(K_CLOSE_HANDLER, arguments[0]);
    return k_throw(k_error_of(data));
}

static k_result invoke_on_close_throwing(k_move *move) {
    return K_TRY(channels, invoke_on_close(channels[0], k_lambda_for(move, throw_on_close)));
}

static k_result is_empty(k_move *move) {
    (void)move;
    return K_TRY(channels, is_empty(channels[0]));
}

static k_result is_closed_for_send(k_move *move) {
    (void)move;
    return K_TRY(channels, is_closed_for_send(channels[0]));
}

static k_result is_closed_for_receive(k_move *move) {
    (void)move;
    return K_TRY(channels, is_closed_for_receive(channels[0]));
}

static k_result has_next(k_move *move) {
    iterators_user = move;
    return K_TRY(channels, has_next(iterator, move->caller));
}

static k_result next(k_move *move) {
    (void)move;
    k_result result = k_channel_next(iterator);
    iterator = k_is_thrown(result) ? NULL : iterator;
    return result;
}

static void tell_answer(const k_move *move, k_ref answer) {
    iterators_user = NULL;
    k_tells_value(move, answer);
}

/* One call at a time may use an iterator. Nothing is promised of one that has thrown in `next` or
 * in a cancelled call, so that is replaced. */
static bool iterator_is_free(k_move *move) {
    if (iterators_user && iterators_user->is_open)
        return false;
    if (!iterator || (iterators_user && iterators_user->is_cancelled))
        iterator = k_channel_iterator(channels[0]);
    iterators_user = NULL;
    move->claim = -1;
    return true;
}

static k_result consume(k_frame *f, k_result in) {
    (void)in;
    k_tell_value(f->n, k_argument(f, 0));
    return k_move_at(f->n)->a ? k_throw(k_error_of(k_move_at(f->n))) : k_return_unit();
}

static k_result consume_each(k_move *move) {
    return K_TRY(channels,
                 consume_each(channels[0], k_function_for(move, consume, 1), move->caller));
}

const k_operations channel_operations = {
    .rows = (const k_operation[]){
        {"channel", make, .flags = K_MAKES_THE_OBJECT},
        {"unlimited", make_unlimited, .flags = K_MAKES_THE_OBJECT},
        {"unlimited-dropping", make_unlimited_dropping, .flags = K_MAKES_THE_OBJECT},
        {"buffered", make_buffered, .flags = K_MAKES_THE_OBJECT},
        {"conflated", make_conflated, .flags = K_MAKES_THE_OBJECT},
        {"drop-oldest", make_drop_oldest, .flags = K_MAKES_THE_OBJECT},
        {"drop-latest", make_drop_latest, .flags = K_MAKES_THE_OBJECT},
        {"send", send, k_tells_value, .flags = K_SUSPENDS},
        {"try-send", try_send, .tell = tell_sent},
        {"try-send-null", try_send_null, .tell = tell_sent},
        {"receive", receive, k_tells_value, .flags = K_SUSPENDS},
        {"receive-catching", receive_catching, tell_received, .flags = K_SUSPENDS},
        {"try-receive", try_receive, .tell = tell_received},
        {"close", close_normally, .tell = k_tells_value},
        {"close-with-cause", close_with_cause, .tell = k_tells_value},
        {"cancel", .run = cancel},
        {"invoke-on-close", .run = invoke_on_close},
        {"invoke-on-close-throwing", .run = invoke_on_close_throwing},
        {"is-empty", is_empty, .tell = k_tells_value},
        {"is-closed-for-send", is_closed_for_send, .tell = k_tells_value},
        {"is-closed-for-receive", is_closed_for_receive, .tell = k_tells_value},
        {"has-next", has_next, tell_answer, K_SUSPENDS, iterator_is_free},
        {"next", next, k_tells_value, .applies = iterator_is_free},
        {"consume-each", consume_each, k_tells_value, .flags = K_SUSPENDS},
        {0}}};
