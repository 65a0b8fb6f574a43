#ifndef CASES_CONTEXT_SHARED_H
#define CASES_CONTEXT_SHARED_H

#include <case.h>

/* Elements that log under these names. a2 has the key of a, and the others each their own. */
typedef struct context_elements {
    k_ref key_a, key_b, key_c;
    k_ref a, a2, b, c;
} context_elements;

context_elements context_elements_new(void);

/* Logs what the context gives for each of the three keys, as `key-a`, `key-b` and `key-c`. */
void context_log_keys(const context_elements *e, k_ref context);
/* Logs each element as `element`, in the order of fold. */
void context_log_order(k_ref context);

#endif
