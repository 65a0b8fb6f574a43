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

void lines_feed(struct lines *lines, const char *bytes, size_t size) {
    while (size > 0) {
        const char *end = memchr(bytes, '\n', size);
        size_t length = end ? (size_t)(end - bytes) : size;
        size_t room = LINE_LIMIT - lines->length;
        size_t kept = length < room ? length : room;
        memcpy(lines->pending + lines->length, bytes, kept);
        lines->length += kept;
        lines->overflowed |= kept < length;
        if (!end)
            return;
        deliver(lines);
        bytes += length + 1;
        size -= length + 1;
    }
}

void lines_finish(struct lines *lines) {
    if (lines->length > 0)
        deliver(lines);
}
