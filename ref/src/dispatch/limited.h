/* Kotlin's LimitedDispatcher. */
#ifndef KONT__LIMITED_H
#define KONT__LIMITED_H

#include "dispatcher.h"

typedef struct kont__limited {
    kont__dispatcher dispatcher; /* its data is the base: the dispatcher that it is a view of */
    unsigned limit;
    bool is_elastic; /* its own views are views of its base */

    kont__spin_lock lock; /* guards the rest */
    unsigned workers;
    kont__task_queue waiting;
} kont__limited;

extern const kont_dispatcher_class kont__limited_class;

#endif
