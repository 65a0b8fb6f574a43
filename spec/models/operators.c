/* The table of flow operators, which pipeline.c holds to the laws. */
#include "pipeline.h"

#define OPERATOR(name, kotlin, role, traits)                                                       \
    {                                                                                              \
        name, "flow = " kotlin, add_stage, NULL, {role, traits}, .applies = can_add_stage,         \
                                                                 .is_subject = true                \
    }
#define TERMINAL(name, kotlin, role, traits)                                                       \
    {                                                                                              \
        name, "val collector = launch { " kotlin " }", begin_collection, NULL,                     \
            {role, CALLS_FOR_A_VALUE | (traits)}, .applies = can_collect                           \
    }

enum {
    CALLS = CALLS_FOR_A_VALUE,
    LATEST = CONCURRENT | DROPS,
    COMBINES = CALLS | LATEST | OUTLASTS | NEEDS_A_VALUE
};

const struct operation operator_model[] = {
    OPERATOR("transform", "flow.transform { visit(#); emit(it) }", PASSES, CALLS),
    OPERATOR("map", "flow.map { visit(#); it }", PASSES, CALLS),
    OPERATOR("filter", "flow.filter { visit(#); true }", PASSES, CALLS),
    OPERATOR("on-each", "flow.onEach { visit(#) }", PASSES, CALLS),
    OPERATOR("take", "flow.take(2)", TAKES, 0),
    OPERATOR("take-while", "flow.takeWhile { visit(#) != 2 }", REFUSES, CALLS),
    OPERATOR("cancellable", "flow.cancellable()", PASSES, 0),
    OPERATOR("on-start", "flow.onStart { visit(#) }", STARTS, CALLS_ONCE),
    OPERATOR("on-flow-completion", "flow.onCompletion { see(it); visit(#) }", COMPLETES,
             CALLS_ONCE),
    OPERATOR("catch", "flow.catch { see(it); visit(#) }", CATCHES, CALLS_ONCE),
    OPERATOR("retry", "flow.retry(1) { visit(#); true }", RETRIES, CALLS_ONCE),
    OPERATOR("retry-when", "flow.retryWhen { _, n -> n == 0L && visit(#) > 0 }", RETRIES,
             CALLS_ONCE),
    OPERATOR("in-flow", "flow.let { up -> flow { up.collect { emit(it) } } }", PASSES, 0),

    OPERATOR("buffer", "flow.buffer()", PASSES, CONCURRENT),
    OPERATOR("buffer-of", "flow.buffer(@)", PASSES, CONCURRENT),
    OPERATOR("buffer-drop-latest", "flow.buffer(1, DROP_LATEST)", PASSES, LATEST),
    OPERATOR("conflate", "flow.conflate()", PASSES, LATEST),
    OPERATOR("flow-on-element", "flow.flowOn(element#)", GIVES_AN_ELEMENT, CONCURRENT),
    OPERATOR("flow-on-dispatcher", "flow.flowOn(dispatcher#)", GIVES_A_DISPATCHER, CONCURRENT),
    OPERATOR("in-channel-flow", "flow.let { up -> channelFlow { up.collect { send(it) } } }",
             PASSES, CONCURRENT),
    OPERATOR("in-callback-flow",
             "flow.let { up -> callbackFlow { up.collect { send(it) }; close() } }", PASSES,
             CONCURRENT),

    OPERATOR("merge", "merge(flow, partner(values = 0))", PASSES, CONCURRENT | OUTLASTS),
    OPERATOR("merge-second", "merge(partner(values = 0), flow)", PASSES, CONCURRENT | OUTLASTS),
    OPERATOR("flat-map-concat", "flow.flatMapConcat { visit(#); flowOf(it) }", PASSES, CALLS),
    OPERATOR("flat-map-merge", "flow.flatMapMerge(@) { visit(#); flowOf(it) }", PASSES,
             CALLS | CONCURRENT),
    OPERATOR("in-flat-map-concat", "flow.let { up -> flowOf(0).flatMapConcat { up } }", PASSES, 0),
    OPERATOR("in-flat-map-merge", "flow.let { up -> flowOf(0).flatMapMerge(@) { up } }", PASSES,
             CONCURRENT),
    OPERATOR("transform-latest", "flow.transformLatest { visit(#); emit(it) }", PASSES,
             CALLS | LATEST),
    OPERATOR("in-transform-latest",
             "flow.let { up -> flowOf(0).transformLatest { up.collect { emit(it) } } }", PASSES,
             CONCURRENT),
    OPERATOR("zip", "flow.zip(endless(values = 9)) { a, _ -> visit(#); a }", PASSES,
             CALLS | CONCURRENT),
    OPERATOR("zip-second", "endless(values = 9).zip(flow) { _, b -> visit(#); b }", PASSES,
             CALLS | CONCURRENT),
    OPERATOR("combine", "flow.combine(partner(values = 1)) { a, _ -> visit(#); a }", PASSES,
             COMBINES),
    OPERATOR("combine-second", "partner(values = 1).combine(flow) { _, b -> visit(#); b }", PASSES,
             COMBINES),

    OPERATOR("debounce", "flow.debounce(10)", PASSES, LATEST),
    OPERATOR("sample", "flow.sample(10)", PASSES, LATEST | DROPS_THE_LAST),
    OPERATOR("timeout", "flow.timeout(1.minutes)", PASSES, CONCURRENT),

    TERMINAL("by-collect", "flow.collect { see(it); visit(0) }", PASSES, 0),
    TERMINAL("by-first", "flow.first { see(it); visit(0) == 2 }", TAKES, 0),
    TERMINAL("by-launch-in", "coroutineScope { flow.onEach { see(it); visit(0) }.launchIn(this) }",
             PASSES, 0),
    TERMINAL(
        "by-produce-in",
        "coroutineScope { flow.produceIn(this).consumeAsFlow().collect { see(it); visit(0) } }",
        PASSES, CONCURRENT),
    TERMINAL("by-collect-latest", "flow.collectLatest { see(it); visit(0) }", PASSES, LATEST),
    {0},
};
