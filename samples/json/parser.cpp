// Recursive descent, written as if it could block for input. Only peek() ever suspends.
#include "parser.hpp"

#include <new>
#include <utility>
#include <yieldc.h>

namespace json {
namespace {

constexpr int end_of_input = -1;

bool is_digit(int byte) {
    return byte >= '0' && byte <= '9';
}

// -1 if it is not a hexadecimal digit.
int hex_value(int byte) {
    if (is_digit(byte))
        return byte - '0';
    const int lower = byte | ('a' - 'A');
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

bool is_high_surrogate(char32_t code) {
    return code >= 0xD800 && code <= 0xDBFF;
}

bool is_low_surrogate(char32_t code) {
    return code >= 0xDC00 && code <= 0xDFFF;
}

// How many bytes follow the first in UTF-8.
int continuations_of(char32_t code) {
    return (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
}

void append_utf8(std::string &text, char32_t code) {
    static constexpr unsigned char lead_bits[] = {0x00, 0xC0, 0xE0, 0xF0};
    int left = continuations_of(code);
    text += static_cast<char>(lead_bits[left] | code >> 6 * left);
    while (left-- > 0)
        text += static_cast<char>(0x80 | (code >> 6 * left & 0x3F));
}

class Grammar {
public:
    Grammar(Handler handler, int max_depth) : handler_(std::move(handler)), max_depth_(max_depth) {}

    YC_RECEIVER(std::string_view) void document() {
        value(0);
        skip_space();
        if (peek() != end_of_input)
            throw Error(position_, "expected the end of the input");
    }

private:
    YC_RECEIVER(std::string_view) void value(int depth) {
        skip_space();
        const int first = peek();
        if ((first == '{' || first == '[') && depth >= max_depth_)
            throw Error(position_, "nested too deeply");

        if (first == '{')
            object(depth + 1);
        else if (first == '[')
            array(depth + 1);
        else if (first == '"')
            handler_(Event::string, string());
        else if (first == '-' || is_digit(first))
            handler_(Event::number, number());
        else if (first == 't')
            literal("true");
        else if (first == 'f')
            literal("false");
        else if (first == 'n')
            literal("null");
        else
            throw expected("a value");
    }

    YC_RECEIVER(std::string_view) void object(int depth) {
        advance();
        handler_(Event::begin_object, "{");
        if (!accept_token('}')) {
            do {
                skip_space();
                if (peek() != '"')
                    throw expected("a key");
                handler_(Event::key, string());
                if (!accept_token(':'))
                    throw expected("':'");
                value(depth);
            } while (accept_token(','));
            if (!accept_token('}'))
                throw expected("',' or '}'");
        }
        handler_(Event::end_object, "}");
    }

    YC_RECEIVER(std::string_view) void array(int depth) {
        advance();
        handler_(Event::begin_array, "[");
        if (!accept_token(']')) {
            do
                value(depth);
            while (accept_token(','));
            if (!accept_token(']'))
                throw expected("',' or ']'");
        }
        handler_(Event::end_array, "]");
    }

    YC_RECEIVER(std::string_view) void literal(std::string_view word) {
        for (const char letter : word)
            if (!accept(letter))
                throw expected("'" + std::string(word) + "'");
        handler_(Event::literal, std::string(word));
    }

    YC_RECEIVER(std::string_view) std::string number() {
        std::string text;
        if (peek() == '-')
            text += advance();
        text += accept('0') ? "0" : digits();
        if (accept('.'))
            text += '.' + digits();
        if (peek() == 'e' || peek() == 'E') {
            text += advance();
            if (peek() == '+' || peek() == '-')
                text += advance();
            text += digits();
        }
        return text;
    }

    YC_RECEIVER(std::string_view) std::string digits() {
        std::string text;
        while (is_digit(peek()))
            text += advance();
        if (text.empty())
            throw expected("a digit");
        return text;
    }

    YC_RECEIVER(std::string_view) std::string string() {
        std::string text;
        advance();
        while (!accept('"')) {
            const int byte = peek();
            if (byte == end_of_input)
                throw expected("'\"'");
            if (byte < ' ')
                throw Error(position_, "a control character must be escaped");
            append_utf8(text, byte == '\\' ? escape() : character());
        }
        return text;
    }

    YC_RECEIVER(std::string_view) char32_t escape() {
        static constexpr std::string_view letters = "\"\\/bfnrt", meanings = "\"\\/\b\f\n\r\t";
        const Position start = position_;
        advance();
        if (!accept('u')) {
            const std::size_t index = letters.find(static_cast<char>(peek()));
            if (index == std::string_view::npos)
                throw expected("an escape letter");
            advance();
            return meanings[index];
        }

        const char32_t first = code_unit();
        if (!is_high_surrogate(first) && !is_low_surrogate(first))
            return first;
        const char32_t second =
            is_high_surrogate(first) && accept('\\') && accept('u') ? code_unit() : 0;
        if (!is_low_surrogate(second))
            throw Error(start, "half of a surrogate pair");
        return 0x10000 + ((first - 0xD800) << 10 | (second - 0xDC00));
    }

    YC_RECEIVER(std::string_view) char32_t code_unit() {
        char32_t unit = 0;
        for (int i = 0; i < 4; i++) {
            if (hex_value(peek()) < 0)
                throw expected("a hexadecimal digit");
            unit = unit << 4 | hex_value(advance());
        }
        return unit;
    }

    YC_RECEIVER(std::string_view) char32_t character() {
        const Position start = position_;
        const auto lead = static_cast<unsigned char>(advance());
        if (lead < 0x80)
            return lead;
        if (lead < 0xC0 || lead >= 0xF8)
            throw Error(start, "invalid UTF-8");

        const int continuations = 1 + (lead >= 0xE0) + (lead >= 0xF0);
        char32_t code = lead & 0x3F >> continuations;
        for (int i = 0; i < continuations; i++) {
            if ((peek() & 0xC0) != 0x80)
                throw Error(start, "invalid UTF-8");
            code = code << 6 | (advance() & 0x3F);
        }
        if (continuations_of(code) != continuations || code > 0x10FFFF || is_high_surrogate(code) ||
            is_low_surrogate(code))
            throw Error(start, "invalid UTF-8");
        return code;
    }

    YC_RECEIVER(std::string_view) bool accept_token(char wanted) {
        skip_space();
        return accept(wanted);
    }

    YC_RECEIVER(std::string_view) void skip_space() {
        for (int byte = peek(); byte == ' ' || byte == '\t' || byte == '\n' || byte == '\r';
             byte = peek())
            advance();
    }

    YC_RECEIVER(std::string_view) bool accept(char wanted) {
        if (peek() != wanted)
            return false;
        advance();
        return true;
    }

    // The next byte, or end_of_input.
    YC_RECEIVER(std::string_view) int peek() {
        while (unread_.empty())
            if (!yc_receive(&unread_))
                return end_of_input;
        return static_cast<unsigned char>(unread_.front());
    }

    // Takes the byte that peek() gave.
    char advance() {
        const char byte = unread_.front();
        unread_.remove_prefix(1);
        if (byte == '\n')
            position_ = {position_.line + 1, 1};
        else
            position_.column++;
        return byte;
    }

    // For the byte that peek() gave.
    Error expected(const std::string &what) const {
        return {position_, "expected " + what + (unread_.empty() ? ", but the input ends" : "")};
    }

    Handler handler_;
    int max_depth_;
    std::string_view unread_;
    Position position_;
};

} // namespace

Error::Error(Position where, const std::string &problem)
    : std::runtime_error(std::to_string(where.line) + ":" + std::to_string(where.column) + ": " +
                         problem),
      position(where) {}

struct Parser::State {
    State(Handler handler, int max_depth)
        : grammar(std::move(handler), max_depth), document(&grammar) {}

    void run() {
        if (document.resume() == YC_NO_MEMORY) {
            document.destroy();
            throw std::bad_alloc();
        }
    }

    Grammar grammar;
    yc_frame(Grammar::document) document;
};

Parser::Parser(Handler handler, int max_depth)
    : state_(std::make_unique<State>(std::move(handler), max_depth)) {}

Parser::~Parser() = default;

void Parser::feed(std::string_view bytes) {
    state_->document.send(bytes);
    state_->run();
}

void Parser::finish() {
    state_->document.close();
    state_->run();
}

} // namespace json
