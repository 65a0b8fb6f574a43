/* The elements that this topic's cases combine, and two ways to look into a context. */
#include "shared.h"

context_elements context_elements_new(void) {
    context_elements e = {.key_a = k_key(), .key_b = k_key(), .key_c = k_key()};
    e.a = k_element("a", e.key_a);
    e.a2 = k_element("a2", e.key_a);
    e.b = k_element("b", e.key_b);
    e.c = k_element("c", e.key_c);
    return e;
}

void context_log_keys(const context_elements *e, k_ref context) {
    k_log_value("key-a", k_get(context, e->key_a));
    k_log_value("key-b", k_get(context, e->key_b));
    k_log_value("key-c", k_get(context, e->key_c));
}

static k_result log_element(void *data, const k_ref *arguments) {
    (void)data;
    k_log_value("element", arguments[1]);
    return k_return_unit();
}

void context_log_order(k_ref context) {
    k_must(k_fold(context, k_unit(), k_lambda_with(log_element, NULL)));
}
