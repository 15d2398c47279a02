#pragma once

#include <cereal/types/base_class.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/memory.hpp>
#include <cereal/types/optional.hpp>

#include "compiler/findings/diagnostic.h"
#include "compiler/source/bytes.h"

/// Findings as bytes. Fields are taken by structured binding, so that one left out here does not
/// compile.
namespace shaderpack {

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
    auto& [edits, safety, renames, title] = fix;
    archive(edits, safety, renames, title);
}

template <typename Archive>
void serialize(Archive& archive, Related& related) {
    auto& [message, place] = related;
    archive(message, place);
}

template <typename Archive>
void serialize(Archive& archive, Diagnostic& diagnostic) {
    auto& [severity, rule, message, place, help, related, included_from, fix, cause] = diagnostic;
    archive(severity, rule, message, place, help, related, included_from, fix, cause);
}

}  // namespace shaderpack
