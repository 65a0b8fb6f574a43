/* The events that show how a runtime uses the hooks of Delay. A port with its own clock has none.
 */
#ifndef KCTS_RUNNER_HOOKS_H
#define KCTS_RUNNER_HOOKS_H

#include "catalog.h"

/* Takes them out of every log that the case allows. */
void hooks_leave_out(struct test_case *test);

#endif
