// Generated code has to name each overload and each instantiation, whatever its types are.
// flags: -std=c++17 -pedantic -Wno-attributes -Wno-ignored-attributes
// skip: stackful
#include "check.hpp"

#include <climits>
#include <cstdarg>
#include <type_traits>

namespace outer {
struct Inner {
    int field = 3;
    int get() const & noexcept { return 4; }
};
enum class Colour : char { red = -2 };
template <class...> struct Several {};
template <auto...> struct Values {};
template <template <class...> class> struct Holder {};
inline int counter;
typedef struct {
    int size;
} Unnamed;

// Where the calls are, these names mean something else.
namespace calls {
struct Inner;
namespace outer {}
} // namespace calls

using Packed = Several<int, Several<Inner, const Inner *const>, Inner[2][3], void(Inner &&, ...)>;
using Valued = Values<Colour::red, 'a', 1UL, INT_MIN, LLONG_MIN, ULLONG_MAX, true, nullptr,
                      &counter, &Inner::field>;

YC_GENERATOR(int) static void send(Packed) { yc_yield(1); }
YC_GENERATOR(int) static void send(Valued) { yc_yield(2); }
YC_GENERATOR(int) static void send(int Inner::*field) { yc_yield(Inner().*field); }
YC_GENERATOR(int) static void send(int (Inner::*get)() const & noexcept) {
    const Inner inner;
    yc_yield((inner.*get)());
}
YC_GENERATOR(int) static void send(const int (&row)[2]) { yc_yield(row[1]); }
YC_GENERATOR(int) static void send(Holder<Several>, Unnamed unnamed) { yc_yield(unnamed.size); }
YC_GENERATOR(int) static void send(int number, std::va_list) { yc_yield(number); }

namespace calls {
YC_GENERATOR(int) static void overloads() {
    static const int row[2] = {0, 5};
    send(Packed());
    send(Valued());
    send(&::outer::Inner::field);
    send(&::outer::Inner::get);
    send(row);
    send(Holder<Several>(), Unnamed{6});
    static std::va_list none;
    send(7, none);
}
} // namespace calls
} // namespace outer

class Door {
    struct Key {
        int cut;
    };

public:
    static Key key() { return {8}; }
    YC_GENERATOR(int) void open(Key key) { yc_yield(key.cut); }
    YC_GENERATOR(int) void open(int code) { yc_yield(code); }
};

YC_GENERATOR(int) static void private_types() {
    Door door;
    door.open(Door::key());
    door.open(9);
}

template <class T> YC_GENERATOR(int) std::enable_if_t<std::is_integral<T>::value> put(T value);
template <class T> YC_GENERATOR(int) std::enable_if_t<std::is_pointer<T>::value, int> put(T value) {
    put(*value);
    return 2;
}
template <class U> YC_GENERATOR(int) std::enable_if_t<std::is_integral<U>::value> put(U value) {
    yc_yield(value);
}

struct Sink {
    template <class T> YC_GENERATOR(int) typename T::first take(T) {
        yc_yield(3);
        return {};
    }
    template <class T> YC_GENERATOR(int) auto take(T) -> typename T::second {
        yc_yield(4);
        return {};
    }
};
struct First {
    using first = int;
};
struct Second {
    using second = char;
};

YC_GENERATOR(int) static void chosen_by_result() {
    static const int one = 1;
    yc_yield(put(&one));
    Sink sink;
    sink.take(First());
    sink.take(Second());
}

template <class, int, class T> YC_GENERATOR(int) void tagged(T value) {
    static int calls = 0;
    yc_yield(value + calls++);
}

YC_GENERATOR(int) static void parameters_without_names() {
    tagged<char, 0>(10);
    tagged<char, 1>(20);
    tagged<long, 1>(30);
    tagged<char, 0>(40);
}

namespace library {
template <class Stream> void write(Stream &, int, int);
struct Encoder {
    template <class Stream> YC_GENERATOR(int) static void encode(Stream &to) { write(to, 5); }
};
template <class> struct Buffer {};
template <class T> YC_GENERATOR(int) void write(Buffer<T> &, int value) { yc_yield(value); }
} // namespace library

struct Attributed {
    YC_GENERATOR(int) [[nodiscard]] static int six() {
        yc_yield(6);
        return 7;
    }
};

YC_GENERATOR(int) static void declared_in_odd_ways() {
    library::Buffer<char> buffer;
    library::Encoder::encode(buffer);
    yc_yield(Attributed::six());
}

int main() {
    GENERATE(declared_in_odd_ways, "5 6 7");
    GENERATE(outer::calls::overloads, "1 2 3 4 5 6 7");
    GENERATE(private_types, "8 9");
    GENERATE(chosen_by_result, "1 2 3 4");
    GENERATE(parameters_without_names, "10 20 30 41");
    return finish();
}
