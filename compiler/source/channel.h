#pragma once

#include <iosfwd>
#include <optional>
#include <string>

#include "compiler/source/process.h"

/// Whole messages between a process and one that it started. Nothing is received once the other has
/// gone.
namespace shaderpack::process {

bool send_message(Child& child, const std::string& message);
std::optional<std::string> receive_message(Child& child);

/// These two are for the child's end.
void send_message(std::ostream& parent, const std::string& message);
std::optional<std::string> receive_message(std::istream& parent);

}  // namespace shaderpack::process
