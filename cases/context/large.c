/* Contexts of more elements than a runtime would keep inline. */
#include <case.h>

enum {
    KEYS = 70
};

static k_ref keys[KEYS], expected[KEYS];

static k_result count_one(void *data, const k_ref *arguments) {
    (void)data;
    return k_return(k_int(k_as_int(arguments[0]) + 1));
}

/* Logs for how many keys `get` gives what it should, and how many elements `fold` visits. */
static void check(const char *kind, k_ref context) {
    int right = 0;
    for (int i = 0; i < KEYS; i++)
        right += k_same(k_get(context, keys[i]), expected[i]);
    k_log_int(kind, right);
    k_log_result("size", k_fold(context, k_int(0), k_lambda_with(count_one, NULL)));
}

static k_ref new_elements(int stride) {
    k_ref context = k_empty_context();
    for (int i = 0; i < KEYS; i += stride) {
        expected[i] = k_element("element", keys[i]);
        context = k_plus(context, expected[i]);
    }
    return context;
}

static void adds_replaces_and_removes(void) {
    for (int i = 0; i < KEYS; i++)
        keys[i] = k_key();
    k_ref context = new_elements(1);
    check("added", context);
    context = k_plus(context, new_elements(2));
    check("replaced", context);
    for (int i = 0; i < KEYS; i += 3) {
        context = k_minus_key(context, keys[i]);
        expected[i] = NULL;
    }
    check("removed", context);
}

static const k_case cases[] = {
    {"context/large/seventy-keys", "CONTEXT-1 CONTEXT-2 CONTEXT-3 CONTEXT-4", "context",
     adds_replaces_and_removes, NULL,
     "main  added     70\n"
     "main  size      value 70\n"
     "main  replaced  70\n"
     "main  size      value 70\n"
     "main  removed   70\n"
     "main  size      value 46\n"},
};
K_CASES(cases);
