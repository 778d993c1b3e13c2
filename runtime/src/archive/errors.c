/* Error messages, without printf. What doesn't fit is cut off at the end. */
#include "walk.h"

#include <stdarg.h>

enum { LAST = YC_ARCHIVE_ERROR_SIZE - 1, LONGEST_NAME = 60 };

/* Inserts at a position in the error, and moves the rest along. */
typedef struct error_text {
    char *text;
    size_t at, length;
} error_text;

static void insert(error_text *into, char letter) {
    if (into->at == LAST)
        return;
    into->length += into->length < LAST;
    for (size_t i = into->length - 1; i > into->at; i--)
        into->text[i] = into->text[i - 1];
    into->text[into->at++] = letter;
    into->text[into->length] = '\0';
}

static void insert_text(error_text *into, const char *text) {
    while (*text != '\0')
        insert(into, *text++);
}

static void insert_number(error_text *into, size_t number) {
    size_t unit = 1;
    while (number / unit >= 10)
        unit *= 10;
    for (; unit > 0; unit /= 10)
        insert(into, (char)('0' + (number / unit % 10)));
}

/* A name may come from a damaged save, and must not disturb a terminal. */
static void insert_name(error_text *into, const yc_saved_name *name) {
    for (size_t i = 0; i < name->yc_length && i < LONGEST_NAME; i++) {
        const char letter = name->yc_text[i];
        insert(into, (char)(letter >= ' ' && letter <= '~' ? letter : '?'));
    }
    insert_text(into, name->yc_length > LONGEST_NAME ? "..." : "");
}

static void put_in_front(yc_archive *archive, const char *format, va_list arguments) {
    error_text into = {archive->yc_error, 0, 0};
    while (into.text[into.length] != '\0')
        into.length++;
    for (; *format != '\0'; format++) {
        if (*format != '%')
            insert(&into, *format);
        else if (*++format == 's')
            insert_text(&into, va_arg(arguments, const char *));
        else if (*format == 'n')
            insert_name(&into, va_arg(arguments, const yc_saved_name *));
        else
            insert_number(&into, va_arg(arguments, size_t));
    }
}

yc_bool yc_fail(yc_archive *archive, const char *format, ...) {
    va_list arguments;
    archive->yc_error[0] = '\0';
    va_start(arguments, format);
    put_in_front(archive, format, arguments);
    va_end(arguments);
    return 0;
}

yc_bool yc_fail_within(yc_archive *archive, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    put_in_front(archive, format, arguments);
    va_end(arguments);
    return 0;
}

yc_bool yc_fail_value(yc_walk *walk, const char *format, ...) {
    va_list arguments;
    walk->archive->yc_error[0] = '\0';
    va_start(arguments, format);
    put_in_front(walk->archive, format, arguments);
    va_end(arguments);
    return yc_fail_within(walk->archive, "' (line %z) ", (size_t)walk->variable->yc_line);
}

yc_bool yc_fail_type(yc_walk *walk) {
    return yc_fail_value(walk, "has another type in the save");
}

yc_bool yc_fail_range(yc_walk *walk) {
    return yc_fail_value(walk, "has a value in the save that doesn't fit its type");
}

yc_bool yc_fail_in_call(yc_walk *walk, const yc_listed_call *call) {
    const yc_saved_place *place = call->place ? call->place : call->table->yc_places;
    return yc_fail_within(walk->archive, "%s:%z: can't %s '%n': ", call->table->yc_file,
                          (size_t)place->yc_line, walk->is_loading ? "load" : "save",
                          &call->table->yc_name);
}

yc_bool yc_archive_refuse(yc_archive *archive, const char *reason) {
    yc_walk *walk = archive->yc_walk;
    if (archive->yc_error[0] != '\0')
        return 0;
    return walk && walk->users ? yc_fail_value(walk, "is refused by its saver: %s", reason)
                               : yc_fail(archive, "%s", reason);
}
