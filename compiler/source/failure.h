#pragma once

#include <stdexcept>
#include <utility>

#include <fmt/core.h>

namespace shaderpack {

/// The command cannot run: bad arguments, unreadable input or a limit passed. Faults in a pack
/// are not failures; they are collected as diagnostics.
class Failure : public std::runtime_error {
public:
    template <typename... Args>
    explicit Failure(fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

}  // namespace shaderpack
