/* libkont: Kotlin's coroutine runtime in C11. The ownership rule is in kont/value.h.
 * The structs of callbacks never change: a new hook comes with a struct and a function of its own.
 */
#ifndef KONT_H
#define KONT_H

/* The release of these headers. */
#define KONT_VERSION "1.2.0"
#define KONT_VERSION_MAJOR 1
#define KONT_VERSION_MINOR 2
#define KONT_VERSION_PATCH 0

/* kotlin.coroutines */
#include <kont/context.h>
#include <kont/continuation.h>
#include <kont/equality.h>
#include <kont/exception.h>
#include <kont/interceptor.h>
#include <kont/probes.h>
#include <kont/sequence.h>
#include <kont/start.h>
#include <kont/value.h>

/* kotlinx.coroutines */
#include <kont/builders.h>
#include <kont/cancellable.h>
#include <kont/channel.h>
#include <kont/delay.h>
#include <kont/dispatcher.h>
#include <kont/elements.h>
#include <kont/exception_handler.h>
#include <kont/flow.h>
#include <kont/job.h>
#include <kont/select.h>
#include <kont/shared_flow.h>
#include <kont/sync.h>

#endif
