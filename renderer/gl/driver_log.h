#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace shaderpack {

struct DriverMessage {
    std::size_t line = 0;  ///< 0 if the driver gave none.
    std::string text;
    std::string subject;  ///< The first name in quotes; may be empty.
    bool is_about_limit = false;
};

/// The errors in a compiler's or linker's log, as Mesa, NVIDIA, AMD and Intel word them. A log in
/// which none is recognised is one message, so the result is never empty.
std::vector<DriverMessage> parse_driver_log(std::string_view log);

}  // namespace shaderpack
