/*
 * Another thread makes way for a call that has found that it must wait, and is not yet waiting. The
 * caller's interceptor holds it at that point, so these need no luck.
 */
#include <case.h>

#include <stdatomic.h>

enum {
    PATIENCE = 100 /* milliseconds, for a runtime that keeps the other thread out meanwhile */
};

static k_ref source;
static void (*making_way)(void);
static k_thread *rival;
static atomic_bool has_rival, has_made_way;
static atomic_int accounted; /* elements that were received or reported */

static void make_way(void) {
    making_way();
    has_made_way = true;
}

static void let_the_rival_in(void) {
    if (atomic_exchange(&has_rival, true))
        return;
    rival = k_spawn("thread", make_way);
    for (int i = 0; i < PATIENCE && !has_made_way; i++)
        k_hold_thread(1);
}

static k_result intercept(k_ref continuation) {
    let_the_rival_in();
    return k_return(continuation);
}

/* A cancelled caller may end either way, so only its job's state is logged. */
static void overlap(bool is_cancelled, k_ref call, void (*action)(void)) {
    making_way = action;
    has_rival = has_made_way = false;
    accounted = 0;
    k_ref parent = k_job(NULL);
    if (is_cancelled)
        k_cancel(parent, NULL);
    k_ref context = k_plus(parent, k_interceptor(intercept, k_ignore));
    k_ref caller = k_launch(context, KCTS_START_UNDISPATCHED, call);
    let_the_rival_in();
    k_join_thread(rival);
    k_log_job_state("caller", caller);
    k_complete(parent);
}

static void unlock(void) {
    k_must(k_unlock(source, NULL));
}

static void unlock_before_the_wait(void) {
    for (int is_cancelled = 0; is_cancelled < 2; is_cancelled++) {
        source = k_mutex(true);
        k_code call = k_steps(s_lock(source, NULL), s_unlock(source, NULL));
        overlap(is_cancelled, k_function_of(K_IN_SCOPE, call), unlock);
        k_log_value("locked", k_is_locked(source));
    }
}

static void release(void) {
    k_must(k_release_permit(source));
}

static void release_before_the_wait(void) {
    for (int is_cancelled = 0; is_cancelled < 2; is_cancelled++) {
        source = k_must(k_try_semaphore(2, 2));
        k_code call = k_steps(s_acquire(source), s_release(source));
        overlap(is_cancelled, k_function_of(K_IN_SCOPE, call), release);
        k_log_number("available", k_available_permits(source));
    }
}

static k_result account_for(k_ref element) {
    (void)element;
    accounted++;
    return k_return_unit();
}

static k_result receives(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(K_TRY(channels, receive(source, f->self)));
    return k_is_value(in) ? account_for(in.handle) : in;
}

static k_result sends(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(K_TRY(channels, send(source, k_int(2), f->self)));
    return in;
}

static void offer(void) {
    k_try_send(source, k_int(1));
}

static void take(void) {
    k_try_receive(source);
}

/* The parameter says whether the caller sends, to a full channel. */
static void channel_changes_before_the_wait(void) {
    const bool is_sender = k_parameter();
    for (int is_cancelled = 0; is_cancelled < 2; is_cancelled++) {
        source = K_GET(channels, channel_new(1, KCTS_SUSPEND, k_lambda(account_for)));
        if (is_sender)
            offer();
        overlap(is_cancelled, k_scope_block(is_sender ? sends : receives),
                is_sender ? take : offer);
        k_must(k_cancel_channel(source, NULL));
        k_log_int("accounted", accounted);
    }
}

#define NEEDS "context interception threads jobs builders timers "
#define BOTH_END_WITH(line)                                                                        \
    "main  caller  completed\n" line "main  caller  completed,cancelled\n" line

static const k_case cases[] = {
    {"race/arrivals/unlock-before-the-wait", "RACE-24 SYNC-5", NEEDS "mutex",
     unlock_before_the_wait, NULL, BOTH_END_WITH("main  locked  false\n")},
    {"race/arrivals/release-before-the-wait", "RACE-24 SYNC-5", NEEDS "semaphore",
     release_before_the_wait, NULL, BOTH_END_WITH("main  available  1\n")},
    {"race/arrivals/element-before-the-wait", "RACE-17 CHANNEL-24", NEEDS "channels",
     channel_changes_before_the_wait, K_WITH(false), BOTH_END_WITH("main  accounted  1\n")},
    {"race/arrivals/room-before-the-wait", "RACE-17 CHANNEL-23", NEEDS "channels",
     channel_changes_before_the_wait, K_WITH(true), BOTH_END_WITH("main  accounted  1\n")},
};
K_CASES(cases);
