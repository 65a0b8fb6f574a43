/* The event log. A kind is one word; the harness adds the thread. */
#ifndef CASE_EVENTS_H
#define CASE_EVENTS_H

#include "values.h"

void k_log(const char *kind);
/*
 * unit, null, 7, true, "text", or the object's name. An exception without a name is its kind and a
 * number, such as IllegalStateException#1, and any other object is object#1. The two series number
 * objects by identity, in the order in which the case first logs them.
 */
void k_log_value(const char *kind, k_ref value);
/* `value ...`, `thrown ...` or `suspended`. */
void k_log_result(const char *kind, k_result result);
/* `returned` or `thrown ...`, for a function whose value means nothing. */
void k_log_outcome(const char *kind, k_result result);
void k_log_int(const char *kind, int64_t number);
void k_log_bool(const char *kind, bool flag);
void k_log_string(const char *kind, const char *text);
/* A bare name, as an object with that name would log. */
void k_log_name(const char *kind, const char *name);

/* A lambda that logs its first argument. */
const kcts_lambda *k_logger(const char *kind);

/*
 * Where it matters what happens, but not where or in which order. Between these two,
 * events are kept. The second then logs them on its own thread, sorted.
 */
void k_gather_events(void);
void k_log_gathered(void);

/* Ends a round of a race: the next starts with no handles, names or signals. */
void k_end_round(void);

#endif
