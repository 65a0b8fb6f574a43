/* Large buffers hold exactly what their capacity says, in order. */
#include <case.h>

/* Offers 1, 2, 3 and so on, and then takes elements for as long as each is one more than the last.
 * The parameters are the capacity, the policy and the number of offers. */
static void fills_and_drains(void) {
    const int *with = k_parameters();
    k_ref channel = k_channel(with[0], (kcts_overflow)with[1]);
    int accepted = 0;
    for (int i = 1; i <= with[2]; i++)
        accepted += K_ASK(channels, result_is_success(k_try_send(channel, k_int(i))));
    k_log_int("accepted", accepted);

    int first = 0, last = 0;
    k_ref result = k_try_receive(channel);
    for (; K_ASK(channels, result_is_success(result)); result = k_try_receive(channel)) {
        int element = k_as_int(K_GET(channels, result_value(result)));
        if (last && element != last + 1)
            break;
        first = first ? first : element;
        last = element;
    }
    k_log_int("first", first);
    k_log_int("last", last);
    k_log_channel_result("then", result);
}

#define HOLDS(accepted, first, last)                                                               \
    "main  accepted  " #accepted                                                                   \
    "\n"                                                                                           \
    "main  first     " #first                                                                      \
    "\n"                                                                                           \
    "main  last      " #last                                                                       \
    "\n"                                                                                           \
    "main  then      failed\n"

static const k_case cases[] = {
    {"channel/sizes/buffer-past-sixteen-bits", "CHANNEL-2 CHANNEL-6", "channels", fills_and_drains,
     K_WITH(66000, KCTS_SUSPEND, 66002), HOLDS(66000, 1, 66000)},
    {"channel/sizes/unlimited-past-sixteen-bits", "CHANNEL-3 CHANNEL-6", "channels",
     fills_and_drains, K_WITH(KCTS_UNLIMITED, KCTS_SUSPEND, 66000), HOLDS(66000, 1, 66000)},
    {"channel/sizes/unlimited-never-drops-the-oldest", "CHANNEL-5", "channels", fills_and_drains,
     K_WITH(KCTS_UNLIMITED, KCTS_DROP_OLDEST, 1100), HOLDS(1100, 1, 1100)},
    {"channel/sizes/unlimited-never-drops-the-latest", "CHANNEL-5", "channels", fills_and_drains,
     K_WITH(KCTS_UNLIMITED, KCTS_DROP_LATEST, 1100), HOLDS(1100, 1, 1100)},
    {"channel/sizes/large-buffer-drops-the-oldest", "CHANNEL-7", "channels", fills_and_drains,
     K_WITH(300, KCTS_DROP_OLDEST, 1100), HOLDS(1100, 801, 1100)},
    {"channel/sizes/large-buffer-drops-the-latest", "CHANNEL-7", "channels", fills_and_drains,
     K_WITH(300, KCTS_DROP_LATEST, 1100), HOLDS(1100, 1, 300)},
    {"channel/sizes/greatest-capacity-is-safe", "CHANNEL-42", "channels", fills_and_drains,
     K_WITH(KCTS_UNLIMITED - 1, KCTS_SUSPEND, 100), HOLDS(100, 1, 100)},
    {"channel/sizes/greatest-dropping-capacity-is-safe", "CHANNEL-42", "channels", fills_and_drains,
     K_WITH(KCTS_UNLIMITED - 1, KCTS_DROP_OLDEST, 100), HOLDS(100, 1, 100)},
};
K_CASES(cases);
