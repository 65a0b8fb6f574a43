// Claims through the C++ library, which waits in its own shared object and on futexes.
#include "claim.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <shared_mutex>
#include <string_view>
#include <thread>

namespace {

std::atomic<int> arrivals;
bool taken;
std::mutex lock;
std::shared_mutex shared;
std::condition_variable changed;
std::optional<std::once_flag> once;
std::optional<std::promise<void>> second_came;

bool take() {
    bool won = !taken;
    taken = true;
    return won;
}

bool through_a_future() {
    if (arrivals++ > 0) {
        second_came->set_value();
        return false;
    }
    second_came->get_future().wait();
    return true;
}

bool through_a_condition() {
    std::unique_lock<std::mutex> held(lock);
    changed.wait_for(held, std::chrono::hours(1), [] { return false; });
    return take();
}

bool through_a_thread() {
    bool won = false;
    std::thread([&won] {
        std::lock_guard<std::shared_mutex> held(shared);
        won = take();
    }).join();
    return won;
}

bool through_call_once() {
    bool won = false;
    try {
        std::call_once(*once, [] { throw 1; });
    } catch (int) {
    }
    std::call_once(*once, [&won] { won = true; });
    return won;
}

bool through_shared_pointers() {
    static const auto owner = std::make_shared<std::atomic<int> *>(&arrivals);
    std::weak_ptr<std::atomic<int> *> weak = owner;
    return (**weak.lock())++ == 0;
}

bool under_a_shared_lock() {
    std::shared_lock<std::shared_mutex> held(shared);
    return take();
}

bool check_then_set() {
    if (arrivals > 0)
        return false;
    arrivals = 1;
    return true;
}

} // namespace

void begin_round(void) {
    arrivals = 0;
    taken = false;
    once.emplace();
    second_came.emplace();
}

bool claim(const char *how) {
    std::string_view way = how;
    return way == "check_then_set" ? check_then_set()
           : way == "future"       ? through_a_future()
           : way == "condition"    ? through_a_condition()
           : way == "shared_ptr"   ? through_shared_pointers()
           : way == "thread"       ? through_a_thread()
           : way == "call_once"    ? through_call_once()
                                   : under_a_shared_lock();
}
