/*
 * Chains of coroutines that need no dispatch, where each builds the next. Every mode but
 * UNDISPATCHED goes through the event loop, and so does not overflow the stack.
 */
#include <case.h>

enum {
    FEW = 3,
    MANY = 30000
};

static k_ref dispatcher, link_block;
static bool is_async;
static int length, started;

static void build_next(void) {
    kcts_start start = (kcts_start)k_parameter();
    k_ref job =
        is_async ? k_async(dispatcher, start, link_block) : k_launch(dispatcher, start, link_block);
    if (start == KCTS_START_LAZY)
        (void)k_start(job);
}

static k_result links(k_frame *f, k_result in) {
    (void)f;
    if (++started < length)
        build_next();
    return in;
}

static void run_chain(const char *kind, bool chosen_async, int chosen_length) {
    is_async = chosen_async;
    length = chosen_length;
    started = 0;
    build_next();
    k_log_int(kind, started);
}

static k_result run_at_once(void *data, const k_ref *arguments) {
    (void)data;
    return k_run(arguments[1]);
}

/* The parameters are the mode, and whether the dispatcher is Unconfined. */
static void chains(void) {
    dispatcher = k_parameters()[1] ? k_unconfined() : k_dispatcher(k_never, run_at_once, NULL);
    link_block = k_scope_block(links);
    run_chain("launch", false, FEW);
    run_chain("async", true, FEW);
    run_chain("launch", false, MANY);
    run_chain("async", true, MANY);
}

static const char all_links_run[] =
    "main  launch  3\n"
    "main  async   3\n"
    "main  launch  30000\n"
    "main  async   30000\n";

static const k_case cases[] = {
    {"builder/chains/default-on-unconfined", "BUILDER-1 DISPATCH-10", "dispatchers builders",
     chains, K_WITH(KCTS_START_DEFAULT, true), all_links_run},
    {"builder/chains/default-on-a-dispatcher-that-is-not-needed", "BUILDER-1 DISPATCH-38",
     "dispatchers builders", chains, K_WITH(KCTS_START_DEFAULT, false), all_links_run},
    {"builder/chains/lazy-on-unconfined", "BUILDER-2 DISPATCH-10", "dispatchers jobs builders",
     chains, K_WITH(KCTS_START_LAZY, true), all_links_run},
    {"builder/chains/lazy-on-a-dispatcher-that-is-not-needed", "BUILDER-2 DISPATCH-38",
     "dispatchers jobs builders", chains, K_WITH(KCTS_START_LAZY, false), all_links_run},
    {"builder/chains/atomic-on-unconfined", "BUILDER-4 DISPATCH-10", "dispatchers builders", chains,
     K_WITH(KCTS_START_ATOMIC, true), all_links_run},
    {"builder/chains/atomic-on-a-dispatcher-that-is-not-needed", "BUILDER-4 DISPATCH-38",
     "dispatchers builders", chains, K_WITH(KCTS_START_ATOMIC, false), all_links_run},
};
K_CASES(cases);
