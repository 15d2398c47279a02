#pragma once

#include <cstdint>

/// What pending_file.h needs of each system.
namespace shaderpack::process {

std::int64_t id();

bool is_running(std::int64_t id);

/// Has `tidy` called, on a thread of its own, before an interrupt ends the program.
void before_interrupt(void (*tidy)());

}  // namespace shaderpack::process
