/* An exception goes through a coroutine as the same object, and no class is special. */
#include "shared.h"

static void same_object(void) {
    k_ref boom = k_error("boom");
    result_pass_through(k_throw(boom));
    result_pass_through(k_throw(boom));
}

/* An exception without a name logs its class, and a number that tells it from a copy. */
static void fail_with(kcts_exception_kind kind) {
    result_pass_through(k_throw(K_GET(core, exception_new(kind, "failed", NULL))));
}

static void classes(void) {
    fail_with(KCTS_ILLEGAL_ARGUMENT);
    fail_with(KCTS_ILLEGAL_STATE);
    fail_with(KCTS_NO_SUCH_ELEMENT);
    fail_with(KCTS_THROWABLE);
}

static void cancellation(void) {
    fail_with(KCTS_CANCELLATION);
}

static const k_case cases[] = {
    {"result/exception/is-the-same-object-each-time", "RESULT-5", "core", same_object, NULL,
     "main  resumed     thrown boom\n"
     "main  completion  thrown boom\n"
     "main  resumed     thrown boom\n"
     "main  completion  thrown boom\n"},
    {"result/exception/keeps-its-class", "RESULT-6", "core", classes, NULL,
     "main  resumed     thrown IllegalArgumentException#1\n"
     "main  completion  thrown IllegalArgumentException#1\n"
     "main  resumed     thrown IllegalStateException#2\n"
     "main  completion  thrown IllegalStateException#2\n"
     "main  resumed     thrown NoSuchElementException#3\n"
     "main  completion  thrown NoSuchElementException#3\n"
     "main  resumed     thrown Throwable#4\n"
     "main  completion  thrown Throwable#4\n"},
    {"result/exception/cancellation-is-an-ordinary-failure", "RESULT-6", "core", cancellation, NULL,
     "main  resumed     thrown CancellationException#1\n"
     "main  completion  thrown CancellationException#1\n"},
};
K_CASES(cases);
