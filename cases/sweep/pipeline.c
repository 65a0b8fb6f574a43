#include "pipeline.h"

#include <string.h>

enum {
    MOST_ORDERS = 8,
    BURST = 3,
    PERIOD = 10,  /* of debounce and sample */
    PERIODS = 4,  /* pass after each operation, so that a value gets through a few of those */
    SLOWNESS = 3, /* yields in a clean-up */
    MOST_SUPPRESSED = 4
};

stage stages[MOST_STAGES + 1];
int last_stage;

static struct {
    const k_move *orders[MOST_ORDERS], *trap, *terminal;
    int order_count, obeyed, timers_left;
    int running, outlived; /* flows and waiting lambdas: now, and when the collection ended */
    k_result (*call)(const k_move *move, k_ref caller);
    k_ref key, collector, thrown, errors[2];
    k_ref order_came, goes_on, partners_end; /* jobs, which are completed to end a wait */
    bool is_open, starts_cancelled, has_ended;
} line;

static bool is_named(const k_move *move, const char *name) {
    return strcmp(move->operation->name, name) == 0;
}

static k_result throw_error_of(const k_move *move) {
    return k_throw(line.errors[line.errors[0] != NULL] = k_error_of(move));
}

static void open_gate(k_ref *gate) {
    k_ref opened = *gate;
    *gate = NULL;
    if (opened)
        (void)k_complete(opened);
}

/* A timer that is left would soon fire, so they are counted before any more time passes. */
static void run_tasks(void) {
    k_run_all();
    if (line.has_ended && line.timers_left < 0)
        line.timers_left = k_pending_timers();
}

static k_result run_dry(void) {
    run_tasks();
    for (int i = 0; k_parameter() & HAS_A_CLOCK && i < PERIODS; i++) {
        k_advance(PERIOD);
        run_tasks();
    }
    return k_return_unit();
}

k_ref key_of_stages(void) {
    return line.key ? line.key : (line.key = k_key());
}

k_ref another_dispatcher(void) {
    return k_parameter() & HAS_A_CLOCK ? k_clock_dispatcher("other") : k_queue_dispatcher("other");
}

static void note_context(stage *self, k_ref frame) {
    if (k_parameter() & HAS_INTERCEPTION) {
        self->seen_element = k_get(k_context_of(frame), key_of_stages());
        self->seen_dispatcher = k_get(k_context_of(frame), k_interceptor_key());
    }
    self->visits++;
}

static k_result visits(k_frame *f, k_result in) {
    if (f->label++) {
        line.running--;
        return in;
    }
    note_context(&stages[f->n], f->self);
    const k_move *trap = line.trap;
    if (!trap || trap->a != f->n)
        return k_return_unit();
    line.trap = NULL;
    if (is_named(trap, "throw-at"))
        return throw_error_of(trap);
    if (is_named(trap, "cancel-at"))
        return K_TRY(jobs, cancel(line.collector, NULL));
    line.running++;
    in = k_join(line.goes_on = k_job(NULL), f->self);
    line.running -= !k_is_suspended(in);
    return in;
}

k_result visit(int number, k_ref caller) {
    return k_call(visits, number, caller);
}

static k_result visits_and_goes_on(k_frame *f, k_result in) {
    int number = f->n > last_stage ? 0 : f->n;
    if (f->label == 0) {
        f->label = 1;
        in = visit(number, f->self);
    }
    if (f->label == 2 || !k_is_value(in) || !stages[number].after)
        return in;
    f->label = 2;
    return stages[number].after(f);
}

static k_result tells_cause(k_frame *f, k_result in) {
    if (f->label == 0)
        k_tell_value(f->n, k_argument(f, 1));
    return visits_and_goes_on(f, in);
}

static k_result tells_value(k_frame *f, k_result in) {
    if (f->label == 0)
        k_tell_value(f->n, k_argument(f, 0));
    return visits_and_goes_on(f, in);
}

k_ref visiting(const k_move *move, size_t arity, after_visit *after) {
    stages[move->number].lambda = FOR_A_VALUE;
    stages[move->number].after = after;
    return k_function(visits_and_goes_on, .arity = arity, .n = move->number);
}

k_ref visiting_once(const k_move *move, size_t arity, after_visit *after) {
    k_ref function = visiting(move, arity, after);
    stages[move->number].lambda = ONCE;
    return function;
}

k_ref telling_once(const k_move *move) {
    stages[move->number].lambda = ONCE;
    return k_function_for(move, tells_cause, 2);
}

k_ref collectors_action(const k_move *move, after_visit *after) {
    stages[0].after = after;
    return k_function_for(move, tells_value, 1);
}

/* The flows. Each has its collector as its argument. */

static k_result obeys(k_frame *f, k_result in) {
    while (k_is_value(in)) {
        const k_move *order = line.obeyed < line.order_count ? line.orders[line.obeyed] : NULL;
        if (f->i > 0) {
            f->i--;
            in = K_TRY(flows, emit(k_argument(f, 0), k_int(f->n), f->self));
        } else if (!order) {
            in = k_join(line.order_came = k_job(NULL), f->self);
        } else {
            line.obeyed++;
            if (is_named(order, "upstream-ends") || is_named(order, "upstream-fails"))
                return is_named(order, "upstream-ends") ? k_return_unit() : throw_error_of(order);
            f->n = order->number;
            f->i = is_named(order, "upstream-bursts") ? BURST : 1;
        }
    }
    if (k_is_thrown(in)) {
        k_tell_value(1, in.handle);
        return is_named(k_move_at(1), "fragile-upstream") ? throw_error_of(k_move_at(1)) : in;
    }
    return in;
}

static k_result accompanies(k_frame *f, k_result in) {
    while (k_is_value(in) && f->i++ < f->n / 2)
        in = K_TRY(flows, emit(k_argument(f, 0), k_int(0), f->self));
    if (!k_is_value(in) || f->label++)
        return in;
    return k_join(f->n % 2 ? k_job(NULL) : line.partners_end, f->self);
}

static k_result dawdles(k_frame *f, k_result in) {
    while (k_is_value(in) && f->i++ < SLOWNESS)
        in = k_yield(f->self);
    return in;
}

/* try { ... } finally { withContext(NonCancellable) { repeat(3) { yield() } } }, and counted. */
static k_result runs_counted(k_frame *f, k_result in, k_body *body) {
    switch (f->label) {
    case 0:
        line.running++;
        f->label = 1;
        in = k_invoke(&(k_function_spec){.body = body, .arity = 1, .n = f->n},
                      &(k_ref){k_argument(f, 0)}, f->self);
        if (k_is_suspended(in))
            return in;
        /* fall through */
    case 1:
        k_spill(f, 0, k_is_thrown(in) ? in.handle : NULL);
        f->label = 2;
        if (k_is_thrown(in) && k_is_suspended(in = k_with_context(k_non_cancellable(),
                                                                  k_scope_block(dawdles), f->self)))
            return in;
        /* fall through */
    default:
        line.running--;
        return k_local(f, 0) ? k_throw(k_local(f, 0)) : k_return_unit();
    }
}

static k_result is_upstream(k_frame *f, k_result in) {
    if (f->label == 0) {
        k_tell(1, "began");
        note_context(&stages[1], f->self);
    }
    return runs_counted(f, in, obeys);
}

static k_result is_partner(k_frame *f, k_result in) {
    return runs_counted(f, in, accompanies);
}

k_ref partner(int values) {
    return K_GET(flows, flow(k_function(is_partner, .arity = 1, .n = 2 * values)));
}

k_ref endless(int values) {
    return K_GET(flows, flow(k_function(is_partner, .arity = 1, .n = 2 * values + 1)));
}

/* The operations. */

bool may_extend(k_move *move) {
    return move->number == last_stage + 1 && move->number <= MOST_STAGES;
}

k_result extend(const k_move *move, k_ref flow) {
    stages[last_stage = move->number].flow = flow;
    return k_return_unit();
}

static k_result make_upstream(k_move *move) {
    memset(&line, 0, sizeof line);
    memset(stages, 0, sizeof stages);
    return extend(move, K_GET(flows, flow(k_function_for(move, is_upstream, 1))));
}

static k_result collects(k_frame *f, k_result in) {
    if (f->label == 0) {
        line.collector = k_get(k_context_of(f->self), k_job_key()); /* It may start in place. */

        if (line.starts_cancelled)
            k_cancel(line.collector, NULL);
    }
    K_SUSPEND_ONCE(line.call(line.terminal, f->self));
    line.has_ended = true;
    line.outlived = line.running;
    line.thrown = k_is_thrown(in) ? k_keep(in.handle) : NULL;
    k_tell_value(f->n, line.thrown ? line.thrown : k_unit());
    return k_return_unit();
}

bool may_collect(k_move *move) {
    (void)move;
    return !line.is_open;
}

static bool is_open(k_move *move) {
    return !may_collect(move);
}

k_result launch_collector(k_move *move, k_result (*call)(const k_move *move, k_ref caller)) {
    k_ref context = k_sweep_context();
    if (k_parameter() & HAS_INTERCEPTION) {
        stages[0].dispatcher = k_get(context, k_interceptor_key());
        context = k_plus(context, stages[0].element = k_element("collector", key_of_stages()));
    }
    for (int i = 0; i <= last_stage; i++)
        stages[i].visits = 0;
    line.terminal = move;
    line.call = call;
    line.is_open = true;
    line.has_ended = false;
    line.timers_left = -1;
    line.partners_end = k_job(NULL);
    line.collector = k_launch(context, KCTS_START_DEFAULT, k_function_for(move, collects, 1));
    return run_dry();
}

void tell_nothing(const k_move *move, k_ref value) {
    (void)move;
    (void)value;
}

static bool can_order(k_move *move) {
    (void)move;
    return line.order_count < MOST_ORDERS;
}

static k_result order(k_move *move) {
    line.orders[line.order_count++] = move;
    open_gate(&line.order_came);
    return run_dry();
}

/* The upstream has its chance to end first, while a value is still under way. */
static k_result order_to_end(k_move *move) {
    (void)k_must(order(move));
    if (!line.goes_on)
        return k_return_unit();
    open_gate(&line.goes_on);
    return run_dry();
}

static bool can_trap(k_move *move) {
    int lambda = move->a > 0 && move->a <= last_stage ? (int)stages[move->a].lambda : NO_LAMBDA;
    return !move->a || lambda == FOR_A_VALUE || (lambda == ONCE && is_named(move, "throw-at"));
}

static k_result set_trap(k_move *move) {
    line.trap = move;
    return k_return_unit();
}

static k_result cancel_at_start(k_move *move) {
    (void)move;
    line.starts_cancelled = true;
    return k_return_unit();
}

static k_result cancel_collector(k_move *move) {
    (void)move;
    k_cancel(line.collector, NULL);
    k_result outcome = run_dry();
    line.is_open = line.starts_cancelled = false;
    line.order_count = line.obeyed = 0;
    line.trap = NULL;
    return outcome;
}

static k_result end_partners(k_move *move) {
    (void)move;
    (void)k_complete(line.partners_end);
    return run_dry();
}

static k_result count_running(k_move *move) {
    (void)move;
    return k_return(line.has_ended ? k_int(line.outlived) : NULL);
}

static k_result is_over(k_move *move) {
    (void)move;
    return K_TRY(jobs, is_completed(line.collector));
}

static k_result count_timers(k_move *move) {
    (void)move;
    return k_return(line.has_ended ? k_int(line.timers_left) : NULL);
}

static k_result has_suppressed(k_move *move) {
    (void)move;
    bool has = false;
    for (size_t i = 0; line.has_ended && line.thrown && i < MOST_SUPPRESSED; i++) {
        k_ref each = k_suppressed(k_original(line.thrown), i);
        each = each ? k_original(each) : NULL;
        has |= each && (k_same(each, line.errors[0]) || k_same(each, line.errors[1]));
    }
    return k_return(k_bool(has));
}

static bool is_stage(k_move *move) {
    return move->a >= 0 && move->a <= last_stage && line.terminal;
}

/* Gives the number of the stage that gave it, or -1 for one that is lost or strange. */
static k_result giver_at(k_move *move) {
    const stage *self = &stages[move->a];
    bool is_element = is_named(move, "element-at");
    k_ref seen = is_element ? self->seen_element : self->seen_dispatcher;
    int giver = seen ? last_stage : -1;
    while (giver >= 0 &&
           !k_same(seen, is_element ? stages[giver].element : stages[giver].dispatcher))
        giver--;
    return k_return(self->visits ? k_int(giver) : NULL);
}

static void tidy(void) {
    if (line.collector)
        k_cancel(line.collector, NULL);
    line.collector = NULL;
    last_stage = 0;
}

static const k_operation rows[] = {
    {"upstream", make_upstream, .flags = K_MAKES_THE_OBJECT},
    {"fragile-upstream", make_upstream, .flags = K_MAKES_THE_OBJECT},
    {"upstream-emits", order, .applies = can_order},
    {"upstream-bursts", order, .applies = can_order},
    {"upstream-ends", order_to_end, .applies = can_order},
    {"upstream-fails", order_to_end, .applies = can_order},
    {"throw-at", set_trap, .applies = can_trap},
    {"wait-at", set_trap, .applies = can_trap},
    {"cancel-at", set_trap, .applies = can_trap},
    {"cancel-at-start", cancel_at_start, .applies = may_collect},
    {"cancel-collector", cancel_collector, .applies = is_open},
    {"end-partners", end_partners, .applies = is_open},
    {"count-running", count_running, .tell = k_tells_value},
    {"is-over", is_over, k_tells_value, .applies = is_open},
    {"count-timers", count_timers, k_tells_value, .applies = is_open},
    {"has-suppressed", has_suppressed, k_tells_value, .applies = is_open},
    {"element-at", giver_at, k_tells_value, .applies = is_stage},
    {"dispatcher-at", giver_at, k_tells_value, .applies = is_stage},
    {0},
};

void sweep_pipelines(void) {
    line.collector = NULL;
    k_sweep(&(k_operations){rows, tidy}, &operator_operations);
}
