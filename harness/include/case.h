/*
 * All that a case may use. harness/kotlin/ gives the twins the same helpers under the same names.
 *
 * Every handle that these functions return is the case's until it ends: cases neither retain nor
 * release. A callback's arguments are borrowed, so k_keep what must outlive the call.
 *
 * A function that returns a k_result leaves a thrown exception to the case. One that returns
 * anything else expects none: if one comes, it is logged as `uncaught` and the case ends there.
 */
#ifndef CASE_H
#define CASE_H

#include "case/calls.h"
#include "case/channels.h"
#include "case/common.h"
#include "case/events.h"
#include "case/flows.h"
#include "case/kotlinx.h"
#include "case/machines.h"
#include "case/queue.h"
#include "case/race.h"
#include "case/stdlib_layer.h"
#include "case/steps.h"
#include "case/sweep.h"
#include "case/table.h"
#include "case/threads.h"
#include "case/time.h"
#include "case/values.h"

#endif
