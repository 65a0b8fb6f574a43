/* The buffers of the operators that collect several flows. */
#include "shared.h"

static void buffered_by_default(void) {
    measure("flat-map-merge", via_flat_map_merge(measured_source(), 2));
    measure("transform-latest", via_transform_latest(measured_source()));
    measure("one-at-a-time", via_flat_map_merge(measured_source(), 1));
}

static void merge_has_the_default_buffer(void) {
    measure("merge", k_merge(k_list(measured_source())));
}

static void merge_fuses(void) {
    measure("size", buffered(k_merge(k_list(measured_source())), 2));
    measure("flow-on", buffered(elsewhere(k_merge(k_list(measured_source()))), 0));
    measure("produce-in", via_produce_in(buffered(k_merge(k_list(measured_source())), 2)));
    measure("upstream", buffered(k_merge(k_list(buffered(measured_source(), 1))), 2));
}

static void flat_map_merge_fuses(void) {
    measure("zero", buffered(via_flat_map_merge(measured_source(), 2), 0));
    measure("size", buffered(via_flat_map_merge(measured_source(), 2), 100));
    measure("flow-on", elsewhere(via_flat_map_merge(measured_source(), 2)));
    measure("produce-in", via_produce_in(via_flat_map_merge(measured_source(), 2)));
}

static void transform_latest_takes_a_size(void) {
    measure("zero", buffered(via_transform_latest(measured_source()), 0));
    measure("size", buffered(via_transform_latest(measured_source()), 100));
    measure("conflate", k_conflate(via_transform_latest(measured_source())));
}

static void merge_may_drop(void) {
    measure("conflate", k_conflate(k_merge(k_list(measured_source()))));
    measure("latest", k_buffer(k_merge(k_list(measured_source())), 2, KCTS_DROP_LATEST));
}

static void flat_map_merge_may_drop(void) {
    measure("conflate", k_conflate(via_flat_map_merge(measured_source(), 2)));
    measure("latest", k_buffer(via_flat_map_merge(measured_source(), 2), 2, KCTS_DROP_LATEST));
}

static void zip_has_no_buffer(void) {
    k_ref zeros = k_flow(k_steps(s_repeat(300, k_steps(s_emit(k_int(0))))));
    measure("first", k_zip(measured_source(), zeros, k_steps(s_value(k_it))));
    measure("second", k_zip(zeros, measured_source(), k_steps(s_value(k_other))));
}

static const k_case cases[] = {
    {"buffer/merged/buffered-by-default", "MERGE-15", "context dispatchers jobs flows merged-flows",
     buffered_by_default, NULL,
     "main  flat-map-merge    holds 64\n"
     "main  transform-latest  holds 64\n"
     "main  one-at-a-time     none\n"},
    {"buffer/merged/merge-has-the-default-buffer", "MERGE-16",
     "context dispatchers jobs flows merged-flows", merge_has_the_default_buffer, NULL,
     "main  merge  holds 64\n"},
    {"buffer/merged/merge-fuses", "BUFFER-10",
     "context dispatchers jobs flows channel-flows merged-flows", merge_fuses, NULL,
     "main  size        holds 2\n"
     "main  flow-on     holds 0\n"
     "main  produce-in  holds 2\n"
     "main  upstream    holds 4\n"},
    {"buffer/merged/flat-map-merge-fuses", "MERGE-15 BUFFER-10",
     "context dispatchers jobs flows channel-flows merged-flows", flat_map_merge_fuses, NULL,
     "main  zero        holds 0\n"
     "main  size        holds 100\n"
     "main  flow-on     holds 64\n"
     "main  produce-in  holds 64\n"},
    {"buffer/merged/transform-latest-takes-a-size", "MERGE-15",
     "context dispatchers jobs flows channel-flows merged-flows", transform_latest_takes_a_size,
     NULL,
     "main  zero      holds 0\n"
     "main  size      holds 100\n"
     "main  conflate  keeps 200..200\n"},
    {"buffer/merged/merge-may-drop", "BUFFER-9 BUFFER-10",
     "context dispatchers jobs flows channel-flows merged-flows", merge_may_drop, NULL,
     "main  conflate  keeps 200..200\n"
     "main  latest    keeps 1..2\n"},
    {"buffer/merged/flat-map-merge-may-drop", "BUFFER-9 BUFFER-10",
     "context dispatchers jobs flows channel-flows merged-flows", flat_map_merge_may_drop, NULL,
     "main  conflate  keeps 200..200\n"
     "main  latest    keeps 1..2\n"},
    {"buffer/merged/zip-has-no-buffer", "MERGE-17", "context dispatchers jobs flows merged-flows",
     zip_has_no_buffer, NULL,
     "main  first   none\n"
     "main  second  holds 0\n"},
};
K_CASES(cases);
