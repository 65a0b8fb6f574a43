/* A small runtime in the style of a C++ port, and its adapter on kcts/adapter.hpp. */
#include <kcts/adapter.hpp>

#include <deque>
#include <vector>

namespace {

using kcts::borrow, kcts::guard, kcts::lend, kcts::unwrap, kcts::Value;

/* The runtime: it has one thread, owns through shared_ptr, and fails by throwing. */

struct Exception {
    kcts_exception_kind kind;
};

struct Result {
    Value value;
    std::exception_ptr failure;
};

struct Continuation : std::enable_shared_from_this<Continuation> {
    virtual ~Continuation() = default;
    virtual void resume_with(Result result) = 0;
};

/* Frees in a loop, as a chain of frames can be deeper than the stack. */
void drop(Value value) {
    static std::deque<Value> waiting;
    waiting.push_back(std::move(value));
    if (waiting.size() > 1)
        return;
    for (; !waiting.empty(); waiting.pop_front())
        std::exchange(waiting.front(), Value());
}

struct Frame : Continuation {
    std::shared_ptr<Continuation> completion;

    explicit Frame(std::shared_ptr<Continuation> caller) : completion(std::move(caller)) {
    }

    ~Frame() override {
        drop(std::move(completion));
    }

    virtual Value invoke_suspend(const Result &input) {
        if (input.failure)
            std::rethrow_exception(input.failure);
        return input.value;
    }

    void resume_with(Result result) final {
        std::shared_ptr<Continuation> next = shared_from_this();
        while (auto frame = std::dynamic_pointer_cast<Frame>(next)) {
            try {
                result = {frame->invoke_suspend(result), nullptr};
            } catch (...) {
                result = {Value(), std::current_exception()};
            }
            if (result.value.is_suspended())
                return;
            next = frame->completion;
        }
        next->resume_with(result);
    }
};

/* The adapter. */

struct Completion : Continuation {
    const kcts_resumer *resumer;

    explicit Completion(const kcts_resumer *code) : resumer(code) {
    }

    void resume_with(Result result) override {
        unwrap(resumer->resume_with(resumer, kcts::lend_result(result.value, result.failure)));
    }
};

struct MachineFrame : Frame {
    kcts_machine *machine;
    std::vector<Value> slots;

    MachineFrame(kcts_machine *code, std::shared_ptr<Continuation> caller)
        : Frame(std::move(caller)), machine(code), slots(code->slots) {
    }

    ~MachineFrame() override {
        machine->destroy(machine);
        for (Value &slot : slots)
            drop(std::move(slot));
    }

    Value invoke_suspend(const Result &input) override {
        return unwrap(machine->invoke_suspend(machine, lend(shared_from_this()),
                                              kcts::lend_result(input.value, input.failure)));
    }
};

struct Function {
    const kcts_function *code;
};

kcts_exception_kind kind_of(const std::exception_ptr &thrown) {
    try {
        std::rethrow_exception(thrown);
    } catch (const Exception &exception) {
        return exception.kind;
    } catch (...) {
        return KCTS_THROWABLE;
    }
}

kcts_type inspect(kcts_handle handle, int64_t *word) {
    Value value = borrow(handle);
    if (value.word()) {
        *word = *value.word();
        return KCTS_BOX;
    }
    if (value.exception()) {
        *word = kind_of(value.exception());
        return KCTS_EXCEPTION;
    }
    if (auto frame = value.as<Continuation, MachineFrame>()) {
        *word = reinterpret_cast<intptr_t>(frame->machine);
        return KCTS_FRAME;
    }
    return value.is_unit() ? KCTS_UNIT : KCTS_OTHER;
}

kcts_result exception_new(kcts_exception_kind kind, const char *, kcts_handle) {
    return guard([&] { return std::make_exception_ptr(Exception{kind}); });
}

kcts_result continuation_new(kcts_handle, const kcts_resumer *resumer) {
    return guard([&] { return std::shared_ptr<Continuation>(new Completion(resumer)); });
}

kcts_result resume_with(kcts_handle continuation, kcts_result result) {
    return guard([&] {
        Value value = borrow(result.handle);
        borrow(continuation)
            .as<Continuation>()
            ->resume_with(result.outcome == KCTS_THROWN ? Result{Value(), value.exception()}
                                                        : Result{value, nullptr});
    });
}

kcts_result frame_new(kcts_machine *machine, kcts_handle completion) {
    return guard([&] {
        auto caller = borrow(completion).as<Continuation>();
        return std::shared_ptr<Continuation>(new MachineFrame(machine, caller));
    });
}

kcts_result frame_get(kcts_handle frame, size_t slot) {
    return guard([&] { return borrow(frame).as<Continuation, MachineFrame>()->slots.at(slot); });
}

kcts_result frame_set(kcts_handle frame, size_t slot, kcts_handle value) {
    return guard(
        [&] { borrow(frame).as<Continuation, MachineFrame>()->slots.at(slot) = borrow(value); });
}

kcts_result function_new(const kcts_function *code) {
    return guard([&] { return std::make_shared<Function>(Function{code}); });
}

kcts_result start(kcts_handle function, kcts_handle receiver, kcts_handle completion) {
    return guard([&] {
        const kcts_function *code = borrow(function).as<Function>()->code;
        auto caller = borrow(completion).as<Continuation>();
        if (code->kind != KCTS_STATE_MACHINE)
            caller = std::make_shared<Frame>(caller);
        return unwrap(code->invoke(code, &receiver, lend(caller)));
    });
}

kcts_result suspend(const kcts_lambda *block, kcts_handle caller) {
    return guard([&] { return kcts::call(block, borrow(caller)); });
}

const kcts_core core = {
    sizeof core,   kcts::retain,     kcts::release, kcts::same, inspect,   kcts::unit, kcts::box,
    exception_new, continuation_new, resume_with,   frame_new,  frame_get, frame_set,  function_new,
    start,         suspend,
};

const kcts_promise promise = {sizeof promise};

const kcts_capability capabilities[] = {
    {"core", &core, false},
    {"destructors", &promise, false},
    {nullptr, nullptr, false},
};

} // namespace

const kcts_adapter *kcts_adapter_open(void) {
    static kcts_adapter adapter;
    adapter.size = sizeof adapter;
    adapter.abi_version = KCTS_ABI_VERSION;
    adapter.release = KCTS_RELEASE;
    adapter.name = "small";
    adapter.version = "1";
    adapter.capabilities = capabilities;
    return &adapter;
}
