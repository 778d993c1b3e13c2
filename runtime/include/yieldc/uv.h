/* Tasks on a libuv loop, and libuv's operations as waiting calls. For C99 and C++.
 *
 *     YC_COROUTINE static void echo(yc_uv_stream *client) {
 *         yc_defer(yc_uv_close(client));
 *         char bytes[256];
 *         ssize_t size;
 *         while (yc_await(yc_uv_read(client, bytes, sizeof bytes, &size)) == YC_TASK_OK)
 *             yc_await(yc_uv_write(client, bytes, (size_t)size, NULL));
 *     }
 *
 * Each waiting call's last argument, unless null, gets libuv's result: a count, 0, or an error such
 * as UV_EOF. libuv is never given the caller's memory, so a wait can be cancelled at any moment. */
#ifndef YIELDC_UV_H
#define YIELDC_UV_H

#include "uv/file.h"
#include "uv/loop.h"
#include "uv/stream.h"
#include "uv/work.h"

#endif
