// The outermost frame, which owns what a callee would borrow from its caller: the arguments, the
// result, the inbox and the chain. `yc_frame(read) g(4, "ab");` holds a `driven`, laid out as
//
//     activation        the state, the record and the locals, as for any callee
//     owned_arguments   the std::string "ab", which the record points to
//     owned_result      room for a result that is not plain
//     owned_input       the value that was sent and not yet received
//     owned_chain       the callees whose frames were allocated
//     watched           a link to the resume or the cancellation that is under way
//
// Each part is empty unless the coroutine needs it.
//
// A coroutine may keep alive the object that holds its frame. Then the last destructor that it runs
// destroys the frame, from inside a resume or a cancellation. So those touch nothing after the
// step, unless there are arguments or a result to see to; and then they use a `watch`.
#ifndef YIELDC_CXX_DRIVEN_HPP
#define YIELDC_CXX_DRIVEN_HPP

#include "../handle.h"
#include "calls.hpp"
#include "cancellation.hpp"
#include "checks.hpp"
#include "stepper.hpp"

#include <initializer_list>

namespace yc {
namespace impl {

// An object that may not exist. Zero bytes mean that it doesn't.
template <class T> class maybe : public slot_access<maybe<T>, T> {
public:
    maybe() : built_(false) {}
    maybe(const maybe &) = delete;
    maybe &operator=(const maybe &) = delete;
    ~maybe() { reset(); }

    void *place() { return room_.place(); }
    completion<maybe> built() { return {*this}; }
    void set_built() { built_ = true; }
    bool is_built() const { return built_; }
    void reset() {
        if (std::exchange(built_, false))
            room_.destroy();
    }

private:
    room<T> room_;
    bool built_;
};

template <class T, class = std::enable_if_t<std::is_object<typename T::value_type>::value>>
tag<typename T::value_type> listed_in(int);
template <class T> tag<nothing<0>> listed_in(...);

// An argument for a parameter of class type, from which the frame builds its own at once.
template <class T> class forwarded {
public:
    template <class From, class = std::enable_if_t<std::is_convertible<From, T>::value ||
                                                   std::is_same<plain<From>, T>::value>>
    forwarded(From &&from) : from_(impl::untyped(impl::address_of(from))), build_(build<From>) {}
    forwarded(T &&from) : from_(impl::untyped(impl::address_of(from))), build_(build<T>) {}

    // For braces. `held` lasts as long as they do.
    using elements = std::initializer_list<typename decltype(listed_in<T>(0))::type>;
    template <class List = elements,
              class = std::enable_if_t<std::is_constructible<T, List>::value>>
    forwarded(elements list, elements &&held = {})
        : from_(&(held = list)), build_(build<elements>) {}

    void build_at(void *place) const { build_(place, from_); }

private:
    template <class From> static void build(void *place, void *from) {
        ::new (place) T(static_cast<From &&>(*static_cast<std::remove_reference_t<From> *>(from)));
    }

    void *from_;
    void (*build_)(void *place, void *from);
};

template <std::size_t I, class T, bool = is_built_in_place<T>::value> struct owned_argument {
    using taken = passed<T>;

    std::remove_reference_t<T> &adopt(std::remove_reference_t<T> &argument) { return argument; }
    void release() {}
};
template <std::size_t I, class T> struct owned_argument<I, T, true> {
    using taken = forwarded<T>;
    maybe<T> object;

    T &adopt(const forwarded<T> &argument) {
        argument.build_at(object.place());
        object.set_built();
        return *object;
    }
    void release() { object.reset(); }
};

template <class T> using taken = typename owned_argument<0, T>::taken;

template <class Indices, class... Parameters> struct owned_arguments;
template <std::size_t... I, class... Parameters>
struct owned_arguments<std::index_sequence<I...>, Parameters...>
    : owned_argument<I, Parameters>... {
    template <class Record, class Self>
    void adopt(Record &record, Self *self,
               std::remove_reference_t<taken<Parameters>> &...arguments) {
        record.set_self(self);
        (void)in_order{
            0, (member_at<I>(record).set(this->owned_argument<I, Parameters>::adopt(arguments)),
                0)...};
    }
    // Any of them may take the frame with it.
    template <class Watch> void release_arguments(const Watch &watch) {
        (void)watch;
        (void)in_order{0, (watch.is_gone() ? 0 : (release_at<sizeof...(I) - 1 - I>(*this), 0))...};
    }

private:
    template <std::size_t Which, class T, bool IsOwned>
    static void release_at(owned_argument<Which, T, IsOwned> &argument) {
        argument.release();
    }
};

template <class T, bool = is_built_in_place<T>::value> struct owned_result {
    template <class Record> void prepare_result(Record & /*record*/) {}
    void keep_result() {}
    void release_result() {}
    template <class Record, class Out> void give_result(Record &record, Out &out) {
        out = static_cast<T &&>(record.result().value.get().value);
    }
};
template <class T> struct owned_result<T, true> {
    maybe<T> value;

    template <class Record> void prepare_result(Record &record) { record.result().aim_at(value); }
    void keep_result() { value.set_built(); }
    void release_result() { value.reset(); }
    template <class Record, class Out> void give_result(Record & /*record*/, Out &out) {
        if (value.is_built())
            out = value.take();
    }
};

template <class T> struct owned_input {
    yc_inbox inbox{};
    room<T> sent;
    room<T> *address; // which a fiber may copy, as it may a plain value

    yc_inbox *get_inbox() { return &inbox; }
    void *get_input() { return is_plain<T>::value ? sent.place() : &(address = &sent); }
    template <class From> bool offer(From &&from) {
        if (inbox.full)
            return false;
        ::new (sent.place()) box<T>{std::forward<From>(from)};
        return yc_fill_inbox(&inbox);
    }
    void release_input() {
        if (std::exchange(inbox, yc_inbox{}).full)
            sent.destroy();
    }
};
template <> struct owned_input<void> {
    yc_inbox *get_inbox() { return nullptr; }
    void *get_input() { return nullptr; }
    void release_input() {}
};

template <bool Allocates> struct owned_chain {
    yc_chain chain{};

    yc_chain *get_chain() { return &chain; }
    template <class Definition> yc_status run(typename Definition::activation &frame, yc_io *io) {
        return stepper<Definition>::run(frame, io);
    }
    void release_chain() {
        if (chain.innermost)
            yc_unwind(&chain);
        chain.allocator = nullptr;
    }
    bool duplicate_chain() { return yc_duplicate_chain(&chain); }
};
template <> struct owned_chain<false> {
    yc_chain *get_chain() { return nullptr; }
    template <class Definition>
    YC_INLINED yc_status run(typename Definition::activation &frame, yc_io *io) {
        return Definition::step(frame, io);
    }
    void release_chain() {}
    bool duplicate_chain() { return true; }
};

// While a `watch` lives, it learns whether the frame is destroyed.
template <bool IsNeeded> struct watched {
    class watch {
    public:
        explicit watch(watched &frame) : frame_(frame) { frame.watcher = this; }
        watch(const watch &) = delete;
        watch &operator=(const watch &) = delete;
        ~watch() {
            if (!is_gone_)
                frame_.watcher = nullptr;
        }

        bool is_gone() const { return is_gone_; }
        static void after_arguments() {}

    private:
        friend watched;

        watched &frame_;
        bool is_gone_ = false;
    };

    watch *watcher = nullptr;

    void tell_watcher() {
        if (watcher)
            std::exchange(watcher, nullptr)->is_gone_ = true;
    }
};
template <> struct watched<false> {
    struct watch {
        template <bool Any> explicit watch(watched<Any> & /*frame*/) noexcept {}

        static constexpr bool is_gone() { return false; }
        static void after_arguments() {}
    };

    void tell_watcher() {}
};
using no_watch = watched<false>::watch;

template <class... T> constexpr bool owns_any() {
    bool any = false;
    (void)in_order{0, (any = any || is_built_in_place<T>::value, 0)...};
    return any;
}

struct no_finisher {
    const void *frame, *watch;
};

// The activation comes first, since a handle reads the state from a frame's first bytes.
template <class Definition, class Parameters = parameters_of<typename Definition::key>>
class driven;
template <class Definition, class... Parameters>
class driven<Definition, list<Parameters...>>
    : public Definition::activation,
      public owned_arguments<std::index_sequence_for<Parameters...>, Parameters...>,
      public owned_result<result_of<typename Definition::key>>,
      public owned_input<typename Definition::received>,
      public owned_chain<Definition::measure().allocates()>,
      public watched<owns_any<result_of<typename Definition::key>, Parameters...>()> {
    using key = typename Definition::key;
    using activation = typename Definition::activation;

public:
    static constexpr bool owns_arguments = owns_any<Parameters...>();

    YC_INLINED driven() {
        prepare(when<(sizeof(activation) <= small_frame_bytes)>());
        if (sizeof...(Parameters) == 0 && std::is_void<self_of<key>>::value)
            Definition::begin(*this);
        else
            this->state = Definition::finished();
    }
    driven(const driven &) = delete;
    driven &operator=(const driven &) = delete;
    YC_INLINED ~driven() { destroy(); }

    YC_INLINED void start(self_of<key> *self,
                          std::remove_reference_t<taken<Parameters>> &...arguments) {
        this->adopt(static_cast<record<key> &>(*this), self, arguments...);
        Definition::begin(*this);
    }

    // `mailbox` is where a generator names the one that it delegates to. A caller that keeps the
    // frame alive meanwhile needs no Watch.
    template <class Watch = typename driven::watch>
    YC_CXX_RESUMER yc_status advance(void *out, void *mailbox = nullptr) {
        YC_CXX_CHECK_RESUME(key, this)
        if (is_watched && is_finished())
            return YC_DONE;
        if (this->state == 0)
            this->prepare_result(static_cast<record<key> &>(*this));
        yc_io io;
        yc_set_io(&io, out, mailbox ? mailbox : this->get_input(), this->get_inbox(),
                  this->get_chain());
        Watch watch(*this);
        const std::conditional_t<owns_arguments, finisher<Watch>, no_finisher> finish{this, &watch};
        (void)finish;
        const yc_status status = this->template run<Definition>(*this, &io);
        YC_CXX_CHECK_STATUS(status)
        if (is_watched && status == YC_DONE && !watch.is_gone())
            this->keep_result();
        return status;
    }

    // One step as a part of another driver's chain, whose awaiter keeps the frame alive.
    yc_status advance_within(yc_io *io) {
        if (this->state == 0)
            this->prepare_result(static_cast<record<key> &>(*this));
        const no_watch watch(*this);
        const std::conditional_t<owns_arguments, finisher<no_watch>, no_finisher> finish{this,
                                                                                         &watch};
        (void)finish;
        const yc_status status = Definition::step(*this, io);
        if (status == YC_DONE)
            this->keep_result();
        return status;
    }

    void destroy() {
        YC_CXX_CHECK_DESTROY(this)
        this->tell_watcher();
        this->release_input();
        this->release_result();
        const cancellation scope(has_work_to_cancel());
        typename driven::watch watch(*this);
        this->release_chain();
        Definition::step(*this, nullptr);
        this->release_arguments(watch);
    }

    YC_INLINED bool has_work_to_cancel() const {
        constexpr needs all = Definition::measure();
        return (owns_arguments || ((all.cleans() || all.allocates()) && this->state != 0)) &&
               !is_finished();
    }
    YC_INLINED bool is_finished() const { return this->state == Definition::finished(); }

private:
    // GCC would warn of the fields that only some states set. Up to this size, clearing them costs
    // less than hiding them from the optimiser.
    static constexpr std::size_t small_frame_bytes = 64;
    YC_INLINED void prepare(when<true> /*is_small*/) {
        static_cast<activation &>(*this) = activation();
    }
    YC_INLINED void prepare(when<false> /*is_small*/) { yc_forget(*this); }

    static constexpr bool is_watched = owns_any<result_of<key>, Parameters...>();

    // The arguments die with the call, also when it throws.
    template <class Watch> struct finisher {
        driven *frame;
        const Watch *watch;

        ~finisher() {
            if (!watch->is_gone() && frame->is_finished()) {
                frame->release_arguments(*watch);
                watch->after_arguments();
            }
        }
    };
};

} // namespace impl
} // namespace yc

#endif
