/* Iterator. */
#ifndef KONT__ITERATOR_H
#define KONT__ITERATOR_H

#include "../objects/object.h"

struct kont_iterator {
    kont__object object;
    const kont_iterator_class *type;
    kont_value data;
};

/* kont_iterator_new, for an iterator of any type. */
kont_iterator *kont__iterator_new(kont__type object_type, const kont_iterator_class *type,
                                  kont_value data);

#endif
