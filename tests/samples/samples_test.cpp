#include "support/sandbox.h"

namespace yieldc::test {
namespace {

class Samples : public Sandbox {
protected:
    static std::string program(const std::string &name) {
        return "\"$BUILD\"/samples/" + name + "/" + name;
    }
};

TEST_F(Samples, CounterCountsAndCancels) {
    EXPECT_EQ(sh(program("counter")), "0 1 2 3 4 5 6 7 8 9\n"
                                      "a: 1\nb: 2\nc: 3\n"
                                      "a: 2\nb: 4\nc: 6\n"
                                      "b stops\na: 3\nc: 9\n"
                                      "a stops\nc stops\n");
}

TEST_F(Samples, TokenizerSeesTheDecompressedText) {
    EXPECT_EQ(sh(program("tokenizer")), "word  Hello\npunct ,\nword  wooooorld\n"
                                        "punct !\npunct !\npunct !\nword  Bye\n");
}

TEST_F(Samples, ThreadsTakeTurns) {
    std::string expected;
    for (const std::string number : {"1", "2", "2", "1", "2", "2"})
        expected += "first\nsecond (" + number + ")\n";
    EXPECT_EQ(sh(program("threads")), expected);
}

TEST_F(Samples, BacktrackFindsEveryPlacingOfEightQueens) {
    EXPECT_EQ(sh(program("backtrack")), "Q . . . . . . .\n"
                                        ". . . . Q . . .\n"
                                        ". . . . . . . Q\n"
                                        ". . . . . Q . .\n"
                                        ". . Q . . . . .\n"
                                        ". . . . . . Q .\n"
                                        ". Q . . . . . .\n"
                                        ". . . Q . . . .\n"
                                        "92 solutions\n");
}

TEST_F(Samples, CallbackPullsFilesOutOfNftw) {
    write("tree/a", "1");
    write("tree/deep/er/b", "22");
    write("tree/deep/c", "4444");
    EXPECT_EQ(sh(program("callback") + " tree | sort"),
              "1 tree/a\n2 tree/deep/er/b\n4 tree/deep/c\n7 in total\n");
    EXPECT_THAT(failureOf(program("callback") + " absent"), HasSubstr("can't walk absent"));
}

} // namespace
} // namespace yieldc::test
