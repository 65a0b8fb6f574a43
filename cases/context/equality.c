/* When two contexts are equal, and when they are the same object. */
#include "shared.h"

static void ignores_order(void) {
    context_elements e = context_elements_new();
    k_log_bool("equal", k_equals(k_plus(k_plus(e.a, e.b), e.c), k_plus(k_plus(e.c, e.a), e.b)));
}

static void compares_elements(void) {
    context_elements e = context_elements_new();
    k_ref context = k_plus(e.a, e.b);
    k_log_bool("same-elements", k_equals(context, k_plus(e.a, e.b)));
    k_log_bool("first-differs", k_equals(context, k_plus(e.a2, e.b)));
    k_log_bool("last-differs", k_equals(context, k_plus(e.a, e.c)));
}

static void part_is_not_whole(void) {
    context_elements e = context_elements_new();
    k_ref part = k_plus(e.a, e.b);
    k_ref whole = k_plus(part, e.c);
    k_log_bool("part-whole", k_equals(part, whole));
    k_log_bool("whole-part", k_equals(whole, part));
    k_log_bool("element-whole", k_equals(e.c, whole));
    k_log_bool("whole-empty", k_equals(whole, k_empty_context()));
}

static void unchanged(void) {
    context_elements e = context_elements_new();
    k_ref context = k_named("ab", k_plus(e.a, e.b));
    k_log_value("plus-empty", k_plus(context, k_empty_context()));
    k_log_value("empty-plus", k_plus(k_empty_context(), context));
    k_log_value("minus-absent", k_minus_key(context, e.key_c));
}

static void shrunk(void) {
    context_elements e = context_elements_new();
    k_ref empty = k_named("empty", k_empty_context());
    k_log_value("a-plus-a2", k_plus(e.a, e.a2));
    k_log_value("ab-minus-a", k_minus_key(k_plus(e.a, e.b), e.key_a));
    k_log_value("ab-minus-b", k_minus_key(k_plus(e.a, e.b), e.key_b));
    k_log_value("a-minus-a", k_minus_key(e.a, e.key_a));
    k_log_value("empty-minus-a", k_minus_key(empty, e.key_a));
}

static const k_case cases[] = {
    {"context/equality/ignores-order", "CONTEXT-8", "context", ignores_order, NULL,
     "main  equal  true\n"},
    {"context/equality/compares-every-element", "CONTEXT-8", "context", compares_elements, NULL,
     "main  same-elements  true\n"
     "main  first-differs  false\n"
     "main  last-differs   false\n"},
    {"context/equality/part-is-not-the-whole", "CONTEXT-8", "context", part_is_not_whole, NULL,
     "main  part-whole     false\n"
     "main  whole-part     false\n"
     "main  element-whole  false\n"
     "main  whole-empty    false\n"},
    {"context/identity/no-change-gives-same-object", "CONTEXT-9", "context", unchanged, NULL,
     "main  plus-empty    ab\n"
     "main  empty-plus    ab\n"
     "main  minus-absent  ab\n"},
    {"context/identity/shrinks-to-element-or-empty", "CONTEXT-9", "context", shrunk, NULL,
     "main  a-plus-a2      a2\n"
     "main  ab-minus-a     b\n"
     "main  ab-minus-b     a\n"
     "main  a-minus-a      empty\n"
     "main  empty-minus-a  empty\n"},
};
K_CASES(cases);
