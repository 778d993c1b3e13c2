# Builds with an installed yieldc. If pkg-config doesn't find it, set PKG_CONFIG_PATH.
YIELDC ?= yieldc
CFLAGS ?= -O2 -Wall
# One variable for yieldc and the compiler, which must see the same macros.
FLAGS := $(CPPFLAGS) $(CFLAGS) $(shell pkg-config --cflags yieldc)
LDLIBS += $(shell pkg-config --libs yieldc)

primes: main.o sieve.yc.o
	$(CC) $(LDFLAGS) $^ $(LDLIBS) -o $@

%.yc.c %.yc.h: %.c
	$(YIELDC) $< -o $*.yc.c --header $*.yc.h --depfile $*.yc.c.d --compiler "$(CC)" -- $(FLAGS)

%.o: %.c
	$(CC) $(FLAGS) -MMD -MP -c $< -o $@

# A first build has no depfiles to say this.
main.o: sieve.yc.h

clean:
	$(RM) primes *.o *.d *.yc.c *.yc.h

.PHONY: clean
.SECONDARY: sieve.yc.c
-include $(wildcard *.d)
