#include "compiler/backend/driver_log.h"

#include <algorithm>

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

std::optional<std::size_t> take_log_number(std::string_view& text) {
    const std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_digit));
    text.remove_prefix(digits.size());
    return digits.size() < 10 ? parse_integer(digits) : std::nullopt;
}

/// Takes "0:12(5): ", "0(12) : " or "0:12: " off the front.
DriverMessage take_position(std::string_view& text) {
    std::string_view rest = text;
    const auto file = take_log_number(rest);
    const bool is_nvidia = consume(rest, "(");
    const auto line =
        file && (is_nvidia || consume(rest, ":")) ? take_log_number(rest) : std::nullopt;
    if (!line || !contains(rest.substr(0, 8), ':')) return {};
    text = trim(rest.substr(rest.find(':') + 1));
    return {.line = *line,
            .file = *file,
            .wording = is_nvidia               ? DriverWording::Nvidia
                       : rest.starts_with('(') ? DriverWording::Mesa
                                               : DriverWording::Others};
}

}  // namespace

DriverMessage driver_message(std::string_view text) {
    DriverMessage message{0, printable(trim(text))};
    // Mesa and NVIDIA name the token that they met last, after what they expected.
    std::string_view rest = text.substr(has_text(text, " at token ") ? text.find(" at token ") : 0);
    if (const std::size_t quote = rest.find_first_of("`'\""); quote != std::string_view::npos) {
        rest = rest.substr(quote + 1);
        message.subject.assign(rest.begin(), std::ranges::find_if_not(rest, is_word_character));
    }
    // AMD's older driver quotes nothing, and ends with the name.
    const std::string_view last = trim(text.substr(text.rfind(':') + 1));
    if (message.subject.empty() && contains(text, ':') &&
        std::ranges::all_of(last, is_word_character))
        message.subject = last;
    for (const char* phrase : {"too many", "too much", "too large", "too big", "exceed", "limit"}) {
        message.is_about_limit |= has_text(to_lower(text), phrase);
    }
    return message;
}

std::optional<DriverMessage> parse_driver_line(std::string_view text) {
    const bool marked_in_front = consume(text, "ERROR: ");
    const DriverMessage position = take_position(text);
    consume(text, "preprocessor ");
    consume(text, "fatal ");
    if (consume(text, "error(#")) {
        text = text.substr(text.find(')') + 1);
    } else if (text.starts_with("error")) {
        text = text.substr(text.find(':') + 1);
    } else if (!marked_in_front) {
        return std::nullopt;
    }
    DriverMessage message = driver_message(text);
    message.line = position.line;
    message.file = position.file;
    message.wording = position.wording;
    return message;
}

std::vector<DriverMessage> parse_driver_log(std::string_view log) {
    std::vector<DriverMessage> messages;
    for (const std::string_view text : split(log, '\n')) {
        if (auto message = parse_driver_line(text)) messages.push_back(*std::move(message));
    }
    if (messages.empty()) {
        const std::string_view whole = trim(log).substr(0, 500);
        messages.push_back(driver_message(whole.empty() ? "it gives no reason" : whole));
    }
    return messages;
}

}  // namespace shaderpack
