#pragma once

#include <string_view>

/// Each system's half of crash_report.h.
namespace shaderpack::crash_handler {

/// Has every crash call `report`, on the thread that crashed, and then exit with status 2.
void install(void (*report)());

/// Lets the handler run after this thread's stack overflows.
void keep_spare_stack();

/// Writes to standard error without allocating or locking.
void print(std::string_view text);

}  // namespace shaderpack::crash_handler
