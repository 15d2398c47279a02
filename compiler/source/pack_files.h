#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace shaderpack {

/// The files of a pack, wherever they are kept: those at its root, everything under `shaders/`, and
/// what shaders.properties names beside that.
/// Paths start at the root, use `/` and match in exact letter case on every system, as in a zip.
class PackFiles {
public:
    /// A file is read when it is first needed and never again, however often its entry is copied.
    /// So every step of a command sees the same bytes, even if the file is saved meanwhile.
    class Entry {
    public:
        Entry() = default;
        Entry(std::uint64_t listed_size, std::function<std::string()> load);

        /// Safe to call from any thread.
        const std::string& read() const;
        bool was_read() const;

        std::uint64_t size = 0;
        /// If links lead to it: where it really is, from the pack's root, or `..` for outside.
        std::string linked_path;

    private:
        struct Bytes;
        std::shared_ptr<Bytes> bytes_;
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
    bool has_presets = false;  ///< Their folder has been listed too.
    /// The files and folders that its links lead to.
    std::vector<std::filesystem::path> link_targets;
    /// The other `shaders` folders of a zip, which the game passes over.
    std::vector<std::string> other_roots;

private:
    Entries entries_;
    std::uint64_t total_size_ = 0;
};

/// From the pack's root, for a texture or other data that shaders.properties names. As in Iris,
/// `..` may lead out of `shaders/`.
std::string path_of_data(std::string_view written);

/// Adds the files that are missing at or below `folder`, a path from the root of a pack that is a
/// folder on disk, down to `depth` folders from there.
void add_folder(PackFiles& files, const std::string& folder, std::size_t depth = SIZE_MAX);

}  // namespace shaderpack
