#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

/// What the window needs that differs between Linux and Windows.
namespace shaderpack::preview {

/// Starts a program from the `PATH`, with no shell, and does not wait. False if there is none.
bool launch(const std::vector<std::string>& command);

/// One of the system's fonts that has this character; empty if none is found.
std::filesystem::path font_with(char32_t character, bool is_monospaced = false);

/// Hears from the system that something may have changed.
class ChangeNotices {
public:
    /// For files, and for all below folders. A path that is missing is watched for.
    static std::unique_ptr<ChangeNotices> listen(const std::vector<std::filesystem::path>& paths);
    virtual ~ChangeNotices() = default;

    /// Whether any came in that time.
    virtual bool wait(std::chrono::milliseconds most) = 0;
};

}  // namespace shaderpack::preview
