#include "text.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

enum {
    PARAGRAPH_WIDTH = 96
};

void text_setup(void) {
    setlocale(LC_CTYPE, "C.UTF-8");
}

/* The length of the first character, or 0 if it must be escaped. */
static size_t showable(const char *bytes, size_t length) {
    unsigned char first = (unsigned char)bytes[0];
    if (first < 0x80)
        return first == '\t' || (first >= ' ' && first != 0x7f);
    mbstate_t state = {0};
    wchar_t code = 0;
    size_t size = mbrtowc(&code, bytes, length, &state);
    bool valid = size >= 2 && size <= 4 && code <= 0x10ffff;
    bool ends_line = code == 0x2028 || code == 0x2029; /* For JavaScript and Python. */
    return valid && !ends_line && code >= 0xa0 && code != 0xfffe && code != 0xffff ? size : 0;
}

char *text_clean(const char *bytes, size_t length) {
    static const char digits[] = "0123456789abcdef";
    char *text = allocate(4 * length + 1, 1);
    size_t used = 0;
    for (size_t i = 0; i < length;) {
        size_t size = showable(bytes + i, length - i);
        if (size == 0) {
            unsigned char byte = (unsigned char)bytes[i++];
            memcpy(text + used, (char[]){'\\', 'x', digits[byte >> 4], digits[byte & 15]}, 4);
            used += 4;
        }
        for (; size > 0; size--)
            text[used++] = bytes[i++];
    }
    return text;
}

char *text_shorten(const char *text, size_t limit) {
    if (strnlen(text, limit + 1) <= limit)
        return copy(text);
    while (((unsigned char)text[limit] & 0xc0) == 0x80)
        limit--;
    return format("%.*s...", (int)limit, text);
}

size_t text_width(const char *text) {
    size_t width = 0;
    for (; *text; text++)
        width += ((unsigned char)*text & 0xc0) != 0x80;
    return width;
}

char *text_trim(char *text) {
    static const char blanks[] = " \t\r\n";
    text += strspn(text, blanks);
    for (size_t end = strlen(text); end > 0 && strchr(blanks, text[end - 1]); end--)
        text[end - 1] = '\0';
    return text;
}

char *text_squeeze(char *text) {
    for (char *at = text; (at = strstr(at, "\xc2\xa0")) != NULL;)
        at[0] = at[1] = ' ';
    text = text_trim(text);
    char *to = text;
    for (const char *from = text; *from; to++) {
        size_t blanks = strspn(from, " \t");
        *to = (char)(blanks ? ' ' : *from);
        from += blanks ? blanks : 1;
    }
    *to = '\0';
    return text;
}

char *text_replace(char *text, const char *part, const char *with) {
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    const char *rest = text;
    for (const char *found; (found = strstr(rest, part)); rest = found + strlen(part))
        fprintf(out, "%.*s%s", (int)(found - rest), rest, with);
    fputs(rest, out);
    free(text);
    return buffer_close(&buffer);
}

void print_indented(FILE *out, const char *prefix, const char *text) {
    while (*text) {
        size_t length = strcspn(text, "\n");
        fprintf(out, "%s%.*s\n", prefix, (int)length, text);
        text += length + (text[length] == '\n');
    }
}

void print_wrapped(FILE *out, const char *prefix, const char *text) {
    size_t column = 0;
    for (text += strspn(text, " \n"); *text; text += strspn(text, " \n")) {
        size_t length = strcspn(text, " \n");
        if (column > 0 && column + 1 + length > PARAGRAPH_WIDTH) {
            fputc('\n', out);
            column = 0;
        }
        const char *before = column ? " " : prefix;
        fprintf(out, "%s%.*s", before, (int)length, text);
        column += strlen(before) + length;
        text += length;
    }
    if (column > 0)
        fputc('\n', out);
}

void print_quoted(FILE *out, const char *word) {
    static const char safe[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:,@";
    if (*word && word[strspn(word, safe)] == '\0') {
        fputs(word, out);
        return;
    }
    fputc('\'', out);
    for (; *word; word++) {
        if (*word == '\'')
            fputs("'\\''", out);
        else
            fputc(*word, out);
    }
    fputc('\'', out);
}

const struct style plain_style = {"", "", "", "", "", ""};

bool is_terminal(FILE *stream) {
    const char *type = getenv("TERM");
    return isatty(fileno(stream)) && !(type && strcmp(type, "dumb") == 0);
}

const struct style *style_of(FILE *stream) {
    static const struct style colour = {"\033[1m",  "\033[2m",  "\033[31m",
                                        "\033[32m", "\033[33m", "\033[0m"};
    const char *refusal = getenv("NO_COLOR");
    return is_terminal(stream) && !(refusal && *refusal) ? &colour : &plain_style;
}

/* Drops whole lines until the tail is within the limit. */
static void shorten_tail(struct excerpt *excerpt, size_t limit) {
    size_t start = 0;
    while (excerpt->tail_size - start > limit) {
        start += strcspn(excerpt->tail + start, "\n") + 1;
        excerpt->omitted++;
    }
    excerpt->tail_size -= start;
    memmove(excerpt->tail, excerpt->tail + start, excerpt->tail_size + 1);
}

void excerpt_add(struct excerpt *excerpt, const char *line) {
    char *text = text_shorten(line, EXCERPT_TAIL / 2);
    size_t size = strlen(text) + 1;
    size_t head_limit = (size_t)EXCERPT_HEAD << excerpt->doublings;
    size_t tail_limit = (size_t)EXCERPT_TAIL << excerpt->doublings;
    if (!excerpt->tail && excerpt->head_size + size <= head_limit) {
        strings_take(&excerpt->head, text);
        excerpt->head_size += size;
        return;
    }
    if (!excerpt->tail)
        excerpt->tail = allocate(2, tail_limit);
    if (excerpt->tail_size + size >= 2 * tail_limit)
        shorten_tail(excerpt, tail_limit);
    snprintf(excerpt->tail + excerpt->tail_size, size + 1, "%s\n", text);
    excerpt->tail_size += size;
    free(text);
}

char *excerpt_text(const struct excerpt *excerpt) {
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    for (size_t i = 0; i < excerpt->head.count; i++)
        fprintf(out, "%s\n", excerpt->head.items[i]);
    if (excerpt->omitted)
        fprintf(out, "[%zu lines omitted]\n", excerpt->omitted);
    if (excerpt->tail)
        fputs(excerpt->tail, out);
    return buffer_close(&buffer);
}

void excerpt_free(struct excerpt *excerpt) {
    strings_free(&excerpt->head);
    free(excerpt->tail);
    *excerpt = (struct excerpt){0};
}
