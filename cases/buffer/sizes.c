/* How many values wait between a source and a busy collector, and which operators fuse. */
#include "shared.h"

static void default_is_sixty_four(void) {
    measure("buffer", buffered(measured_source(), KCTS_BUFFERED));
    measure("flow-on", elsewhere(measured_source()));
    measure("channel-flow", via_channel_flow(measured_source()));
    measure("callback-flow", via_callback_flow(measured_source()));
    measure("produce-in", via_produce_in(measured_source()));
}

static void given_size_is_exact(void) {
    measure("zero", buffered(measured_source(), 0));
    measure("one", buffered(measured_source(), 1));
    measure("small", buffered(measured_source(), 33));
    measure("large", buffered(measured_source(), 130));
    measure("unlimited", buffered(measured_source(), KCTS_UNLIMITED));
}

static void defaults_do_not_add_up(void) {
    measure("buffers", buffered(buffered(measured_source(), KCTS_BUFFERED), KCTS_BUFFERED));
    measure("flow-ons", elsewhere(elsewhere(measured_source())));
    measure("channel-flow",
            buffered(elsewhere(via_channel_flow(measured_source())), KCTS_BUFFERED));
    measure("callback-flow", via_produce_in(elsewhere(via_callback_flow(measured_source()))));
    measure("element", via_produce_in(k_flow_on(measured_source(), k_element("extra", k_key()))));
}

static void given_size_beats_the_default(void) {
    measure("zero-first", buffered(buffered(measured_source(), 0), KCTS_BUFFERED));
    measure("zero-last", buffered(buffered(measured_source(), KCTS_BUFFERED), 0));
    measure("before-flow-on", elsewhere(buffered(measured_source(), 0)));
    measure("after-flow-on", buffered(elsewhere(measured_source()), 2));
    measure("before-element",
            k_flow_on(buffered(measured_source(), 2), k_element("extra", k_key())));
    measure("after-element",
            buffered(k_flow_on(measured_source(), k_element("extra", k_key())), 2));
    measure("channel-flow", buffered(via_channel_flow(measured_source()), 100));
    measure("callback-flow", buffered(via_callback_flow(measured_source()), 0));
    measure("produce-in", via_produce_in(buffered(measured_source(), 0)));
    measure("unlimited",
            via_produce_in(buffered(via_channel_flow(measured_source()), KCTS_UNLIMITED)));
}

static void given_sizes_add_up(void) {
    measure("zeros", buffered(buffered(measured_source(), 0), 0));
    measure("three", buffered(buffered(buffered(measured_source(), 1), 2), 4));
    measure("sixty-four", buffered(buffered(measured_source(), 64), 1));
    measure("across",
            buffered(buffered(elsewhere(buffered(measured_source(), 1)), KCTS_BUFFERED), 2));
    measure("channel-flow",
            via_produce_in(buffered(buffered(via_channel_flow(measured_source()), 1), 2)));
    measure("unlimited", buffered(buffered(measured_source(), 2), KCTS_UNLIMITED));
    measure("huge", buffered(buffered(measured_source(), KCTS_UNLIMITED - 1), KCTS_UNLIMITED - 1));
    measure("apart", buffered(k_map(buffered(measured_source(), 1), k_steps(s_value(k_it))), 2));
}

static void flow_on_buffers_only_for_another_dispatcher(void) {
    k_ref same = k_queue_dispatcher("same");
    k_ref scope = k_plus(k_scope_of(NULL), same);
    k_ref extra = k_element("extra", k_key());
    measure_in("same", scope, k_flow_on(measured_source(), same));
    measure_in("with-element", scope, k_flow_on(measured_source(), k_plus(same, extra)));
    measure_in("same-is-nearer", scope, elsewhere(k_flow_on(measured_source(), same)));
    measure_in("other-is-nearer", scope, k_flow_on(elsewhere(measured_source()), same));
    measure_in("with-buffer", scope, buffered(k_flow_on(measured_source(), same), KCTS_BUFFERED));
}

static void channel_is_read_ahead_only_for_a_buffer(void) {
    measure("flow-on", elsewhere(via_produce_in(buffered(measured_source(), 0))));
    measure("produce-in",
            via_produce_in(elsewhere(via_produce_in(buffered(measured_source(), 0)))));
    measure("buffer", buffered(elsewhere(via_produce_in(buffered(measured_source(), 0))), 2));
    measure("both", via_produce_in(buffered(via_produce_in(buffered(measured_source(), 0)), 2)));
    measure("conflate", k_conflate(via_produce_in(buffered(measured_source(), 0))));
}

static const k_case cases[] = {
    {"buffer/sizes/default-is-sixty-four", "BUFFER-8 BUFFER-6 BUFFER-15 BUFFER-21",
     "context dispatchers jobs flows channel-flows", default_is_sixty_four, NULL,
     "main  buffer         holds 64\n"
     "main  flow-on        holds 64\n"
     "main  channel-flow   holds 64\n"
     "main  callback-flow  holds 64\n"
     "main  produce-in     holds 64\n"},
    {"buffer/sizes/given-size-is-exact", "BUFFER-8", "context dispatchers jobs flows channel-flows",
     given_size_is_exact, NULL,
     "main  zero       holds 0\n"
     "main  one        holds 1\n"
     "main  small      holds 33\n"
     "main  large      holds 130\n"
     "main  unlimited  keeps 1..200\n"},
    {"buffer/sizes/defaults-do-not-add-up", "BUFFER-10",
     "context dispatchers jobs flows channel-flows", defaults_do_not_add_up, NULL,
     "main  buffers        holds 64\n"
     "main  flow-ons       holds 64\n"
     "main  channel-flow   holds 64\n"
     "main  callback-flow  holds 64\n"
     "main  element        holds 64\n"},
    {"buffer/sizes/given-size-beats-the-default", "BUFFER-10 BUFFER-6 BUFFER-15 BUFFER-21",
     "context dispatchers jobs flows channel-flows", given_size_beats_the_default, NULL,
     "main  zero-first      holds 0\n"
     "main  zero-last       holds 0\n"
     "main  before-flow-on  holds 0\n"
     "main  after-flow-on   holds 2\n"
     "main  before-element  holds 2\n"
     "main  after-element   holds 2\n"
     "main  channel-flow    holds 100\n"
     "main  callback-flow   holds 0\n"
     "main  produce-in      holds 0\n"
     "main  unlimited       keeps 1..200\n"},
    {"buffer/sizes/given-sizes-add-up", "BUFFER-10", "context dispatchers jobs flows channel-flows",
     given_sizes_add_up, NULL,
     "main  zeros         holds 0\n"
     "main  three         holds 7\n"
     "main  sixty-four    holds 65\n"
     "main  across        holds 3\n"
     "main  channel-flow  holds 3\n"
     "main  unlimited     keeps 1..200\n"
     "main  huge          keeps 1..200\n"
     "main  apart         holds 4\n"},
    {"buffer/sizes/flow-on-buffers-only-for-another-dispatcher", "BUFFER-6 BUFFER-7",
     "context dispatchers jobs flows channel-flows", flow_on_buffers_only_for_another_dispatcher,
     NULL,
     "main  same             none\n"
     "main  with-element     none\n"
     "main  same-is-nearer   none\n"
     "main  other-is-nearer  holds 64\n"
     "main  with-buffer      holds 64\n"},
    {"buffer/sizes/channel-is-read-ahead-only-for-a-buffer", "BUFFER-22",
     "context dispatchers jobs flows channel-flows", channel_is_read_ahead_only_for_a_buffer, NULL,
     "main  flow-on     holds 0\n"
     "main  produce-in  holds 0\n"
     "main  buffer      holds 3\n"
     "main  both        holds 3\n"
     "main  conflate    keeps 200..200\n"},
};
K_CASES(cases);
