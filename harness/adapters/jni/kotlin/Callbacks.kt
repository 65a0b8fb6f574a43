// Calls into C, defined in callbacks.c. `self` is the address of the struct whose member is called.
// A Result crosses as its value and its exception.
package kcts.jni

external fun lambda_call(self: Long, a: Any? = null, b: Any? = null, c: Any? = null): Any?

external fun resumer_resume_with(self: Long, value: Any?, exception: Any?, unused: Any? = null): Any?

external fun machine_invoke_suspend(self: Long, frame: Any?, value: Any?, exception: Any?): Any?

external fun machine_destroy(self: Long)

// Declared `suspend`, so that C gets the continuation with no intrinsic, and no probe, in between.
external suspend fun function_invoke(self: Long, a: Any?, b: Any?, c: Any?): Any?

external fun function_create(self: Long, a: Any?, b: Any?, completion: Any?): Any?

external fun interceptor_intercept(self: Long, continuation: Any?, b: Any? = null, c: Any? = null): Any?

external fun interceptor_release(self: Long, wrapper: Any?, b: Any? = null, c: Any? = null): Any?

external fun wrapper_resume_with(self: Long, wrapped: Any?, value: Any?, exception: Any?): Any?

external fun probe_created(self: Long, completion: Any?, b: Any? = null, c: Any? = null): Any?

external fun probe_resumed(self: Long, frame: Any?, b: Any? = null, c: Any? = null): Any?

external fun probe_suspended(self: Long, frame: Any?, b: Any? = null, c: Any? = null): Any?

external fun dispatcher_is_dispatch_needed(self: Long, context: Any?, b: Any? = null, c: Any? = null): Any?

external fun dispatcher_dispatch(self: Long, context: Any?, task: Any?, c: Any? = null): Any?

external fun clock_schedule(self: Long, milliseconds: Long, continuation: Any?): Any?

external fun clock_invoke_on_timeout(self: Long, milliseconds: Long, task: Any?): Long

// These two only read the memory of an argument.
external fun handle_at(array: Long, index: Long): Any?

external fun text_at(address: Long): String
