/* The same with stb_image.h as it is installed, for --infer. */
#define INFERRED
#include "images.in.c" /* NOLINT(bugprone-suspicious-include) */
