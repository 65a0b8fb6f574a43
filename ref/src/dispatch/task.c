/* Running a task of any type. */
#include "task.h"

kont_exception *(*kont__run_methods[KONT__TYPES])(kont_task *task);

kont_exception *kont_task_run(kont_task *task) {
    KONT__CHECK(task && kont__run_methods[kont__type_of(task)], "`task` is not a task");
    KONT__CHECK_GIVEN(task);
    return kont__run_methods[kont__type_of(task)](task);
}

void kont__run_all(kont__task_queue *queue) {
    for (kont_task *task; (task = kont__task_queue_pop(queue));) {
        kont__uncaught(kont_task_run(task));
    }
}
