/* An interceptor among other elements. */
#include "shared.h"

static k_ref named_interceptor(const char *name) {
    return k_named(name, k_interceptor(k_return, k_return));
}

static void is_an_element(void) {
    context_elements e = context_elements_new();
    k_ref context = k_plus(k_plus(e.a, named_interceptor("first")), e.b);
    k_log_value("added", k_get(context, k_interceptor_key()));
    context = k_plus(context, named_interceptor("second"));
    k_log_value("replaced", k_get(context, k_interceptor_key()));
    context = k_minus_key(context, k_interceptor_key());
    k_log_value("removed", k_get(context, k_interceptor_key()));
    context_log_keys(&e, context);
}

static void added_first(void) {
    context_elements e = context_elements_new();
    context_log_order(k_plus(k_plus(named_interceptor("interceptor"), e.a), e.b));
}

static void after_replacements(void) {
    context_elements e = context_elements_new();
    k_ref left = k_plus(k_plus(e.a, e.b), named_interceptor("first"));
    k_ref right = k_plus(named_interceptor("second"), e.a2);
    context_log_order(k_plus(left, right));
}

static void among_others(void) {
    context_elements e = context_elements_new();
    k_ref left = k_plus(k_plus(k_plus(e.a, named_interceptor("first")), e.b), e.a2);
    k_ref context = k_minus_key(k_plus(left, k_plus(named_interceptor("second"), e.c)), e.key_b);
    context_log_order(context);
    k_log("minus-a");
    context_log_order(k_minus_key(context, e.key_a));
}

static const k_case cases[] = {
    {"context/interceptor/is-an-element", "CONTEXT-5", "context interception", is_an_element, NULL,
     "main  added     first\n"
     "main  replaced  second\n"
     "main  removed   null\n"
     "main  key-a     a\n"
     "main  key-b     b\n"
     "main  key-c     null\n"},
    {"context/interceptor/last-though-added-first", "CONTEXT-7", "context interception",
     added_first, NULL,
     "main  element  a\n"
     "main  element  b\n"
     "main  element  interceptor\n"},
    {"context/interceptor/last-after-replacements", "CONTEXT-6 CONTEXT-7", "context interception",
     after_replacements, NULL,
     "main  element  b\n"
     "main  element  a2\n"
     "main  element  second\n"},
    {"context/interceptor/leaves-the-others-their-rules", "CONTEXT-2 CONTEXT-3 CONTEXT-4 CONTEXT-5",
     "context interception", among_others, NULL,
     "main  element  a2  ~CONTEXT-6 later 1\n"
     "main  element  c\n"
     "main  element  second  ~CONTEXT-7 earlier 2\n"
     "main  minus-a\n"
     "main  element  c\n"
     "main  element  second  ~CONTEXT-7 earlier 1\n"},
};
K_CASES(cases);
