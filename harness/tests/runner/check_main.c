#include "base/text.h"
#include "check_all.h"

size_t random_below(uint64_t *state, size_t bound) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*state >> 33) % bound;
}

int main(void) {
    text_setup();
    Suite *suite = suite_create("runner");
    TCase *groups[] = {text_tests(), log_tests(), parser_tests()};
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        tcase_set_timeout(groups[i], 120);
        suite_add_tcase(suite, groups[i]);
    }
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? 0 : 1;
}
