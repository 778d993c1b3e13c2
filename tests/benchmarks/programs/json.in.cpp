// nlohmann/json's parser over input that comes in pieces. See annotate_json.py.
#include <nlohmann/detail/input/parser.hpp>

#include "feeder.h"
#ifdef BLOCKING_YIELDC_H
#include "blocking_input.c" // once more, with the linkage of C++
#endif

// The library goes here.

#include <nlohmann/json.hpp>

namespace {

class Pieces {
public:
    using char_type = char;

    READS int get_character() {
        if (unread_.size == 0 && !yc_receive(&unread_))
            return std::char_traits<char>::eof();
        unread_.size--;
        return *unread_.data++;
    }

private:
    bytes unread_{};
};

using Parser = nlohmann::detail::VARIANT::parser<nlohmann::json, Pieces>;

} // namespace

READS static uint64_t document() {
    nlohmann::json value;
    Parser parser(Pieces{});
    parser.start();
    parser.parse(true, value);
    return value.size();
}

// It builds nothing, so all of its time is the parser's.
READS static uint64_t validation() {
    Parser parser(Pieces{});
    parser.start();
    return parser.accept() ? 1 : 0;
}

extern "C" {
DEFINE_FEEDER(document)
DEFINE_FEEDER(validation)
}
