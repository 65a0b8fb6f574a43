/* The operations on channels. */
#include "interpreter.h"

enum loss {
    IGNORED,
    LOGGED,
    THROWS
};
enum receiving {
    PLAIN,
    CATCHING,
    ITERATOR
};

int64_t fuzz_capacity(int choice) {
    static const int64_t capacities[] = {KCTS_RENDEZVOUS, 1, 2, KCTS_UNLIMITED, KCTS_CONFLATED,
                                         KCTS_BUFFERED};
    return capacities[choice];
}

/* The JVM spins for ever if a sender that it resumes in place receives from the same buffer. */
bool fuzz_may_send(const fuzz_site *site, const fuzz_made *channel) {
    return fuzz_is_on_queue(site) || (channel && channel->code == FUZZ_CHANNEL &&
                                      fuzz_capacity(channel->kind) == KCTS_RENDEZVOUS);
}

static k_result undelivered(void *data, const k_ref *arguments) {
    int index = (int)(intptr_t)data;
    k_log_value(fuzz_label(index, ":undelivered").text, arguments[0]);
    return fuzz_operation_at(index)->arguments[2] == THROWS ? k_throw(k_error("from-handler"))
                                                            : k_return_unit();
}

static k_result new_channel(const fuzz_site *site) {
    const int *arguments = site->arguments;
    const kcts_lambda *handler =
        arguments[2] == IGNORED ? NULL : k_lambda_with(undelivered, (void *)(intptr_t)site->index);
    return K_TRY(channels,
                 channel_new(fuzz_capacity(arguments[0]), (kcts_overflow)arguments[1], handler));
}

static void make(const fuzz_site *site) {
    const int *arguments = site->arguments;
    bool is_produced = site->code == FUZZ_PRODUCE;
    int64_t capacity = fuzz_capacity(arguments[is_produced]);
    k_result made;
    if (is_produced) {
        k_ref scope = fuzz_scope(site, arguments[0], FUZZ_OWN_JOB);
        made =
            K_TRY(produce, produce(scope, capacity, FUZZ_LAMBDA(site, .receiver = FUZZ_PRODUCER)));
    } else {
        made = new_channel(site);
    }
    k_log_outcome(fuzz_label(site->index, "").text, made);
    if (k_is_value(made))
        fuzz_record(&fuzz_world.channels, site->index, made.handle)->is_fragile =
            capacity == KCTS_CONFLATED || (!is_produced && arguments[1] != KCTS_SUSPEND);
}

static void log_attempt(const char *kind, k_result attempt) {
    if (k_is_value(attempt))
        k_log_channel_result(kind, attempt.handle);
    else
        k_log_result(kind, attempt);
}

/* The JVM forgets the close handler if reporting an element throws. */
static bool takes_close_handler(const fuzz_made *channel) {
    return fuzz_operation_at(channel->index)->arguments[2] != THROWS;
}

void fuzz_act_on_channel(const fuzz_site *site) {
    if (site->code == FUZZ_CHANNEL || site->code == FUZZ_PRODUCE) {
        make(site);
        return;
    }
    const fuzz_made *picked = fuzz_pick(&fuzz_world.channels, site->arguments[0],
                                        site->code == FUZZ_ON_CLOSE ? takes_close_handler : NULL);
    if (!picked)
        return;
    k_ref channel = picked->object;
    fuzz_text label = fuzz_label(site->index, "");
    switch (site->code) {
    case FUZZ_TRY_SEND:
        log_attempt(label.text, K_TRY(channels, try_send(channel, fuzz_number(site->index))));
        break;
    case FUZZ_TRY_RECEIVE:
        log_attempt(label.text, K_TRY(channels, try_receive(channel)));
        break;
    case FUZZ_CLOSE:
        k_log_result(label.text, k_try_close(channel, fuzz_cause(site, FUZZ_ERROR)));
        break;
    case FUZZ_CANCEL_CHANNEL:
        k_log_outcome(label.text, k_cancel_channel(channel, fuzz_cause(site, FUZZ_CANCELLATION)));
        break;
    default:
        k_log_outcome(label.text,
                      K_TRY(channels, invoke_on_close(channel, fuzz_handler(site->index))));
    }
}

/* f->data is the channel. */
static k_result receives_catching(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(K_TRY(channels, receive_catching(f->data, f->self)));
    if (k_is_thrown(in))
        return in;
    k_log_channel_result(fuzz_label(f->n, ":result").text, in.handle);
    return k_return_unit();
}

/* f->data is an iterator. It is asked for an element even if it has none. */
static k_result iterates(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(K_TRY(channels, has_next(f->data, f->self)));
    k_log_result(fuzz_label(f->n, ":has-next").text, in);
    return k_is_thrown(in) ? in : k_channel_next(f->data);
}

static k_result receive(const fuzz_site *site, k_ref channel) {
    if (site->arguments[1] == PLAIN)
        return K_TRY(channels, receive(channel, site->caller));
    bool catches = site->arguments[1] == CATCHING;
    k_function_spec spec = {.body = catches ? receives_catching : iterates,
                            .n = site->index,
                            .data = catches ? channel : k_channel_iterator(channel)};
    return k_invoke(&spec, NULL, site->caller);
}

k_result fuzz_call_channel(const fuzz_site *site) {
    if (site->code == FUZZ_AWAIT_CLOSE) {
        if (!site->outlet || !site->outlet->is_channel)
            return fuzz_skipped();
        return K_TRY(produce,
                     await_close(site->outlet->target, fuzz_action(site->index), site->caller));
    }
    const fuzz_made *channel = fuzz_pick(&fuzz_world.channels, site->arguments[0], NULL);
    if (!channel || (site->code == FUZZ_SEND && !fuzz_may_send(site, channel)))
        return fuzz_skipped();
    if (site->code == FUZZ_SEND)
        return K_TRY(channels, send(channel->object, fuzz_number(site->index), site->caller));
    if (site->code == FUZZ_RECEIVE)
        return receive(site, channel->object);
    k_ref action = FUZZ_LAMBDA(site, .parameters = 1, .outlet = site->outlet);
    return K_TRY(channels, consume_each(channel->object, action, site->caller));
}
