#include "compiler/source/zip_reader.h"

#include <algorithm>
#include <fstream>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>

#include <unzip.h>

#include "compiler/source/failure.h"
#include "compiler/source/limits.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

/// Whether each block of an entry's extra field ends within it.
bool is_whole(std::string_view extra) {
    constexpr std::size_t header = 4;
    while (extra.size() >= header) {
        const std::size_t size = header + std::uint8_t(extra[2]) + (std::uint8_t(extra[3]) << 8);
        if (size > extra.size()) return false;
        extra.remove_prefix(size);
    }
    return true;
}

/// One such entry makes Java refuse the whole zip. Empty if this is not one.
std::string_view why_java_refuses(std::string_view name, const unz_file_info64& info,
                                  std::string_view extra) {
    if ((info.flag & 1) != 0) return "has a password";
    if (info.compression_method != 0 && info.compression_method != Z_DEFLATED)
        return "is packed by a method other than Deflate";
    if (find_invalid_utf8(name)) return "has a name that is not UTF-8";
    if (name.starts_with('.') || has_text(name, "/.")) {
        const std::vector<std::string_view> parts = split(name, '/');
        if (contains(parts, "..")) return "has a `..` that points outside its folder";
        if (contains(parts, ".")) return "has a `.` for a folder";
    }
    return is_whole(extra) ? "" : "has a damaged extra field";
}

/// Java drops slashes that lead, trail or repeat.
std::string as_java_spells(std::string_view name) {
    if (!name.starts_with('/') && !name.ends_with('/') && !has_text(name, "//"))
        return std::string(name);
    std::string path;
    for (const std::string_view part : split(name, '/')) {
        if (!part.empty()) (path += path.empty() ? "" : "/") += part;
    }
    return path;
}

struct ZipEntry {
    std::string name;
    bool is_folder = false;
    std::uint64_t size = 0;
    unz64_file_pos position{};
};

/// A file for minizip, which seeks twice for each entry and reads its header a byte at a time.
/// Through stdio, that is most of the time that it takes to open the game's jar.
class BufferedFile {
public:
    explicit BufferedFile(const std::filesystem::path& path) {
        stream_.rdbuf()->pubsetbuf(nullptr, 0);
        stream_.open(path, std::ios::binary | std::ios::ate);
        size_ = std::max<std::streamoff>(stream_.tellg(), 0);
    }

    /// Null if it is not a zip. This must outlast it.
    unzFile open_zip() {
        zlib_filefunc64_def calls{};
        calls.opaque = this;
        calls.zopen64_file = [](void* file, const void*, int) { return file; };
        calls.zread_file = [](void*, void* file, void* to, uLong count) {
            return static_cast<BufferedFile*>(file)->read(static_cast<char*>(to), count);
        };
        calls.ztell64_file = [](void*, void* file) {
            return static_cast<BufferedFile*>(file)->at_;
        };
        calls.zseek64_file = [](void*, void* file, ZPOS64_T offset, int from) {
            auto& self = *static_cast<BufferedFile*>(file);
            self.at_ = offset + (from == ZLIB_FILEFUNC_SEEK_CUR   ? self.at_
                                 : from == ZLIB_FILEFUNC_SEEK_END ? self.size_
                                                                  : 0);
            return 0L;
        };
        calls.zclose_file = calls.zerror_file = [](void*, void*) { return 0; };
        return unzOpen2_64("", &calls);
    }

private:
    uLong read(char* to, uLong count) {
        if (at_ >= size_) return 0;
        if (at_ < start_ || at_ + count > start_ + window_.size()) {
            window_.resize(std::max<std::size_t>(count, 8192));
            stream_.clear();
            stream_.seekg(std::streamoff(start_ = at_)).read(window_.data(), std::ssize(window_));
            window_.resize(stream_.gcount());
            count = std::min<uLong>(count, window_.size());
        }
        std::copy_n(window_.data() + (at_ - start_), count, to);
        at_ += count;
        return count;
    }

    std::ifstream stream_;
    std::string window_;
    ZPOS64_T size_ = 0, at_ = 0, start_ = 0;
};

class ZipArchive {
public:
    explicit ZipArchive(const std::filesystem::path& path)
        : name_(path.string()), file_(path), zip_(file_.open_zip(), unzClose) {
        if (!zip_) throw Failure("{} is not a zip, or is damaged", name_);
    }

    std::vector<ZipEntry> list(bool is_for_java = true) {
        unz_global_info64 archive{};
        unzGetGlobalInfo64(zip_.get(), &archive);
        if (archive.number_entry > limits::pack_files) {
            throw Failure("{} is over the limit of 100,000 files", name_);
        }
        std::vector<ZipEntry> entries(archive.number_entry);
        std::string name(UINT16_MAX, '\0');
        std::string extra(UINT16_MAX, '\0');
        for (ZipEntry& entry : entries) {
            unz_file_info64 info{};
            const bool first = &entry == entries.data();
            if ((first ? unzGoToFirstFile(zip_.get()) : unzGoToNextFile(zip_.get())) != UNZ_OK ||
                unzGetCurrentFileInfo64(zip_.get(), &info, name.data(), name.size(), extra.data(),
                                        extra.size(), nullptr, 0) != UNZ_OK) {
                throw Failure("{} is damaged: its list of files cannot be read", name_);
            }
            const std::string_view written(name.data(), info.size_filename);
            const std::string_view refusal =
                why_java_refuses(written, info, {extra.data(), info.size_file_extra});
            if (is_for_java && !refusal.empty())
                throw Failure("the game cannot open {}: its entry `{}` {}", name_, written,
                              refusal);
            entry.name = as_java_spells(written);
            entry.is_folder = written.ends_with('/');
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
    BufferedFile file_;
    std::unique_ptr<void, int (*)(unzFile)> zip_;
    std::mutex mutex_;
};

/// The folders named `shaders`, in the order that Iris comes upon them. It walks the tree depth
/// first, and Java lists a folder's contents in the reverse of the order in which it learnt of
/// them.
std::vector<std::string> find_shaders_folders(const std::vector<ZipEntry>& entries) {
    std::map<std::string_view, bool> is_folder;
    for (const ZipEntry& entry : entries) is_folder[entry.name] = entry.is_folder;
    std::map<std::string_view, std::vector<std::string_view>> contents;
    std::set<std::string_view> placed = {""};
    for (const ZipEntry& entry : entries) {
        // A folder with no entry of its own takes its place with the first thing in it.
        for (std::string_view path = entry.name; placed.insert(path).second;) {
            const std::size_t slash = path.rfind('/');
            const std::string_view parent =
                path.substr(0, slash == std::string_view::npos ? 0 : slash);
            contents[parent].push_back(path);
            if (!is_folder.emplace(parent, true).second) break;
            path = parent;
        }
    }
    std::vector<std::string> found;
    for (std::vector<std::string_view> pending = contents[""]; !pending.empty();) {
        const std::string_view path = pending.back();
        pending.pop_back();
        if (!is_folder[path]) continue;
        if (path == "shaders" || path.ends_with("/shaders")) found.emplace_back(path);
        pending.insert(pending.end(), contents[path].begin(), contents[path].end());
    }
    return found;
}

/// macOS's Finder mirrors every folder of a zip in this one, with no real files.
bool is_finders(std::string_view folder) {
    return folder.starts_with("__MACOSX/");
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
        std::string_view name = entry.name;
        if (entry.is_folder || !consume(name, root)) continue;
        files.add(std::string(name),
                  {entry.size, [archive, entry] { return archive->read(entry); }});
    }
    return files;
}

ZipFiles files_of_zip(const std::filesystem::path& path, bool is_for_java) {
    const auto archive = std::make_shared<ZipArchive>(path);
    ZipFiles files;
    for (ZipEntry& entry : archive->list(is_for_java)) {
        std::string name = entry.name;
        if (!is_for_java) std::ranges::replace(name, '\\', '/');
        if (entry.is_folder || name.ends_with('/')) continue;
        const std::uint64_t size = entry.size;
        files.insert_or_assign(
            files.end(), std::move(name),
            ZipFile{size, [archive, own = std::move(entry)] { return archive->read(own); }});
    }
    return files;
}

}  // namespace

PackFiles read_zip(const std::filesystem::path& path) {
    const auto archive = std::make_shared<ZipArchive>(path);
    const std::vector<ZipEntry> entries = archive->list();
    std::vector<std::string> folders = find_shaders_folders(entries);
    if (folders.empty()) {
        throw Failure("{} is not a shader pack: it has no `shaders` folder{}", path.string(),
                      hint_for_missing_root(entries));
    }
    if (std::ranges::find(entries, "shaders", &ZipEntry::name) != entries.end() ||
        contains(folders, "shaders"))
        return files_below("", archive, entries, path);

    const std::string first = folders.front();
    if (is_finders(first)) {
        throw Failure(
            "Iris finds no programs in {}: the first `shaders` folder that it comes upon is `{}`, "
            "which macOS added; zip the pack with `shaderpack build`",
            path.string(), first);
    }
    PackFiles files = files_below(first.substr(0, first.rfind('/') + 1), archive, entries, path);
    for (const std::string& folder : folders) {
        if (!is_finders(folder) && !(folder + '/').starts_with(first + '/'))
            files.other_roots.push_back(folder);
    }
    return files;
}

ZipFiles list_game_zip(const std::filesystem::path& path) {
    return files_of_zip(path, true);
}

ZipFiles list_zip(const std::filesystem::path& path) {
    return files_of_zip(path, false);
}

}  // namespace shaderpack
