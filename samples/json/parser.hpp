// A push parser for JSON (RFC 8259). Its events don't depend on how the input is split.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace json {

enum class Event { begin_object, end_object, begin_array, end_array, key, string, number, literal };

// `text` is a key or a string as UTF-8, with its escapes decoded. Anything else is as written.
using Handler = std::function<void(Event event, const std::string &text)>;

// Both count from 1, and a column is a byte.
struct Position {
    std::size_t line = 1, column = 1;
};

// what() is "LINE:COLUMN: problem".
class Error : public std::runtime_error {
public:
    Error(Position where, const std::string &problem);

    Position position;
};

// After an exception, its own or the handler's, a parser ignores all further calls.
class Parser {
public:
    static constexpr int default_max_depth = 256;

    // `max_depth` limits how many arrays and objects may be open at once.
    explicit Parser(Handler handler, int max_depth = default_max_depth);
    ~Parser();

    // Reports every event that these bytes complete, and keeps no pointer to them.
    void feed(std::string_view bytes);
    // Ends the input, which must have been exactly one value.
    void finish();

private:
    struct State;

    std::unique_ptr<State> state_;
};

} // namespace json
