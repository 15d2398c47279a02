#pragma once

#include "compiler/source/pack_files.h"

namespace shaderpack {

/// From now on `files`, and copies of it, are read by calling `read` with a file's path and its
/// entry as it was. Any thread may do so.
void intercept_reads(
    PackFiles& files,
    std::function<std::string(const std::string& path, const PackFiles::Entry& entry)> read);

}  // namespace shaderpack
