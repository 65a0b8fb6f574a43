/* What kcts/adapter.hpp promises beyond what the cases of `core` reach. */
#include <kcts/adapter.hpp>

#include <cassert>

namespace {

using kcts::Value;

struct Context {
    virtual ~Context() = default;
};
struct Task {
    virtual ~Task() = default;
};
struct Job : Context, Task {};
struct Name : Context {};

void an_object_is_found_under_its_root() {
    auto job = std::make_shared<Job>();
    Value context = std::shared_ptr<Context>(job), task = std::shared_ptr<Task>(job);
    assert(context.as<Context>() == job && (context.as<Context, Job>() == job));
    assert(!context.as<Task>() && !context.as<Job>() && !(context.as<Context, Name>()));
    assert(context.same(task) && !context.same(std::make_shared<Job>()));
    assert(!context.word() && !context.exception() && !Value::box(1).as<Context>());
}

void null_is_the_null_handle() {
    assert(!kcts::give(std::shared_ptr<Job>()) && !kcts::lend(std::exception_ptr()));
    assert(kcts::borrow(nullptr).is_null() && !Value::box(0).is_null());
}

void a_handle_owns_one_reference() {
    auto job = std::make_shared<Job>();
    kcts_result given = kcts::guard([&] { return job; });
    kcts_handle second = kcts::retain(given.handle);
    assert(job.use_count() == 3 && kcts::same(given.handle, second));
    kcts::release(second);
    assert(kcts::unwrap(given).as<Job>() == job);
    assert(job.use_count() == 1);
}

void a_body_gives_each_kind_of_result() {
    assert(kcts::unwrap(kcts::guard([] {})).is_unit());
    assert(kcts::unwrap(kcts::guard([] { return true; })).word() == 1);
    assert(kcts::unwrap(kcts::guard([] { return false; })).word() == 0);
    kcts_result suspended = kcts::guard(Value::suspended);
    assert(suspended.outcome == KCTS_SUSPENDED && !suspended.handle);
    assert(kcts::guard([] { return std::make_exception_ptr(1); }).outcome == KCTS_VALUE);
}

kcts_result throw_second(const kcts_lambda *, const kcts_handle *arguments) {
    assert(!arguments[0]);
    return {KCTS_THROWN, kcts::retain(arguments[1])};
}

void an_exception_keeps_its_identity_both_ways() {
    const kcts_lambda lambda = {sizeof lambda, throw_second};
    std::exception_ptr thrown = std::make_exception_ptr(7);
    kcts_result result = kcts::guard([&] { return kcts::call(&lambda, Value(), thrown); });
    assert(result.outcome == KCTS_THROWN && kcts::borrow(result.handle).exception() == thrown);
    assert(!kcts::borrow(result.handle).same(std::make_exception_ptr(7)));
    kcts::release(result.handle);
}

} // namespace

int main() {
    an_object_is_found_under_its_root();
    null_is_the_null_handle();
    a_handle_owns_one_reference();
    a_body_gives_each_kind_of_result();
    an_exception_keeps_its_identity_both_ways();
}
