/* Programs as text. */
#include "program.h"

#include <string.h>

void fuzz_append(fuzz_text *to, const char *text) {
    size_t used = strlen(to->text);
    snprintf(to->text + used, sizeof to->text - used, "%s", text);
}

static void append_operation(fuzz_text *to, const fuzz_operation *operation) {
    const fuzz_form *form = &fuzz_forms[operation->code];
    fuzz_append(to, form->word);
    for (int a = 0; a < FUZZ_MAX_ARGUMENTS && form->arguments[a]; a++) {
        fuzz_append(to, a ? "," : "(");
        fuzz_append(to, form->arguments[a][operation->arguments[a]].word);
    }
    fuzz_append(to, form->arguments[0] ? ")" : "");
}

fuzz_text fuzz_format(const fuzz_program *program) {
    fuzz_text text = {""};
    for (int i = 0; i < program->length; i++) {
        bool last = i + 1 == program->length;
        int depth = program->operations[i].depth;
        int next_depth = last ? 0 : program->operations[i + 1].depth;
        append_operation(&text, &program->operations[i]);
        for (int closed = next_depth; closed < depth; closed++)
            fuzz_append(&text, "}");
        if (!last)
            fuzz_append(&text, next_depth > depth ? "{" : ";");
    }
    return text;
}

void fuzz_print(FILE *out, const fuzz_program *program) {
    for (int i = 0; i < program->length; i++) {
        fuzz_text line = {""};
        append_operation(&line, &program->operations[i]);
        fprintf(out, "  %2d  %*s%s\n", i + 1, 4 * program->operations[i].depth, "", line.text);
    }
}

/* Moves past `token` if it comes next, and is not just the start of a longer word. */
static bool take(const char **rest, const char *token) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyz0123456789-";
    *rest += strspn(*rest, " \t\r\n");
    size_t length = strlen(token);
    if (strncmp(*rest, token, length) != 0 ||
        (strspn(token, letters) && strspn(*rest, letters) != length))
        return false;
    *rest += length;
    return true;
}

static const char *parse_operation(const char **rest, fuzz_operation *operation) {
    while (!take(rest, fuzz_forms[operation->code].word))
        if (++operation->code == FUZZ_CODE_COUNT)
            return "expected an operation";
    const fuzz_form *form = &fuzz_forms[operation->code];
    for (int a = 0; a < FUZZ_MAX_ARGUMENTS && form->arguments[a]; a++) {
        if (!take(rest, a ? "," : "("))
            return "expected another argument";
        while (!take(rest, form->arguments[a][operation->arguments[a]].word))
            if (!form->arguments[a][++operation->arguments[a]].word)
                return "not a value of this argument";
    }
    return form->arguments[0] && !take(rest, ")") ? "expected )" : NULL;
}

const char *fuzz_parse(const char *text, fuzz_program *program, const char **rest) {
    *program = (fuzz_program){0};
    *rest = text;
    for (int depth = 0;;) {
        if (program->length == FUZZ_MAX_OPERATIONS)
            return "a program has at most 24 operations";
        fuzz_operation *operation = &program->operations[program->length++];
        operation->depth = depth;
        const char *start = *rest;
        const char *error = parse_operation(rest, operation);
        if (error)
            return error;
        if (!fuzz_is_valid(program)) {
            *rest = start;
            return "this operation cannot stand here";
        }
        if (take(rest, "{")) {
            depth++;
            continue;
        }
        while (depth > 0 && take(rest, "}"))
            depth--;
        if (!take(rest, ";"))
            return depth > 0 ? "expected ; or }" : **rest ? "expected ;" : NULL;
    }
}
