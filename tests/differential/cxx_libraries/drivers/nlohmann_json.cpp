#include <nlohmann/json.hpp>
// The headers above are under test.
#include "documents.hpp"

#include <cstdio>

using nlohmann::json;

void print(const json &value) {
    std::printf("%s\n", value.dump(1, ' ', true).c_str());
}

void reprint(const char *text) {
    try {
        print(json::parse(text));
    } catch (const json::exception &error) {
        std::printf("%s\n", error.what());
    }
}

void edit(const json &original) {
    json copy = original;
    copy.at("numbers").erase(2);
    copy.at("numbers").push_back(copy.value("missing", "a default that is long"));
    copy.at(json::json_pointer("/nested/deep/0/1/a~1b")).emplace("added", 7);
    copy.merge_patch({{"name", nullptr}, {"nested", {{"empty", 1}}}});
    const json patch = json::diff(original, copy);
    print(patch);
    print(original.patch(patch).flatten().unflatten());
}

int exercise(int) {
    for (const char *text : spoiled)
        reprint(text);
    const json value = json::parse(document);
    print(value);
    edit(value);
    print(json::from_cbor(json::to_cbor(value)));
    return static_cast<int>(value.size());
}
