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
};
K_CASES(cases);
