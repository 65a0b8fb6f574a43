/*
 * All that another thread can do to a channel after a call has found that it must wait, and before
 * it waits. As in arrivals.c, the caller's interceptor holds it there. Each outcome that is logged
 * holds whichever of the two comes first.
 */
#include <case.h>

#include <stdatomic.h>

enum {
    PATIENCE = 100, /* milliseconds, for a runtime that keeps the other thread out meanwhile */
    PAGE = 32 /* A runtime may keep its queue in pages. The call gets the last place of one. */
};

/* The scripts have a letter for each step: see `act`. */
typedef struct window {
    const char *name;
    const char *meanwhile;
    const char *afterwards;
    bool may_end_either_way;
} window;

static k_ref channel, second_channel, callers_job, others_job, signal_job, cause;
static const char *script;
static _Atomic(const char *) outcome;
static k_ref failure; /* the cause, or the copy of it, that the caller got */
static k_thread *rival;
static atomic_bool has_rival, has_acted;
static atomic_int senders;     /* that have not returned */
static atomic_int unaccounted; /* elements that were neither received nor reported */

static k_result account_for(k_ref element) {
    (void)element;
    unaccounted--;
    return k_return_unit();
}

static k_ref new_element(void) {
    unaccounted++;
    return k_int(1);
}

/* Only the caller has f->n set. */
static k_result ends(k_frame *f, const char *how) {
    if (f->n)
        outcome = how;
    return k_return_unit();
}

/* `exception` is NULL for a close without a cause. */
static k_result ends_by(k_frame *f, k_ref exception) {
    if (!exception || !k_same(k_original(exception), cause))
        return ends(f, exception && k_is_cancellation(exception) ? "cancelled" : "closed");
    if (f->n)
        failure = k_keep(exception);
    return ends(f, "failed");
}

static k_result took(k_frame *f, k_result in) {
    if (k_is_thrown(in))
        return ends_by(f, in.handle);
    account_for(in.handle);
    return ends(f, "returned");
}

static k_result sends(k_frame *f, k_result in) {
    senders += f->label == 0;
    K_SUSPEND_ONCE(K_TRY(channels, send(channel, new_element(), f->self)));
    senders--;
    return k_is_thrown(in) ? ends_by(f, in.handle) : ends(f, "returned");
}

static k_result receives(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(K_TRY(channels, receive(channel, f->self)));
    return took(f, in);
}

static bool try_to_take(void) {
    bool is_taken = K_ASK(channels, result_is_success(k_try_receive(channel)));
    unaccounted -= is_taken;
    return is_taken;
}

static void act(const char *letters) {
    for (const char *at = letters; *at; at++) {
        if (*at == 's' || *at == 'r')
            k_launch(k_plus(others_job, k_unconfined()), KCTS_START_UNDISPATCHED,
                     k_scope_block(*at == 's' ? sends : receives));
        else if (*at == 't')
            try_to_take();
        else if (*at == 'T' && !try_to_take()) /* There is an element, whoever comes first. */
            k_log("missed");
        else if (*at == 'o')
            k_try_send(second_channel, k_unit());
        else if (*at == 'e')
            K_DO(channels, is_empty(channel));
        else if (*at == 'c' || *at == 'f')
            k_must(k_try_close(channel, *at == 'f' ? cause : NULL));
        else if (*at == 'x')
            k_must(k_cancel_channel(channel, NULL));
        else if (*at == 'j')
            k_cancel(callers_job, NULL);
        else if (*at == 'd')
            k_complete(signal_job);
        else if (*at == 'w') { /* The others withdraw. */
            k_cancel(others_job, NULL);
            others_job = k_job(NULL);
        }
    }
}

static void act_meanwhile(void) {
    act(script);
    has_acted = true;
}

static void let_the_rival_in(void) {
    if (atomic_exchange(&has_rival, true))
        return;
    rival = k_spawn("thread", act_meanwhile);
    for (int i = 0; i < PATIENCE && !has_acted; i++)
        k_hold_thread(1);
}

static k_result intercept(k_ref continuation) {
    let_the_rival_in();
    return k_return(continuation);
}

/* These two log only what is amiss. */
static void drain(void) {
    for (bool is_taken = true; is_taken;) {
        bool is_empty = K_ASK(channels, is_empty(channel));
        is_taken = try_to_take();
        if (is_empty == is_taken && !K_ASK(channels, is_closed_for_receive(channel)))
            k_log_bool("is-empty", is_empty);
    }
}

static void measure_the_buffer(int capacity) {
    act("rw");
    for (int i = 0; i <= capacity; i++)
        act("s");
    if (senders != 1)
        k_log_int("senders-at-a-full-buffer", senders);
    act("T");
    if (senders != 0)
        k_log_int("senders-after-a-receive", senders);
}

static void overlap(k_body *call, bool is_full, const window *row, int capacity) {
    channel = K_GET(channels, channel_new(capacity, KCTS_SUSPEND, k_lambda(account_for)));
    second_channel = k_channel(KCTS_RENDEZVOUS, KCTS_SUSPEND);
    callers_job = k_job(NULL);
    others_job = k_job(NULL);
    signal_job = k_job(NULL);
    cause = k_error("cause");
    script = row->meanwhile;
    outcome = NULL;
    failure = NULL;
    has_rival = has_acted = false;
    senders = unaccounted = 0;
    const int held = is_full ? capacity : 0;
    for (int i = 0; i < PAGE - 1; i++)
        act(i < PAGE - 1 - held ? "sr" : "s");

    k_launch(k_plus(callers_job, k_interceptor(intercept, k_ignore)), KCTS_START_UNDISPATCHED,
             k_scope_block(call, .n = true));
    let_the_rival_in();
    k_join_thread(rival);
    act(row->afterwards);
    if (failure)
        k_log_value(row->name, failure);
    else
        k_log_name(row->name, !outcome ? "waits" : row->may_end_either_way ? "ended" : outcome);
    drain();
    if (!K_ASK(channels, is_closed_for_send(channel)))
        measure_the_buffer(capacity);
    act("xjd");
    k_complete(others_job);
    if (unaccounted)
        k_log_int("unaccounted", unaccounted);
}

/* Each window is played without a buffer and with one. */
static void play(k_body *call, bool is_full, const window *rows) {
    for (const window *row = rows; row->name; row++)
        for (int capacity = 0; capacity < 2; capacity++)
            overlap(call, is_full, row, capacity);
}

#define TWICE(line) "main  " line "\nmain  " line "\n"

/* clang-format off */
static const window of_a_receiver[] = {
    {"element", "s", "", false},
    {"overtaken", "sssTT", "", false},
    {"last-element", "sc", "", false},
    {"element-and-stop", "sj", "", true},
    {"close", "c", "", false},
    {"failure", "f", "", false},
    {"cancel", "x", "", false},
    {0},
};
#define RECEIVER_LOG \
    TWICE("element  returned") \
    TWICE("overtaken  returned") \
    TWICE("last-element  returned") \
    TWICE("element-and-stop  ended") \
    TWICE("close  closed") \
    TWICE("failure  cause") \
    TWICE("cancel  cancelled")

static const window of_a_sender[] = {
    {"receiver", "r", "", false},
    {"receivers", "rr", "", false},
    {"receivers-leave", "rrw", "r", false},
    {"tries", "tt", "t", false},
    {"look", "te", "t", false},
    {"tries-and-senders", "ttss", "ttt", false},
    {"tries-and-stop", "tts", "j", true},
    {"sender-and-try", "sT", "t", false},
    {"tries-and-close", "ttc", "t", true},
    {"look-and-close", "ec", "t", true},
    {"room-and-cancel", "tx", "", true},
    {0},
};
#define SENDER_LOG \
    TWICE("receiver  returned") \
    TWICE("receivers  returned") \
    TWICE("receivers-leave  returned") \
    TWICE("tries  returned") \
    TWICE("look  returned") \
    TWICE("tries-and-senders  returned") \
    TWICE("tries-and-stop  ended") \
    TWICE("sender-and-try  returned") \
    TWICE("tries-and-close  ended") \
    TWICE("look-and-close  ended") \
    TWICE("room-and-cancel  ended")

static const window of_a_cancel[] = {
    {"cancel", "x", "", false},
    {"failure-and-cancel", "fx", "", false},
    {0},
};
#define CANCEL_LOG \
    TWICE("cancel  cancelled") \
    TWICE("failure-and-cancel  cause  ~CHANNEL-36 or cancelled")
/* clang-format on */

static void of_send(void) {
    play(sends, true, of_a_sender);
    play(sends, true, of_a_cancel);
}

static void of_receive(void) {
    play(receives, false, of_a_receiver);
}

static k_result receives_catching(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(K_TRY(channels, receive_catching(channel, f->self)));
    if (k_is_thrown(in) || K_ASK(channels, result_is_success(in.handle)))
        return took(f, in);
    return ends_by(f, K_GET(channels, result_exception(in.handle)));
}

static void of_receive_catching(void) {
    play(receives_catching, false, of_a_receiver);
}

static k_result iterates(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_spill(f, 0, k_channel_iterator(channel)),
                   K_TRY(channels, has_next(k_local(f, 0), f->self)));
    if (k_is_thrown(in))
        return took(f, in);
    return k_as_bool(in.handle) ? took(f, k_channel_next(k_local(f, 0))) : ends(f, "closed");
}

static void of_has_next(void) {
    play(iterates, false, of_a_receiver);
}

static k_result accounts(k_frame *f, k_result in) {
    (void)in;
    return account_for(k_argument(f, 0));
}

static k_result does_nothing(k_frame *f, k_result in) {
    (void)f;
    return in;
}

static k_result receive_or_join(k_ref builder) {
    K_DO(select, on_receive(builder, channel, k_function(accounts, .arity = 1)));
    return K_TRY(select, on_join(builder, signal_job, k_function(does_nothing)));
}

static k_result selects_to_receive(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(K_TRY(select, select(k_lambda(receive_or_join), f->self)));
    return k_is_thrown(in) ? ends_by(f, in.handle) : ends(f, "returned");
}

static void of_on_receive(void) {
    play(selects_to_receive, false, of_a_receiver);
}

static void of_two_clauses(void) {
    static const window rows[] = {{"second", "d", "", false},
                                  {"both", "sd", "", false},
                                  {"both-reversed", "ds", "", false},
                                  {0}};
    play(selects_to_receive, false, rows);
}

static k_result only_send(k_ref builder) {
    return K_TRY(select,
                 on_send(builder, channel, new_element(), k_function(does_nothing, .arity = 1)));
}

static k_result selects_to_send(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(K_TRY(select, select(k_lambda(only_send), f->self)));
    return k_is_thrown(in) ? ends_by(f, in.handle) : ends(f, "returned");
}

static void of_on_send(void) {
    play(selects_to_send, true, of_a_sender);
}

static void of_on_send_and_cancel(void) {
    play(selects_to_send, true, of_a_cancel);
}

static k_result send_or_receive(k_ref builder) {
    k_must(only_send(builder));
    return K_TRY(select, on_receive(builder, second_channel, k_function(does_nothing, .arity = 1)));
}

static k_result selects_either(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(K_TRY(select, select(k_lambda(send_or_receive), f->self)));
    return k_is_thrown(in) ? ends_by(f, in.handle) : ends(f, "returned");
}

static void of_two_channels(void) {
    static const window rows[] = {{"tries-at-both", "ott", "t", false}, {0}};
    play(selects_either, true, rows);
}

#define NEEDS "context interception threads dispatchers jobs builders timers channels"

static const k_case cases[] = {
    {"race/windows/of-send", "RACE-17 RACE-18 RACE-20 RACE-30", NEEDS, of_send, NULL,
     SENDER_LOG CANCEL_LOG},
    {"race/windows/of-receive", "RACE-17 RACE-19 RACE-30", NEEDS, of_receive, NULL, RECEIVER_LOG},
    {"race/windows/of-receive-catching", "RACE-30 CHANNEL-17 CHANNEL-24", NEEDS,
     of_receive_catching, NULL, RECEIVER_LOG},
    {"race/windows/of-has-next", "RACE-30 CHANNEL-24 CHANNEL-31", NEEDS, of_has_next, NULL,
     RECEIVER_LOG},
    {"race/windows/of-on-send", "RACE-22 RACE-30 CHANNEL-22 CHANNEL-23", NEEDS " select",
     of_on_send, NULL, SENDER_LOG},
    {"race/windows/of-on-send-and-cancel", "CHANNEL-28 RACE-30", NEEDS " select",
     of_on_send_and_cancel, NULL, CANCEL_LOG},
    {"race/windows/of-on-receive", "RACE-22 RACE-30 CHANNEL-24", NEEDS " select", of_on_receive,
     NULL, RECEIVER_LOG},
    {"race/windows/of-two-clauses", "RACE-22 SELECT-4", NEEDS " select", of_two_clauses, NULL,
     TWICE("second  returned") TWICE("both  returned") TWICE("both-reversed  returned")},
    {"race/windows/of-two-channels", "RACE-22 SELECT-4 SELECT-5", NEEDS " select", of_two_channels,
     NULL, TWICE("tries-at-both  returned")},
};
K_CASES(cases);
