// The checks of -DYC_DEBUG for a C++ frame; see detail/checks.h. It has a constructor and can't be
// moved, so the only mistake is to use it while it runs.
#ifndef YIELDC_CXX_CHECKS_HPP
#define YIELDC_CXX_CHECKS_HPP

#include "../detail/checks.h"

#if !YC_CHECKS_FRAMES

#define YC_CXX_RESUMER
#define YC_CXX_CHECK_RESUME(key, frame)
#define YC_CXX_CHECK_STATUS(status)
#define YC_CXX_CHECK_DESTROY(frame)

#else

#define YC_CXX_RESUMER __attribute__((__noinline__))
#define YC_CXX_CHECK_RESUME(key, frame)                                                            \
    const yc::impl::checked_resume yc_checked(yc::impl::coroutine_named<key>(), frame,             \
                                              YC_THIS_CALL);
#define YC_CXX_CHECK_STATUS(status) yc_checked.check_status(status);
#define YC_CXX_CHECK_DESTROY(frame) yc::impl::checked_resume::note_destroy(frame);

namespace yc {
namespace impl {

// The compiler spells out the key, and with it the coroutine's name.
template <class Key> const char *coroutine_named() {
    return __PRETTY_FUNCTION__;
}

// A coroutine's last cleanups may destroy its frame, but nothing says when those have begun. So to
// destroy a running frame is reported later, if the coroutine then suspends.
class checked_resume {
public:
    __attribute__((__noinline__)) checked_resume(const char *name, const void *frame, void *stack,
                                                 void *return_address)
        : name_(name), frame_(frame) {
        const yc_caller caller = take_caller();
        if (yc_is_running(frame) && !yc_record_for(frame)->is_destroyed)
            yc_report_misuse(caller.file, caller.line, name, "it is resumed while it is running");
        yc_note_resume(frame, stack, return_address);
    }
    checked_resume(const checked_resume &) = delete;
    checked_resume &operator=(const checked_resume &) = delete;
    ~checked_resume() { yc_forget_resume(frame_); }

    __attribute__((__noinline__)) void check_status(yc_status status) const {
        const yc_resume_record &record = *yc_record_for(frame_);
        if (status != YC_DONE && record.frame == frame_ && record.is_destroyed)
            yc_report_misuse(record.destroyer.file, record.destroyer.line, name_,
                             "it was destroyed while it was running");
    }

    __attribute__((__noinline__)) static void note_destroy(const void *frame) {
        const yc_caller caller = take_caller();
        if (yc_is_running(frame)) {
            yc_record_for(frame)->is_destroyed = true;
            yc_record_for(frame)->destroyer = caller;
        }
    }

private:
    static yc_caller take_caller() {
        yc_caller caller{};
        yc_take_caller(YC_CXX_COROUTINE, &caller);
        return caller;
    }

    const char *name_;
    const void *frame_;
};

} // namespace impl
} // namespace yc

#endif

#endif
