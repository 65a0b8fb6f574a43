/* combine ends on the latest of both flows, in whichever order their values come. */
#include <case.h>

#include <string.h>

enum {
    LONGEST = 5,
    TENS = 10
};

/* The parameters of a row. */
enum {
    ARE_SPACED,
    FUNCTION_IS_BUSY
};

static int last;

static k_result notes_the_last(k_frame *f, k_result in) {
    (void)in;
    last = k_as_int(k_argument(f, 0));
    return k_return_unit();
}

/* Each letter is the flow that gives its next value: `a` 1, 2 and so on, and `b` 10, 20 and so on.
 * The first combination takes until all have come. */
static bool ends_on_the_latest(const char *order) {
    k_ref ones = k_channel(KCTS_UNLIMITED, KCTS_SUSPEND);
    k_ref tens = k_channel(KCTS_UNLIMITED, KCTS_SUSPEND);
    k_ref work = k_job(NULL);
    const k_step *adds = s_sum(k_it, k_other);
    k_ref sums =
        k_combine(k_receive_as_flow(ones), k_receive_as_flow(tens),
                  k_parameters()[FUNCTION_IS_BUSY] ? k_steps(s_join(work), adds) : k_steps(adds));
    sums = K_GET(flows, on_each(sums, k_function(notes_the_last, .arity = 1)));
    k_ref collector = k_launch_in(k_on_each(sums, k_steps(s_join(work))), k_scope_of(NULL));
    int one = 0, ten = 0;
    last = 0;
    for (const char *side = order; *side; side++) {
        k_try_send(*side == 'a' ? ones : tens, k_int(*side == 'a' ? ++one : (ten += TENS)));
        if (k_parameters()[ARE_SPACED])
            k_run_all();
    }
    k_run_all();
    k_complete(work);
    k_run_all();
    k_cancel(collector, NULL);
    k_run_all();
    return last == (one && ten ? one + ten : 0);
}

/* Plays each order that begins so, and logs those that go wrong. Gives the number of the others. */
static int play_from(char *order) {
    size_t length = strlen(order);
    int right = ends_on_the_latest(order);
    if (!right)
        k_log_name("stale", order);
    for (char side = 'a'; side <= 'b' && length < LONGEST; side++) {
        order[length] = side;
        right += play_from(order);
        order[length] = '\0';
    }
    return right;
}

static void every_order(void) {
    k_log_int("right", play_from((char[LONGEST + 1]){0}));
}

#define NEEDS "context dispatchers jobs channels flows channel-flows merged-flows"

static const k_case cases[] = {
    {"merge/orders/all-at-once", "MERGE-11", NEEDS, every_order, K_WITH(false, false),
     "main  right  63\n"},
    {"merge/orders/behind-a-busy-collector", "MERGE-11", NEEDS, every_order, K_WITH(true, false),
     "main  right  63\n"},
    {"merge/orders/behind-a-busy-function", "MERGE-11", NEEDS, every_order, K_WITH(true, true),
     "main  right  63\n"},
};
K_CASES(cases);
