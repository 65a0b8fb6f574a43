/* Turns the functions of a case into the ABI's callback structs. calls.c enters lambdas. */
#include "calls.h"

static k_result enter_block(const host_signature *signature, k_block *block, k_ref argument) {
    host_call call = HOST_CALL(signature, &argument);
    host_enter(&call);
    return host_leave(&call, block(argument));
}

k_result k__call_block(const kcts_lambda *self, const k_ref *arguments) {
    return ((const k__block_lambda *)self)->block(arguments[0]);
}

const kcts_lambda *k_lambda(k_block *block) {
    return host_persist(K__INLINE(block), sizeof(k__block_lambda));
}

typedef struct closure {
    kcts_lambda abi;
    k_closure *call;
    void *data;
} closure;

static k_result call_closure(const kcts_lambda *self, const k_ref *arguments) {
    const closure *target = (const closure *)self;
    return target->call(target->data, arguments);
}

const kcts_lambda *k_lambda_with(k_closure *call, void *data) {
    closure made = {{sizeof made.abi, call_closure}, call, data};
    return host_persist(&made, sizeof made);
}

typedef struct resumer {
    kcts_resumer abi;
    k_result (*resume_with)(k_result result);
} resumer;

static k_result call_resumer(const kcts_resumer *self, k_result result) {
    static const host_signature signature = {
        "resumer.resume_with", "core.continuation_new", IGNORED, {RESULT}};
    host_call call = HOST_CALL(&signature, &result);
    host_enter(&call);
    return host_leave(&call, ((const resumer *)self)->resume_with(result));
}

k_ref k_continuation(k_ref context, k_result (*resume_with)(k_result result)) {
    resumer made = {{sizeof made.abi, call_resumer}, resume_with};
    return K_GET(core, continuation_new(context, host_persist(&made, sizeof made)));
}

typedef struct interceptor {
    kcts_interceptor abi;
    k_block *intercept, *release;
} interceptor;

static k_result call_intercept(const kcts_interceptor *self, k_ref continuation) {
    static const host_signature signature = {"interceptor.intercept_continuation",
                                             "interception.interceptor_new",
                                             CONTINUATION,
                                             {CONTINUATION}};
    return enter_block(&signature, ((const interceptor *)self)->intercept, continuation);
}

static k_result call_release(const kcts_interceptor *self, k_ref continuation) {
    static const host_signature signature = {"interceptor.release_intercepted_continuation",
                                             "interception.interceptor_new",
                                             IGNORED,
                                             {CONTINUATION}};
    return enter_block(&signature, ((const interceptor *)self)->release, continuation);
}

k_ref k_interceptor(k_block *intercept_continuation, k_block *release_intercepted_continuation) {
    interceptor made = {{sizeof made.abi, call_intercept, call_release},
                        intercept_continuation,
                        release_intercepted_continuation};
    return K_GET(interception, interceptor_new(host_persist(&made, sizeof made)));
}

typedef struct wrapper {
    kcts_wrapper abi;
    k_result (*resume_with)(k_ref wrapped, k_result result);
} wrapper;

static k_result call_wrapper(const kcts_wrapper *self, k_ref wrapped, k_result result) {
    static const host_signature signature = {
        "wrapper.resume_with", "interception.wrapper_new", IGNORED, {CONTINUATION, RESULT}};
    host_call call = HOST_CALL(&signature, &wrapped, &result);
    host_enter(&call);
    return host_leave(&call, ((const wrapper *)self)->resume_with(wrapped, result));
}

k_ref k_wrapper(k_ref wrapped, k_result (*resume_with)(k_ref wrapped, k_result result)) {
    wrapper made = {{sizeof made.abi, call_wrapper}, resume_with};
    return K_GET(interception, wrapper_new(wrapped, host_persist(&made, sizeof made)));
}

typedef struct probes {
    kcts_probe_set abi;
    k_block *created, *resumed, *suspended;
} probes;

static k_result call_created(const kcts_probe_set *self, k_ref completion) {
    static const host_signature signature = {
        "probe_set.created", "probes.install", CONTINUATION, {CONTINUATION}};
    return enter_block(&signature, ((const probes *)self)->created, completion);
}

static k_result call_resumed(const kcts_probe_set *self, k_ref frame) {
    static const host_signature signature = {
        "probe_set.resumed", "probes.install", IGNORED, {CONTINUATION}};
    return enter_block(&signature, ((const probes *)self)->resumed, frame);
}

static k_result call_suspended(const kcts_probe_set *self, k_ref frame) {
    static const host_signature signature = {
        "probe_set.suspended", "probes.install", IGNORED, {CONTINUATION}};
    return enter_block(&signature, ((const probes *)self)->suspended, frame);
}

void k_install_probes(k_block *created, k_block *resumed, k_block *suspended) {
    probes made = {
        {sizeof made.abi, call_created, call_resumed, call_suspended}, created, resumed, suspended};
    K_DO(probes, install(host_persist(&made, sizeof made)));
}

typedef struct dispatcher {
    kcts_dispatcher abi;
    k_block *is_dispatch_needed;
    const kcts_lambda *dispatch;
} dispatcher;

static k_result call_is_dispatch_needed(const kcts_dispatcher *self, k_ref context) {
    static const host_signature signature = {
        "dispatcher.is_dispatch_needed", "dispatchers.dispatcher_new", BOOLEAN, {CONTEXT_OR_NULL}};
    return enter_block(&signature, ((const dispatcher *)self)->is_dispatch_needed, context);
}

static k_result call_dispatch(const kcts_dispatcher *self, k_ref context, k_ref task) {
    static const host_signature signature = {
        "dispatcher.dispatch", "dispatchers.dispatcher_new", IGNORED, {CONTEXT_OR_NULL, TASK}};
    host_call call = HOST_CALL(&signature, &context, &task);
    host_enter(&call);
    return host_leave(&call,
                      call_closure(((const dispatcher *)self)->dispatch, (k_ref[]){context, task}));
}

const kcts_dispatcher *host_dispatcher_callbacks(k_block *is_dispatch_needed, k_closure *dispatch,
                                                 void *data) {
    dispatcher made = {{sizeof made.abi, call_is_dispatch_needed, call_dispatch},
                       is_dispatch_needed,
                       k_lambda_with(dispatch, data)};
    return host_persist(&made, sizeof made);
}

bool host_always_dispatches(const kcts_dispatcher *callbacks) {
    return ((const dispatcher *)callbacks)->is_dispatch_needed == k_always;
}

k_closure *host_dispatch_of(const kcts_dispatcher *callbacks) {
    return ((const closure *)((const dispatcher *)callbacks)->dispatch)->call;
}

k_ref k_dispatcher(k_block *is_dispatch_needed, k_closure *dispatch, void *data) {
    return K_GET(dispatchers,
                 dispatcher_new(host_dispatcher_callbacks(is_dispatch_needed, dispatch, data)));
}
