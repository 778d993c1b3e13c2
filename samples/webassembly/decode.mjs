// decode.mjs decoder.wasm <IMAGE: decodes the image as it arrives, and prints its size and colour.
import { readFile } from "node:fs/promises";
import { WASI } from "node:wasi";

const PIECE_SIZE = 4096; // as in decoder.c

// WASI is only for an error message. The module has no other imports.
const wasi = new WASI({ version: "preview1" });
const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]), {
    wasi_snapshot_preview1: wasi.wasiImport,
});
wasi.initialize(instance);
const { memory, piece_address, feed, result } = instance.exports;

async function* piecesOf(stream) {
    for await (const chunk of stream)
        for (let at = 0; at < chunk.length; at += PIECE_SIZE)
            yield chunk.subarray(at, at + PIECE_SIZE);
    yield new Uint8Array(0);
}

// At each await, the decoder is paused in the middle of its C calls.
for await (const piece of piecesOf(process.stdin)) {
    new Uint8Array(memory.buffer).set(piece, piece_address());
    if (!feed(piece.length))
        break;
}

const [pixels, width, height] = new Uint32Array(memory.buffer, result(), 3);
if (pixels === 0) {
    console.error("not an image");
    process.exit(1);
}
const sums = [0, 0, 0, 0];
new Uint8Array(memory.buffer, pixels, 4 * width * height).forEach((byte, i) => sums[i % 4] += byte);
console.log(`${width} x ${height} pixels, whose red, green and blue add up to`, ...sums.slice(0, 3));
