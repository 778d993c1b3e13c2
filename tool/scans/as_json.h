// Plain structs to one line of JSON, and back. A struct lists its members in `forEachMember`, and
// those that are empty or false are left out:
//
//     PointerFlow{"f&", ""}     {"from":"f&"}
#pragma once

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

namespace yieldc::as_json {

// JSON is UTF-8, which a path need not be. Other text is written in hexadecimal, behind this.
inline constexpr llvm::StringRef hexadecimalMark = "\x01";

template <class T>
concept List = std::is_same_v<T, std::vector<typename T::value_type>>;

template <class T> bool isDefault(const T &value) {
    if constexpr (std::is_same_v<T, std::string> || List<T>)
        return value.empty();
    else if constexpr (std::is_integral_v<T>)
        return value == T();
    else
        return false;
}

template <class T> void write(llvm::json::OStream &json, const T &value) {
    if constexpr (std::is_integral_v<T>) {
        json.value(value);
    } else if constexpr (std::is_same_v<T, std::string>) {
        if (llvm::json::isUTF8(value) && !value.starts_with(hexadecimalMark))
            json.value(llvm::StringRef(value));
        else
            json.value(hexadecimalMark.str() + llvm::toHex(value));
    } else if constexpr (List<T>) {
        json.array([&] {
            for (const auto &item : value)
                write(json, item);
        });
    } else {
        json.object([&] {
            T::forEachMember(value, [&](llvm::StringRef name, const auto &member) {
                if (isDefault(member))
                    return;
                json.attributeBegin(name);
                write(json, member);
                json.attributeEnd();
            });
        });
    }
}

template <class T> void read(const llvm::json::Value &json, T &value) {
    if constexpr (std::is_same_v<T, bool>) {
        value = json.getAsBoolean().value_or(false);
    } else if constexpr (std::is_integral_v<T>) {
        value = json.getAsInteger().value_or(0);
    } else if constexpr (std::is_same_v<T, std::string>) {
        llvm::StringRef text = json.getAsString().value_or("");
        value = text.consume_front(hexadecimalMark) ? llvm::fromHex(text) : text.str();
    } else if constexpr (List<T>) {
        if (const llvm::json::Array *items = json.getAsArray())
            for (const llvm::json::Value &item : *items)
                read(item, value.emplace_back());
    } else if (const llvm::json::Object *members = json.getAsObject()) {
        T::forEachMember(value, [&](llvm::StringRef name, auto &member) {
            if constexpr (std::is_integral_v<std::remove_reference_t<decltype(member)>>)
                member = {}; // whatever the struct would start it with
            if (const llvm::json::Value *found = members->get(name))
                read(*found, member);
        });
    }
}

template <class T> std::string lineOf(const T &value) {
    std::string line;
    llvm::raw_string_ostream stream(line);
    llvm::json::OStream json(stream);
    write(json, value);
    return line;
}

// The line is one that lineOf wrote.
template <class T> T fromLine(llvm::StringRef line) {
    T value{};
    if (const auto json = llvm::expectedToOptional(llvm::json::parse(line)))
        read(*json, value);
    return value;
}

// The names of all members, by which one version's files are told from another's.
template <class T> std::string layoutOf() {
    std::string names;
    if constexpr (List<T>) {
        names = layoutOf<typename T::value_type>();
    } else if constexpr (!std::is_integral_v<T> && !std::is_same_v<T, std::string>) {
        const T sample{};
        T::forEachMember(sample, [&]<class Member>(llvm::StringRef name, const Member &) {
            names += name.str() + '(' + layoutOf<Member>() + ')';
        });
    }
    return names;
}

} // namespace yieldc::as_json
