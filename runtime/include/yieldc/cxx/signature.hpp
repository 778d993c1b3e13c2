// How generated C++ names a coroutine, and what it can tell from the name alone.
//
// A *key* is a type that stands for one coroutine. Everything else is looked up by it:
//
//     YC_GENERATOR(int) long count(int limit);
//
//     YC_KEY(count)                  is  function<long (*)(int), &count>
//     result_of<YC_KEY(count)>       is  long
//     definition_of<YC_KEY(count)>   is  what the body has noted; see definition.hpp
//
// Where an address can't serve, as for a template or a lambda, there are other kinds of key below.
#ifndef YIELDC_CXX_SIGNATURE_HPP
#define YIELDC_CXX_SIGNATURE_HPP

#include <cstddef>
#include <type_traits>
#include <utility>

namespace yc {

template <class T> class generator;
template <class T = void> class task;

namespace impl {

template <class T> struct tag {
    using type = T;
};
template <class T> using same = T; // so that any type can take a declarator
template <class Class, class T> using member_of = T Class::*;
#ifdef _WIN32 // where it has an attribute that GCC warns of in a template's argument
using va_list_element = char *;
#else
using va_list_element = std::remove_extent_t<__builtin_va_list>;
#endif
template <class T> using plain = std::remove_cv_t<std::remove_reference_t<T>>;
template <class T> using lvalue = std::remove_reference_t<T> &;
template <class T>
using copy_if_empty =
    std::conditional_t<std::is_empty<T>::value && std::is_trivially_copyable<T>::value, T,
                       lvalue<T>>;
template <class... T> struct list {};

template <std::size_t I, class List> struct nth;
template <class First, class... Rest> struct nth<0, list<First, Rest...>> : tag<First> {};
template <std::size_t I, class First, class... Rest>
struct nth<I, list<First, Rest...>> : nth<I - 1, list<Rest...>> {};

// Self is the object of a member function, with its qualifiers, or void.
template <class Self, class Result, class... Parameters> struct signature {
    using self = std::remove_reference_t<Self>;
    using qualified_self = Self;
    using result = Result;
    using parameters = list<Parameters...>;
    template <class Other> using with_result = signature<Self, Other, Parameters...>;
};

template <class Signature> struct pointer_for;
template <class Result, class... Parameters>
struct pointer_for<signature<void, Result, Parameters...>> : tag<Result (*)(Parameters...)> {};

// These are only declared. Deduction sees through noexcept.
template <class Result, class... Parameters>
signature<void, Result, Parameters...> signature_of(Result (*)(Parameters...));

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are qualifiers
#define YC_MEMBER_SIGNATURE(qualifiers)                                                            \
    template <class Class, class Result, class... Parameters>                                      \
    signature<Class qualifiers, Result, Parameters...> signature_of(                               \
        Result (Class::*)(Parameters...) qualifiers);                                              \
    template <class Class, class Result, class... Parameters>                                      \
    tag<Result (Class::*)(Parameters...) qualifiers> member_pointer(                               \
        tag<Class qualifiers>, tag<Result(Parameters...)>, tag<Class>);
// NOLINTEND(bugprone-macro-parentheses)
YC_MEMBER_SIGNATURE()
YC_MEMBER_SIGNATURE(const)
YC_MEMBER_SIGNATURE(&)
YC_MEMBER_SIGNATURE(const &)
YC_MEMBER_SIGNATURE(&&)
YC_MEMBER_SIGNATURE(const &&)
#undef YC_MEMBER_SIGNATURE

template <class Self, class Result, class... Parameters>
struct pointer_for<signature<Self, Result, Parameters...>>
    : decltype(member_pointer(tag<Self>(), tag<Result(Parameters...)>(), tag<plain<Self>>())){};

template <class Self, class Result, class... Parameters>
using pointer = typename pointer_for<signature<Self, Result, Parameters...>>::type;

template <class Pointer> using signature_for = decltype(impl::signature_of(Pointer()));

// A key stands for one coroutine, and has its `signature`. Most are a function's address.
template <class Pointer, Pointer Address> struct function {
    using signature = signature_for<Pointer>;
    static constexpr Pointer address() { return Address; }
};

// For a template. Naming its address would instantiate its body, in which it may call itself; and
// before C++17 that address can't be a template argument if the template was given a local type.
template <class Pointer, class... Identity> struct instance {
    using signature = signature_for<Pointer>;
};
template <unsigned long long Hash> struct alias {};
namespace { // NOLINT(*-anon-namespace-in-header): it is meant to differ from file to file
struct this_file;
}

// The body of a function that returns a generator or a task.
template <class Lazy> struct body_result : tag<void> {};
template <class T> struct body_result<task<T>> : tag<T> {};
template <class Function, class Lazy = typename Function::signature::result> struct body_giving {
    using signature = typename Function::signature::template with_result<
        typename body_result<std::remove_cv_t<Lazy>>::type>;
};
template <class Function> struct body_of : body_giving<Function> {};

// For a function whose address can't be written, such as a lambda.
template <class Unique, class Self, class... Parameters> struct unnamed {
    using signature = impl::signature<Self, void, std::remove_cv_t<Parameters>...>;
};

template <class Task, class Unnamed> struct unnamed_task : body_giving<Unnamed, Task> {};

// yieldc writes this in place of a name whose key is not its address.
template <class Key> struct key_tag {};
template <class Function> struct known_as;
template <class Key> struct known_as<void(Key)> { // the parentheses keep it one macro argument
    static key_tag<Key> name() { return {}; }
};

template <class Pointer> struct canonical : pointer_for<signature_for<Pointer>> {
    template <class Function> using key = Function;
};
template <class Key> struct canonical<key_tag<Key> (*)()> : tag<key_tag<Key> (*)()> {
    template <class Function> using key = Key;
};

template <class Pointer, typename canonical<Pointer>::type Address>
using own_key =
    typename canonical<Pointer>::template key<function<typename canonical<Pointer>::type, Address>>;

template <class Key> using self_of = typename Key::signature::self;
template <class Key> using result_of = typename Key::signature::result;
template <class Key> using parameters_of = typename Key::signature::parameters;
template <class Key, std::size_t I> using parameter = typename nth<I, parameters_of<Key>>::type;

} // namespace impl
} // namespace yc

#endif
