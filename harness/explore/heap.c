/* What a round frees is kept until it ends. So a late use is seen at once, and harms no later
 * round. */
#include "explore.h"

#include <malloc.h>

void libc_free(void *block) __asm__("__libc_free");
void deferring_free(void *block) __asm__("free");

static host_list freed;
static bool holding;

void deferring_free(void *block) {
    if (!block || explore_self < 0 || !holding) {
        libc_free(block);
        return;
    }
    if (!explore_note_free(block, malloc_usable_size(block)))
        explore_fail("The runtime frees a block twice.", "frees it again", CALLER);
    host_push(&freed, block);
}

void explore_hold_memory(void) {
    holding = true;
}

void explore_release_memory(void) {
    holding = false;
    for (void *block; (block = host_shift(&freed));)
        libc_free(block);
}
