/* The dump of the live coroutines: DebugProbes.dumpCoroutines and printJob in one.
 *
 * It is read from the census, so nothing has to be noted as coroutines run. A job's lock cannot be
 * taken while the census is held, and other threads may be halfway through making or destroying an
 * object. So each field is read once, and a pointer is followed only if the census has it. */
#include "../objects/census.h"
#include "../platform/checker.h"
#include "../stdlib/continuation.h"
#include "../stdlib/routine.h"
#include "job.h"

#include <inttypes.h>
#include <kont/debug.h>
#include <stdlib.h>

#define READS_UNLOCKED __attribute__((no_sanitize("thread")))
#define PEEK(field) (*(volatile __typeof__(field) *)&(field))

enum {
    DEEPEST_INDENT = 40,
    NAME_BYTES = 64
};

/* What is copied of an object. One that has a `state` is printed: it is a job, or the outermost
 * frame of a coroutine that has none. */
typedef struct dump_entry {
    kont__object *object;
    const char *state;
    const char *class_name;
    char name[NAME_BYTES];
    struct dump_entry *parent, *first_child, *last_child, *next_sibling;
    struct dump_entry *outermost; /* of its frames */

    /* Of a frame. */
    struct dump_entry *caller, *callee;
    const char *routine;
    int line;
    uintptr_t code;
} dump_entry;

typedef struct dump {
    size_t count;
    dump_entry *entries; /* oldest first */
    dump_entry **by_address;
    dump_entry root;
} dump;

static int compare_addresses(const void *a, const void *b) {
    uintptr_t left = (uintptr_t)(*(dump_entry *const *)a)->object;
    uintptr_t right = (uintptr_t)(*(dump_entry *const *)b)->object;
    return (left > right) - (left < right);
}

/* The entry of `object`, if it exists and has this type. */
READS_UNLOCKED static dump_entry *entry_of(dump *self, void *object, kont__type type) {
    dump_entry *key = &(dump_entry){.object = object};
    dump_entry **found = (dump_entry **)bsearch((void *)&key, (void *)self->by_address, self->count,
                                                sizeof(dump_entry *), compare_addresses);
    return found && PEEK((*found)->object->type) == type ? *found : NULL;
}

/* The entry of the context's job, or of its name. */
READS_UNLOCKED static dump_entry *element_in(dump *self, kont_context *context, kont__type type) {
    for (size_t steps = 0; context && steps < self->count; steps++) {
        bool has_more = entry_of(self, context, KONT__COMBINED_CONTEXT);
        kont_context *last = has_more ? PEEK(((kont__combined_context *)context)->last) : context;
        dump_entry *found = entry_of(self, last, type);
        if (found &&
            (type == KONT__JOB || PEEK(((kont__element *)last)->key.bits) == KONT__NAME_KEY)) {
            return found;
        }
        context = has_more ? PEEK(context->object.context) : NULL;
    }
    return NULL;
}

READS_UNLOCKED static void copy_name(dump *self, dump_entry *entry) {
    dump_entry *element = element_in(self, PEEK(entry->object->context), KONT__ELEMENT);
    void *box = element ? (void *)PEEK(((kont__element *)element->object)->data.bits) : NULL;
    if (entry_of(self, box, KONT__BOX)) {
        const char *text = kont_box_data(box);
        const char *end = (char *)box + kont__block_of(box)->length;
        for (size_t i = 0; i < NAME_BYTES - 1 && text + i < end && text[i]; i++) {
            entry->name[i] = (char)((unsigned char)text[i] < ' ' ? '?' : text[i]);
        }
    }
}

static void adopt(dump_entry *parent, dump_entry *child) {
    child->parent = parent;
    *(parent->last_child ? &parent->last_child->next_sibling : &parent->first_child) = child;
    parent->last_child = child;
}

/* A parent is older than its child, and so has been read. */
READS_UNLOCKED static void read_job(dump *self, dump_entry *entry) {
    kont_job *job = (kont_job *)entry->object;
    const kont__job_class *type = PEEK(job->type);
    kont__phase phase = PEEK(job->phase);
    if (!type || phase == KONT__COMPLETE) {
        return;
    }
    entry->class_name = type->name;
    entry->state = PEEK(job->cause)        ? "Cancelling"
                   : phase == KONT__NEW    ? "New"
                   : phase == KONT__ACTIVE ? "Active"
                                           : "Completing";
    copy_name(self, entry);
    dump_entry *parent = entry_of(self, PEEK(job->node.job), KONT__JOB);
    adopt(parent && parent < entry && parent->state ? parent : &self->root, entry);
}

/* A continuation whose data is a frame stands for that frame, as where flowOn changes the context.
 */
READS_UNLOCKED static dump_entry *caller_behind(dump *self, void *completion) {
    if (entry_of(self, completion, KONT__CUSTOM_CONTINUATION)) {
        completion = (void *)PEEK(((kont__custom_continuation *)completion)->data.bits);
    }
    return entry_of(self, completion, KONT__FRAME);
}

/* A frame's caller and its job are older than it too. */
READS_UNLOCKED static void read_frame(dump *self, dump_entry *entry) {
    kont__frame *frame = (kont__frame *)entry->object;
    const kont_frame_class *type = PEEK(frame->type);
    if (!type || PEEK(frame->object.interception) == KONT__FINISHED) {
        return;
    }
    entry->code = (uintptr_t)type->invoke_suspend;
    kont_call *call = type == &kont__routine_class ? (kont_call *)frame->locals : NULL;
    const kont_routine *routine = call ? PEEK(call->routine) : NULL;
    if (routine) {
        entry->routine = routine->name;
        entry->line = abs(PEEK(call->next_label));
    }

    kont_continuation *completion = PEEK(frame->completion);
    dump_entry *caller = caller_behind(self, completion);
    dump_entry *job = entry_of(self, completion, KONT__COROUTINE)
                          ? element_in(self, PEEK(completion->object.context), KONT__JOB)
                          : NULL;
    if (caller && caller < entry) {
        caller->callee = entry;
        entry->caller = caller;
    } else if (job && job->state) {
        job->outermost = entry;
    } else {
        entry->class_name = "Coroutine";
        entry->state = "no job";
        entry->outermost = entry;
        copy_name(self, entry);
        adopt(&self->root, entry);
    }
}

READS_UNLOCKED static void read_census(dump *self) {
    kont__object *object = NULL;
    for (size_t i = 0; i < self->count; i++) {
        self->entries[i].object = object = kont__census_next(object);
        self->by_address[i] = &self->entries[i];
    }
    qsort((void *)self->by_address, self->count, sizeof(dump_entry *), compare_addresses);
    for (dump_entry *entry = self->entries; entry < self->entries + self->count; entry++) {
        kont__type type = PEEK(entry->object->type);
        if (type == KONT__JOB) {
            read_job(self, entry);
        } else if (type == KONT__FRAME) {
            read_frame(self, entry);
        }
    }
}

static void print_frame(FILE *out, const dump_entry *frame, int indent) {
    if (!frame->routine) {
        uintptr_t offset = frame->code;
        const char *file = kont__file_of_code(&offset);
        fprintf(out, "%*s  at %s+0x%" PRIxPTR "\n", indent, "", file, offset);
    } else if (frame->line == 0 || frame->line == KONT__RETURNED) {
        fprintf(out, "%*s  at %s\n", indent, "", frame->routine);
    } else {
        fprintf(out, "%*s  at %s, line %d\n", indent, "", frame->routine, frame->line);
    }
}

static void print_coroutine(FILE *out, const dump_entry *entry, size_t depth) {
    int indent = 4 * (int)(depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT);
    fprintf(out, "%*s%s", indent, "", entry->class_name);
    if (*entry->name) {
        fprintf(out, " \"%s\"", entry->name);
    }
    fprintf(out, ": %s\n", entry->state);
    const dump_entry *frame = entry->outermost;
    while (frame && frame->callee) {
        frame = frame->callee;
    }
    for (; frame; frame = frame->caller) {
        print_frame(out, frame, indent);
    }
}

/* A loop, since a tree may be deeper than the stack. */
static void print_tree(FILE *out, const dump_entry *root) {
    size_t depth = 0;
    for (const dump_entry *entry = root->first_child; entry;) {
        print_coroutine(out, entry, depth);
        if (entry->first_child) {
            entry = entry->first_child;
            depth++;
            continue;
        }
        for (; !entry->next_sibling && depth > 0; depth--) {
            entry = entry->parent;
        }
        entry = entry->next_sibling;
    }
}

bool kont_debug_dump(FILE *out) {
    KONT__CHECK_CENSUS();
    KONT__CHECK_GIVEN(out);
    dump self = {.count = kont__census_hold()};
    self.entries = calloc(self.count + 1, sizeof *self.entries);
    self.by_address = (dump_entry **)calloc(self.count + 1, sizeof(dump_entry *));
    bool has_memory = !KONT__OOM(!self.entries || !self.by_address);
    if (has_memory) {
        read_census(&self);
    }
    kont__census_resume();
    print_tree(out, &self.root);
    free((void *)self.by_address);
    free(self.entries);
    return has_memory && fflush(out) == 0 && !ferror(out);
}
