"""kcts/adapter.hpp as it is installed, in the oldest C++ that it supports."""

from harness.tests.kit.support import UserTest

COMPILE = (
    "c++ -std=c++17 -pthread -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror"
    ' -I"$INSTALLED/include" "$SOURCE"/harness/tests/kit/'
)


class Header(UserTest):
    def test_values_handles_and_the_guard(self):
        self.install()
        self.shell(f"{COMPILE}cpp_header.cpp -o header && ./header")

    def test_an_adapter_on_it_passes_and_frees_its_frames(self):
        self.install()
        self.shell(f"{COMPILE}cpp_adapter.cpp -O1 -shared -fPIC -o adapter.so")
        output = self.shell(
            "kcts run --adapter adapter.so --strict --quiet --timeout 120 --require destructors"
        )
        self.assertRegex(output, r"(?m)^[1-9]\d+ passed, 0 failed")
