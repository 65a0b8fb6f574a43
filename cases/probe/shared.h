/* What the cases on probes share. */
#ifndef CASES_PROBE_SHARED_H
#define CASES_PROBE_SHARED_H

#include <case.h>

/*
 * Makes the probes log `created`, `resumed` and `suspended` with their argument. The first returns
 * `replacement`, or if that is NULL the completion that it was given.
 */
void probe_watch(k_ref replacement);

/* A k_completion that logs as `original`. */
k_ref probe_completion(void);

/* A function that logs `block` and hands its raw continuation to `step`. Only a lambda has a frame.
 */
k_ref probe_function(kcts_function_kind kind, size_t arity, k_block *step);

/* Steps. Each first names the continuation `frame`. */
k_result probe_parks(k_ref continuation);
k_result probe_returns(k_ref continuation);

#endif
