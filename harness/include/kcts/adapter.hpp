/*
 * The conventions of adapter.h, for an adapter in C++17 or later. It is optional, and header only.
 *
 * A handle is the address of a kcts::Value. An entry reads its arguments with borrow(), and runs
 * inside guard(), so that what it throws becomes a result. A call back into the case lends its
 * arguments with lend(), and goes through unwrap(), so that a thrown result is thrown again.
 *
 * An exception is a std::exception_ptr. It keeps its identity as long as it is thrown again with
 * std::rethrow_exception or `throw;`, which libstdc++ and libc++ do without a copy.
 */
#ifndef KCTS_ADAPTER_HPP
#define KCTS_ADAPTER_HPP

#include "adapter.h"

#include <array>
#include <exception>
#include <memory>
#include <optional>
#include <type_traits>
#include <typeinfo>
#include <utility>
#include <variant>

namespace kcts {

/* Kotlin's Any?: null, Unit, a box, an exception, an object, or COROUTINE_SUSPENDED. */
class Value {
  public:
    Value() = default;

    /* An empty pointer gives null. The object is stored as a T: see as(). */
    template <class T> Value(std::shared_ptr<T> object) {
        if (object)
            held_ = Object{identity_of(object.get()), &typeid(T), std::move(object)};
    }

    Value(std::exception_ptr exception) {
        if (exception)
            held_ = std::move(exception);
    }

    static Value unit() {
        return Value(Held(Singleton::unit));
    }
    static Value suspended() {
        return Value(Held(Singleton::suspended));
    }
    static Value box(int64_t word) {
        return Value(Held(word));
    }

    bool is_null() const {
        return std::holds_alternative<std::monostate>(held_);
    }
    bool is_unit() const {
        return same(unit());
    }
    bool is_suspended() const {
        return same(suspended());
    }

    /* Each of the next three is empty if the value is something else. */
    std::optional<int64_t> word() const {
        const auto *word = std::get_if<int64_t>(&held_);
        return word ? std::optional(*word) : std::nullopt;
    }

    std::exception_ptr exception() const {
        const auto *exception = std::get_if<std::exception_ptr>(&held_);
        return exception ? *exception : nullptr;
    }

    /*
     * The object, if it was stored as a Root and is a T. So store each object as the root of its
     * hierarchy: as<Context>() gives any context, and as<Context, Job>() one that is a job.
     */
    template <class Root, class T = Root> std::shared_ptr<T> as() const {
        const auto *object = std::get_if<Object>(&held_);
        if (!object || *object->type != typeid(Root))
            return nullptr;
        auto root = std::static_pointer_cast<Root>(object->pointer);
        if constexpr (std::is_same_v<Root, T>)
            return root;
        else
            return std::dynamic_pointer_cast<T>(root);
    }

    /* a === b. A polymorphic object is the same under each of its base classes. */
    bool same(const Value &other) const {
        return held_ == other.held_;
    }

  private:
    enum class Singleton {
        unit,
        suspended
    };

    struct Object {
        const void *identity;
        const std::type_info *type;
        std::shared_ptr<void> pointer;
        bool operator==(const Object &other) const {
            return identity == other.identity;
        }
    };

    using Held = std::variant<std::monostate, Singleton, int64_t, std::exception_ptr, Object>;

    explicit Value(Held held) : held_(std::move(held)) {
    }

    template <class T> static const void *identity_of(const T *object) {
        if constexpr (std::is_polymorphic_v<T>)
            return dynamic_cast<const void *>(object);
        else
            return object;
    }

    Held held_;
};

/* The value of a handle that stays its owner's, such as an entry's argument. */
inline Value borrow(kcts_handle handle) {
    return handle ? *reinterpret_cast<const Value *>(handle) : Value();
}

/* A handle for a callback's argument. It lives as long as `value`, and is never released. */
inline kcts_handle lend(const Value &value) {
    return value.is_null() ? nullptr : reinterpret_cast<kcts_handle>(const_cast<Value *>(&value));
}

/* A handle that belongs to whoever receives it. Ends the process if there is no memory for it. */
inline kcts_handle give(const Value &value) noexcept {
    return value.is_null() ? nullptr : reinterpret_cast<kcts_handle>(new Value(value));
}

/* A kotlin.Result as an argument: the value, or else the exception that `failure` holds. */
inline kcts_result lend_result(const Value &value, const Value &failure) {
    if (failure.is_null())
        return {KCTS_VALUE, lend(value)};
    return {KCTS_THROWN, lend(failure)};
}

/* Thrown by the body of an entry whose arguments the runtime has no way to take. */
struct Refusal {};

/*
 * Runs the body of an entry. The body returns what converts to a Value, or a bool for a Boolean,
 * or nothing for Unit. What it throws is returned as KCTS_THROWN.
 */
template <class Body> kcts_result guard(Body &&body) noexcept {
    using Returned = decltype(body());
    try {
        Value value;
        if constexpr (std::is_void_v<Returned>) {
            body();
            value = Value::unit();
        } else if constexpr (std::is_same_v<Returned, bool>) {
            value = Value::box(body() ? 1 : 0);
        } else {
            value = body();
        }
        if (value.is_suspended())
            return {KCTS_SUSPENDED, nullptr};
        return {KCTS_VALUE, give(value)};
    } catch (const Refusal &) {
        return {KCTS_REFUSED, nullptr};
    } catch (...) {
        return {KCTS_THROWN, give(std::current_exception())};
    }
}

/* Five entries of `core`, ready for its table. */
inline kcts_handle retain(kcts_handle handle) noexcept {
    return give(borrow(handle));
}

inline void release(kcts_handle handle) noexcept {
    delete reinterpret_cast<Value *>(handle);
}

inline bool same(kcts_handle a, kcts_handle b) noexcept {
    return borrow(a).same(borrow(b));
}

inline kcts_result unit() noexcept {
    return {KCTS_VALUE, give(Value::unit())};
}

inline kcts_result box(int64_t word) noexcept {
    return {KCTS_VALUE, give(Value::box(word))};
}

/* The reverse of guard(), for what a callback returned: releases the handle, and may throw. */
inline Value unwrap(kcts_result result) {
    if (result.outcome == KCTS_SUSPENDED)
        return Value::suspended();
    Value value = borrow(result.handle);
    release(result.handle);
    if (result.outcome == KCTS_THROWN)
        std::rethrow_exception(value.exception());
    return value;
}

/* Calls a lambda of the case. Each argument converts to a Value. */
template <class... Arguments> Value call(const kcts_lambda *lambda, const Arguments &...arguments) {
    const std::array<Value, sizeof...(Arguments)> values{Value(arguments)...};
    std::array<kcts_handle, sizeof...(Arguments)> handles{};
    for (size_t i = 0; i != values.size(); i++)
        handles[i] = lend(values[i]);
    return unwrap(lambda->call(lambda, handles.data()));
}

} // namespace kcts

#endif
