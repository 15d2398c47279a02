#include "validator/cache/cache_entry.h"

#include <chrono>
#include <cstdlib>
#include <map>

#include <fmt/core.h>

#include "compiler/source/disk.h"

namespace shaderpack {

namespace {

namespace fs = std::filesystem;

constexpr std::string_view entry_extension = ".result";
constexpr std::size_t checksum_length = 16;

std::string checksum(std::string_view bytes, Hash key) {
    return fmt::format("{:016x}", hash_of(bytes, key));
}

/// Removes the oldest entries past the limit.
void make_room(const fs::path& folder) {
    std::multimap<fs::file_time_type, fs::directory_entry, std::greater<>> newest_first;
    std::error_code gone;  // Another run may be doing the same.
    for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
        const fs::file_time_type used = file.last_write_time(gone);
        if (gone) continue;
        if (file.path().extension() == entry_extension || file.path().extension() == ".png")
            newest_first.emplace(used, file);
    }
    constexpr std::uintmax_t disk_block = 4096;
    std::uintmax_t total = 0;
    for (const auto& [used, file] : newest_first) {
        const std::uintmax_t size = file.file_size(gone);
        if (!gone) total += std::max(size, disk_block);
        if (total > CacheEntry::most_bytes) fs::remove(file, gone);
    }
}

}  // namespace

fs::path user_cache_folder() {
    constexpr std::pair<const char*, const char*> places[] = {{"XDG_CACHE_HOME", "shaderpack"},
                                                              {"LOCALAPPDATA", "shaderpack/cache"},
                                                              {"HOME", ".cache/shaderpack"}};
    for (const auto& [variable, below] : places) {
        const char* root = std::getenv(variable);
        if (root != nullptr && fs::path(root).is_absolute()) return fs::path(root) / below;
    }
    return {};
}

bool keep_file(const fs::path& path, std::string_view bytes) {
    try {
        // Results quote the pack's source, which may be private.
        if (fs::create_directories(path.parent_path()))
            fs::permissions(path.parent_path(), fs::perms::owner_all);
        write_file(path, bytes);
        make_room(path.parent_path());
        return true;
    } catch (const std::runtime_error&) {
        return false;
    }
}

CacheEntry::CacheEntry(const fs::path& folder, LastingKey key)
    : key_(key.hash()), path_(folder / fmt::format("{:016x}{}", key_, entry_extension)) {}

std::string CacheEntry::read() const {
    try {
        if (!fs::exists(path_) || fs::file_size(path_) > most_bytes) return {};
        std::string bytes = read_file(path_);
        const std::size_t length = bytes.size() - std::min(bytes.size(), checksum_length);
        if (bytes.substr(length) != checksum({bytes.data(), length}, key_)) return {};
        std::error_code read_only;
        fs::last_write_time(path_, fs::file_time_type::clock::now(), read_only);
        bytes.resize(length);
        return bytes;
    } catch (const std::runtime_error&) {
        return {};
    }
}

void CacheEntry::write(std::string_view bytes) const {
    if (bytes.size() <= most_bytes / 2)
        keep_file(path_, std::string(bytes) + checksum(bytes, key_));
}

}  // namespace shaderpack
