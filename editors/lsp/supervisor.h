#pragma once

#include <functional>
#include <iosfwd>
#include <memory>

#include "compiler/source/process.h"
#include "validator/request.h"

namespace shaderpack::lsp {

/// The one argument that makes the tool `serve` a supervisor on its standard streams.
inline constexpr std::string_view worker_argument = "--serve-language-for-parent";

/// Null if it cannot be started.
using StartWorker = std::function<std::unique_ptr<process::Child>()>;

/// As `serve`, but with the work in another process, since glslang can crash on odd input. One that
/// dies is replaced and given the open files, and checks nothing until they change. Throws
/// `Failure` if none can be started.
bool supervise(std::istream& in, std::ostream& out, const Request& request,
               const StartWorker& start);

/// What a supervisor sends a worker before anything else: the command line's choices.
inline constexpr const char* briefing_method = "shaderpack/briefing";
/// And after the open files, if they crashed the last worker.
inline constexpr const char* crash_method = "shaderpack/crashed";

}  // namespace shaderpack::lsp
