// A fixture for tests that act as a user does: with a shell, in an empty folder.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>

namespace yieldc::test {

using ::testing::HasSubstr;
using ::testing::Not;

struct Outcome {
    int status = 0;
    std::string out, err;
};

// Commands find the built yieldc on the PATH, the checkout in $SOURCE and its build in $BUILD.
class Sandbox : public ::testing::Test {
protected:
    Sandbox();
    ~Sandbox() override;

    [[nodiscard]] Outcome run(const std::string &command) const;
    // The standard output of a command that must succeed; a failure ends the test.
    std::string sh(const std::string &command) const;
    // The messages of a command that must fail.
    [[nodiscard]] std::string failureOf(const std::string &command) const;

    void write(const std::string &name, const std::string &text) const;
    [[nodiscard]] std::string read(const std::string &name) const;
    [[nodiscard]] bool exists(const std::string &name) const;
    [[nodiscard]] const std::filesystem::path &folder() const { return work; }

    // Installs yieldc and moves the tree to `name`, where later commands, CMake and pkg-config
    // find it.
    void install(const std::string &name = "prefix");

private:
    std::filesystem::path root, work;
    std::string environment;
};

std::string shellQuoted(const std::string &word);
std::filesystem::path sourceFolder();
std::filesystem::path buildFolder();
std::string readFile(const std::filesystem::path &path);

} // namespace yieldc::test
