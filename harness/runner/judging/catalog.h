/* The requirements and the cases, read from catalog.json in the runner's home. */
#ifndef KCTS_RUNNER_CATALOG_H
#define KCTS_RUNNER_CATALOG_H

#include "../base/util.h"
#include "log.h"

struct location {
    const char *file; /* Relative to the source tree; null if there is none. */
    int line;
};

struct requirement {
    const char *id, *title, *text, *level, *subject, *source;
    struct location where;
};

/* What a mark leaves open: see docs/cases.md. */
enum freedom {
    FREEDOM_ANY_CANCELLATION,
    FREEDOM_OR,
    FREEDOM_ANY_THREAD,
    FREEDOM_OPTIONAL,
    FREEDOM_EXTRA,
    FREEDOM_LATER,
    FREEDOM_EARLIER,
    FREEDOM_ANY_ORDER,
    FREEDOM_COUNT
};

extern const char *const freedom_names[FREEDOM_COUNT];

struct mark {
    size_t line;
    const char *rule; /* The observed requirement from which the freedom departs. */
    enum freedom freedom;
    struct strings arguments;
};

/* A log as it is written in a row, with its marks and its extra lines. */
struct pattern {
    struct log log;
    struct mark *marks;
    size_t mark_count;
    size_t stands_for; /* An index into the case's logs. */
    const char *rule;  /* If set, the whole log is a departure from that requirement. */
};

struct test_case {
    const char *id, *level;
    const char *subject; /* "compiler" or "runtime"; null stands for the latter. */
    const char *serves;  /* Only of a self-test: "all", "with-machine" or "without-machine". */
    struct strings spec, needs;
    struct strings twin_needs;   /* What its twin needs to compile, which may be more. */
    struct strings bridge_needs; /* The capabilities that it needs of a driver, */
    struct strings features;     /* and the features. */
    struct log *logs;            /* The allowed logs: one, unless the case is a race. */
    size_t log_count;
    struct pattern *patterns; /* None, unless a log has marks. */
    size_t pattern_count;
    struct strings observed; /* The requirements that the marks name. */
    const char *copies;      /* The requirement under which copies of exceptions pass, or null. */
    bool strict;             /* The run wants the exact log, so a legal departure fails. */
    bool race;
    bool crosses;      /* It can run through the bridge. */
    const char *plan;  /* Only of a sweep, whose one log is empty. */
    bool is_replanned; /* That plan is not its own, but one for --deeper or --sequence. */
    bool is_replayed;  /* It is for --sequence. */
    bool is_main;      /* Its twin is a main function, so it is in no program with others. */
    const char *since; /* The release that brought it; null stands for 1.0. */
    struct location machine, twin;
};

struct catalog {
    struct json_t *json; /* Owns the constant strings above. */
    const char *version;
    struct strings capabilities;
    struct requirement *requirements;
    size_t requirement_count;
    struct test_case *cases;
    size_t case_count;
    struct test_case *self_tests; /* Of the twins' support code. They test no requirement. */
    size_t self_test_count;
};

/* A path under $KCTS_HOME, or else under the executable's folder. The caller frees it. */
char *home_path(const char *name);
/* Takes the name, and returns that file's text, which the caller frees. Dies if there is none. */
char *home_read(char *name);

/* Dies if the catalog is missing or unsound. It lasts as long as the process. */
void catalog_load(struct catalog *catalog);

/* Null if there is no such id. */
const struct test_case *catalog_case(const struct catalog *catalog, const char *id);
const struct test_case *catalog_self_test(const struct catalog *catalog, const char *id);
const struct requirement *catalog_requirement(const struct catalog *catalog, const char *id);

/* Whether the case rests on the support code that the self-test tests. */
bool self_test_serves(const struct test_case *self_test, const struct test_case *test);

/* The release that brought the capability; null stands for 1.0. */
const char *catalog_since(const struct catalog *catalog, const char *capability);

/* Sets `matched[i]` for each case that the pattern names, and returns how many it names.
 * A pattern is a case's id, or else a glob that matches an id or one of its folders. */
size_t catalog_match(const struct catalog *catalog, const char *pattern, bool *matched);

struct selection {
    struct strings patterns, spec;
    const char *subject;  /* Or null. */
    size_t shard, shards; /* Shard 1 is the first; no shards means all cases. */
    bool only_races;
    bool only_failed; /* The caller of `catalog_select` applies it. */
};

/* Takes the argument of --subject. Dies if it is none, or is the second. */
void selection_set_subject(struct selection *selection, const char *subject);
/* One flag a case, which the caller frees. It takes no notice of shards. */
bool *catalog_choose(const struct catalog *catalog, const struct selection *selection);
/* The same, of one shard. Dies if a pattern or a spec id selects nothing. */
bool *catalog_select(const struct catalog *catalog, const struct selection *selection);
void selection_free(struct selection *selection);

#endif
