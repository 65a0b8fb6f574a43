/* What an exception carries is untouched by its way through a coroutine. */
#include "shared.h"

static void chain_of_causes(void) {
    k_ref middle = k_exception(KCTS_THROWABLE, "middle", k_error("root"));
    k_ref outer = k_exception(KCTS_THROWABLE, "outer", middle);
    result_pass_through(k_throw(outer));
    k_log_value("cause", k_cause(outer));
    k_log_value("cause", k_cause(k_cause(outer)));
    k_log_value("cause", k_cause(k_cause(k_cause(outer))));
    k_log_value("suppressed", k_suppressed(outer, 0));
}

static const k_case cases[] = {
    {"result/exception/keeps-its-causes", "RESULT-7", "exceptions", chain_of_causes, NULL,
     "main  resumed     thrown outer\n"
     "main  completion  thrown outer\n"
     "main  cause       middle\n"
     "main  cause       root\n"
     "main  cause       null\n"
     "main  suppressed  null\n"},
};
K_CASES(cases);
