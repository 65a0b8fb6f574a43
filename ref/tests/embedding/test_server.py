"""The example server, as its clients see it. It must end cleanly after every test."""

import contextlib
import os
import signal
import socket
import subprocess
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor

SERVER = f"{os.environ['KCTS_BUILD']}/examples/server"
PATIENCE = 120  # seconds; it only ends a hang
NEVER = 10**9  # milliseconds


class Server:
    def __init__(self, idle_millis=NEVER):
        self.process = subprocess.Popen(
            [SERVER, str(idle_millis)], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        self.port = int(self.process.stdout.readline().removeprefix("Listening on 127.0.0.1:"))
        self.lock, self.stopping = threading.Lock(), False
        self.paused = False

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.lock:
            self.stopping = True
        try:
            self.process.send_signal(signal.SIGINT)
            if self.paused:
                self.process.send_signal(signal.SIGCONT)
            _, errors = self.process.communicate(timeout=PATIENCE)
        finally:
            self.process.kill()
        if self.process.returncode or errors:
            raise AssertionError(f"exit status {self.process.returncode}\n{errors}")

    def pause(self):
        """Until it is stopped, so that it finds the signal and the connections in one turn."""
        self.process.send_signal(signal.SIGSTOP)
        os.waitpid(self.process.pid, os.WUNTRACED)
        self.paused = True

    def connect(self):
        """None once the server is to stop, since its port may then become somebody else's."""
        with self.lock:
            if self.stopping:
                return None
            return socket.create_connection(("127.0.0.1", self.port), PATIENCE)


def receive(client, size):
    """So many bytes, or fewer if the server hangs up."""
    text = b""
    with contextlib.suppress(ConnectionResetError):
        while len(text) < size and (more := client.recv(size - len(text))):
            text += more
    return text


class ServerTest(unittest.TestCase):
    def send(self, server, text):
        """Through a new connection, which outlives the server."""
        client = self.enterContext(server.connect())
        client.sendall(text)
        return client


class Lines(ServerTest):
    def test_lines_are_answered_in_order_however_they_are_split(self):
        with Server() as server:
            client = self.send(server, b"+20 one\r\n\ntwo\nth")
            self.assertEqual(receive(client, 14), b"+20 ONE\r\n\nTWO\n")
            client.sendall(b"ree \xff\n")
            self.assertEqual(receive(client, 8), b"THREE \xff\n")

    def test_a_delay_holds_up_its_own_client_only_and_is_called_off_at_the_end(self):
        with Server() as server:
            waiting = self.send(server, b"a\n+%d\n" % NEVER)
            self.assertEqual(receive(waiting, 2), b"A\n")
            self.assertEqual(receive(self.send(server, b"b\n"), 2), b"B\n")
        self.assertEqual(receive(waiting, 1), b"")

    def test_an_idle_client_is_dropped(self):
        with Server(idle_millis=20) as server:
            for text in b"", b"half a line":
                self.assertEqual(receive(self.send(server, text), 1), b"")

    def test_a_client_that_stops_sending_gets_its_answers_and_is_dropped(self):
        with Server() as server:
            client = self.send(server, b"last\nunfinished")
            client.shutdown(socket.SHUT_WR)
            self.assertEqual(receive(client, 99), b"LAST\n")

    def test_too_long_a_line_ends_its_own_session_only(self):
        with Server() as server:
            self.assertEqual(receive(self.send(server, b"x" * 1024 + b"\n"), 1), b"")
            longest = b"x" * 1023 + b"\n"
            self.assertEqual(receive(self.send(server, longest), 1024), longest.upper())


class Load(ServerTest):
    # What a client sends, and how often before it hangs up and connects again.
    HABITS = (
        (b"plain\n", NEVER),
        (b"+1 delayed\n", NEVER),
        (b"many\n" * 50, NEVER),
        (b"+2 brief\n", 1),
    )

    def keep_busy(self, server, text, times, answered):
        try:
            while client := server.connect():
                with client, contextlib.suppress(ConnectionError):
                    for _ in range(times):
                        client.sendall(text)
                        answer = receive(client, len(text))
                        self.assertEqual(answer, text.upper()[: len(answer)])
                        if len(answer) < len(text):
                            break
                        answered.set()
        finally:
            answered.set()

    def test_stopped_under_load(self):
        """The short idle times make timeouts race with reads."""
        habits = self.HABITS * 4
        for idle_millis in (NEVER, 1, 3) * 5:
            signs = [threading.Event() for _ in habits]
            with ThreadPoolExecutor(len(habits)) as threads, Server(idle_millis) as server:
                clients = [
                    threads.submit(self.keep_busy, server, *habit, answered)
                    for habit, answered in zip(habits, signs, strict=True)
                ]
                self.assertTrue(all(answered.wait(PATIENCE) for answered in signs))
            for client in clients:
                client.result()

    def test_stopped_with_sockets_that_no_session_has_yet(self):
        with Server() as server:
            self.assertEqual(receive(self.send(server, b"a\n"), 2), b"A\n")
            server.pause()
            for _ in range(20):
                self.send(server, b"b\n")
