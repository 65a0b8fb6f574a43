/* select, whose body is its clauses. */
#include "interpreter.h"

/* The sources of a select's clauses so far. None may come twice. */
typedef struct sources {
    int count;
    const fuzz_made *items[FUZZ_MAX_OPERATIONS];
} sources;

static bool keeps_its_elements(const fuzz_made *channel) {
    return !channel->is_fragile;
}

static k_ref pick_source(const fuzz_site *clause, sources *taken) {
    int back = clause->arguments[0];
    const fuzz_made *source;
    if (clause->code == FUZZ_ON_JOIN || clause->code == FUZZ_ON_AWAIT)
        source = fuzz_pick(&fuzz_world.jobs, back,
                           clause->code == FUZZ_ON_AWAIT ? fuzz_is_deferred : NULL);
    else
        source = fuzz_pick(&fuzz_world.channels, back,
                           clause->code == FUZZ_ON_SEND ? keeps_its_elements : NULL);
    if (clause->code == FUZZ_ON_SEND && !fuzz_may_send(clause, source))
        return NULL;
    for (int i = 0; i < taken->count; i++)
        if (taken->items[i] == source)
            return NULL;
    taken->items[taken->count++] = source;
    return source ? source->object : NULL;
}

/* The block of onSend is given the channel, which a producer's adapter may have wrapped. */
static void log_kind_alone(const char *kind, k_ref value) {
    (void)value;
    k_log(kind);
}

static void add_clause(const fuzz_site *clause, k_ref builder, sources *taken) {
    fuzz_lambda block = {.parameters = 1, .gives = FUZZ_GIVES_NUMBER, .outlet = clause->outlet};
    int index = clause->index;
    if (clause->code == FUZZ_ON_TIMEOUT || clause->code == FUZZ_ON_JOIN)
        block.parameters = 0;
    if (clause->code == FUZZ_ON_TIMEOUT) {
        if (fuzz_is_on_queue(clause))
            K_DO(select, on_timeout(builder, clause->arguments[0], fuzz_function(index, block)));
        return;
    }
    k_ref source = pick_source(clause, taken);
    if (!source)
        return;
    if (clause->code == FUZZ_ON_JOIN) {
        K_DO(select, on_join(builder, source, fuzz_function(index, block)));
    } else if (clause->code == FUZZ_ON_AWAIT) {
        K_DO(select, on_await(builder, source, fuzz_function(index, block)));
    } else if (clause->code == FUZZ_ON_SEND) {
        block.log = log_kind_alone;
        k_ref element = fuzz_number(index);
        K_DO(select, on_send(builder, source, element, fuzz_function(index, block)));
    } else if (clause->arguments[1]) {
        block.log = k_log_channel_result;
        K_DO(select, on_receive_catching(builder, source, fuzz_function(index, block)));
    } else {
        K_DO(select, on_receive(builder, source, fuzz_function(index, block)));
    }
}

static k_result add_clauses(void *data, const k_ref *arguments) {
    const fuzz_site *site = data;
    const fuzz_program *program = &fuzz_world.program;
    sources taken = {0};
    for (int i = site->index + 1; i < fuzz_end_of(program, site->index);
         i = fuzz_end_of(program, i)) {
        fuzz_site clause = fuzz_site_of(i, site->context);
        clause.outlet = site->outlet;
        if (fuzz_take_turn(i))
            add_clause(&clause, arguments[0], &taken);
    }
    return k_return_unit();
}

k_result fuzz_call_select(const fuzz_site *site) {
    return K_TRY(select, select(k_lambda_with(add_clauses, (void *)site), site->caller));
}
