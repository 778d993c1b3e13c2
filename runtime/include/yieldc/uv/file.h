/* Files, on libuv's thread pool.
 *
 * A file's descriptor stays open until its last request is over. Otherwise a cancelled write could
 * reach the next file to be given that number. */
#ifndef YIELDC_UV_FILE_H
#define YIELDC_UV_FILE_H

#include "request.h"

typedef struct yc_uv_file {
    uv_loop_t *loop;
    uv_file fd;
    size_t users; /* its requests, and its owner until yc_uv_close_file */
} yc_uv_file;

static inline int yc_uv_close_descriptor(uv_loop_t *loop, uv_file fd) {
    uv_fs_t closing;
    const int error = uv_fs_close(loop, &closing, fd, NULL);
    uv_fs_req_cleanup(&closing);
    return error;
}

/* Doesn't wait. Gives the error of closing it, or 0 if that is left to a request. Harmless on null.
 */
static inline int yc_uv_close_file(yc_uv_file *file) {
    int error;
    if (!file || --file->users > 0)
        return 0;
    error = yc_uv_close_descriptor(file->loop, file->fd);
    free(file);
    return error;
}

static inline void yc_uv_settle_open(yc_uv_request *request, yc_bool is_wanted) {
    yc_uv_file *file = (yc_uv_file *)request->owner;
    if (request->result < 0) {
        free(file);
        return;
    }
    file->fd = (uv_file)request->result;
    if (is_wanted)
        *(yc_uv_file **)request->place = file;
    else
        yc_uv_close_file(file);
}

/* `flags` and `mode` are those of uv_fs_open. */
#define yc_uv_open_file(loop, path, flags, mode, opened, result)                                   \
    yc_uv_open_file_at(loop, path, flags, mode, opened, result, YC_HERE)
static inline yc_task_status yc_uv_open_file_at(uv_loop_t *loop, const char *path, int flags,
                                                int mode, yc_uv_file **opened, ssize_t *result,
                                                const char *where) {
    static const yc_waker_type type = YC_UV_WAIT("opening a file");
    yc_task_status status;
    yc_uv_file *file;
    yc_uv_request *request = yc_uv_open_request(&type, 0, result, where, &status);
    if (!request)
        return status;
    file = (yc_uv_file *)malloc(sizeof *file);
    if (!file)
        return yc_uv_wait(request, UV_ENOMEM);
    file->loop = loop;
    file->users = 1;
    request->owner = file;
    request->place = (void *)opened;
    request->settle = yc_uv_settle_open;
    return yc_uv_wait(request, uv_fs_open(loop, &request->as.fs, path, flags, mode, yc_uv_on_fs));
}

static inline void yc_uv_settle_file(yc_uv_request *request, yc_bool is_wanted) {
    const uv_fs_t *fs = &request->as.fs;
    if (is_wanted && request->result > 0 && fs->fs_type == UV_FS_READ)
        memcpy(request->place, yc_uv_bytes_of(request), (size_t)request->result);
    if (is_wanted && request->result == 0 && fs->fs_type == UV_FS_FSTAT)
        *(uv_stat_t *)request->place = fs->statbuf;
    yc_uv_close_file((yc_uv_file *)request->owner);
}

/* Keeps the file open for a request, and gives libuv's part of that. */
static inline uv_fs_t *yc_uv_use_file(yc_uv_request *request, yc_uv_file *file, void *place) {
    file->users++;
    request->owner = file;
    request->place = place;
    request->settle = yc_uv_settle_file;
    return &request->as.fs;
}

/* Gives the count, which is 0 at the end. A negative offset is UV_EINVAL, since a cancelled read
 * from the file's own position would lose its bytes. */
#define yc_uv_read_file(file, bytes, size, offset, result)                                         \
    yc_uv_read_file_at(file, bytes, size, offset, result, YC_HERE)
static inline yc_task_status yc_uv_read_file_at(yc_uv_file *file, void *bytes, size_t size,
                                                int64_t offset, ssize_t *result,
                                                const char *where) {
    static const yc_waker_type type = YC_UV_WAIT("reading a file");
    uv_buf_t buffer = yc_uv_buffer(NULL, size);
    yc_task_status status;
    yc_uv_request *request = yc_uv_open_request(&type, buffer.len, result, where, &status);
    if (!request)
        return status;
    if (offset < 0)
        return yc_uv_wait(request, UV_EINVAL);
    buffer.base = yc_uv_bytes_of(request);
    return yc_uv_wait(request, uv_fs_read(file->loop, yc_uv_use_file(request, file, bytes),
                                          file->fd, &buffer, 1, offset, yc_uv_on_fs));
}

/* Gives the count. An offset of -1 is the file's own position. */
#define yc_uv_write_file(file, bytes, size, offset, result)                                        \
    yc_uv_write_file_at(file, bytes, size, offset, result, YC_HERE)
static inline yc_task_status yc_uv_write_file_at(yc_uv_file *file, const void *bytes, size_t size,
                                                 int64_t offset, ssize_t *result,
                                                 const char *where) {
    static const yc_waker_type type = YC_UV_WAIT("writing a file");
    uv_buf_t buffer = yc_uv_buffer(NULL, size);
    yc_task_status status;
    yc_uv_request *request = yc_uv_open_request(&type, buffer.len, result, where, &status);
    if (!request)
        return status;
    buffer.base = yc_uv_bytes_of(request);
    if (size > 0)
        memcpy(buffer.base, bytes, buffer.len);
    return yc_uv_wait(request, uv_fs_write(file->loop, yc_uv_use_file(request, file, NULL),
                                           file->fd, &buffer, 1, offset, yc_uv_on_fs));
}

#define yc_uv_stat_file(file, facts, result) yc_uv_stat_file_at(file, facts, result, YC_HERE)
static inline yc_task_status yc_uv_stat_file_at(yc_uv_file *file, uv_stat_t *facts, ssize_t *result,
                                                const char *where) {
    static const yc_waker_type type = YC_UV_WAIT("asking about a file");
    yc_task_status status;
    yc_uv_request *request = yc_uv_open_request(&type, 0, result, where, &status);
    if (!request)
        return status;
    return yc_uv_wait(request, uv_fs_fstat(file->loop, yc_uv_use_file(request, file, facts),
                                           file->fd, yc_uv_on_fs));
}

#define yc_uv_sync_file(file, result) yc_uv_sync_file_at(file, result, YC_HERE)
static inline yc_task_status yc_uv_sync_file_at(yc_uv_file *file, ssize_t *result,
                                                const char *where) {
    static const yc_waker_type type = YC_UV_WAIT("syncing a file");
    yc_task_status status;
    yc_uv_request *request = yc_uv_open_request(&type, 0, result, where, &status);
    if (!request)
        return status;
    return yc_uv_wait(request, uv_fs_fsync(file->loop, yc_uv_use_file(request, file, NULL),
                                           file->fd, yc_uv_on_fs));
}

#endif
