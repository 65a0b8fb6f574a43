/* Clauses of every kind side by side, and in large numbers. */
#include <case.h>

enum kind {
    ON_SEND,
    ON_RECEIVE,
    ON_RECEIVE_CATCHING,
    ON_JOIN,
    ON_AWAIT,
    ON_TIMEOUT, /* of zero, and so always ready */
    KINDS
};

enum {
    MANY = 70,
    FAIR_SHARE = 2000,
    TOLERANCE = 280 /* An even choice strays so far less than once in a billion runs. */
};

static struct clause {
    enum kind kind;
    k_ref source, block;
    bool is_ready;
    int wins;
} clauses[MANY];
static int clause_count;
static bool is_unbiased;

static k_result wins(k_frame *f, k_result in) {
    clauses[f->n].wins++;
    return in;
}

/* Lets the clause go on. One that was made ready stays so, if this is called for each select. */
static void serve(const struct clause *clause) {
    if (clause->kind == ON_SEND)
        k_try_receive(clause->source);
    else if (clause->kind < ON_JOIN)
        k_try_send(clause->source, k_int(1));
    else if (clause->kind < ON_TIMEOUT)
        k_complete_with(clause->source, k_return(k_int(1)));
}

static void add(enum kind kind, bool is_ready) {
    k_ref source = kind < ON_JOIN ? k_channel(is_ready, KCTS_SUSPEND) : k_deferred(NULL);
    size_t arity = kind != ON_JOIN && kind != ON_TIMEOUT;
    k_ref block = k_function(wins, .arity = arity, .n = clause_count);
    clauses[clause_count++] = (struct clause){kind, source, block, is_ready, 0};
}

static k_result declare(k_ref builder, const struct clause *clause) {
    switch (clause->kind) {
    case ON_SEND:
        return K_TRY(select, on_send(builder, clause->source, k_int(1), clause->block));
    case ON_RECEIVE:
        return K_TRY(select, on_receive(builder, clause->source, clause->block));
    case ON_RECEIVE_CATCHING:
        return K_TRY(select, on_receive_catching(builder, clause->source, clause->block));
    case ON_JOIN:
        return K_TRY(select, on_join(builder, clause->source, clause->block));
    case ON_AWAIT:
        return K_TRY(select, on_await(builder, clause->source, clause->block));
    default:
        return K_TRY(select, on_timeout(builder, 0, clause->block));
    }
}

static k_result declare_all(k_ref builder) {
    for (int i = 0; i < clause_count; i++)
        k_must(declare(builder, &clauses[i]));
    return k_return_unit();
}

/* Selects f->n times. */
static k_result selects(k_frame *f, k_result in) {
    const kcts_lambda *builder = k_lambda(declare_all);
    while (k_is_value(in) && f->label++ < f->n) {
        for (int i = 0; i < clause_count; i++)
            if (clauses[i].is_ready)
                serve(&clauses[i]);
        in = is_unbiased ? K_TRY(select, select_unbiased(builder, f->self))
                         : K_TRY(select, select(builder, f->self));
    }
    return in;
}

static void select_times(int times, bool unbiased) {
    is_unbiased = unbiased;
    k_launch(k_scope_of(NULL), KCTS_START_UNDISPATCHED, k_scope_block(selects, .n = times));
    k_run_all();
}

static void first_ready_clause_wins(void) {
    int first = 0, second = 0;
    for (int pair = 0; pair < KINDS * KINDS; pair++) {
        clause_count = 0;
        add((enum kind)(pair / KINDS), true);
        add((enum kind)(pair % KINDS), true);
        select_times(1, false);
        first += clauses[0].wins;
        second += clauses[1].wins;
    }
    k_log_int("first", first);
    k_log_int("second", second);
}

/* The parameters are the number of clauses, and how many of the last are ready. */
static void unbiased_choice_is_even(void) {
    const int count = k_parameters()[0], ready = k_parameters()[1];
    clause_count = 0;
    for (int i = 0; i < count; i++)
        add((enum kind)i, i >= count - ready);
    select_times(ready * FAIR_SHARE, true);
    int even = 0;
    for (int i = 0; i < count; i++)
        even +=
            clauses[i].wins > FAIR_SHARE - TOLERANCE && clauses[i].wins < FAIR_SHARE + TOLERANCE;
    k_log_int("even", even);
}

/* Whether the clause's channel still has a waiter, or its job is no longer active. */
static bool has_left_a_trace(const struct clause *clause) {
    if (clause->kind >= ON_JOIN)
        return !k_complete_with(clause->source, k_return(k_int(1)));
    k_ref tried = clause->kind == ON_SEND ? k_try_receive(clause->source)
                                          : k_try_send(clause->source, k_int(1));
    return K_ASK(channels, result_is_success(tried));
}

static void one_of_many_is_served(void) {
    const int served[] = {0, 8, 17, 34, 69};
    int traces = 0;
    for (size_t round = 0; round < sizeof served / sizeof *served; round++) {
        clause_count = 0;
        for (int i = 0; i < MANY; i++)
            add((enum kind)(i % ON_TIMEOUT), false);
        select_times(1, k_parameter());
        serve(&clauses[served[round]]);
        k_run_all();
        for (int i = 0; i < MANY; i++) {
            traces += i != served[round] && has_left_a_trace(&clauses[i]);
            k_run_all();
            if (clauses[i].wins)
                k_log_int("chosen", i);
        }
    }
    k_log_int("traces", traces);
}

#define NEEDS "context dispatchers jobs deferred builders channels select"
#define EACH_IS_CHOSEN                                                                             \
    "main  chosen  0\n"                                                                            \
    "main  chosen  8\n"                                                                            \
    "main  chosen  17\n"                                                                           \
    "main  chosen  34\n"                                                                           \
    "main  chosen  69\n"                                                                           \
    "main  traces  0\n"

static const k_case cases[] = {
    {"select/kinds/first-ready-clause-wins", "SELECT-3", NEEDS, first_ready_clause_wins, NULL,
     "main  first   36\n"
     "main  second  0\n"},
    {"select/kinds/unbiased-is-even-among-all", "SELECT-15", NEEDS, unbiased_choice_is_even,
     K_WITH(6, 6), "main  even  6\n"},
    {"select/kinds/unbiased-is-even-beside-idle-clauses", "SELECT-15", NEEDS,
     unbiased_choice_is_even, K_WITH(5, 2), "main  even  2\n"},
    {"select/kinds/unbiased-is-even-between-two", "SELECT-15",
     "context dispatchers jobs builders channels select", unbiased_choice_is_even, K_WITH(2, 2),
     "main  even  2\n"},
    {"select/kinds/one-of-many-is-served", "SELECT-2 SELECT-4", NEEDS, one_of_many_is_served,
     K_WITH(false), EACH_IS_CHOSEN},
    {"select/kinds/one-of-many-is-served-unbiased", "SELECT-15 SELECT-4", NEEDS,
     one_of_many_is_served, K_WITH(true), EACH_IS_CHOSEN},
};
K_CASES(cases);
