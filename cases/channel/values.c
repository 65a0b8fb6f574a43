/* Any value is an element, the runtime's own objects too. */
#include "shared.h"

/* The channel of the running trial, and the way in which that receives. */
static k_ref channel;
static k_body *receiver;

static k_result receives(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(K_TRY(channels, receive(channel, f->self)));
    if (!k_is_value(in))
        return in;
    note(in.handle);
    return k_return_unit();
}

static k_result receives_catching(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(K_TRY(channels, receive_catching(channel, f->self)));
    if (!k_is_value(in))
        return in;
    note_held(in.handle);
    return k_return_unit();
}

static k_result tries_to_receive(k_frame *f, k_result in) {
    (void)f;
    note_held(k_try_receive(channel));
    return in;
}

static k_result iterates(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_spill(f, 0, k_channel_iterator(channel)),
                   K_TRY(channels, has_next(k_local(f, 0), f->self)));
    if (!k_is_value(in))
        return in;
    if (k_as_bool(in.handle))
        note(k_must(k_channel_next(k_local(f, 0))));
    return k_return_unit();
}

static k_result consumes(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(K_TRY(channels, consume_each(channel, noting(), f->self)));
    return in;
}

static k_result on_receive(k_ref builder) {
    return K_TRY(select, on_receive(builder, channel, noting()));
}

static k_result on_receive_catching(k_ref builder) {
    return K_TRY(select, on_receive_catching(builder, channel, noting_held()));
}

static k_result selects(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(K_TRY(select, select(k_lambda(on_receive), f->self)));
    return in;
}

static k_result selects_catching(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(K_TRY(select, select(k_lambda(on_receive_catching), f->self)));
    return in;
}

static k_ref send_and_close(void) {
    k_code code = k_steps(s_send(channel, tried_value(channel)), s_close(channel, NULL));
    return starts(k_function_of(K_THIS | K_GIVES_UNIT, code));
}

static void buffered(void) {
    channel = k_channel(1, KCTS_SUSPEND);
    send_and_close();
    starts(k_scope_block(receiver));
}

static void sender_waits(void) {
    channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    send_and_close();
    starts(k_scope_block(receiver));
}

static void receiver_waits(void) {
    channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    starts(k_scope_block(receiver));
    send_and_close();
}

static void try_receiver(const char *kind, k_body *body, void (*trial)(void)) {
    receiver = body;
    try_each_value(kind, trial);
}

static void try_suspending_receivers(void (*trial)(void)) {
    try_receiver("receive", receives, trial);
    try_receiver("catching", receives_catching, trial);
    try_receiver("iterator", iterates, trial);
    try_receiver("consume", consumes, trial);
}

static void come_out_of_the_buffer(void) {
    try_suspending_receivers(buffered);
    try_receiver("try", tries_to_receive, buffered);
}

static void come_from_a_waiting_sender(void) {
    try_suspending_receivers(sender_waits);
    try_receiver("try", tries_to_receive, sender_waits);
}

static void reach_a_waiting_receiver(void) {
    try_suspending_receivers(receiver_waits);
}

static k_result notes_undelivered(k_ref element) {
    note(element);
    return k_return_unit();
}

static k_ref reporting_channel(int capacity) {
    return K_GET(channels, channel_new(capacity, KCTS_SUSPEND, k_lambda(notes_undelivered)));
}

static void channel_is_cancelled(void) {
    channel = reporting_channel(1);
    send_and_close();
    k_must(k_cancel_channel(channel, NULL));
}

static void sender_is_cancelled(void) {
    channel = reporting_channel(KCTS_RENDEZVOUS);
    k_cancel(send_and_close(), NULL);
}

static void receiver_is_cancelled(void) {
    channel = reporting_channel(KCTS_RENDEZVOUS);
    k_ref job = starts(k_scope_block(receiver));
    send_and_close();
    k_cancel(job, NULL);
}

static void are_reported_as_undelivered(void) {
    try_each_value("cancel", channel_is_cancelled);
    try_each_value("send", sender_is_cancelled);
    try_receiver("receive", receives, receiver_is_cancelled);
    try_receiver("iterator", iterates, receiver_is_cancelled);
    /* Null has a case of its own in undelivered.c, since Kotlin/JVM fails on it. */
    receiver = receives_catching;
    try_each_but_null("catching", receiver_is_cancelled);
}

static void pass_through_select(void) {
    try_receiver("buffered", selects, buffered);
    try_receiver("buffered-catching", selects_catching, buffered);
    try_receiver("waiting", selects, receiver_waits);
    try_receiver("waiting-catching", selects_catching, receiver_waits);
}

static void are_reported_by_a_cancelled_select(void) {
    try_receiver("receive", selects, receiver_is_cancelled);
    try_receiver("catching", selects_catching, receiver_is_cancelled);
}

static void has_next_is_repeated(void) {
    channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_ref iterator = k_channel_iterator(channel);
    k_code asks = k_steps(s_has_next(iterator), s_has_next(iterator), s_has_next(iterator));
    starts(k_function_of(K_THIS | K_GIVES_UNIT, asks));
    send_and_close();
    k_run_all();
    note(k_must(k_channel_next(iterator)));
}

/* Sends the value to a channel that is full. */
static void send_behind_another(k_ref to) {
    channel = to;
    k_try_send(channel, k_int(0));
    send_and_close();
}

static void moves_into_the_buffer(void) {
    send_behind_another(k_channel(1, KCTS_SUSPEND));
    k_try_receive(channel);
    k_run_all();
    note_held(k_try_receive(channel));
}

static void replaces_another(void) {
    send_behind_another(k_channel(KCTS_CONFLATED, KCTS_SUSPEND));
    note_held(k_try_receive(channel));
}

static void keeps_the_channel_open(void) {
    channel = k_channel(KCTS_UNLIMITED, KCTS_SUSPEND);
    k_try_send(channel, tried_value(channel));
    k_must(k_try_close(channel, NULL));
    if (!K_ASK(channels, is_empty(channel)) && !K_ASK(channels, is_closed_for_receive(channel)))
        note_held(k_try_receive(channel));
}

static void are_held_in_every_state(void) {
    try_each_value("asked-again", has_next_is_repeated);
    try_each_value("moved", moves_into_the_buffer);
    try_each_value("conflated", replaces_another);
    try_each_value("counted", keeps_the_channel_open);
}

static k_ref dropping_channel(kcts_overflow overflow) {
    return K_GET(channels, channel_new(1, overflow, k_lambda(notes_undelivered)));
}

static void is_pushed_out(void) {
    channel = dropping_channel(KCTS_DROP_OLDEST);
    k_try_send(channel, tried_value(channel));
    k_try_send(channel, k_int(0));
}

static void is_dropped(void) {
    send_behind_another(dropping_channel(KCTS_DROP_LATEST));
}

static void is_refused(void) {
    channel = reporting_channel(1);
    k_must(k_cancel_channel(channel, NULL));
    send_and_close();
}

static void are_reported_when_dropped(void) {
    try_each_value("oldest", is_pushed_out);
    try_each_value("latest", is_dropped);
    try_each_value("refused", is_refused);
}

static void select_sends(void) {
    channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    k_code clause = k_steps(s_on_send(channel, tried_value(channel), k_steps(s_value(k_unit()))));
    starts(k_function_of(K_THIS | K_GIVES_UNIT, k_steps(s_select(clause))));
    starts(k_scope_block(receives));
}

static void are_sent_by_select(void) {
    try_each_value("waiting", select_sends);
}

static const k_case cases[] = {
    {"channel/values/come-out-of-the-buffer", "CHANNEL-6",
     "context dispatchers jobs builders channels", come_out_of_the_buffer, NULL,
     "main  receive   " ALL_VALUES "\n"
     "main  catching  " ALL_VALUES "\n"
     "main  iterator  " ALL_VALUES "\n"
     "main  consume   " ALL_VALUES "\n"
     "main  try       " ALL_VALUES "\n"},
    {"channel/values/come-from-a-waiting-sender", "CHANNEL-6",
     "context dispatchers jobs builders channels", come_from_a_waiting_sender, NULL,
     "main  receive   " ALL_VALUES "\n"
     "main  catching  " ALL_VALUES "\n"
     "main  iterator  " ALL_VALUES "\n"
     "main  consume   " ALL_VALUES "\n"
     "main  try       " ALL_VALUES "\n"},
    {"channel/values/reach-a-waiting-receiver", "CHANNEL-6",
     "context dispatchers jobs builders channels", reach_a_waiting_receiver, NULL,
     "main  receive   " ALL_VALUES "\n"
     "main  catching  " ALL_VALUES "\n"
     "main  iterator  " ALL_VALUES "\n"
     "main  consume   " ALL_VALUES "\n"},
    {"channel/values/are-reported-as-undelivered", "CHANNEL-6 CHANNEL-23 CHANNEL-24 CHANNEL-28",
     "context dispatchers jobs builders channels", are_reported_as_undelivered, NULL,
     "main  cancel    " ALL_VALUES "\n"
     "main  send      " ALL_VALUES "\n"
     "main  receive   " ALL_VALUES "\n"
     "main  iterator  " ALL_VALUES "\n"
     "main  catching  " ALL_BUT_NULL "\n"},
    {"channel/values/pass-through-select", "CHANNEL-6 SELECT-6",
     "context dispatchers jobs builders channels select", pass_through_select, NULL,
     "main  buffered           " ALL_VALUES "\n"
     "main  buffered-catching  " ALL_VALUES "\n"
     "main  waiting            " ALL_VALUES "\n"
     "main  waiting-catching   " ALL_VALUES "\n"},
    {"channel/values/are-reported-by-a-cancelled-select", "CHANNEL-6 CHANNEL-24",
     "context dispatchers jobs builders channels select", are_reported_by_a_cancelled_select, NULL,
     "main  receive   " ALL_VALUES "\n"
     "main  catching  " ALL_VALUES "\n"},
    {"channel/values/are-held-in-every-state", "CHANNEL-4 CHANNEL-6 CHANNEL-20 CHANNEL-32",
     "context dispatchers jobs builders channels", are_held_in_every_state, NULL,
     "main  asked-again  " ALL_VALUES "\n"
     "main  moved        " ALL_VALUES "\n"
     "main  conflated    " ALL_VALUES "\n"
     "main  counted      " ALL_VALUES "\n"},
    {"channel/values/are-reported-when-dropped", "CHANNEL-6 CHANNEL-22 CHANNEL-25",
     "context dispatchers jobs builders channels", are_reported_when_dropped, NULL,
     "main  oldest   " ALL_VALUES "\n"
     "main  latest   " ALL_VALUES "\n"
     "main  refused  " ALL_VALUES "\n"},
    {"channel/values/are-sent-by-select", "CHANNEL-6 SELECT-6",
     "context dispatchers jobs builders channels select", are_sent_by_select, NULL,
     "main  waiting  " ALL_VALUES "\n"},
};
K_CASES(cases);
