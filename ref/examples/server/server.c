/* A TCP line server on libuv. Usage: server [IDLE-MILLIS]; SIGINT stops it. It answers each line
 * in capitals, N milliseconds late if it begins with +N, and drops a client that is idle.
 * A cancellation handler runs on the thread that cancels, and a completion handler on the one that
 * ends the job. libuv allows only the loop's thread, so every job is cancelled and ended there. */
#include <ctype.h>
#include <kont.h>
#include <kont/routine.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#define UNUSED __attribute__((unused))
#define CHECK_UV(status) check(error_of(status))

/* A timer or a socket, in the box `uv.handle.data`. The loop owns a reference until it closes. */
typedef struct io {
    union uv_any_handle uv;
    void *waiter; /* a continuation, or the task of a timeout */
    size_t used;
    char text[1024]; /* a longer line is UV_ENOBUFS */
} io;

static uv_async_t wakeup;
static kont_channel *tasks, *inbox; /* of tasks for the loop, and of new sockets */
static long idle_millis;

static void check(kont_exception *thrown) {
    if (thrown) {
        fprintf(stderr, "server: %s\n", kont_exception_message(thrown));
        exit(1);
    }
}

static void *must(void *object) {
    check(object ? NULL : kont_out_of_memory());
    return object;
}

/* A cancellation, so that a broken connection ends its own session and not the server. */
static kont_exception *error_of(int code) {
    return code < 0 ? kont_exception_new(KONT_CANCELLATION_EXCEPTION, uv_strerror(code), 0) : NULL;
}

static io *io_of(kont_value box) {
    return kont_box_data(kont_as_object(box));
}

static kont_value io_new(void) {
    kont_value box = kont_object(must(kont_box_new(sizeof(io), NULL)));
    io_of(box)->uv.handle.data = kont_as_object(box);
    return box;
}

static void *take_waiter(io *self) {
    void *waiter = self->waiter;
    self->waiter = NULL;
    return waiter;
}

static void on_closed(uv_handle_t *handle) {
    kont_release(take_waiter((io *)handle));
    kont_release(handle->data);
}

/* A handler can run after a resume that succeeded, if the job is cancelled while the value waits
 * in the dispatcher's queue. So this and stop_read allow for work that is already done. */
static kont_exception *close_io(kont_value box, UNUSED kont_exception *cause) {
    if (!uv_is_closing(&io_of(box)->uv.handle)) {
        uv_close(&io_of(box)->uv.handle, on_closed);
    }
    return NULL;
}

/* The dispatcher and its clock. Only `dispatch` is called on other threads. */
static kont_exception *dispatch(UNUSED kont_context *self, UNUSED kont_context *in,
                                kont_task *run) {
    check(kont_result_exception(kont_channel_try_send(tasks, kont_object(run))));
    kont_release(run);
    CHECK_UV(uv_async_send(&wakeup));
    return NULL;
}

static void run_tasks(UNUSED uv_async_t *handle) {
    while (!kont_channel_is_empty(tasks)) {
        check(kont_task_run(kont_as_object(kont_result_value(kont_channel_try_receive(tasks)))));
    }
}

static kont_handler start_timer(int64_t millis, uv_timer_cb on_time, void *waiter) {
    kont_value box = io_new();
    io_of(box)->waiter = waiter;
    CHECK_UV(uv_timer_init(uv_default_loop(), &io_of(box)->uv.timer));
    CHECK_UV(uv_timer_start(&io_of(box)->uv.timer, on_time, (uint64_t)millis, 0));
    return (kont_handler){close_io, box};
}

static void on_delay(uv_timer_t *timer) {
    uv_close((uv_handle_t *)timer, on_closed);
    check(kont_resume_with(take_waiter((io *)timer), kont_success(kont_unit())));
}

static kont_exception *set_delay(UNUSED kont_context *self, int64_t ms, kont_continuation *waiter) {
    return kont_invoke_on_cancellation(waiter, start_timer(ms, on_delay, kont_retain(waiter)));
}

static void on_timeout(uv_timer_t *timer) {
    check(kont_task_run(take_waiter((io *)timer)));
}

static kont_exception *set_timeout(UNUSED kont_context *self, int64_t ms, UNUSED kont_context *in,
                                   kont_task *task, kont_handler *dispose) {
    *dispose = start_timer(ms, on_timeout, task);
    kont_value_retain(dispose->data);
    return NULL;
}

/* A cancellable read. The bytes go to the socket's buffer, so a cancellation loses none. */
static void offer_room(uv_handle_t *handle, UNUSED size_t wanted, uv_buf_t *room) {
    io *self = (io *)handle;
    *room = uv_buf_init(self->text + self->used, (unsigned)(sizeof self->text - self->used));
}

static void on_read(uv_stream_t *stream, ssize_t count, UNUSED const uv_buf_t *room) {
    uv_read_stop(stream);
    ((io *)stream)->used += count > 0 ? (size_t)count : 0;
    check(kont_resume_with(take_waiter((io *)stream), kont_unit_or(error_of((int)count))));
}

static kont_exception *stop_read(kont_value box, UNUSED kont_exception *cause) {
    uv_read_stop(&io_of(box)->uv.stream);
    kont_release(take_waiter(io_of(box)));
    return NULL;
}

static kont_exception *start_read(void *box, kont_continuation *waiter) {
    io *self = kont_box_data(box);
    self->waiter = kont_retain(waiter);
    CHECK_UV(uv_read_start(&self->uv.stream, offer_room, on_read));
    return kont_invoke_on_cancellation(waiter, (kont_handler){stop_read, kont_object(box)});
}

KONT_ROUTINE(read_more, .arity = 1) {
    return kont_suspend_cancellable_coroutine(call->frame, start_read, kont_as_object(call->data));
}

/* The work, for the pool of Dispatchers.Default. It gives the length of the first line. */
KONT_ROUTINE(capitalize, .arity = 1) {
    char *text = io_of(call->data)->text, *end = text;
    for (; *end != '\n'; end++) {
        *end = (char)toupper((unsigned char)*end);
    }
    return kont_success(kont_int(end + 1 - text));
}

KONT_ROUTINE(session, .arity = 1) {
    io *self = io_of(call->data);
    KONT_BEGIN;
    call->held[0] = kont_object(must(kont_routine_new(&read_more, call->data)));
    call->held[1] = kont_object(must(kont_routine_new(&capitalize, call->data)));
    for (bool sent = true; sent;) {
        while (!memchr(self->text, '\n', self->used)) {
            KONT_AWAIT(kont_with_timeout(idle_millis, kont_as_object(call->held[0]), call->frame));
        }
        KONT_AWAIT(kont_delay(*self->text == '+' ? strtol(self->text, NULL, 10) : 0, call->frame));
        KONT_AWAIT(kont_with_context(kont_dispatchers_default(), kont_as_object(call->held[1]),
                                     call->frame));
        uv_buf_t line = {self->text, (size_t)kont_as_int(kont_result_value(result))};
        sent = uv_try_write(&self->uv.stream, &line, 1) == (int)line.len; /* or it is too slow */
        memmove(self->text, self->text + line.len, self->used -= line.len);
    }
    KONT_END;
}

static kont_job *launch(kont_context *context, const kont_routine *routine, kont_value data) {
    kont_function *block = must(kont_routine_new(routine, data));
    kont_job *job;
    check(kont_launch(context, KONT_START_DEFAULT, block, &job));
    kont_release(block);
    return job;
}

/* A session that is cancelled before it starts never runs, so its job closes the socket. */
KONT_ROUTINE(serve, .arity = 1) {
    KONT_BEGIN;
    for (;;) {
        KONT_AWAIT(kont_channel_receive(inbox, call->frame));
        kont_value client = kont_result_value(result);
        kont_job *job = launch(kont_as_object(call->args[0]), &session, client);
        kont_disposable *handle;
        check(kont_job_invoke_on_completion(job, (kont_handler){close_io, client}, &handle));
        kont_release(handle);
        kont_release(job);
    }
    KONT_END;
}

/* The channel closes a socket that `serve` will never receive. */
static kont_exception *drop(UNUSED kont_value data, kont_value client) {
    return close_io(client, NULL);
}

static void on_connection(uv_stream_t *listener, int status) {
    if (status == 0) {
        kont_value client = io_new();
        CHECK_UV(uv_tcp_init(listener->loop, &io_of(client)->uv.tcp));
        CHECK_UV(uv_accept(listener, &io_of(client)->uv.stream));
        check(kont_result_exception(kont_channel_try_send(inbox, client)));
    }
}

static void on_signal(uv_signal_t *signal, UNUSED int number) {
    check(kont_job_cancel(signal->data, NULL));
}

int main(int argc, char **argv) {
    idle_millis = argc > 1 ? strtol(argv[1], NULL, 10) : 60000;
    signal(SIGPIPE, SIG_IGN);
    uv_tcp_t listener;
    uv_signal_t stop;
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    CHECK_UV(uv_async_init(uv_default_loop(), &wakeup, run_tasks));
    CHECK_UV(uv_tcp_init(uv_default_loop(), &listener));
    CHECK_UV(uv_tcp_bind(&listener, (struct sockaddr *)&address, 0));
    CHECK_UV(uv_listen((uv_stream_t *)&listener, SOMAXCONN, on_connection));
    CHECK_UV(uv_tcp_getsockname(&listener, (struct sockaddr *)&address, &(int){sizeof address}));
    CHECK_UV(uv_signal_init(uv_default_loop(), &stop));
    CHECK_UV(uv_signal_start(&stop, on_signal, SIGINT));
    static const kont_dispatcher_class on_loop = {NULL, dispatch, set_delay, set_timeout};
    kont_context *dispatcher = must(kont_dispatcher_new(&on_loop, kont_null()));
    check(kont_channel_new(KONT_UNLIMITED, KONT_SUSPEND, (kont_on_undelivered){0}, &tasks));
    check(kont_channel_new(KONT_UNLIMITED, KONT_SUSPEND, (kont_on_undelivered){drop, {0}}, &inbox));
    stop.data = launch(dispatcher, &serve, kont_null());
    dprintf(1, "Listening on 127.0.0.1:%d\n", ntohs(address.sin_port));
    while (!kont_job_is_completed(stop.data)) {
        uv_run(uv_default_loop(), UV_RUN_ONCE);
    }

    check(kont_channel_cancel(inbox, NULL));
    kont_shutdown(); /* A thread of the pool may still be in `dispatch`. */
    uv_close((uv_handle_t *)&wakeup, NULL);
    uv_close((uv_handle_t *)&listener, NULL);
    uv_close((uv_handle_t *)&stop, NULL);
    uv_run(uv_default_loop(), UV_RUN_NOWAIT);
    CHECK_UV(uv_loop_close(uv_default_loop())); /* fails if a socket or a timer is still open */
    kont_release(stop.data);
    kont_release(dispatcher);
    kont_release(inbox);
    kont_release(tasks);
}
