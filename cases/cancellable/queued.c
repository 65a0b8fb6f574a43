/* Resume and cancel, once and twice, while the dispatcher has yet to run the task. */
#include "shared.h"

static void in_block_on_queue(void) {
    inside_block(k_queue_dispatcher("queue"));
}

static const k_case cases[] = {
    {"cancellable/queued/value", "CANCELLABLE-6 CANCELLABLE-2", "cancellable dispatchers", on_queue,
     K_WITH(RESUME, STATE, RUN),
     "main  start       suspended\n"
     "main  resume      returned\n"
     "main  state       completed\n"
     "main  run\n"
     "main  completion  value \"first\"\n"},
    {"cancellable/queued/exception", "CANCELLABLE-6", "cancellable dispatchers", on_queue,
     K_WITH(FAIL, RUN),
     "main  start       suspended\n"
     "main  resume      returned\n"
     "main  run\n"
     "main  completion  thrown error\n"},
    {"cancellable/queued/resume-twice", "CANCELLABLE-5", "cancellable dispatchers", on_queue,
     K_WITH(RESUME, RESUME_AGAIN, RUN),
     "main  start       suspended\n"
     "main  resume      returned\n"
     "main  resume      thrown IllegalStateException#1\n"
     "main  run\n"
     "main  completion  value \"first\"\n"},
    {"cancellable/queued/resume-then-cancel", "CANCELLABLE-8", "cancellable dispatchers", on_queue,
     K_WITH(RESUME, CANCEL, RUN),
     "main  start       suspended\n"
     "main  resume      returned\n"
     "main  cancel      false\n"
     "main  run\n"
     "main  completion  value \"first\"\n"},
    {"cancellable/queued/cancel-then-resume", "CANCELLABLE-6 CANCELLABLE-9",
     "cancellable dispatchers", on_queue, K_WITH(CANCEL, RESUME, RUN),
     "main  start       suspended\n"
     "main  cancel      true\n"
     "main  resume      returned\n"
     "main  run\n"
     "main  completion  thrown cause\n"},
    {"cancellable/queued/resume-inside-block-needs-no-task", "CANCELLABLE-3",
     "cancellable dispatchers", in_block_on_queue, K_WITH(RESUME),
     "main  resume  returned\n"
     "main  start   value \"first\"\n"},
};
K_CASES(cases);
