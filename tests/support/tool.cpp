#include "tests/support/tool.h"

#include <random>
#include <sstream>

#include "cli/command.h"
#include "compiler/source/disk.h"

namespace shaderpack::testing {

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

ToolRun run(const std::vector<std::string>& arguments, const std::string& cache_folder) {
    std::ostringstream out;
    std::ostringstream err;
    const ExitStatus status =
        run_tool(arguments, {.out = out, .err = err, .cache_folder = cache_folder});
    return {static_cast<int>(status), out.str(), err.str()};
}

}  // namespace shaderpack::testing
