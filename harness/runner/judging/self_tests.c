#include "self_tests.h"

bool run_needs_self_test(const struct run *run, const struct test_case *test) {
    for (size_t i = 0; i < run->count; i++) {
        const struct attempt *attempt = &run->results[i].attempt;
        if (attempt->verdict != VERDICT_UNSUPPORTED && self_test_serves(test, attempt->test))
            return true;
    }
    return false;
}

struct result *run_add_self_test(struct run *run, const struct test_case *test) {
    run->self_tests = grow(run->self_tests, run->self_test_count, sizeof *run->self_tests);
    struct result *result = &run->self_tests[run->self_test_count++];
    *result = (struct result){.attempt.test = test};
    return result;
}

const struct result *run_failed_self_test(const struct run *run) {
    const struct result *rejected = NULL;
    for (size_t i = 0; i < run->self_test_count; i++) {
        const struct result *result = &run->self_tests[i];
        if (result_rejected(result))
            rejected = rejected ? rejected : result;
        else if (result_failed(result))
            return result;
    }
    return rejected;
}

void run_withhold(const struct run *run, struct result *result) {
    if (result_failed(result) && !result_rejected(result) && run_failed_self_test(run))
        result_clear(result);
}

void run_stop_for_self_test(struct run *run) {
    const struct result *failed = run_failed_self_test(run);
    if (failed)
        run_stop(run,
                 format("the twins' support code %s, so no requirement is accused",
                        result_rejected(failed) ? "does not compile" : "fails a self-test"),
                 true);
}
