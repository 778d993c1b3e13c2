#include "report/report_json.h"

#include "report/explain.h"

#include <llvm/Support/JSON.h>

namespace yieldc {
namespace {

using llvm::json::OStream;

// JSON is UTF-8, which a source file need not be.
void writeText(OStream &json, llvm::StringRef key, const std::string &text) {
    json.attribute(key, llvm::json::isUTF8(text) ? text : llvm::json::fixUTF8(text));
}

void writeMembers(OStream &json, const FieldReport &field) {
    writeText(json, "path", field.path);
    json.attribute("offset", field.offset);
    json.attribute("bytes", field.bytes);
    writeText(json, "purpose", field.purpose);
}

void writeMembers(OStream &json, const StateReport &state) {
    json.attribute("number", state.number);
    json.attribute("line", state.line);
    writeText(json, "action", state.action);
    json.attribute("next", llvm::json::Array(state.next));
    if (state.hasMoreNext)
        json.attribute("next_is_partial", true);
}

void writeMembers(OStream &json, const FunctionReport &function);

template <class Item>
void writeObjects(OStream &json, llvm::StringRef key, const std::vector<Item> &items) {
    json.attributeArray(key, [&] {
        for (const Item &item : items)
            json.object([&] { writeMembers(json, item); });
    });
}

void writeMembers(OStream &json, const FunctionReport &function) {
    writeText(json, "name", function.name);
    if (!function.frame.file.empty())
        writeText(json, "file", function.frame.file);
    json.attribute("line", function.frame.line);
    json.attribute("inferred", function.isInferred);
    if (function.isInferred)
        writeText(json, "path", function.path);
    json.attribute("engine", engineName(function.engine));
    writeText(json, "reason", function.reason);
    json.attribute("sizes_known", function.sizesKnown);
    json.attribute("frame_bytes", function.frame.bytes);
    json.attribute("allocates", function.allocates);
    writeObjects(json, "fields", function.frame.fields);
    writeObjects(json, "states", function.frame.states);
}

} // namespace

std::string reportJson(const std::vector<FunctionReport> &functions) {
    std::string text;
    llvm::raw_string_ostream stream(text);
    OStream json(stream, /*IndentSize=*/2);
    json.object([&] { writeObjects(json, "functions", functions); });
    return text + '\n';
}

} // namespace yieldc
