// Carries types out of a function's body, at compile time.
//
// Only the body can name the types of its locals, yet its frame is declared outside. So the body
// takes a note of each, by instantiating a class that defines a friend function, and the frame
// reads them back from those functions' return types.
#ifndef YIELDC_CXX_NOTES_HPP
#define YIELDC_CXX_NOTES_HPP

#include "signature.hpp"

#ifdef __GNUC__
#pragma GCC system_header // the friends are meant to be neither templates nor always defined
#endif

namespace yc {
namespace impl {

template <class Subject> struct about {
    friend auto read_note(about);
};

template <class Subject, class Value> struct note : about<Subject> {
    static constexpr bool is_taken = true; // naming this instantiates the class
    friend auto read_note(about<Subject>) { return tag<Value>(); }
};

template <class Subject, class Otherwise>
auto noted_or(int) -> decltype(read_note(about<Subject>()));
template <class Subject, class Otherwise> tag<Otherwise> noted_or(...);

template <class Subject, class Otherwise>
using noted = typename decltype(noted_or<Subject, Otherwise>(0))::type;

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

#define YC_KEY(...) yc::impl::key_of<decltype(&__VA_ARGS__), &__VA_ARGS__>

#endif
