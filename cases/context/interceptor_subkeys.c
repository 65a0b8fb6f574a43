/* Subkeys of ContinuationInterceptor: one whose cast accepts every element, and one that takes
 * none. */
#include "shared.h"

static void asks_the_subkey(void) {
    context_elements e = context_elements_new();
    k_ref accepting = k_subkey(k_interceptor_key(), k_lambda(k_always));
    k_ref refusing = k_subkey(k_interceptor_key(), k_lambda(k_never));
    k_ref context = k_plus(k_named("interceptor", k_interceptor(k_return, k_return)), e.a);
    k_log_value("accepted", k_get(context, accepting));
    k_log_value("refused", k_get(context, refusing));
    k_log_value("absent", k_get(e.a, accepting));
    k_log_value("minus-refused", k_get(k_minus_key(context, refusing), k_interceptor_key()));
    context_log_order(k_minus_key(context, accepting));
}

static const k_case cases[] = {
    {"context/subkeys/interceptor-is-polymorphic", "CONTEXT-11", "context interception subkeys",
     asks_the_subkey, NULL,
     "main  accepted       interceptor\n"
     "main  refused        null\n"
     "main  absent         null\n"
     "main  minus-refused  interceptor\n"
     "main  element        a\n"},
};
K_CASES(cases);
