/* What a channel, a mutex and a select keep alive. An element counts as one frame. */
#include "shared.h"

static k_ref channel_of(int capacity) {
    return k_channel(capacity, KCTS_SUSPEND);
}

static void keeps_an_element(void) {
    k_ref channel = channel_of(KCTS_CONFLATED);
    k_try_send(channel, lifetime_payload());
    k_try_send(channel, lifetime_payload());
    channel = lifetime_hold_only(channel);
    k_try_receive(channel);
    channel = lifetime_hold_only(channel);
    k_try_send(channel, lifetime_payload());
    lifetime_hold_only(NULL);
}

static void keeps_a_receiver(void) {
    k_ref channel = channel_of(KCTS_RENDEZVOUS);
    lifetime_start_steps(NULL, k_steps(s_receive(channel)));
    channel = lifetime_hold_only(channel);
    k_try_send(channel, k_int(1));
    lifetime_hold_only(channel);
}

static void forgets_a_sender(void) {
    k_ref channel = channel_of(KCTS_RENDEZVOUS);
    k_ref job = k_job(NULL);
    lifetime_start_steps(job, k_steps(s_send(channel, lifetime_payload())));
    k_cancel(job, NULL);
    lifetime_hold_only(channel);
}

static void mutex_keeps_only_who_waits(void) {
    k_ref mutex = k_mutex(true);
    k_ref job = k_job(NULL);
    lifetime_start_steps(job, k_steps(s_lock(mutex, NULL)));
    lifetime_start_steps(NULL, k_steps(s_lock(mutex, NULL)));
    k_cancel(job, NULL);
    mutex = lifetime_hold_only(mutex);
    k_must(k_unlock(mutex, NULL));
    lifetime_hold_only(mutex);
}

static void cancel_frees_the_elements(void) {
    k_ref channel = channel_of(1);
    k_try_send(channel, lifetime_payload());
    lifetime_start_steps(NULL, k_steps(s_send(channel, lifetime_payload())));
    k_must(k_cancel_channel(channel, NULL));
    lifetime_hold_only(channel);
}

static void producer_leaves_its_element(void) {
    k_ref channel =
        k_must(k_try_produce(k_unconfined(), 1, k_steps(s_send(k_this, lifetime_payload()))));
    channel = lifetime_hold_only(channel);
    k_try_receive(channel);
    lifetime_hold_only(channel);
}

enum {
    THE_CHANNEL,
    THE_JOB
};

static void loser_is_forgotten(void) {
    k_ref full = channel_of(KCTS_RENDEZVOUS);
    k_ref job = k_job(NULL);
    k_ref winner = channel_of(KCTS_RENDEZVOUS);
    k_code block = k_steps(s_log("chosen"));
    k_code clauses = k_steps(s_on_send(full, lifetime_payload(), block), s_on_join(job, block),
                             s_on_receive(winner, block));
    lifetime_start_steps(NULL, k_steps(s_select(clauses)));
    k_try_send(winner, k_int(1));
    lifetime_hold_only(k_parameter() == THE_JOB ? job : full);
}

static void await_all_leaves_no_handler(void) {
    k_ref active = k_deferred(NULL);
    k_ref done = k_deferred(NULL);
    k_ref failing = k_deferred(NULL);
    k_complete_with(done, k_return(lifetime_payload()));
    lifetime_start_steps(NULL, k_steps(s_await_all("value", k_list(active, done, failing))));
    k_complete_with(failing, k_throw(k_error("error")));
    lifetime_hold_only(active);
}

static const k_case cases[] = {
    {"lifetime/channel/keeps-an-element", "LIFETIME-14", "destructors channels", keeps_an_element,
     NULL,
     "main  frames  1\n"
     "main  frames  0\n"
     "main  frames  0\n"},
    {"lifetime/channel/keeps-a-receiver", "LIFETIME-15", "context destructors dispatchers channels",
     keeps_a_receiver, NULL,
     "main  start   suspended\n"
     "main  frames  1\n"
     "main  end     value 1\n"
     "main  frames  0\n"},
    {"lifetime/channel/forgets-a-cancelled-sender", "LIFETIME-15",
     "context destructors dispatchers jobs channels", forgets_a_sender, NULL,
     "main  start   suspended\n"
     "main  end     cancelled\n"
     "main  frames  0\n"},
    {"lifetime/mutex/keeps-only-who-waits", "LIFETIME-15",
     "context destructors dispatchers jobs mutex", mutex_keeps_only_who_waits, NULL,
     "main  start   suspended\n"
     "main  start   suspended\n"
     "main  end     cancelled\n"
     "main  frames  1\n"
     "main  end     value unit\n"
     "main  frames  0\n"},
    {"lifetime/channel/cancel-frees-the-elements", "LIFETIME-16",
     "context destructors dispatchers channels", cancel_frees_the_elements, NULL,
     "main  start   suspended\n"
     "main  end     cancelled\n"
     "main  frames  0\n"},
    {"lifetime/produce/leaves-its-element", "LIFETIME-17",
     "destructors dispatchers channels produce", producer_leaves_its_element, NULL,
     "main  frames  1\n"
     "main  frames  0\n"},
    {"lifetime/select/channel-forgets-a-loser", "LIFETIME-18",
     "context destructors dispatchers jobs channels select", loser_is_forgotten,
     K_WITH(THE_CHANNEL),
     "main  start   suspended\n"
     "main  chosen\n"
     "main  end     value unit\n"
     "main  frames  0\n"},
    {"lifetime/select/job-forgets-a-loser", "LIFETIME-18",
     "context destructors dispatchers jobs channels select", loser_is_forgotten, K_WITH(THE_JOB),
     "main  start   suspended\n"
     "main  chosen\n"
     "main  end     value unit\n"
     "main  frames  0\n"},
    {"lifetime/await-all/leaves-no-handler", "LIFETIME-19",
     "context destructors dispatchers deferred job-helpers", await_all_leaves_no_handler, NULL,
     "main  start   suspended\n"
     "main  end     thrown error\n"
     "main  frames  0\n"},
};
K_CASES(cases);
