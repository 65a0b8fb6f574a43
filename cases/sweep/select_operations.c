/* A select has a clause on the first channel, and may have one on the second. */
#include "operations.h"

typedef enum clause {
    NO_CLAUSE,
    ON_SEND,
    ON_RECEIVE,
    ON_RECEIVE_CATCHING,
    ON_TIMEOUT
} clause;

static clause clauses[K_MOST_MOVES + 1][2];

static k_result tell_choice(k_frame *f, size_t chosen) {
    k_ref given = clauses[f->n][chosen] == ON_TIMEOUT ? k_unit() : k_argument(f, 0);
    k_tell(f->n, chosen ? "second-clause" : "first-clause");
    if (clauses[f->n][chosen] == ON_SEND)
        k_tell(f->n, k_same(given, channels[chosen]) ? "unit" : "another-object");
    else if (clauses[f->n][chosen] == ON_RECEIVE_CATCHING)
        tell_received(k_move_at(f->n), given);
    else
        k_tell_value(f->n, given);
    return k_return(k_int(f->n));
}

static k_result first_block(k_frame *f, k_result in) {
    (void)in;
    return tell_choice(f, 0);
}

static k_result second_block(k_frame *f, k_result in) {
    (void)in;
    return tell_choice(f, 1);
}

static k_result timeout_block(k_frame *f, k_result in) {
    return second_block(f, in);
}

static k_result add_clauses(void *data, const k_ref *arguments) {
    const k_move *move = data;
    k_result added = k_return_unit();
    for (size_t i = 0; i < 2 && clauses[move->number][i] && k_is_value(added); i++) {
        k_ref builder = arguments[0];
        k_ref block = k_function_for(move, i ? second_block : first_block, 1);
        if (clauses[move->number][i] == ON_SEND)
            added = K_TRY(select, on_send(builder, channels[i], k_int(move->number), block));
        else if (clauses[move->number][i] == ON_RECEIVE)
            added = K_TRY(select, on_receive(builder, channels[i], block));
        else if (clauses[move->number][i] == ON_TIMEOUT)
            added =
                K_TRY(select, on_timeout(builder, move->a, k_function_for(move, timeout_block, 0)));
        else
            added = K_TRY(select, on_receive_catching(builder, channels[i], block));
    }
    return added;
}

static k_result select_among(k_move *move, clause first, clause second) {
    clauses[move->number][0] = first;
    clauses[move->number][1] = second;
    return K_TRY(select, select(k_lambda_for(move, add_clauses), move->caller));
}

/* The block has told all, and gives the move's number. */
static void tell_if_wrong(const k_move *move, k_ref value) {
    if (!k_same(value, k_int(move->number)))
        k_tell_value(move->number, value);
}

static k_result on_send(k_move *move) {
    return select_among(move, ON_SEND, NO_CLAUSE);
}

static k_result on_receive(k_move *move) {
    return select_among(move, ON_RECEIVE, NO_CLAUSE);
}

static k_result on_receive_catching(k_move *move) {
    return select_among(move, ON_RECEIVE_CATCHING, NO_CLAUSE);
}

static k_result send_or_send(k_move *move) {
    return select_among(move, ON_SEND, ON_SEND);
}

static k_result send_or_receive(k_move *move) {
    return select_among(move, ON_SEND, ON_RECEIVE);
}

static k_result receive_or_send(k_move *move) {
    return select_among(move, ON_RECEIVE, ON_SEND);
}

static k_result receive_or_receive(k_move *move) {
    return select_among(move, ON_RECEIVE_CATCHING, ON_RECEIVE);
}

static k_result send_or_timeout(k_move *move) {
    return select_among(move, ON_SEND, ON_TIMEOUT);
}

static k_result receive_or_timeout(k_move *move) {
    return select_among(move, ON_RECEIVE, ON_TIMEOUT);
}

static k_result pass_time(k_move *move) {
    (void)move;
    k_advance(1);
    return k_return_unit();
}

static k_result receive_either(k_move *move) {
    clauses[move->number][0] = clauses[move->number][1] = ON_RECEIVE;
    return K_TRY(select, select_unbiased(k_lambda_for(move, add_clauses), move->caller));
}

static k_result try_send_other(k_move *move) {
    return K_TRY(channels, try_send(channels[1], k_int(move->number)));
}

static k_result try_receive_other(k_move *move) {
    (void)move;
    return K_TRY(channels, try_receive(channels[1]));
}

static k_result close_other(k_move *move) {
    (void)move;
    return k_try_close(channels[1], NULL);
}

static k_result cancel_other(k_move *move) {
    (void)move;
    return k_cancel_channel(channels[1], NULL);
}

const k_operations select_operations = {
    .rows = (const k_operation[]){
        {"on-send", on_send, tell_if_wrong, .flags = K_SUSPENDS},
        {"on-receive", on_receive, tell_if_wrong, .flags = K_SUSPENDS},
        {"on-receive-catching", on_receive_catching, tell_if_wrong, .flags = K_SUSPENDS},
        {"send-or-send", send_or_send, tell_if_wrong, .flags = K_SUSPENDS},
        {"send-or-receive", send_or_receive, tell_if_wrong, .flags = K_SUSPENDS},
        {"receive-or-send", receive_or_send, tell_if_wrong, .flags = K_SUSPENDS},
        {"receive-or-receive", receive_or_receive, tell_if_wrong, .flags = K_SUSPENDS},
        {"send-or-timeout", send_or_timeout, tell_if_wrong, .flags = K_SUSPENDS},
        {"receive-or-timeout", receive_or_timeout, tell_if_wrong, .flags = K_SUSPENDS},
        {"pass-time", .run = pass_time},
        {"receive-either", receive_either, tell_if_wrong, .flags = K_SUSPENDS},
        {"try-send-other", try_send_other, .tell = tell_sent},
        {"try-receive-other", try_receive_other, .tell = tell_received},
        {"close-other", close_other, .tell = k_tells_value},
        {"cancel-other", .run = cancel_other},
        {0}}};
