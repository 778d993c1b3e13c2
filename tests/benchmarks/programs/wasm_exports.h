/* A program as a WebAssembly module, whose input comes from the host a piece at a time. */
#ifndef WASM_EXPORTS_H
#define WASM_EXPORTS_H

#define EXPORTED(name) __attribute__((export_name(#name))) name

#ifdef BLOCKING_YIELDC_H

/* It imports read_chunk and write_chunk. */
#define DEFINE_FEEDER(program)                                                                     \
    uint64_t EXPORTED(run)(void) {                                                                 \
        return program();                                                                          \
    }

#else

/* `send` takes the piece that was asked for, which is empty at the end of the input. */
#define DEFINE_FEEDER(program)                                                                     \
    static yc_frame(program) running;                                                              \
    void EXPORTED(start)(void) {                                                                   \
        yc_init(program, &running);                                                                \
    }                                                                                              \
    void EXPORTED(send)(const uint8_t *data, size_t size) {                                        \
        const struct bytes piece = {data, size};                                                   \
        if (size > 0)                                                                              \
            yc_send(program, &running, piece);                                                     \
        else                                                                                       \
            yc_close(program, &running);                                                           \
    }                                                                                              \
    yc_status EXPORTED(resume)(void) {                                                             \
        return yc_resume(program, &running);                                                       \
    }                                                                                              \
    uint64_t EXPORTED(result)(void) {                                                              \
        uint64_t checksum = 0;                                                                     \
        yc_result(program, &running, &checksum);                                                   \
        return checksum;                                                                           \
    }

#endif

#endif
