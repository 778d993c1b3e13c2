// run_modules.mjs INPUT BLOCKING LOWERED ASYNCIFY
// Feeds the input to each module 4 KiB at a time. Prints their common result, and the least CPU time
// of each in microseconds. The last two return to JavaScript for every piece in or out.
import { readFileSync } from "node:fs";

const PIECE = 4096, PAGE = 65536, RUNS = 31;
const YC_DONE = 0, YC_NEEDS_INPUT = 4; // as in yieldc/status.h
const ASYNCIFY_REWINDING = 2;

const [inputPath, ...modulePaths] = process.argv.slice(2);
const input = readFileSync(inputPath);

class Program {
    // The input goes in new pages, after one for Asyncify's stack.
    constructor(path) {
        const env = { read_chunk: (out) => this.read(out), write_chunk: () => this.write() };
        const module = new WebAssembly.Module(readFileSync(path));
        this.exports = new WebAssembly.Instance(module, { env }).exports;
        this.spare = PAGE * this.exports.memory.grow(2 + Math.floor(input.length / PAGE));
        this.words = new Uint32Array(this.exports.memory.buffer);
        new Uint8Array(this.exports.memory.buffer).set(input, this.spare + PAGE);
    }

    // Gives the next piece's size, and leaves its address in `piece`.
    take() {
        const size = Math.min(PIECE, input.length - this.taken);
        this.piece = this.spare + PAGE + this.taken;
        this.taken += size;
        return size;
    }

    read(out) {
        const size = this.take();
        if (size > 0) {
            this.words[out / 4] = this.piece;
            this.words[out / 4 + 1] = size;
        }
        return size > 0;
    }

    write() {}

    run() {
        return this.exports.run();
    }
}

class Lowered extends Program {
    run() {
        this.exports.start();
        for (let status; (status = this.exports.resume()) !== YC_DONE; ) {
            if (status === YC_NEEDS_INPUT) {
                const size = this.take();
                this.exports.send(this.piece, size);
            }
        }
        return this.exports.result();
    }
}

class Asyncified extends Program {
    // False when the import is first called, and true when it is called again after the pause.
    hasPaused() {
        if (this.exports.asyncify_get_state() === ASYNCIFY_REWINDING) {
            this.exports.asyncify_stop_rewind();
            return true;
        }
        this.words[this.spare / 4] = this.spare + 8;
        this.words[this.spare / 4 + 1] = this.spare + PAGE;
        this.exports.asyncify_start_unwind(this.spare);
        return false;
    }

    read(out) {
        return this.hasPaused() && super.read(out);
    }

    write() {
        this.hasPaused();
    }

    run() {
        for (;;) {
            const result = this.exports.run();
            if (this.exports.asyncify_get_state() === 0)
                return result;
            this.exports.asyncify_stop_unwind();
            this.exports.asyncify_start_rewind(this.spare);
        }
    }
}

const programs = [Program, Lowered, Asyncified].map((Kind, i) => new Kind(modulePaths[i]));
const least = programs.map(() => Infinity);
const results = new Set();
for (let run = 0; run < RUNS; run++) {
    programs.forEach((program, i) => {
        program.taken = 0;
        const before = process.cpuUsage();
        results.add(BigInt.asUintN(64, program.run()));
        const { user, system } = process.cpuUsage(before);
        least[i] = Math.min(least[i], user + system);
    });
}
if (results.size !== 1)
    throw new Error(`the modules disagree: ${[...results]}`);
console.log([...results, ...least].join(" "));
