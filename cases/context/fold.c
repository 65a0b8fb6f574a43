/* How fold passes its accumulator along. The operation counts, so order does not matter. */
#include "shared.h"

enum {
    EMPTY,
    COMBINED,
    THROWS
};

static k_result counts(void *data, const k_ref *arguments) {
    (void)data;
    int so_far = k_as_int(arguments[0]);
    k_log_int("operation", so_far);
    if (k_parameter() == THROWS && so_far == 11)
        return k_throw(k_error("boom"));
    return k_return(k_int(so_far + 1));
}

static void folds(void) {
    context_elements e = context_elements_new();
    k_ref context =
        k_parameter() == EMPTY ? k_empty_context() : k_plus(k_plus(e.a, e.b), k_plus(e.a2, e.c));
    k_log_result("fold", k_fold(context, k_int(10), k_lambda_with(counts, NULL)));
}

static const k_case cases[] = {
    {"context/fold/empty-gives-initial", "CONTEXT-4", "context", folds, K_WITH(EMPTY),
     "main  fold  value 10\n"},
    {"context/fold/once-for-each-key", "CONTEXT-4", "context", folds, K_WITH(COMBINED),
     "main  operation  10\n"
     "main  operation  11\n"
     "main  operation  12\n"
     "main  fold       value 13\n"},
    {"context/fold/ends-at-an-exception", "CONTEXT-4", "context", folds, K_WITH(THROWS),
     "main  operation  10\n"
     "main  operation  11\n"
     "main  fold       thrown boom\n"},
};
K_CASES(cases);
