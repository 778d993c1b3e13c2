// The JSON sample gives the same events and errors wherever its input is split.
#include "parser.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace {

using namespace std::string_literals;

using Pieces = std::vector<std::string>;

// The events with spaces between, and then the error, if any.
std::string eventsOf(const Pieces &pieces, int maxDepth) {
    std::string events;
    const auto add = [&](const std::string &word) { events += (events.empty() ? "" : " ") + word; };
    json::Parser parser(
        [&](json::Event event, const std::string &text) {
            const char *const prefixes[] = {"", "", "", "", "k:", "s:", "n:", "l:"};
            add(prefixes[static_cast<int>(event)] + text);
        },
        maxDepth);
    try {
        for (std::string piece : pieces) {
            parser.feed(piece);
            piece.assign(piece.size(), '?'); // the parser must not look at it again
        }
        parser.finish();
    } catch (const json::Error &error) {
        add("!"s + error.what());
    }
    return events;
}

void expectEvents(const std::string &document, const std::string &events, int maxDepth = 8) {
    SCOPED_TRACE(document);
    Pieces bytes;
    for (const char byte : document)
        bytes.emplace_back(1, byte);
    ASSERT_EQ(eventsOf(bytes, maxDepth), events) << "a byte at a time";
    for (std::size_t at = 0; at <= document.size(); at++)
        ASSERT_EQ(eventsOf({document.substr(0, at), document.substr(at)}, maxDepth), events)
            << "split at " << at;
}

const std::string everything = "{\"a\": [1, -0.5e+3, true, {}],\r\n\t\"\\u00e9\xE2\x82\xAC\": "
                               "{\"b\": null, \"\": \"\\ud83d\\ude00\\n\"}}";

TEST(Json, ParsesValidDocuments) {
    expectEvents(everything, "{ k:a [ n:1 n:-0.5e+3 l:true { } ] k:\xC3\xA9\xE2\x82\xAC "
                             "{ k:b l:null k: s:\xF0\x9F\x98\x80\n } }");
    expectEvents(" [ [ ] , false ] \n", "[ [ ] l:false ]");
    for (const std::string number : {"0", "-0", "120", "0.0", "1E5", "1e-05", "-12.25E+100"})
        expectEvents(number, "n:" + number);
    expectEvents(R"("\"\\\/\b\f\n\r\t")", "s:\"\\/\b\f\n\r\t");
    const std::string edges = "\x7F\xC2\x80\xDF\xBF\xE0\xA0\x80\xEF\xBF\xBF\xF4\x8F\xBF\xBF";
    expectEvents('"' + edges + '"', "s:" + edges);
    expectEvents(R"("\u0000\u007f\u0080\u07FF\u0800\uFFFF\uDBFF\uDFFF")", "s:\0"s + edges);
}

TEST(Json, LocatesBadSyntax) {
    expectEvents("", "!1:1: expected a value, but the input ends");
    expectEvents("[1,\n 2,\n ]", "[ n:1 n:2 !3:2: expected a value");
    expectEvents("[1 2]", "[ n:1 !1:4: expected ',' or ']'");
    expectEvents("[1}", "[ n:1 !1:3: expected ',' or ']'");
    expectEvents("{1: 2}", "{ !1:2: expected a key");
    expectEvents(R"({"a" 1})", "{ k:a !1:6: expected ':'");
    expectEvents(R"({"a":1,})", "{ k:a n:1 !1:8: expected a key");
    expectEvents(R"({"a":1)", "{ k:a n:1 !1:7: expected ',' or '}', but the input ends");
    expectEvents("{} {}", "{ } !1:4: expected the end of the input");
    expectEvents("nul1", "!1:4: expected 'null'");
    expectEvents("1\0"s, "n:1 !1:2: expected the end of the input");
    expectEvents("01", "n:0 !1:2: expected the end of the input");
    for (const std::string start : {"+1", ".5", "True", "\xFF", "\f1"})
        expectEvents(start, "!1:1: expected a value");
    expectEvents("-a", "!1:2: expected a digit");
    expectEvents("1.e3", "!1:3: expected a digit");
    expectEvents("1e+", "!1:4: expected a digit, but the input ends");
}

TEST(Json, LocatesBadStrings) {
    expectEvents("\"ab", "!1:4: expected '\"', but the input ends");
    expectEvents("\"a\nb\"", "!1:3: a control character must be escaped");
    expectEvents(R"("\x")", "!1:3: expected an escape letter");
    expectEvents(R"("\u12g4")", "!1:6: expected a hexadecimal digit");
    for (const std::string half : {R"(\ud800)", R"(\udc00)", R"(\ud800\n)", R"(\ud800\ud800)"})
        expectEvents('"' + half + '"', "!1:2: half of a surrogate pair");
    for (const std::string bytes : {"\x80", "\xC3", "\xC1\xBF", "\xE0\x9F\xBF", "\xED\xA0\x80",
                                    "\xF0\x8F\xBF\xBF", "\xF4\x90\x80\x80", "\xFF"})
        expectEvents('"' + bytes + '"', "!1:2: invalid UTF-8");
}

TEST(Json, RefusesEveryPrefixOfADocument) {
    for (std::size_t size = 0; size < everything.size(); size++) {
        const std::string prefix = everything.substr(0, size);
        const std::string events = eventsOf({prefix}, 8);
        ASSERT_NE(events.find('!'), std::string::npos) << prefix;
        expectEvents(prefix, events);
    }
}

TEST(Json, LimitsTheDepth) {
    expectEvents(R"([{"a":1},[]])", "[ { k:a n:1 } [ ] ]", 2);
    expectEvents(R"([{"a":[]}])", "[ { k:a !1:7: nested too deeply", 2);
    const int deep = 100000; // the frames are on the heap, so only the limit stops it
    EXPECT_TRUE(eventsOf({std::string(deep, '['), std::string(deep, ']')}, deep).ends_with("]"));
    EXPECT_TRUE(eventsOf({std::string(deep + 1, '[')}, deep).ends_with("nested too deeply"));
}

TEST(Json, ReportsAtOnceAndStopsAtAnException) {
    int events = 0;
    json::Parser parser([&](json::Event, const std::string &text) {
        events++;
        if (text == "stop")
            throw std::logic_error(text);
    });
    parser.feed("[[true");
    EXPECT_EQ(events, 3);
    EXPECT_THROW(parser.feed(R"(, "stop", 1)"), std::logic_error);
    parser.feed("]]");
    parser.finish();
    EXPECT_EQ(events, 4);
}

} // namespace
