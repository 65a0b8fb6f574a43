/* Polymorphic keys. `narrow` is two subkeys below `base`, and accepts only `special`. */
#include <case.h>

static k_result is_special(k_ref element) {
    return k_return(k_bool(k_same(element, k_lookup("special"))));
}

static k_ref base, narrow, special, plain, other;

static void make_family(void) {
    base = k_key();
    narrow = k_subkey(k_subkey(base, k_lambda(k_always)), k_lambda(is_special));
    special = k_polymorphic_element("special", base);
    plain = k_polymorphic_element("plain", base);
    other = k_element("other", k_key());
}

static void get_asks_the_subkey(void) {
    make_family();
    k_log_value("accepted", k_get(special, narrow));
    k_log_value("refused", k_get(plain, narrow));
    k_log_value("combined", k_get(k_plus(special, other), narrow));
    k_log_value("foreign", k_get(special, k_subkey(k_key(), k_lambda(k_always))));
}

static void minus_key_asks_the_subkey(void) {
    make_family();
    k_log_value("accepted", k_minus_key(k_plus(special, other), narrow));
    k_log_value("refused", k_minus_key(plain, narrow));
    k_log_value("alone", k_get(k_minus_key(special, narrow), base));
}

static void one_element_of_a_family(void) {
    make_family();
    k_ref context = k_plus(k_plus(special, other), plain);
    k_log_value("base", k_get(context, base));
    k_log_value("narrow", k_get(context, narrow));
}

static const k_case cases[] = {
    {"context/subkeys/get-asks-the-subkey", "CONTEXT-11 CONTEXT-12", "context subkeys",
     get_asks_the_subkey, NULL,
     "main  accepted  special\n"
     "main  refused   null\n"
     "main  combined  special\n"
     "main  foreign   null\n"},
    {"context/subkeys/minus-key-asks-the-subkey", "CONTEXT-11", "context subkeys",
     minus_key_asks_the_subkey, NULL,
     "main  accepted  other\n"
     "main  refused   plain\n"
     "main  alone     null\n"},
    {"context/subkeys/one-element-of-a-family", "CONTEXT-12", "context subkeys",
     one_element_of_a_family, NULL,
     "main  base    plain\n"
     "main  narrow  null\n"},
};
K_CASES(cases);
