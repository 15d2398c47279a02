#include "renderer/gl/driver_log.h"

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

DriverMessage make_message(std::size_t line, std::string_view text) {
    DriverMessage message{line, printable(trim(text))};
    if (const std::size_t quote = text.find_first_of("`'\""); quote != std::string_view::npos) {
        const std::string_view rest = text.substr(quote + 1);
        message.subject.assign(rest.begin(), std::ranges::find_if_not(rest, is_word_character));
    }
    for (const char* phrase : {"too many", "too much", "too large", "too big", "exceed", "limit"}) {
        message.is_about_limit |= has_text(to_lower(text), phrase);
    }
    return message;
}

/// Takes "0:12(5): ", "0(12) : " or "0:12: " off the front, and gives the 12.
std::size_t take_line_number(std::string_view& text) {
    if (!consume(text, "0:") && !consume(text, "0(")) return 0;
    const auto digits = std::ranges::find_if_not(text, is_digit) - text.begin();
    const std::size_t line = parse_integer(text.substr(0, digits)).value_or(0);
    text = trim(text.substr(text.find(':') + 1));
    return line;
}

}  // namespace

std::vector<DriverMessage> parse_driver_log(std::string_view log) {
    std::vector<DriverMessage> messages;
    for (std::string_view text : split(log, '\n')) {
        const bool marked_in_front = consume(text, "ERROR: ");
        const std::size_t line = take_line_number(text);
        if (text.starts_with("error")) {
            messages.push_back(make_message(line, text.substr(text.find(':') + 1)));
        } else if (marked_in_front) {
            messages.push_back(make_message(line, text));
        }
    }
    if (messages.empty()) {
        const std::string_view whole = trim(log).substr(0, 500);
        messages.push_back(make_message(0, whole.empty() ? "it gives no reason" : whole));
    }
    return messages;
}

}  // namespace shaderpack
