#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace shaderpack {

/// The files of a pack, wherever they are kept: those at its root and everything under `shaders/`.
/// Paths start at the root, use `/` and match in exact letter case on every system, as in a zip.
class PackFiles {
public:
    struct Entry {
        std::uint64_t size = 0;
        std::function<std::string()> read;  ///< Safe to call from any thread.
        bool outside_pack = false;          ///< Reached through a link that leaves the pack.
    };
    using Entries = std::map<std::string, Entry, std::less<>>;

    /// Opens a folder or a zip. Throws `Failure` if it cannot be read or is not a pack.
    static PackFiles open(const std::filesystem::path& path);

    /// Adds or replaces a file. Throws `Failure` when the pack grows past its limits.
    void add(std::string path, Entry entry);
    void add_text(std::string path, std::string text);

    const Entries& entries() const { return entries_; }
    bool has(std::string_view path) const { return entries_.contains(path); }

    /// The file must exist.
    std::string read(std::string_view path) const;

    /// As `read`, for a source or properties file, which has a size limit.
    std::string read_text(std::string_view path) const;

    /// The paths of all files below a folder such as "shaders/lang", in order.
    std::vector<std::string_view> below(std::string_view folder) const;

    /// The folder or zip that this was opened from; empty for a pack in memory.
    std::filesystem::path origin;
    bool is_folder = false;

private:
    Entries entries_;
    std::uint64_t total_size_ = 0;
};

/// Adds every file below `folder`, a path from the root of a pack that is a folder on disk.
void add_folder(PackFiles& files, const std::string& folder);

}  // namespace shaderpack
