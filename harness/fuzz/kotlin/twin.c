#include "twin.h"

#include <stdlib.h>
#include <string.h>

/* The code so far. In statements, %R stays until a callee says what it returns from. */
typedef struct hole {
    const char *code;
    bool statements;
    const kotlin_type *type;
    const char *suffix;
} hole;

/* Frees the text. */
static char *replace(char *text, const char *old, const char *new) {
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    const char *rest = text;
    for (const char *found; (found = strstr(rest, old)); rest = found + strlen(old))
        fprintf(out, "%.*s%s", (int)(found - rest), rest, new);
    fputs(rest, out);
    free(text);
    return buffer_close(&buffer);
}

/* A space outside all brackets means an operator or a keyword. */
static bool needs_parentheses(const char *code) {
    for (int depth = 0; *code; code++) {
        depth += (strchr("([{", *code) != NULL) - (strchr(")]}", *code) != NULL);
        if (*code == ' ' && depth == 0)
            return true;
    }
    return false;
}

static void print_lambda(FILE *out, const hole *inner) {
    char *labelled = format("return@l%s", inner->suffix);
    char *body = replace(copy(inner->code), "%R", labelled);
    if (strstr(inner->code, "%R"))
        fprintf(out, "l%s@", inner->suffix);
    fprintf(out, "{ %s }", body);
    free(body);
    free(labelled);
}

static void print_placeholder(FILE *out, char letter, const hole *inner) {
    const kotlin_type *type = inner->type;
    switch (letter) {
    case 'E':
    case 'P':
        fprintf(out, letter == 'P' && needs_parentheses(inner->code) ? "(%s)" : "%s", inner->code);
        break;
    case 'S':
        fprintf(out, inner->statements ? "%s" : "%%R %s", inner->code);
        break;
    case 'F':
        fprintf(out, inner->statements ? "{ %s }" : "= %s", inner->code);
        break;
    case 'L':
        print_lambda(out, inner);
        break;
    case 'T':
    case 'N':
        fprintf(out, letter == 'N' && !(type->traits & TRAIT_NULLABLE) ? "%s?" : "%s", type->text);
        break;
    case 'A':
    case 'B':
        fputs(letter == 'A' ? type->a : type->b, out);
        break;
    default:
        fprintf(out, "%%%c", letter);
    }
}

static char *expand(const char *template, const hole *inner) {
    struct buffer buffer;
    FILE *out = buffer_open(&buffer);
    for (const char *at = template; *at; at++) {
        if (*at == '%')
            print_placeholder(out, *++at, inner);
        else if (*at == '#')
            fputs(inner->suffix, out);
        else
            fputc(*at, out);
    }
    return buffer_close(&buffer);
}

static char *without_suspend(char *text) {
    return replace(replace(text, "suspend ", ""), "later<", "note<");
}

kotlin_twin twin_write(const kotlin_recipe *recipe, bool suspends, const char *tag) {
    struct buffer declarations;
    FILE *out = buffer_open(&declarations);
    char *code = copy("");
    hole inner = {.type = recipe->type};
    for (size_t i = 0; i < recipe->length; i++) {
        const kotlin_shape *shape = i == 0 && !suspends ? kotlin_points : recipe->steps[i].shape;
        char *suffix = format("%s%zu", tag, i);
        inner.code = code;
        inner.suffix = suffix;
        if (shape->declares) {
            char *lines = replace(expand(shape->declares, &inner), "%R", "return");
            fprintf(out, "%s\n", lines);
            free(lines);
        }
        char *outer = expand(shape->text, &inner);
        free(code);
        free(suffix);
        inner.statements = kotlin_gives_statements(recipe->steps[i].kind);
        inner.type = shape->gives ? kotlin_type_named(shape->gives) : inner.type;
        code = inner.statements ? outer : replace(outer, "%R", "return");
    }
    kotlin_twin twin = {buffer_close(&declarations), code};
    return suspends ? twin
                    : (kotlin_twin){without_suspend(twin.declarations), without_suspend(code)};
}

bool twin_mentions(const kotlin_twin *twin, const char *text) {
    return strstr(twin->declarations, text) || strstr(twin->function, text);
}

void twin_free(kotlin_twin *twin) {
    free(twin->declarations);
    free(twin->function);
}
