// The C++ headers are system headers to their users. Here they are not, so that the compiler and
// the linter read them.
#define YC_WARN_OF_HEADERS
#include <yieldc.hpp>

#include <gtest/gtest.h>

namespace {

TEST(Generator, IsAnEmptyRangeByDefault) {
    yc::generator<int> empty;
    EXPECT_TRUE(empty.begin() == empty.end());
    EXPECT_EQ(empty.resume(), YC_DONE);
}

} // namespace
