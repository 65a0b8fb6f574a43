/* The files that `kcts export-kotlin` writes: see docs/compilers.md. */
#ifndef KCTS_RUNNER_EXPORT_H
#define KCTS_RUNNER_EXPORT_H

#include "../judging/platform.h"

enum export_format {
    FORMAT_PROTOCOL, /* For kcts to judge. */
    FORMAT_BOX,
    FORMAT_STDOUT
};

struct export_request {
    struct selection selection;
    struct platform platform;
    enum export_format format;
};

struct export {
    struct strings paths, texts; /* In step. The paths are relative. */
    size_t case_count, left_out;
};

/* Dies if the suite's files are unsound, or if the request leaves no case. */
void export_prepare(struct export *export, const struct export_request *request);
void export_free(struct export *export);

#endif
