#include <rapidjson/document.h>
#include <rapidjson/error/en.h>
#include <rapidjson/pointer.h>
#include <rapidjson/prettywriter.h>
#include <rapidjson/stringbuffer.h>
// The headers above are under test.
#include "documents.hpp"

#include <cstdio>
#include <string>

using namespace rapidjson;

void print(const Value &value) {
    StringBuffer text;
    PrettyWriter<StringBuffer, UTF8<>, ASCII<>> writer(text);
    value.Accept(writer);
    std::printf("%s\n", text.GetString());
}

void reprint(const char *text) {
    Document parsed;
    if (parsed.Parse < kParseFullPrecisionFlag |
        kParseValidateEncodingFlag > (text).HasParseError())
        std::printf("%s at %zu\n", GetParseError_En(parsed.GetParseError()),
                    parsed.GetErrorOffset());
    else
        print(parsed);
}

int exercise(int) {
    reprint(document);
    for (const char *text : spoiled)
        reprint(text);
    std::string buffer = document;
    Document edited;
    edited.ParseInsitu<kParseIterativeFlag>(&buffer[0]);
    Pointer("/nested/deep/0/1/a~1b/new/-").Set(edited, "a string that has to be copied");
    Pointer("#/numbers/3").Erase(edited);
    edited.AddMember("list", Value(kArrayType).PushBack(1.5, edited.GetAllocator()),
                     edited.GetAllocator());
    edited.RemoveMember("name");
    print(edited);
    return static_cast<int>(edited.MemberCount());
}
