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
