/* The list of all objects that kont_debug_enable turns on. */
#ifndef KONT__CENSUS_H
#define KONT__CENSUS_H

#include "layout.h"

/* An object that comes from malloc is preceded by the length of the rest of its block. That puts it
 * where kont__new_with needs it, shows Valgrind that a pointer to it holds the block, and gives
 * AddressSanitizer a word to overwrite that is not the object's. */
typedef struct kont__block {
    uint64_t length;
    uint64_t object[];
} kont__block;

static inline kont__block *kont__block_of(kont__object *object) {
    return (kont__block *)object - 1;
}

/* Never changes while an object exists. If it is set, every object comes from malloc. */
extern bool kont__takes_census;

/* In place of malloc and free. The first gives `size` zeroed bytes for an object, or NULL. */
kont__block *kont__census_allocate(size_t size);
void kont__census_free(kont__block *block);

/* Between these two, no object is made or freed. Other threads may still be filling one in, in
 * which case the rest is zeros, or destroying one. The first gives how many there are. */
size_t kont__census_hold(void);
void kont__census_resume(void);

/* Meanwhile: the next younger object, the oldest after NULL, and NULL after the youngest. */
kont__object *kont__census_next(kont__object *object);

#define KONT__CHECK_CENSUS() KONT__CHECK(kont__takes_census, "kont_debug_enable was not called")

#endif
