/* The state machine that runs a body, and the driver around the whole program. */
#include "interpreter.h"

static int end_of(int index) {
    return fuzz_end_of(&fuzz_world.program, index);
}

static k_ref context_of(const k_frame *f) {
    return fuzz_world.has_contexts ? k_context_of(f->self) : NULL;
}

/* f->i is the operation that is running. */
k_result fuzz_body(k_frame *f, k_result in) {
    switch (f->label) {
    case 0:
        if (k_is_thrown(in))
            return in;
        k_log(fuzz_label(f->n, ":body").text);
        for (f->i = f->n + 1; f->i < end_of(f->n); f->i = end_of(f->i)) {
            if (fuzz_forms[fuzz_operation_at(f->i)->code].places != FUZZ_COROUTINE) {
                fuzz_act(f->i, context_of(f));
                continue;
            }
            f->label = 1;
            in = fuzz_call(f->i, f->self);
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
        fuzz_act(i, context);
}

static bool is_unsettled(const fuzz_made *made) {
    return !made->settled;
}

/* Takes one step towards the end, the gentlest first. Returns false if none is left. */
static bool settle(void) {
    k_run_all();
    k_advance(100);
    if (k_run_next())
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
    }
    return made != NULL;
}

void fuzz_run(void) {
    fuzz_prepare_world();
    for (int i = 0; i < fuzz_world.program.length; i = end_of(i))
        fuzz_act(i, NULL);
    k_log("settling");
    while (settle()) {
    }
}
