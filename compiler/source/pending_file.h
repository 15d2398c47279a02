#pragma once

#include <filesystem>
#include <string_view>

namespace shaderpack {

/// A file that is written beside its destination and takes its place only on `commit`, so that a
/// failure or a kill part-way loses nothing. What a killed run left in the folder is removed.
class PendingFile {
public:
    explicit PendingFile(std::filesystem::path destination);
    ~PendingFile();
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;

    /// Where to write.
    const std::filesystem::path& path() const { return temporary_; }
    void write(std::string_view bytes) const;
    void commit();

private:
    std::filesystem::path destination_;
    std::filesystem::path temporary_;
};

/// From now on, Ctrl+C or a request to end removes the pending files first. Call it before any
/// thread is started.
void remove_pending_files_on_interrupt();

}  // namespace shaderpack
