/* The clock that a case advances, behind a dispatcher's two hooks. */
#include "calls.h"

typedef struct case_clock {
    kcts_clock abi;
    k_ref dispatcher;
} case_clock;

typedef struct timer {
    const case_clock *clock;
    int64_t asked, due;
    k_ref target; /* the continuation of a delay, or the task of a timeout */
    bool is_timeout;
    bool pending;
    const kcts_lambda *removal;
} timer;

static host_list timers; /* oldest first */
static host_list spare_timers;
static case_clock *lasting;
static int64_t now;
static bool is_silent;

void host_silence_clock(void) {
    is_silent = true;
}

int64_t host_clock_now(void) {
    return now;
}

static int64_t from_now(int64_t milliseconds) {
    return milliseconds > INT64_MAX - now ? INT64_MAX : now + milliseconds;
}

static k_result remove_timer(void *data, const k_ref *arguments) {
    (void)arguments;
    timer *removed = data;
    host_step(&timers);
    if (removed->pending && !is_silent && !lasting)
        k_log_int(removed->is_timeout ? "clear-timeout" : "unschedule", removed->asked);
    removed->pending = false;
    return k_return_unit();
}

/* Returns the lambda that removes the timer. */
static const kcts_lambda *add_timer(const kcts_clock *clock, int64_t milliseconds, k_ref target,
                                    bool is_timeout) {
    if (!is_silent && !lasting)
        k_log_int(is_timeout ? "set-timeout" : "schedule", milliseconds);
    timer *added = lasting ? host_shift(&spare_timers) : NULL;
    added = added ? added : k_allocate(sizeof *added);
    *added = (timer){(const case_clock *)clock,
                     milliseconds,
                     from_now(milliseconds),
                     k_keep(target),
                     is_timeout,
                     true,
                     added->removal ? added->removal : k_lambda_with(remove_timer, added)};
    host_step(&timers);
    host_push(&timers, added);
    return added->removal;
}

static k_result schedule_resume_after_delay(const kcts_clock *clock, int64_t milliseconds,
                                            k_ref continuation) {
    static const host_signature signature = {"clock.schedule_resume_after_delay",
                                             "delay.dispatcher_new",
                                             IGNORED,
                                             {NUMBER, CONTINUATION}};
    host_call call = HOST_CALL(&signature, &milliseconds, &continuation);
    host_enter(&call);
    const kcts_lambda *removal = add_timer(clock, milliseconds, continuation, false);
    return host_leave(&call, k_invoke_on_cancellation(continuation, removal));
}

static const kcts_lambda *invoke_on_timeout(const kcts_clock *clock, int64_t milliseconds,
                                            k_ref task) {
    static const host_signature signature = {
        "clock.invoke_on_timeout", "delay.dispatcher_new", IGNORED, {NUMBER, TASK}};
    host_call call = HOST_CALL(&signature, &milliseconds, &task);
    host_enter(&call);
    const kcts_lambda *removal = add_timer(clock, milliseconds, task, true);
    host_leave(&call, k_return(NULL));
    return host_lambda_for(signature.entry, SUPPLIER, removal);
}

static case_clock *new_clock(const char *name) {
    case_clock *clock = k_allocate(sizeof *clock);
    clock->abi = (kcts_clock){sizeof clock->abi, schedule_resume_after_delay, invoke_on_timeout};
    clock->dispatcher =
        k_named(name, K_GET(delay, dispatcher_new(host_queue_callbacks(name), &clock->abi)));
    return clock;
}

k_ref k_clock_dispatcher(const char *name) {
    return new_clock(name)->dispatcher;
}

k_ref host_lasting_clock(void) {
    lasting = new_clock("clock");
    lasting->dispatcher = host_core->retain(lasting->dispatcher);
    return lasting->dispatcher;
}

void host_recycle_timers(void) {
    for (timer *each; lasting && (each = host_shift(&timers));)
        host_push(&spare_timers, each);
}

void host_release_lasting_clock(void) {
    if (lasting)
        host_core->release(lasting->dispatcher);
    lasting = NULL;
}

static timer *next_due(int64_t limit) {
    timer *next = NULL;
    host_step(&timers);
    for (size_t i = 0; i < timers.end; i++) {
        timer *each = timers.items[i];
        if (each->pending && each->due <= limit && (!next || each->due < next->due))
            next = each;
    }
    return next;
}

void k_advance(int64_t milliseconds) {
    int64_t limit = from_now(milliseconds);
    if (host_from.advance)
        host_from.advance(limit - now);
    for (timer *due = next_due(limit); due; due = next_due(limit)) {
        due->pending = false;
        now = due->due > now ? due->due : now;
        k_must(due->is_timeout
                   ? k_run(due->target)
                   : k_resume_undispatched(due->target, due->clock->dispatcher, k_return_unit()));
    }
    now = limit;
}

int k_pending_timers(void) {
    if (host_from.advance && host_from.advance(0))
        host_end_unsupported("delay.dispatcher_new", "");
    int count = 0;
    for (size_t i = 0; i < timers.end; i++)
        count += ((timer *)timers.items[i])->pending;
    return count;
}

k_ref k_take_timeout(void) {
    timer *due = next_due(INT64_MAX);
    if (!due || !due->is_timeout)
        host_abandon("no-timeout", "");
    due->pending = false;
    return due->target;
}

void host_reset_clock(void) {
    for (size_t i = 0; i < timers.end; i++)
        ((timer *)timers.items[i])->pending = false;
    timers.end = 0;
    now = 0;
    is_silent = false;
}
