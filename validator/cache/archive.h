#pragma once

#include <sstream>
#include <string>

#include <cereal/archives/binary.hpp>
#include <cereal/types/base_class.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/memory.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/vector.hpp>

#include "compiler/findings/diagnostic.h"

/// Results as bytes. Only the build that wrote them reads them, so the form is free to change.
/// Fields are taken by structured binding, so that one left out here does not compile.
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

template <typename Archive>
void serialize(Archive& archive, Place& place) {
    auto& [file, line, column, length, line_text, offset, bytes] = place;
    archive(file, line, column, length, line_text, offset, bytes);
}

template <typename Archive>
void serialize(Archive& archive, Fact& fact) {
    auto& [kind, values, words] = fact;
    archive(kind, values, words);
}

template <typename Archive>
void serialize(Archive& archive, Message& message) {
    auto& [pattern, facts] = message;
    archive(pattern, facts);
}

template <typename Archive>
void serialize(Archive& archive, Edit& edit) {
    auto& [place, text] = edit;
    archive(place, text);
}

template <typename Archive>
void serialize(Archive& archive, Fix& fix) {
    auto& [edits, safety, renames] = fix;
    archive(edits, safety, renames);
}

template <typename Archive>
void serialize(Archive& archive, Related& related) {
    auto& [message, place] = related;
    archive(message, place);
}

template <typename Archive>
void serialize(Archive& archive, Diagnostic& diagnostic) {
    auto& [severity, rule, message, place, help, related, included_from, fix] = diagnostic;
    archive(severity, rule, message, place, help, related, included_from, fix);
}

}  // namespace shaderpack
