#pragma once

#include "cli/cli.h"

namespace yieldc::test {

class Toolchain : public Cli {
protected:
    // Makes a.c a file that lowers only where `condition` holds.
    void require(const std::string &condition) const {
        write("a.c", "#include <stdint.h>\nenum small { one };\n_Static_assert(" + condition +
                         ", \"condition\");\n");
    }

    void writeDatabase(const std::string &command, const std::string &file = "../a.c") const {
        write("build/compile_commands.json", R"([{"directory": ")" + folder().string() +
                                                 R"(/build", "file": ")" + file +
                                                 R"(", "command": ")" + command + R"("}])");
    }

    void writeScript(const std::string &name, const std::string &line) const {
        write(name, "#!/bin/sh\n" + line + "\n");
        sh("chmod +x " + shellQuoted(name));
    }

    // Writes a program that runs `body` as a coroutine, from line 2 on.
    void writeCoroutine(const std::string &file, const std::string &body,
                        const std::string &before = "") const {
        write("before.h", "#include <yieldc.h>\n" + before + "\n");
        write(file,
              "#include \"before.h\"\nYC_COROUTINE static int co(void) { " + body +
                  " }\nint main(void) { yc_frame(co) f; yc_init(co, &f);\n"
                  "while (yc_resume(co, &f) > 0) {} int n; yc_result(co, &f, &n); return n; }\n");
    }

    // Lowers the file without a warning, compiles it with the same flags, and gives its exit
    // status.
    [[nodiscard]] int statusOf(const std::string &file, const std::string &compiler,
                               const std::string &flags, const std::string &options = "") const {
        EXPECT_EQ(
            sh("yieldc " + file + " -o out." + file + " " + options + " -- " + flags + " 2>&1"),
            "");
        sh(compiler + " -w -I\"$BUILD/include\" " + flags + " out." + file + " -o program");
        return run("./program").status;
    }

    [[nodiscard]] bool has(const std::string &program) const {
        return run("command -v " + program).status == 0;
    }
};

} // namespace yieldc::test
