/* The state machine that runs a body, and the driver around the whole program. */
#include "interpreter.h"

static int end_of(int index) {
    return fuzz_end_of(&fuzz_world.program, index);
}

static k_ref context_of(const k_frame *f) {
    return fuzz_world.has_contexts ? k_context_of(f->self) : NULL;
}

static const struct {
    void (*act)(const fuzz_site *site);
    k_result (*call)(const fuzz_site *site);
} families[] = {
    [FUZZ_OF_CORE] = {fuzz_act, fuzz_call},
    [FUZZ_OF_HELPERS] = {fuzz_act_as_helper, fuzz_call_helper},
    [FUZZ_OF_CHANNELS] = {fuzz_act_on_channel, fuzz_call_channel},
    [FUZZ_OF_SELECT] = {NULL, fuzz_call_select},
    [FUZZ_OF_LOCKS] = {fuzz_act_on_lock, fuzz_call_lock},
    [FUZZ_OF_FLOWS] = {fuzz_make_flow, NULL},
    [FUZZ_OF_COLLECTING] = {fuzz_start_collecting, fuzz_call_collecting},
    [FUZZ_OF_HOT_FLOWS] = {fuzz_act_on_hot_flow, fuzz_call_hot_flow},
};

bool fuzz_take_turn(int index) {
    if (fuzz_world.runs[index] == FUZZ_MAX_RUNS)
        return false;
    fuzz_world.runs[index]++;
    return true;
}

fuzz_site fuzz_site_of(int index, k_ref context) {
    const fuzz_operation *operation = fuzz_operation_at(index);
    return (fuzz_site){.index = index,
                       .code = operation->code,
                       .arguments = operation->arguments,
                       .context = context};
}

static void act(int index, k_ref context, fuzz_outlet *outlet) {
    if (context && fuzz_world.is_in_loop[index])
        context = k_minus_key(context, k_job_key());
    fuzz_site site = fuzz_site_of(index, context);
    site.outlet = outlet;
    if (fuzz_take_turn(index))
        families[fuzz_forms[site.code].family].act(&site);
}

static k_result call_from(k_frame *f, int index) {
    fuzz_site site = fuzz_site_of(index, context_of(f));
    site.caller = f->self;
    site.outlet = f->data;
    return families[fuzz_forms[site.code].family].call(&site);
}

static k_result calls_alone(k_frame *f, k_result in) {
    K_SUSPEND_ONCE(call_from(f, f->n));
    return in;
}

/* On the JVM, the waits of one frame share a continuation, which keeps its place among the job's
 * handlers. That is no rule, so each wait in a queue gets a frame of its own. */
static k_result call(k_frame *f) {
    if (!fuzz_take_turn(f->i))
        return fuzz_skipped();
    if (fuzz_forms[fuzz_operation_at(f->i)->code].family == FUZZ_OF_CORE)
        return call_from(f, f->i);
    k_ref interceptor = fuzz_interceptor_in(context_of(f));
    if (interceptor && k_same(interceptor, fuzz_world.interceptor))
        return fuzz_skipped(); /* It would log which frames the library has inside. */
    return k_invoke(&(k_function_spec){.body = calls_alone, .n = f->i, .data = f->data}, NULL,
                    f->self);
}

/* f->i is the operation that is running. */
k_result fuzz_body(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        if (k_is_thrown(in))
            return in;
        k_log(fuzz_label(f->n, ":body").text);
        for (f->i = f->n + 1; f->i < end_of(f->n); f->i = end_of(f->i)) {
            if (fuzz_forms[fuzz_operation_at(f->i)->code].places & FUZZ_TOP) {
                act(f->i, context_of(f), f->data);
                continue;
            }
            f->label = 1;
            in = call(f);
            if (k_is_suspended(in))
                return in;
            /* fall through */
        case 1:
            k_log_result(fuzz_label(f->i, "").text, in);
            if (k_is_thrown(in) && fuzz_operation_at(f->i)->code != FUZZ_TRY)
                return in;
        }
        f->label = 2;
        return k_return(k_int(f->n + 1));
    default:
        return k_impossible_label();
    }
}

void fuzz_run_callback(int index, k_ref context) {
    for (int i = index + 1; i < end_of(index); i = end_of(i))
        act(i, context, NULL);
}

static bool is_unsettled(const fuzz_made *made) {
    return !made->settled;
}

/* Takes one step towards the end, the gentlest first. Returns false if none is left. */
static bool settle(int round) {
    k_run_all();
    k_advance(100);
    bool is_busy = k_run_next();
    if (is_busy && round < FUZZ_MAX_OPERATIONS) /* A `sample` ticks until it is cancelled. */
        return true;
    fuzz_made *made = fuzz_pick(&fuzz_world.continuations, 0, is_unsettled);
    if (made) {
        made->settled = true;
        k_log_outcome("final-resume", k_try_resume_with(made->object, k_return_unit()));
        return true;
    }
    made = fuzz_pick(&fuzz_world.jobs, 0, is_unsettled);
    if (made) {
        made->settled = true;
        k_log_job_state("final-cancel", made->object);
        k_cancel(made->object, NULL);
        return true;
    }
    made = fuzz_pick(&fuzz_world.channels, 0, is_unsettled);
    if (made) {
        made->settled = true;
        k_log_channel_state("final-cancel", made->object);
        k_log_outcome("final-cancel", k_cancel_channel(made->object, NULL));
    }
    return made || is_busy;
}

void fuzz_run(void) {
    fuzz_prepare_world();
    for (int i = 0; i < fuzz_world.program.length; i = end_of(i))
        act(i, NULL, NULL);
    k_log("settling");
    for (int round = 0; settle(round); round++) {
    }
}
