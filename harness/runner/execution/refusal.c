#include "refusal.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

enum {
    NOT_EXECUTABLE = 126,
    NOT_FOUND = 127,
    REASON_LIMIT = 200
};

bool refusal_is_the_shells(const struct process *process) {
    int code = WIFEXITED(process->status) ? WEXITSTATUS(process->status) : 0;
    return !process->stopping && (code == NOT_EXECUTABLE || code == NOT_FOUND);
}

/* Drops each word such as /path/case.kt:12:3: */
static void drop_places(char *line) {
    for (char *end = line; (end = strstr(end, ".kt"));) {
        char *start = end;
        while (start > line && start[-1] != ' ')
            start--;
        end += strlen(".kt");
        if (*end && !strchr(":( ", *end))
            continue;
        end += strspn(end, ":(,)0123456789 ");
        end = memmove(start, end, strlen(end) + 1);
    }
}

/* How surely the line gives the reason; 0 if it does not. */
static int weight_of(const char *line) {
    if (!*line || strcasestr(line, "warning:") || strncmp(line, "w: ", strlen("w: ")) == 0)
        return 0;
    if (strcasestr(line, "error:") || strncmp(line, "e: ", strlen("e: ")) == 0)
        return 3;
    return strcasestr(line, "error") || strstr(line, "Exception") ? 2 : 1;
}

/* The first of the weightiest lines; but a shell complains last. */
static const char *telling_line(char *text, bool last) {
    const char *best = "";
    for (char *line; (line = strsep(&text, "\n"));) {
        drop_places(line);
        line = text_trim(line);
        if (last ? *line != '\0' : weight_of(line) > weight_of(best))
            best = line;
    }
    return best;
}

char *refusal_reason(const struct process *process, const struct excerpt *output) {
    char *text = excerpt_text(output);
    const char *line = telling_line(text, refusal_is_the_shells(process));
    char *fate = process_fate(process);
    char *reason = *line && WIFEXITED(process->status) ? text_shorten(line, REASON_LIMIT)
                                                       : format("The command %s.", fate);
    free(fate);
    free(text);
    return reason;
}
