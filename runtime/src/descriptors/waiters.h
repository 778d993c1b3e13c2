// The waits for one descriptor, as a list that costs no memory but its wakers' two pointers.
//
//                 its object                        its value
//     listed      the next newer waker; or for      the next older waker
//                 the newest, the descriptor
//     ended       a note for `finish`
//
// A number is told from a waker's address by its low bits.
#pragma once

#include "../exported.h"

#include <yieldc/waker.h>

namespace yc::runtime::waiters {

constexpr uintptr_t newest_mark = 1, ended_mark = 3, mark_bits = 2;

inline uintptr_t word_of(const yc_waker *waker) {
    return reinterpret_cast<uintptr_t>(yc_waker_object(waker));
}

inline uintptr_t mark_of(const yc_waker *waker) {
    return word_of(waker) & ((1U << mark_bits) - 1);
}

inline void set_number(yc_waker *waker, uintptr_t number, uintptr_t mark) {
    yc_waker_object(waker) = reinterpret_cast<void *>((number << mark_bits) | mark);
}

inline bool is_newest(const yc_waker *waker) {
    return mark_of(waker) == newest_mark;
}

inline bool has_ended(const yc_waker *waker) {
    return mark_of(waker) == ended_mark;
}

// The newest one's descriptor, or an ended one's note.
inline uintptr_t number_of(const yc_waker *waker) {
    return word_of(waker) >> mark_bits;
}

inline yc_waker *older(const yc_waker *waker) {
    return static_cast<yc_waker *>(yc_waker_value(waker));
}

inline yc_waker *newer(const yc_waker *waker) {
    return is_newest(waker) ? nullptr : static_cast<yc_waker *>(yc_waker_object(waker));
}

inline yc_waker *oldest(yc_waker *waker) {
    while (waker && older(waker))
        waker = older(waker);
    return waker;
}

inline void add(yc_waker *&newest, yc_waker *waker, int fd) {
    set_number(waker, fd, newest_mark);
    yc_waker_value(waker) = newest;
    if (newest)
        yc_waker_object(newest) = waker;
    newest = waker;
}

// If it is the newest, the caller must make older(waker) the head of the list.
inline void remove(const yc_waker *waker) {
    if (older(waker))
        yc_waker_object(older(waker)) = yc_waker_object(waker);
    if (newer(waker))
        yc_waker_value(newer(waker)) = older(waker);
}

inline void mark_ended(yc_waker *waker, uintptr_t note) {
    set_number(waker, note, ended_mark);
}

} // namespace yc::runtime::waiters
