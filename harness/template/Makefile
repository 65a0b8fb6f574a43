# Builds adapter.so from every .c and .cpp file in this folder.
# Name your runtime's headers in CPPFLAGS, and its library in LDFLAGS and LDLIBS.

PKG_CONFIG ?= pkg-config
KCTS_CFLAGS := $(shell $(PKG_CONFIG) --cflags kcts)
ifneq ($(.SHELLSTATUS),0)
$(error Install kcts, and put PREFIX/lib/pkgconfig on PKG_CONFIG_PATH)
endif

CFLAGS ?= -g -O2
CXXFLAGS ?= -g -O2
COMPILE_FLAGS = -fPIC -pthread -MMD -MP -Wall -Wextra -Wno-unused-parameter $(KCTS_CFLAGS) $(CPPFLAGS)
OBJECTS = $(addsuffix .o,$(wildcard *.c *.cpp))

adapter.so: $(OBJECTS)
	$(if $(wildcard *.cpp),$(CXX),$(CC)) -shared -pthread $(LDFLAGS) $^ $(LDLIBS) -o $@

%.c.o: %.c
	$(CC) -std=c11 $(COMPILE_FLAGS) $(CFLAGS) -c $< -o $@

%.cpp.o: %.cpp
	$(CXX) -std=c++20 $(COMPILE_FLAGS) $(CXXFLAGS) -c $< -o $@

.PHONY: clean
clean:
	rm -f adapter.so *.o *.d

-include $(OBJECTS:.o=.d)
