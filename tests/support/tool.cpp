#include "tests/support/tool.h"

#include <random>
#include <sstream>

#include <zip.h>

#include "cli/command.h"
#include "compiler/source/disk.h"

namespace shaderpack::testing {
namespace {

/// An empty value removes it.
void set_variable(const char* name, const std::string& value) {
#ifdef _WIN32
    _putenv_s(name, value.c_str());
#else
    value.empty() ? unsetenv(name) : setenv(name, value.c_str(), 1);
#endif
}

}  // namespace

TemporaryFolder::TemporaryFolder()
    : path_(std::filesystem::temp_directory_path() /
            ("shaderpack test " + std::to_string(std::random_device()()))) {
    std::filesystem::create_directories(path_);
}

TemporaryFolder::TemporaryFolder(const Files& files) : TemporaryFolder() {
    const PackFiles pack = files_in_memory(files);
    for (const auto& [name, entry] : pack.entries()) write_file(path_ / name, entry.read());
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

ScopedVariable::ScopedVariable(const char* name, const std::string& value) : name_(name) {
    if (const char* before = std::getenv(name)) before_ = before;
    set_variable(name, value);
}

ScopedVariable::~ScopedVariable() {
    set_variable(name_, before_);
}

void store_in_zip(const std::string& path,
                  const std::vector<std::pair<std::string, std::string>>& entries) {
    zipFile zip = zipOpen(path.c_str(), APPEND_STATUS_CREATE);
    for (const auto& [name, bytes] : entries) {
        zipOpenNewFileInZip(zip, name.c_str(), nullptr, nullptr, 0, nullptr, 0, nullptr, 0, 0);
        zipWriteInFileInZip(zip, bytes.data(), bytes.size());
        zipCloseFileInZip(zip);
    }
    zipClose(zip, nullptr);
}

ToolRun run(const std::vector<std::string>& arguments, const std::string& cache_folder) {
    std::ostringstream out;
    std::ostringstream err;
    const ExitStatus status =
        run_tool(arguments, {.out = out, .err = err, .cache_folder = cache_folder});
    return {static_cast<int>(status), out.str(), err.str()};
}

}  // namespace shaderpack::testing
