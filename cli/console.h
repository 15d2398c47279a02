#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <string_view>

namespace shaderpack {

enum class ExitStatus : std::uint8_t { Success = 0, PackHasErrors = 1, CouldNotRun = 2 };

/// Where a command's words go. Results go to `out`; progress and remarks to `err`.
struct Console {
    std::ostream& out;
    std::ostream& err;
    bool color = false;        ///< `out` is a terminal that wants colour.
    bool interactive = false;  ///< `err` is a terminal.
    /// Where results are kept for later runs; empty for nowhere.
    std::filesystem::path cache_folder;

    /// Writes text that is already safe to show.
    void print(std::string_view text) const;
    /// Writes one line to `err`, made printable.
    void remark(std::string_view line) const;
    /// Draws a bar on a terminal, and erases it when the work is done.
    void progress(std::size_t done, std::size_t total) const;
};

}  // namespace shaderpack
