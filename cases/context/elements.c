/* Which elements a context holds after plus and minusKey. Nothing here depends on their order. */
#include "shared.h"

static void get_from_empty(void) {
    k_ref key = k_key();
    k_log_value("in-element", k_get(k_element("a", key), key));
    k_log_value("in-empty", k_get(k_empty_context(), key));
}

static void get_from_element(void) {
    context_elements e = context_elements_new();
    context_log_keys(&e, e.b);
}

static void plus_joins(void) {
    context_elements e = context_elements_new();
    context_log_keys(&e, k_plus(k_plus(e.a, e.b), e.c));
}

static void plus_right_wins(void) {
    context_elements e = context_elements_new();
    context_log_keys(&e, k_plus(k_plus(e.a, e.b), k_plus(e.a2, e.c)));
}

static void plus_empty(void) {
    context_elements e = context_elements_new();
    context_log_keys(&e, k_plus(k_plus(k_empty_context(), k_plus(e.a, e.b)), k_empty_context()));
}

static void plus_keeps_operands(void) {
    context_elements e = context_elements_new();
    k_ref left = k_plus(e.a, e.b);
    k_ref right = k_plus(e.a2, e.c);
    k_plus(left, right);
    context_log_keys(&e, left);
    context_log_keys(&e, right);
}

static void minus_key(void) {
    context_elements e = context_elements_new();
    k_ref keys[] = {e.key_a, e.key_b, e.key_c, k_key()};
    context_log_keys(&e, k_minus_key(k_plus(k_plus(e.a, e.b), e.c), keys[k_parameter()]));
}

static void minus_replaced_key(void) {
    context_elements e = context_elements_new();
    context_log_keys(&e, k_minus_key(k_plus(k_plus(e.a, e.b), e.a2), e.key_a));
}

static void minus_keeps_operand(void) {
    context_elements e = context_elements_new();
    k_ref context = k_plus(k_plus(e.a, e.b), e.c);
    k_minus_key(context, e.key_b);
    context_log_keys(&e, context);
}

static const k_case cases[] = {
    {"context/get/empty-holds-nothing", "CONTEXT-1", "context", get_from_empty, NULL,
     "main  in-element  a\n"
     "main  in-empty    null\n"},
    {"context/get/element-holds-itself", "CONTEXT-1", "context", get_from_element, NULL,
     "main  key-a  null\n"
     "main  key-b  b\n"
     "main  key-c  null\n"},
    {"context/plus/joins-elements", "CONTEXT-1 CONTEXT-2", "context", plus_joins, NULL,
     "main  key-a  a\n"
     "main  key-b  b\n"
     "main  key-c  c\n"},
    {"context/plus/right-side-wins", "CONTEXT-2", "context", plus_right_wins, NULL,
     "main  key-a  a2\n"
     "main  key-b  b\n"
     "main  key-c  c\n"},
    {"context/plus/empty-adds-nothing", "CONTEXT-2", "context", plus_empty, NULL,
     "main  key-a  a\n"
     "main  key-b  b\n"
     "main  key-c  null\n"},
    {"context/plus/leaves-its-operands", "CONTEXT-2", "context", plus_keeps_operands, NULL,
     "main  key-a  a\n"
     "main  key-b  b\n"
     "main  key-c  null\n"
     "main  key-a  a2\n"
     "main  key-b  null\n"
     "main  key-c  c\n"},
    {"context/minus-key/first-added", "CONTEXT-3", "context", minus_key, NULL,
     "main  key-a  null\n"
     "main  key-b  b\n"
     "main  key-c  c\n"},
    {"context/minus-key/in-the-middle", "CONTEXT-3", "context", minus_key, K_WITH(1),
     "main  key-a  a\n"
     "main  key-b  null\n"
     "main  key-c  c\n"},
    {"context/minus-key/last-added", "CONTEXT-3", "context", minus_key, K_WITH(2),
     "main  key-a  a\n"
     "main  key-b  b\n"
     "main  key-c  null\n"},
    {"context/minus-key/absent", "CONTEXT-3", "context", minus_key, K_WITH(3),
     "main  key-a  a\n"
     "main  key-b  b\n"
     "main  key-c  c\n"},
    {"context/minus-key/does-not-uncover-replaced-element", "CONTEXT-2 CONTEXT-3", "context",
     minus_replaced_key, NULL,
     "main  key-a  null\n"
     "main  key-b  b\n"
     "main  key-c  null\n"},
    {"context/minus-key/leaves-its-operand", "CONTEXT-3", "context", minus_keeps_operand, NULL,
     "main  key-a  a\n"
     "main  key-b  b\n"
     "main  key-c  c\n"},
};
K_CASES(cases);
