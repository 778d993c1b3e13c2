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

TEST_F(Samples, QuestGoesOnInItsSecondVersion) {
    EXPECT_EQ(sh("echo n y | " + program("quest") + " game"),
              "Pay the ferryman 3 gold?\nPay the ferryman 3 gold?\nPay the smith 8 gold?\n");
    EXPECT_EQ(sh("echo y | " + program("quest") + "2 game"),
              "The deal is done.\nA dragon sleeps on its hoard. Take it?\n");
    EXPECT_THAT(failureOf(program("quest") + " game"), HasSubstr("no checkpoint 'at the hoard'"));
    EXPECT_EQ(sh("echo y | " + program("quest") + "2 game"), "You go home with 5000000001 gold.\n");
    sh("cd $SOURCE/samples/quest; yieldc quest.c -o /dev/null --saves=- | diff - quest.saves.json");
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

// Night falls in frame 32. By then a farmer has reaped three fields, and a guard made two rounds.
TEST_F(Samples, AllEntitiesStartAndComeToRest) {
    EXPECT_EQ(sh(program("entities")), "100000 started, and all rested after 50 frames\n"
                                       "225000 harvests, 50000 patrols\n"
                                       "75000 scythes dropped at dusk, 75000 farmers home\n");
}

TEST_F(Samples, PipelineFindsWhatGrepFinds) {
    const std::string file = " \"$SOURCE/README.md\"";
    for (const std::string count : {"0", "3", "9999"})
        EXPECT_EQ(sh(program("pipeline") + " yield " + count + file),
                  sh("grep -nF yield" + file + " | awk 'NR <= " + count + "'"));
    write("open-ended", "a\n\nab");
    EXPECT_EQ(sh(program("pipeline") + " b 5 open-ended"), "3:ab\n");
}

TEST_F(Samples, PipelineReadsNoMoreThanItNeeds) {
    // The pipe stays open, so asking for one more line would wait until the timeout.
    EXPECT_EQ(sh("mkfifo pipe; exec 3<>pipe; printf 'ab\\nc\\nb\\n' >&3; timeout 60 " +
                 program("pipeline") + " b 2 pipe"),
              "1:ab\n3:b\n");
    EXPECT_EQ(sh(program("pipeline") + " b 0 absent"), "");
}

TEST_F(Samples, PipelinePassesAnErrorThroughItsStages) {
    EXPECT_THAT(failureOf(program("pipeline") + " b 1 absent"), HasSubstr("can't open absent"));
    EXPECT_THAT(failureOf(program("pipeline") + " b 1 ."), HasSubstr("can't read ."));
    EXPECT_THAT(failureOf(program("pipeline") + " b many ."), HasSubstr("usage"));
}

TEST_F(Samples, TreeIsWalkedInOrder) {
    EXPECT_EQ(sh(program("tree")), "ash\nbirch\nelm\nfir\nlarch\noak\nyew\n"
                                   "same keys in another shape: true\nwith a cedar: false\n");
}

TEST_F(Samples, JsonPrintsAnOutline) {
    write("good", R"({"a": [1, "b"], "c": null})");
    EXPECT_EQ(sh(program("json") + " <good"), "{\n  a: [\n    1\n    \"b\"\n  ]\n  c: null\n}\n");
    write("bad", "[\n1,]");
    EXPECT_THAT(failureOf(program("json") + " <bad"), HasSubstr("json: 2:3: expected a value"));
}

} // namespace
} // namespace yieldc::test
