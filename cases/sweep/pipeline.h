/* A cold flow whose upstream, lambdas and collector do as a sweep tells them. */
#ifndef CASES_SWEEP_PIPELINE_H
#define CASES_SWEEP_PIPELINE_H

#include <case.h>

enum {
    MOST_STAGES = 6
};

/* What a lambda does once it has been visited. It may suspend, as a tail call. */
typedef k_result after_visit(k_frame *f);

/* The upstream is stage 1, an operator has the number of its move, and the collector has 0. */
typedef struct stage {
    k_ref flow; /* up to and with this stage */
    k_ref receiver;
    k_ref element, dispatcher; /* that it gives, as a flowOn or as the collector */
    k_ref seen_element, seen_dispatcher;
    after_visit *after;
    enum {
        NO_LAMBDA,
        FOR_A_VALUE,
        ONCE
    } lambda;
    int visits;
} stage;

extern stage stages[MOST_STAGES + 1];
extern int last_stage;

/* Notes that the lambda of this stage runs, and springs a trap that was set for it. */
K_CHECKED k_result visit(int number, k_ref caller);
/* A lambda of this stage, which visits it and then does `after`. */
k_ref visiting(const k_move *move, size_t arity, after_visit *after);
k_ref visiting_once(const k_move *move, size_t arity, after_visit *after);
/* Tells its last argument before it visits. */
k_ref telling_once(const k_move *move);
/* The collector's action, which tells its value and visits stage 0. */
k_ref collectors_action(const k_move *move, after_visit *after);

/* A second flow, which emits so many values and then waits: for `end-partners`, or for ever. */
k_ref partner(int values);
k_ref endless(int values);

k_ref key_of_stages(void);
k_ref another_dispatcher(void);

bool may_extend(k_move *move);
k_result extend(const k_move *move, k_ref flow);
bool may_collect(k_move *move);
/* Launches a coroutine that makes this call, and tells how it ends. */
k_result launch_collector(k_move *move, k_result (*call)(const k_move *move, k_ref caller));
void tell_nothing(const k_move *move, k_ref value);

/* Which capabilities the sweep has beyond the least. */
enum {
    HAS_A_CLOCK = 1,
    HAS_INTERCEPTION = 2
};
void sweep_pipelines(void);

extern const k_operations operator_operations;

#endif
