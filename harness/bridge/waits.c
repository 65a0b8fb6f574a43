/*
 * Continuations, for a port that has none. A case that parks one has the driver wait to be woken,
 * and one that starts a function by hand has it launch a coroutine.
 */
#include "bridge.h"

static json_t *number_of(k_ref wait) {
    return json_pack("[I]", (json_int_t)wait->word);
}

k_result bridge_wait(k_ref wait, k_ref caller) {
    bridge_need(ENTRY_bridge_wake);
    wait->wait.has_begun = true;
    return bridge_await(ENTRY_bridge_wait, number_of(wait), caller, wait);
}

k_result bridge_wake(k_ref wait, k_result outcome) {
    if (wait->wait.is_over)
        return k_return(NULL);
    wait->wait.is_over = true;
    wait->wait.outcome = outcome;
    if (!wait->wait.has_begun)
        return k_return(NULL);
    return (wait->wait.is_raw ? bridge_ask_in_place : bridge_ask)(ENTRY_bridge_wake,
                                                                  number_of(wait));
}

static k_result suspend(const kcts_lambda *block, k_ref caller, bool is_raw) {
    k_ref wait = bridge_new_numbered(SORT_WAIT);
    wait->wait.is_raw = is_raw;
    k_result result = bridge_take(block->call(block, &wait));
    if (is_raw ? !k_is_suspended(result) : k_is_thrown(result))
        return bridge_give(result);
    if (wait->wait.is_over)
        bridge_cannot("a continuation that is resumed before it has suspended");
    return bridge_wait(wait, caller);
}

static k_result suspend_raw(const kcts_lambda *block, k_ref caller) {
    return suspend(block, caller, true);
}

static k_result suspend_cancellable(const kcts_lambda *block, k_ref caller) {
    return suspend(block, caller, false);
}

k_result bridge_end_wait(k_ref wait, k_result outcome) {
    if (k_is_thrown(outcome) && wait->wait.is_raw)
        host_end_unsupported("core.suspend_unintercepted_or_return",
                             "a wait that ignores cancellation");
    if (k_is_value(outcome) && !wait->wait.is_over)
        bridge_blame("ended a wait that was not woken");
    wait->wait.is_over = true;
    return k_is_thrown(outcome) ? outcome : wait->wait.outcome;
}

static k_result resume_with(k_ref continuation, k_result result) {
    if (continuation->sort == SORT_REMOTE) {
        bridge_need(ENTRY_core_resume_with);
        return forwarded.core.resume_with(continuation, result);
    }
    if (continuation->sort != SORT_WAIT || k_is_suspended(result))
        bridge_cannot("a frame as a continuation");
    return bridge_give(bridge_wake(continuation, result));
}

static k_result continuation_new(k_ref context, const kcts_resumer *resumer) {
    k_ref made = bridge_new(SORT_COMPLETION);
    made->completion.context = context;
    made->completion.resumer = resumer;
    return bridge_give(k_return(made));
}

k_result bridge_complete(k_ref completion, k_result outcome) {
    const kcts_resumer *resumer = completion->completion.resumer;
    if (completion->completion.is_starting)
        completion->completion.early = outcome;
    else if (!k_is_value(bridge_take(resumer->resume_with(resumer, outcome))))
        bridge_cannot("a completion that throws");
    return k_return(bridge_unit());
}

static k_result start(k_ref function, k_ref receiver, k_ref completion) {
    if (completion->sort != SORT_COMPLETION || function->sort != SORT_CALLABLE)
        bridge_cannot("a frame as a completion");
    bridge_need(ENTRY_builders_launch);
    k_ref own = bridge_new(SORT_COMPLETION), block = bridge_new_numbered(SORT_CALLABLE);
    own->completion = completion->completion;
    own->completion.receiver = receiver;
    own->completion.is_starting = true;
    own->completion.early = k_suspended();
    block->callable = function->callable;
    block->callable.start = own;
    (void)k_must(bridge_take(
        host_unchecked.builders.launch(own->completion.context, KCTS_START_UNDISPATCHED, block)));
    own->completion.is_starting = false;
    return bridge_give(own->completion.early);
}

void bridge_fill_waits(host_entries *tables) {
    tables->core.resume_with = resume_with;
    if (port.lacks[FEATURE_CANCELLABLE])
        tables->cancellable.suspend_cancellable_coroutine = suspend_cancellable;
    if (port.lacks[FEATURE_CONTINUATIONS]) {
        tables->core.suspend_unintercepted_or_return = suspend_raw;
        tables->core.continuation_new = continuation_new;
        tables->core.start_unintercepted_or_return = start;
    }
}
