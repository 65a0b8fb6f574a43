#include "lines.h"

#include "text.h"

#include <stdlib.h>
#include <string.h>

/* The length of a terminal's code at the start, as for a colour or the cursor; or 0. */
static size_t colour_length(const char *bytes, size_t length) {
    if (bytes[0] == '\017') /* `tput sgr0` selects the usual characters by this, or by ESC ( B. */
        return 1;
    if (length < 3 || bytes[0] != '\033')
        return 0;
    if (bytes[1] == '(')
        return bytes[2] == 'B' ? 3 : 0;
    size_t end = 2;
    while (end < length && bytes[end] >= '0' && bytes[end] <= '?')
        end++;
    bool ends = end < length && bytes[end] >= '@' && bytes[end] <= '~';
    return bytes[1] == '[' && ends ? end + 1 : 0;
}

static size_t copy_without_colour(char *plain, const char *bytes, size_t length) {
    size_t kept = 0;
    for (size_t i = 0; i < length;) {
        size_t code = colour_length(bytes + i, length - i);
        if (code == 0)
            plain[kept++] = bytes[i++];
        i += code;
    }
    return kept;
}

static void deliver(struct lines *lines) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    char plain[LINE_LIMIT];
    const char *start = plain;
    size_t length = copy_without_colour(plain, lines->pending, lines->length);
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
