/* What the two parsers of an HTTP request's header fill in. Both are fed a byte at a time. */
#ifndef HTTP_H
#define HTTP_H

#include <stdint.h>

enum http_progress { HTTP_MORE, HTTP_DONE, HTTP_BAD };

struct http_request {
    char method[8];
    char target[64];
    uint8_t minor_version;
    uint8_t field_count;
    uint32_t content_length;
};

#endif
