// Carries types out of a function's body, at compile time.
//
// A frame is declared outside its coroutine, yet its size depends on the locals, whose types only
// the body can name. C++ has one way for a body to leave a fact behind: a friend function that a
// class template defines comes into being when that class is instantiated, wherever that happens.
// This is known as friend injection.
//
//     struct subject;
//
//     void body() {
//         struct local { char bytes[24]; };
//         static_assert(note<subject, local>::is_taken, "");   // takes the note
//     }
//
//     static_assert(sizeof(noted<subject, void>) == 24, "");   // reads it, anywhere further down
//
// `about<subject>` declares a friend, `auto read_note(about<subject>)`, and leaves it without a
// body. Instantiating `note<subject, local>` gives it one, which returns a `tag<local>`. From then
// on, decltype of a call names `local`. Before, the call is a substitution failure, and `noted`
// gives its second argument.
//
// So a note has to be taken before it is read, and only once. Each slot notes the bytes that it
// needs (slots.hpp). The function's last statement notes its lambda, and `lowered` adds the slots
// up to a frame when someone first needs one (definition.hpp). This is why a frame is complete only
// below its coroutine, and why a lowered template returns decltype(auto): to deduce that, the
// compiler has to instantiate the body at once.
//
// A compiler keeps all the functions of one name in a list, which it searches whenever one of them
// is declared or called. With one name, 4,000 notes take ten seconds. So a hash of the subject
// spreads them over *pages*, each of which has a name of its own for `read_note`.
#ifndef YIELDC_CXX_NOTES_HPP
#define YIELDC_CXX_NOTES_HPP

#include "signature.hpp"

#ifdef __GNUC__
#pragma GCC system_header // the friends are meant to be neither templates nor always defined
#endif

namespace yc {
namespace impl {

template <unsigned Number> struct page;

#define YC_PAGE(number)                                                                            \
    template <> struct page<number> {                                                              \
        template <class Subject> struct about {                                                    \
            friend auto read_note_##number(about);                                                 \
        };                                                                                         \
        template <class Subject, class Value> struct note : about<Subject> {                       \
            enum : bool { is_taken = true }; /* naming this instantiates the class */              \
            friend auto read_note_##number(about<Subject>) {                                       \
                return tag<Value>();                                                               \
            }                                                                                      \
        };                                                                                         \
        template <class Subject, class Otherwise>                                                  \
        static auto read(int) -> decltype(read_note_##number(about<Subject>()));                   \
        template <class Subject, class Otherwise> static tag<Otherwise> read(...);                 \
    };
// clang-format off
#define YC_EIGHT_PAGES(octal)                                                                      \
    YC_PAGE(octal##0) YC_PAGE(octal##1) YC_PAGE(octal##2) YC_PAGE(octal##3)                        \
    YC_PAGE(octal##4) YC_PAGE(octal##5) YC_PAGE(octal##6) YC_PAGE(octal##7)
YC_EIGHT_PAGES(00) YC_EIGHT_PAGES(01) YC_EIGHT_PAGES(02) YC_EIGHT_PAGES(03)
#undef YC_EIGHT_PAGES
#undef YC_PAGE
constexpr unsigned page_count = 32;
// clang-format on

// The compiler spells out a type in __PRETTY_FUNCTION__. A key ends with its function's name.
constexpr unsigned hash_of_end(const char *text, unsigned length) {
    unsigned hash = length;
    for (unsigned i = length - 32; i < length; ++i)
        hash = (hash * 31 + static_cast<unsigned char>(text[i])) % 65521;
    return hash;
}
template <class Subject> constexpr unsigned hash_of_spelling() {
    return hash_of_end(__PRETTY_FUNCTION__, sizeof __PRETTY_FUNCTION__);
}

template <class Key, int Index> struct part_of {}; // a subject for each part of a frame

// A key is spelled once, whatever is noted about it.
template <class Subject> constexpr unsigned hash_of = hash_of_spelling<Subject>();
template <template <class> class Aspect, class Key>
constexpr unsigned hash_of<Aspect<Key>> = hash_of<Key> + 1;
template <class Key, int Index>
constexpr unsigned hash_of<part_of<Key, Index>> = hash_of<Key> + Index;

template <class Subject> using page_for = page<hash_of<Subject> % page_count>;

template <class Subject, class Value>
using note = typename page_for<Subject>::template note<Subject, Value>;

template <class Subject, class Otherwise>
using noted = typename decltype(page_for<Subject>::template read<Subject, Otherwise>(0))::type;

template <class T> T deduced(T value) {
    return value;
}

template <class Pointer, typename canonical<Pointer>::type Address> struct key_at {
    using type = own_key<Pointer, Address>;
};

// A generated header notes another key for a function whose body is in another file.
template <class Key> struct replacement_of {};
template <class Pointer, typename canonical<Pointer>::type Address>
using key_of = noted<replacement_of<own_key<Pointer, Address>>, own_key<Pointer, Address>>;

// Does the same for an `instance`, if `Address` can be called to give the key of its address.
template <class Key, class Address,
          class Function = decltype(std::declval<Address>()(
              tag<typename pointer_for<typename Key::signature>::type>())),
          bool = note<replacement_of<Function>, Key>::is_taken>
void note_address(Address /*address*/) {}
template <class Key> void note_address(...) {}

} // namespace impl
} // namespace yc

// GCC warns that a template argument loses attributes such as nonnull, unless it is deduced.
#ifdef __clang__
#define YC_POINTER_TO(...) decltype(&__VA_ARGS__)
#else
#define YC_POINTER_TO(...) decltype(yc::impl::deduced(&__VA_ARGS__))
#endif

// Where the function's body is in sight, so nothing has replaced its key. It compiles faster.
#define YC_OWN_KEY(...) typename yc::impl::key_at<YC_POINTER_TO(__VA_ARGS__), &__VA_ARGS__>::type
#define YC_KEY(...) yc::impl::key_of<YC_POINTER_TO(__VA_ARGS__), &__VA_ARGS__>

#endif
