// The objects that live across a suspension.
//
// A frame keeps its locals as raw bytes. A *position* is a type that says where an object lies in
// them, and a *slot* is an ordinary local of the step that stands for that object:
//
//     using yc_at_a = in_frame<std::string, decltype(yc_ctx), 0>;   // bytes 0 to 32
//     YC_SLOT(a, yc_ctx);
//     {
//         using yc_at_b = in_frame<int, yc_at_a, 1>;                // 32 to 36
//         YC_SLOT(b, yc_ctx);
//     }
//     using yc_at_c = in_frame<long, yc_at_a, 2>;                   // 32 to 40
//     YC_SLOT(c, yc_ctx);
//
// Each lies after the one before it in scope, so those of different scopes share their bytes. Each
// notes its extent under its number, and the frame is as large as the largest; see notes.hpp.
//
// A position has no functions, and a slot's type does not depend on its position. So a compiler
// makes the code of a slot once for each type of object, and not once for each variable.
//
// A slot's destructor destroys the object, unless the step is returning in order to suspend. So the
// compiler finds every way out of a scope, in its own order. A resume passes through the
// declarations again, and then the slot takes the object as it is.
#ifndef YIELDC_CXX_SLOTS_HPP
#define YIELDC_CXX_SLOTS_HPP

#include "../detail/stackful.h"
#include "notes.hpp"
#include "unwinding.hpp"
#include "values.hpp"

namespace yc {
namespace impl {

constexpr std::size_t larger(std::size_t a, std::size_t b) {
    return a > b ? a : b;
}

constexpr std::size_t aligned(std::size_t offset, std::size_t align) {
    return (offset + align - 1) / align * align;
}

// What a coroutine may do, as bits.
namespace may {
constexpr unsigned do_nothing = 0;
constexpr unsigned clean_up = 1; // when it is cancelled
constexpr unsigned allocate = 2; // it calls through the chain
constexpr unsigned delegate = 4; // to a generator object
constexpr unsigned restart = 8;  // by a tail call of itself
} // namespace may

// What a part of a frame asks of the whole.
struct needs {
    std::size_t size, align;
    unsigned actions;

    constexpr bool cleans() const { return (actions & may::clean_up) != 0; }
    constexpr bool allocates() const { return (actions & may::allocate) != 0; }
    constexpr bool delegates() const { return (actions & may::delegate) != 0; }
    constexpr bool restarts() const { return (actions & may::restart) != 0; }
};

template <std::size_t Begin, std::size_t End, std::size_t Align, unsigned Actions> struct extent {
    using object = void; // for debuggers
    static constexpr std::size_t begin = Begin;
    static constexpr std::size_t end = End;
    static constexpr std::size_t align = Align;
    static constexpr unsigned actions = Actions;
};
template <unsigned Actions> using no_bytes = extent<0, 0, 1, Actions>;

// In place of a key, for slots that lie on the stack.
template <bool MayBeCancelled> struct stack_key {};
using on_stack = stack_key<true>;

// For the temporaries of a range-for in which nothing suspends.
struct loop_context {
    using key = stack_key<false>;
    static constexpr std::size_t end = 0;

    static constexpr bool fresh() { return true; }
};

template <class Yielded, class Received, class State> class step_context;

// What generated code does with a slot of either kind.
template <class Slot, class T> class slot_access {
public:
    using type = T;
    using unqualified = std::remove_cv_t<T>;
    using box = impl::box<T>;

    std::remove_reference_t<T> &operator*() noexcept {
        return static_cast<box *>(static_cast<Slot *>(this)->place())->value;
    }
    // The value, in the category of the expression that it came from.
    T &&take() noexcept { return static_cast<T &&>(**this); }
};
template <class Slot> class slot_access<Slot, void> {
public:
    using type = void;
    using unqualified = void;
    using box = impl::box<void>;

    void take() {}
};

// Marks a slot as built before the temporaries of the initialiser die, since they may throw.
template <class Slot> struct completion {
    Slot &slot;

    void operator=(const volatile void * /*object*/) && noexcept { slot.set_built(); }
};

// For an object without a destructor, so nothing has to know whether it exists.
template <class T> class plain_slot : public slot_access<plain_slot<T>, T> {
public:
    template <class... Context>
    plain_slot(step_context<Context...> &context, std::size_t begin) noexcept
        : place_(context.locals() + begin) {}
    plain_slot(const plain_slot &) = delete;
    plain_slot &operator=(const plain_slot &) = delete;

    void *place() noexcept { return place_; }
    completion<plain_slot> built() noexcept { return {*this}; }
    void set_built(bool /*value*/ = true) noexcept {}
    void reset() noexcept {}

private:
    unsigned char *place_;
};

// If Tracked, the byte before the object records whether it exists. Otherwise it does at every
// suspension in the slot's scope.
template <class T, bool Tracked>
class owning_slot : public slot_access<owning_slot<T, Tracked>, T> {
public:
    template <class... Context>
    owning_slot(step_context<Context...> &context, std::size_t begin) noexcept
        : place_(context.locals() + begin), suspending_(context.suspending()),
          built_(!context.fresh()) {
        if (Tracked && built_)
            built_ = place_[-1] != 0;
        else if (Tracked)
            place_[-1] = 0;
    }
    owning_slot(const owning_slot &) = delete;
    owning_slot &operator=(const owning_slot &) = delete;
    YC_INLINED ~owning_slot() noexcept(std::is_nothrow_destructible<impl::box<T>>::value) {
        if (!suspending_ && built_)
            destroy(place_);
    }

    void *place() noexcept { return place_; }
    completion<owning_slot> built() noexcept { return {*this}; }
    void set_built(bool value = true) noexcept {
        built_ = value;
        if (Tracked)
            place_[-1] = value;
    }
    YC_INLINED void reset() {
        if (built_) {
            set_built(false);
            destroy(place_);
        }
    }

private:
    static void destroy(void *object) { static_cast<impl::box<T> *>(object)->~box(); }

    unsigned char *place_;
    const bool &suspending_;
    bool built_;
};

// What a coroutine may do because it has a T.
template <class T> constexpr unsigned actions_of = may::do_nothing;

// The slot for a T, and where the T lies if the bytes before After are taken.
template <class T, std::size_t After, bool Tracked, std::size_t Align> struct object_extent {
    static constexpr bool cleans = !std::is_trivially_destructible<box<T>>::value;
    static constexpr std::size_t align = larger(alignof(box<T>), Align);
    static constexpr std::size_t begin = aligned(After + (Tracked && cleans), align);
    static constexpr std::size_t end = begin + (std::is_void<T>::value ? 0 : sizeof(box<T>));
    static constexpr unsigned actions = cleans ? may::clean_up | actions_of<T> : may::do_nothing;

    using object = box<T>;
    using slot = std::conditional_t<cleans, owning_slot<T, Tracked>, plain_slot<T>>;
};

template <class Extent, class Key, int Index> struct position : Extent {
    static_assert(note<part_of<Key, Index>, Extent>::is_taken, "");
    using key = Key;
};

// Runs if the coroutine is cancelled while this is in scope, which abandons its stack.
template <bool IsNeeded> class on_cancel {
public:
    on_cancel(void (*cancel)(void *), void *object) { YC_GUARD_OBJECT(&guard_, cancel, object); }
    on_cancel(const on_cancel &) = delete;
    on_cancel &operator=(const on_cancel &) = delete;
    ~on_cancel() { yc_guard_leave(&guard_); }

private:
    yc_guard guard_;
};
template <> class on_cancel<false> {
public:
    on_cancel(void (* /*cancel*/)(void *), void * /*object*/) {}
};

// It is built in one turn of a loop and used in the others, which GCC can't follow.
template <class T> constexpr bool seems_unset = false;

template <class T, bool MayBeCancelled, std::size_t Align>
class stack_slot : public slot_access<stack_slot<T, MayBeCancelled, Align>, T> {
public:
    template <class Context>
    stack_slot(Context & /*context*/, std::size_t /*begin*/) : guard_(cancel, this) {
        if (seems_unset<T>)
            yc_forget(room_);
    }
    stack_slot(const stack_slot &) = delete;
    stack_slot &operator=(const stack_slot &) = delete;
    ~stack_slot() noexcept(std::is_nothrow_destructible<impl::box<T>>::value) { reset(); }

    void *place() { return room_.place(); }
    completion<stack_slot> built() { return {*this}; }
    void set_built(bool value = true) { built_ = value; }
    bool is_built() const { return built_; }
    void reset() {
        if (std::exchange(built_, false)) {
            room_.destroy();
            built_ = false; // or GCC would fear that the destructor has changed it, and warn
        }
    }

private:
    static void cancel(void *self) { static_cast<stack_slot *>(self)->reset(); }

    alignas(larger(alignof(room<T>), Align)) room<T> room_;
    bool built_ = false;
    on_cancel<MayBeCancelled && !std::is_trivially_destructible<impl::box<T>>::value> guard_;
};

template <class T, bool Tracked, std::size_t Align, bool MayBeCancelled, int Index>
struct position<object_extent<T, 0, Tracked, Align>, stack_key<MayBeCancelled>, Index>
    : no_bytes<may::do_nothing> {
    using key = stack_key<MayBeCancelled>;
    using slot = stack_slot<T, MayBeCancelled, Align>;
    static constexpr std::size_t align = larger(alignof(box<T>), Align);
};

// Previous is the position before it, or the context. An alias must name it only once: in a
// template GCC substitutes into each mention anew, so two would double the work at every slot.
template <class T, class Previous, int Index, std::size_t Align> struct place_in_frame {
    using type =
        position<object_extent<T, Previous::end, false, Align>, typename Previous::key, Index>;
};
template <class T, class Previous, int Index, std::size_t Align = 1>
using in_frame = typename place_in_frame<T, Previous, Index, Align>::type;
template <class T, class Previous, int Index, std::size_t Align> struct place_tracked {
    using type =
        position<object_extent<T, Previous::end, true, Align>, typename Previous::key, Index>;
};
template <class T, class Previous, int Index, std::size_t Align = 1>
using tracked = typename place_tracked<T, Previous, Index, Align>::type;

template <class T> struct built_part {
    void *object;

    ~built_part() noexcept(std::is_nothrow_destructible<box<T>>::value) {
        static_cast<box<T> *>(object)->~box();
    }
};

// An element of an array or aggregate that is built one at a time. Its whole takes it over.
template <class T, class Owner> class element_slot : public slot_access<element_slot<T, Owner>, T> {
public:
    template <class Context>
    element_slot(Context &context, std::size_t begin) : owner_(context, begin) {}

    template <class Object> void aim_at(Object &object) {
        ::new (owner_.place()) built_part<T>{impl::untyped(impl::address_of(object))};
    }
    void *place() { return (*owner_).object; }
    completion<element_slot> built() { return {*this}; }
    void set_built(bool value = true) { owner_.set_built(value); }
    void reset() { owner_.reset(); }

private:
    Owner owner_;
};

template <class T, class Previous, int Index>
struct element : tracked<built_part<T>, Previous, Index> {
    using slot = element_slot<T, typename tracked<built_part<T>, Previous, Index>::slot>;
};

template <class Work> struct at_exit {
    Work &work;

    ~at_exit() { work(); }
};

// An object that something else destroys, unless the coroutine is cancelled on its stack.
template <class... T> class guarded {
public:
    guarded() = default;
};
template <class First, class... Rest> class guarded<First, Rest...> {
    using object = std::remove_reference_t<First>;

public:
    guarded(object &first, std::remove_reference_t<Rest> &...rest)
        : guard_(cancel, impl::untyped(impl::address_of(first))), rest_(rest...) {}

private:
    static constexpr bool cleans = !std::is_trivially_destructible<First>::value;
    static void cancel(void *first) {
        static_cast<box<std::conditional_t<cleans, First, char>> *>(first)->~box();
    }

    on_cancel<cleans> guard_;
    guarded<Rest...> rest_;
};

template <class Statements, class Key, std::size_t After, int Index> class deferred_statements {
    static_assert(note<part_of<Key, Index>, extent<After, After, 1, may::clean_up>>::is_taken, "");

public:
    template <class Context>
    deferred_statements(Context &context, Statements &statements)
        : statements_(statements), suspending_(context.suspending()) {}
    deferred_statements(const deferred_statements &) = delete;
    deferred_statements &operator=(const deferred_statements &) = delete;
    ~deferred_statements() noexcept(false) {
        if (!suspending_)
            statements_();
    }

private:
    Statements &statements_;
    const bool &suspending_;
};

template <class Statements, std::size_t After, int Index>
class deferred_statements<Statements, on_stack, After, Index> {
public:
    template <class Context>
    deferred_statements(Context & /*context*/, Statements &statements)
        : pending_(&statements), guard_(run, this) {}
    ~deferred_statements() noexcept(false) { run(this); }

private:
    static void run(void *self) {
        if (auto *statements =
                std::exchange(static_cast<deferred_statements *>(self)->pending_, nullptr))
            (*statements)();
    }

    Statements *pending_;
    on_cancel<true> guard_;
};

template <class Statements, class Previous, int Index> struct place_deferred {
    using type = deferred_statements<Statements, typename Previous::key, Previous::end, Index>;
};
template <class Statements, class Previous, int Index>
using deferred = typename place_deferred<Statements, Previous, Index>::type;

} // namespace impl
} // namespace yc

// Declares the slot `name`, whose position is `yc_at_name`.
#define YC_SLOT(name, context) typename yc_at_##name::slot name(context, yc_at_##name::begin)

// As a macro of a system header, it draws no warning that side effects are not evaluated.
#define YC_TYPE_OF(...) decltype((__VA_ARGS__))
#define YC_LENGTH_OF(...) std::extent<std::remove_reference_t<decltype(__VA_ARGS__)>>::value

#endif
