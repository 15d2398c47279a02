#pragma once

#include <sstream>
#include <string>

#include <cereal/archives/binary.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/vector.hpp>

/// Values as bytes. Only the build that wrote them reads them, so the form is free to change.
namespace shaderpack {

template <typename... Values>
std::string to_bytes(const Values&... values) {
    std::ostringstream stream;
    cereal::BinaryOutputArchive{stream}(values...);
    return std::move(stream).str();
}

template <typename... Values>
void from_bytes(std::string bytes, Values&... values) {
    std::istringstream stream(std::move(bytes));
    cereal::BinaryInputArchive{stream}(values...);
}

}  // namespace shaderpack
