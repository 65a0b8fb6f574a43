#include "lines.h"

#include "text.h"

#include <stdlib.h>
#include <string.h>

static void deliver(struct lines *lines) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    const char *start = lines->pending;
    size_t length = lines->length;
    if (length >= 3 && memcmp(start, byte_order_mark, 3) == 0) {
        start += 3;
        length -= 3;
    }
    while (length > 0 && start[length - 1] == '\r')
        length--;
    char *text = text_clean(start, length);
    struct line line = {text, lines->overflowed || strlen(text) != length};
    lines->length = 0;
    lines->overflowed = false;
    lines->handler(lines->data, &line);
    free(text);
}

static void deliver_piece(struct lines *lines) {
    lines->overflowed = true;
    deliver(lines);
    memmove(lines->pending, lines->pending + LINE_LIMIT - LINE_OVERLAP, LINE_OVERLAP);
    lines->length = LINE_OVERLAP;
    lines->overflowed = true;
}

void lines_feed(struct lines *lines, const char *bytes, size_t size) {
    while (size > 0) {
        const char *end = memchr(bytes, '\n', size);
        size_t length = end ? (size_t)(end - bytes) : size;
        size_t room = LINE_LIMIT - lines->length;
        size_t taken = length < room ? length : room;
        memcpy(lines->pending + lines->length, bytes, taken);
        lines->length += taken;
        if (taken < length) {
            deliver_piece(lines);
        } else if (end) {
            deliver(lines);
            taken++;
        }
        bytes += taken;
        size -= taken;
    }
}

void lines_finish(struct lines *lines) {
    if (lines->length > 0)
        deliver(lines);
}
