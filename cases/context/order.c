/* The order in which fold visits elements. */
#include "shared.h"

static void as_added(void) {
    context_elements e = context_elements_new();
    context_log_order(k_plus(e.c, k_plus(e.a, e.b)));
}

static void replaced(void) {
    context_elements e = context_elements_new();
    context_log_order(k_plus(k_plus(e.a, e.b), k_parameter() ? e.a : e.a2));
}

static void after_minus_key(void) {
    context_elements e = context_elements_new();
    context_log_order(k_minus_key(k_plus(k_plus(e.a, e.b), e.c), e.key_a));
}

static const k_case cases[] = {
    {"context/order/as-added", "CONTEXT-13", "context", as_added, NULL,
     "main  element  c\n"
     "main  element  a\n"
     "main  element  b\n"},
    {"context/order/replacement-goes-last", "CONTEXT-6", "context", replaced, K_WITH(false),
     "main  element  b\n"
     "main  element  a2\n"},
    {"context/order/element-added-again-goes-last", "CONTEXT-6", "context", replaced, K_WITH(true),
     "main  element  b\n"
     "main  element  a\n"},
    {"context/order/kept-by-minus-key", "CONTEXT-6", "context", after_minus_key, NULL,
     "main  element  b\n"
     "main  element  c\n"},
};
K_CASES(cases);
