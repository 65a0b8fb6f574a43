#include "menu.h"

#include <string.h>

static fuzz_text word_of(const fuzz_form *form, const fuzz_choice *choice) {
    fuzz_text word;
    snprintf(word.text, sizeof word.text, "%s:%s", form->word, choice->word);
    return word;
}

static void leave_out_choice(fuzz_menu *menu, int code, int argument, int choice) {
    unsigned *left_out = &menu->choices[code][argument];
    *left_out |= 1U << choice;
    if (!fuzz_forms[code].arguments[argument][__builtin_ctz(~*left_out)].word)
        menu->operations[code] = true;
}

bool fuzz_leave_out(fuzz_menu *menu, const char *word) {
    for (int code = 0; code < FUZZ_CODE_COUNT; code++) {
        const fuzz_form *form = &fuzz_forms[code];
        if (strcmp(form->word, word) == 0) {
            menu->operations[code] = true;
            return true;
        }
        for (int a = 0; a < FUZZ_MAX_ARGUMENTS && form->arguments[a]; a++) {
            for (int c = 0; form->arguments[a][c].word; c++) {
                if (strcmp(word_of(form, &form->arguments[a][c]).text, word) == 0) {
                    leave_out_choice(menu, code, a, c);
                    return true;
                }
            }
        }
    }
    return false;
}

static fuzz_text leave_out_choices(fuzz_menu *menu, int code, const char *need) {
    const fuzz_form *form = &fuzz_forms[code];
    fuzz_text gone = {""};
    for (int a = 0; a < FUZZ_MAX_ARGUMENTS && form->arguments[a]; a++) {
        for (int c = 0; form->arguments[a][c].word; c++) {
            const fuzz_choice *choice = &form->arguments[a][c];
            if (!(menu->choices[code][a] >> c & 1) && fuzz_mentions(choice->needs, need)) {
                leave_out_choice(menu, code, a, c);
                fuzz_append(&gone, " ");
                fuzz_append(&gone, word_of(form, choice).text);
            }
        }
    }
    return gone;
}

fuzz_text fuzz_do_without(fuzz_menu *menu, const char *need) {
    fuzz_text gone = {""};
    for (int code = 0; code < FUZZ_CODE_COUNT; code++) {
        if (menu->operations[code])
            continue;
        fuzz_text choices = leave_out_choices(menu, code, need);
        if (menu->operations[code] || fuzz_mentions(fuzz_forms[code].needs, need)) {
            menu->operations[code] = true;
            fuzz_append(&gone, " ");
            fuzz_append(&gone, fuzz_forms[code].word);
        } else {
            fuzz_append(&gone, choices.text);
        }
    }
    return gone;
}

fuzz_code fuzz_opening(const fuzz_menu *menu) {
    static const fuzz_code openings[] = {FUZZ_START, FUZZ_LAUNCH, FUZZ_ASYNC, FUZZ_JOB};
    for (size_t i = 0; i < sizeof openings / sizeof *openings; i++)
        if (!menu->operations[openings[i]])
            return openings[i];
    return FUZZ_CODE_COUNT;
}
