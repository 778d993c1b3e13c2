/* yieldc: annotations, suspensions and driver forms.
 *
 * A source file sees this header in one of three ways:
 *   - read by yieldc, where the forms are markers that the tool finds (__YIELDC__);
 *   - compiled unlowered, where they pass a syntax check and fail to build;
 *   - compiled after lowering, where the driver forms call the generated functions. */
#ifndef YIELDC_H
#define YIELDC_H

#include "yieldc/allocator.h"
#include "yieldc/handle.h"

#ifdef __YIELDC__
#include "yieldc/detail/markers.h"
#else
#include "yieldc/detail/forms.h"
#endif

#endif
