/* yieldc: annotations, suspensions and driver forms.
 *
 * A source file sees this header in one of three ways:
 *   - read by yieldc, where the forms are markers that the tool finds (__YIELDC__);
 *   - compiled unlowered, where they pass a syntax check and fail to build;
 *   - compiled after lowering, where the driver forms call the generated functions. */
#ifndef YIELDC_H
#define YIELDC_H

#include "yieldc/allocator.h"
#include "yieldc/detail/arm_chain.h"
#include "yieldc/detail/assume.h"
#include "yieldc/detail/jumps.h"
#include "yieldc/detail/race.h"
#include "yieldc/detail/wait.h"
#include "yieldc/handle.h"

/* C++ without its library can still drive C coroutines. */
#if defined(__cplusplus) && __cplusplus >= 201402L
#if __has_include(<type_traits>)
#define YC_CXX
#endif
#endif

#ifdef YC_CXX
extern "C++" {
#include "yieldc/cxx/forms.hpp"
}
#elif defined(__YIELDC__)
#include "yieldc/detail/markers.h"
#else
#include "yieldc/detail/forms.h"
#endif

#if YC_IS_SDCC /* see detail/support.h */
#undef YC_STATIC
#define YC_STATIC static
#endif

#endif
