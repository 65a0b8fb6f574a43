/*
 * Each buffering operator on each configuration of a shared flow. The subscriber is held at 0 while
 * 1 to 7 are offered. A line has the digits that it gets in the end.
 */
#include <case.h>

/* A row's parameters are the arguments of `buffer`, or one of these. */
enum {
    FLOW_ON = -100,
    CONFLATE
};

typedef struct configuration {
    const char *name;
    int replay, extra;
    kcts_overflow overflow;
} configuration;

static const configuration configurations[] = {
    {"unbuffered", 0, 0, KCTS_SUSPEND},   {"suspend-1", 1, 0, KCTS_SUSPEND},
    {"suspend-3", 1, 2, KCTS_SUSPEND},    {"oldest-1", 0, 1, KCTS_DROP_OLDEST},
    {"oldest-3", 3, 0, KCTS_DROP_OLDEST}, {"oldest-100", 0, 100, KCTS_DROP_OLDEST},
    {"latest-1", 1, 0, KCTS_DROP_LATEST}, {"latest-3", 1, 2, KCTS_DROP_LATEST}};

enum {
    FIRST_DROPPING = 3,
    COUNT = sizeof configurations / sizeof *configurations
};

static k_ref with_operator(k_ref flow) {
    if (k_parameter() == FLOW_ON)
        return k_flow_on(flow, k_queue_dispatcher("other"));
    if (k_parameter() == CONFLATE)
        return k_conflate(flow);
    return k_buffer(flow, k_parameter(), (kcts_overflow)k_parameters()[1]);
}

static char digits[32];
static size_t got;

static k_result notes(k_frame *f, k_result in) {
    if (got + 1 < sizeof digits)
        digits[got++] = (char)('0' + k_as_int(k_argument(f, 0)));
    return in;
}

/* Runs the coroutine as far as it gets, and then cancels it. */
static void run_and_cancel(k_ref job) {
    k_run_all();
    k_cancel(job, NULL);
    k_run_all();
}

/* The values go into `source`, and come out of `flow`. */
static void play(const char *kind, k_ref source, k_ref flow) {
    k_ref hold = k_job(NULL), scope = k_scope_of(NULL);
    k_ref noted = K_GET(flows, on_each(with_operator(flow), k_function(notes, .arity = 1)));
    k_ref subscriber = k_launch_in(k_on_each(noted, k_steps(s_join(hold))), scope);
    got = 0;
    k_run_all();
    for (int i = 0; i <= 7; i++) {
        k_ref offer = k_function_of(K_THIS, k_steps(s_emit_to(source, k_int(i))));
        run_and_cancel(k_launch(scope, KCTS_START_DEFAULT, offer));
    }
    k_cancel(hold, NULL);
    run_and_cancel(subscriber);
    digits[got] = '\0';
    k_log_name(kind, got ? digits : "nothing");
}

static void on_shared(void) {
    for (const configuration *c = configurations; c < configurations + COUNT; c++) {
        k_ref shared = k_shared_flow(c->replay, c->extra, c->overflow);
        play(c->name, shared, shared);
    }
}

static void on_share_in(void) {
    for (const configuration *c = configurations + FIRST_DROPPING; c < configurations + COUNT;
         c++) {
        k_ref source = k_shared_flow(0, 0, KCTS_SUSPEND), job = k_job(NULL);
        k_ref buffered = k_buffer(source, c->extra, c->overflow);
        play(c->name, source, k_share_in(buffered, k_scope_of(job), k_eagerly(), c->replay));
        run_and_cancel(job);
    }
}

#define SUSPENDING(none, one, three)                                                               \
    "main  unbuffered  " none                                                                      \
    "\n"                                                                                           \
    "main  suspend-1   " one                                                                       \
    "\n"                                                                                           \
    "main  suspend-3   " three "\n"
#define DROPPING(oldest_1, oldest_3, oldest_100, latest_1, latest_3)                               \
    "main  oldest-1    " oldest_1                                                                  \
    "\n"                                                                                           \
    "main  oldest-3    " oldest_3                                                                  \
    "\n"                                                                                           \
    "main  oldest-100  " oldest_100                                                                \
    "\n"                                                                                           \
    "main  latest-1    " latest_1                                                                  \
    "\n"                                                                                           \
    "main  latest-3    " latest_3 "\n"

#define DROPPING_ALONE DROPPING("07", "0567", "01234567", "01", "0123")
/* 1 is in the operator's buffer, and 2 waits to enter it. */
#define DROPPING_BEHIND_TWO DROPPING("0127", "012567", "01234567", "0123", "012345")
/* An operator that never waits takes each value at once, so the flow's own buffer plays no part. */
#define ALL_DROPPING(got) DROPPING(got, got, got, got, got)
#define ALL(got) SUSPENDING(got, got, got) ALL_DROPPING(got)

#define NEEDS "context dispatchers jobs builders flows channel-flows shared-flows"

static const k_case cases[] = {
    {"shared/configurations/buffer-of-zero", "SHARED-13", NEEDS, on_shared,
     K_WITH(KCTS_RENDEZVOUS, KCTS_SUSPEND), SUSPENDING("0", "01", "0123") DROPPING_ALONE},
    {"shared/configurations/flow-on", "SHARED-13", NEEDS, on_shared, K_WITH(FLOW_ON),
     SUSPENDING("0", "01", "0123") DROPPING_ALONE},
    {"shared/configurations/buffer-of-one", "SHARED-13", NEEDS, on_shared, K_WITH(1, KCTS_SUSPEND),
     SUSPENDING("012", "0123", "012345") DROPPING_BEHIND_TWO},
    {"shared/configurations/default-buffer", "SHARED-13", NEEDS, on_shared,
     K_WITH(KCTS_BUFFERED, KCTS_SUSPEND), ALL("01234567")},
    {"shared/configurations/unlimited-buffer", "SHARED-13", NEEDS, on_shared,
     K_WITH(KCTS_UNLIMITED, KCTS_SUSPEND), ALL("01234567")},
    {"shared/configurations/conflate", "SHARED-13", NEEDS, on_shared, K_WITH(CONFLATE), ALL("07")},
    {"shared/configurations/conflated-buffer", "SHARED-13", NEEDS, on_shared,
     K_WITH(KCTS_CONFLATED, KCTS_SUSPEND), ALL("07")},
    {"shared/configurations/drop-oldest-of-default", "SHARED-13", NEEDS, on_shared,
     K_WITH(KCTS_BUFFERED, KCTS_DROP_OLDEST), ALL("07")},
    {"shared/configurations/drop-oldest-of-one", "SHARED-13", NEEDS, on_shared,
     K_WITH(1, KCTS_DROP_OLDEST), ALL("07")},
    {"shared/configurations/drop-oldest-of-two", "SHARED-13", NEEDS, on_shared,
     K_WITH(2, KCTS_DROP_OLDEST), ALL("067")},
    {"shared/configurations/drop-latest-of-zero", "SHARED-13", NEEDS, on_shared,
     K_WITH(0, KCTS_DROP_LATEST), ALL("01")},
    {"shared/configurations/drop-latest-of-two", "SHARED-13", NEEDS, on_shared,
     K_WITH(2, KCTS_DROP_LATEST), ALL("012")},
    {"shared/configurations/buffer-of-zero-after-share-in", "SHARED-13", NEEDS " sharing",
     on_share_in, K_WITH(KCTS_RENDEZVOUS, KCTS_SUSPEND), DROPPING_ALONE},
    {"shared/configurations/buffer-of-one-after-share-in", "SHARED-13", NEEDS " sharing",
     on_share_in, K_WITH(1, KCTS_SUSPEND), DROPPING_BEHIND_TWO},
    {"shared/configurations/conflate-after-share-in", "SHARED-13", NEEDS " sharing", on_share_in,
     K_WITH(CONFLATE), ALL_DROPPING("07")},
    {"shared/configurations/drop-latest-of-two-after-share-in", "SHARED-13", NEEDS " sharing",
     on_share_in, K_WITH(2, KCTS_DROP_LATEST), ALL_DROPPING("012")},
};
K_CASES(cases);
