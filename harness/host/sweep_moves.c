/* The moves of a sweep's present sequence, with their coroutines. */
#include "sweep.h"

#include <string.h>

enum {
    MOST_CALLBACKS = 24, /* different bodies and closures in one sweep */
    MOST_STARTS = 4      /* tasks that one `launch` dispatches */
};

typedef struct made_move {
    k_move move;
    k_ref job, held;
    k_ref starts[MOST_STARTS];
    bool starts_cancelled;
} made_move;

/* A body or a closure, and what has been made of it for each move. */
typedef struct callback {
    k_body *body;
    k_closure *closure;
    k_ref functions[K_MOST_MOVES + 1];
    const kcts_lambda *lambdas[K_MOST_MOVES + 1];
} callback;

static made_move moves[K_MOST_MOVES + 2];
static int move_count;
static bool has_object;
static callback callbacks[MOST_CALLBACKS]; /* Each row is taken under the host's lock. */
static k_ref context;                      /* This and the functions are retained for the sweep. */

k_move *k_move_at(int number) {
    return number <= move_count ? &moves[number].move : NULL;
}

static callback *callback_of(k_body *body, k_closure *closure) {
    host_lock();
    callback *found = callbacks;
    while ((found->body || found->closure) && (found->body != body || found->closure != closure))
        found++;
    found->body = body;
    found->closure = closure;
    host_unlock();
    return found;
}

k_ref k_function_for(const k_move *move, k_body *body, size_t arity) {
    k_ref *function = &callback_of(body, NULL)->functions[move->number];
    if (!*function)
        *function = host_core->retain(k_function(body, .arity = arity, .n = move->number));
    return *function;
}

const kcts_lambda *k_lambda_for(const k_move *move, k_closure *closure) {
    const kcts_lambda **lambda = &callback_of(NULL, closure)->lambdas[move->number];
    if (!*lambda)
        *lambda = k_lambda_with(closure, &moves[move->number].move);
    return *lambda;
}

static k_result tell_handled(void *unused, const k_ref *arguments) {
    (void)unused;
    k_tell_value(K_EXCEPTION_HANDLER, arguments[1]);
    return k_return_unit();
}

k_ref k_sweep_context(void) {
    if (!context) {
        k_ref made = host_permits(k__capability_delay)
                         ? host_lasting_clock()
                         : K_GET(dispatchers, dispatcher_new(host_queue_callbacks("queue")));
        if (host_permits(k__capability_context))
            made = k_plus(k_exception_handler(k_lambda_with(tell_handled, NULL)), made);
        context = host_core->retain(made);
    }
    return context;
}

static _Thread_local int holding;

static k_result keep_held(k_ref continuation) {
    moves[holding].held = k_keep(continuation);
    return k_suspended();
}

k_result k_hold(int number, k_ref caller) {
    holding = number;
    return k_suspend_unintercepted_or_return(keep_held, caller);
}

bool k_is_held(int number) {
    return moves[number].held != NULL;
}

k_result k_let_go(int number, k_result with) {
    k_ref held = moves[number].held;
    moves[number].held = NULL;
    return K_TRY(core, resume_with(held, with));
}

static k_result start_call(made_move *self, k_ref caller) {
    if (self->starts_cancelled)
        k_cancel(self->job, NULL);
    self->move.caller = caller;
    return self->move.operation->run(&self->move);
}

static k_result call(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(start_call(&moves[f->n], f->self));
    moves[f->n].move.is_open = false;
    host_tell_result(&moves[f->n].move, in);
    return k_return_unit();
}

bool host_consider(const k_operation *operation, const int arguments[2], bool is_cancelled,
                   int ahead) {
    made_move *next = &moves[move_count + 1 + ahead];
    *next = (made_move){.move = {operation, move_count + 1 + ahead, arguments[0], arguments[1],
                                 .is_cancelled = is_cancelled},
                        .starts_cancelled = is_cancelled};
    bool fits =
        operation->flags & K_STANDS_ALONE || has_object == !(operation->flags & K_MAKES_THE_OBJECT);
    return fits && (!operation->applies || operation->applies(&next->move)) &&
           !(ahead && next->move.claim && next->move.claim == next[-1].move.claim);
}

k_move *host_admit(void) {
    made_move *self = &moves[++move_count];
    /* At the hold itself, the sweep would go on without the move that led there. */
    if (self->move.operation->flags & K_HOLDS &&
        !host_unchecked.core.suspend_unintercepted_or_return)
        host_end_unsupported("core.suspend_unintercepted_or_return", "");
    if (self->move.operation->flags & K_SUSPENDS) {
        self->move.is_open = true;
        self->job =
            k_launch(k_sweep_context(), KCTS_START_DEFAULT, k_function_for(&self->move, call, 1));
        for (size_t i = 0; i < MOST_STARTS && (self->starts[i] = host_take_task()); i++)
            continue;
    }
    return &self->move;
}

void host_withdraw(void) {
    move_count--;
}

static void run_task(k_ref task) {
    k_result result = K_TRY(dispatchers, run(task));
    if (k_is_thrown(result))
        k_tell_value(HOST_DISPATCHER, result.handle);
}

void host_make(k_move *move) {
    const made_move *self = &moves[move->number];
    if (!(move->operation->flags & K_SUSPENDS)) {
        k_result result = move->operation->run(move);
        host_pass_the_point_of_refusal();
        if (move->operation->flags & K_MAKES_THE_OBJECT)
            has_object = k_is_value(result);
        host_tell_result(move, result);
    }
    for (size_t i = 0; i < MOST_STARTS && self->starts[i]; i++)
        run_task(self->starts[i]);
}

void host_settle(void) {
    for (k_ref task; (task = host_take_task());)
        run_task(task);
}

static bool let_all_go(void) {
    bool any = false;
    for (int i = 1; i <= move_count; i++) {
        if (moves[i].held) {
            k_result ignored = k_let_go(i, k_throw(k_cancellation("over")));
            (void)ignored;
            any = true;
        }
    }
    return any;
}

void host_end_moves(const k_operations *const *tables) {
    for (int i = 1; i <= move_count; i++)
        if (moves[i].move.is_open)
            k_cancel(moves[i].job, NULL);
    for (; *tables; tables++)
        if ((*tables)->tidy)
            (*tables)->tidy();
    do
        host_settle();
    while (let_all_go());
    host_recycle_timers();
    move_count = 0;
    has_object = false;
}

void host_end_sweep(void) {
    for (callback *each = callbacks; each->body || each->closure; each++) {
        for (size_t i = 0; i <= K_MOST_MOVES; i++)
            if (each->functions[i])
                host_core->release(each->functions[i]);
        memset(each, 0, sizeof *each);
    }
    if (context)
        host_core->release(context);
    context = NULL;
    host_release_lasting_clock();
}

/* The operations on calls. */

/* Makes the target the first that fits, the second of three or more, or the last of two or more. */
static bool choose(k_move *move, bool (*fits)(const made_move *)) {
    const char *place = strrchr(move->operation->name, '-') + 1;
    bool is_second = strcmp(place, "second") == 0, is_last = strcmp(place, "last") == 0;
    int count = 0;
    for (int i = 1; i <= move_count; i++)
        if (fits(&moves[i]) && (count++ == is_second || is_last))
            move->target = i;
    return count > (is_second ? 2 : is_last);
}

static bool can_be_cancelled(const made_move *other) {
    return other->move.is_open && !other->move.is_cancelled;
}

static bool is_held(const made_move *other) {
    return other->move.is_open && other->held;
}

static bool choose_open(k_move *move) {
    return choose(move, can_be_cancelled);
}

static bool choose_held(k_move *move) {
    bool found = choose(move, is_held);
    move->claim = move->target;
    return found;
}

static k_result cancel(k_move *move) {
    host_lock();
    moves[move->target].move.is_cancelled = true;
    host_unlock();
    return K_TRY(jobs, cancel(moves[move->target].job, NULL));
}

static k_result let_go(k_move *move) {
    return k_let_go(move->target, k_return_unit());
}

static k_result throw_in(k_move *move) {
    return k_let_go(move->target, k_throw(k_error_of(move)));
}

static k_result stop_in(k_move *move) {
    return k_let_go(move->target, k_throw(k_cancellation("stop")));
}

const k_operations host_call_operations = {
    .rows = (const k_operation[]){{"cancel-first", cancel, NULL, K_STANDS_ALONE, choose_open},
                                  {"cancel-second", cancel, NULL, K_STANDS_ALONE, choose_open},
                                  {"cancel-last", cancel, NULL, K_STANDS_ALONE, choose_open},
                                  {"let-go-first", let_go, NULL, K_STANDS_ALONE, choose_held},
                                  {"let-go-last", let_go, NULL, K_STANDS_ALONE, choose_held},
                                  {"throw-in-first", throw_in, NULL, K_STANDS_ALONE, choose_held},
                                  {"throw-in-last", throw_in, NULL, K_STANDS_ALONE, choose_held},
                                  {"stop-in-first", stop_in, NULL, K_STANDS_ALONE, choose_held},
                                  {0}}};
