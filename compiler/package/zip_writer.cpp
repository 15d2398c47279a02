#include "compiler/package/zip_writer.h"

#include <cerrno>
#include <cstring>
#include <set>
#include <utility>

#include <zip.h>

#include "compiler/source/disk.h"
#include "compiler/source/failure.h"
#include "compiler/source/limits.h"
#include "compiler/source/pending_file.h"

namespace shaderpack {
namespace {

class ZipWriter {
public:
    ZipWriter(const std::filesystem::path& path, std::string shown_name)
        : path_(path),
          name_(std::move(shown_name)),
          zip_(zipOpen64(path.string().c_str(), APPEND_STATUS_CREATE)) {
        require(zip_ != nullptr);
    }
    ~ZipWriter() {
        if (zip_ != nullptr) zipClose(zip_, nullptr);
    }
    ZipWriter(const ZipWriter&) = delete;

    void add(const std::string& name, std::string_view bytes) {
        // Past this, older versions of minizip write a count that `unzip` refuses.
        if (++entries_ == UINT16_MAX)
            throw Failure("{} would reach the limit of 65,535 files and folders", name_);
        constexpr unsigned long first_of_1980 = 0x00210000;
        constexpr unsigned long names_are_utf8 = 1 << 11;
        constexpr int default_memory_level = 8;
        zip_fileinfo details{};
        details.dosDate = first_of_1980;
        const bool deflate = !bytes.empty() && !name.ends_with(".png");
        require(zipOpenNewFileInZip4_64(
                    zip_, name.c_str(), &details, nullptr, 0, nullptr, 0, nullptr,
                    deflate ? Z_DEFLATED : 0, deflate ? Z_DEFAULT_COMPRESSION : 0, 0, -MAX_WBITS,
                    default_memory_level, Z_DEFAULT_STRATEGY, nullptr, 0, 0, names_are_utf8,
                    bytes.size() >= UINT32_MAX ? 1 : 0) == ZIP_OK);
        while (!bytes.empty()) {
            const std::string_view piece = bytes.substr(0, limits::source_bytes);
            require(zipWriteInFileInZip(zip_, piece.data(), piece.size()) == ZIP_OK);
            bytes.remove_prefix(piece.size());
        }
        require(zipCloseFileInZip(zip_) == ZIP_OK);
    }

    /// Returns the whole zip.
    std::string close() {
        require(zipClose(std::exchange(zip_, nullptr), nullptr) == ZIP_OK);
        // minizip-ng does not report a last write that fails, so look for the closing record.
        constexpr std::size_t record_bytes = 22;
        const int cause = errno;
        std::string bytes = read_file(path_);
        errno = cause;
        require(bytes.size() >= record_bytes &&
                bytes.compare(bytes.size() - record_bytes, 4, "PK\5\6") == 0);
        return bytes;
    }

private:
    void require(bool succeeded) const {
        if (!succeeded) throw Failure("cannot write {}: {}", name_, std::strerror(errno));
    }

    std::filesystem::path path_;
    std::string name_;
    zipFile zip_;
    std::size_t entries_ = 0;
};

}  // namespace

std::string write_zip(const PackFiles& files, const std::filesystem::path& destination,
                      const std::function<void(const std::filesystem::path&)>& inspect) {
    PendingFile pending(destination);
    ZipWriter zip(pending.path(), destination.string());
    std::set<std::string> folders;
    for (const auto& [path, entry] : files.entries()) {
        // Some readers find a folder only by an entry of its own.
        for (std::size_t slash = path.find('/'); slash != std::string::npos;
             slash = path.find('/', slash + 1)) {
            if (const auto [folder, is_new] = folders.insert(path.substr(0, slash + 1)); is_new)
                zip.add(*folder, "");
        }
        // A check looks only at the size of a texture.
        if (entry.read().size() != entry.size)
            throw Failure("{} changed during the build; build again", path);
        zip.add(path, entry.read());
    }
    std::string bytes = zip.close();
    if (inspect) inspect(pending.path());
    pending.commit();
    return bytes;
}

}  // namespace shaderpack
