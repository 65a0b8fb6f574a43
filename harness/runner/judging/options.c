#include "options.h"

const char *mode_option(enum mode mode) {
    static const char *const options[] = {"",      "--adapter", "--exec",  "--each",
                                          "--log", "--jvm",     "--driver"};
    return options[mode];
}
