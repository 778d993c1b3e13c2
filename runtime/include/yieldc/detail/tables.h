/* The tables that tell yc_save and yc_load what a frame holds. Not for direct use.
 *
 * yieldc writes them at the end of a file, for the coroutines that may be saved. They give names
 * and leave every size, offset and sign to the compiler:
 *
 *     static const yc_saved_part yc_variables_quest[] = {
 *         YC_SAVED_NUMBER(("gold", 7, 0x2f1c), struct yc_frame_quest, gold), ...};
 *     static const yc_saved_place yc_places_quest[] = {...
 *         {12, 12, YC_SAVED_NAME("at the gate"), YC_NO_NAME, ...}};
 *     static const yc_saved_frame yc_table_quest = {YC_SAVED_NAME("quest"), "quest.c", ...};
 *
 * Members start with yc_, since a user's macros may have taken any other name. */
#ifndef YIELDC_DETAIL_TABLES_H
#define YIELDC_DETAIL_TABLES_H

#include "../allocator.h"
#include "checks.h"
#include "plain_calls.h"
#include "wait.h"

/* GCC would otherwise take a pointer to const as a sign that the memory is read at once. */
#if defined(__GNUC__) && __GNUC__ >= 11 && !defined(__clang__)
#define YC_ONLY_KEEPS(position) __attribute__((__access__(__none__, position)))
#else
#define YC_ONLY_KEEPS(position)
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct yc_archive yc_archive;

typedef struct yc_saved_name {
    const char *yc_text; /* null for none */
    size_t yc_length;
} yc_saved_name;

typedef struct yc_saver {
    const char *yc_name; /* null for the runtime's own, which write exactly one bare item */
    yc_bool (*yc_save_value)(yc_archive *archive, const void *value);
    yc_bool (*yc_load_value)(yc_archive *archive, void *value);
    void (*yc_release_value)(void *value);
} yc_saver;

extern const yc_saver yc_long_double_saver, yc_int128_saver, yc_unsigned_int128_saver;

typedef struct yc_saved_bits {
    unsigned long long (*yc_read)(const void *object); /* with its sign extended */
    void (*yc_write)(void *object, unsigned long long value);
    unsigned char yc_width;
} yc_saved_bits;

/* Writes a const bit-field that holds 0, and whose bits are those that are set in `mask`. */
void yc_archive_set_bits(void *object, const volatile void *mask, size_t size,
                         unsigned long long (*reader)(const void *), unsigned long long value);

typedef struct yc_saved_constant {
    yc_saved_name yc_name;
    unsigned long long yc_value;
} yc_saved_constant;

/* Each comment says what a part's `inner` and `count` are. */
typedef enum yc_saved_kind {
    YC_IS_OPAQUE, /* only a target for pointers, unless it has a saver */
    YC_IS_SIGNED,
    YC_IS_UNSIGNED,
    YC_IS_SIGNED_ENUM, /* constants */
    YC_IS_UNSIGNED_ENUM,
    YC_IS_FLOAT,
    YC_IS_CHAR, /* a plain one, whose sign depends on the target */
    YC_IS_BOOL,
    YC_IS_POINTER, /* with a saver, the part that it points to; the size of that, or 0 */
    YC_IS_FUNCTION_POINTER,
    YC_IS_ARRAY,  /* the element */
    YC_IS_STRUCT, /* members */
    YC_IS_UNION,  /* members; only a target for pointers, unless it has a saver */
    YC_IS_FRAME   /* a variable that holds a frame; the count is its place among the callees */
} yc_saved_kind;

/* Types are numbered by a hash of their names, apart from these. No number goes into a save. */
enum { YC_VOID_TYPE, YC_BYTE_TYPE };

/* A variable, a member or an element. */
typedef struct yc_saved_part {
    yc_saved_name yc_name;
    unsigned yc_line; /* of a variable */
    yc_wide_state yc_type;
    size_t yc_offset, yc_size; /* both 0 for a bit-field */
    unsigned char yc_kind;
    yc_wide_state yc_target; /* the type that it points to */
    const void *yc_inner;
    size_t yc_count;
    const yc_saver *yc_saver;
    const yc_saved_bits *yc_bits;
} yc_saved_part;

/* What a place waits for. The last three have no table, and the offset is that of their state. */
typedef enum yc_callee_kind {
    YC_CALLEE_EMBEDDED,
    YC_CALLEE_ALLOCATED,
    YC_CALLEE_DRIVEN, /* in a variable, with an inbox and a chain of its own */
    YC_CALLEE_RACE,   /* `inner` is its arms */
    YC_CALLEE_ALL,
    YC_CALLEE_AWAIT /* `inner` is a yc_saved_waits */
} yc_callee_kind;

typedef struct yc_saved_callee {
    unsigned char yc_kind;
    const struct yc_saved_frame *yc_table;
    size_t yc_offset;
    const yc_type *yc_type; /* of one that is allocated */
    size_t yc_chain_offset; /* of an arm with a chain of its own, in its caller; or 0 */
    const void *yc_inner;
    size_t yc_count;
} yc_saved_callee;

/* Named only by a table that needs them, since they bring the scheduler along. */
typedef struct yc_saved_waits {
    const char *(*yc_save_wait)(const yc_wait *wait, unsigned long long *left);
    void (*yc_load_wait)(yc_wait *wait, unsigned long long left, const char *where);
} yc_saved_waits;

/* A place lists its variables by their positions in the frame's table, with these flags. */
enum {
    YC_POSITION = 0x1FFF,
    YC_POINTED_AT = 0x2000, /* pointers may point into it */
    YC_IF_SAVED = 0x4000    /* a save may lack it, since only such pointers reach it */
};

/* Where a frame may wait. A frame's places start with those for fresh, finished and destroyed. */
typedef struct yc_saved_place {
    yc_wide_state yc_state;
    unsigned yc_line;
    yc_saved_name yc_checkpoint;
    yc_saved_name yc_position; /* in its function's tokens, if it has no name */
    yc_saved_name yc_target;   /* of a call through a pointer, which has a place for each */
    const unsigned short *yc_variables;
    size_t yc_variable_count;
    const yc_saved_callee *yc_callees;
    size_t yc_callee_count;
    const yc_saved_name *yc_cleanups; /* those that are pending at a checkpoint */
    size_t yc_cleanup_count;
    const char *yc_refusal; /* why it can't be saved, or null */
} yc_saved_place;

/* The allocator, which a program links only if one of its tables names this. */
extern const struct yc_archive_heap yc_archive_heap;

typedef struct yc_saved_frame {
    yc_saved_name yc_name;
    const char *yc_file;
    unsigned long long yc_hash; /* of the function's tokens */
    size_t yc_size, yc_state_size;
    size_t yc_inbox_offset, yc_chain_offset, yc_activity_offset; /* 0 if it has none */
    const yc_saved_part *yc_variables;
    const yc_saved_part *yc_input; /* null if it receives nothing */
    const yc_saved_place *yc_places;
    size_t yc_place_count;
    const struct yc_archive_heap *yc_heap;
    void (*yc_check)(const void *frame, yc_wide_state state, yc_bool is_loaded); /* or null */
} yc_saved_frame;

#ifdef __cplusplus
}
#endif

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types, members and lists */
#define YC_SAVED_NAME(text) {text, sizeof text - 1}
#define YC_NO_NAME {NULL, 0}
#define YC_SAVED_ALL(array) array, sizeof array / sizeof *array
#define YC_SAVED_LIST(type, ...)                                                                   \
    (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__}) / sizeof(type)
#define YC_SAVED_VARIABLES(...) YC_SAVED_LIST(unsigned short, __VA_ARGS__)
#define YC_SAVED_CALLEES(...) YC_SAVED_LIST(yc_saved_callee, __VA_ARGS__)
#define YC_SAVED_CLEANUPS(...) YC_SAVED_LIST(yc_saved_name, __VA_ARGS__)
#define YC_SAVED_NONE NULL, 0

#define YC_MEMBER(T, member) (((T *)NULL)->member)
#define YC_MEMBER_TYPE(T, member) __typeof__(YC_MEMBER(T, member))
#define YC_WRITABLE_MEMBER_TYPE(T, member) __typeof__((void)0, YC_MEMBER(T, member))
#define YC_HAS_SIGN(T, member) ((YC_MEMBER_TYPE(T, member)) - 1 < (YC_MEMBER_TYPE(T, member))1)

/* `label` is (name, line, type). The casts fail to compile if other macros have made a number or a
 * pointer something else. */
#define YC_SAVED_LABEL(name, line, type) YC_SAVED_NAME(name), line, type
#define YC_SAVED_PART(label, T, member, ...)                                                       \
    {YC_SAVED_LABEL label, offsetof(T, member), sizeof YC_MEMBER(T, member), __VA_ARGS__, NULL}
#define YC_SAVED_PLAIN(label, T, member, kind)                                                     \
    YC_SAVED_PART(label, T, member, kind, 0, YC_SAVED_NONE, NULL)
#define YC_SAVED_NUMBER(label, T, member)                                                          \
    YC_SAVED_PLAIN(label, T, member,                                                               \
                   (YC_MEMBER_TYPE(T, member))0.5 > 0 ? YC_IS_FLOAT                                \
                   : YC_HAS_SIGN(T, member)           ? YC_IS_SIGNED                               \
                                                      : YC_IS_UNSIGNED)
#define YC_SAVED_ENUM(label, T, member, constants)                                                 \
    YC_SAVED_PART(label, T, member,                                                                \
                  YC_HAS_SIGN(T, member) ? YC_IS_SIGNED_ENUM : YC_IS_UNSIGNED_ENUM, 0,             \
                  YC_SAVED_ALL(constants), NULL)
#define YC_SAVED_POINTER(label, T, member, target)                                                 \
    YC_SAVED_PART(label, T, member, YC_IS_POINTER, target, NULL,                                   \
                  sizeof *(YC_MEMBER_TYPE(T, member))NULL, NULL)
#define YC_SAVED_ADDRESS(label, T, member, target) /* of something whose size is not known */      \
    YC_SAVED_PART(label, T, member, YC_IS_POINTER, target, NULL,                                   \
                  0 * sizeof((YC_MEMBER_TYPE(T, member))NULL), NULL)
#define YC_SAVED_BITS(name, kind, bits, ...)                                                       \
    {YC_SAVED_NAME(name), 0, 0, 0, 0, kind, 0, __VA_ARGS__, NULL, &bits}
#define YC_SAVED_HALF(T, member)                                                                   \
    {YC_NO_NAME,    0,    0,   0, sizeof YC_MEMBER(T, member) / 2, YC_IS_FLOAT, 0,                 \
     YC_SAVED_NONE, NULL, NULL}

#define YC_BITS_WITH(bits, T, member, width, writing)                                              \
    static unsigned long long bits##_read(const void *yc_object) {                                 \
        return (unsigned long long)((const T *)yc_object)->member;                                 \
    }                                                                                              \
    static void bits##_write(void *yc_object, unsigned long long yc_value) {                       \
        writing;                                                                                   \
    }                                                                                              \
    static const yc_saved_bits bits = {bits##_read, bits##_write, width};
#define YC_BIT_FIELD(bits, T, member, width)                                                       \
    YC_BITS_WITH(bits, T, member, width, ((T *)yc_object)->member = (long long)yc_value)
#define YC_CONST_BIT_FIELD(bits, T, member, width)                                                 \
    static const T bits##_mask = {.member = -1};                                                   \
    YC_BITS_WITH(bits, T, member, width,                                                           \
                 yc_archive_set_bits(yc_object, &bits##_mask, sizeof(T), bits##_read, yc_value))

/* A frame that is loaded has started at its address, as far as -DYC_DEBUG is concerned. */
#if YC_CHECKS_FRAMES
#define YC_SAVED_CHECKS(function, checks)                                                          \
    static void function(const void *yc_at, yc_wide_state yc_state, yc_bool yc_is_loaded) {        \
        if (yc_is_loaded)                                                                          \
            yc_note_loaded(&checks, yc_at, yc_state);                                              \
        else                                                                                       \
            yc_check_save(&checks, yc_at, yc_state);                                               \
    }
#define YC_IF_CHECKED(function) function
#else
#define YC_SAVED_CHECKS(function, checks)
#define YC_IF_CHECKED(function) NULL
#endif
/* NOLINTEND(bugprone-macro-parentheses) */

/* Bit-fields have no type to cast to. */
#define YC_BEGIN_TABLES                                                                            \
    YC_BEGIN_GENERATED                                                                             \
    YC_ALLOW_DEPRECATED                                                                            \
    YC_IGNORE_WARNING("-Wredundant-decls")                                                         \
    YC_IGNORE_WARNING("-Wconversion")                                                              \
    YC_IGNORE_WARNING("-Wsign-conversion")                                                         \
    YC_IGNORE_WARNING("-Wpedantic")

#endif
