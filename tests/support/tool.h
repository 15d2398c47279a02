#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tests/support/test_pack.h"

namespace shaderpack::testing {

/// A new folder that is removed with this object.
class TemporaryFolder {
public:
    TemporaryFolder();
    /// Holding a pack.
    explicit TemporaryFolder(const Files& files);
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;

    std::string path() const { return path_.string(); }
    std::string operator/(const std::string& name) const { return (path_ / name).string(); }

private:
    std::filesystem::path path_;
};

/// Sets an environment variable for as long as this object lasts.
class ScopedVariable {
public:
    ScopedVariable(const char* name, const std::string& value);
    ~ScopedVariable();
    ScopedVariable(const ScopedVariable&) = delete;

private:
    const char* name_;
    std::string before_;
};

/// Writes a zip of exactly these names and contents, in this order.
void store_in_zip(const std::string& path,
                  const std::vector<std::pair<std::string, std::string>>& entries);

struct ToolRun {
    int status;
    std::string out;
    std::string err;

    bool operator==(const ToolRun&) const = default;
};

/// Runs the command line in this process, with no cache unless a folder is named.
ToolRun run(const std::vector<std::string>& arguments, const std::string& cache_folder = {});

}  // namespace shaderpack::testing
