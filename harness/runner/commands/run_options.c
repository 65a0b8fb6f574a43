#include "run_options.h"

#include "../base/arguments.h"
#include "../base/text.h"
#include "../execution/jvm.h"
#include "../execution/process.h"
#include "../execution/shell.h"
#include "run_explore.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_JOBS_LIMIT = 8,
    REPEAT_LIMIT = 1000000000,
    SHARD_LIMIT = 100000,
    DEPTH_LIMIT = 4
};
enum {
    DEFAULT_TIMEOUT = 10,
    DEFAULT_EACH_TIMEOUT = 120,
    TIMEOUT_LIMIT = 86400,
    PATIENCE_LIMIT = 1000000000
};
static const double patience_in_timeouts = 4.5;

static const char help[] =
    "Usage: kcts run [PATTERN...] [OPTION...]\n"
    "Runs the cases on an implementation, and judges their event logs.\n"
    "A pattern is a case's id, a folder of cases, or a glob.\n"
    "\n"
    "Implementation (the reference, libkont, unless one is named):\n"
    "  --adapter FILE.so        a runtime behind the adapter ABI\n"
    "  --driver 'COMMAND'       a port in any language, through the bridge\n"
    "  --exec 'COMMAND'         a program that speaks the line protocol; ids are appended\n"
    "  --each 'COMMAND {}'      a command that runs one Kotlin file; {} is the twin's path\n"
    "    --compile 'COMMAND {}' run this first; a file that it refuses is `rejected`\n"
    "                           (both commands get a new folder in $KCTS_OUT)\n"
    "    --capabilities LIST    skip the twins that need more than these, core and threads\n"
    "    --no-threads           the platform has one thread, as JavaScript has\n"
    "    --threads FILE.kt      the platform's own support for threads, in place of the JVM's\n"
    "  --jvm 'COMMAND'          a `java` command, as with an agent; it runs the prebuilt twins\n"
    "    --classpath JARS       a fork, an optimiser's output, or the agent's libraries\n"
    "  --name NAME              with --each or --jvm: the implementation's name in the results\n"
    "  --version VERSION        and its version\n"
    "  --log FILE               output recorded elsewhere; - is standard input\n"
    "  --wrap 'COMMAND'         put this before the command, as in --wrap 'valgrind -q'\n"
    "\n"
    "Selection:\n"
    "  --spec ID                only cases of this requirement (a glob; repeatable)\n"
    "  --subject WHAT           only cases that test the compiler, or the runtime\n"
    "  --shard I/N              only the Ith of N equal parts\n"
    "  --only-failed            only the cases that failed in the --baseline\n"
    "\n"
    "Judgement:\n"
    "  --strict                 a log that differs from observed behaviour fails the run too\n"
    "  --require CAPABILITY     fail, not skip, for want of it; or `all` (repeatable)\n"
    "  --allow-rejected         skip, not fail, the files that --compile refuses\n"
    "  --known-failures FILE    cases that are expected to fail\n"
    "  --update-known-failures  rewrite that file from this run; --repeat finds flaky cases\n"
    "  --baseline OLD.json      say what was mended, got further or broke since these results\n"
    "\n"
    "Execution:\n"
    "  --jobs N                 processes at once (default: the processors, at most 8;\n"
    "                           1 with --each, whose runs might share a file)\n"
    "  --timeout SECONDS        for each case (default: 10, or 120 with --each)\n"
    "  --patience SECONDS       stop a failing run once its failures have cost so long\n"
    "                           (default: 45, or 4.5 times a longer time-out)\n"
    "  --repeat N               run each case N times; it must pass every time\n"
    "  --isolate                one process a case\n"
    "  --fail-fast              stop at the first failure\n"
    "\n"
    "Sweeps, which play every short sequence of operations:\n"
    "  --deeper N               N operations longer, with 10^N times the walks and the rounds\n"
    "  --sequence TEXT          play only the sequence that a failure printed\n"
    "\n"
    "Exploring, for a runtime compiled with `pkg-config --cflags --libs kcts-explore`:\n"
    "  --explore                run only the races, each under every schedule up to a bound\n"
    "    --preemptions N        the bound (default: 2)\n"
    "    --max-schedules N      for each race (default: 200000)\n"
    "    --sync-only            never switch threads at a plain read or write\n"
    "  --schedule TEXT          run one race under the schedule that a failure printed\n"
    "\n"
    "Output:\n"
    "  --json FILE              write the results as JSON\n"
    "  --junit FILE             write them as JUnit XML\n"
    "  --tap                    print TAP\n"
    "  --quiet                  print only what fails the run, and the summary\n"
    "  --verbose                explain every failure, known ones too; tally races that pass\n"
    "  --trace                  print each case's calls to an adapter or a driver\n"
    "\n"
    "Exit status: 0 conforms, 1 does not conform, 2 could not judge, as when no case passed\n"
    "or failed as listed.\n";

enum option_code {
    ADAPTER = 256,
    DRIVER,
    EXEC,
    EACH,
    COMPILE,
    CAPABILITIES,
    NO_THREADS,
    THREADS,
    NAME,
    VERSION,
    JVM,
    CLASSPATH,
    LOG,
    WRAP,
    SPEC,
    SUBJECT,
    SHARD,
    STRICT,
    REQUIRE,
    ALLOW_REJECTED,
    KNOWN_FAILURES,
    UPDATE_KNOWN_FAILURES,
    BASELINE,
    ONLY_FAILED,
    JOBS,
    TIMEOUT,
    PATIENCE,
    REPEAT,
    ISOLATE,
    FAIL_FAST,
    DEEPER,
    SEQUENCE,
    EXPLORE,
    PREEMPTIONS,
    MAX_SCHEDULES,
    SYNC_ONLY,
    SCHEDULE,
    JSON,
    JUNIT,
    TAP,
    QUIET,
    VERBOSE,
    TRACE
};

static const struct option table[] = {
    {"adapter", required_argument, NULL, ADAPTER},
    {"driver", required_argument, NULL, DRIVER},
    {"exec", required_argument, NULL, EXEC},
    {"each", required_argument, NULL, EACH},
    {"compile", required_argument, NULL, COMPILE},
    {"capabilities", required_argument, NULL, CAPABILITIES},
    {"no-threads", no_argument, NULL, NO_THREADS},
    {"threads", required_argument, NULL, THREADS},
    {"name", required_argument, NULL, NAME},
    {"version", required_argument, NULL, VERSION},
    {"jvm", required_argument, NULL, JVM},
    {"classpath", required_argument, NULL, CLASSPATH},
    {"log", required_argument, NULL, LOG},
    {"wrap", required_argument, NULL, WRAP},
    {"spec", required_argument, NULL, SPEC},
    {"subject", required_argument, NULL, SUBJECT},
    {"shard", required_argument, NULL, SHARD},
    {"strict", no_argument, NULL, STRICT},
    {"require", required_argument, NULL, REQUIRE},
    {"allow-rejected", no_argument, NULL, ALLOW_REJECTED},
    {"known-failures", required_argument, NULL, KNOWN_FAILURES},
    {"update-known-failures", no_argument, NULL, UPDATE_KNOWN_FAILURES},
    {"baseline", required_argument, NULL, BASELINE},
    {"only-failed", no_argument, NULL, ONLY_FAILED},
    {"jobs", required_argument, NULL, JOBS},
    {"timeout", required_argument, NULL, TIMEOUT},
    {"patience", required_argument, NULL, PATIENCE},
    {"repeat", required_argument, NULL, REPEAT},
    {"isolate", no_argument, NULL, ISOLATE},
    {"fail-fast", no_argument, NULL, FAIL_FAST},
    {"deeper", required_argument, NULL, DEEPER},
    {"sequence", required_argument, NULL, SEQUENCE},
    {"explore", no_argument, NULL, EXPLORE},
    {"preemptions", required_argument, NULL, PREEMPTIONS},
    {"max-schedules", required_argument, NULL, MAX_SCHEDULES},
    {"sync-only", no_argument, NULL, SYNC_ONLY},
    {"schedule", required_argument, NULL, SCHEDULE},
    {"json", required_argument, NULL, JSON},
    {"junit", required_argument, NULL, JUNIT},
    {"tap", no_argument, NULL, TAP},
    {"quiet", no_argument, NULL, QUIET},
    {"verbose", no_argument, NULL, VERBOSE},
    {"trace", no_argument, NULL, TRACE},
    {"help", no_argument, NULL, 'h'},
    {0}};

static const char *nonempty(const char *option, const char *value) {
    if (!*value)
        die("%s needs a value that is not empty", option);
    return value;
}

static void set_once(const char **slot, const char *option, const char *value) {
    if (*slot)
        die("%s may be given only once", option);
    *slot = nonempty(option, value);
}

static void set_mode(struct implementation *implementation, enum mode mode, const char *target) {
    if (implementation->mode != MODE_REFERENCE)
        die("%s and %s each name an implementation; give one", mode_option(implementation->mode),
            mode_option(mode));
    implementation->mode = mode;
    implementation->target = nonempty(mode_option(mode), target);
}

static void parse_shard(struct selection *selection, const char *text) {
    char *index = copy(text);
    char *slash = strchr(index, '/');
    if (!slash)
        die("--shard needs I/N, such as 1/4, not '%s'", text);
    *slash = '\0';
    selection->shards = parse_count("N in --shard I/N", slash + 1, SHARD_LIMIT);
    selection->shard = parse_count("I in --shard I/N", index, selection->shards);
    free(index);
}

static double parse_seconds(const char *option, const char *text, int limit) {
    char *end = NULL;
    double seconds = strtod(text, &end);
    if (*end || !(seconds > 0 && seconds <= limit))
        die("%s needs seconds, above 0 and at most %d, not '%s'", option, limit, text);
    return seconds;
}

static void apply(struct options *options, int option, char *value) {
    options->strict |= option == STRICT;
    options->allow_rejected |= option == ALLOW_REJECTED;
    options->update_known_failures |= option == UPDATE_KNOWN_FAILURES;
    options->selection.only_failed |= option == ONLY_FAILED;
    options->isolate |= option == ISOLATE;
    options->fail_fast |= option == FAIL_FAST;
    options->tap |= option == TAP;
    options->quiet |= option == QUIET;
    options->verbose |= option == VERBOSE;
    options->trace |= option == TRACE;
    options->timeout_given |= option == TIMEOUT;
    options->implementation.platform.no_threads |= option == NO_THREADS;
    struct exploring *exploring = &options->implementation.exploring;
    exploring->on |= option == EXPLORE;
    exploring->sync_only |= option == SYNC_ONLY;
    switch (option) {
    case ADAPTER:
        set_mode(&options->implementation, MODE_ADAPTER, value);
        break;
    case DRIVER:
        set_mode(&options->implementation, MODE_DRIVER, text_trim(value));
        break;
    case EXEC:
        set_mode(&options->implementation, MODE_EXEC, text_trim(value));
        break;
    case EACH:
        set_mode(&options->implementation, MODE_EACH, text_trim(value));
        break;
    case CAPABILITIES:
        platform_name(&options->implementation.platform, value);
        break;
    case COMPILE:
        set_once(&options->implementation.compile, "--compile", text_trim(value));
        break;
    case THREADS:
        own_threads_load(&options->implementation.platform.threads, value);
        break;
    case NAME:
        options->implementation.platform.name = parse_word("--name", value);
        break;
    case VERSION:
        options->implementation.platform.version = parse_word("--version", value);
        break;
    case JVM:
        set_mode(&options->implementation, MODE_JVM, text_trim(value));
        break;
    case CLASSPATH:
        set_once(&options->implementation.jvm.given, "--classpath", text_trim(value));
        break;
    case LOG:
        set_mode(&options->implementation, MODE_LOG, value);
        break;
    case WRAP:
        set_once(&options->implementation.wrap, "--wrap", text_trim(value));
        break;
    case SPEC:
        parse_list("--spec", value, &options->selection.spec);
        break;
    case SUBJECT:
        selection_set_subject(&options->selection, value);
        break;
    case SHARD:
        parse_shard(&options->selection, value);
        break;
    case REQUIRE:
        parse_list("--require", value, &options->required);
        break;
    case KNOWN_FAILURES:
        set_once(&options->known_failures, "--known-failures", value);
        break;
    case BASELINE:
        set_once(&options->baseline, "--baseline", value);
        break;
    case JOBS:
        options->jobs = parse_count("--jobs", value, PROCESS_LIMIT);
        break;
    case TIMEOUT:
        options->timeout = parse_seconds("--timeout", value, TIMEOUT_LIMIT);
        break;
    case PATIENCE:
        options->patience = parse_seconds("--patience", value, PATIENCE_LIMIT);
        break;
    case REPEAT:
        options->repeat = parse_count("--repeat", value, REPEAT_LIMIT);
        break;
    case DEEPER:
        options->deeper = parse_count("--deeper", value, DEPTH_LIMIT);
        break;
    case SEQUENCE:
        set_once(&options->sequence, "--sequence", text_trim(value));
        break;
    case PREEMPTIONS:
        exploring->preemptions = parse_count("--preemptions", value, PREEMPTION_LIMIT);
        break;
    case MAX_SCHEDULES:
        exploring->max_schedules = parse_count("--max-schedules", value, SCHEDULE_LIMIT);
        break;
    case SCHEDULE:
        set_once(&exploring->schedule, "--schedule", text_trim(value));
        break;
    case JSON:
        set_once(&options->json, "--json", value);
        break;
    case JUNIT:
        set_once(&options->junit, "--junit", value);
        break;
    default:
        break;
    }
}

static size_t default_jobs(void) {
    cpu_set_t processors;
    if (sched_getaffinity(0, sizeof processors, &processors) != 0)
        return DEFAULT_JOBS_LIMIT;
    size_t count = (size_t)CPU_COUNT(&processors);
    return count < DEFAULT_JOBS_LIMIT ? count : DEFAULT_JOBS_LIMIT;
}

static void check_each(const struct options *options) {
    const struct implementation *implementation = &options->implementation;
    const struct platform *platform = &implementation->platform;
    const char *compile = implementation->compile;
    if (options->allow_rejected && !compile)
        die("--allow-rejected needs --compile, which tells a refusal from a miscompilation");
    if (implementation->mode != MODE_EACH) {
        if (compile)
            die("--compile needs --each, with the command that runs what it compiled");
        if (platform->no_threads || platform->named.count)
            die("--capabilities and --no-threads go with --each; others say what they can in a hello");
        if (platform->threads.path)
            die("--threads goes with --each, or with export-kotlin");
        if ((platform->name || platform->version) && implementation->mode != MODE_JVM)
            die("--name and --version go with --each or --jvm, or with export-kotlin");
    } else if (compile && !strstr(compile, "{}")) {
        die("--compile needs {} where the twin's path belongs, as in --compile 'my-kotlinc {}'");
    } else if (!compile && !strstr(implementation->target, "{}")) {
        die("--each needs {} where the twin's path belongs, as in --each 'run-kotlin {}'");
    }
}

void options_parse(struct options *options, int argc, char **argv) {
    *options = (struct options){.repeat = 1};
    for (int option; (option = next_option(argc, argv, table, help)) != -1;)
        apply(options, option, optarg);
    for (int i = optind; i < argc; i++)
        strings_include(&options->selection.patterns, argv[i]);

    const struct implementation *implementation = &options->implementation;
    explore_complete_options(options);
    if (!options->jobs)
        options->jobs = implementation->mode == MODE_EACH ? 1 : default_jobs();
    if (!options->timeout_given)
        options->timeout =
            implementation->mode == MODE_EACH ? DEFAULT_EACH_TIMEOUT : DEFAULT_TIMEOUT;
    if (options->patience == 0 && !options->update_known_failures) /* That needs a whole run. */
        options->patience =
            patience_in_timeouts *
            (options->timeout > DEFAULT_TIMEOUT ? options->timeout : DEFAULT_TIMEOUT);
    check_each(options);
    if (implementation->mode == MODE_LOG &&
        (implementation->wrap || options->isolate || options->repeat > 1))
        die("--log starts no process, so --wrap, --isolate and --repeat do not apply");
    if (implementation->wrap && implementation->mode != MODE_REFERENCE &&
        implementation->mode != MODE_ADAPTER && shell_is_compound(implementation->target))
        die("--wrap would reach only the first of the commands in %s; write the wrapper in there, "
            "before the one that it is for",
            mode_option(implementation->mode));
    if (options->trace && implementation->mode == MODE_EACH)
        die("--trace shows calls across the adapter ABI, and the twins of --each make none");
    if (options->trace && options->tap)
        die("--trace and --tap each want standard output; give one");
    if (options->selection.only_failed && !options->baseline)
        die("--only-failed needs --baseline OLD.json");
    if (options->update_known_failures && !options->known_failures)
        die("--update-known-failures needs --known-failures FILE");
    if (options->update_known_failures && options->fail_fast)
        die("--update-known-failures needs a whole run, so it excludes --fail-fast");
    if (implementation->mode == MODE_JVM)
        jvm_prepare(&options->implementation);
    else if (implementation->jvm.given)
        die("--classpath goes with --jvm, as in --jvm java --classpath my-fork.jar");
}

void options_free(struct options *options) {
    selection_free(&options->selection);
    strings_free(&options->required);
    platform_free(&options->implementation.platform);
    free(options->implementation.jvm.class_path);
    free(options->implementation.jvm.known_failures);
}
