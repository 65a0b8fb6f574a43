/* The values that pile up in combine while its collector is busy. */
#include <case.h>

enum {
    ONES = 1,
    TENS = 10
};

/* Each parameter is the flow that gives its next value: 2, 3 and so on, or 20, 30 and so on. */
static void pile_up(void) {
    k_ref ones = k_channel(KCTS_UNLIMITED, KCTS_SUSPEND);
    k_ref tens = k_channel(KCTS_UNLIMITED, KCTS_SUSPEND);
    k_ref sums =
        k_combine(k_receive_as_flow(ones), k_receive_as_flow(tens), k_steps(s_sum(k_it, k_other)));
    k_ref job = k_job(NULL), gate = k_job(NULL);
    k_launch_in(k_on_each(sums, k_steps(s_log_value("got", k_it), s_join(gate))), k_scope_of(job));
    int one = ONES, ten = TENS;
    k_try_send(ones, k_int(one));
    k_try_send(tens, k_int(ten));
    k_run_all();
    for (const int *side = k_parameters(); *side; side++) {
        if (*side == ONES)
            k_try_send(ones, k_int(one += ONES));
        else
            k_try_send(tens, k_int(ten += TENS));
        k_run_all();
    }
    k_complete(gate);
    k_run_all();
    k_cancel(job, NULL);
    k_run_all();
}

#define NEEDS "context dispatchers jobs channels flows channel-flows merged-flows"

static const k_case cases[] = {
    {"merge/backlog/of-the-first-flow", "MERGE-14", NEEDS, pile_up, K_WITH(ONES, ONES, ONES),
     "main  got  11\n"
     "main  got  13\n"
     "main  got  14\n"},
    {"merge/backlog/of-the-second-flow", "MERGE-14", NEEDS, pile_up, K_WITH(TENS, TENS, TENS),
     "main  got  11\n"
     "main  got  31\n"
     "main  got  41\n"},
    {"merge/backlog/of-both-in-turn", "MERGE-14", NEEDS, pile_up, K_WITH(TENS, ONES, TENS, ONES),
     "main  got  11\n"
     "main  got  32\n"
     "main  got  33\n"},
};
K_CASES(cases);
