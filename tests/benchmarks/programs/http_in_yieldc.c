/* The same parser as a coroutine. */
#include "http.h"

#include <yieldc.h>

#define NEXT()                                                                                     \
    if (!yc_receive(&c))                                                                           \
    return HTTP_BAD

static const char version[] = "HTTP/1.", length[] = "content-length";

YC_RECEIVER(char) static enum http_progress parse(struct http_request *request) {
    uint8_t i;
    char c;
    for (i = 0;; i++) {
        NEXT();
        if (c == ' ')
            break;
        if (c < 'A' || c > 'Z' || i == sizeof request->method - 1)
            return HTTP_BAD;
        request->method[i] = c;
    }
    request->method[i] = 0;
    for (i = 0;; i++) {
        NEXT();
        if (c == ' ')
            break;
        if (c < ' ' || i == sizeof request->target - 1)
            return HTTP_BAD;
        request->target[i] = c;
    }
    request->target[i] = 0;
    for (i = 0; i < sizeof version - 1; i++) {
        NEXT();
        if (c != version[i])
            return HTTP_BAD;
    }
    NEXT();
    if (c != '0' && c != '1')
        return HTTP_BAD;
    request->minor_version = (uint8_t)(c - '0');
    NEXT();
    for (;;) {
        if (c != '\r')
            return HTTP_BAD;
        NEXT();
        if (c != '\n')
            return HTTP_BAD;
        NEXT();
        if (c == '\r')
            break;
        request->field_count++;
        /* Past the end of the name that we look for once they differ. */
        for (i = 0; c != ':';) {
            if (c <= ' ')
                return HTTP_BAD;
            i = i < sizeof length - 1 && (c | ' ') == length[i] ? i + 1 : sizeof length;
            NEXT();
        }
        do {
            NEXT();
            if (i == sizeof length - 1 && c >= '0' && c <= '9')
                request->content_length = (request->content_length * 10) + (uint32_t)(c - '0');
        } while (c != '\r');
    }
    NEXT();
    return c == '\n' ? HTTP_DONE : HTTP_BAD;
}

void http_begin(yc_frame(parse) *parser, struct http_request *request) {
    yc_init(parse, parser, request);
}

enum http_progress http_feed(yc_frame(parse) *parser, char c) {
    enum http_progress progress = HTTP_MORE;
    yc_send(parse, parser, c);
    if (yc_resume(parse, parser) == YC_DONE)
        yc_result(parse, parser, &progress);
    return progress;
}
