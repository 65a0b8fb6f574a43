/* Which values are left for a busy collector, if the buffer drops. */
#include "shared.h"

static void keeps_as_many_as_its_size(void) {
    measure("oldest", k_buffer(measured_source(), 3, KCTS_DROP_OLDEST));
    measure("latest", k_buffer(measured_source(), 3, KCTS_DROP_LATEST));
    measure("large", k_buffer(measured_source(), 70, KCTS_DROP_OLDEST));
    measure("zero-oldest", k_buffer(measured_source(), 0, KCTS_DROP_OLDEST));
    measure("zero-latest", k_buffer(measured_source(), 0, KCTS_DROP_LATEST));
    measure("default-oldest", k_buffer(measured_source(), KCTS_BUFFERED, KCTS_DROP_OLDEST));
    measure("default-latest", k_buffer(measured_source(), KCTS_BUFFERED, KCTS_DROP_LATEST));
    measure("unlimited", k_buffer(measured_source(), KCTS_UNLIMITED, KCTS_DROP_OLDEST));
}

static void policy_survives_fusion(void) {
    measure("channel-flow", k_conflate(via_channel_flow(measured_source())));
    measure("callback-flow", k_buffer(via_callback_flow(measured_source()), 2, KCTS_DROP_LATEST));
    measure("after-flow-on", k_conflate(elsewhere(measured_source())));
    measure("before-flow-on", elsewhere(k_conflate(measured_source())));
    measure("before-element", k_flow_on(k_buffer(measured_source(), 2, KCTS_DROP_LATEST),
                                        k_element("extra", k_key())));
    measure("before-default",
            buffered(k_buffer(measured_source(), 2, KCTS_DROP_LATEST), KCTS_BUFFERED));
    measure("produce-in", via_produce_in(k_buffer(measured_source(), 2, KCTS_DROP_OLDEST)));
    measure("conflated-channel", via_produce_in(k_conflate(measured_source())));
}

static void policy_replaces_what_came_before(void) {
    measure("smaller", k_buffer(buffered(measured_source(), 5), 2, KCTS_DROP_OLDEST));
    measure("larger", k_buffer(buffered(measured_source(), 2), 5, KCTS_DROP_LATEST));
    measure("same-size", k_buffer(buffered(measured_source(), 2), 2, KCTS_DROP_LATEST));
    measure("unlimited",
            k_buffer(buffered(measured_source(), KCTS_UNLIMITED), 2, KCTS_DROP_LATEST));
    measure("same-policy",
            k_buffer(k_buffer(measured_source(), 3, KCTS_DROP_OLDEST), 2, KCTS_DROP_OLDEST));
    measure("other-policy", k_buffer(k_conflate(measured_source()), 2, KCTS_DROP_LATEST));
    measure("across", k_buffer(elsewhere(buffered(measured_source(), 5)), 2, KCTS_DROP_LATEST));
}

static k_ref twice(int capacity, kcts_overflow overflow) {
    return k_buffer(k_buffer(measured_source(), capacity, overflow), capacity, overflow);
}

static void same_call_twice(void) {
    measure("suspends", twice(2, KCTS_SUSPEND));
    measure("oldest", twice(2, KCTS_DROP_OLDEST));
    measure("latest", twice(2, KCTS_DROP_LATEST));
    measure("conflated", twice(KCTS_CONFLATED, KCTS_SUSPEND));
}

static void least_size_replaces_too(void) {
    measure("default", k_buffer(buffered(measured_source(), 5), KCTS_BUFFERED, KCTS_DROP_OLDEST));
    measure("zero", k_buffer(buffered(measured_source(), 5), 0, KCTS_DROP_LATEST));
    measure("other-policy", k_conflate(k_buffer(measured_source(), 0, KCTS_DROP_LATEST)));
    measure("zero-after", buffered(k_buffer(measured_source(), 2, KCTS_DROP_LATEST), 0));
}

static const k_case cases[] = {
    {"buffer/dropping/keeps-as-many-as-its-size", "BUFFER-9",
     "context dispatchers jobs flows channel-flows", keeps_as_many_as_its_size, NULL,
     "main  oldest          keeps 198..200\n"
     "main  latest          keeps 1..3\n"
     "main  large           keeps 131..200\n"
     "main  zero-oldest     keeps 200..200\n"
     "main  zero-latest     keeps 1..1\n"
     "main  default-oldest  keeps 200..200\n"
     "main  default-latest  keeps 1..1\n"
     "main  unlimited       keeps 1..200\n"},
    {"buffer/dropping/policy-survives-fusion", "BUFFER-9 BUFFER-10 BUFFER-15",
     "context dispatchers jobs channels flows channel-flows", policy_survives_fusion, NULL,
     "main  channel-flow       keeps 200..200\n"
     "main  callback-flow      keeps 1..2\n"
     "main  after-flow-on      keeps 200..200\n"
     "main  before-flow-on     keeps 200..200\n"
     "main  before-element     keeps 1..2\n"
     "main  before-default     keeps 1..2\n"
     "main  produce-in         keeps 199..200\n"
     "main  conflated-channel  keeps 200..200\n"},
    {"buffer/dropping/policy-replaces-what-came-before", "BUFFER-11",
     "context dispatchers jobs flows channel-flows", policy_replaces_what_came_before, NULL,
     "main  smaller       keeps 199..200\n"
     "main  larger        keeps 1..5\n"
     "main  same-size     keeps 1..2\n"
     "main  unlimited     keeps 1..2\n"
     "main  same-policy   keeps 199..200\n"
     "main  other-policy  keeps 1..2\n"
     "main  across        keeps 1..2\n"},
    {"buffer/dropping/same-call-twice", "BUFFER-10 BUFFER-11",
     "context dispatchers jobs flows channel-flows", same_call_twice, NULL,
     "main  suspends   holds 4\n"
     "main  oldest     keeps 199..200\n"
     "main  latest     keeps 1..2\n"
     "main  conflated  keeps 200..200\n"},
    {"buffer/dropping/least-size-replaces-too", "BUFFER-11 BUFFER-9",
     "context dispatchers jobs flows channel-flows", least_size_replaces_too, NULL,
     "main  default       keeps 200..200\n"
     "main  zero          keeps 1..1\n"
     "main  other-policy  keeps 200..200\n"
     "main  zero-after    keeps 1..2\n"},
};
K_CASES(cases);
