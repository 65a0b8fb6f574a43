/*
 * What the models are written with. A model is a plain state, and a function for each operation
 * that changes the state and says what is seen, with the requirement that demands it.
 *
 * Where several outcomes are allowed, a model asks `may` or `either`. The runner then plays the
 * operation once for each answer.
 */
#ifndef KCTS_MODEL_H
#define KCTS_MODEL_H

#include "state.h"

#include <stddef.h>

/* What waiting means for an operation. */
struct waiting {
    const char *cancellable; /* the rule by which a cancelled call stops waiting */
    void (*leave)(call *);   /* what then happens at once, if anything */
    void (*go_on)(call *);   /* when its coroutine runs again, or is let go */
};

struct operation {
    const char *name;
    /* In it # is the call's number, @ and % are its arguments, $ is its target, and & its
     * detail, if any. Square brackets hold a name that is null if its argument is 0. */
    const char *kotlin;
    void (*run)(call *);
    const struct waiting *waiting; /* only of a suspend function */
    int how[2];                    /* for `run` to tell the operations that share it apart */
    bool (*applies)(call *);       /* whether it has something to act on; it may set the target */
    enum {
        USES_THE_OBJECT,
        MAKES_THE_OBJECT,
        STANDS_ALONE
    } role;
    bool gives_elements;
    const char *(*detail)(const call *);
    bool is_subject; /* If a sequence has just one such, its faults are named after that. */
};

/* Each list ends with an empty row. */
extern const struct operation call_model[], channel_model[], lock_model[], shared_flow_model[],
    state_flow_model[], job_model[], pipeline_model[], operator_model[];

/* The runner has these. */

extern struct world *world;

/* Something is seen: by a call, whose number is `who`, or by one of the listeners. */
void say(const char *rule, int who, atom what);
/* Notes that the rule applies, where nothing is seen. */
void rely_on(const char *rule);
/* The element is gone by this rule, which is to blame if it turns up again. */
void remove_for_good(const char *rule, atom element);
/* False on Kotlin/JVM. A runtime for which it is true departs from the observed rule. */
bool may(const char *rule);
/* A choice that Kotlin/JVM makes in both ways. */
bool either(void);
/* Whether this operation is one of two that race. */
bool is_racing(void);
/* Whether another operation comes before any coroutine runs. */
bool is_hurried(void);

/* calls.c: what all operations have in common. */

#define EACH_CALL(each)                                                                            \
    for (call * (each) = world->calls + 1; (each) <= world->calls + world->call_count; (each)++)

/* Decides what the call gives. One that waits gives it when it goes on. */
#define give(self, rule, ...) give_outcome(self, rule, (struct outcome){{__VA_ARGS__}})
void give_outcome(call *self, const char *rule, struct outcome outcome);
/* The same for an operation that only looks at the object. */
void look(call *self, const char *rule, atom what);
/* Ends an operation that makes the object, or refuses to. */
void make_if(call *self, const char *rule, bool is_sound);
void wait_by(call *self, const char *rule);
/* Of two calls that wait, the one that came first. `first` may be NULL. */
call *older(call *first, call *second);
/* Ends a call that was served, as decided. */
void end_as_decided(call *self);
/* Whether the call was served, and has been cancelled since. */
bool is_overtaken(const call *self);
bool is_exception(atom what);
/* Whether the other of two racing operations comes in here. `settle` does what is left. */
bool is_interrupted(void);
/* Follows each operation. */
void dismiss_the_cancelled(void);
/* Lets all calls go on until they wait again. The order in which they do makes no difference. */
void settle(void);

/* Each does what is due in its model, and returns whether there was anything. */
bool settle_channels(void);
bool settle_subscribers(void);
bool settle_jobs(void);

/* What one model takes from another. */

/* These two return what the close handler throws, or else NOTHING. */
atom close_channel(struct channel *self, atom cause);
atom cancel_channel(struct channel *self);
bool is_producing(call *self);
bool stops_at_once(call *self);
void count_subscriber(call *self, bool arrives);
void unsubscribe(call *self);
void may_leave_at_once(call *self);
bool dawdles(void);
bool has_news(const call *subscriber);

/* How a block or a job is made to end. */
enum ending {
    RETURNS,
    FAILS,
    STOPS
};

static inline atom thrown_by(const call *self, enum ending ending) {
    return ending == FAILS ? ERROR(self->number) : ending == STOPS ? CANCELLATION : NOTHING;
}

static inline atom truth(bool holds) {
    return holds ? IS_TRUE : IS_FALSE;
}

#endif
