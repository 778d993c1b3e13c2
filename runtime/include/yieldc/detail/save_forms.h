/* yc_save and yc_load, in each of the ways that a file sees them. Not for direct use. */
#ifndef YIELDC_DETAIL_SAVE_FORMS_H
#define YIELDC_DETAIL_SAVE_FORMS_H

#if defined(__YIELDC__) && !defined(YC_CXX)

YC_MARKER yc_bool yc_save(...);
YC_MARKER yc_bool yc_load(...);
#define YC_SAVES(type) __attribute__((annotate("yieldc.saves", sizeof(__typeof__(type) *))))

#else

#ifdef __cplusplus
extern "C" {
#endif
YC_REFUSE("yieldc can't save this coroutine; run this file through yieldc to see why")
yc_bool yc_saving_refused_by_yieldc(const void *frame, const void *archive);
#ifdef __cplusplus
}
#endif

#define YC_SAVES(type)

/* The conditional checks the frame's type. */
#define YC_WITH_TABLE(function, f, frame, archive)                                                 \
    function(&YC_PASTE(yc_table_, f), 1 ? (frame) : (YC_LOWERED_FRAME(f) *)NULL, archive)
#define YC_WITHOUT_TABLE(function, f, frame, archive) yc_saving_refused_by_yieldc(frame, archive)
#define YC_NOT_FOR_CXX(function, f, frame, archive)                                                \
    _Pragma(                                                                                       \
        "GCC error \"only a C coroutine whose file includes <yieldc/archive.h> can be saved\"")    \
        YC_WITHOUT_TABLE(function, f, frame, archive)

#if !defined(YC_CXX)
#define YC_SAVING_FORM(f) YC_SELECT(yc_can_save_, f, YC_WITH_TABLE, YC_WITHOUT_TABLE)
#elif defined(__YIELDC__)
#define YC_SAVING_FORM(f) YC_BY_LANGUAGE(yc_can_save_, f, YC_WITH_TABLE, YC_NOT_FOR_CXX)
#else
#define YC_SAVING_FORM(f) YC_BY_LANGUAGE(yc_can_save_, f, YC_WITH_TABLE, YC_WITHOUT_TABLE)
#endif

#define yc_save(f, frame, archive) YC_SAVING_FORM(f)(yc_archive_save, f, frame, archive)
#define yc_load(f, frame, archive) YC_SAVING_FORM(f)(yc_archive_load, f, frame, archive)

#endif

#endif
