/* What the corpus cannot ask of every runtime: scale, lack of memory, shutdown and internals. */
#include "support.h"

int main(void) {
    Suite *suite = suite_create("libkont");
    suite_add_tcase(suite, internal_tests());
    suite_add_tcase(suite, api_tests());
    suite_add_tcase(suite, routine_tests());
    suite_add_tcase(suite, hook_tests());
    suite_add_tcase(suite, waiter_tests());
    suite_add_tcase(suite, throwing_tests());
    suite_add_tcase(suite, passing_on_tests());
    suite_add_tcase(suite, lock_tests());
    suite_add_tcase(suite, ownership_tests());
    suite_add_tcase(suite, refusal_tests());
    suite_add_tcase(suite, refused_task_tests());
    suite_add_tcase(suite, detour_tests());
    suite_add_tcase(suite, platform_tests());
    suite_add_tcase(suite, loop_tests());
    suite_add_tcase(suite, misuse_tests());
    suite_add_tcase(suite, debug_tests());
    suite_add_tcase(suite, resource_tests());
    suite_add_tcase(suite, shutdown_tests());
    suite_add_tcase(suite, channel_result_tests());
    suite_add_tcase(suite, spare_frame_tests());
    suite_add_tcase(suite, exception_cycle_tests());
    suite_add_tcase(suite, exception_graph_tests());
    suite_add_tcase(suite, job_cycle_tests());
    suite_add_tcase(suite, jobless_sharing_tests());
    suite_add_tcase(suite, allocation_tests());
    suite_add_tcase(suite, tour_tests());
    suite_add_tcase(suite, scale_tests());
    suite_add_tcase(suite, wait_scale_tests());
    suite_add_tcase(suite, long_wait_scale_tests());
    suite_add_tcase(suite, queue_tests());
    suite_add_tcase(suite, long_queue_tests());
    suite_add_tcase(suite, burst_tests());
    suite_add_tcase(suite, race_tests());
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? 0 : 1;
}
