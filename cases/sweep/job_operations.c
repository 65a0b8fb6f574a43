/* A move's argument is the number of a job. Where it makes one, that is the parent, or 0. */
#include "operations.h"

#include <string.h>

enum {
    MOST_NODES = 4
};

typedef struct node {
    k_ref job; /* Of a producer: only once its body has begun. */
    const k_move *made_by;
} node;

static node nodes[MOST_NODES + 1];
static int node_count;
static k_ref handles[K_MOST_MOVES + 1];

static bool was_made_by(const k_move *move, const char *name) {
    return strstr(nodes[move->a].made_by->operation->name, name) != NULL;
}

static bool has_body(const k_move *move) {
    return was_made_by(move, "launch") || was_made_by(move, "async") ||
           was_made_by(move, "produce");
}

static bool job_exists(k_move *move) {
    return move->a == 0 || (move->a <= node_count && nodes[move->a].job);
}

static bool job_has_result(k_move *move) {
    return job_exists(move) && (was_made_by(move, "deferred") || was_made_by(move, "async"));
}

static bool has_room_for_a_job(k_move *move) {
    move->target = node_count + 1;
    move->claim = -1;
    return node_count < MOST_NODES && job_exists(move);
}

static bool can_end(k_move *move) {
    if (!job_exists(move) || !has_body(move))
        return job_exists(move);
    move->claim = move->a;
    return k_is_held(nodes[move->a].made_by->number);
}

static void add_node(const k_move *move) {
    nodes[++node_count] = (node){NULL, move};
}

static k_result keep_job(const k_move *move, k_result made) {
    nodes[move->target].job = k_is_value(made) ? made.handle : NULL;
    return made;
}

static k_ref add_coroutine(const k_move *move) {
    add_node(move);
    return move->a ? k_plus(nodes[move->a].job, k_sweep_context()) : k_sweep_context();
}

static k_result make_job(k_move *move) {
    add_node(move);
    return keep_job(move, K_TRY(jobs, job_new(nodes[move->a].job)));
}

static k_result make_supervisor(k_move *move) {
    add_node(move);
    return keep_job(move, K_TRY(jobs, supervisor_new(nodes[move->a].job)));
}

static k_result make_deferred(k_move *move) {
    add_node(move);
    return keep_job(move, K_TRY(deferred, deferred_new(nodes[move->a].job)));
}

static k_result held_body(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(k_tell(f->n, "began"), k_hold(f->n, f->self));
    return in;
}

static kcts_start start_of(const k_move *move) {
    return strstr(move->operation->name, "lazy") ? KCTS_START_LAZY : KCTS_START_DEFAULT;
}

static k_result launch(k_move *move) {
    k_ref block = k_function_for(move, held_body, 1);
    return keep_job(move, K_TRY(builders, launch(add_coroutine(move), start_of(move), block)));
}

static k_result async(k_move *move) {
    k_ref block = k_function_for(move, held_body, 1);
    return keep_job(move, K_TRY(builders, async(add_coroutine(move), start_of(move), block)));
}

static k_result end_with(const k_move *move, k_result outcome) {
    const node *ended = &nodes[move->a];
    if (has_body(move)) {
        bool gives_unit = k_is_value(outcome) && !was_made_by(move, "async");
        k_result resumed = k_let_go(ended->made_by->number, gives_unit ? k_return_unit() : outcome);
        return k_is_value(resumed) ? k_return_unit() : resumed;
    }
    if (was_made_by(move, "deferred"))
        return K_TRY(deferred, complete_with(ended->job, outcome));
    return K_TRY(jobs, complete(ended->job, k_is_thrown(outcome) ? outcome.handle : NULL));
}

static k_result finish(k_move *move) {
    return end_with(move, k_return(k_int(move->number)));
}

static k_result fail(k_move *move) {
    return end_with(move, k_throw(k_error_of(move)));
}

static k_result stop(k_move *move) {
    return end_with(move, k_throw(k_cancellation("stop")));
}

static k_result cancel(k_move *move) {
    return K_TRY(jobs, cancel(nodes[move->a].job, NULL));
}

static k_result start(k_move *move) {
    return K_TRY(jobs, start(nodes[move->a].job));
}

static k_result join(k_move *move) {
    return k_join(nodes[move->a].job, move->caller);
}

static k_result await(k_move *move) {
    return k_await(nodes[move->a].job, move->caller);
}

static k_result tell_cause(void *data, const k_ref *arguments) {
    k_tell_value(((const k_move *)data)->number, arguments[0]);
    return k_return_unit();
}

static k_result on_completion(k_move *move) {
    const kcts_lambda *handler = k_lambda_for(move, tell_cause);
    k_result handle = K_TRY(jobs, invoke_on_completion(nodes[move->a].job, handler));
    handles[move->number] = handle.handle;
    return handle;
}

/* Whether the handler or its registration comes first is no matter. */
static void tell_nothing(const k_move *move, k_ref value) {
    (void)move;
    (void)value;
}

static bool find_handler(k_move *move) {
    for (int i = 1; k_move_at(i); i++)
        move->target = k_move_at(i)->operation->run == on_completion ? i : move->target;
    return move->target > 0;
}

static k_result dispose(k_move *move) {
    return K_TRY(jobs, dispose(handles[move->target]));
}

static k_result job_state(k_move *move) {
    static const char *const states[] = {"new",    "cancelling", "completed",  "cancelled",
                                         "active", "impossible", "impossible", "impossible"};
    k_ref job = nodes[move->a].job;
    k_tell(move->number,
           states[4 * K_ASK(jobs, is_active(job)) + 2 * K_ASK(jobs, is_completed(job)) +
                  K_ASK(jobs, is_cancelled(job))]);
    return k_return(NULL);
}

static k_result count_child(void *data, const k_ref *arguments) {
    (void)arguments;
    ((k_move *)data)->target++;
    return k_return_unit();
}

static k_result children(k_move *move) {
    k_for_each_child(nodes[move->a].job, k_lambda_for(move, count_child));
    return k_return(k_int(move->target));
}

static void cancel_all(void) {
    for (; node_count > 0; node_count--)
        if (nodes[node_count].job)
            k_cancel(nodes[node_count].job, NULL);
}

const k_operations job_operations = {
    (const k_operation[]){
        {"job", make_job, NULL, K_STANDS_ALONE, has_room_for_a_job},
        {"supervisor", make_supervisor, NULL, K_STANDS_ALONE, has_room_for_a_job},
        {"deferred", make_deferred, NULL, K_STANDS_ALONE, has_room_for_a_job},
        {"launch", launch, NULL, K_STANDS_ALONE | K_HOLDS, has_room_for_a_job},
        {"async", async, NULL, K_STANDS_ALONE | K_HOLDS, has_room_for_a_job},
        {"lazy-launch", launch, NULL, K_STANDS_ALONE | K_HOLDS, has_room_for_a_job},
        {"lazy-async", async, NULL, K_STANDS_ALONE | K_HOLDS, has_room_for_a_job},
        {"finish", finish, k_tells_value, K_STANDS_ALONE, can_end},
        {"fail", fail, k_tells_value, K_STANDS_ALONE, can_end},
        {"stop", stop, k_tells_value, K_STANDS_ALONE, can_end},
        {"cancel-job", cancel, NULL, K_STANDS_ALONE, job_exists},
        {"start", start, k_tells_value, K_STANDS_ALONE, job_exists},
        {"join", join, k_tells_value, K_STANDS_ALONE | K_SUSPENDS, job_exists},
        {"await", await, k_tells_value, K_STANDS_ALONE | K_SUSPENDS, job_has_result},
        {"on-completion", on_completion, tell_nothing, K_STANDS_ALONE, job_exists},
        {"dispose", dispose, NULL, K_STANDS_ALONE, find_handler},
        {"job-state", job_state, tell_nothing, K_STANDS_ALONE, job_exists},
        {"children", children, k_tells_value, K_STANDS_ALONE, job_exists},
        {0}},
    cancel_all};

/* The clauses of select. */

static k_result joined(k_frame *f, k_result in) {
    (void)f;
    return in;
}

static k_result awaited(k_frame *f, k_result in) {
    (void)in;
    return k_return(k_argument(f, 0));
}

static k_result add_on_join(void *data, const k_ref *arguments) {
    const k_move *move = data;
    return K_TRY(select,
                 on_join(arguments[0], nodes[move->a].job, k_function_for(move, joined, 0)));
}

static k_result add_on_await(void *data, const k_ref *arguments) {
    const k_move *move = data;
    k_ref block = k_function_for(move, awaited, 1);
    return K_TRY(select, on_await(arguments[0], nodes[move->a].job, block));
}

static k_result on_join(k_move *move) {
    return K_TRY(select, select(k_lambda_for(move, add_on_join), move->caller));
}

static k_result on_await(k_move *move) {
    return K_TRY(select, select(k_lambda_for(move, add_on_await), move->caller));
}

const k_operations job_clause_operations = {
    .rows = (const k_operation[]){
        {"on-join", on_join, k_tells_value, K_STANDS_ALONE | K_SUSPENDS, job_exists},
        {"on-await", on_await, k_tells_value, K_STANDS_ALONE | K_SUSPENDS, job_has_result},
        {0}}};

/* A producer, whose channel is the sequence's. */

static k_ref producer_scope;

static const k_move *producer;

static k_result clean_up(void *data, const k_ref *arguments) {
    (void)arguments;
    k_tell(((const k_move *)data)->number, "cleaned-up");
    return k_return_unit();
}

/* It holds as any body does, and calls awaitClose if it is let go with `true`. */
static k_result producer_body(k_frame *f, k_result in) {
    if (f->label == 0 && !k_is_thrown(in)) {
        producer_scope = k_argument(f, 0);
        nodes[producer->target].job = k_get(k_context_of(f->self), k_job_key());
    }
    if (f->label == 2)
        return in;
    in = held_body(f, in);
    if (!k_is_value(in) || !k_same(in.handle, k_bool(true)))
        return in;
    f->label = 2;
    return K_TRY(produce, await_close(producer_scope, k_lambda_for(producer, clean_up), f->self));
}

static k_result produce(k_move *move) {
    k_ref block = k_function_for(move, producer_body, 1);
    producer = move;
    producer_scope = NULL;
    k_result made = K_TRY(produce, produce(add_coroutine(move), 1, block));
    channels[0] = made.handle;
    return made;
}

static bool is_producing(k_move *move) {
    (void)move;
    return producer_scope != NULL;
}

static k_result send_inside(k_move *move) {
    return K_TRY(channels, try_send(producer_scope, k_int(move->number)));
}

static k_result close_inside(k_move *move) {
    (void)move;
    return k_try_close(producer_scope, NULL);
}

static bool is_producer_held(k_move *move) {
    (void)move;
    return k_is_held(producer->number);
}

static k_result await_close(k_move *move) {
    (void)move;
    return k_let_go(producer->number, k_return(k_bool(true)));
}

static k_result await_close_outside(k_move *move) {
    return K_TRY(produce, await_close(producer_scope, k_lambda_for(move, clean_up), move->caller));
}

static k_result cancel_producer(k_move *move) {
    (void)move;
    return k_cancel_channel(channels[0], NULL);
}

const k_operations producer_operations = {
    .rows = (const k_operation[]){
        {"produce", produce, NULL, K_MAKES_THE_OBJECT | K_HOLDS, has_room_for_a_job},
        {"send-inside", send_inside, tell_sent, .applies = is_producing},
        {"close-inside", close_inside, k_tells_value, .applies = is_producing},
        {"await-close", await_close, .applies = is_producer_held},
        {"await-close-outside", await_close_outside, NULL, K_SUSPENDS, is_producing},
        {"cancel-producer", .run = cancel_producer},
        {0}}};
