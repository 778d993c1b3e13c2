/* The parser in the usual macros around a switch. */
#include "http.h"

struct http_parser {
    uint8_t line;
    uint8_t i;
    struct http_request *request;
};

#define NEXT()                                                                                     \
    do {                                                                                           \
        p->line = __LINE__;                                                                        \
        return HTTP_MORE;                                                                          \
    case __LINE__:;                                                                                \
    } while (0)

static const char version[] = "HTTP/1.", length[] = "content-length";

enum http_progress http_feed(struct http_parser *p, char c) {
    switch (p->line) {
    default:
        for (p->i = 0;; p->i++) {
            NEXT();
            if (c == ' ')
                break;
            if (c < 'A' || c > 'Z' || p->i == sizeof p->request->method - 1)
                return HTTP_BAD;
            p->request->method[p->i] = c;
        }
        p->request->method[p->i] = 0;
        for (p->i = 0;; p->i++) {
            NEXT();
            if (c == ' ')
                break;
            if (c < ' ' || p->i == sizeof p->request->target - 1)
                return HTTP_BAD;
            p->request->target[p->i] = c;
        }
        p->request->target[p->i] = 0;
        for (p->i = 0; p->i < sizeof version - 1; p->i++) {
            NEXT();
            if (c != version[p->i])
                return HTTP_BAD;
        }
        NEXT();
        if (c != '0' && c != '1')
            return HTTP_BAD;
        p->request->minor_version = (uint8_t)(c - '0');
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
            p->request->field_count++;
            /* Past the end of the name that we look for once they differ. */
            for (p->i = 0; c != ':';) {
                if (c <= ' ')
                    return HTTP_BAD;
                p->i = p->i < sizeof length - 1 && (c | ' ') == length[p->i] ? p->i + 1
                                                                             : sizeof length;
                NEXT();
            }
            do {
                NEXT();
                if (p->i == sizeof length - 1 && c >= '0' && c <= '9')
                    p->request->content_length =
                        (p->request->content_length * 10) + (uint32_t)(c - '0');
            } while (c != '\r');
        }
        NEXT();
        return c == '\n' ? HTTP_DONE : HTTP_BAD;
    }
}

void http_begin(struct http_parser *p, struct http_request *request) {
    p->line = 0;
    p->request = request;
    http_feed(p, 0); /* runs to the first NEXT */
}
