#include "compiler/source/zip_reader.h"

#include <memory>
#include <mutex>
#include <optional>

#include <unzip.h>

#include "compiler/source/failure.h"
#include "compiler/source/limits.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

struct ZipEntry {
    std::string name;
    std::uint64_t size = 0;
    unz64_file_pos position{};
};

class ZipArchive {
public:
    explicit ZipArchive(const std::filesystem::path& path)
        : name_(path.string()), zip_(unzOpen64(name_.c_str()), unzClose) {
        if (!zip_) throw Failure("{} is not a zip, or is damaged", name_);
    }

    std::vector<ZipEntry> list() {
        unz_global_info64 archive{};
        unzGetGlobalInfo64(zip_.get(), &archive);
        if (archive.number_entry > limits::pack_files) {
            throw Failure("{} is over the limit of 100,000 files", name_);
        }
        std::vector<ZipEntry> entries(archive.number_entry);
        std::string name(UINT16_MAX, '\0');
        for (ZipEntry& entry : entries) {
            unz_file_info64 info{};
            const bool first = &entry == entries.data();
            if ((first ? unzGoToFirstFile(zip_.get()) : unzGoToNextFile(zip_.get())) != UNZ_OK ||
                unzGetCurrentFileInfo64(zip_.get(), &info, name.data(), name.size(), nullptr, 0,
                                        nullptr, 0) != UNZ_OK) {
                throw Failure("{} is damaged: its list of files cannot be read", name_);
            }
            if ((info.flag & 1) != 0) {
                throw Failure("{} has a password, so the game cannot open it", name_);
            }
            entry.name = name.substr(0, info.size_filename);
            entry.size = info.uncompressed_size;
            unzGetFilePos64(zip_.get(), &entry.position);
        }
        return entries;
    }

    std::string read(const ZipEntry& entry) {
        const std::lock_guard lock(mutex_);
        std::string bytes(entry.size, '\0');
        bool intact = unzGoToFilePos64(zip_.get(), &entry.position) == UNZ_OK &&
                      unzOpenCurrentFile(zip_.get()) == UNZ_OK;
        for (std::size_t done = 0; intact && done < bytes.size();) {
            const auto wanted = std::min<std::uint64_t>(bytes.size() - done, limits::source_bytes);
            const int got = unzReadCurrentFile(zip_.get(), &bytes[done], wanted);
            intact = got > 0;
            done += got;
        }
        // Closing compares the checksum.
        if (unzCloseCurrentFile(zip_.get()) != UNZ_OK || !intact) {
            throw Failure("{} is damaged: {} cannot be unpacked", name_, entry.name);
        }
        return bytes;
    }

private:
    std::string name_;
    std::unique_ptr<void, int (*)(unzFile)> zip_;
    std::mutex mutex_;
};

/// What stands before `shaders/` in the entries' names.
std::optional<std::string> find_root(const std::vector<ZipEntry>& entries) {
    std::optional<std::string> root;
    for (const ZipEntry& entry : entries) {
        if (entry.name.starts_with("shaders/")) return "";
        const std::size_t at = entry.name.find("/shaders/");
        if (!root && at != std::string::npos && !entry.name.starts_with("__MACOSX/")) {
            root = entry.name.substr(0, at + 1);
        }
    }
    return root;
}

std::string_view hint_for_missing_root(const std::vector<ZipEntry>& entries) {
    for (const ZipEntry& entry : entries) {
        if (has_text(entry.name, "shaders\\")) {
            return "; its paths use `\\`, which the game does not read as a folder separator";
        }
        if (has_text('/' + to_lower(entry.name), "/shaders/")) {
            return "; the game needs that name in lower case";
        }
    }
    return "";
}

PackFiles files_below(std::string_view root, const std::shared_ptr<ZipArchive>& archive,
                      const std::vector<ZipEntry>& entries, const std::filesystem::path& path) {
    PackFiles files;
    files.origin = path;
    for (const ZipEntry& entry : entries) {
        if (contains(split(entry.name, '/'), "..")) {
            throw Failure("{} has an entry that points outside it: {}", path.string(), entry.name);
        }
        std::string_view name = entry.name;
        if (name.ends_with('/') || !consume(name, root)) continue;
        files.add(std::string(name),
                  {entry.size, [archive, entry] { return archive->read(entry); }});
    }
    return files;
}

}  // namespace

PackFiles read_zip(const std::filesystem::path& path) {
    const auto archive = std::make_shared<ZipArchive>(path);
    const std::vector<ZipEntry> entries = archive->list();
    const auto root = find_root(entries);
    if (!root) {
        throw Failure("{} is not a shader pack: it has no `shaders` folder{}", path.string(),
                      hint_for_missing_root(entries));
    }
    return files_below(*root, archive, entries, path);
}

PackFiles read_whole_zip(const std::filesystem::path& path) {
    const auto archive = std::make_shared<ZipArchive>(path);
    return files_below("", archive, archive->list(), path);
}

}  // namespace shaderpack
