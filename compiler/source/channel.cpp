#include "compiler/source/channel.h"

#include "compiler/source/bytes.h"

namespace shaderpack::process {
namespace {

std::string with_length(const std::string& message) {
    return to_bytes(static_cast<std::uint32_t>(message.size())) + message;
}

/// Undoes `with_length`. `read` fills a span, or says that it cannot.
template <typename Read>
std::optional<std::string> read_message(Read read) {
    constexpr std::uint32_t longest = 1 << 30;
    std::uint32_t size = 0;
    if (!read({reinterpret_cast<char*>(&size), sizeof size}) || size > longest) return std::nullopt;
    std::string message(size, '\0');
    return read(message) ? std::optional(std::move(message)) : std::nullopt;
}

}  // namespace

bool send_message(Child& child, const std::string& message) {
    return child.write(with_length(message));
}

std::optional<std::string> receive_message(Child& child) {
    return read_message([&](std::span<char> bytes) { return child.read(bytes); });
}

void send_message(std::ostream& parent, const std::string& message) {
    parent << with_length(message) << std::flush;
}

std::optional<std::string> receive_message(std::istream& parent) {
    return read_message([&](std::span<char> bytes) {
        return !parent.read(bytes.data(), std::ssize(bytes)).fail();
    });
}

}  // namespace shaderpack::process
