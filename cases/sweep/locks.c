/* Mutex and Semaphore. */
#include "operations.h"

static void mutex(void) {
    k_sweep(&mutex_operations);
}

static void semaphore(void) {
    k_sweep(&semaphore_operations);
}

static const k_case cases[] = {
    {"sweep/sync/mutex", "", "dispatchers jobs builders mutex", mutex, NULL,
     "KIND = mutex locked-mutex\n"
     "FEW = lock lock:1 unlock cancel-first cancel-last with-lock let-go-first\n"
     "ALL = FEW lock:2 try-lock try-lock:1 unlock:1 unlock:2 with-lock:1 throw-in-first stop-in-first "
     "cancelled-lock cancelled-lock:1 cancelled-with-lock\n"
     "OPEN = lock lock lock:1 unlock unlock cancel-first cancel-second cancel-last\n"
     "then is-locked holds-lock:1 try-lock:2 unlock holds-lock:1 unlock\n"
     "mutex ALL*3\n"
     "locked-mutex ALL*2\n"
     "mutex lock FEW*4\n"
     "KIND ALL?200\n"
     "KIND OPEN~60\n"},
    /* Nobody promises whose the lock is until the waiter has run, so SECOND names no owner. */
    {"sweep/sync/mutex-before-the-waiter-runs", "", "dispatchers jobs builders mutex", mutex, NULL,
     "WAITER = lock lock:1 lock:2 with-lock\n"
     "FIRST = unlock cancel-first\n"
     "SECOND = try-lock lock unlock is-locked cancel-first cancel-last\n"
     "EACH = WAITER SECOND\n"
     "then is-locked holds-lock:1 holds-lock:2 unlock is-locked\n"
     "mutex EACH\n"
     "locked-mutex WAITER*2 FIRST + SECOND\n"},
    {"sweep/sync/semaphore", "", "dispatchers jobs builders semaphore", semaphore, NULL,
     "KIND = semaphore:1:0 semaphore:1:1 semaphore:2:0 semaphore:2:1 semaphore:3:3\n"
     "LARGE = KIND semaphore:9:0 semaphore:33:20\n"
     "FEW = acquire release cancel-first cancel-last\n"
     "ALL = FEW try-acquire with-permit let-go-first throw-in-last stop-in-first cancelled-acquire "
     "cancelled-with-permit\n"
     "OPEN = FEW acquire release cancel-second\n"
     "then available-permits release try-acquire release available-permits\n"
     "KIND ALL*3\n"
     "semaphore:2:2 FEW*5\n"
     "KIND ALL?200\n"
     "LARGE OPEN~60\n"},
    {"sweep/sync/semaphore-before-the-waiter-runs", "", "dispatchers jobs builders semaphore",
     semaphore, NULL,
     "KIND = semaphore:1:1 semaphore:2:2\n"
     "WAITER = acquire with-permit\n"
     "FIRST = release cancel-first\n"
     "SECOND = try-acquire acquire release available-permits cancel-first cancel-last\n"
     "EACH = WAITER SECOND\n"
     "then available-permits release available-permits\n"
     "KIND EACH\n"
     "KIND WAITER*3 FIRST + SECOND\n"},
    /* A runtime may keep waiters in pages, and free a page of cancelled ones. */
    {"sweep/sync/mutex-with-a-long-queue", "", "dispatchers jobs builders mutex", mutex, NULL,
     "then is-locked try-lock unlock is-locked\n"
     "locked-mutex lock*70 unlock*70\n"
     "locked-mutex lock*70 cancel-first*66 lock unlock*5\n"
     "locked-mutex lock*70 cancel-second*66 lock unlock*5\n"
     "locked-mutex lock*70 cancel-last*66 lock unlock*5\n"
     "locked-mutex lock/cancel-first*70 unlock\n"
     "locked-mutex lock/unlock*70\n"},
    {"sweep/sync/semaphore-with-a-long-queue", "", "dispatchers jobs builders semaphore", semaphore,
     NULL,
     "KIND = semaphore:3:3 semaphore:70:70\n"
     "then available-permits try-acquire release available-permits\n"
     "KIND acquire*70 release*72\n"
     "KIND acquire*70 cancel-first*66 acquire release*7\n"
     "KIND acquire*70 cancel-second*66 acquire release*7\n"
     "KIND acquire*70 cancel-last*66 acquire release*7\n"
     "KIND acquire/cancel-first*70 release\n"
     "KIND release*71 acquire*71\n"},
};
K_SWEEPS(cases);
