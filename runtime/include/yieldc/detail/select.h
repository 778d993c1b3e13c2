/* Chooses a form by whether yieldc has generated code for a coroutine. Generated code says that it
 * has by defining a probe macro as `~,`, which shifts the arguments of YC_SECOND by one. */
#ifndef YIELDC_DETAIL_SELECT_H
#define YIELDC_DETAIL_SELECT_H

#define YC_SECOND(first, second, ...) second
#define YC_SECOND_OF(...) YC_SECOND(__VA_ARGS__)
#define YC_PASTE(prefix, f) prefix##f
/* NOLINTBEGIN(bugprone-macro-parentheses): `lowered` is a name, not an expression */
#define YC_SELECT(probe, f, lowered, unlowered)                                                    \
    YC_SECOND_OF(YC_PASTE(probe, f) lowered, unlowered, ~)
/* NOLINTEND(bugprone-macro-parentheses) */

#define YC_LOWERED_FRAME(f) struct YC_PASTE(yc_frame_, f)

/* Stands in for every frame until the source is lowered. */
struct yc_unlowered_frame {
    unsigned char state;
};
#define YC_OTHER_FRAME(f) YC_SELECT(yc_left_out_, f, YC_LEFT_OUT_FRAME, YC_UNLOWERED_FRAME)(f)
#define YC_LEFT_OUT_FRAME(f) YC_PASTE(yc_why_left_out_, f) int

#endif
