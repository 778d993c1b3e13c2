// The writer and its layout, on inputs of a few tokens.
#include "text/formatting.h"
#include "text/wrapping.h"
#include "text/writer.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <regex>

namespace yieldc {
namespace {

// An input without macros, whose directives and comments lie between its tokens.
Source sourceOf(const std::string &text) {
    Source source;
    source.text = text;
    source.fileNames = {"in.c"};
    const auto add = [&](const std::string &word, std::ptrdiff_t offset) {
        const auto index = static_cast<Index>(source.tokens.size());
        source.tokens.push_back({.text = word, .unit = index});
        Unit &unit = source.units.emplace_back();
        unit.tokens = {index, index + 1};
        unit.beginOffset = offset;
        unit.endOffset = offset + word.size();
        unit.line = unit.endLine = 1 + std::count(text.begin(), text.begin() + offset, '\n');
    };
    const std::regex lexeme(R"(#.*|/\*.*\*/|(\w+|\S))");
    for (std::sregex_iterator match(text.begin(), text.end(), lexeme), end; match != end; ++match)
        if ((*match)[1].matched)
            add(match->str(), match->position());
    add("", std::ssize(text));
    return source;
}

TEST(Writer, CopiesTextWithItsCommentsAndSubstitutions) {
    const Source source = sourceOf("a = /* why */ b;\n");
    Writer out(source, Writer::Mode::WithLines);
    out.substitute({{2, 3}, "frame->b"});
    out.copy({0, 4});
    EXPECT_EQ(out.finish().text, "#line 1 \"in.c\"\na = /* why */ frame->b;\n");
}

TEST(Writer, KeepsEachTokenOnItsLineWhenCodeIsReordered) {
    const Source source = sourceOf("first;\n#define X\nsecond;\n");
    Writer out(source, Writer::Mode::WithLines);
    out.copy({2, 4});
    out.copy({0, 2});
    EXPECT_EQ(out.finish().text, "#line 1 \"in.c\"\n\n#define X\nsecond;\n#line 1\nfirst;\n");
}

TEST(Writer, KeepsTokensApart) {
    const Source source = sourceOf("");
    Writer out(source, Writer::Mode::WithLines);
    for (const char *text : {"return", "x", "-", "-1", "+", "0x1e", "+", "2", ";"})
        out.text(text);
    EXPECT_EQ(out.finish().text, "return x- -1 +0x1e +2;\n");
}

TEST(Writer, HoldsALineBackUntilAboveTheFirstGeneratedCode) {
    const Source source = sourceOf("#include <yieldc.h>\nint a;\nint b;\n");
    Writer out(source, Writer::Mode::WithLines);
    out.lineBeforeGeneratedCode("#check");
    out.copy({0, 5});
    out.text(" = 0;");
    EXPECT_EQ(out.finish().text,
              "#line 1 \"in.c\"\n#include <yieldc.h>\nint a;\n#check\n#line 3\nint b = 0;\n");
}

// Generated text whose first line is line 7.
Draft generated(const std::string &text) {
    return {text, {7, 8, 9}, {{0, text.size()}}, {}};
}

// Says that `call` is one of the user's macro invocations.
Draft withMacroCall(Draft draft, const std::string &call) {
    const std::size_t begin = draft.text.find(call);
    draft.macroCalls.push_back({{begin, begin + call.size()}});
    return draft;
}

std::string wrapped(const Draft &draft) {
    std::vector<Lexeme> lexemes = lexemesOf(draft);
    wrapLines(lexemes, 24);
    return textOf(lexemes);
}

TEST(Wrapping, BreaksBetweenStatementsAndKeepsTheLineNumber) {
    EXPECT_EQ(wrapped(generated("  save(a, b); stop(c, d, e);\n")),
              "  save(a, b);\n#line 7\n  stop(c, d, e);\n");
}

TEST(Wrapping, LeavesTheUsersOwnLinesAlone) {
    Draft draft = generated("save(a, b); stop(c, d, e, f);\n");
    draft.generated.clear();
    EXPECT_EQ(wrapped(draft), draft.text);
}

TEST(Wrapping, WritesNoLineNumberWhereNoneIsKnown) {
    Draft draft = generated("save(a, b); stop(c, d, e, f);\n");
    draft.lineNumbers.clear();
    EXPECT_EQ(wrapped(draft), "save(a, b);\nstop(c, d, e, f);\n");
}

TEST(Wrapping, PutsNoDirectiveAmongAMacrosArguments) {
    EXPECT_EQ(wrapped(generated("YC_F(first, second, third); next();\n")),
              "YC_F(first, second,\n    third);\n#line 7\nnext();\n");
    EXPECT_EQ(wrapped(withMacroCall(generated("log(first, second, third);\nnext();\n"),
                                    "log(first, second, third)")),
              "log(first, second,\n    third);\n#line 8\nnext();\n");
}

TEST(Wrapping, NeverMovesALineThatAMacroReads) {
    Draft draft =
        withMacroCall(generated("log(first, second, third);\n"), "log(first, second, third)");
    draft.macroCalls.front().usesLine = true;
    EXPECT_EQ(wrapped(draft), draft.text);
    EXPECT_EQ(wrapped(generated("YC_F(first, second, __LINE__);\n")),
              "YC_F(first, second, __LINE__);\n");
}

TEST(Wrapping, BreaksNoLiteralOrComment) {
    EXPECT_EQ(wrapped(generated("f(); g(R\"(a; \"b\"; c; d;)\"); // e; f; g; h;\n")),
              "f();\n#line 7\ng(R\"(a; \"b\"; c; d;)\");\n#line 7\n// e; f; g; h;\n");
}

TEST(Wrapping, ContinuesADefinitionWithABackslash) {
    EXPECT_EQ(wrapped(generated("#define NAME first second third\nnext();\n")),
              "#define NAME first \\\n    second third\n#line 8\nnext();\n");
}

TEST(Wrapping, CutsALongStringUnlessAMacroMayQuoteIt) {
    const std::string first(90, 'a');
    const std::string second(90, 'b');
    const std::string call = "f(\"" + first + " " + second + "\")";
    EXPECT_EQ(textOf(withShortStrings(lexemesOf(generated(call)))),
              "f(\"" + first + " \" \"" + second + "\")");
    EXPECT_EQ(textOf(withShortStrings(lexemesOf(withMacroCall(generated(call), call)))), call);
}

std::string formattedText(const Draft &draft) {
    std::vector<Lexeme> lexemes = lexemesOf(draft);
    formatGeneratedCode(lexemes);
    return textOf(lexemes);
}

TEST(Formatting, IndentsTheBlocksThatGeneratedCodeOpensAndNothingElse) {
    Draft draft = generated("int  own ;\n\nvoid f() { if (a) {\nb=c;\n} }\n\nint  too ;\n");
    draft.generated = {{draft.text.find("void"), draft.text.find("if")}};
    EXPECT_EQ(formattedText(draft),
              "int  own ;\n\nvoid f() {\n    if (a) {\n        b = c;\n    }\n}\n\nint  too ;\n");
}

TEST(Formatting, KeepsWhatAMacroCouldQuote) {
    EXPECT_EQ(formattedText(withMacroCall(generated("int n=NAME(a+b , c);\n"), "NAME(a+b , c)")),
              "int n = NAME(a+b , c);\n");
}

TEST(Formatting, KeepsDirectivesAsTheyAreAndInOrder) {
    const std::string directives = "#include <z.h>\n#include   <a.h>\n#define F (x)  +1\n";
    EXPECT_EQ(formattedText(generated(directives)), directives);
}

} // namespace
} // namespace yieldc
