/* A pairing heap of timers. Its links are in the timers, so adding one cannot fail. Adding takes
 * constant time, and removing amortized logarithmic time. */
#include "event_loop.h"

/* Makes the later of two roots the first child of the earlier. */
static kont__timer *meld(kont__timer *a, kont__timer *b) {
    if (!a || !b) {
        return a ? a : b;
    }
    kont__timer *root = b->deadline < a->deadline ? b : a;
    kont__timer *child = root == a ? b : a;
    child->before = root;
    child->sibling = root->child;
    if (child->sibling) {
        child->sibling->before = child;
    }
    root->child = child;
    return root;
}

/* Melds a list of siblings: in pairs from the left, and then those from the right. */
static kont__timer *meld_all(kont__timer *list) {
    kont__timer *pairs = NULL;
    while (list) {
        kont__timer *first = list;
        kont__timer *second = first->sibling;
        list = second ? second->sibling : NULL;
        kont__timer *pair = meld(first, second);
        pair->sibling = pairs;
        pairs = pair;
    }
    kont__timer *root = NULL;
    while (pairs) {
        kont__timer *pair = pairs;
        pairs = pair->sibling;
        root = meld(root, pair);
    }
    return root;
}

kont__timer *kont__timer_heap_add(kont__timer *root, kont__timer *timer) {
    return meld(root, timer);
}

kont__timer *kont__timer_heap_remove(kont__timer *root, kont__timer *timer) {
    kont__timer *children = meld_all(timer->child);
    if (timer == root) {
        return children;
    }
    kont__timer *before = timer->before;
    *(before->child == timer ? &before->child : &before->sibling) = timer->sibling;
    if (timer->sibling) {
        timer->sibling->before = before;
    }
    return meld(root, children);
}
