#pragma once

#include <fstream>
#include <mutex>
#include <optional>

#include "compiler/source/zip_reader.h"

namespace shaderpack {

/// An open file of a save. It is only ever read, and the game may write to it meanwhile.
class SaveFile {
public:
    explicit SaveFile(const std::filesystem::path& path);
    explicit SaveFile(std::shared_ptr<const std::string> bytes) : bytes_(std::move(bytes)) {}

    /// Fewer than `size` bytes where the file ends.
    std::string read(std::size_t offset, std::size_t size);
    /// Throws `Failure` if that is more than NBT may have.
    std::string read_all();

private:
    std::ifstream stream_;
    std::shared_ptr<const std::string> bytes_;
};

/// The files below a folder, or in a zip. Paths use `/`, and those of folders end with it or are
/// empty. Safe to use from several threads.
class SaveFiles {
public:
    explicit SaveFiles(std::filesystem::path folder) : folder_(std::move(folder)) {}
    explicit SaveFiles(ZipFiles zip) : zip_(std::move(zip)) {}

    /// The names of what is directly in a folder, in order. Those of folders end with `/`.
    std::vector<std::string> list(const std::string& folder) const;
    bool has(const std::string& path) const;
    /// Nothing if there is no such file. Throws `Failure` if it cannot be read.
    std::optional<SaveFile> open(const std::string& path) const;

private:
    /// A file of the zip, or why it cannot be had.
    struct Unzipped {
        std::shared_ptr<const std::string> bytes;
        std::string fault;
    };

    std::filesystem::path folder_;
    std::optional<ZipFiles> zip_;
    mutable std::mutex mutex_;
    mutable std::map<std::string, Unzipped> unzipped_;
    mutable std::size_t unzipped_bytes_ = 0;
};

}  // namespace shaderpack
