// flags: -std=c++17
#include <utility>
#include <yieldc.h>

struct Single {
    template <int> YC_COROUTINE int get() const {
        yc_yield();
        return 1;
    }
};
template <> struct std::tuple_size<Single> : std::integral_constant<int, 1> {};
template <> struct std::tuple_element<0, Single> {
    using type = int;
};

YC_COROUTINE int unpack() {
    // error: a structured binding can't call the coroutine 'Single::get'
    auto [only] = Single();
    return only;
}
