#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shaderpack {

/// Whose way of writing a place a message has.
enum class DriverWording : std::uint8_t {
    Unknown,
    Nvidia,  ///< `0(12) : error C1503: `
    Mesa,    ///< `0:12(5): error: `
    Others,  ///< `ERROR: 0:12: `, from AMD, Intel and Apple.
};

struct DriverMessage {
    std::size_t line = 0;  ///< 0 if the driver gave none.
    std::string text;
    std::string subject;  ///< The first name in quotes; may be empty.
    bool is_about_limit = false;
    std::size_t file = 0;  ///< As `#line` numbers them.
    DriverWording wording = DriverWording::Unknown;
};

/// Words that are known to be an error.
DriverMessage driver_message(std::string_view text);

/// One line of a log, if it is an error.
std::optional<DriverMessage> parse_driver_line(std::string_view text);

/// The errors in a compiler's or linker's log, as Mesa, NVIDIA, AMD, Intel and Apple word them. A
/// log in which none is recognised is one message, so the result is never empty.
std::vector<DriverMessage> parse_driver_log(std::string_view log);

}  // namespace shaderpack
